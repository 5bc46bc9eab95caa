"""Results, networks and tables as files."""

from collections.abc import Callable, Iterable
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

import pandas as pd

from netlab._basics.errors import NetlabError, listing
from netlab._basics.paths import expanded
from netlab._basics.writing import require_replaceable, whole_file
from netlab.analysis.flagging import Flagging
from netlab.experiment.result import Result
from netlab.export import graph_columns, networks, table_files, workbooks, xml_graphs
from netlab.export.table_files import as_table
from netlab.graph import provenance
from netlab.graph.network import Network

Content: TypeAlias = Result | Network | pd.DataFrame
Writer: TypeAlias = Callable[[Any, BinaryIO], None]

_TABLE_WRITERS: dict[str, Writer] = {
    ".csv": table_files.write_guarded_csv,
    ".xlsx": workbooks.write_excel,
    ".parquet": table_files.write_parquet,
}
_GRAPH_WRITERS: dict[str, Writer] = {
    ".graphml": xml_graphs.write_graphml,
    ".gexf": xml_graphs.write_gexf,
}


def save(content: Content, path: str | Path) -> tuple[str, ...]:
    """Write a result, a network or a table to a file, whole or not at all.

    Args:
        content: a ``Result``, a ``Network`` or a data frame.
        path: the file, whose suffix chooses the format. A data frame can be ``.csv``, ``.xlsx`` or
            ``.parquet``. A result can also be ``.graphml`` or ``.gexf``. A network can be one of
            those two or a ``.zip`` of CSV files, and loads again unchanged.

    Returns:
        Remarks for the user about what was written, such as cells that were changed so that a
        spreadsheet does not run them. Usually there are none.

    Raises:
        NetlabError: if the file cannot be written, or is one that the network was read from.
            For a data frame, that is any network that this process has read.

    Examples:
        >>> import netlab, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     remarks = save(netlab.load("karate"), f"{folder}/karate.zip")
        ...     netlab.load(f"{folder}/karate.zip")
        <Network of 34 nodes; edges {link: 78}; label 'club'>
    """
    path = expanded(path)
    suffix = _suffix(path)
    require_replaceable(path, _inputs(content))
    with whole_file(path) as stream:
        _write(content, suffix, stream)
    return remarks(content, suffix)


def render(content: Content, suffix: str, flagging: Flagging | None = None) -> bytes:
    """The bytes that ``save`` would write. ``flagging`` chooses the ranking in a result's workbook."""
    stream = BytesIO()
    _write(content, suffix, stream, flagging)
    return stream.getvalue()


def remarks(content: Content, suffix: str = ".csv") -> tuple[str, ...]:
    """What a user should be told about the content as a file of this kind."""
    if suffix in _GRAPH_WRITERS and isinstance(content, Network | Result):
        return graph_columns.remarks(content)
    if suffix == ".xlsx" and isinstance(content, Result):
        return workbooks.remarks(content)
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
    _writer(_TABLE_WRITERS | _GRAPH_WRITERS if graph else _TABLE_WRITERS, _suffix(path))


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


def _write(
    content: Content, suffix: str, stream: BinaryIO, flagging: Flagging | None = None
) -> None:
    if isinstance(content, Network):
        _writer({".zip": networks.write_archive} | _GRAPH_WRITERS, suffix)(content, stream)
    elif isinstance(content, Result) and suffix == ".xlsx":
        workbooks.write_predictions(content, stream, flagging)
    elif isinstance(content, Result) and suffix in _GRAPH_WRITERS:
        _GRAPH_WRITERS[suffix](content, stream)
    else:
        writers = _TABLE_WRITERS | _GRAPH_WRITERS if isinstance(content, Result) else _TABLE_WRITERS
        _writer(writers, suffix)(as_table(content), stream)
