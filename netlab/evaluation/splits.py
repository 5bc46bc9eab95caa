"""Which labels an experiment shows and which it hides."""

import numpy as np
from numpy.random import Generator

from netlab._basics.arrays import Ints, Mask, Sparse
from netlab._basics.importing import IMPORTING
from netlab.graph.labels import UNKNOWN


def stratified(codes: Ints, ratio: float, rng: Generator, run: int = 0, runs: int = 10) -> Mask:
    """Know ``ratio`` of each class, and at least one node of it.

    Each class stands in random order around a circle, and the known nodes are an arc of it. So a
    higher ratio only adds nodes. The runs start their arcs at even distances, which keeps test
    sets as far apart as they can be: ten runs at 0.9 are ten-fold cross-validation.
    """
    known = np.zeros(len(codes), bool)
    shuffled = rng.permutation(len(codes))
    shuffled = shuffled[codes[shuffled] != UNKNOWN]
    by_class = shuffled[np.argsort(codes[shuffled].astype(np.int16), kind="stable")]
    for members in np.split(by_class, np.cumsum(np.bincount(codes[by_class]))[:-1]):
        if size := len(members):
            first, last = (_nearest(size * (run / runs + arc)) for arc in (0, ratio))
            known[members[np.arange(first, max(last, first + 1)) % size]] = True
    return known


def snowball(graph: Sparse, codes: Ints, ratio: float, rng: Generator) -> Mask | None:
    """Hide a connected patch of each large component (Senliol et al., section 5.2).

    The patch grows breadth-first from a random node to ``1 − ratio`` of the component, passing
    over nodes whose class has its share already. So the test nodes have the whole network's class
    shares, and the rest are known. None if no component has a tenth of the labelled nodes.
    """
    with IMPORTING:
        from scipy.sparse.csgraph import breadth_first_order, connected_components

    labelled = codes != UNKNOWN
    _, component = connected_components(graph, directed=False)
    sizes, members = np.bincount(component[labelled]), np.bincount(codes[labelled])
    large = np.flatnonzero((sizes >= labelled.sum() / 10) & (sizes > 1))
    if not len(large):
        return None
    # A node's turn: how far its class is through the component when the snowball reaches it.
    turn = np.full(len(codes), np.inf)
    for each in large:
        start = rng.choice(np.flatnonzero(component == each))
        order = breadth_first_order(graph, start, return_predecessors=False)
        for code in np.flatnonzero(members):
            reached = order[codes[order] == code]
            turn[reached] = (np.arange(len(reached)) + 0.5) / sizes[each]
    known = labelled.copy()
    for code in np.flatnonzero(members):
        reached = np.flatnonzero((codes == code) & np.isfinite(turn))
        quota = _nearest((1 - ratio) * sizes[large].sum() * members[code] / labelled.sum())
        known[
            reached[np.argsort(turn[reached], kind="stable")][: min(quota, members[code] - 1)]
        ] = False
    return known


def _nearest(value: float) -> int:
    """Round half up, so that where one run's arc ends another's begins."""
    return int(value + 0.5 + 1e-6)


def folds(codes: Ints, count: int, rng: Generator) -> list[Ints]:
    """Deal the positions of ``codes`` into ``count`` parts, or fewer, each class evenly."""
    shuffled = rng.permutation(len(codes))
    by_class = shuffled[np.argsort(codes[shuffled], kind="stable")]
    return [by_class[start::count] for start in range(min(count, len(codes)))]
