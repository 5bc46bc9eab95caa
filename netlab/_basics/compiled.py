"""How netlab compiles its loops."""

from collections.abc import Callable
from typing import Any

import numba


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a loop on first use, and keep the machine code on disk.

    Kernels release the GIL, so plain threads run them in parallel; numba's own ``parallel=True``
    can abort a process that has other threads, as Streamlit's does. They work in arrays that the
    caller allocates, which lets them go without reference counting.
    """
    return numba.njit(function, cache=True, nogil=True, error_model="numpy", _nrt=False)


def inline(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a part of a kernel into each kernel that calls it."""
    return numba.njit(function, forceinline=True, error_model="numpy", _nrt=False)


THREADS: int = numba.config.NUMBA_NUM_THREADS
