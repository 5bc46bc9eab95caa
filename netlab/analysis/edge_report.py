"""Every measure of homophily, for each edge type of a network."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from netlab.experiment.trial import configured, prepare
from netlab.graph.network import Network
from netlab.homophily.edge_scores import edge_table, graphs
from netlab.homophily.mixing import Mixing, Verdict
from netlab.settings import Settings


def score_edges(
    network: Network, *, known: Any = None, test: bool = False, **settings: Any
) -> pd.DataFrame:
    """Score every edge type, or those of ``edges`` and their sum, on the known labels.

    ``test`` adds the permutation test's p-values, and the pattern that they show.

    >>> import netlab
    >>> score_edges(netlab.load("department"), test=True)["pattern"].tolist()
    ['like', 'unlike']
    """
    chosen = Settings.parse(settings)
    network = configured(network, chosen)
    every = chosen.but(edges=chosen.edges or tuple(network.edges))
    task = prepare(network, every, known, features=False).task
    together = tuple(task.layers) if chosen.edges or chosen.choose_edges else ()
    rows = []
    for graph in graphs(task.layers, together).values():
        mixing = Mixing.of(replace(task, layers=graph))
        row: dict[str, Any] = mixing.measures()
        if test:
            verdict = Verdict.of(mixing, np.random.default_rng(chosen.seed))
            row |= {f"p_{name}": p for name, p in verdict.p_values.items()} | {
                "pattern": verdict.pattern
            }
        rows.append(row)
    modern = pd.DataFrame(rows)
    modern = modern.astype({name: "Float64" for name in modern if name != "pattern"})
    return edge_table(task, task.layers, together).join(modern)
