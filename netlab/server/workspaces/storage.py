"""Where a workspace's bytes are kept: in a private folder, or in a room's memory."""

import hashlib
import ipaddress
import os
import shutil
import threading
from pathlib import Path
from typing import Protocol

import platformdirs
from cachetools import TTLCache

from netlab._basics.errors import NetlabError
from netlab._basics.paths import expanded
from netlab._basics.writing import whole_file

ROOM_BYTES = 4 * 2**30
VISITOR_BYTES = 2**30
ROOM_HOURS = 12


class Storage(Protocol):
    """One visitor's bytes, by name. The names are netlab's own, and never a user's text."""

    @property
    def description(self) -> str:
        """Where and for how long the bytes are kept, as the end of a sentence."""

    def names(self) -> list[str]: ...

    def read(self, name: str) -> bytes | None: ...

    def write(self, name: str, data: bytes) -> None: ...

    def delete(self, name: str) -> None: ...

    def clear(self) -> None: ...


class FolderStorage:
    """A folder that only its owner can read. It is made when the first file is written."""

    description = "on this computer, until you forget it"

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def names(self) -> list[str]:
        return [path.name for path in self.folder.glob("[!.]*")]

    def read(self, name: str) -> bytes | None:
        try:
            return (self.folder / name).read_bytes()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise NetlabError(f"Your workspace cannot be read: {error.strerror}.") from error

    def write(self, name: str, data: bytes) -> None:
        try:
            self.folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise NetlabError(f"Your workspace cannot be saved: {error.strerror}.") from error
        with whole_file(self.folder / name) as stream:
            stream.write(data)
        (self.folder / name).chmod(0o600)

    def delete(self, name: str) -> None:
        (self.folder / name).unlink(missing_ok=True)

    def clear(self) -> None:
        if self.folder.exists():
            shutil.rmtree(self.folder)


class Room:
    """Every visitor's bytes, in memory. A full room refuses more; it drops nobody's work."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.visitors: TTLCache[str, dict[str, bytes]] = TTLCache(float("inf"), ROOM_HOURS * 3600)


class MemoryStorage:
    """One visitor's part of a room. Each use starts its hours again."""

    description = f"in the server's memory, until it stops or you are away for {ROOM_HOURS} hours"

    def __init__(self, room: Room, token: str) -> None:
        self.room = room
        self.token = token

    def names(self) -> list[str]:
        return list(self._held())

    def read(self, name: str) -> bytes | None:
        return self._held().get(name)

    def write(self, name: str, data: bytes) -> None:
        with self.room.lock:
            held = self._held()
            growth = len(data) - len(held.get(name, b""))
            if growth + _size(held) > VISITOR_BYTES:
                raise NetlabError(
                    f"A workspace on this server holds {VISITOR_BYTES / 2**30:g} GB at most. "
                    "Remove a network first."
                )
            if growth + sum(map(_size, self.room.visitors.values())) > ROOM_BYTES:
                raise NetlabError("This server has no room for more. Remove a network first.")
            self.room.visitors[self.token] = held | {name: data}

    def delete(self, name: str) -> None:
        with self.room.lock:
            self._held().pop(name, None)

    def clear(self) -> None:
        with self.room.lock:
            self.room.visitors.pop(self.token, None)

    def _held(self) -> dict[str, bytes]:
        with self.room.lock:
            held = self.room.visitors.get(self.token, {})
            if held:
                self.room.visitors[self.token] = held
            return held


def _size(held: dict[str, bytes]) -> int:
    return sum(map(len, held.values()))


_ROOM = Room()


def storage_for(token: str, address: str | None) -> Storage:
    """The storage of the browser with this token, on a server that listens at this address."""
    if not _is_loopback(address) or (folder := _writable_folder()) is None:
        return MemoryStorage(_ROOM, token)
    # A listing of the folder must not give the token away.
    return FolderStorage(folder / hashlib.sha256(token.encode()).hexdigest()[:32])


def _is_loopback(address: str | None) -> bool:
    try:
        return address == "localhost" or ipaddress.ip_address(address or "").is_loopback
    except ValueError:
        return False


def _writable_folder() -> Path | None:
    default = platformdirs.user_data_path("netlab") / "workspaces"
    folder = expanded(os.environ.get("NETLAB_WORKSPACES") or default)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None
