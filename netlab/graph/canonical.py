"""An order of the nodes that follows from the network itself, and not from the rows of its files.

A method that draws at random gives the same answer for any order of the rows, if it runs in this one.
"""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import reverse_cuthill_mckee

from netlab._basics.arrays import Ints, Sparse, compact
from netlab.graph.task import Task

_MOST_ROUNDS = 30


def canonical_order(task: Task) -> Ints:
    """The nodes, sorted by a hash of their labels, their features and their surroundings.

    This is colour refinement. The nodes that it cannot tell apart are
    nearly always interchangeable. Hubs come first, which keeps the busiest rows close in memory.
    """
    directed = [] if task.out_links is None else [task.out_links, task.out_links.T]
    listeners = [] if task.symmetric else [task.listeners]
    graphs = [_hashed(graph) for graph in (*task.layers.values(), *directed, *listeners)]
    content = _hashed(task.features.scaled) if task.features else None
    colours = _mixed(task.labels + 3 - task.to_predict)
    distinct = 0
    for _ in range(_MOST_ROUNDS):
        # Sums of integers wrap around, and so are exact in any order.
        seen = [graph @ colours for graph in graphs]
        if content is not None:
            seen.append(content @ _mixed(content.T @ colours + 1))
        colours = _mixed(colours + sum(map(_mixed, seen)))
        before, distinct = distinct, 1 + int(np.count_nonzero(np.diff(np.sort(colours))))
        if distinct in (before, len(task)):
            break
    return np.lexsort((_turns(task, colours), colours, -np.diff(task.adjacency.indptr)))


def _turns(task: Task, colours: Ints) -> Ints:
    """Ties go by a breadth-first search, so that of two like branches one comes first throughout."""
    tied = np.flatnonzero(pd.Series(colours).duplicated(keep=False))
    turns = np.zeros(len(task), int)
    if len(tied):
        among = task.undirected[tied][:, tied]
        turns[tied] = np.argsort(reverse_cuthill_mckee(among, symmetric_mode=True))
    return turns


def reordered(task: Task, order: Ints) -> Task:
    """The same task, in which node i is the one that was ``order[i]``."""

    def moved(graph: Sparse) -> Sparse:
        return compact(graph[order][:, order]).sorted_indices()

    features = task.features
    return replace(
        task,
        layers={name: moved(layer) for name, layer in task.layers.items()},
        directions={
            name: moved(links) for name, links in task.directions.items() if name in task.layers
        },
        labels=task.labels[order],
        other_kind=None if task.other_kind is None else task.other_kind[order],
        features=features and replace(features, values=features.values[order].sorted_indices()),
    )


def _hashed(matrix: Sparse) -> Sparse:
    """A hash for each entry, the same in any unit and after any rounding error."""
    matrix = sparse.csr_array(matrix)
    sizes = np.abs(matrix.data, dtype=float)
    levels = np.rint(-20 * np.log(np.maximum(sizes / sizes.max(initial=1e-300), 1e-6)))
    codes = 2 * levels.astype(np.int16) + (matrix.data < 0)
    hashes = (_mixed(np.arange(codes.max(initial=0) + 1) + matrix.nnz) | np.uint64(1))[codes]
    return sparse.csr_array((hashes, matrix.indices, matrix.indptr), shape=matrix.shape)


def _mixed(numbers: Ints) -> Ints:
    return pd.util.hash_array(numbers.astype(np.uint64))
