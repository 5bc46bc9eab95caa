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

    A random field has no one-sided edges. On those, a message goes only to the node that listens,
    and m_ij is 1 where j does not listen to i. The beliefs are then no marginals of one P(x).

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
        reverse = _reverse_entries(edges, task.symmetric)
        sum_incoming = _summing_matrix(row_of_entries(edges), len(nodes))
        # The last row stays 0. It stands for the answer to a link that is not returned.
        padded = np.zeros((edges.nnz + 1, classes), np.float32)
        messages = padded[:-1]
        log_beliefs = potentials
        watch(0, self.iterations, Beliefs(nodes[:0], potentials[:0]))
        with ONE_THREAD:
            for step in range(1, self.iterations + 1):
                beliefs = Beliefs(
                    nodes[reached], scipy.special.softmax(log_beliefs, axis=1)[reached]
                )
                watch(step, self.iterations, beliefs)
                senders = scipy.special.softmax(
                    log_beliefs[edges.indices] - padded[reverse], axis=1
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


def _reverse_entries(edges: Sparse, symmetric: bool) -> Ints:
    """For each stored entry (i, j), the place of the entry (j, i), or -1 if there is none."""
    if symmetric:
        return np.argsort(edges.indices, kind="stable")
    rows, columns = row_of_entries(edges).astype(np.int64), edges.indices.astype(np.int64)
    keys, wanted = rows * edges.shape[0] + columns, columns * edges.shape[0] + rows
    places = np.searchsorted(keys, wanted).clip(max=edges.nnz - 1)
    return np.where(keys[places] == wanted, places, -1)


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
    """ψ, a neighbour's class × the class of the node that hears it.

    It comes from the edges between known nodes and a little presumed homophily.
    It is scaled so that a neighbour about which only the prior is known says nothing.
    """
    classes = len(task.classes)
    heard = task.by_class(task.class_vectors(task.known, weighted=False))
    counts = heard.T + np.eye(classes) + 1 / classes
    counts = shares(counts.ravel()).reshape(classes, classes)
    psi = counts
    for _ in range(10_000):
        rows, columns = psi @ task.prior, task.prior @ psi
        if np.abs(np.concatenate([rows, columns]) - 1).max() < 1e-9:
            break
        psi = psi / np.sqrt(np.outer(rows, columns))
    # A floor by mixing, where clipping would make that neighbour say something.
    return _LEAST + (1 - _LEAST) * psi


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
