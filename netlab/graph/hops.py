"""How many edges lie between each node and the nearest of some others."""

import numpy as np

from netlab._basics.arrays import Ints, Sparse
from netlab._basics.compiled import kernel

UNREACHED = np.iinfo(np.int32).max
"""The hops to a node that no path leads to. It is more than any real number of them."""


def hops_from(graph: Sparse, sources: Ints) -> Ints:
    """Each node's number of hops from the nearest source, whatever the weights.

    >>> from scipy import sparse
    >>> path = sparse.csr_array([[0, 5, 0], [5, 0, 1], [0, 1, 0]])
    >>> hops_from(path, np.array([0])).tolist()
    [0, 1, 2]
    """
    hops = np.full(graph.shape[0], UNREACHED, np.int32)
    hops[sources] = 0
    queue = np.empty_like(hops)
    starting = np.flatnonzero(hops == 0)
    queue[: len(starting)] = starting
    _search(graph.indptr, graph.indices, hops, queue, len(starting))
    return hops


@kernel
def _search(starts: Ints, neighbours: Ints, hops: Ints, queue: Ints, queued: int) -> None:
    """Search breadth-first. SciPy's only search from many nodes is Dijkstra's, which is slower."""
    done = 0
    while done < queued:
        node = queue[done]
        done += 1
        for edge in range(starts[node], starts[node + 1]):
            other = neighbours[edge]
            if hops[other] == UNREACHED:
                hops[other] = hops[node] + 1
                queue[queued] = other
                queued += 1
