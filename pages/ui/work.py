"""Long work: remembered for all visitors within a bound, and shown while it runs."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import streamlit as st
from cachetools import LRUCache

from netlab.progress import Progress

Value = TypeVar("Value")

CACHE_BYTES = 400 * 2**20
_SMALL = 2**20
_PATIENCE = 0.4

# Streamlit's own caches bound the number of entries, not their size, and allow no progress bar.
_cache: Any = LRUCache(CACHE_BYTES, getsizeof=lambda entry: entry[1])
_lock = threading.Lock()


def remembered(key: Hashable, compute: Callable[[], Value], size: int = 0) -> Value:
    """``compute()``, or what it gave before. The key must cover all content that it depends on."""
    with _lock:
        entry = _cache.get(key)
    if entry is None:
        value = compute()
        entry = (value, min(CACHE_BYTES // 3, _SMALL + size + _size(value)))
        with _lock:
            _cache[key] = entry
    return entry[0]


def _size(value: object) -> int:
    if isinstance(value, tuple):
        return sum(map(_size, value))
    return len(value) if isinstance(value, bytes) else getattr(value, "nbytes", 0)


@contextmanager
def progress(text: str) -> Iterator[Progress]:
    """A bar that appears once the work has taken a while.

    Streamlit stops a superseded run only when that calls it, so the bar also makes work stop when
    a setting changes.
    """
    place, due = st.empty(), time.monotonic() + _PATIENCE

    def report(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() > due:
            place.progress(min(1.0, done / max(1, total)), text)
            due = time.monotonic() + 0.1

    try:
        yield report
    finally:
        place.empty()
