"""The rows of the NetKit case study, sorted into its parts."""

from dataclasses import dataclass

import pandas as pd

from netlab.methods import names
from netlab.studies import statistics
from netlab.studies.papers.netkit.published import TABLE_20


@dataclass(frozen=True, eq=False)
class Results:
    """The runs that succeeded, with each method under its title.

    Attributes:
        main: The twelve configurations on the ten problems.
        hyperlinks: The same on the WebKB problems, with hyperlinks in place of co-citation.
        text: wvRN-RL and its rivals on the networks that have words.
        graph_based: wvRN-RL and the other methods that use only the graph, on the ten problems.
        edge_scores: The means for each problem and edge type, in the shape of Table 20.
    """

    main: pd.DataFrame
    hyperlinks: pd.DataFrame
    text: pd.DataFrame
    graph_based: pd.DataFrame
    edge_scores: pd.DataFrame

    @classmethod
    def of(cls, rows: pd.DataFrame) -> "Results":
        """Sort the rows of the jobs that ``runs.jobs`` lists."""
        rows = statistics.with_components(statistics.succeeded(rows))
        rows = rows.assign(method=rows["method"].map(names.title))
        parts = dict(list(rows.groupby("part")))
        wvrn = parts["main"].query("method == 'wvRN-RL'")
        scores = ["a_e", "a_n", "loo_error_reduction", "error_reduction"]
        edge_scores = parts["edges"].groupby("network")[scores].mean()
        return cls(
            main=parts["main"],
            hyperlinks=parts["hyperlinks"],
            text=parts["text"],
            graph_based=pd.concat([wvrn, parts["graph-based"]]),
            edge_scores=edge_scores.set_axis(TABLE_20.columns, axis=1).loc[TABLE_20.index],
        )
