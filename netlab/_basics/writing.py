"""Files that are written whole or not at all, and never over an input."""

import os
import secrets
import signal
import stat
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, NoReturn

from netlab._basics.errors import NetlabError

_NEW_FILE_MODE = 0o666
_OWNER_ONLY = 0o600


def require_replaceable(path: Path, inputs: Iterable[str | Path] = ()) -> None:
    """Refuse a path that is one of the inputs, or that the system would not let us write."""
    if any(_same_file(path, source) for source in inputs):
        raise NetlabError(f"{path} is an input, and would be lost. Give the output another name.")
    with _reporting_failure(path):
        folder = Path(os.path.realpath(path)).parent
        if path.is_dir() or not (_is_device(path) or folder.is_dir()):
            raise NetlabError(
                f"{path} cannot be written: it is a folder, or is in one that is not there."
            )
        if path.exists() and not os.access(path, os.W_OK):
            raise NetlabError(f"{path} cannot be written: it is read-only.")
        if not _is_device(path):
            # Only an attempt tells: permissions say nothing of quotas or of network drives.
            tempfile.TemporaryFile(dir=folder).close()


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """A stream whose content takes the place of the file only once it is complete.

    A file that is replaced keeps its permissions.
    """
    with (
        _reporting_failure(path),
        _unwinding_on_termination(),
        path.open("wb") if _is_device(path) else _draft_of(path) as stream,
    ):
        yield stream


@contextmanager
def _draft_of(path: Path) -> Iterator[BinaryIO]:
    """A hidden file beside this one, which takes its place if nothing goes wrong."""
    path = Path(os.path.realpath(path))
    old = path.stat() if path.exists() else None
    draft = path.with_name(f".netlab-{secrets.token_hex(8)}.part")
    opener = partial(os.open, mode=_OWNER_ONLY if old else _NEW_FILE_MODE)
    try:
        with open(draft, "xb", opener=opener) as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())  # Some disks say only now that they are full.
        if old:
            _copy_permissions(old, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _copy_permissions(old: os.stat_result, draft: Path) -> None:
    mode = stat.S_IMODE(old.st_mode)
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)  # Only an administrator may do this.
    if draft.stat().st_gid != old.st_gid:
        mode &= ~stat.S_IRWXG  # What was granted to one group must not pass to another.
    with suppress(PermissionError):  # A memory stick may have no permissions to set.
        draft.chmod(mode)


def _same_file(path: Path, other: str | Path) -> bool:
    try:
        return path.samefile(other)
    except OSError:
        return False


def _is_device(path: Path) -> bool:
    """Whether it is a device or a pipe, such as /dev/null, which is written to and not replaced."""
    return path.exists() and not path.is_file()


@contextmanager
def _reporting_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise NetlabError(f"{path} cannot be written: {error.strerror or error}.") from error


class _Terminated(BaseException):
    """SIGTERM arrived during a write."""


def _raise_terminated(*_: object) -> NoReturn:
    raise _Terminated


@contextmanager
def _unwinding_on_termination() -> Iterator[None]:
    """Let SIGTERM end the process as it would have, but only after the drafts are removed.

    A program that handles the signal itself is left to do so. Only the main thread gets signals.
    """
    in_main_thread = threading.current_thread() is threading.main_thread()
    if not in_main_thread or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGTERM, _raise_terminated)
    try:
        yield
    except _Terminated:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTERM)
        raise
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
