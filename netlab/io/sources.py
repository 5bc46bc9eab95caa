"""From paths, folders, archives and uploads to a list of named files, all in memory."""

import gzip
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import TypeAlias

from netlab._basics import limits
from netlab._basics.errors import NetlabError
from netlab._basics.paths import expanded
from netlab.io.files import SETTINGS_FILE, File, base_name, read_file, require_room
from netlab.io.formats.registry import data_suffixes

Source: TypeAlias = str | Path | File

_ARCHIVE_SUFFIXES = (".zip", ".tar", ".tgz", ".gz")

# Hidden files, a data set's documentation, and the lock file of an open workbook.
_IGNORED_PREFIXES = (".", "readme", "license", "licence", "citation.", "~$")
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

    Of a folder or an archive, only the files that are named like data are kept.
    """
    files: list[File] = []
    for source in sources:
        found = len(files)
        for file in _open(source):
            files += _unpack(file, bytes_so_far=sum(len(other.data) for other in files))
        if len(files) == found:
            name = source.name if isinstance(source, File) else source
            raise NetlabError(f"{name} holds no data file ({', '.join(data_suffixes())}).")
    return files


def is_recognised(file: File) -> bool:
    """Whether the file is named like data, an archive, or the file of saved options."""
    return file.base_name.lower().endswith((*data_suffixes(), *_ARCHIVE_SUFFIXES, SETTINGS_FILE))


def _open(source: Source) -> list[File]:
    if isinstance(source, File):
        limits.require_at_most(len(source.data), limits.UPLOAD_BYTES, "bytes in an upload")
        return [source]
    if not isinstance(source, str | Path):
        raise NetlabError(f"A source is a name, a path or a File, not a {type(source).__name__}.")
    try:
        path = expanded(source)
        if not path.is_dir():
            return [read_file(path)]
        # A shell makes an empty file for a command's output before the command starts.
        return [
            replace(read_file(entry), in_folder=True)
            for entry in sorted(path.iterdir())
            if _is_data(entry.name) and entry.is_file() and entry.stat().st_size
        ]
    except OSError as error:
        raise NetlabError(f"{error.filename} cannot be read: {error.strerror}.") from error


def _is_data(name: str) -> bool:
    base = base_name(name).lower().removesuffix(".gz")
    named_like_data = base.endswith(data_suffixes()) or base == SETTINGS_FILE
    return named_like_data and not base.startswith(_IGNORED_PREFIXES)


def _unpack(file: File, bytes_so_far: int) -> list[File]:
    """An archive's data files, or else the file itself. Earlier files count towards the limit."""
    name = file.name.lower()
    if name.endswith(".zip"):
        members = _zip_members
    elif name.endswith((".tar", ".tgz", ".tar.gz")):
        members = _tar_members
    elif name.endswith(".gz"):
        members = _gzip_members
    else:
        return [file]
    try:
        packed = list(members(file, bytes_so_far))
    except NetlabError:
        raise
    except _ARCHIVE_ERRORS as error:
        raise NetlabError(f"{file.name} is damaged, encrypted or not an archive.") from error
    files: list[File] = []
    for member in packed:
        unpacked = sum(len(other.data) for other in files)
        member = replace(member, origin=file.origin, in_folder=file.in_folder)
        files += _unpack(member, bytes_so_far + unpacked)
    return files


def _zip_members(file: File, bytes_so_far: int) -> Iterator[File]:
    with zipfile.ZipFile(BytesIO(file.data)) as archive:
        members = archive.infolist()
        require_room(bytes_so_far + sum(member.file_size for member in members), file.name)
        for member in members:
            if _is_data(member.filename) and not member.is_dir():
                with archive.open(member) as stream:
                    yield File(member.filename, stream.read(member.file_size))


def _tar_members(file: File, bytes_so_far: int) -> Iterator[File]:
    with tarfile.open(fileobj=BytesIO(file.data)) as archive:
        for member in archive:
            bytes_so_far += member.size
            require_room(bytes_so_far, file.name)
            if _is_data(member.name) and member.isfile():
                stream = archive.extractfile(member)
                assert stream is not None
                yield File(member.name, stream.read())


def _gzip_members(file: File, bytes_so_far: int) -> Iterator[File]:
    # Gzip does not record sizes past 4 GB, so measure it first, without holding it in memory.
    with gzip.GzipFile(fileobj=BytesIO(file.data)) as stream:
        while size := len(stream.read(2**20)):
            bytes_so_far += size
            require_room(bytes_so_far, file.name)
    yield File(file.name[: -len(".gz")], gzip.decompress(file.data))
