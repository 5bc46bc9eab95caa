"""Whether a dropped file can be part of a network, and whether it is the rest of an earlier one."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any, TypeAlias

from netlab import io
from netlab._basics.errors import NetlabError
from netlab.graph.network import Network
from netlab.io.formats.registry import format_of
from netlab.io.shape import Shape
from netlab.io.sources import gather, is_recognised
from netlab.server.workspaces.reading import Reading, answered
from netlab.server.workspaces.workspace import KeptFile

Read: TypeAlias = Callable[[Sequence[KeptFile], Mapping[str, Any]], Reading]

_MOST_QUESTIONS = 3


def refusal(file: io.File) -> str | None:
    """Why a file can be no part of a network, whatever the options and the other files are."""
    is_empty = not file.data.strip()
    try:
        if is_recognised(file) and not is_empty:
            gather([file])
        else:
            io.read(file)
    except io.Question:
        return None
    except NetlabError as error:
        return f"{file.name} is empty." if is_empty else str(error)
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


def are_halves(
    old: Sequence[KeptFile], new: Sequence[KeptFile], options: Mapping[str, Any], read: Read
) -> bool:
    """Whether each set of files lacks the labels or the edges, and the other has them for it.

    Nodes are counted and not compared: a matrix, or labels one a line, get their ids only when the
    files are read together. ``options`` are the corrections to the ``old`` files.
    """
    apart = [_likeliest(old, options, read), _likeliest(new, {}, read)]
    halves = [each.network for each in apart if each.network is not None]
    if len(halves) < 2 or any(map(_is_whole, halves)):
        return False
    together = _likeliest((*old, *new), options, read)
    if together.network is None or _left_out(together) > sum(map(_left_out, apart)):
        return False
    sizes = list(map(len, halves))
    common = sum(sizes) - len(together.network)
    complete = _is_whole(together.network) or sum(map(_has_edges, halves)) == 1
    return complete and common > max(sizes) / 2


def _likeliest(files: Sequence[KeptFile], options: Mapping[str, Any], read: Read) -> Reading:
    """The files as they would be read if each question got its first answer."""
    found = read(files, options)
    for _ in range(_MOST_QUESTIONS):
        if isinstance(found.fault, io.Question):
            options = answered(options, found.fault.answers[0])
            found = read(files, options)
    return found


def _has_edges(network: Network) -> bool:
    return any(map(len, network.edges.values()))


def _is_whole(network: Network) -> bool:
    return _has_edges(network) and bool(network.label_columns)


def _left_out(reading: Reading) -> int:
    return sum(table.shape is Shape.LEFT_OUT for table in reading.tables)
