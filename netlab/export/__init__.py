"""Results, networks and tables as files."""

from collections.abc import Callable, Iterable
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

import pandas as pd

from netlab._basics.errors import NetlabError, listing
from netlab._basics.paths import expanded
from netlab._basics.writing import require_replaceable, whole_file
from netlab.experiment.result import Result
from netlab.export import graphs, networks, table_files, workbooks, xml_graphs
from netlab.export.table_files import as_table
from netlab.graph import provenance
from netlab.graph.network import Network

Content: TypeAlias = Result | Network | pd.DataFrame
Writer: TypeAlias = Callable[[Any, BinaryIO], None]

_OF_TABLES: dict[str, Writer] = {
    ".csv": table_files.write_guarded_csv,
    ".xlsx": workbooks.write_excel,
    ".parquet": table_files.write_parquet,
}
_OF_GRAPHS: dict[str, Writer] = {
    ".graphml": xml_graphs.write_graphml,
    ".gexf": xml_graphs.write_gexf,
}
_OF_RESULTS: dict[str, Writer] = {".xlsx": workbooks.write_predictions} | _OF_GRAPHS


def save(content: Content, path: str | Path) -> tuple[str, ...]:
    """Write a file, whole or not at all, in the format of its suffix. Returns any remarks.

    A result can be ``.csv``, ``.xlsx``, ``.parquet``, ``.graphml`` or ``.gexf``. A network can be
    one of the last two, or a ``.zip`` of CSV files, from which it loads again unchanged.

    Raises:
        NetlabError: if the file cannot be written, or is one that the network was read from.
            For a data frame, that is any network that this process has read.
    """
    path = expanded(path)
    suffix = _suffix(path)
    require_replaceable(path, _inputs(content))
    with whole_file(path) as stream:
        _write(content, suffix, stream)
    return remarks(content, suffix)


def render(content: Content, suffix: str) -> bytes:
    """The bytes that ``save`` would write."""
    stream = BytesIO()
    _write(content, suffix, stream)
    return stream.getvalue()


def remarks(content: Content, suffix: str = ".csv") -> tuple[str, ...]:
    """What a user should be told about the content as a file of this kind."""
    if suffix in _OF_GRAPHS and isinstance(content, Network | Result):
        return graphs.remarks(content)
    if suffix == ".csv" and not isinstance(content, Network):
        return table_files.guarded(as_table(content))[1]
    return ()


def require_writable(path: Path, *, graph: bool = False, inputs: Iterable[str | Path] = ()) -> None:
    """Refuse a path that a table or a result cannot be saved under, before the work that makes it.

    Args:
        graph: whether the content could be a graph file, as a result can.
        inputs: files that must not be replaced, such as ``network.read_from``.
    """
    require_replaceable(path, inputs)
    _writer(_OF_TABLES | _OF_GRAPHS if graph else _OF_TABLES, _suffix(path))


def _inputs(content: Content) -> tuple[Path, ...]:
    if isinstance(content, Result):
        return content.trial.network.read_from
    if isinstance(content, Network):
        return content.read_from
    return provenance.files_read()


def _suffix(path: Path) -> str:
    return ".csv" if path.suffix.lower() in ("", ".txt") else path.suffix.lower()


def _writer(writers: dict[str, Writer], suffix: str) -> Writer:
    if suffix not in writers:
        raise NetlabError(f"The file's name must end in one of {listing(writers)}, not {suffix!r}.")
    return writers[suffix]


def _write(content: Content, suffix: str, stream: BinaryIO) -> None:
    if isinstance(content, Network):
        _writer({".zip": networks.write_archive} | _OF_GRAPHS, suffix)(content, stream)
    elif isinstance(content, Result) and suffix in _OF_RESULTS:
        _OF_RESULTS[suffix](content, stream)
    else:
        writers = _OF_TABLES | _OF_GRAPHS if isinstance(content, Result) else _OF_TABLES
        _writer(writers, suffix)(as_table(content), stream)
