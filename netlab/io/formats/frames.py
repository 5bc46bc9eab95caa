"""Tables whose cells have types: Excel sheets and data frames."""

import csv
from dataclasses import replace
from datetime import date
from io import BytesIO, StringIO
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from netlab._basics import limits
from netlab._basics.errors import NetlabError
from netlab.graph.originals import ColumnType
from netlab.io import headings
from netlab.io.cells import guard
from netlab.io.files import File
from netlab.io.formats.delimited import read_table
from netlab.io.formats.failures import reading
from netlab.io.options import Options
from netlab.io.saved import RANKING_SHEET, SHEET
from netlab.io.tables import Table, sheet_name

# By what pandas infers from the values.
_TYPES = {
    "string": ColumnType.TEXT,
    "integer": ColumnType.INTEGER,
    "floating": ColumnType.NUMBER,
    "boolean": ColumnType.BOOLEAN,
    **dict.fromkeys(("date", "datetime", "datetime64"), ColumnType.DATE),
}


def read_excel(file: File, options: Options) -> list[Table]:
    """A table for each visible sheet."""
    sheets = {name: rows for name, rows in _visible_sheets(file).items() if rows}
    if not sheets:
        raise NetlabError(f"{file.name} is empty.")
    has_ranking = {SHEET, RANKING_SHEET} <= set(sheets)
    if has_ranking:
        del sheets[RANKING_SHEET]
    wide = [name for name, rows in sheets.items() if _has_two_columns(rows)] or list(sheets)
    tables = []
    for name, rows in sheets.items():
        table = _sheet_table(sheet_name(file.name, name), rows, options)
        if has_ranking and name == SHEET:
            table = table.noting(f"the sheet {RANKING_SHEET!r} left out")
        # The file's name says more than Sheet1 does, if any other sheets are mere lists or notes.
        tables.append(replace(table, title=file.stem if wide == [name] else name))
    return tables


def _visible_sheets(file: File) -> dict[str, list[list[Any]]]:
    limits.require_memory(60 * len(file.data), f"Reading {file.name}")
    sheets = {}
    with reading(file, "a spreadsheet"):
        book = CalamineWorkbook.from_filelike(BytesIO(file.data))
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                sheets[about.name] = sheet.to_python(skip_empty_area=False)
    return sheets


def _has_two_columns(rows: list[list[Any]]) -> bool:
    return any(sum(cell != "" for cell in row) > 1 for row in rows)


def _sheet_table(name: str, rows: list[list[Any]], options: Options) -> Table:
    """A sheet has titles, gaps and totals just as its CSV file would, so it is read as one."""
    text = StringIO()
    cells = guard([cell_text(cell) for row in rows for cell in row]).to_numpy()
    csv.writer(text).writerows(cells.reshape(len(rows), -1))
    as_csv = File(name, text.getvalue().encode())
    table = read_table(as_csv, options.but(encoding="utf-8", delimiter=","))
    return replace(table, decimal=options.decimal or ".", types=_sheet_types(table.names, rows))


def _sheet_types(names: list[str], rows: list[list[Any]]) -> dict[str, ColumnType]:
    """The columns of text and of dates. A title and a header are text in any column."""
    types = {}
    for place, name in enumerate(names):
        others = {type(row[place]) for row in rows} - {str}
        if not others:
            types[name] = ColumnType.TEXT
        elif all(issubclass(other, date) for other in others):
            types[name] = ColumnType.DATE
    return types


def from_frame(frame: pd.DataFrame, name: str) -> Table:
    """A data frame as a table. An index that has a name, or holds text, is a column."""
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    elif frame.index.dtype.kind not in "iu" and len(frame) and "id" not in frame:
        frame = frame.reset_index(names="id")
    if not frame.shape[1]:
        raise NetlabError(f"{name} has no columns.")
    columns = [part for name, column in frame.items() for part in _split_vectors(str(name), column)]
    names = [name for name, _ in columns]
    _require_exact_ids(columns, name)
    cells = pa.table([_texts(column) for _, column in columns], names)
    table = Table(name, cells, lambda row: f"{name}, row {row + 1}", decimal=".").named(names)
    inferred = [pd.api.types.infer_dtype(column) for _, column in columns]
    types = zip(table.names, inferred, strict=True)
    return replace(table, types={name: _TYPES[kind] for name, kind in types if kind in _TYPES})


def _require_exact_ids(columns: list[tuple[str, pd.Series]], file: str) -> None:
    """Refuse 64-bit ids that have become floats, as pandas makes them beside a blank."""
    names = [name for name, _ in columns]
    may_be_ids = {*names[:2], *headings.id_like(names), *(headings.endpoint_names(names) or ())}
    for name, column in columns:
        if name in may_be_ids and column.dtype.kind == "f" and len(filled := column.dropna()):
            values = filled.to_numpy(np.float64)
            if 2**53 <= np.abs(values).max() <= 2**64 and (values % 1 == 0).all():
                raise NetlabError(
                    f"{file}: column {name!r} holds floats such as {np.abs(values).max():.0f}, "
                    "which have lost their last digits, so different ids may now be equal. Make "
                    "the column again from its source, as text or with the type 'Int64'. If it is "
                    "a measurement, give it in a larger unit."
                )


def cell_text(value: Any) -> str:
    """A value as a person would type it: 1 for 1.0, and ``a; b`` for a list."""
    if type(value) in (str, int):  # Most cells are, and the checks below are slow.
        return str(value)
    if pd.api.types.is_list_like(value):
        return str(value) if isinstance(value, tuple) else "; ".join(map(cell_text, value))
    if pd.isna(value):
        return ""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e16:
        return str(int(value))
    return str(value)


def _split_vectors(name: str, column: pd.Series) -> list[tuple[str, pd.Series]]:
    """The column; or, if it holds vectors of fractions, a column for each place in them."""
    if column.dtype != object or not len(filled := column.dropna()):
        return [(name, column)]
    first = filled.iloc[0]
    if not _is_flat(first) or np.asarray(first).dtype.kind != "f":
        return [(name, column)]
    rows = pd.DataFrame([list(cell) if _is_flat(cell) else [] for cell in column])
    return [(f"{name} {place + 1}", part) for place, (_, part) in enumerate(rows.items())]


def _is_flat(cell: Any) -> bool:
    """Whether a cell is a list or an array of single values."""
    if isinstance(cell, list | tuple):
        return not any(isinstance(item, list | tuple) for item in cell)
    return bool(np.ndim(cell) == 1)


def _texts(column: pd.Series) -> pa.Array:
    whole = column.dtype.kind in "iu"
    if whole or isinstance(column.dtype, pd.StringDtype):
        return pc.cast(pa.array(column), pa.string())  # Ids come by the million: no loop for them.
    if column.dtype == object:
        return pa.array(map(cell_text, column), pa.string())
    codes, distinct = pd.factorize(column)
    texts = pa.array([*map(cell_text, distinct.tolist()), ""], pa.string())
    return texts.take(codes % len(texts))  # A blank has the code -1, and so takes the last text.
