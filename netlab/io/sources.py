"""From paths, folders, archives and uploads to a list of named files, all in memory."""

import gzip
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any, TypeAlias

from netlab._basics import limits
from netlab._basics.errors import NetlabError
from netlab._basics.paths import expanded
from netlab.io.files import SETTINGS_FILE, File, read_file, require_room
from netlab.io.formats import members, parquet, registry
from netlab.io.formats.kinds import RefusedFormat
from netlab.io.formats.registry import data_suffixes, format_in

Source: TypeAlias = str | Path | File

_ARCHIVE_ERRORS = (
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
    zlib.error,
    zipfile.BadZipFile,
    tarfile.TarError,
)


def gather(sources: Iterable[Source]) -> list[File]:
    """The files of all the sources, with archives unpacked.

    Of a folder or an archive, only the files that are named like data are kept. Any other that may
    be the network is read or refused if those lack edges, and is otherwise named in a remark.
    """
    files: list[File] = []
    others: list[File] = []
    for source in sources:
        found = len(files), len(others)
        for file in _open(source, others):
            files += _unpack(file, sum(other.size for other in files), others)
        if len(files) == found[0]:
            name = source.name if isinstance(source, File) else str(source)
            files += members.in_place_of_data(others[found[1] :], name)
            del others[found[1] :]
    files = parquet.with_parts_joined(files, "parts")
    return members.with_others(files, others) if others else files


def is_recognised(file: File) -> bool:
    """Whether the file is an archive, the file of saved options, or data as its name says."""
    name = file.base_name.lower()
    if name.endswith((*members.ARCHIVE_SUFFIXES, SETTINGS_FILE)):
        return True
    return name.endswith(data_suffixes()) and not registry.refusal(file)


def _open(source: Source, others: list[File]) -> list[File]:
    if isinstance(source, File):
        limits.require_at_most(len(source.data), limits.UPLOAD_BYTES, "bytes in an upload")
        return [source]
    if not isinstance(source, str | Path):
        raise NetlabError(f"A source is a name, a path or a File, not a {type(source).__name__}.")
    try:
        path = expanded(source)
        if not path.is_dir():
            return [read_file(path)]
        files = members.sorted_out(_folder_members(path), path.resolve().name, others)
        return [replace(file, in_folder=True) for file in files]
    except OSError as error:
        raise NetlabError(f"{error.filename} cannot be read: {error.strerror}.") from error


def _folder_members(folder: Path) -> Iterator[File]:
    """A folder's own files, and the parts of the tables that are folders in it."""
    for entry in sorted(folder.iterdir()):
        if members.is_ignored(entry.name):
            continue
        if entry.is_dir():
            with suppress(PermissionError):
                yield from _parts(entry, folder)
        elif not entry.is_file():
            continue
        elif members.is_data(entry.name):
            yield replace(read_file(entry), name=_own_name(entry, folder))
        else:
            with suppress(PermissionError), entry.open("rb") as stream:
                yield replace(members.other_file(entry.name, stream), origin=entry.resolve())


def _own_name(entry: Path, folder: Path) -> str:
    """A file's name. That of a part of a table starts with its folder, which names the table."""
    inside = f"{folder.resolve().name}/{entry.name}"
    return inside if parquet.is_part(inside) and not parquet.is_part(entry.name) else entry.name


def _parts(folder: Path, top: Path) -> Iterator[File]:
    for entry in sorted(folder.iterdir()):
        name = entry.relative_to(top).as_posix()
        if entry.is_dir() and parquet.is_partition(entry.name):
            yield from _parts(entry, top)
        elif parquet.is_part(name) and not members.is_ignored(name) and entry.is_file():
            yield replace(read_file(entry), name=name)


def _unpack(file: File, bytes_so_far: int, others: list[File]) -> list[File]:
    """An archive's data files, or else the file itself. Earlier files count towards the limit."""
    name = file.name.lower()
    try:
        if name.endswith(".zip"):
            packed = members.sorted_out(_zip_members(file, bytes_so_far), file.stem, others)
        elif name.endswith((".tar", ".tgz", ".tar.gz")):
            stem = file.stem.removesuffix(".tar")
            packed = members.sorted_out(_tar_members(file, bytes_so_far), stem, others)
        elif name.endswith(".gz"):
            packed = [_gunzipped(file, bytes_so_far)]
        else:
            return [file]
    except NetlabError:
        raise
    except _ARCHIVE_ERRORS as error:
        shown = format_in(file)
        if isinstance(shown, RefusedFormat) and shown.suffixes:
            registry.require_readable(file)
        raise NetlabError(f"{file.name} is damaged, encrypted or not an archive.") from error
    files: list[File] = []
    for member in packed:
        parts = tuple(replace(part, origin=file.origin) for part in member.parts)
        member = replace(member, origin=file.origin, in_folder=file.in_folder, parts=parts)
        files += _unpack(member, bytes_so_far + sum(other.size for other in files), others)
    return files


def _member(name: str, size: int, opened: Callable[[], Any]) -> Iterator[File]:
    if not members.is_ignored(name):
        with opened() as stream:
            yield (
                File(name, stream.read(size))
                if members.is_data(name)
                else members.other_file(name, stream)
            )


def _zip_members(file: File, bytes_so_far: int) -> Iterator[File]:
    with zipfile.ZipFile(BytesIO(file.data)) as archive:
        listed = archive.infolist()
        require_room(bytes_so_far + sum(member.file_size for member in listed), file.name)
        for member in listed:
            if not member.is_dir():
                yield from _member(member.filename, member.file_size, partial(archive.open, member))


def _tar_members(file: File, bytes_so_far: int) -> Iterator[File]:
    with tarfile.open(fileobj=BytesIO(file.data)) as archive:
        for member in archive:
            bytes_so_far += member.size
            require_room(bytes_so_far, file.name)
            if member.isfile():
                name = member.name.removeprefix("./")
                yield from _member(name, member.size, partial(archive.extractfile, member))


def _gunzipped(file: File, bytes_so_far: int) -> File:
    # Gzip does not record sizes past 4 GB, so measure it first, without holding it in memory.
    with gzip.GzipFile(fileobj=BytesIO(file.data)) as stream:
        while size := len(stream.read(2**20)):
            bytes_so_far += size
            require_room(bytes_so_far, file.name)
    return File(file.name[: -len(".gz")], gzip.decompress(file.data))
