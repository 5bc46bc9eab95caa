"""The file formats. A format is one reader and one entry in ``FORMATS``."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import PurePosixPath

from netlab._basics.errors import NetlabError
from netlab.io.files import File, base_name
from netlab.io.formats import delimited, frames, graph_texts, linqs, netkit, npz, pajek, xml_graphs
from netlab.io.options import Options
from netlab.io.shape import Shape
from netlab.io.tables import Table, Tables


@dataclass(frozen=True)
class Format:
    """A kind of file. Each subclass has one way of calling a reader.

    Attributes:
        title: what people call the format.
        suffixes: how the names of its files end, in lower case.
        is_data: whether such a file is picked up from a folder or an archive.
        is_part: whether the file is one of several with the same stem that make a network.
        names_parts: whether the file's text names the other files of its network.
    """

    title: str
    suffixes: tuple[str, ...]
    _: KW_ONLY
    is_data: bool = True
    is_part: bool = False
    names_parts: bool = False


@dataclass(frozen=True)
class TableFormat(Format):
    """Each file is read by itself into tables, and may go with files of other formats.

    ``holds`` says whether the tables are of nodes or of edges, if the suffix settles that.
    """

    read: Callable[[File, Options], list[Table]]
    holds: Shape | None = None


@dataclass(frozen=True)
class NetworkFormat(Format):
    """The reader is given all the files at once, and returns the whole network's tables."""

    read: Callable[[Sequence[File], Options], Tables]


@dataclass(frozen=True)
class ColumnFormat(Format):
    """The reader adds a column to the node table of a file whose suffix is ``belongs_to``."""

    read: Callable[[Table, File, Options], Table]
    belongs_to: str


@dataclass(frozen=True)
class RefusedFormat(Format):
    """There is no reader. It is listed so that its files are not misread as delimited text."""

    is_data: bool = False


TEXT = TableFormat("text", (".txt", ".dat"), delimited.read)
"""The format of a file whose suffix is not listed, too."""

FORMATS: list[Format] = [
    TableFormat("CSV", (".csv",), delimited.read),
    TableFormat("TSV", (".tsv", ".tab"), delimited.read),
    TEXT,
    TableFormat("text", (".edges", ".edgelist"), delimited.read, holds=Shape.EDGES),
    TableFormat("text", (".nodes", ".labels"), delimited.read, holds=Shape.NODES),
    NetworkFormat("NetKit", (".arff",), netkit.read, is_part=True, names_parts=True),
    TableFormat("NetKit", (".rn",), delimited.read, holds=Shape.EDGES, is_part=True),
    NetworkFormat("LINQS", (".content", ".cites"), linqs.read, is_part=True),
    TableFormat("Excel", (".xlsx", ".xlsm", ".xls", ".ods"), frames.read_excel),
    TableFormat("Parquet", (".parquet",), frames.read_parquet),
    NetworkFormat("npz", (".npz",), npz.read),
    TableFormat("GraphML", (".graphml",), xml_graphs.read_graphml),
    TableFormat("GraphML", (".xml",), xml_graphs.read_graphml, is_data=False),
    TableFormat("GML", (".gml",), graph_texts.read_gml),
    TableFormat("GEXF", (".gexf",), xml_graphs.read_gexf),
    TableFormat("Pajek", (".net",), pajek.read),
    ColumnFormat("Pajek", (".clu",), pajek.with_partition, belongs_to=".net", is_part=True),
    TableFormat("node-link JSON", (".json",), graph_texts.read_node_link),
    TableFormat("Cytoscape JSON", (".cyjs",), graph_texts.read_cytoscape),
    TableFormat("SIF", (".sif",), graph_texts.read_sif),
    TableFormat("adjacency list", (".adjlist",), graph_texts.read_adjacency_list),
    RefusedFormat("matrix", (".npy", ".mat", ".mtx")),
    RefusedFormat("pickle", (".pkl", ".pickle", ".gpickle", ".pt")),
    RefusedFormat("document", (".dot", ".html", ".pdf")),
]


def format_of(file_name: str) -> Format:
    """The format that a file's suffix stands for."""
    suffix = PurePosixPath(base_name(file_name)).suffix.lower()
    return next((entry for entry in FORMATS if suffix in entry.suffixes), TEXT)


def data_suffixes() -> tuple[str, ...]:
    """The suffixes of the files that are picked up from a folder or an archive."""
    return tuple(suffix for entry in FORMATS if entry.is_data for suffix in entry.suffixes)


def titles() -> list[str]:
    """What people call the formats that netlab reads, once each."""
    return list(dict.fromkeys(entry.title for entry in FORMATS if entry.is_data))


def read_tables(file: File, options: Options) -> list[Table]:
    """The tables in one file. A file that has no reader of its own is tried as text."""
    entry = format_of(file.name)
    if not isinstance(entry, TableFormat):
        entry = TEXT
    return [
        replace(table, shape=table.shape or entry.holds, guessed=not table.shape)
        for table in entry.read(file, options)
    ]


def require_readable(file: File) -> None:
    if isinstance(format_of(file.name), RefusedFormat):
        raise NetlabError(f"{file.name}: netlab does not read this format. Save it as CSV.")
