"""The files that this process has read networks from.

A data frame cannot say what it was made from, so saving one must spare them all.
"""

from collections.abc import Iterable
from pathlib import Path

_READ: set[Path] = set()


def remember(paths: Iterable[Path]) -> None:
    _READ.update(paths)


def files_read() -> tuple[Path, ...]:
    return tuple(_READ)
