"""Recognising netlab's own outputs, so that what it guessed is never read back as a fact."""

import codecs
import re
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from io import BytesIO

import pyarrow as pa

from netlab.io.files import File
from netlab.io.options import Options

SHEET = "netlab"
"""The name of the sheet in a workbook that netlab writes."""

NETLAB_PREFIX = "netlab_"
"""It starts the name of a column of netlab's that had to give way to one of the user's."""

USER_PREFIX = "your_"
"""It starts the name of a column of the user's that had to give way to one of netlab's."""

SOURCE_WORDS = r"(?i)\b(known|inferred|no evidence)\b"
"""What the column ``source`` says of a node's label."""

_HEAD_BYTES = 2**20


class Output(Enum):
    """A label for every node; a list of nodes to look at; or a table that is not about nodes."""

    PREDICTIONS = auto()
    LISTING = auto()
    REPORT = auto()


LISTINGS = (
    {"predicted", "confidence", "gain"},
    {"probability", "source"},
    {"p_label", "suggested", "p_suggested"},
)
"""The columns that netlab adds to the ids in its suggestions, rankings and contradicted labels."""

_REPORTS = (
    {"edge_type", "coverage", "loo_accuracy"},
    {"network", "method", "accuracy", "base_rate"},
    {"name", "bundled", "available", "credit"},
)


def bare(name: str) -> str:
    """A column's name in lower case, without any prefix that netlab gave it."""
    return re.sub(f"^({NETLAB_PREFIX})+", "", name.strip().casefold())


def suggested_by(header: Iterable[str]) -> Output | None:
    """The kind of output that has these columns. The cells may still show that it is none."""
    names = set(map(bare, header))
    if "source" in names and names & {"label", "predicted", "confidence"}:
        return Output.PREDICTIONS
    if any(columns <= names for columns in LISTINGS):
        return Output.LISTING
    if any(columns <= names for columns in _REPORTS):
        return Output.REPORT
    return None


def may_be_output(file: File) -> bool:
    """A glance at the file, which spares reading every input twice."""
    if file.suffix == ".xlsx":
        return _has_netlab_sheet(file)
    if file.suffix == ".parquet":
        return suggested_by(_parquet_header(file)) is not None
    head = file.data[:_HEAD_BYTES]
    is_utf16 = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = head.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    if file.suffix in (".graphml", ".gexf"):
        return suggested_by(re.findall(r'(?:attr\.name|title)="([^"]*)"', text)) is not None
    first_line, _, rows = text.replace("\r", "\n").partition("\n")
    header = re.split(r"[,;\t|]", first_line.replace('"', ""))
    # Many of users' own tables have a column called source.
    if "source" in map(bare, header) and rows.strip() and not re.search(SOURCE_WORDS, rows):
        return False
    return suggested_by(header) is not None


def reading_options(file: File, options: Options) -> Options:
    """The options, less those that describe how the user's other files are written."""
    is_utf8 = file.data.isascii() or file.data.startswith(codecs.BOM_UTF8)
    encoding = None if is_utf8 else options.encoding
    return replace(options, encoding=encoding, delimiter=None, header=True)


def _parquet_header(file: File) -> list[str]:
    import pyarrow.parquet

    with suppress(pa.ArrowException, OSError, ValueError):  # Its reader has more to say.
        return list(pyarrow.parquet.read_schema(BytesIO(file.data)).names)
    return []


def _has_netlab_sheet(file: File) -> bool:
    with (
        suppress(Exception),  # Of a damaged workbook, its reader has more to say.
        zipfile.ZipFile(BytesIO(file.data)) as book,
        book.open("xl/workbook.xml") as contents,
    ):
        return f'name="{SHEET}"'.encode() in contents.read(_HEAD_BYTES)
    return False
