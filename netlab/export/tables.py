"""A table as CSV, Excel or Parquet."""

import codecs
from collections.abc import Mapping
from itertools import chain
from typing import BinaryIO

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from netlab import limits
from netlab.errors import NetlabError, counted
from netlab.io import guard

EXCEL_ROWS = 1_048_575


def write_csv(table: pd.DataFrame, stream: BinaryIO, *, header: bool = True) -> None:
    """UTF-8 CSV that keeps every text exact, with quotes only if some cell needs them.

    A gap in a column of nullable numbers is a score that has no value, and reads "undefined".
    """
    undefined = [name for name in table.select_dtypes("Float64") if table[name].hasnans]
    table = table.assign(
        **{name: table[name].astype("str").fillna("undefined") for name in undefined}
    )
    cells = pa.Table.from_pandas(table, preserve_index=False)
    cells = cells.combine_chunks()  # Arrow writes stray bytes for an empty chunk.
    texts = [column for column in cells.columns if pa.types.is_large_string(column.type)]
    quoted = any(
        pc.any(pc.match_substring_regex(text, r'[",\r\n]|^[#%]')).as_py() for text in texts
    )
    if header:
        stream.write(table.head(0).to_csv(index=False, lineterminator="\n").encode())
    style = "needed" if quoted else "none"
    pyarrow.csv.write_csv(
        cells, stream, pyarrow.csv.WriteOptions(include_header=False, quoting_style=style)
    )


def guarded(table: pd.DataFrame) -> tuple[pd.DataFrame, tuple[str, ...]]:
    """The table with no cell that a spreadsheet would run as a formula, and a remark if any was."""
    texts = table.select_dtypes(["str", "object"])
    safe = table.assign(**{name: guard(texts[name]) for name in texts})
    changed = sum(((safe[name] != texts[name]) & texts[name].notna()).sum() for name in texts)
    safe.columns = pd.Index(guard(table.columns))
    changed += (safe.columns != table.columns).sum()
    remark = (
        f"{counted(int(changed), 'cell')} that a spreadsheet would run as a formula got a leading "
        "apostrophe, which netlab removes on reading"
    )
    return safe, (remark,) if changed else ()


def write_guarded_csv(table: pd.DataFrame, stream: BinaryIO) -> None:
    """CSV for a spreadsheet to open."""
    safe, _ = guarded(table)
    texts = [safe.columns.to_series(), *(safe[name] for name in safe.select_dtypes("str"))]
    if not all(text.str.isascii().all() for text in texts):
        stream.write(codecs.BOM_UTF8)  # Without it, Excel shows Søren as SÃ¸ren.
    write_csv(safe, stream)


def write_parquet(table: pd.DataFrame, stream: BinaryIO) -> None:
    table.to_parquet(stream, index=False)


def write_excel(sheets: pd.DataFrame | Mapping[str, pd.DataFrame], stream: BinaryIO) -> None:
    """A workbook in which every text is a text cell, whatever it looks like."""
    import xlsxwriter

    with xlsxwriter.Workbook(stream, {"constant_memory": True}) as book:
        for name, table in (
            {"netlab": sheets} if isinstance(sheets, pd.DataFrame) else sheets
        ).items():
            limits.require_at_most(len(table), EXCEL_ROWS, "rows in an Excel sheet")
            limits.require_at_most(table.shape[1], 16_384, "columns in an Excel sheet")
            sheet = book.add_worksheet(name)
            sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
            sheet.freeze_panes(1, 0)
            cells = (
                table.astype(object).where(table.notna(), None).itertuples(index=False, name=None)
            )
            for row, values in enumerate(chain([list(table)], cells)):
                if sheet.write_row(row, 0, values):
                    raise NetlabError(
                        f"Row {row + 1} has a text that is too long for an Excel cell."
                    )
