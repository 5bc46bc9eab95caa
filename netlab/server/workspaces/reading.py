"""Read a visitor's files so that a failure still shows what can be corrected."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import PurePosixPath
from typing import Any, Self

import pyarrow as pa

from netlab import io
from netlab._basics.errors import NetlabError
from netlab.graph.network import Network
from netlab.io.formats.registry import format_of
from netlab.io.sources import gather, is_recognised
from netlab.io.tables import Table, Tables
from netlab.server.workspaces.workspace import KeptFile

_PREVIEW_ROWS = 5
_PREVIEW_COLUMNS = 40
_ROLES = {role.name for role in fields(io.Columns)} | {"not_features"}


@dataclass(frozen=True, eq=False)
class Preview:
    """The top of a table, and the roles that its columns were given."""

    file: str
    rows: int
    columns: list[str]
    roles: io.Columns
    head: pa.Table

    @classmethod
    def of(cls, table: Table) -> Self:
        rows = pa.array(range(min(len(table), _PREVIEW_ROWS)), pa.int32())
        head = table.cells.select(table.names[:_PREVIEW_COLUMNS]).take(rows)
        return cls(table.file, len(table), table.names, table.roles, head)


@dataclass(frozen=True, eq=False)
class Reading:
    """A network or the reason why there is none, beside as much of its tables as could be read."""

    network: Network | None
    error: str | None
    nodes: Preview | None
    edges: Preview | None

    @property
    def nbytes(self) -> int:
        return self.network.nbytes if self.network else 0


def read(kept: Sequence[KeptFile], options: Mapping[str, Any]) -> Reading:
    files = [file.read() for file in kept]
    tables = network = fault = None
    try:
        tables = io.read(*files, **options)
        network = io.assemble(tables)
    except NetlabError as error:
        fault = str(error)
    if tables is None and (tables := _with_guessed_roles(files, options)) is None:
        return Reading(None, fault, None, None)
    nodes = None if tables.nodes is None else Preview.of(tables.nodes)
    return Reading(network, fault, nodes, Preview.of(tables.edges[0]) if tables.edges else None)


def _with_guessed_roles(files: Sequence[io.File], options: Mapping[str, Any]) -> Tables | None:
    """The tables as they are without the roles that were chosen, one of which may be the fault."""
    if _ROLES & set(options):
        with suppress(NetlabError):
            return io.read(*files, **{key: options[key] for key in set(options) - _ROLES})
    return None


def refusal(file: io.File) -> str | None:
    """Why a file can be no part of a network, whatever the options and the other files are."""
    if not file.data.strip():
        return f"{file.name} is empty."
    try:
        if is_recognised(file):
            gather([file])
        else:
            io.read(file)
    except NetlabError as error:
        return str(error)
    return None


def are_one_format(files: Sequence[KeptFile], others: Sequence[KeptFile]) -> bool:
    """Whether two sets of files are parts of one network, in a format that takes several files."""
    return any(_goes_with(a, b) or _goes_with(b, a) for a in files for b in others)


def _goes_with(file: KeptFile, other: KeptFile) -> bool:
    entry = format_of(file.name)
    if entry.names_parts and other.name.encode() in file.read().data:
        return True
    same_stem = PurePosixPath(file.name.lower()).stem == PurePosixPath(other.name.lower()).stem
    return entry.is_part and same_stem


def are_halves(one: Network | None, other: Network | None) -> bool:
    """Whether one has only the labels and the other only the edges, of mostly the same nodes."""
    if one is None or other is None:
        return False
    common = one.ids.isin(other.ids).sum()
    return bool(common > max(len(one), len(other)) / 2) and any(
        not any(map(len, nodes.edges.values())) and not links.label_columns
        for nodes, links in ((one, other), (other, one))
    )
