"""Randomised minimum cuts (Blum, Lafferty, Rwebangira and Reddy 2004).

See also Macskassy and Provost 2007, section 3.5.1.
"""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order, maximum_flow

from netlab._basics import limits
from netlab._basics.arrays import Floats, Ints, Mask, compact
from netlab.graph.labels import UNKNOWN
from netlab.graph.task import Task
from netlab.methods.inference import halves_agree
from netlab.methods.protocols import Beliefs, Estimate, Watcher

MOST_WORK = 2_000_000
"""The limit on edges × classes, since the time of a maximum flow grows faster than the edges."""

NOISE = 0.5
_SOURCE, _SINK = 0, 1


@dataclass(frozen=True)
class RandomisedMincut:
    """Cut each class's known nodes off from the other classes', and count the nodes on its side.

    Each of the ``iterations`` multiplies every weight by a random factor within 1 ± ``NOISE``.
    A node that no class ever wins has no evidence. It has converged if the two halves of the cuts agree.

    A cut has no sides: parting two nodes costs the same whichever of them listens. So one-sided
    links count at both ends, and only decide which nodes the labels can reach.
    """

    iterations: int = 20
    reads_features = False

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        edges = sparse.triu(task.undirected, format="coo")
        classes = len(task.classes)
        limits.require_at_most(edges.nnz * classes, MOST_WORK, "edges × classes for minimum cuts")
        nodes = task.unknown(task.reachable)
        wins = np.zeros((len(nodes), classes))
        first_half = wins.copy()
        watch(0, self.iterations, Beliefs(nodes, wins))
        for step in range(1, self.iterations + 1):
            weights = edges.data * rng.uniform(1 - NOISE, 1 + NOISE, edges.nnz)
            for c in range(1 if classes == 2 else classes):
                won = source_side(np.stack(edges.coords), weights, task.labels, c)[nodes]
                wins[:, c] += won
            if classes == 2:  # One cut decides both.
                wins[:, 1] += ~won
            if step == self.iterations // 2:
                first_half = wins.copy()
            # A trace of the prior keeps a few cuts from ruling a class out.
            beliefs = Beliefs(nodes, wins + 1e-3 * task.prior * wins.any(axis=1, keepdims=True))
            watch(step, self.iterations, beliefs)
        converged = halves_agree(first_half, wins - first_half)
        why = "no class won it in any cut"
        remarks = (
            () if task.symmetric else ("A cut has no sides, so each link counts at both ends",)
        )
        return Estimate(beliefs, self.iterations, converged, why_no_evidence=why, remarks=remarks)


def source_side(endpoints: Ints, weights: Floats, labels: Ints, c: int) -> Mask:
    """The nodes that the lightest cut leaves with class c's known nodes.

    Those are merged into a source, and the other known nodes into a sink. After a maximum flow,
    the source's side is what can still be reached from it along edges with capacity to spare.
    """
    vertex = np.where(labels == c, _SOURCE, _SINK)
    unknown = np.flatnonzero(labels == UNKNOWN)
    vertex[unknown] = 2 + unknown
    one, other = vertex[endpoints]
    free = np.maximum(one, other) > _SINK  # No cut can change an edge between known nodes.
    # SciPy's flows are 32-bit whole numbers, so the weights share out 2²⁹ between them.
    capacities = np.ceil(weights[free] / weights[free].sum() * 2**29)
    graph = sparse.coo_array((capacities, (one[free], other[free])), shape=(len(labels) + 2,) * 2)
    graph = compact(graph + graph.T, np.int32)
    spare = compact((graph - maximum_flow(graph, _SOURCE, _SINK).flow) > 0)
    return np.isin(vertex, breadth_first_order(spare, _SOURCE, return_predecessors=False))
