"""Which nodes keep their edges. A higher threshold, from 0 to 1, keeps fewer."""

from collections.abc import Callable

import numpy as np

from netlab._basics.arrays import Floats, compact
from netlab.graph.task import Task
from netlab.homophily.mixing import Mixing
from netlab.methods.selection.features import mrmr


def consistency(task: Task) -> Floats:
    """The share of a node's known neighbours that have its label; 1 where that cannot be told."""
    return np.nan_to_num(Mixing.of(task).node_homophily, nan=1)


def degree(task: Task) -> Floats:
    """The share of nodes whose degree is no higher."""
    degrees = np.diff(task.undirected.indptr)
    return np.cumsum(np.bincount(degrees))[degrees] / len(task)


def connectivity(task: Task) -> Floats:
    """The share of nodes that mRMR ranks no higher, taking "links to this node" as a feature."""
    links = compact(task.adjacency[task.known] > 0, np.float32)
    ranking = mrmr(links, task.labels[task.known], len(task))
    standing = np.empty(len(task))
    standing[ranking] = 1 - np.arange(len(task)) / len(task)
    return standing


SCORERS: dict[str, Callable[[Task], Floats]] = {
    "consistency": consistency,
    "degree": degree,
    "mrmr": connectivity,
}
"""A node stays if its score is at or above the threshold."""
