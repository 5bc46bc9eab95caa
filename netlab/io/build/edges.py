"""From edge tables, whose endpoints are numbered, to the edges of each type."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from netlab._basics import limits
from netlab._basics.arrays import Floats, Ints, Mask
from netlab.graph.edges import Edges, GivenRows
from netlab.graph.labels import MISSING_WORDS, UNKNOWN, Labels
from netlab.graph.network import DEFAULT_EDGE_TYPE
from netlab.graph.originals import Column
from netlab.io import cells, headings
from netlab.io.build.ids import ABSENT
from netlab.io.build.original_columns import original
from netlab.io.questions import Answer, Question
from netlab.io.roles.columns import states_direction
from netlab.io.tables import Table, Tables

_SIGNS = ("positive", "negative")


@dataclass(frozen=True, eq=False)
class EdgeRows:
    """An edge table, and the positions of the two nodes in each row.

    If it is ``signed``, the sign of a weight is part of its edge's type.
    """

    table: Table
    sources: Ints
    targets: Ints
    signed: bool = False

    @property
    def complete(self) -> Mask:
        """The rows that have both a source and a target."""
        return (self.sources != ABSENT) & (self.targets != ABSENT)

    @property
    def unweighted(self) -> int:
        """The number of edges whose cell in the weight column is blank."""
        if not self.table.roles.weight:
            return 0
        return int((self.complete & ~cells.filled(self.table.text(self.table.roles.weight))).sum())

    @cached_property
    def direction_column(self) -> str | None:
        """Gephi's Type column, which says Directed or Undirected."""
        named = headings.called(self.table.names, ("type",))
        return next((name for name in named if states_direction(self.table, name)), None)

    @cached_property
    def spare_columns(self) -> dict[str, Column]:
        """The columns that play no role."""
        roles = self.table.roles
        used = (roles.source, roles.target, roles.weight, roles.edge_type, self.direction_column)
        return {name: original(self.table, name) for name in self.table.names if name not in used}

    def directed(self, rows: Ints) -> bool | None:
        """Whether any of these rows has a direction. None if the table does not say."""
        if self.direction_column and len(rows):
            words = pc.unique(self.table.text(self.direction_column).take(rows))
            if words.null_count < len(words):
                return not cells.matches(words, "(?i)undirected").all()
        if isinstance(self.table.directed, np.ndarray):
            return bool(self.table.directed[rows].any())
        if self.table.directed is None and headings.says_direction(str(self.table.roles.source)):
            return True
        return self.table.directed

    def given(self, rows: Ints) -> GivenRows:
        """These rows, to be kept as they are."""
        columns = {
            name: replace(column, cells=column.cells.take(rows).reset_index(drop=True))
            for name, column in self.spare_columns.items()
        }
        weights = self.weights[rows] if self.table.roles.weight else None
        return GivenRows(self.sources[rows], self.targets[rows], weights, columns)

    @cached_property
    def weights(self) -> Floats:
        """The size of each row's weight: 1 where none is given."""
        return np.abs(self._given_weights) if self.negative.any() else self._given_weights

    @property
    def negative(self) -> Mask:
        """The rows whose weight is below 0."""
        return self._given_weights < 0

    @cached_property
    def _given_weights(self) -> Floats:
        if not (column := self.table.roles.weight):
            return np.broadcast_to(1.0, len(self.table))
        given = cells.filled(self.table.text(column))
        weights = self.table.numbers(column)
        self.table.refuse(given & np.isnan(weights), column, "is not a number, as a weight must be")
        self.table.refuse(np.isinf(weights), column, "is an infinite weight")
        if not self.signed and (negative := weights < 0).any():
            row = int(negative.argmax())
            raise Question(
                f"{self.table.locate(row)}: {self.table.text(column)[row].as_py()!r} in column "
                f"{column!r} is a negative weight",
                Answer("each sign is to be an edge type", {"signed": True}),
                Answer("the edges need no weights", {"weight": ""}),
            )
        return np.where(given, weights, 1)

    def types(self) -> Iterator[tuple[str, Ints]]:
        """Each edge type and its rows, in the order of first use."""
        for name, rows in self._stated_types():
            if not (self.signed and self.table.roles.weight and len(rows)):
                yield name, rows
                continue
            negative = self._given_weights[rows] < 0
            for sign, of_sign in zip(_SIGNS, (rows[~negative], rows[negative]), strict=True):
                if len(of_sign):
                    yield _signed_name(name, sign), of_sign

    def _stated_types(self) -> Iterator[tuple[str, Ints]]:
        untyped = self.table.edge_type or DEFAULT_EDGE_TYPE
        rows = np.flatnonzero(self.complete)
        if not self.table.roles.edge_type or not len(rows):
            yield untyped, rows
            return
        texts = self.table.text(self.table.roles.edge_type)
        limits.require_at_most(pc.count_distinct(texts).as_py(), limits.CLASSES, "edge types")
        # Types are spelled as loosely as classes are, so the same rules merge them.
        types = Labels.from_values(texts.to_pandas(), declared=MISSING_WORDS)
        codes = types.codes[rows]
        for code in pd.unique(codes):
            name = untyped if code == UNKNOWN else types.classes[code]
            yield name, rows[codes == code]


