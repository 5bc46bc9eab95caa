"""Randomised minimum cuts (Blum, Lafferty, Rwebangira and Reddy 2004; M&P 3.5.1)."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy import sparse

from netlab._basics import limits
from netlab._basics.arrays import Floats, Ints, Mask, compact
from netlab._basics.importing import IMPORTING
from netlab.graph.labels import UNKNOWN
from netlab.graph.task import Task
from netlab.methods.protocols import Beliefs, Estimate, Watcher

MOST_WORK = 2_000_000
"""Edges × classes. Maximum flow is not linear in the edges."""

NOISE = 0.5
_SOURCE, _SINK = 0, 1


@dataclass(frozen=True)
class RandomisedMincut:
    """Part each class's known nodes from all others by the lightest cut, and count the sides.

    Each of the ``iterations`` multiplies every weight by a random factor within 1 ± ``NOISE``.
    A node that no class ever wins gets the prior.
    """

    iterations: int = 20
    reads_features = False

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        edges, classes = sparse.triu(task.adjacency, format="coo"), len(task.classes)
        limits.require_at_most(edges.nnz * classes, MOST_WORK, "edges × classes for minimum cuts")
        nodes = task.unknown(task.reachable)
        wins = np.tile(1e-3 * task.prior, (len(nodes), 1))
        watch(0, self.iterations, Beliefs(nodes, wins))
        for step in range(1, self.iterations + 1):
            weights = edges.data * rng.uniform(1 - NOISE, 1 + NOISE, edges.nnz)
            for c in range(1 if classes == 2 else classes):
                won = source_side(np.stack(edges.coords), weights, task.labels, c)[nodes]
                wins[:, c] += won
            if classes == 2:  # One cut decides both.
                wins[:, 1] += ~won
            watch(step, self.iterations, Beliefs(nodes, wins))
        return Estimate(Beliefs(nodes, wins), self.iterations)


def source_side(ends: Ints, weights: Floats, labels: Ints, c: int) -> Mask:
    """The nodes that the lightest cut leaves with class c's known nodes."""
    with IMPORTING:
        from scipy.sparse.csgraph import breadth_first_order, maximum_flow

    place = np.where(
        labels == UNKNOWN, 2 + np.arange(len(labels)), np.where(labels == c, _SOURCE, _SINK)
    )
    one, other = place[ends]
    free = np.maximum(one, other) > _SINK
    # SciPy's flows are 32-bit whole numbers, so the weights share out 2²⁹ between them.
    capacities = np.ceil(weights[free] / weights[free].sum() * 2**29)
    graph = sparse.coo_array((capacities, (one[free], other[free])), shape=(len(labels) + 2,) * 2)
    graph = compact(graph + graph.T, np.int32)
    spare = compact((graph - maximum_flow(graph, _SOURCE, _SINK).flow) > 0)
    return np.isin(place, breadth_first_order(spare, _SOURCE, return_predecessors=False))
