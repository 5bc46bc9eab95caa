"""A node table's columns, as one value a node: labels, names and attributes."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from netlab._basics.arrays import Ints, Mask
from netlab._basics.errors import counted
from netlab.graph.labels import UNKNOWN, LabelRules, Labels
from netlab.graph.originals import Column, ColumnType
from netlab.io import cells
from netlab.io.build.ids import ABSENT
from netlab.io.build.original_columns import original
from netlab.io.tables import Table

_NUMERIC_SHARE = 0.75
_ISO_DATE = r"\d{4}-\d\d-\d\d([ T].*)?"


@dataclass(frozen=True, eq=False)
class NodeRows:
    """A node table, the node that each of its rows describes, and the number of ``nodes``."""

    table: Table
    node_of_row: Ints
    nodes: int

    def first_rows(self, usable: Mask) -> Ints:
        """Each node's first usable row, or ``ABSENT``."""
        rows = np.flatnonzero(usable)
        first = np.full(self.nodes, len(usable))
        np.minimum.at(first, self.node_of_row[rows], rows)
        return np.where(first < len(usable), first, ABSENT)

    def labels(self, column: str, rules: LabelRules, strict: bool = True) -> Labels:
        """A column as labels. If ``strict``, rows of one node must agree; else the first counts."""
        texts = cells.respelled(self.table.cells[column])
        by_row = Labels.of_any_size(texts.to_pandas(), rules)
        first = self.first_rows(by_row.codes != UNKNOWN)
        codes = np.append(by_row.codes, np.int32(UNKNOWN))[first]
        differs = (by_row.codes != UNKNOWN) & (by_row.codes != codes[self.node_of_row])
        if strict and differs.any():
            row = int(differs.argmax())
            node = self.node_of_row[row]
            self.table.fail(
                row,
                f"{self.table.text(self.table.roles.id)[row].as_py()!r} has the label "
                f"{by_row.classes[by_row.codes[row]]!r}, but {by_row.classes[codes[node]]!r} at "
                f"{self.table.locate(int(first[node]))}",
            )
        return replace(by_row, codes=codes)

    def typed(self, column: str, labels: Labels) -> Labels:
        """The labels with numbers or booleans as classes, if the column is of such a type."""
        kind = self.table.types.get(column)
        names = pd.Series(labels.classes, dtype="str")
        if kind is ColumnType.BOOLEAN:
            values = names.str.lower() == "true"
        elif kind in (ColumnType.INTEGER, ColumnType.NUMBER):
            values = names.map(int if kind is ColumnType.INTEGER else float)
        else:
            return labels
        typed = Labels.from_values(values)
        codes = np.append(typed.codes, np.int32(UNKNOWN))[labels.codes]
        return replace(labels, classes=typed.classes, codes=codes)

    def per_node(self, values: pd.Series) -> pd.Series:
        """Each node's first value that is not blank."""
        if self._one_row_a_node:
            return values
        first = self.first_rows(values.notna().to_numpy())
        return pd.Series(values.array.take(first, allow_fill=True))

    @cached_property
    def _one_row_a_node(self) -> bool:
        return np.array_equal(self.node_of_row, np.arange(self.nodes))

    def original(self, name: str) -> Column:
        """A column as the user gave it. Names are text, whatever they look like."""
        if name == self.table.roles.name:
            column = Column(self.table.text(name).to_pandas(), ColumnType.TEXT)
        else:
            column = original(self.table, name)
        return replace(column, cells=self.per_node(column.cells))

    def attribute(self, column: str) -> tuple[pd.Series, list[str]]:
        """A column as numbers if nearly all of it is numbers, else as text; and notes on it."""
        texts = cells.stated(self.table.cells[column])
        given = cells.filled(texts)
        sample = texts.drop_null()[:1000]
        if given.any() and cells.matches(sample, _ISO_DATE).all():
            dates = pd.to_datetime(texts.to_pandas(), format="ISO8601", errors="coerce", utc=True)
            days = (dates - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1)
            return self.per_node(days), [f"The dates in column {column!r} read as days since 1970"]
        if column not in self.table.categorical and may_be_numbers(sample):
            numbers = self.table.numbers(column)
            unread = given & ~np.isfinite(numbers)
            if unread.sum() <= (1 - _NUMERIC_SHARE) * given.sum():
                values = pd.Series(np.where(unread, np.nan, numbers))
                return self.per_node(values), self._unread(column, unread)
        return self.per_node(self.table.text(column).to_pandas()), []

    def _unread(self, column: str, unread: Mask) -> list[str]:
        if not unread.any():
            return []
        row = int(unread.argmax())
        return [
            f"{counted(int(unread.sum()), 'cell')} of the numeric column {column!r} read as blank, "
            f"such as {self.table.text(column)[row].as_py()!r} at {self.table.locate(row)}"
        ]


def may_be_numbers(sample: pa.ChunkedArray) -> bool:
    """Leading zeros mark postcodes and the like, which are not quantities."""
    return bool(
        cells.matches(sample, r"\PL*\pN.*").any() and not cells.matches(sample, r"0\d+").any()
    )
