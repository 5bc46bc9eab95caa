"""From paths, folders, archives and uploads to a list of named files, all in memory."""

import gzip
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from io import BytesIO
from pathlib import Path, PureWindowsPath
from typing import TypeAlias

from netlab._basics import limits
from netlab._basics.errors import NetlabError
from netlab._basics.paths import expanded

SETTINGS_FILE = "netlab.toml"
WORKSPACE_FILE = "netlab-workspace.json"
DATA_SUFFIXES = (
    *(".csv", ".tsv", ".tab", ".txt", ".dat", ".edges", ".edgelist", ".nodes", ".labels"),
    *(".arff", ".rn", ".content", ".cites", ".xlsx", ".xlsm", ".xls", ".ods", ".parquet", ".npz"),
    *(".graphml", ".gml", ".gexf", ".net", ".clu", ".json", ".cyjs", ".sif", ".adjlist"),
)
_PAPERWORK = ("readme", "license", "licence", "citation.", "~$")
_DAMAGE = (OSError, EOFError, RuntimeError, ValueError, zlib.error)


@dataclass(frozen=True)
class File:
    """A file's name and bytes, such as an upload. The name is never opened as a path.

    ``origin`` is the file or archive on disk that the bytes came from, if there is one.
    ``in_folder`` says that the file was not named, but found in a folder that was.
    """

    name: str
    data: bytes = field(repr=False)
    origin: Path | None = field(default=None, kw_only=True, repr=False, compare=False)
    in_folder: bool = field(default=False, kw_only=True, repr=False, compare=False)

    @property
    def base_name(self) -> str:
        return base_name(self.name)

    @property
    def suffix(self) -> str:
        return Path(self.base_name).suffix.lower()

    @property
    def stem(self) -> str:
        return Path(self.base_name).stem

    def beside(self, name: str) -> "File | None":
        """The file of this base name in the same folder. Only a file on disk has a folder."""
        return None


@dataclass(frozen=True)
class _StoredFile(File):
    folder: Path

    def beside(self, name: str) -> File | None:
        path = self.folder / base_name(name)
        return _read(path) if path.is_file() else None


Source: TypeAlias = str | Path | File


def base_name(name: str) -> str:
    """The last part of a path that was written on any system."""
    return PureWindowsPath(name).name


def gather(sources: Iterable[Source]) -> list[File]:
    """The sources' files. Of a folder or an archive, only those that are named like data."""
    files: list[File] = []
    for source in sources:
        found = len(files)
        for file in _open(source):
            files += _unpack(file, spent=sum(len(other.data) for other in files))
        if len(files) == found:
            name = source.name if isinstance(source, File) else source
            raise NetlabError(f"{name} holds no data file ({', '.join(DATA_SUFFIXES)}).")
    return files


def origins(files: Iterable[File]) -> tuple[Path, ...]:
    """The paths on disk that these files came from, once each."""
    return tuple(dict.fromkeys(file.origin for file in files if file.origin))


def _open(source: Source) -> list[File]:
    if isinstance(source, File):
        limits.require_at_most(len(source.data), limits.UPLOAD_BYTES, "bytes in an upload")
        return [source]
    if not isinstance(source, str | Path):
        raise NetlabError(f"A source is a name, a path or a File, not a {type(source).__name__}.")
    try:
        path = expanded(source)
        if not path.is_dir():
            return [_read(path)]
        # A shell makes an empty file for a command's output before the command starts.
        return [
            replace(_read(entry), in_folder=True)
            for entry in sorted(path.iterdir())
            if _is_data(entry.name) and entry.is_file() and entry.stat().st_size
        ]
    except OSError as error:
        raise NetlabError(f"{error.filename} cannot be read: {error.strerror}.") from error


def _read(path: Path) -> File:
    require_room(path.stat().st_size, path.name)
    return _StoredFile(path.name, path.read_bytes(), path.parent, origin=path.resolve())


def _is_data(name: str) -> bool:
    base = base_name(name).lower().removesuffix(".gz")
    named_like_data = base.endswith(DATA_SUFFIXES) or base == SETTINGS_FILE
    return named_like_data and not base.startswith((".", *_PAPERWORK))


def require_room(size: int, name: str) -> None:
    if size > limits.UNPACKED_BYTES:
        raise NetlabError(
            f"{name} is past netlab's limit of {limits.UNPACKED_BYTES / 2**30:g} GB unpacked."
        )
    limits.require_memory(size, f"Reading {name}")


def _unpack(file: File, spent: int) -> list[File]:
    """An archive's data files, or else the file itself. ``spent`` bytes are unpacked already."""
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
        packed = list(members(file, spent))
    except NetlabError:
        raise
    except (*_DAMAGE, zipfile.BadZipFile, tarfile.TarError) as error:
        raise NetlabError(f"{file.name} is damaged, encrypted or not an archive.") from error
    files: list[File] = []
    for member in packed:
        unpacked = sum(len(other.data) for other in files)
        member = replace(member, origin=file.origin, in_folder=file.in_folder)
        files += _unpack(member, spent + unpacked)
    return files


def _zip_members(file: File, spent: int) -> Iterator[File]:
    with zipfile.ZipFile(BytesIO(file.data)) as archive:
        members = archive.infolist()
        require_room(spent + sum(member.file_size for member in members), file.name)
        for member in members:
            if _is_data(member.filename) and not member.is_dir():
                with archive.open(member) as stream:
                    yield File(member.filename, stream.read(member.file_size))


def _tar_members(file: File, spent: int) -> Iterator[File]:
    with tarfile.open(fileobj=BytesIO(file.data)) as archive:
        for member in archive:
            spent += member.size
            require_room(spent, file.name)
            if _is_data(member.name) and member.isfile():
                stream = archive.extractfile(member)
                assert stream is not None
                yield File(member.name, stream.read())


def _gzip_members(file: File, spent: int) -> Iterator[File]:
    # Gzip does not record sizes past 4 GB, so measure it first, without holding it in memory.
    with gzip.GzipFile(fileobj=BytesIO(file.data)) as stream:
        while size := len(stream.read(2**20)):
            spent += size
            require_room(spent, file.name)
    yield File(file.name[: -len(".gz")], gzip.decompress(file.data))
