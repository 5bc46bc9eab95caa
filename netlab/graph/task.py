"""What a method may see. The labels to predict are not in it, so nothing can leak them."""

import operator
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Any, Self

import numpy as np
from scipy import sparse

from netlab._basics import limits
from netlab._basics.arrays import Floats, Ints, Mask, Sparse, compact
from netlab._basics.compiled import kernel
from netlab._basics.errors import NetlabError
from netlab.graph.features import Features
from netlab.graph.hops import UNREACHED, hops_from
from netlab.graph.labels import UNKNOWN, Labels
from netlab.graph.symmetry import is_symmetric, undirected
from netlab.graph.units import in_units, unit_of


@dataclass(frozen=True, eq=False)
class Task:
    """What a method is given: a graph, the known labels, and perhaps features.

    The labels to predict are not in it. ``len`` gives the number of nodes.

    Attributes:
        layers: a sparse matrix of shape (nodes, nodes) for each chosen edge type, with the weights
            as they were given. A row lists the nodes that its node listens to. It is symmetric,
            but for ``out:TYPE`` and ``in:TYPE``. Methods read ``adjacency``, which has no unit.
        labels: each node's position in ``classes``, or ``UNKNOWN`` (-1).
        classes: the classes that have a known node, the largest first and equals by name. Ties
            go to the first, and every array of class scores has its columns in this order.
        positions: where each of those classes is among the network's classes.
        features: the nodes' features, or None if there are none.
        directions: for each edge type whose direction has a meaning, its links as they were given:
            a row links to a column. Methods read ``out_links``.
        other_kind: marks the nodes that the label does not apply to, if there are any. Methods
            infer them like any other, to pass evidence on, but their estimates are not used.

    Examples:
        A path of three nodes, of which the middle one is to be predicted:

        >>> from netlab import Network
        >>> path = Network.from_scipy([[0, 2, 0], [2, 0, 1], [0, 1, 0]], ["x", None, "y"])
        >>> task = Task.of(path.layers(), path.labels)
        >>> task.classes, task.known.tolist()
        (('x', 'y'), [0, 2])
        >>> task.class_vectors(np.array([1])).tolist()
        [[2.0, 1.0]]
    """

    layers: Mapping[str, Sparse]
    labels: Ints
    classes: tuple[Any, ...]
    positions: Ints
    features: Features | None = None
    directions: Mapping[str, Sparse] = field(default_factory=dict)
    other_kind: Mask | None = None

    @classmethod
    def of(
        cls, layers: Mapping[str, Sparse], known: Labels, features: Features | None = None
    ) -> Self:
        """Make the task of predicting every node that has no label in ``known``.

        Args:
            layers: the adjacency matrix of each edge type to use, as from ``Network.layers``.
            known: the labels that the method may see.
            features: the nodes' features, if any.

        Returns:
            The task, with only the classes that have a known node.

        Raises:
            NetlabError: if no label is known.
        """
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

    @property
    def adjacency(self) -> Sparse:
        """The graph as methods see it: the sum of the ``layers``, divided by the ``unit``.

        It is one sparse matrix of shape (nodes, nodes), the same in whatever unit the weights came.
        """
        return self._measured[0]

    @property
    def unit(self) -> float:
        """The given weight that counts as one link. It is 1 where the weights are small counts."""
        return self._measured[1]

    @cached_property
    def _measured(self) -> tuple[Sparse, float]:
        graph = combined(self.layers, len(self))
        unit = unit_of(graph.data)
        return in_units(graph, unit), unit

    @cached_property
    def symmetric(self) -> bool:
        """Whether every edge is heard alike at both ends, as it is unless a layer is one-sided."""
        return is_symmetric(self.adjacency)

    @cached_property
    def listeners(self) -> Sparse:
        """The transpose of ``adjacency``: a row lists the nodes that listen to its node."""
        return self.adjacency if self.symmetric else compact(self.adjacency.T)

    @cached_property
    def undirected(self) -> Sparse:
        """The ``adjacency`` with every edge heard at both ends."""
        return self.adjacency if self.symmetric else undirected(self.adjacency)

    @cached_property
    def hops(self) -> Ints:
        """How many edges the nearest known label has to cross to each node, or ``UNREACHED``."""
        return hops_from(self.listeners, self.known)

    @cached_property
    def out_links(self) -> Sparse | None:
        """The directed links among the ``layers``, a row for each source. None if there are none.

        A link that was cut from a layer is cut from here too.
        """
        kept = {
            name: compact(links * (self.layers[name] > 0))
            for name, links in self.directions.items()
            if name in self.layers
        }
        links = combined(kept, len(self))
        return in_units(links, unit_of(links.data)) if links.nnz else None

    @cached_property
    def known(self) -> Ints:
        """The positions of the nodes whose label is known."""
        return np.flatnonzero(self.labels != UNKNOWN)

    @cached_property
    def to_predict(self) -> Mask:
        """A boolean array that marks the nodes whose label is wanted: unknown, and of its kind."""
        unknown = self.labels == UNKNOWN
        return unknown if self.other_kind is None else unknown & ~self.other_kind

    @cached_property
    def prior(self) -> Floats:
        """Each class's share of the known nodes, of shape (classes,)."""
        return np.bincount(self.labels[self.known]) / len(self.known)

    @cached_property
    def reachable(self) -> Mask:
        """A boolean array that marks the known nodes, and those with a path to one."""
        if not self.symmetric:
            return self.hops != UNREACHED
        reached = self.labels != UNKNOWN
        graph = self.adjacency
        _spread(graph.indptr, graph.indices, reached, np.empty(len(self), np.int32))
        return reached

    def listening_to(self, nodes: Ints) -> Sparse:
        """Leave out the one-sided links to nodes that will never have an estimate.

        Args:
            nodes: the positions of the nodes to infer.

        Returns:
            The ``adjacency``, in which those nodes hear only each other and the known nodes.
        """
        if self.symmetric:
            return self.adjacency
        heard = self.labels != UNKNOWN
        heard[nodes] = True
        return compact(self.adjacency @ sparse.diags_array(heard.astype(float)))

    def unknown(self, among: Mask) -> Ints:
        """Find nodes to predict.

        Args:
            among: a boolean array that marks the nodes to consider, such as ``reachable``.

        Returns:
            The positions of the marked nodes whose label is not known.
        """
        return np.flatnonzero(among & (self.labels == UNKNOWN))

    def class_vectors(self, nodes: Ints, *, weighted: bool = True) -> Floats:
        """For each node i and class c, sum the weights of i's edges to known nodes of class c.

        Args:
            nodes: the positions of the nodes, as an array of integers.
            weighted: whether to sum the weights in ``adjacency``, rather than count the edges.

        Returns:
            The class vectors, of shape (len(nodes), classes).

        References:
            Macskassy and Provost 2007, "Classification in Networked Data", equation 1.
        """
        limits.require_memory(24 * len(nodes) * len(self.classes), "Summing class vectors")
        graph = self.adjacency
        vectors = np.zeros((len(nodes), len(self.classes) + 1))
        weights = graph.data if weighted else np.ones(graph.nnz)
        _sum_by_class(graph.indptr, graph.indices, weights, self.labels, nodes, vectors)
        return vectors[:, 1:]

    def by_class(self, rows: Floats) -> Floats:
        """Sum the rows of the known nodes of each class.

        Args:
            rows: a row for each node in ``known``, in that order.

        Returns:
            A row for each class.
        """
        labels = self.labels[self.known]
        members = (np.ones(len(labels)), labels, np.arange(len(labels) + 1))
        return sparse.csc_array(members, shape=(len(self.classes), len(labels))) @ rows

    def hiding(self, nodes: Ints) -> "Task":
        """Hide more labels, as for cross-validation.

        Args:
            nodes: the positions of the nodes whose labels to hide.

        Returns:
            A new task. Its classes may be fewer or in another order, and its ``positions`` say where
            they are among this task's classes.

        Raises:
            NetlabError: if no known label would be left.
        """
        codes = self.labels.copy()
        codes[nodes] = UNKNOWN
        rest = Task.of(self.layers, Labels(self.classes, codes), self.features)
        return replace(rest, directions=self.directions, other_kind=self.other_kind)

    def require_features(self, reader: str) -> Features:
        """Get the features, for a method that cannot do without them.

        Args:
            reader: what to call the method in the error message.

        Returns:
            The task's ``features``.

        Raises:
            NetlabError: if the network has none.
        """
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
    """Mark all that a path joins to a marked node, in a symmetric graph.

    Going through the nodes in order, and searching only back among those already passed, reads
    the edges mostly in sequence, which a breadth-first search does not.
    """
    for i in range(len(reached)):
        edge = starts[i]
        while not reached[i] and edge < starts[i + 1]:
            reached[i] = reached[neighbours[edge]]
            edge += 1
        stack[0] = i
        depth = 1 if reached[i] else 0
        while depth:
            depth -= 1
            node = stack[depth]
            for edge in range(starts[node], starts[node + 1]):
                j = neighbours[edge]
                if not reached[j] and j < i:
                    reached[j] = True
                    stack[depth] = j
                    depth += 1
