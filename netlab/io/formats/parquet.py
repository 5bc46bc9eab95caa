"""Parquet: one file, or a folder of parts as Spark, Dask, DuckDB and Arrow write them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from urllib.parse import unquote

import pandas as pd
import pyarrow as pa
import pyarrow.parquet

from netlab._basics import limits
from netlab._basics.errors import NetlabError
from netlab.io.files import File, require_room
from netlab.io.formats.failures import reading
from netlab.io.formats.frames import from_frame
from netlab.io.options import Options
from netlab.io.tables import Table

_SUFFIX = ".parquet"
_PART_NAME = re.compile(r"(?i)part[-._]?\d|data_\d\d?\.|\d+([_.]\d+)*\.|[\da-f-]{32,}[-.]")
_NO_PARTITION = "__HIVE_DEFAULT_PARTITION__"
_DASK_ROW_NUMBERS = "__null_dask_index__"


def read(file: File, options: Options) -> list[Table]:
    with reading(file, "Parquet"):
        parts = file.parts or (file,)
        sources = [pyarrow.parquet.ParquetFile(BytesIO(part.data)) for part in parts]
        _require_room([source.metadata for source in sources], file.name)
        tables = [source.read() for source in sources]
        if file.parts:
            tables = list(map(_with_partitions, tables, parts))
            _require_same_columns(tables, parts)
        whole = pa.concat_tables(tables, promote_options="permissive") if file.parts else tables[0]
        return [replace(from_frame(_as_frame(whole), file.name), title=file.stem)]


def is_part(path: str) -> bool:
    """Whether a path is that of one piece of a table, by its name or by the folder that it is in."""
    *folders, name = path.split("/")
    if not name.lower().endswith(_SUFFIX):
        return False
    folder = folders[-1].lower() if folders else ""
    numbered = folder.endswith(_SUFFIX) and any(map(str.isdigit, name))
    return numbered or is_partition(folder) or _PART_NAME.match(name) is not None


def is_partition(folder: str) -> bool:
    """Whether a folder is named as Hive names them, such as ``year=2020``."""
    return "=" in folder[1:]


def with_parts_joined(files: Sequence[File], container: str) -> list[File]:
    """The files, with each folder of parts as one file. Parts in no folder are the container's."""
    whole = []
    parts = defaultdict(list)
    for file in files:
        if is_part(file.name) and not file.parts:
            folders = file.name.split("/")[:-1]
            while folders and is_partition(folders[-1]):
                folders.pop()
            parts["/".join(folders) or container].append(file)
        else:
            whole.append(file)
    for folder, its_parts in parts.items():
        name = folder if folder.lower().endswith(_SUFFIX) else folder + _SUFFIX
        first, *_ = ordered = sorted(its_parts, key=_place)
        whole.append(replace(first, name=name, parts=tuple(ordered)))
    return whole


def _place(part: File) -> list[str]:
    """A key that sorts part 2 before part 10."""
    return [piece.zfill(20) for piece in re.split(r"(\d+)", part.name)]


def _require_room(parts: list[pyarrow.parquet.FileMetaData], name: str) -> None:
    limits.require_at_most(sum(part.num_rows for part in parts), limits.EDGES, "rows")
    groups = (part.row_group(group) for part in parts for group in range(part.num_row_groups))
    require_room(sum(group.total_byte_size for group in groups), name)
    cells = sum(part.num_rows * part.num_columns for part in parts)
    limits.require_memory(40 * cells, f"Reading {name}")


def _with_partitions(table: pa.Table, part: File) -> pa.Table:
    """The table, with a column for each of the partition folders that it is in."""
    for folder in reversed(part.name.split("/")[:-1]):
        if not is_partition(folder):
            break
        name, value = map(unquote, folder.split("=", 1))
        if name not in table.column_names:
            cell = pa.scalar(None if value == _NO_PARTITION else value, pa.string())
            table = table.append_column(name, pa.repeat(cell, len(table)))
    return table


def _require_same_columns(tables: list[pa.Table], parts: Sequence[File]) -> None:
    for table, part in zip(tables, parts, strict=True):
        if set(table.column_names) != set(tables[0].column_names):
            raise NetlabError(
                f"{parts[0].name} and {part.name} are named like parts of one table, but have "
                "different columns. Rename them if they are different tables."
            )


def _as_frame(table: pa.Table) -> pd.DataFrame:
    """Left to itself, pandas rounds a column of integers that has a blank to floats."""
    frame = table.to_pandas(
        types_mapper=lambda kind: pd.ArrowDtype(kind) if pa.types.is_integer(kind) else None
    )
    return frame.reset_index(drop=True) if frame.index.name == _DASK_ROW_NUMBERS else frame
