"""How edge scores and real accuracy change as labels get fewer."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from netlab._basics.progress import Progress
from netlab.experiment.classification import solve
from netlab.experiment.trial import prepare
from netlab.graph.network import Network
from netlab.homophily.edge_scores import edge_table, graphs
from netlab.methods import names
from netlab.settings import Settings

RATIOS = (0.05, 0.1, 0.2, 0.5, 0.9)


def stability(
    network: Network,
    settings: Settings,
    ratios: Sequence[float] = RATIOS,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """An ``edge_table`` for each ratio and run, with wvRN-RL's ``test_accuracy`` on each graph."""
    runs = 5 if len(network) < 50_000 else 1
    layers, tables = network.layers(list(network.edges)), []
    chosen = list(network.layers(settings.edges))
    for done, (ratio, run) in enumerate((ratio, run) for ratio in ratios for run in range(runs)):
        if progress:
            progress(done, runs * len(ratios))
        split = Settings(ratio=ratio, run=run, runs=runs, seed=settings.seed)
        trial = prepare(network, split, features=False)
        results = [
            solve(replace(trial, task=replace(trial.task, layers=graph)), names.assemble())
            for graph in graphs(layers, chosen).values()
        ]
        accuracy = pd.array(
            [result.scores and result.scores.accuracy for result in results], "Float64"
        )
        tables.append(
            edge_table(trial.task, layers, chosen).assign(
                test_accuracy=accuracy, ratio=ratio, run=run
            )
        )
    return pd.concat(tables, ignore_index=True)
