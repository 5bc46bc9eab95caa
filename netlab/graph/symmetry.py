"""Graphs that may be one-sided. A row lists the nodes that its node listens to.

Most graphs are symmetric, and these functions then return them as they are.
"""

import numpy as np

from netlab._basics.arrays import Ints, Sparse, compact
from netlab._basics.compiled import inline, kernel


def is_symmetric(graph: Sparse) -> bool:
    """Whether each node hears each neighbour as loudly as that one hears it.

    A checksum of the entries is compared with one of their mirror images. That takes one pass in
    order and no memory, where a transpose would cost as much as several steps of inference.
    """
    weights = np.ascontiguousarray(graph.data, np.float64).view(np.uint64)
    return bool(_checksums_agree(graph.indptr, graph.indices, weights))


def undirected(graph: Sparse) -> Sparse:
    """The graph that joins two nodes if either listens to the other, by the greater weight."""
    return graph if is_symmetric(graph) else compact(graph.maximum(graph.T))


def edge_count(graph: Sparse) -> int:
    """The number of pairs of nodes that are joined, from one side or from both."""
    return int(undirected(graph).nnz) // 2


@kernel
def _checksums_agree(starts: Ints, neighbours: Ints, weights: Ints) -> bool:
    difference = np.uint64(0)
    for i in range(len(starts) - 1):
        for edge in range(np.uint64(starts[i]), np.uint64(starts[i + 1])):
            j = neighbours[edge]
            pair = np.uint64(min(i, j)) << np.uint64(32) | np.uint64(max(i, j))
            mark = _scrambled(_scrambled(pair) ^ weights[edge])
            difference += mark * np.uint64(np.sign(j - i))
    return bool(difference == 0)


@inline
def _scrambled(bits: np.uint64) -> np.uint64:
    """Spread each bit over the others, so that sums of different entries do not cancel."""
    bits = (bits ^ bits >> np.uint64(32)) * np.uint64(0x9E3779B97F4A7C15)
    return bits ^ bits >> np.uint64(29)
