"""The file formats. A format is one reader and one entry in ``FORMATS``."""

from dataclasses import replace
from pathlib import PurePosixPath

from netlab._basics.errors import NetlabError
from netlab.io.files import File, base_name
from netlab.io.formats import (
    arrays,
    delimited,
    frames,
    gml,
    graph_texts,
    json_tables,
    linqs,
    matlab,
    matrix_market,
    netkit,
    npz,
    pajek,
    parquet,
    xml_graphs,
)
from netlab.io.formats.decoding import is_binary
from netlab.io.formats.kinds import (
    OLE,
    ColumnFormat,
    Format,
    NetworkFormat,
    RefusedFormat,
    TableFormat,
    head_of,
    in_zip,
    xml_root,
)
from netlab.io.formats.unread import UNREAD
from netlab.io.options import Options
from netlab.io.shape import Shape
from netlab.io.tables import Table

# What netlab saves before the outermost element may be longer than a file's head.
_SAVED_XML = r"<\?xml[^>]*>\s*<\?netlab\s[^>]*(>\s*)?\Z"

TEXT = TableFormat("text", (".txt", ".dat", ".lst"), delimited.read, may_hold_edges=False)
"""The format of a file whose suffix is not listed, too."""

FORMATS: list[Format] = [
    replace(TEXT, title="CSV", suffixes=(".csv",)),
    replace(TEXT, title="TSV", suffixes=(".tsv", ".tab")),
    TEXT,
    TableFormat("text", (".edges", ".edgelist", ".ncol"), delimited.read, holds=Shape.EDGES),
    replace(TEXT, suffixes=(".nodes", ".labels", ".node_labels"), holds=Shape.NODES),
    replace(TEXT, suffixes=(".cmty",), holds=Shape.GROUPS),
    NetworkFormat("NetKit", (".arff",), netkit.read, is_part=True, names_parts=True),
    TableFormat("NetKit", (".rn",), delimited.read, holds=Shape.EDGES, is_part=True),
    NetworkFormat("LINQS", (".content", ".cites"), linqs.read, is_part=True),
    TableFormat(
        "Excel",
        (".xlsx", ".xlsm", ".xls", ".ods"),
        frames.read_excel,
        signature=rf"{in_zip('xl/workbook')}|(?={in_zip('mimetype')}){in_zip('content.xml')}|{OLE}",
        is_binary=True,
    ),
    TableFormat(
        "Parquet",
        (".parquet",),
        parquet.read,
        signature=r"PAR1\x15",
        is_binary=True,
        may_hold_edges=False,
    ),
    NetworkFormat("npz", (".npz",), npz.read, signature=r"\0zip(\n.*\.npy)+\Z", is_binary=True),
    NetworkFormat(
        "MATLAB", (".mat",), matlab.read, signature=r"MATLAB 5\.0 MAT-file", is_binary=True
    ),
    TableFormat(
        "Matrix Market", (".mtx",), matrix_market.read, signature=r"(?i)\s*%+ ?MatrixMarket"
    ),
    TableFormat(
        "GraphML",
        (".graphml",),
        xml_graphs.read_graphml,
        signature=f"{xml_root('graphml')}|{_SAVED_XML}",
    ),
    TableFormat("GraphML", (".xml",), xml_graphs.read_graphml, is_data=False, may_hold_edges=False),
    TableFormat(
        "GML",
        (".gml",),
        gml.read,
        signature=r"(?:\s|#.*+|(?:Creator|Version) .*+)*+graph\s*\[\s*[A-Za-z#]",
    ),
    TableFormat(
        "GEXF", (".gexf",), xml_graphs.read_gexf, signature=f"{xml_root('gexf')}|{_SAVED_XML}"
    ),
    TableFormat(
        "Pajek",
        (".net", ".paj"),
        pajek.read,
        signature=r"(?i)(?:\s|%.*+)*+\*(vertices[ \t]+\d|network\b(?s:.*?)\*vertices\s)",
    ),
    ColumnFormat(
        "Pajek",
        (".clu", ".vec"),
        pajek.with_column,
        belongs_to=".net",
        is_part=True,
        may_hold_edges=False,
    ),
    TableFormat(
        "JSON",
        (".json", ".jsonl", ".cyjs"),
        json_tables.read,
        signature=r'\s*(\[\s*)?\{\s*"[^"]*"\s*:',
    ),
    TableFormat("SIF", (".sif",), graph_texts.read_sif),
    TableFormat("adjacency list", (".adjlist",), graph_texts.read_adjacency_list),
    *UNREAD,
]


def format_of(file_name: str) -> Format:
    """The format that a file's suffix stands for."""
    suffix = PurePosixPath(base_name(file_name)).suffix.lower()
    return next((entry for entry in FORMATS if suffix in entry.suffixes), TEXT)


def format_in(file: File) -> Format:
    """The format that a file's first bytes show, or else the one that its suffix stands for."""
    named = format_of(file.name)
    head = head_of(file)
    shown = next((entry for entry in (named, *FORMATS) if entry.fits(head)), named)
    # Where the content shows only a container, the suffix says more: R's files are gzip, too.
    is_damaged_zip = named.is_binary and file.data.startswith(b"PK")
    says_more = isinstance(named, RefusedFormat) or is_damaged_zip
    is_container = not shown.suffixes or ".xz" in shown.suffixes
    return named if says_more and is_container else shown


def is_delimited(file: File) -> bool:
    """Whether a file is a table in plain text."""
    entry = format_in(file)
    return isinstance(entry, TableFormat) and entry.read is delimited.read


def data_suffixes() -> tuple[str, ...]:
    """The suffixes of the files that are picked up from a folder or an archive."""
    return tuple(suffix for entry in FORMATS if entry.is_data for suffix in entry.suffixes)


def titles() -> list[str]:
    """What people call the formats that netlab reads, once each."""
    return list(dict.fromkeys(entry.title for entry in FORMATS if entry.is_data))


def read_tables(file: File, options: Options) -> list[Table]:
    """The tables in one file. A file that has no reader of its own is tried as text."""
    require_readable(file)
    entry = format_in(file)
    if isinstance(entry, NetworkFormat) and entry.is_binary:
        return arrays.as_tables(entry.read([file], options), file)
    if not isinstance(entry, TableFormat):
        entry = TEXT
    first, *rest = entry.read(file, options)
    first = replace(first, notes=(*file.notes, *first.notes))
    return [
        replace(table, shape=table.shape or entry.holds, guessed=not table.shape)
        for table in (first, *rest)
    ]


def require_readable(file: File) -> None:
    if why := refusal(file):
        raise NetlabError(why)


def refusal(file: File) -> str | None:
    """What the file is and how to get at its data, if netlab cannot read it as it is."""
    named, shown = format_of(file.name), format_in(file)
    if isinstance(shown, RefusedFormat):
        return f"{file.name} is {shown.title}, which netlab does not read. {shown.advice}."
    if shown.signature and not file.data:
        return f"{file.name} is empty."
    if shown is not named and NetworkFormat in (type(named), type(shown)):
        return f"{file.name} is in the format {shown.title}. End its name in {shown.suffixes[0]}."
    if shown.is_binary and not shown.fits(head_of(file)) and not is_binary(file):
        return (
            f"{file.name} is text, and not in the format {shown.title}. "
            "If it is a table, end its name in .txt."
        )
    return None
