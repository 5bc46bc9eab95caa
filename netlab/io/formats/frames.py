"""Tables whose cells have types: Excel sheets, Parquet files and data frames."""

import csv
from dataclasses import replace
from datetime import date
from io import BytesIO, StringIO
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from netlab._basics import limits
from netlab._basics.errors import NetlabError
from netlab.graph.originals import ColumnType
from netlab.io.cells import guard
from netlab.io.files import File, require_room
from netlab.io.formats.delimited import read_table
from netlab.io.formats.failures import reading
from netlab.io.options import Options
from netlab.io.tables import Table

# By what pandas infers from the values.
_TYPES = {
    "string": ColumnType.TEXT,
    "integer": ColumnType.INTEGER,
    "floating": ColumnType.NUMBER,
    "boolean": ColumnType.BOOLEAN,
    **dict.fromkeys(("date", "datetime", "datetime64"), ColumnType.DATE),
}


def read_excel(file: File, options: Options) -> list[Table]:
    """Each visible sheet that has two rows or more, less those of one column beside better ones.

    A sheet has titles, gaps and totals just as its CSV file would, so it is read as one.
    """

    limits.require_memory(60 * len(file.data), f"Reading {file.name}")
    with reading(file, "a spreadsheet"):
        book = CalamineWorkbook.from_filelike(BytesIO(file.data))
        visible = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        ]
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for name in visible
        }
    wide = {
        name: rows
        for name, rows in sheets.items()
        if any(sum(cell != "" for cell in row) > 1 for row in rows)
    }
    if not (kept := wide or {name: rows for name, rows in sheets.items() if rows}):
        raise NetlabError(f"{file.name} is empty.")

    tables = []
    for name, rows in kept.items():
        text = StringIO()
        cells = guard([cell_text(cell) for row in rows for cell in row]).to_numpy()
        csv.writer(text).writerows(cells.reshape(len(rows), -1))
        sheet = File(f"{file.name}, sheet {name}", text.getvalue().encode())
        table = read_table(sheet, options.but(encoding="utf-8", delimiter=","))
        tables.append(
            replace(
                table,
                title=name if len(kept) > 1 else file.stem,
                decimal=options.decimal or ".",
                types=_sheet_types(table.names, rows),
            )
        )
    for name, rows in sheets.items():
        if rows and name not in kept:
            tables[0] = tables[0].noting(f"sheet {name!r} skipped, as it holds no table")
    return tables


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


def read_parquet(file: File, options: Options) -> list[Table]:

    with reading(file, "Parquet"):
        source = pyarrow.parquet.ParquetFile(BytesIO(file.data))
        about = source.metadata
        limits.require_at_most(about.num_rows, limits.EDGES, "rows")
        require_room(
            sum(about.row_group(g).total_byte_size for g in range(about.num_row_groups)), file.name
        )
        limits.require_memory(40 * about.num_rows * about.num_columns, f"Reading {file.name}")
        return [replace(from_frame(_as_frame(source.read()), file.name), title=file.stem)]


def _as_frame(table: pa.Table) -> pd.DataFrame:
    """Left to itself, pandas rounds a column of integers that has a blank to floats."""
    return table.to_pandas(
        types_mapper=lambda kind: pd.ArrowDtype(kind) if pa.types.is_integer(kind) else None
    )


def from_frame(frame: pd.DataFrame, name: str) -> Table:
    """A data frame as a table. An index that has a name, or holds text, is a column."""
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    elif frame.index.dtype.kind not in "iu" and len(frame) and "id" not in frame:
        frame = frame.reset_index(names="id")
    if not frame.shape[1]:
        raise NetlabError(f"{name} has no columns.")
    columns = [part for name, column in frame.items() for part in _spread(str(name), column)]
    names = [name for name, _ in columns]
    cells = pa.table([_texts(column) for _, column in columns], names)
    table = Table(name, cells, lambda row: f"{name}, row {row + 1}", decimal=".").named(names)
    inferred = [pd.api.types.infer_dtype(column) for _, column in columns]
    types = zip(table.names, inferred, strict=True)
    return replace(table, types={name: _TYPES[kind] for name, kind in types if kind in _TYPES})


def cell_text(value: Any) -> str:
    """A value as a person would type it: 1 for 1.0, and ``a; b`` for a list."""
    if pd.api.types.is_list_like(value):
        return "; ".join(map(cell_text, value)) if not isinstance(value, tuple) else str(value)
    if pd.isna(value):
        return ""
    return (
        str(int(value))
        if isinstance(value, float) and value.is_integer() and abs(value) < 1e16
        else str(value)
    )


def _spread(name: str, column: pd.Series) -> list[tuple[str, pd.Series]]:
    """The column; or, if it holds vectors of fractions, a column for each place in them."""
    vectors = column.dropna() if column.dtype == object else column[:0]
    if (
        not len(vectors)
        or np.ndim(first := vectors.iloc[0]) != 1
        or np.asarray(first).dtype.kind != "f"
    ):
        return [(name, column)]
    rows = pd.DataFrame([list(cell) if np.ndim(cell) == 1 else [] for cell in column])
    return [(f"{name} {place + 1}", part) for place, (_, part) in enumerate(rows.items())]


def _texts(column: pd.Series) -> pa.Array:
    whole = column.dtype.kind in "iu"
    if whole or isinstance(column.dtype, pd.StringDtype):
        return pc.cast(pa.array(column), pa.string())  # Ids come by the million: no loop for them.
    if column.dtype == object:
        return pa.array(map(cell_text, column), pa.string())
    codes, distinct = pd.factorize(column)
    return pa.array([*map(cell_text, distinct.tolist()), ""], pa.string()).take(
        codes % (len(distinct) + 1)
    )
