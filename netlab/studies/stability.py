"""How the edge scores, and the accuracy that they predict, change with the label ratio."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from netlab._basics.arrays import Sparse
from netlab._basics.progress import Progress
from netlab.experiment.classification import solve
from netlab.experiment.trial import Trial, prepare
from netlab.graph.network import Network
from netlab.homophily.edge_scores import candidate_graphs, edge_table
from netlab.methods import names
from netlab.settings import Settings

RATIOS = (0.05, 0.1, 0.2, 0.5, 0.9)

_LARGE_NETWORK = 50_000


def mean_test_accuracy(rows: pd.DataFrame) -> pd.Series:
    """The mean accuracy on each edge type, over the rows that ``stability`` gives."""
    return rows.groupby("edge_type")["test_accuracy"].mean()


def stability(
    network: Network,
    settings: Settings,
    ratios: Sequence[float] = RATIOS,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Score each edge type at each label ratio, in five runs, or in one on a large network.

    The columns are those of ``edge_table``, then wvRN-RL's ``test_accuracy`` on that edge type,
    the ``ratio`` and the ``run``. Of the settings, only ``edges`` and ``seed`` are used.
    """
    runs = 5 if len(network) < _LARGE_NETWORK else 1
    layers = network.layers(list(network.edges))
    chosen = list(network.layers(settings.edges))
    tables = []
    for done, (ratio, run) in enumerate(itertools.product(ratios, range(runs))):
        if progress:
            progress(done, runs * len(ratios))
        split = Settings(ratio=ratio, run=run, runs=runs, seed=settings.seed)
        trial = prepare(network, split, features=False)
        accuracies = [
            _test_accuracy(trial, graph) for graph in candidate_graphs(layers, chosen).values()
        ]
        table = edge_table(trial.task, layers, chosen)
        table["test_accuracy"] = pd.array(accuracies, "Float64")
        tables.append(table.assign(ratio=ratio, run=run))
    return pd.concat(tables, ignore_index=True)


def _test_accuracy(trial: Trial, layers: dict[str, Sparse]) -> float | None:
    """wvRN-RL's accuracy on these edge types alone, or None if no node is left to test."""
    task = replace(trial.task, layers=layers)
    method = names.build_method(Settings(method="wvrn-rl"))
    scores = solve(replace(trial, task=task), method).scores
    return scores.accuracy if scores else None
