"""What the trees know about a node: its features, its neighbours', its position and nearby labels."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.random import Generator
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from netlab._basics.arrays import Floats, Ints, Sparse, compact, divided_rows
from netlab._basics.compiled import kernel
from netlab.methods.auto.algebra import Matrix, principal_axes
from netlab.methods.auto.columns import Columns
from netlab.methods.auto.views import Views
from netlab.methods.identifiers import identifier_rows
from netlab.methods.protocols import Source

Table: TypeAlias = dict[Source, Floats]
"""Nodes × measures, for each source."""

_MAP_AXES = 24
_FEW = 24
"""With up to this many columns, their extremes and their means in each direction are measured too."""

_MOST_MAPPED = 1_000_000
_SMALL = 30
_MOST_PAIRS = 300


class _Side(NamedTuple):
    """A graph, and the matrix that averages over each node's neighbours in it."""

    graph: Sparse
    mean: Sparse

    @classmethod
    def of(cls, graph: Sparse) -> "_Side":
        mean = divided_rows(graph, graph.sum(axis=1))
        return cls(graph, compact(mean, np.float32))


class Measures:
    """They are worked out for the nodes that are asked for, so a trial on a few costs little."""

    def __init__(self, views: Views, columns: Columns | None, rng: Generator) -> None:
        self._rng = rng
        self._views = views
        self._task = views.task
        self._columns = columns

    def own(self, nodes: Ints) -> Table:
        """The nodes' own features."""
        return {Source.FEATURES: self._own[nodes]}

    def fixed(self, nodes: Ints) -> Table:
        """The measures that are the same in every view."""
        table = {Source.POSITION: np.column_stack(list(self._position(nodes)))}
        if self._columns:
            table |= self.own(nodes)
            table[Source.NEARBY_FEATURES] = np.column_stack(list(self._nearby_features(nodes)))
        return table

    def around(self, nodes: Ints, view: int) -> Table:
        """Who is around each node, and of what classes in one view. Its own label is never in them."""
        prior = self._task.prior
        labels = np.ascontiguousarray(self._views.labels[:, view])
        rows = self._all.mean[nodes]
        counts = [side.graph[nodes] @ labels for side in (self._all, *self._directed)]
        returning = (rows * self._towards[nodes]).sum(axis=1)[:, None] * labels[nodes]
        # The difference keeps a trace of the node's own label, which trees would find if it stayed.
        further = np.round(rows @ self._labels_around[:, view] - returning, 5).clip(min=0)
        return {
            Source.NEIGHBOURS: np.column_stack([_shares(each, prior, 1) for each in counts]),
            Source.SURROUNDINGS: np.column_stack([_shares(further, prior, 1e-3), self._map[nodes]]),
        }

    def _position(self, nodes: Ints) -> Iterator[Floats]:
        graph = self._all.graph
        degree = np.diff(graph.indptr)
        size = np.log1p(degree, dtype=np.float32)[:, None]
        rows = self._all.mean[nodes]
        yield degree[nodes]
        yield (strength := graph[nodes].sum(axis=1))
        yield self._page_rank[nodes]
        yield self._page_rank[nodes] / (degree[nodes] + 1)
        yield self._clustering(nodes)
        yield rows @ size
        yield rows @ (self._all.mean @ size)
        yield (rows @ degree) * degree[nodes]
        yield _extremes(rows, size)
        for side in self._directed:
            yield (one_way := side.graph[nodes].sum(axis=1))
            yield one_way / np.maximum(strength, 1e-30)
            yield side.mean[nodes] @ size

    def _nearby_features(self, nodes: Ints) -> Iterator[Floats]:
        rows = self._all.mean[nodes]
        yield rows @ self._own
        yield rows @ self._around
        if self._own.shape[1] <= _FEW:
            yield _extremes(rows, self._own)
            yield from (side.mean[nodes] @ self._own for side in self._directed)

    def _clustering(self, nodes: Ints) -> Floats:
        shares = np.zeros(len(nodes), np.float32)
        _count_linked_pairs(self._all.graph.indptr, self._sorted_neighbours, nodes, shares)
        return shares

    @cached_property
    def _all(self) -> _Side:
        return _Side.of(self._task.adjacency)

    @cached_property
    def _directed(self) -> list[_Side]:
        links = self._task.out_links
        return [] if links is None else [_Side.of(links), _Side.of(compact(links.T))]

    @cached_property
    def _own(self) -> Floats:
        assert self._columns is not None
        return self._columns.dense

    @cached_property
    def _around(self) -> Floats:
        return Matrix(self._all.mean) @ self._own

    @cached_property
    def _labels_around(self) -> Floats:
        return Matrix(self._all.mean) @ self._views.labels

    @cached_property
    def _map(self) -> Floats:
        """Places in which the nodes that link to the same ones lie close. A large graph gets none."""
        graph = self._all.graph
        if not 0 < graph.nnz <= _MOST_MAPPED:
            return np.zeros((graph.shape[0], 0), np.float32)
        # Small components would each get an arbitrary place, though many are alike.
        component = connected_components(graph, directed=False)[1]
        large = np.bincount(component)[component] > _SMALL
        rows = compact(sparse.diags_array(large.astype(float)) @ identifier_rows(graph))
        return Matrix(rows) @ principal_axes(rows, _MAP_AXES, self._rng)

    @cached_property
    def _towards(self) -> Sparse:
        return compact(self._all.mean.T, np.float32)

    @cached_property
    def _sorted_neighbours(self) -> Ints:
        return self._all.graph.sorted_indices().indices

    @cached_property
    def _page_rank(self) -> Floats:
        rank = np.ones(len(self._task), np.float32)
        for _ in range(10):
            rank = 0.15 + 0.85 * (self._towards @ rank)
        return rank


