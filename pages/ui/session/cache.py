"""Results that are remembered for all visitors, within a bound.

A key is made here, from the function and all of its arguments. So a visitor can only be given what
their own arguments would have given.
"""

import threading
from collections.abc import Callable, Hashable, Mapping
from dataclasses import is_dataclass
from inspect import ismethod
from typing import Any, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from cachetools import LRUCache

from netlab.graph.network import Network
from netlab.settings import Settings

Value = TypeVar("Value")
Arguments = ParamSpec("Arguments")

CACHE_BYTES = 400 * 2**20
_SMALL = 2**20

# Streamlit's own caches bound the number of entries, not their size, and allow no progress bar.
_cache: Any = LRUCache(CACHE_BYTES, getsizeof=lambda entry: entry[1])
_made_by: WeakKeyDictionary[Any, Hashable] = WeakKeyDictionary()
_lock = threading.RLock()


def remembered(
    function: Callable[Arguments, Value], *arguments: Arguments.args, **named: Arguments.kwargs
) -> Value:
    """What the call gives, or gave before. An argument called ``progress`` is not part of the key."""
    keyed = {name: value for name, value in named.items() if name != "progress"}
    key = key_of((function, arguments, keyed))
    with _lock:
        entry = _cache.get(key)
    if entry is None:
        value = function(*arguments, **named)
        entry = (value, min(CACHE_BYTES // 3, _SMALL + _size(value)))
        with _lock:
            _cache[key] = entry
            if _is_known_by_identity(value):
                _made_by[value] = key
    return entry[0]


def key_of(value: Any) -> Any:
    """All that a value holds. One that came from the cache is known by the call that made it."""
    if value is None or isinstance(value, str | int | float | Settings):
        return type(value), value
    if isinstance(value, Network):
        return Network, value.fingerprint
    if isinstance(value, tuple | list):
        return tuple(map(key_of, value))
    if isinstance(value, Mapping):
        return Mapping, key_of(list(value.items()))
    if ismethod(value):
        return key_of(value.__func__), key_of(value.__self__)
    if isinstance(value, type):
        return value
    if callable(value):
        return _key_of_function(value)
    if is_dataclass(value) and not _is_known_by_identity(value):
        return value  # It is frozen, and compares by its fields.
    with _lock:
        if _is_known_by_identity(value) and value in _made_by:
            return _made_by[value]
    raise TypeError(f"A {type(value).__name__} that is not from the cache cannot be part of a key.")


def _key_of_function(function: Any) -> Hashable:
    if getattr(function, "__closure__", None) or "<" in getattr(function, "__qualname__", "<"):
        raise TypeError(f"{function!r} may hold values that a key would miss.")
    return function.__code__.co_filename, function.__qualname__


def _is_known_by_identity(value: Any) -> bool:
    return is_dataclass(value) and type(value).__eq__ is object.__eq__


def _size(value: object) -> int:
    if isinstance(value, tuple):
        return sum(map(_size, value))
    return len(value) if isinstance(value, bytes) else getattr(value, "nbytes", 0)
