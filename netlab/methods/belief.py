"""Loopy belief propagation (Pearl 1988) in a pairwise Markov random field."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy import sparse

from netlab._basics import limits
from netlab._basics.arrays import Floats, row_of_entries, shares
from netlab.graph.task import Task
from netlab.homophily.mixing import Mixing
from netlab.methods.estimators import ONE_THREAD, softmax
from netlab.methods.protocols import Beliefs, Estimate, Watcher

_SETTLED = 1e-5
_DAMPING = 0.3


@dataclass(frozen=True)
class BeliefPropagation:
    """Marginals of P(x) ∝ Π_i prior(x_i) · Π_ij ψ_ij(x_i, x_j), given the known labels.

    They are exact on a tree. An edge of at least the median weight has ψ_ij = ``compatibility``,
    and a lighter one is that much nearer to saying nothing.
    """

    iterations: int = 99
    reads_features = False

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        nodes, classes = (
            task.unknown(task.reachable),
            len(task.classes),
        )
        limits.require_memory(24 * task.adjacency.nnz * classes, "Belief propagation")
        psi, strengths = compatibility(task).astype(np.float32), edge_strengths(task)[nodes]
        # Known neighbours always send the same message, so they join a node's own potential.
        outer, inner = (
            strengths[:, task.known].tocoo(),
            strengths[:, nodes].sorted_indices().astype(np.float32),
        )
        said = np.log1p(outer.data[:, None] * (psi[task.labels[task.known][outer.col]] - 1))
        own = (np.log(task.prior) + _summer(outer.row, len(nodes)) @ said).astype(np.float32)

        # Entry e of row i holds the log message to i from the node in its column.
        total, reverse = (
            _summer(row_of_entries(inner), len(nodes)),
            np.argsort(inner.indices, kind="stable"),
        )
        heard, logs = np.zeros((inner.nnz, classes), np.float32), own
        watch(0, self.iterations, Beliefs(nodes[:0], own[:0]))
        with ONE_THREAD:
            for step in range(1, self.iterations + 1):
                watch(step, self.iterations, beliefs := Beliefs(nodes, softmax(logs)))
                without_me = softmax(logs[inner.indices] - heard[reverse])
                change = np.log1p(inner.data[:, None] * (without_me @ psi - 1)) - heard
                if (
                    converged := np.abs(change).max(initial=0) < _SETTLED
                ) or step == self.iterations:
                    break
                heard += np.float32(1 - _DAMPING) * change
                logs = own + total @ heard
        return Estimate(beliefs, step, bool(converged))


def compatibility(task: Task) -> Floats:
    """ψ, class × class, from the edges between known nodes and a little presumed homophily.

    It is scaled so that a neighbour about which only the prior is known says nothing.
    """
    classes = len(task.classes)
    counts, scale = Mixing.of(task).counts + np.eye(classes) + 1 / classes, np.ones(classes)
    counts = shares(counts.ravel()).reshape(classes, classes)
    for _ in range(100):
        scale = np.sqrt(scale / (counts @ (scale * task.prior)))
    return (counts * np.outer(scale, scale)).clip(1e-4)


def edge_strengths(task: Task) -> sparse.csr_array:
    """Each edge's weight over the median, up to 1."""
    strengths = task.adjacency.copy()
    strengths.data = (
        strengths.data / np.median(strengths.data) if strengths.nnz else strengths.data
    ).clip(1e-30, 1)
    return strengths


def _summer(rows: Floats, count: int) -> sparse.csr_array:
    """Adds up one row an edge into one row a node."""
    entries = (np.ones(len(rows), np.float32), (rows, np.arange(len(rows))))
    return sparse.csr_array(entries, shape=(count, len(rows)))
