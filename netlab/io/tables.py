"""What every format's reader produces: a node table and edge tables, with cells as text."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NoReturn, Self

import numpy as np
import pyarrow as pa

from netlab._basics.arrays import Floats, Mask
from netlab._basics.errors import NetlabError, listing
from netlab.graph.features import Features
from netlab.graph.originals import ColumnType
from netlab.io import cells
from netlab.io.cells import Texts
from netlab.io.files import base_name
from netlab.io.options import Columns
from netlab.io.questions import Answer, Question
from netlab.io.saved import Saved
from netlab.io.shape import Shape
from netlab.io.values import Values

_JUDGED_COLUMNS = 40
_SHEET = ", sheet "


@dataclass(frozen=True, eq=False)
class Table:
    """Rows of text, and where they came from.

    Attributes:
        file: what to call the table in messages.
        cells: columns of text, named by ``position_name`` where the file names none.
        locate: a row's place for a message, such as ``nodes.csv, line 7``.
        headed: whether the columns have names of their own.
        decimal: the decimal mark, if the table shows which it uses.
        roles: the columns' roles, as far as they are settled.
        edge_type: the type of those edges that state none.
        title: the file's stem or the sheet's name, which may say what the table holds.
        shape: what its rows are. A reader sets it only if the format says.
        guessed: whether neither the format nor the caller says so, and so the fit is checked.
        lists: whether the lines differ in length. The second column then has the rest of each,
            with tabs between its cells.
        with_tags: the same table with its lines such as ``#a #b``, if those were taken for comments.
        roster: the nodes of an edge table, in order, if it also lists those that have no edge.
        numbered: whether those had no names, so that netlab numbered them from 1.
        two_kinds: whether the edges' targets are things, whose ids are apart from the nodes'.
        directed: whether the edges have a direction, or which of them do, if the format says.
        types: the types of those columns for which the format states one.
        drawing: columns that say how a node is drawn. They are kept, but not guessed to play a role.
        label_copies: columns that repeat the label, and so are never features.
        content: features that came as a matrix, with a row for each of its own.
        vectors: columns whose cells list numbers, which are features as a matrix and not as text.
        categorical: columns that the format says are categories, however numeric they look.
        classes: texts that the table itself shows to be classes, as netlab's predictions do.
        notes: what was skipped or guessed so far.
    """

    file: str
    cells: pa.Table
    locate: Callable[[int], str]
    headed: bool = True
    decimal: str | None = None
    roles: Columns = field(default_factory=Columns)
    edge_type: str | None = None
    title: str = ""
    shape: Shape | None = None
    guessed: bool = False
    lists: bool = False
    with_tags: "Table | None" = None
    roster: Texts | None = None
    numbered: bool = False
    two_kinds: bool = False
    directed: bool | Mask | None = None
    types: Mapping[str, ColumnType] = field(default_factory=dict)
    drawing: tuple[str, ...] = ()
    label_copies: tuple[str, ...] = ()
    content: Features | None = None
    vectors: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return int(self.cells.num_rows)

    @property
    def names(self) -> list[str]:
        return list(self.cells.column_names)

    @cached_property
    def _values(self) -> dict[str, Values]:
        return dict(zip(self.names, map(Values, self.names, self.cells.columns), strict=True))

    def values(self, name: str) -> Values:
        """What a column's cells show about it."""
        return self._values[name]

    @property
    def all_columns(self) -> list[Values]:
        return list(self._values.values())

    @property
    def columns(self) -> list[Values]:
        """The columns to look for ids in: all but the later ones of a very wide table."""
        return self.all_columns[:_JUDGED_COLUMNS]

    @property
    def row_index(self) -> Values | None:
        """The first column, if it has no name and counts the rows, as R and pandas write it."""
        first = self.columns[0]
        return (
            first if self.headed and first.name == position_name(0) and first.is_counter else None
        )

    @property
    def ids(self) -> Values:
        """The id column of a node table, once it is settled."""
        return self.values(str(self.roles.id))

    @property
    def ends(self) -> list[str]:
        """The source and target columns of an edge table, once they are settled."""
        return [self.roles.source or "", self.roles.target or ""]

    @property
    def node_ends(self) -> list[str]:
        """Those of the ``ends`` that are nodes."""
        return [end for end in self.ends[: 2 - self.two_kinds] if end]

    @cached_property
    def mentions(self) -> Values:
        """The nodes that an edge table names."""
        if self.roster is not None:
            return Values("", self.roster)
        return Values("", cells.joined(self.cells[end] for end in self.node_ends))

    @property
    def is_sheet(self) -> bool:
        return _SHEET in self.file

    @property
    def short_name(self) -> str:
        """What to call the table in an option: the name of its sheet, or else of its file."""
        return self.title if self.file.endswith(_SHEET + self.title) else base_name(self.file)

    def is_called(self, name: str) -> bool:
        spellings = (self.file, self.short_name, self.title, file_of(self.file))
        return name.strip().casefold() in map(str.casefold, spellings)

    def answer(self, shape: Shape) -> Answer:
        return Answer(shape.meaning, {"shapes": [f"{self.short_name}={shape}"]})

    def question(self, cause: str, *shapes: Shape) -> Question:
        """Ask which of these shapes the table has, or whether to leave it out."""
        return Question(f"{self.file}: {cause}", *map(self.answer, (*shapes, Shape.LEFT_OUT)))

    def find(self, name: str) -> str | None:
        """The column of this name, in any letter case."""
        return self._spellings.get(name.strip().casefold())

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {name.casefold(): name for name in reversed(self.names)}

    def require(self, name: str, role: str) -> str:
        """The column of this name, which a caller chose for a role."""
        if (column := self.find(name)) is None:
            raise NetlabError(
                f"{self.file} has no column {name!r} to use as the {role}. "
                f"It has {listing(self.names, most=40)}."
            )
        return column

    def text(self, name: str | None) -> Texts:
        """A column without outer spaces, and null where blank. With no name, every cell is null."""
        if not name:
            return pa.chunked_array([pa.nulls(len(self), pa.string())])
        return cells.trimmed(self.cells[name])

    def numbers(self, name: str) -> Floats:
        """A column as numbers, with the decimal mark that fits most cells, and NaN for other cells."""
        texts = self.text(name)
        if self.decimal != "," or self.types.get(name) is ColumnType.NUMBER:
            with suppress(pa.ArrowInvalid):
                return np.asarray(texts.cast(pa.float64()))
        point = cells.numbers(texts, ".")
        comma = cells.numbers(texts, ",")
        if np.isnan(point).sum() != np.isnan(comma).sum():
            return min(point, comma, key=lambda values: np.isnan(values).sum())
        if self.decimal is None:
            self.refuse(
                (point > comma) & ~np.isnan(point),
                name,
                "could have a decimal comma or a thousands comma. Set decimal to ',' or '.'",
            )
        return comma if self.decimal == "," else point

    def refuse(self, faulty: Mask, column: str, cause: str) -> None:
        """Stop at the first faulty row, if there is one, quoting its cell."""
        if faulty.any():
            row = int(faulty.argmax())
            cell = (self.cells[column][row].as_py() or "").strip()
            self.fail(row, f"{cell[:60]!r} in column {column!r} {cause}")

    def fail(self, row: int, cause: str) -> NoReturn:
        raise NetlabError(f"{self.locate(row)}: {cause}.")

    def where(self, kept: Mask) -> Self:
        """Only these rows, which keep their places in messages."""
        if kept.all():
            return self
        locate = self.locate
        return replace(
            self,
            cells=self.cells.filter(kept),
            locate=lambda row: locate(int(np.flatnonzero(kept)[row])),
        )

    def named(self, names: Sequence[str]) -> Self:
        """With these column names. Blank and repeated ones are told apart by their position."""
        distinct: dict[str, str] = {}
        for position, given in enumerate(names):
            name = " ".join(given.split()) or position_name(position)
            while name.casefold() in distinct:
                name = f"{name} ({position_name(position)})"
            distinct[name.casefold()] = name
        return replace(self, cells=self.cells.rename_columns(list(distinct.values())), headed=True)

    def row(self, place: int) -> list[str]:
        """One row's cells, without outer spaces."""
        return [(column[place].as_py() or "").strip() for column in self.cells.columns]

    def under_first_row(self) -> Self:
        """With its first row as its header."""
        return self.where(np.arange(len(self)) > 0).named(self.row(0))

    def with_columns(self, columns: Mapping[str, Texts]) -> Self:
        """With these columns, in place of any of the same names."""
        return replace(
            self,
            cells=pa.table(dict(zip(self.names, self.cells.columns, strict=True)) | dict(columns)),
        )

    def without(self, names: Sequence[str]) -> Self:
        return replace(self, cells=self.cells.drop_columns(list(names)))

    def noting(self, note: str) -> Self:
        """The table with one more note for the user."""
        return replace(self, notes=(*self.notes, f"{self.file}: {note}"))


