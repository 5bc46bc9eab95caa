"""Which labels an experiment shows and which it hides."""

import numpy as np
from numpy.random import Generator
from scipy.sparse.csgraph import breadth_first_order, connected_components

from netlab._basics.arrays import Floats, Ints, Mask, Sparse
from netlab.graph.labels import UNKNOWN


def stratified(codes: Ints, ratio: float, rng: Generator, run: int = 0, runs: int = 10) -> Mask:
    """Choose the known nodes: ``ratio`` of each class, and at least one node of it.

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
            first = _nearest(size * (run / runs))
            last = _nearest(size * (run / runs + ratio))
            known[members[np.arange(first, max(last, first + 1)) % size]] = True
    return known


def snowball(graph: Sparse, codes: Ints, ratio: float, rng: Generator) -> Mask | None:
    """Hide a connected patch of each large component (Senliol et al., section 5.2).

    The patch grows breadth-first from a random node to ``1 − ratio`` of the component, passing
    over nodes whose class has its share already. So the test nodes have the whole network's class
    shares, and the rest are known.

    Returns the known nodes, or None if no component has a tenth of the labelled nodes.
    """
    labelled = codes != UNKNOWN
    _, component = connected_components(graph, directed=False)
    component_sizes = np.bincount(component[labelled])
    large = np.flatnonzero((component_sizes >= labelled.sum() / 10) & (component_sizes > 1))
    if not len(large):
        return None

    turn = np.full(len(codes), np.inf)
    for index in large:
        start = rng.choice(np.flatnonzero(component == index))
        turn = np.minimum(turn, _place_in_class(graph, codes, start) / component_sizes[index])

    known = labelled.copy()
    class_sizes = np.bincount(codes[labelled])
    test_size = (1 - ratio) * component_sizes[large].sum()
    for code in np.flatnonzero(class_sizes):
        reached = np.flatnonzero((codes == code) & np.isfinite(turn))
        in_turn = reached[np.argsort(turn[reached], kind="stable")]
        quota = _nearest(test_size * class_sizes[code] / labelled.sum())
        known[in_turn[: min(quota, class_sizes[code] - 1)]] = False
    return known


def _place_in_class(graph: Sparse, codes: Ints, start: int) -> Floats:
    """Number each class's nodes 0.5, 1.5, ... in breadth-first order. The others get infinity."""
    order = breadth_first_order(graph, start, return_predecessors=False)
    place = np.full(len(codes), np.inf)
    for code in np.unique(codes[codes != UNKNOWN]):
        members = order[codes[order] == code]
        place[members] = np.arange(len(members)) + 0.5
    return place


def _nearest(value: float) -> int:
    """Round half up, so that where one run's arc ends another's begins."""
    return int(value + 0.5 + 1e-6)


def folds(codes: Ints, count: int, rng: Generator) -> list[Ints]:
    """Deal the positions of ``codes`` into ``count`` parts, or fewer, each class evenly."""
    shuffled = rng.permutation(len(codes))
    by_class = shuffled[np.argsort(codes[shuffled], kind="stable")]
    return [by_class[start::count] for start in range(min(count, len(codes)))]
