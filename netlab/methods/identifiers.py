"""Classify a node by which nodes it links to.

See Macskassy and Provost 2007, section 3.5.3, after Perlich and Provost 2006.
"""

import numpy as np
import scipy
from numpy.random import Generator
from scipy import sparse

from netlab._basics.arrays import Sparse, compact, divided_rows
from netlab.graph.task import Task
from netlab.methods.engine.reach import FAINT
from netlab.methods.estimators import logistic_regression
from netlab.methods.protocols import Beliefs, Estimate, Watcher


class NodeIdentifiers:
    """Logistic regression on rows of the adjacency matrix. The neighbours need no label.

    A node that shares no neighbour with a known node has no evidence. Nor has one for which the
    shared neighbours weigh next to nothing.
    """

    reads_features = False

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        rows = identifier_rows(task.adjacency)
        rows = rows[:, np.unique(rows[task.known].indices)]
        overlap = rows @ rows[task.known].sum(axis=0)
        nodes = task.unknown(overlap > FAINT)
        if not len(nodes):
            return Estimate(Beliefs(nodes, np.zeros((0, len(task.classes)))))
        weights, intercepts = logistic_regression(
            rows[task.known], task.labels[task.known], len(task.classes), c=30
        )
        return Estimate(
            Beliefs(nodes, scipy.special.softmax(rows[nodes] @ weights + intercepts, axis=1))
        )


def identifier_rows(adjacency: Sparse) -> Sparse:
    """Each node as a document whose words are its neighbours, counted by the log of the weight."""
    rows = adjacency.copy()
    if rows.nnz:
        rows.data = np.log1p(rows.data / np.median(rows.data))
    return tf_idf(rows)


def tf_idf(rows: Sparse) -> Sparse:
    """Multiply each column by 1 + log((1 + rows) / (1 + rows that have it)); scale rows to length 1."""
    # This is scikit-learn's TfidfTransformer, whose import would add half a second to `auto`.
    documents, words = rows.shape
    rarity = np.log((1 + documents) / (1 + np.bincount(rows.indices, minlength=words))) + 1
    rows = rows @ sparse.diags_array(rarity)
    lengths = np.sqrt(rows.power(2).sum(axis=1))
    return compact(divided_rows(rows, lengths), rows.dtype)
