"""The user's own columns, kept so that a download gives back what was brought."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

import pandas as pd


class ColumnType(StrEnum):
    """What the cells of a column are. ``MIXED`` is numbers with some words or units among them."""

    TEXT = "text"
    INTEGER = "integer"
    NUMBER = "number"
    BOOLEAN = "boolean"
    DATE = "date"
    MIXED = "mixed"


@dataclass(frozen=True, eq=False)
class Column:
    """Cells and their type. The cells are floats where that loses nothing, and otherwise text."""

    cells: pd.Series
    type: ColumnType

    @classmethod
    def of(cls, values: object) -> "Column":
        """Numbers or texts that netlab made itself."""
        cells = pd.Series(values).reset_index(drop=True)
        if cells.dtype.kind == "f":
            return cls(cells, ColumnType.NUMBER)
        types = {"i": ColumnType.INTEGER, "u": ColumnType.INTEGER, "b": ColumnType.BOOLEAN}
        return cls(cells.astype("str"), types.get(cells.dtype.kind, ColumnType.TEXT))

    @property
    def is_text(self) -> bool:
        """Whether the cells are held as text, whatever their type."""
        return bool(self.cells.dtype.kind != "f")


@dataclass(frozen=True, eq=False)
class Originals:
    """What a network's attributes and names do not say about its node table.

    Attributes:
        types: the type of every column but the id, in the table's order.
        cells: the columns that the attributes lack or have changed, such as dates. Most have no
            entry, and so take no further memory.
        name: the column that holds the nodes' names.
        drawing: the columns that say how a node is drawn, and are not attributes.
        decimal: the decimal mark of the numbers that are held as text.
    """

    types: Mapping[str, ColumnType] = field(default_factory=dict)
    cells: Mapping[str, pd.Series] = field(default_factory=dict)
    name: str | None = None
    drawing: tuple[str, ...] = ()
    decimal: str = "."

    @property
    def nbytes(self) -> int:
        return sum(cells.nbytes for cells in self.cells.values())