def _signed_name(edge_type: str, sign: str) -> str:
    return sign if edge_type == DEFAULT_EDGE_TYPE else f"{edge_type} {sign}"


def with_signed_names(tables: Tables, edge_rows: Sequence[EdgeRows]) -> Tables:
    """The tables, in whose options an edge type that was split by sign stands for its parts."""
    present = {name for rows in edge_rows for name, _ in rows.types()}

    def parts(name: str) -> list[str]:
        names = [name, *(_signed_name(name, sign) for sign in _SIGNS)]
        return [each for each in names if each in present] or [name]

    directions = tables.directions and {
        part: directed for name, directed in tables.directions.items() for part in parts(name)
    }
    default_edges = tuple(part for name in tables.default_edges for part in parts(name))
    return replace(tables, directions=directions, default_edges=default_edges)


Part: TypeAlias = tuple[EdgeRows, Ints]
"""An edge table, and those of its rows that are of one type."""


def edges_by_type(
    tables: Sequence[EdgeRows], nodes: int, directions: Mapping[str, bool] | None = None
) -> dict[str, Edges]:
    """The edges of each type, whichever tables their rows are in.

    Args:
        tables: the rows of each edge table.
        nodes: the number of nodes.
        directions: whether each type is directed, in place of all that the tables say.
    """
    parts: dict[str, list[Part]] = defaultdict(list)
    for table in tables:
        for name, rows in table.types():
            parts[name].append((table, rows.astype(np.int32)))
    limits.require_memory(8 * nodes * len(parts), f"Holding {len(parts):,} edge types")
    edges = {}
    for name, of_type in parts.items():
        directed = _directed(of_type) if directions is None else directions.get(name)
        made = Edges.from_pairs(*_pairs(of_type), nodes=nodes, directed=directed)
        edges[name] = _with_given_rows(made, of_type)
    return edges or {DEFAULT_EDGE_TYPE: Edges.from_pairs([], [], nodes=nodes)}


def _pairs(parts: Sequence[Part]) -> tuple[Ints, Ints, Floats]:
    return (
        np.concatenate([table.sources[rows] for table, rows in parts]),
        np.concatenate([table.targets[rows] for table, rows in parts]),
        np.concatenate([table.weights[rows] for table, rows in parts]),
    )


def _directed(parts: Sequence[Part]) -> bool | None:
    """True if any table says so, False if all of them deny it, and otherwise None."""
    said = {table.directed(rows) for table, rows in parts}
    if True in said:
        return True
    return None if None in said else False


def _with_given_rows(edges: Edges, parts: Sequence[Part]) -> Edges:
    """The edges, with as few of their rows as it takes to give the tables back."""
    if any(table.spare_columns for table, _ in parts):
        return replace(edges, rows=tuple(table.given(rows) for table, rows in parts))
    dropped = []
    for table, rows in parts:
        unused = (table.sources[rows] == table.targets[rows]) | (table.weights[rows] == 0)
        if unused.any():
            dropped.append(table.given(rows[unused]))
    return replace(edges, dropped=tuple(dropped))
