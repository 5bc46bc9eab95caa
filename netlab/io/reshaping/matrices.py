"""An adjacency matrix as a table of edges."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import filterfalse, product
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from netlab._basics import limits
from netlab._basics.arrays import Floats
from netlab._basics.errors import NetlabError, counted
from netlab.graph.edges import stated_by
from netlab.io import cells, headings
from netlab.io.options import Columns
from netlab.io.shape import Shape
from netlab.io.tables import Table, position_name
from netlab.io.values import Values

_MARGIN = 4


def matrix_edges(
    matrix: Any, file: str, names: Sequence[str] | None = None, targets: Sequence[str] | None = None
) -> Table:
    """The edge table of a matrix of numbers, sparse or dense.

    Args:
        matrix: the weight from each row's node to each column's.
        file: what to call the table in messages.
        names: the rows' nodes. Without names they are numbered from 1, until a node table says more.
        targets: the columns' nodes, if they are not those of the rows.
    """
    entries = sparse.coo_array(matrix)
    limits.require_at_most(max(entries.shape), limits.NODES, "nodes")
    limits.require_at_most(entries.nnz, limits.EDGES, "edges")
    numbers = np.arange(1, max(entries.shape) + 1)
    rows = pa.array(numbers if names is None else names).cast(pa.string())
    columns = rows if targets is None else pa.array(targets, pa.string())
    cells = {
        "source": rows.take(entries.row),
        "target": columns.take(entries.col),
        "weight": pa.array(entries.data.astype(np.float64)).cast(pa.string()),
    }
    return Table(
        file,
        pa.table(cells),
        lambda edge: f"{file}, row {entries.row[edge] + 1}, column {entries.col[edge] + 1}",
        decimal=".",
        roles=Columns(source="source", target="target", weight="weight"),
        shape=Shape.EDGES,
        directed=targets is not None or stated_by(entries),
        roster=pa.chunked_array([rows]),
        numbered=names is None,
    )


@dataclass(frozen=True, eq=False)
class Matrix:
    """A table, taken apart as a matrix.

    Attributes:
        table: its rows, under the columns' names if it has any.
        names: the rows' names, if its first column has them.
        columns: the columns of weights. Any others describe the nodes.
        by_name: whether rows and columns are matched by their names. Some nodes may have only one.
    """

    table: Table
    names: list[str] | None
    columns: list[str]
    by_name: bool = False

    @classmethod
    def of(cls, table: Table) -> Self:
        table = _without_margins(table)
        if not table.headed and len(table) and _starts_with_names(table):
            table = table.under_first_row()
        table = _without_totals(table)
        first, *rest = table.names
        names = table.text(first).fill_null("").to_pylist()
        # With as many rows as columns under a header of numbers, the first column holds no names.
        bare = len(table.names) == len(table) and headings.is_numeral(first)
        if table.headed and not bare and (shared := _columns_of_nodes(table, names)):
            return cls(table, names, shared, by_name=True)
        worded = np.isnan(cells.strengths(table.cells[first], table.decimal or ".")).any()
        square = len(table.names) == len(table)
        if worded or (not square and (table.headed or len(rest) == len(table))) or table.row_index:
            return cls(table, names, rest)
        return cls(table, None, table.names)

    @property
    def is_square(self) -> bool:
        return len(self.columns) == len(self.table) > 1 and len(
            set(self.names or self.columns)
        ) == len(self.table)

    @property
    def has_names_on_both_sides(self) -> bool:
        """Whether its columns are named as its rows are, or as R respells those names."""

        def plain(names: list[str]) -> list[str]:
            return [re.sub(r"^X(?=\d)|[\W_]", "", name).casefold() for name in names]

        alike = (
            self.is_square and self.names is not None and plain(self.names) == plain(self.columns)
        )
        return bool((self.by_name or alike) and np.isfinite(self.values).mean() > 0.5)

    @cached_property
    def values(self) -> Floats:
        """The weights, with NaN for any cell that is not one."""
        limits.require_memory(
            40 * len(self.table) * len(self.columns), f"Reading {self.table.file}"
        )
        texts = cells.joined(self.table.cells.select(self.columns).columns)
        shape = (len(self.columns), len(self.table))
        return cells.strengths(texts, self.table.decimal or ".").reshape(shape).T

    def tables(self) -> list[Table]:
        """The edge table, and a node table if there are further columns."""
        table = self.table
        for place in np.flatnonzero(np.isnan(self.values).any(axis=0)):
            table.refuse(
                np.isnan(self.values[:, place]),
                self.columns[place],
                "is not a number, as in a matrix it must be",
            )
        header = self.columns if table.headed else None
        values, names, targets = self.values, self.names, None
        if self.by_name and names:
            values, names = _squared(values, names, self.columns)
        elif not self.is_square:
            if not (names and header and len(table)):
                raise NetlabError(
                    f"{table.file} has {counted(len(table), 'row')} of {len(self.columns):,} numbers. "
                    "A matrix that is not square needs names for its rows and its columns."
                )
            targets = header
        elif names is None and header and not _are_placeholders(header):
            names = header
        edges = matrix_edges(values, table.file, names, targets)
        edges = replace(edges, title=table.title, notes=table.notes, guessed=table.guessed)
        rest = table.without(self.columns)
        if len(rest.names) < 2:
            return [edges]
        return [edges, replace(rest, shape=Shape.NODES, roles=Columns(id=rest.names[0]), notes=())]


def _columns_of_nodes(table: Table, rows: list[str]) -> list[str]:
    """The columns that are nodes, if a good part of them are named as rows are. Otherwise none.

    Someone who did not answer a survey has a column and no row. That column has values like the
    others', which a column of ages or of classes has not.
    """
    first, *rest = table.names
    named = {table.find(row) for row in rows} - {None, first}
    if len(named) < max(2, min(len(rows), len(rest)) / 3) or len(set(rows)) < len(rows):
        return []

    numbered = Values("", pa.chunked_array([rest], pa.string())).is_counter
    if numbered and table.columns[0].is_counter and len(rows) != len(rest):
        return []  # Rows and columns that are both just counted have their names in common anyway.

    def strongest(names: Iterable[str | None]) -> float:
        texts = cells.joined(table.cells[name] for name in names)
        return float(np.abs(cells.strengths(texts, table.decimal or ".")).max())

    limit = 2 * strongest(named) if len(named) < len(rest) else 0
    return [name for name in rest if name in named or strongest([name]) <= limit]


def _squared(values: Floats, rows: list[str], columns: list[str]) -> tuple[Any, list[str]]:
    """A square matrix over the nodes of the rows, and then those that only have a column."""
    spellings = {name.casefold(): name for name in rows}
    columns = [spellings.get(name.casefold(), name) for name in columns]
    nodes = pd.Index(list(dict.fromkeys([*rows, *columns])))
    entries = sparse.coo_array(values)
    places = (entries.row, nodes.get_indexer(columns)[entries.col])
    return sparse.coo_array((entries.data, places), shape=(len(nodes), len(nodes))), list(nodes)


def _without_margins(table: Table) -> Table:
    """A published matrix may have headings for groups of nodes, around the row and column of names."""
    if min(len(table), len(table.names)) < 2 * _MARGIN:
        return table
    top = dict(enumerate(table.cells.slice(0, _MARGIN).to_pandas().to_numpy().tolist()))
    if table.headed:
        given = [name * (name != position_name(place)) for place, name in enumerate(table.names)]
        top = {-1: given}
    for row, column in product(top, range(_MARGIN)):
        across = pd.Series(top[row], dtype="str").str.strip().replace("", None)
        down = table.text(table.names[column]).to_pandas()
        shared = set(filterfalse(headings.is_numeral, across[across.isin(down.dropna())]))
        if len(shared) > max(_MARGIN, min(len(across), len(down)) / 3):
            if (row <= 0 and not column) or (table.headed and any(top[row][: column + 1])):
                break
            columns = (across.index > column) & across.notna() & ~across.duplicated()
            rows = (down.index > row) & down.notna() & ~down.duplicated()
            inner = table.cells.select([column, *np.flatnonzero(columns).tolist()])
            inside = replace(table, cells=inner).where(rows.to_numpy())
            return inside.named(["", *across[columns]]).noting("headings around the matrix skipped")
    return table


def _starts_with_names(table: Table) -> bool:
    corner, *top = table.row(0)
    if not all(top) or len(set(top)) < len(top) or cells.has_fractions(pa.array(top, pa.string())):
        return False
    worded = not any(map(headings.is_numeral, top))
    has_corner = not headings.is_numeral(corner) and (worded or len(top) > 2)
    return has_corner or len(table) == len(table.names) + 1


def _without_totals(table: Table) -> Table:
    """A pivot table ends in a row and a column of sums."""
    last = (table.cells[0][-1].as_py() or "") if len(table) else ""
    if not (table.headed and headings.called([last], (*headings.TOTAL, "all"))):
        return table
    table = table.where(np.arange(len(table)) < len(table) - 1).noting("totals skipped")
    return table.without(headings.called(table.names[1:][-1:], (*headings.TOTAL, "all")))


def _are_placeholders(header: list[str]) -> bool:
    """Whether the names only number the columns, as R's V1, V2, ... do."""
    return header == [f"V{place + 1}" for place in range(len(header))]
