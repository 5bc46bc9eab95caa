"""Tables out: as CSV text, or as files that are written whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from netlab.errors import NetlabError, counted
from netlab.io import guard

DECIMALS = 8


def write_csv(table: pd.DataFrame, stream: BinaryIO) -> None:
    """UTF-8 CSV that keeps every text exact, with quotes only if some cell needs them.

    A gap in a column of nullable numbers is a score that has no value, and reads "undefined".
    """
    table = table.round(DECIMALS)
    undefined = [name for name in table.select_dtypes("Float64") if table[name].hasnans]
    table = table.assign(
        **{name: table[name].astype("str").fillna("undefined") for name in undefined}
    )
    cells = pa.Table.from_pandas(table, preserve_index=False)
    texts = [column for column in cells.columns if pa.types.is_large_string(column.type)]
    quoted = any(pc.any(pc.match_substring_regex(text, r'[",\r\n]|^#')).as_py() for text in texts)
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


def save(table: pd.DataFrame, path: Path) -> tuple[str, ...]:
    """Write a CSV file, and return what the user should be told about it."""
    safe, remarks = guarded(table)
    with whole_file(path) as stream:
        write_csv(safe, stream)
    return remarks


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """A stream whose content takes the place of the file only once it is complete."""
    path = path.resolve()
    special = path.exists() and not path.is_file()  # Such as /dev/null, which must not be replaced.
    draft = path if special else path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as stream:
            yield stream
        if not special:
            draft.replace(path)
    except OSError as error:
        raise NetlabError(f"{path} cannot be written: {error.strerror}.") from error
    finally:
        if not special and draft.exists():
            draft.unlink()
