"""How netlab compiles its loops, and when it compiles them again."""

import hashlib
import inspect
import sys
from collections.abc import Callable
from enum import Enum
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numba
import numpy as np

THREADS: int = numba.config.NUMBA_NUM_THREADS


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a loop on first use, and keep the machine code on disk.

    Kernels release the GIL, so plain threads run them in parallel; numba's own ``parallel=True``
    can abort a process that has other threads, as Streamlit's does. They work in arrays that the
    caller allocates, which lets them go without reference counting (``_nrt=False``).
    """
    # numba notices edits to the kernel's own file only. But it names the cached code after the
    # function, so a digest of the rest in that name makes any other edit a cache miss.
    function.__qualname__ += "_" + _inlined_digest(sys.modules[function.__module__])
    return numba.njit(function, cache=True, nogil=True, error_model="numpy", _nrt=False)


def inline(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a part of a kernel into each kernel that calls it."""
    return numba.njit(function, forceinline=True, error_model="numpy", _nrt=False)


@cache
def _inlined_digest(module: ModuleType) -> str:
    """A digest of all that numba may build into the module's kernels.

    That is this file's options, the module's source and constants, and the same for each module
    from which it imports compiled code.
    """
    digest = hashlib.sha256(Path(__file__).read_bytes())
    modules = [module]
    for current in modules:  # The list grows as imports are found.
        digest.update(Path(inspect.getfile(current)).read_bytes())
        for name, value in vars(current).items():
            if _is_constant(value):
                digest.update(f"{name}={np.asarray(value).tolist()}".encode())
            elif (origin := _compiled_origin(value)) and origin not in modules:
                modules.append(origin)
    return digest.hexdigest()[:12]


def _is_constant(value: object) -> bool:
    """Whether it is a number, or a tuple or an array of numbers."""
    if isinstance(value, tuple):
        return all(isinstance(item, int | float) for item in value)
    return isinstance(value, int | float | np.number | np.ndarray)


def _compiled_origin(value: object) -> ModuleType | None:
    """The netlab module that defines the value, if it is something that a kernel can use.

    A kernel can use numba's functions, enumerations, named tuples and the contents of a module.
    """
    if isinstance(value, ModuleType):
        name = value.__name__
    elif type(value).__module__.startswith("numba.") or (
        isinstance(value, type) and issubclass(value, Enum | tuple)
    ):
        name = value.__module__
    else:
        return None
    return sys.modules[name] if name.startswith("netlab.") else None
