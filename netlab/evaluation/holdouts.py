"""Ways to hide some known labels, so that a method can be tried on them.

A random fold hides nodes that sit among other known nodes. The other two ways put the hidden nodes
where unlabelled ones often are: on few edges, and far from the labels.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy import sparse
from scipy.sparse.csgraph import connected_components, dijkstra

from netlab._basics.arrays import Ints, Sparse, compact, row_of_entries
from netlab.evaluation.splits import folds
from netlab.graph.labels import UNKNOWN
from netlab.graph.task import Task

ENOUGH = 3000
"""The number of nodes to hold out in any one way. More would hardly change what is learned."""

_THINNED_FOLDS = 5
_PATCH_FOLDS = 4
_PATCHES = 24
_FAR = 5
"""Thinning cannot put a node more hops than this from the labels, so it isolates the node instead."""


class Holdout(NamedTuple):
    """A task in which the labels of ``nodes`` are hidden."""

    task: Task
    nodes: Ints


def thinned_folds(task: Task, rng: Generator) -> Iterator[Holdout]:
    """Random folds, in which each hidden node loses edges until it is like an unlabelled node.

    It keeps as many known neighbours, and as many others, as one such node picked at random has.
    """
    graph = task.adjacency
    others = np.flatnonzero(task.to_predict)
    near = task.hops <= _FAR
    count = max(_THINNED_FOLDS, len(task.known) // ENOUGH)
    parts = folds(task.labels[task.known], count, rng)
    for nodes in _as_many_as_needed(task, parts):
        models = rng.choice(others, len(nodes))
        known = task.class_vectors(models, weighted=False).sum(axis=1)
        allowed = np.column_stack([np.diff(graph.indptr)[models] - known, known])
        rest = task.hiding(nodes)
        cut = _surplus_edges(graph, rest, nodes, allowed * near[models, None], rng)
        layers = {name: compact(layer - layer * cut) for name, layer in task.layers.items()}
        yield Holdout(replace(rest, layers=layers), nodes)


def _surplus_edges(graph: Sparse, rest: Task, nodes: Ints, allowed: Ints, rng: Generator) -> Sparse:
    """Mark, at random, the edges beyond what each node is allowed: to unknown nodes, and to known."""
    rows = graph[nodes]
    row = row_of_entries(rows)
    group = 2 * row + (rest.labels[rows.indices] != UNKNOWN)
    order = np.lexsort((rng.random(rows.nnz), group))
    turn = np.arange(rows.nnz) - np.searchsorted(group[order], group[order])
    surplus = order[turn >= allowed.ravel()[group[order]]]
    ends = (nodes[row[surplus]], rows.indices[surplus])
    marks = sparse.csr_array((np.ones(len(surplus), bool), ends), shape=graph.shape)
    return marks + marks.T


def patch_folds(task: Task, rng: Generator) -> Iterator[Holdout]:
    """Folds of whole small components, and of patches that grow around random known nodes."""
    centres = rng.permutation(task.known)[:_PATCHES]
    *_, centre = dijkstra(
        task.undirected, indices=centres, unweighted=True, min_only=True, return_predecessors=True
    )
    small, component = _small_components(task)
    centre = centre[task.known]
    patch = np.where(small | (centre < 0), len(task) + component, centre)
    _, patch, sizes = np.unique(patch, return_inverse=True, return_counts=True)
    # Dealing the patches out by size makes folds of about equal size.
    turn = np.argsort(np.argsort(rng.random(len(sizes)) - sizes))
    parts = [np.flatnonzero(turn[patch] % _PATCH_FOLDS == fold) for fold in range(_PATCH_FOLDS)]
    for nodes in _as_many_as_needed(task, parts):
        yield Holdout(task.hiding(nodes), nodes)


def independent_units(task: Task) -> Ints:
    """A number for each node. The known nodes of a small component share one, as they share a fate."""
    small, component = _small_components(task)
    units = np.arange(len(task))
    units[task.known[small]] = len(task) + component[small]
    return units


def _small_components(task: Task) -> tuple[np.ndarray, Ints]:
    """For each known node: whether its component has few of the known nodes, and which that is."""
    component = connected_components(task.adjacency, directed=False)[1][task.known]
    return np.bincount(component)[component] < len(component) / 8, component


def _as_many_as_needed(task: Task, parts: list[Ints]) -> Iterator[Ints]:
    """The known nodes at these positions, part by part, but for any that would leave none known."""
    held = 0
    for part in parts:
        if held < ENOUGH and 0 < len(part) < len(task.known):
            held += len(part)
            yield task.known[part]
