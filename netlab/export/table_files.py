"""A table as CSV or Parquet."""

import codecs
from typing import BinaryIO

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from netlab._basics.errors import counted
from netlab.experiment.result import Result
from netlab.io import guard

DECIMALS = 8
EXCEL_ROWS = 1_048_575


def as_table(content: Result | pd.DataFrame) -> pd.DataFrame:
    """The rows to write, without digits that are only the noise of rounding.

    A result's names come last, so that its other columns are in the same place for any network.
    """
    table = content.to_frame() if isinstance(content, Result) else content
    if isinstance(content, Result) and content.trial.network.names is not None:
        table = table.assign(name=content.trial.network.names[table.index])
    table = table.reset_index() if any(table.index.names) else table
    return table.rename(columns=str).round(DECIMALS)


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
    remarks = (remark,) if changed else ()
    return safe, remarks


def write_guarded_csv(table: pd.DataFrame, stream: BinaryIO) -> None:
    """CSV for a spreadsheet to open."""
    safe, _ = guarded(table)
    texts = [safe.columns.to_series(), *(safe[name] for name in safe.select_dtypes("str"))]
    if not all(text.str.isascii().all() for text in texts):
        stream.write(codecs.BOM_UTF8)  # Without it, Excel shows Søren as SÃ¸ren.
    write_csv(safe, stream)


def write_parquet(table: pd.DataFrame, stream: BinaryIO) -> None:
    table.to_parquet(stream, index=False)
