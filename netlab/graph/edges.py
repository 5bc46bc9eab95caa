"""One type of edge: the links as they were given, and the undirected graph that they make."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from netlab._basics import limits
from netlab._basics.arrays import Floats, Ints, Sparse, compact
from netlab._basics.errors import NetlabError, counted
from netlab._basics.fingerprint import NOT_CONTENT
from netlab.graph.originals import Column
from netlab.graph.symmetry import edge_count


@dataclass(frozen=True, eq=False)
class GivenRows:
    """Rows of one edge table as they were given, with their columns that play no role.

    ``weights`` is None where the table has none.
    """

    sources: Ints
    targets: Ints
    weights: Floats | None
    columns: Mapping[str, Column] = field(default_factory=dict)

    @property
    def nbytes(self) -> int:
        weights = 0 if self.weights is None else self.weights.nbytes
        columns = sum(column.cells.nbytes for column in self.columns.values())
        return self.sources.nbytes + self.targets.nbytes + weights + columns


class Side(NamedTuple):
    """One side of a directed edge type: a node hears those it links to, or those that link to it."""

    edge_type: str
    outward: bool

    def of(self, links: Sparse) -> Sparse:
        """The matrix whose rows list the nodes that each node hears, given the type's links."""
        return links if self.outward else compact(links.T)


@dataclass(frozen=True, eq=False)
class Edges:
    """The edges of one type.

    Attributes:
        adjacency: what methods see: weighted, without self-loops, and symmetric unless it is a ``side``.
        links: the original directions (row links to column), from which other types are derived.
        remarks: what was merged or dropped on the way.
        directed: whether the order of an edge's ends has a meaning. None if nothing said.
        derived: whether netlab made these edges from the rest of the network.
        rows: every given row, if there are columns that the matrices have no place for.
        dropped: otherwise, only the rows that the matrices lack: self-loops, and weights of 0.
        side: for ``out:TYPE`` and ``in:TYPE``, which side of which type these edges are.
    """

    adjacency: Sparse = field(metadata=NOT_CONTENT)  # It follows from the other fields.
    links: Sparse
    remarks: tuple[str, ...] = ()
    directed: bool | None = None
    derived: bool = False
    rows: tuple[GivenRows, ...] = ()
    dropped: tuple[GivenRows, ...] = ()
    side: Side | None = None

    @classmethod
    def from_pairs(
        cls,
        sources: ArrayLike,
        targets: ArrayLike,
        weights: ArrayLike | None = None,
        *,
        nodes: int,
        directed: bool | None = None,
    ) -> Self:
        """Build edges from node positions, one pair a line.

        Repeated lines add up, and so do the two directions of a pair, unless every edge is listed
        in both directions with equal weight. Self-loops would show a node its own label, so they
        are dropped. ``directed=False`` declares that the order within a pair means nothing.
        """
        source, target = np.asarray(sources, np.int32), np.asarray(targets, np.int32)
        limits.require_at_most(len(source), limits.EDGES, "edges")
        limits.require_memory(80 * len(source), "Building the graph")
        weight = np.ones(len(source)) if weights is None else np.asarray(weights, np.float64)
        if not (np.isfinite(weight).all() and (weight >= 0).all()):
            raise NetlabError("Edge weights must be finite and not negative.")

        loop = source == target
        weightless = weight == 0
        kept = ~(loop | weightless)
        links = compact(
            sparse.coo_array((weight[kept], (source[kept], target[kept])), shape=(nodes, nodes))
        )
        reverse = compact(links.T)
        mirrored = _alike(links, reverse)
        if mirrored:
            np.maximum(links.data, reverse.data, out=links.data)
        adjacency = links if mirrored else compact(links + reverse)
        changes = [
            (loop.sum(), "self-loop", "dropped"),
            ((weightless & ~loop).sum(), "edge", "of weight 0 dropped"),
            (kept.sum() - links.nnz, "repeated edge", "merged, weights added"),
        ]
        if mirrored:
            changes.append((links.nnz // 2, "edge", "listed in both directions, counted once"))
        else:
            both_ways = links.nnz - adjacency.nnz // 2
            changes.append((both_ways, "pair", "linked both ways, weights added"))
        remarks = tuple(
            f"{counted(int(count), noun)} {change}" for count, noun, change in changes if count
        )
        return cls(adjacency, adjacency if directed is False else links, remarks, directed)

    @classmethod
    def from_matrix(cls, matrix: Any, *, directed: bool | None = None) -> Self:
        """Build edges from a square matrix of weights, sparse or dense."""
        entries = sparse.coo_array(matrix)
        if entries.ndim != 2 or entries.shape[0] != entries.shape[1]:
            raise NetlabError(f"An adjacency matrix must be square; this one is {entries.shape}.")
        limits.require_at_most(entries.shape[0], limits.NODES, "nodes")
        directed = stated_by(entries) if directed is None else directed
        return cls.from_pairs(
            entries.row, entries.col, entries.data, nodes=entries.shape[0], directed=directed
        )

    def __len__(self) -> int:
        return edge_count(self.adjacency) if self.side else int(self.adjacency.nnz) // 2

    @property
    def mirrored(self) -> bool:
        """Whether every link is returned with the same weight, and so is the edge itself."""
        return _alike(self.links, self.adjacency)

    @property
    def nbytes(self) -> int:
        """About how much memory it holds."""
        return 40 * len(self) + sum(rows.nbytes for rows in (*self.rows, *self.dropped))


def stated_by(matrix: sparse.coo_array) -> bool | None:
    """True if a square matrix shows a direction. A symmetric or triangular one says nothing."""
    filled = matrix.data != 0
    if (filled & (matrix.row < matrix.col)).any() and (filled & (matrix.row > matrix.col)).any():
        links = compact(matrix)
        links.eliminate_zeros()
        return not _alike(links, compact(links.T)) or None
    return None


def _alike(one: Sparse, other: Sparse) -> bool:
    """Whether two matrices are equal but for rounding: 0.1 + 0.2 is 0.3, as 1 + 2 is 3."""
    return (
        np.array_equal(one.indptr, other.indptr)
        and np.array_equal(one.indices, other.indices)
        and np.allclose(one.data, other.data, rtol=1e-12, atol=0)
    )
