"""What each way of choosing edges loses against the best single type: `python -m benchmarks.advice`.

The arguments are a method and a label ratio. A negative loss comes from combining types.
"advice" is what the app recommends to someone who has the network's default types in use, and
"simplified" also takes its offer of fewer types on a tie.
"""

import sys

import pandas as pd

import netlab
from benchmarks.timing import row
from netlab.analysis.edge_advice import advise_on_edges
from netlab.datasets.catalogue import DATASETS
from netlab.settings import Settings, allowed_values

RUNS = 10
CRITERIA = allowed_values("choose_edges").choices


def problems() -> dict[str, netlab.Network]:
    """Every label column of every sample and benchmark that has several edge types."""
    networks = {name: netlab.load(name) for name in DATASETS}
    return {
        f"{name}, {label}": network.with_label(label)
        for name, network in networks.items()
        if len(network.edges) > 1
        for label in network.label_columns
    }


def losses(network: netlab.Network, method: str, ratio: float, run: int) -> dict[str, float]:
    """On one split, the best type's test accuracy less that of each criterion's choice."""

    def accuracy(**edges: object) -> float:
        result = netlab.classify(network, method, ratio=ratio, run=run, runs=RUNS, **edges)
        return result.scores.accuracy

    best = max(accuracy(edges=[name]) for name in network.edges)
    advice = advise_on_edges(network, Settings(method=method, ratio=ratio, run=run, runs=RUNS))
    chosen = {criterion: best - accuracy(choose_edges=criterion) for criterion in CRITERIA}
    advised = {"advice": advice.recommended, "simplified": advice.simpler or advice.recommended}
    return {name: best - accuracy(edges=edges) for name, edges in advised.items()} | chosen


def main(method: str = "wvrn-rl", ratio: str = "0.1") -> None:
    row("Problem", "advice", "simplified", *CRITERIA)
    means = []
    for name, network in problems().items():
        runs = pd.DataFrame(losses(network, method, float(ratio), run) for run in range(RUNS))
        means.append(runs.mean())
        row(name, *means[-1].map("{:.3f}".format))
    row("Mean", *pd.DataFrame(means).mean().map("{:.3f}".format))


if __name__ == "__main__":
    main(*sys.argv[1:])
