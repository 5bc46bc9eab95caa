"""The rows of the NetKit case study, sorted into its parts."""

from dataclasses import dataclass

import pandas as pd

from netlab.methods import names
from netlab.studies import statistics
from netlab.studies.papers.netkit.published import TABLE_20


@dataclass(frozen=True, eq=False)
class Results:
    """The runs, with each method under its title. One that failed has NaN for its measures.

    Attributes:
        main: The twelve configurations on the ten problems.
        hyperlinks: The same on the WebKB problems, with hyperlinks in place of co-citation.
        text: wvRN-RL and its rivals on the networks that have words.
        graph_based: wvRN-RL and the other methods that use only the graph, on the ten problems.
        edges: wvRN-RL on each edge type of each problem, with that type's scores.
    """

    main: pd.DataFrame
    hyperlinks: pd.DataFrame
    text: pd.DataFrame
    graph_based: pd.DataFrame
    edges: pd.DataFrame

    @classmethod
    def of(cls, rows: pd.DataFrame) -> "Results":
        """Sort the rows of the jobs that ``runs.jobs`` lists."""
        rows = statistics.with_components(rows)
        rows = rows.assign(method=rows["method"].map(names.title))
        parts = dict(list(rows.groupby("part")))
        wvrn = parts["main"].query("method == 'wvRN-RL'")
        return cls(
            main=parts["main"],
            hyperlinks=parts["hyperlinks"],
            text=parts["text"],
            graph_based=pd.concat([wvrn, parts["graph-based"]]),
            edges=parts["edges"],
        )

    @property
    def edge_scores(self) -> pd.DataFrame:
        """The means for each problem and edge type, in the shape of Table 20."""
        scores = ["a_e", "a_n", "loo_error_reduction", "error_reduction"]
        means = self.edges.groupby("network")[scores].mean()
        return means.set_axis(TABLE_20.columns, axis=1).loc[TABLE_20.index]
