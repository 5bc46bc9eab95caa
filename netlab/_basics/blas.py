"""Linear algebra on one thread, so that results do not depend on the number of cores."""

import threading
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

import scipy.linalg  # noqa: F401  Loads SciPy's own BLAS, for the controller to find.
from threadpoolctl import ThreadpoolController


class _OneThread:
    """Keeps BLAS on one thread. With more, the order of its sums depends on how many there are.

    The limit is the whole process's, so the first thread in sets it and the last one out lifts it.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0

    def __enter__(self) -> None:
        pools = _thread_pools()
        with self._lock:
            if not self._users:
                self._limit = pools.limit(limits=1, user_api="blas")
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._limit.restore_original_limits()


ONE_THREAD = _OneThread()


def one_openmp_thread() -> AbstractContextManager[Any]:
    """Keeps scikit-learn's trees, once imported, on the calling thread.

    OpenMP's threads wait for each other at every split, which is very slow on busy cores.
    """
    return _openmp_pools().limit(limits=1)


@cache
def _openmp_pools() -> ThreadpoolController:
    """A controller finds only the libraries that are loaded when it is made."""
    return ThreadpoolController().select(user_api="openmp")


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()
