"""Loopy belief propagation (Pearl 1988) in a pairwise Markov random field."""

from dataclasses import dataclass

import numpy as np
import scipy
from numpy.random import Generator
from scipy import sparse

from netlab._basics import limits
from netlab._basics.arrays import Floats, Ints, Mask, Sparse, row_of_entries, shares
from netlab._basics.blas import ONE_THREAD
from netlab.graph.task import Task
from netlab.homophily.mixing import Mixing
from netlab.methods.engine.reach import FAINT
from netlab.methods.protocols import Beliefs, Estimate, Watcher

_SETTLED = 1e-5
_DAMPING = 0.3
_LEAST = 1e-4


@dataclass(frozen=True)
class BeliefPropagation:
    """Marginals of P(x) ∝ Π_i prior(x_i) · Π_ij ψ_ij(x_i, x_j), given the known labels.

    The message from j to i is m_ji(x_i) = Σ_x ψ_ij(x, x_i) · b_j(x) / m_ij(x), and the belief of i
    is b_i ∝ prior · Π_j m_ji. The beliefs are exact on a tree.

    An edge of strength s has ψ_ij = 1 + s · (ψ − 1): see ``edge_strengths`` and ``compatibility``.

    A node has evidence once its messages say anything. Until then it sends none, since around
    loops even their rounding errors would grow into confident beliefs.
    """

    iterations: int = 99
    reads_features = False

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        classes = len(task.classes)
        limits.require_memory(24 * task.adjacency.nnz * classes, "Belief propagation")
        nodes = task.unknown(task.reachable)
        psi = compatibility(task).astype(np.float32)
        strengths = edge_strengths(task)[nodes]
        from_known, reached = _messages_from_known(task, strengths, psi)
        potentials = (np.log(task.prior) + from_known).astype(np.float32)

        # Messages and beliefs are logs. Entry e of row i holds the message to i from its column.
        edges = strengths[:, nodes].sorted_indices().astype(np.float32)
        reverse = np.argsort(edges.indices, kind="stable")
        sum_incoming = _summing_matrix(row_of_entries(edges), len(nodes))
        messages = np.zeros((edges.nnz, classes), np.float32)
        log_beliefs = potentials
        watch(0, self.iterations, Beliefs(nodes[:0], potentials[:0]))
        with ONE_THREAD:
            for step in range(1, self.iterations + 1):
                beliefs = Beliefs(
                    nodes[reached], scipy.special.softmax(log_beliefs, axis=1)[reached]
                )
                watch(step, self.iterations, beliefs)
                senders = scipy.special.softmax(
                    log_beliefs[edges.indices] - messages[reverse], axis=1
                )
                change = np.log1p(edges.data[:, None] * (senders @ psi - 1)) - messages
                if not reached.all():
                    change[~reached[edges.indices]] = 0
                converged = bool(np.abs(change).max(initial=0) < _SETTLED)
                if converged or step == self.iterations:
                    break
                messages += np.float32(1 - _DAMPING) * change
                log_beliefs = potentials + sum_incoming @ messages
                if not reached.all():
                    reached |= _informative(sum_incoming, messages)
        return Estimate(beliefs, step, converged)


def _messages_from_known(task: Task, strengths: Sparse, psi: Floats) -> tuple[Floats, Mask]:
    """For each row's node, the sum of its known neighbours' messages, and whether they say anything.

    Messages that cancel out do.
    """
    edges = strengths[:, task.known].tocoo()
    neighbour_classes = task.labels[task.known][edges.col]
    messages = np.log1p(edges.data[:, None] * (psi[neighbour_classes] - 1))
    sum_incoming = _summing_matrix(edges.row, strengths.shape[0])
    return sum_incoming @ messages, _informative(sum_incoming, messages)


def _informative(sum_incoming: Sparse, messages: Floats) -> Mask:
    """The nodes whose messages, together, are more than rounding."""
    return (sum_incoming @ np.abs(messages)).max(axis=1) > FAINT


def compatibility(task: Task) -> Floats:
    """ψ, class × class, from the edges between known nodes and a little presumed homophily.

    It is scaled so that a neighbour about which only the prior is known says nothing.
    """
    classes = len(task.classes)
    counts = Mixing.of(task).counts + np.eye(classes) + 1 / classes
    counts = shares(counts.ravel()).reshape(classes, classes)
    scale = np.ones(classes)
    for _ in range(10_000):
        from_prior = scale * (counts @ (scale * task.prior))
        if np.abs(from_prior - 1).max() < 1e-9:
            break
        scale /= np.sqrt(from_prior)
    # A floor by mixing, where clipping would make that neighbour say something.
    return _LEAST + (1 - _LEAST) * counts * np.outer(scale, scale)


def edge_strengths(task: Task) -> Sparse:
    """Each edge's weight divided by the median weight, and capped at 1."""
    strengths = task.adjacency.copy()
    if strengths.nnz:
        strengths.data = (strengths.data / np.median(strengths.data)).clip(1e-30, 1)
    return strengths


def _summing_matrix(rows: Ints, count: int) -> Sparse:
    """The ``count`` × edges matrix that adds the values of edge e into row ``rows[e]``."""
    entries = (np.ones(len(rows), np.float32), (rows, np.arange(len(rows))))
    return sparse.csr_array(entries, shape=(count, len(rows)))
