"""How the edge scores, and the accuracy that they predict, change with the label ratio."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from netlab._basics.progress import Progress
from netlab.experiment.classification import solve
from netlab.experiment.trial import Trial, prepare
from netlab.graph.network import Network
from netlab.graph.task import Task
from netlab.homophily.edge_scores import each_and_together, edge_table, only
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
    the ``ratio`` and the ``run``. Every column sees the settings' noise.
    """
    runs = 5 if len(network) < _LARGE_NETWORK else 1
    tables = []
    for done, (ratio, run) in enumerate(itertools.product(ratios, range(runs))):
        if progress:
            progress(done, runs * len(ratios))
        split = settings.but(ratio=ratio, run=run, runs=runs)
        trial = prepare(network, split, features=False)
        task = trial.with_every_type()
        choices = each_and_together(task, list(trial.task.layers))
        accuracies = [_test_accuracy(trial, only(task, choice)) for choice in choices]
        table = edge_table(task, choices)
        table["test_accuracy"] = pd.array(accuracies, "Float64")
        tables.append(table.assign(ratio=ratio, run=run))
    return pd.concat(tables, ignore_index=True)


def _test_accuracy(trial: Trial, task: Task) -> float | None:
    """wvRN-RL's accuracy on a task of this trial, or None if no node is left to test."""
    method = names.build_method(Settings(method="wvrn-rl"))
    scores = solve(replace(trial, task=task), method).scores
    return scores.accuracy if scores else None
