"""A named file in memory, which is what every reader is given."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

from netlab._basics import limits
from netlab._basics.errors import NetlabError

SETTINGS_FILE = "netlab.toml"
WORKSPACE_FILE = "netlab-workspace.json"


@dataclass(frozen=True)
class File:
    """A file's name and bytes, such as an upload. The name is never opened as a path.

    Args:
        name: the file's name, whose suffix says its format.
        data: the file's content.
        origin: the file or archive on disk that the bytes came from, if there is one.
        in_folder: whether the file was found in a folder, rather than named by the caller.
        parts: the files of a table that is stored as a folder. ``data`` is then the first one's.
        notes: remarks on the files that were passed over beside this one.

    Examples:
        >>> import netlab
        >>> len(netlab.load(File("edges.csv", b"source,target\\na,b\\n")))
        2
    """

    name: str
    data: bytes = field(repr=False)
    origin: Path | None = field(default=None, kw_only=True, repr=False, compare=False)
    in_folder: bool = field(default=False, kw_only=True, repr=False, compare=False)
    parts: tuple["File", ...] = field(default=(), kw_only=True, repr=False)
    notes: tuple[str, ...] = field(default=(), kw_only=True, repr=False, compare=False)

    @property
    def size(self) -> int:
        """The number of bytes, in all its parts."""
        return sum(len(part.data) for part in self.parts or [self])

    @property
    def base_name(self) -> str:
        """The name without any folders."""
        return base_name(self.name)

    @property
    def suffix(self) -> str:
        """The last suffix in lower case, such as ``.csv``."""
        return Path(self.base_name).suffix.lower()

    @property
    def stem(self) -> str:
        """The base name without its last suffix."""
        return Path(self.base_name).stem

    def beside(self, name: str) -> "File | None":
        """The file called ``name`` in the same folder on disk, or None if there is none."""
        return None


@dataclass(frozen=True)
class _StoredFile(File):
    folder: Path

    def beside(self, name: str) -> File | None:
        path = self.folder / base_name(name)
        return read_file(path) if path.is_file() else None


def base_name(name: str) -> str:
    """The last part of a path that was written on any system."""
    return PureWindowsPath(name).name


def origins(files: Iterable[File]) -> tuple[Path, ...]:
    """The paths on disk that these files came from, once each."""
    stored = (part for file in files for part in file.parts or [file])
    return tuple(dict.fromkeys(file.origin for file in stored if file.origin))


def read_file(path: Path) -> File:
    require_room(path.stat().st_size, path.name)
    return _StoredFile(path.name, path.read_bytes(), path.parent, origin=path.resolve())


def require_room(size: int, name: str) -> None:
    """Refuse ``size`` bytes if they are past the limit on unpacked data, or the free memory."""
    if size > limits.UNPACKED_BYTES:
        raise NetlabError(
            f"{name} is past netlab's limit of {limits.UNPACKED_BYTES / 2**30:g} GB unpacked."
        )
    limits.require_memory(size, f"Reading {name}")
