"""What netlab knows of a kind of file: how to tell it, and how its reader is called."""

import codecs
import re
import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, replace
from io import BytesIO

from netlab.io.files import File
from netlab.io.formats.decoding import UTF_16_MARKS
from netlab.io.options import Options
from netlab.io.shape import Shape
from netlab.io.tables import Table, Tables

HEAD_BYTES = 2**16
"""A file's kind is told from this many of its first bytes."""

OLE = r"\xd0\xcf\x11\xe0"
"""The signature of the container in which Office kept its files before it used zip."""

XML = r"\s*<\?xml\s|\s*<(\w++)[^<>]*+>\s*<(?s:.*)</\1>\s*\Z"

_ZIP_LISTING = "\0zip"


@dataclass(frozen=True)
class Format:
    """A kind of file. Each subclass has one way of calling a reader.

    Attributes:
        title: what people call the format.
        suffixes: how the names of its files end, in lower case.
        signature: a regular expression for the start of such a file, as ``head_of`` gives it.
        is_data: whether such a file is picked up from a folder or an archive.
        is_binary: whether such a file is never text.
        may_hold_edges: whether such a file may be the network, when it stands beside a table.
        is_part: whether the file is one of several with the same stem that make a network.
        names_parts: whether the file's text names the other files of its network.
    """

    title: str
    suffixes: tuple[str, ...]
    _: KW_ONLY
    signature: str | None = None
    is_data: bool = True
    is_binary: bool = False
    may_hold_edges: bool = True
    is_part: bool = False
    names_parts: bool = False

    def fits(self, head: str) -> bool:
        return self.signature is not None and re.match(self.signature, head) is not None


@dataclass(frozen=True)
class TableFormat(Format):
    """Each file is read by itself into tables, and may go with files of other formats.

    ``holds`` is the shape of the tables, if the suffix settles that.
    """

    read: Callable[[File, Options], list[Table]]
    holds: Shape | None = None


@dataclass(frozen=True)
class NetworkFormat(Format):
    """The reader is given all the files at once, and returns the whole network's tables."""

    reader: Callable[[Sequence[File], Options], Tables]

    def read(self, files: Sequence[File], options: Options) -> Tables:
        tables = self.reader(files, options)
        if tables.nodes is None:
            return tables
        notes = (*(note for file in files for note in file.notes), *tables.nodes.notes)
        return replace(tables, nodes=replace(tables.nodes, notes=notes))


@dataclass(frozen=True)
class ColumnFormat(Format):
    """The reader adds a column to the node table of a file whose suffix is ``belongs_to``."""

    read: Callable[[Table, File, Options], Table]
    belongs_to: str


@dataclass(frozen=True)
class RefusedFormat(Format):
    """There is no reader. The title follows "is", and ``advice`` says how to get at the data."""

    advice: str
    _: KW_ONLY
    is_data: bool = False


def head_of(file: File) -> str:
    """The start of a file, with a character for each byte. For a zip file, its members' names."""
    head = file.data[:HEAD_BYTES]
    if head.startswith(b"PK\x03\x04"):
        # A damaged file is left for its reader to report.
        with suppress(Exception), zipfile.ZipFile(BytesIO(file.data)) as archive:
            return "\n".join([_ZIP_LISTING, *archive.namelist()])
    if head.startswith(UTF_16_MARKS):
        return head.decode("utf-16", errors="replace")
    return head.removeprefix(codecs.BOM_UTF8).decode("latin-1")


def in_zip(member: str) -> str:
    """The signature of a zip file with a member whose name starts so."""
    return rf"\0zip(?s:.*?)\n(?:{member})"


def xml_root(name: str) -> str:
    """The signature of XML whose outermost element has this name."""
    return rf"(?:\s|<!--(?s:.*?)-->|<[?!][^>]*+>)*+<(?:\w+:)?{name}(?=[\s>/])"