def _shares(weights: Floats, prior: Floats, doubt: float) -> Floats:
    """Each row's shares, which are the prior's until its total is well over ``doubt``."""
    return (weights + doubt * prior) / (weights.sum(axis=1, keepdims=True) + doubt)


def _extremes(rows: Sparse, values: Floats) -> Floats:
    """The largest and then the smallest of each column among each row's neighbours, or else 0."""
    found = np.full((rows.shape[0], 2 * values.shape[1]), np.nan, np.float32)
    _find_extremes(rows.indptr, rows.indices, np.ascontiguousarray(values, np.float32), found)
    return np.nan_to_num(found, copy=False)


@kernel
def _find_extremes(starts: Ints, neighbours: Ints, values: Floats, found: Floats) -> None:
    width = values.shape[1]
    for i in range(len(found)):
        for j in neighbours[starts[i] : starts[i + 1]]:
            for column in range(width):
                found[i, column] = np.fmax(found[i, column], values[j, column])
                found[i, width + column] = np.fmin(found[i, width + column], values[j, column])


@kernel
def _count_linked_pairs(starts: Ints, neighbours: Ints, nodes: Ints, shares: Floats) -> None:
    """The share of the pairs of a node's neighbours that are linked. A hub's pairs are sampled."""
    for row, i in enumerate(nodes):
        degree = len(neighbours[starts[i] : starts[i + 1]])
        pairs = degree * (degree - 1) // 2
        tried = min(pairs, _MOST_PAIRS)
        for turn in range(tried):
            # Pair number p joins the neighbour p mod degree to one that comes 1 + p ÷ degree later.
            pair = (turn * pairs + pairs // 2) // tried
            one = neighbours[starts[i] + pair % degree]
            other = neighbours[starts[i] + (pair + 1 + pair // degree) % degree]
            theirs = neighbours[starts[one] : starts[one + 1]]
            place = np.searchsorted(theirs, other)
            shares[row] += (place < len(theirs) and theirs[place] == other) / tried