@dataclass(frozen=True, eq=False)
class Tables:
    """A network before it is assembled.

    Attributes:
        nodes: the node table, if there is one.
        edges: the edge tables.
        content: features that came as a matrix, one row for each row of the node table.
        classes: words that are declared to be classes, however much they look like blanks.
        unknown: further texts that mean that a label is unknown.
        bins: the number of classes to cut a label's numbers into, or 0 for a class each.
        signed: whether each sign of a weight is an edge type.
        typed_labels: whether classes are numbers or booleans where the node table's ``types`` say
            so, as a caller's arrays have them. Otherwise they are text.
        default_edges: the edge types to use when none is chosen.
        directions: whether each edge type is directed, if the caller says so of any.
        two_kinds: whether some nodes are of another kind, if the caller says.
        insisted: the features that the caller named, which are used even if they leak.
        saved: what was saved with the files.
        given: the tables as the files have them, each with the shape that it was read as.
        notes: what was skipped that is in no table.
        read_from: the files on disk that the tables came from.
    """

    nodes: Table | None
    edges: tuple[Table, ...]
    content: Features | None = None
    classes: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    bins: int | None = None
    signed: bool = False
    typed_labels: bool = False
    default_edges: tuple[str, ...] = ()
    directions: Mapping[str, bool] | None = None
    two_kinds: bool | None = None
    insisted: tuple[str, ...] = ()
    saved: Saved = field(default_factory=Saved)
    notes: tuple[str, ...] = ()
    read_from: tuple[Path, ...] = ()
    given: tuple[Table, ...] = ()


