"""Rankings for a rare class, on the public networks of two classes. The rarer one is sought.

``lists`` ranks from a fifth of its nodes and no other label, against personalised PageRank.
``estimates METHOD`` compares what ``netlab.assess`` expects of a ranking with what it holds.
"""

import sys
from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.random import Generator

import netlab
from benchmarks.labellings import LABELLINGS, graph_of, public
from benchmarks.timing import row
from netlab import Network
from netlab._basics.arrays import Floats, Mask, Sparse
from netlab.evaluation.metrics import average_precision

SEEDS = range(10, 15)
TOP = 100


def two_classes() -> Iterator[tuple[str, Network, int]]:
    """Each network of two classes, with the position of the rarer one."""
    for name, network in public():
        if len(network.classes) == 2:
            yield name, network, int(np.bincount(network.labels.codes[network.labelled]).argmin())


def a_fifth(member: Mask, rng: Generator) -> Mask:
    listed = np.zeros_like(member)
    listed[rng.choice(np.flatnonzero(member), member.sum() // 5, replace=False)] = True
    return listed


def pagerank(graph: Sparse, listed: Mask) -> Floats:
    """Personalised PageRank, with the usual damping of 0.85."""
    degree = graph.sum(axis=1).clip(1e-12)
    start = visits = listed / listed.sum()
    for _ in range(100):
        visits = 0.15 * start + 0.85 * (graph @ (visits / degree))
    return visits


def from_a_list(network: Network, code: int, seed: int) -> dict[str, float]:
    member = network.labels.codes == code
    listed = a_fifth(member, np.random.default_rng(seed))
    test = network.labelled & ~listed
    target = network.classes[code]
    result = netlab.classify(network, known=listed, seed=seed)
    lift = netlab.assess(result).lift()
    assert lift is not None
    said = lift.top(5 * TOP).recall
    recall = member[result.ranked(target)[: 5 * TOP]].sum() / member[test].sum()
    graph = graph_of(network)
    by_pagerank = pagerank(graph, listed)
    rivals = {
        "PageRank": by_pagerank,
        "PageRank / degree": by_pagerank / graph.sum(axis=1).clip(1e-12),
        "netlab, links only": netlab.classify(network, "wvrn-rl", known=listed).merit(target),
        "netlab": result.merit(target),
    }
    return {
        "Chance": member[test].mean(),
        **{name: average_precision(each[test], member[test]) for name, each in rivals.items()},
        f"Recall of the top {5 * TOP}": recall,
        "Foretold": said.expected,
        "Range holds": said.low <= recall <= said.high,
    }


def lists() -> None:
    table = pd.DataFrame(
        {"Network": name, **from_a_list(network, code, seed)}
        for name, network, code in two_classes()
        for seed in SEEDS
    )
    row(*table)
    for name, means in table.groupby("Network").mean().iterrows():
        row(name, *(f"{value:.3f}" for value in means))


def estimated(network: Network, code: int, known: Mask, method: str) -> dict[str, float]:
    """Nothing if the labels cannot tell."""
    target = network.classes[code]
    result = netlab.classify(network, method, known=known)
    if (lift := netlab.assess(result).lift(target)) is None:
        return {}
    test = result.trial.test
    member = network.labels.codes == code
    top = result.ranked(target)[:TOP]
    hits = TOP * member[top[test[top]]].mean()  # A few nodes have no true label.
    precision = average_precision(result.merit(target)[test], member[test])
    said_hits, said_precision = lift.top(TOP).hits, lift.average_precision
    assert said_hits
    assert said_precision
    return {
        f"Hits in the top {TOP}": hits,
        "Expected": said_hits.expected,
        "Error": abs(said_hits.expected - hits),
        "Range holds": said_hits.low <= hits <= said_hits.high,
        "Its width": said_hits.high - said_hits.low,
        "Average precision": precision,
        "AP expected": said_precision.expected,
        "AP error": abs(said_precision.expected - precision),
        "AP range holds": said_precision.low <= precision <= said_precision.high,
    }


def estimates(method: str = "auto") -> None:
    table = pd.DataFrame(
        {"Labels": labelling, "Network": name, **estimated(network, code, known, method)}
        for name, network, code in two_classes()
        for seed in SEEDS[:3]
        for labelling, choose in LABELLINGS.items()
        if (known := choose(network, np.random.default_rng(seed))) is not None
    )
    told = table.dropna().set_index(["Labels", "Network"]).astype(float)
    print(f"The labels could tell in {len(told)} of {len(table)} cases.")
    for levels in (["Labels", "Network"], ["Labels"]):
        print(told.groupby(levels).mean().round(2).to_string())


if __name__ == "__main__":
    part, *arguments = sys.argv[1:] or ["lists"]
    lists() if part == "lists" else estimates(*arguments)
