"""An adjacency matrix as a table of edges."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pyarrow as pa
from scipy import sparse

from netlab._basics import limits
from netlab._basics.arrays import Floats
from netlab._basics.errors import NetlabError, counted
from netlab.io import cells, headings
from netlab.io.options import Columns
from netlab.io.shape import Shape
from netlab.io.tables import Table, position_name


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
        directed=targets is not None or bool((entries.tocsr() != entries.T.tocsr()).nnz) or None,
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
    """

    table: Table
    names: list[str] | None
    columns: list[str]

    @classmethod
    def of(cls, table: Table) -> Self:
        if not table.headed and len(table) and _starts_with_names(table):
            table = table.under_first_row()
        table = _without_totals(table)
        first, *rest = table.names
        names = table.text(first).fill_null("").to_pylist()
        by_name = [table.find(name) for name in names] if table.headed else [None]
        if all(by_name) and first not in by_name and len(set(by_name)) == len(names) > 1:
            return cls(table, names, list(map(str, by_name)))
        worded = np.isnan(cells.strengths(table.cells[first], table.decimal or ".")).any()
        if worded or len(rest) == len(table) or (table.headed and first == position_name(0)):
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

        return (
            self.is_square and self.names is not None and plain(self.names) == plain(self.columns)
        )

    @cached_property
    def values(self) -> Floats:
        """The weights, with NaN for any cell that is not one."""
        limits.require_memory(
            40 * len(self.table) * len(self.columns), f"Reading {self.table.file}"
        )
        texts = cells.joined(self.table.cells.select(self.columns).columns)
        return cells.strengths(texts, self.table.decimal or ".").reshape(len(self.columns), -1).T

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
        names, targets = self.names, None
        if not self.is_square:
            if not (names and header):
                raise NetlabError(
                    f"{table.file} has {counted(len(table), 'row')} of {len(self.columns):,} numbers. "
                    "A matrix that is not square needs names for its rows and its columns."
                )
            targets = header
        elif names is None and header and not _are_placeholders(header):
            names = header
        edges = matrix_edges(self.values, table.file, names, targets)
        edges = replace(edges, title=table.title, notes=table.notes, guessed=table.guessed)
        rest = table.without(self.columns)
        if len(rest.names) < 2:
            return [edges]
        return [edges, replace(rest, shape=Shape.NODES, roles=Columns(id=rest.names[0]), notes=())]


def _starts_with_names(table: Table) -> bool:
    corner, *top = [(column[0].as_py() or "").strip() for column in table.cells.columns]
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
    return table.without(headings.called(table.names[-1:], (*headings.TOTAL, "all")))


def _are_placeholders(header: list[str]) -> bool:
    """Whether the names only number the columns, as R's V1, V2, ... do."""
    return header == [f"V{place + 1}" for place in range(len(header))]
