"""What a method may see. The labels to predict are not in it, so nothing can leak them."""

import operator
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any, Self

import numpy as np
from scipy import sparse

from netlab._basics import limits
from netlab._basics.arrays import Floats, Ints, Mask, Sparse, compact
from netlab._basics.compiled import kernel
from netlab._basics.errors import NetlabError
from netlab.graph.features import Features
from netlab.graph.labels import UNKNOWN, Labels


@dataclass(frozen=True, eq=False)
class Task:
    """A graph, perhaps features, and the known labels.

    Attributes:
        layers: a symmetric adjacency matrix for each chosen edge type.
        labels: each node's position in ``classes``, or ``UNKNOWN``.
        classes: the classes that have a known node, the largest first and equals by name. Ties
            go to the first, and every array of class scores has its columns in this order.
        positions: where each of them is in the network's classes.
    """

    layers: Mapping[str, Sparse]
    labels: Ints
    classes: tuple[Any, ...]
    positions: Ints
    features: Features | None = None

    @classmethod
    def of(
        cls, layers: Mapping[str, Sparse], known: Labels, features: Features | None = None
    ) -> Self:
        """The task of predicting every node that has no label in ``known``."""
        sizes = np.bincount(known.codes + 1, minlength=1)[1:]
        positions = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
        if not len(positions):
            raise NetlabError("No label is known. Give a label to at least one node of each class.")
        rank = np.full(len(known.classes) + 1, UNKNOWN, np.int32)
        rank[positions] = np.arange(len(positions))
        classes = tuple(known.classes[position] for position in positions)
        return cls(layers, rank[known.codes], classes, positions, features)

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def adjacency(self) -> Sparse:
        """The chosen edge types together."""
        return combined(self.layers, len(self))

    @cached_property
    def known(self) -> Ints:
        """The nodes whose label is known."""
        return np.flatnonzero(self.labels != UNKNOWN)

    @cached_property
    def prior(self) -> Floats:
        """Each class's share of the known nodes."""
        return np.bincount(self.labels[self.known]) / len(self.known)

    @cached_property
    def reachable(self) -> Mask:
        """The nodes with a path to a known label."""
        reached, graph = self.labels != UNKNOWN, self.adjacency
        _spread(graph.indptr, graph.indices, reached, np.empty(len(self), np.int32))
        return reached

    def unknown(self, among: Mask) -> Ints:
        """Those of the marked nodes whose label is not known."""
        return np.flatnonzero(among & (self.labels == UNKNOWN))

    def class_vectors(self, nodes: Ints, *, weighted: bool = True) -> Floats:
        """CV(i)[c]: the weight of node i's edges to known nodes of class c (M&P equation 1)."""
        limits.require_memory(24 * len(nodes) * len(self.classes), "Summing class vectors")
        graph, vectors = self.adjacency, np.zeros((len(nodes), len(self.classes) + 1))
        weights = graph.data if weighted else np.ones(graph.nnz)
        _sum_by_class(graph.indptr, graph.indices, weights, self.labels, nodes, vectors)
        return vectors[:, 1:]

    def by_class(self, rows: Floats) -> Floats:
        """Sum one row a known node into one row a class."""
        labels, count = self.labels[self.known], len(self.classes)
        members = (np.ones(len(labels)), labels, np.arange(len(labels) + 1))
        return sparse.csc_array(members, shape=(count, len(labels))) @ rows

    def hiding(self, nodes: Ints) -> "Task":
        """The task with these labels hidden too. Its ``positions`` are in this task's classes."""
        codes = self.labels.copy()
        codes[nodes] = UNKNOWN
        return Task.of(self.layers, Labels(self.classes, codes), self.features)

    def require_features(self, reader: str) -> Features:
        """The features, which ``reader`` cannot do without."""
        if self.features is None:
            raise NetlabError(f"{reader} reads node features, and this network has none.")
        return self.features


def combined(layers: Mapping[str, Sparse], nodes: int) -> Sparse:
    """Several edge types as one graph: their weights add."""
    return reduce(operator.add, layers.values()) if layers else compact((nodes, nodes))


@kernel
def _sum_by_class(
    starts: Ints, neighbours: Ints, weights: Floats, labels: Ints, nodes: Ints, vectors: Floats
) -> None:
    for row, i in enumerate(nodes):
        for edge in range(starts[i], starts[i + 1]):
            vectors[row, labels[neighbours[edge]] + 1] += weights[edge]  # Column 0 takes UNKNOWN.


@kernel
def _spread(starts: Ints, neighbours: Ints, reached: Mask, stack: Ints) -> None:
    """Mark all that a path joins to a marked node.

    Going through the nodes in order, and searching only back among those already passed, reads
    the edges mostly in sequence, which a breadth-first search does not.
    """
    for i in range(len(reached)):
        edge = starts[i]
        while not reached[i] and edge < starts[i + 1]:
            reached[i] = reached[neighbours[edge]]
            edge += 1
        stack[0], depth = i, int(reached[i])
        while depth:
            depth -= 1
            node = stack[depth]
            for edge in range(starts[node], starts[node + 1]):
                j = neighbours[edge]
                if not reached[j] and j < i:
                    reached[j], stack[depth] = True, j
                    depth += 1