def sheet_name(file: str, sheet: str) -> str:
    """What messages call a sheet of a workbook."""
    return file + _SHEET + sheet


def file_of(table: str) -> str:
    """The name of the file that has the table of this full name."""
    return table.partition(_SHEET)[0]


def position_name(position: int) -> str:
    return f"column {position + 1}"


def stack(tables: Sequence[Table]) -> Table:
    """Join node tables, whose id columns are settled, into one. Columns of the same name line up."""
    if len(tables) == 1:
        return tables[0]
    keys = [str(table.roles.id) for table in tables]
    others = {name for table in tables for name in table.names if name != table.roles.id}
    key = next((key for key in keys if key not in others), keys[0])
    spelling = {key.casefold(): key}
    parts = []
    for table in tables:
        names = [
            key if name == table.roles.id else spelling.setdefault(name.casefold(), name)
            for name in table.names
        ]
        if names.count(key) > 1:
            raise NetlabError(f"{table.file} has a column {key!r} that is not its id.")
        parts.append(table.cells.rename_columns(names))
    starts = np.cumsum([0, *map(len, tables)])

    def locate(row: int) -> str:
        part = int(np.searchsorted(starts, row, side="right")) - 1
        return tables[part].locate(row - int(starts[part]))

    marks = {table.decimal for table in tables} - {None}
    return Table(
        file=" and ".join(table.file for table in tables),
        cells=pa.concat_tables(parts, promote_options="default"),
        locate=locate,
        decimal=marks.pop() if len(marks) == 1 else None,
        roles=replace(tables[0].roles, id=key),
        types={name: kind for table in tables for name, kind in table.types.items()},
        drawing=tuple(name for table in tables for name in table.drawing),
        label_copies=tuple(name for table in tables for name in table.label_copies),
        vectors=tuple(name for table in tables for name in table.vectors),
        categorical=tuple(name for table in tables for name in table.categorical),
        classes=tuple(name for table in tables for name in table.classes),
        notes=tuple(note for table in tables for note in table.notes),
    )
