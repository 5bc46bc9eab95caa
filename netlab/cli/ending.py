"""How a command ends when it cannot finish: with one message, and the conventional status."""

import os
import signal
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from types import FrameType
from typing import NoReturn

from netlab._basics.errors import NetlabError

STOP_SIGNALS = tuple(
    signal.Signals[name] for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
)
"""Ctrl-C, ``kill``, and the closing of the terminal, which Windows does not signal."""

_FAILED = 2
_BY_SIGNAL = 128
"""A shell reports a process that a signal ended as 128 plus the signal's number."""

_SIGPIPE = 13
_SECONDS_TO_CLEAN_UP = 3.0


class ReaderLeft(BaseException):
    """Whoever read standard output has closed it, as ``head`` does. That needs no message."""


class _Stopped(BaseException):
    """A signal asked the command to stop. On its way up, this removes drafts and ends workers."""


@contextmanager
def one_message(signals: Sequence[signal.Signals]) -> Iterator[None]:
    """End the process properly if the block fails, or if one of these signals arrives.

    A fault in the program keeps its traceback. Notes on an exception are added to its message.
    """
    received: list[signal.Signals] = []
    try:
        with _raising_on(signals, received):
            yield
    except BaseException as error:
        # The signal decides, since a library may have turned its exception into another.
        if received:
            _exit(f"Stopped by {received[0].name}.", error, _BY_SIGNAL + received[0])
        match error:
            case ReaderLeft():
                _drop_unwritable_output()
                sys.exit(_BY_SIGNAL + _SIGPIPE)
            case NetlabError():
                _exit(str(error), error, _FAILED)
            case MemoryError():
                _exit("This needs more memory than is free.", error, _FAILED)
            case OSError(strerror=str(cause), filename=file):
                _exit(f"{file}: {cause}." if file else f"{cause}.", error, _FAILED)
        raise


@contextmanager
def _raising_on(
    signals: Sequence[signal.Signals], received: list[signal.Signals]
) -> Iterator[None]:
    cleaning_until = 0.0

    def stop(number: int, frame: FrameType | None) -> None:
        nonlocal cleaning_until
        # A signal often comes twice, and the second must not cut the cleaning short.
        if time.monotonic() >= cleaning_until:
            cleaning_until = time.monotonic() + _SECONDS_TO_CLEAN_UP
            received.append(signal.Signals(number))
            raise _Stopped

    # A signal that the caller chose to ignore, as nohup does, stays ignored.
    heeded = [each for each in signals if signal.getsignal(each) != signal.SIG_IGN]
    previous = {each: signal.signal(each, stop) for each in heeded}
    try:
        yield
    finally:
        for each, handler in previous.items():
            signal.signal(each, handler)


def _exit(message: str, error: BaseException, status: int) -> NoReturn:
    with suppress(OSError):  # The terminal may be gone.
        print("netlab:", message, *getattr(error, "__notes__", ()), file=sys.stderr)
    _drop_unwritable_output()
    sys.exit(status)


def _drop_unwritable_output() -> None:
    """Python would try it again on exit, print a second complaint and change the status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
