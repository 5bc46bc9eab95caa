"""Run jobs on this machine, in processes."""

import signal
import warnings
from collections.abc import Generator, Iterator, Mapping
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager, nullcontext
from multiprocessing import resource_tracker

import joblib

from netlab._basics.errors import NetlabError
from netlab.studies.design import Job, Row

_CAN_HOLD_SIGNALS = hasattr(signal, "pthread_sigmask")  # Windows cannot.


def run(jobs: Mapping[str, Job], workers: int) -> Generator[tuple[str, list[Row]], None, None]:
    """Each job's key and rows, in the order in which they finish. Closing this ends the workers."""
    # Large arrays are shared through memory maps: copy-on-write ones, as numba needs.
    parallel = joblib.Parallel(
        workers, "loky", return_as="generator_unordered", mmap_mode="c", initializer=_start_worker
    )
    with ExitStack() as stack:
        try:
            with _terminal_signals_held() if workers != 1 else nullcontext():
                finished = parallel(joblib.delayed(_work)(key, job) for key, job in jobs.items())
                stack.callback(_close, finished)
            for _ in jobs:
                yield next(finished)
        except BrokenExecutor as error:
            raise NetlabError(
                "A worker process was killed, perhaps for lack of memory. Fewer workers need less."
            ) from error


def _work(key: str, job: Job) -> tuple[str, list[Row]]:
    return key, job.rows()


def _close(finished: Generator[object, None, None]) -> None:
    with warnings.catch_warnings(action="ignore"):  # joblib warns of the jobs left undone.
        finished.close()


@contextmanager
def _terminal_signals_held() -> Iterator[None]:
    """Hold back Ctrl-C and hang-up, here and in the processes that start meanwhile.

    A terminal sends them to every process. They would stop a starting worker with a traceback,
    and kill the helper with which joblib removes its shared memory.
    """
    if not _CAN_HOLD_SIGNALS:
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
    try:
        resource_tracker.ensure_running()  # Starting this helper later would let Ctrl-C through.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    """Make a worker ignore Ctrl-C, which the main process handles, but exit on a hang-up."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if _CAN_HOLD_SIGNALS:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGHUP])
