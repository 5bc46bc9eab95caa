"""Which files of a folder or an archive are read, and what is said about the others."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import IO

from netlab._basics.errors import NetlabError, listing
from netlab.io import headings
from netlab.io.files import SETTINGS_FILE, File, base_name, require_room
from netlab.io.formats import parquet, registry
from netlab.io.formats.kinds import HEAD_BYTES, ColumnFormat, RefusedFormat, TableFormat, head_of
from netlab.io.formats.registry import data_suffixes, format_in, format_of
from netlab.io.shape import Shape

ARCHIVE_SUFFIXES = (".zip", ".tar", ".tgz", ".gz")

# Hidden files, a data set's documentation, Spark's marks, and the lock file of an open workbook.
_IGNORED_PREFIXES = (".", "readme", "license", "licence", "citation.", "_success", "~$")


def is_ignored(name: str) -> bool:
    return base_name(name).lower().startswith(_IGNORED_PREFIXES)


def is_data(name: str) -> bool:
    base = base_name(name).lower().removesuffix(".gz")
    return base.endswith(data_suffixes()) or base == SETTINGS_FILE


def other_file(name: str, stream: IO[bytes]) -> File:
    """A file that is not named like data. Only its head is read, unless that shows a graph."""
    file = File(name, stream.read(HEAD_BYTES))
    if not _is_graph(file):
        return file
    chunks = [file.data]
    while chunk := stream.read(2**24):
        chunks.append(chunk)
        require_room(sum(map(len, chunks)), name)
    return File(name, b"".join(chunks))


def _is_graph(file: File) -> bool:
    """Whether the content is of a format that is for graphs only. Notebooks are JSON, too."""
    entry = format_in(file)
    is_general = entry.is_binary or ".json" in entry.suffixes
    return isinstance(entry, TableFormat) and entry.fits(head_of(file)) and not is_general


def sorted_out(members: Iterable[File], container: str, others: list[File]) -> list[File]:
    """The data files of a folder or an archive. The rest are added to ``others``."""
    # A shell makes an empty file for a command's output before the command starts.
    filled = [file for file in members if file.data or _is_named_for_edges(file)]
    suffixes = {file.suffix for file in filled}
    files: list[File] = []
    for file in filled:
        entry = format_of(file.name)
        is_stray = isinstance(entry, ColumnFormat) and entry.belongs_to not in suffixes
        is_stray = is_stray and not format_in(file).signature
        (files if is_data(file.name) and not is_stray else others).append(file)
    return parquet.with_parts_joined(files, container)


def _is_named_for_edges(file: File) -> bool:
    entry = format_of(file.name)
    by_suffix = isinstance(entry, TableFormat) and entry.holds is Shape.EDGES
    return by_suffix or headings.shape_in_title(file.stem) is Shape.EDGES


def in_place_of_data(others: list[File], source: str) -> list[File]:
    """The graphs among the files of a source that has none that is named like data."""
    if graphs := list(filter(_is_graph, others)):
        return graphs
    known = [file for file in others if isinstance(format_in(file), RefusedFormat)]
    known = [file for file in known if not file.name.lower().endswith(ARCHIVE_SUFFIXES)]
    if known:
        likeliest = max(known, key=lambda file: format_in(file).may_hold_edges)
        raise NetlabError(f"{source} holds no data file. {registry.refusal(likeliest)}")
    found = listing(file.name for file in others)
    advice = f" To have one of its other files read, give it by itself: {found}." if others else ""
    raise NetlabError(f"{source} holds no data file ({', '.join(data_suffixes())}).{advice}")


def with_others(files: list[File], others: list[File]) -> list[File]:
    """The files, after a look at those beside them, so that no network is passed over unseen."""
    tables = [file for file in files if file.base_name.lower() != SETTINGS_FILE]
    unread = [file for file in others if isinstance(format_in(file), RefusedFormat)]
    unread = [file for file in unread if format_in(file).may_hold_edges]
    graphs = list(filter(_is_graph, others))
    passed_over = [*graphs, *unread]
    if len(tables) == 1 and not _may_give_edges(tables[0]):
        if graphs:
            return [*files, *graphs]
        if unread:
            raise NetlabError(
                f"{registry.refusal(unread[0])} To read {tables[0].name} without it, give that "
                "file by itself."
            )
        passed_over = others
    if not passed_over:
        return files
    note = f"Passed over, as not named like data: {listing(file.name for file in passed_over)}"
    # Any one of the files may turn out to be an earlier output, but seldom that of the edges.
    carrier = max(tables, key=_may_give_edges, default=None)
    return [replace(file, notes=(note,)) if file is carrier else file for file in files]


def _may_give_edges(file: File) -> bool:
    """Whether a file's format, name or first line speaks of edges."""
    header = re.split(r'[,;\t|"\r]+', head_of(file).partition("\n")[0])
    stated = _is_named_for_edges(file) or headings.endpoint_names(header) is not None
    return stated or format_in(file).may_hold_edges
