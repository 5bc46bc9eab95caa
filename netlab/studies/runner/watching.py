"""Run a study on threads, for someone who watches it and may leave at any moment."""

import threading
from collections.abc import Generator, Iterable, MutableMapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import cache
from itertools import islice

import joblib

from netlab.studies.design import Job, Row

_SECONDS_BETWEEN_REPORTS = 0.1
_QUEUED_JOBS_PER_WORKER = 8


class _AbandonedError(Exception):
    """Nobody is waiting for this job any more."""


def watch(
    jobs: Sequence[Job], done: MutableMapping[str, list[Row]]
) -> Generator[float, None, None]:
    """Put each job's rows in ``done``, and yield the share of the study that is finished.

    The share is yielded at least ten times a second, however long a job takes. Once the generator
    is closed no job starts, and those that are running end at their next iteration.
    """
    abandoned = threading.Event()
    running_shares: dict[str, float] = {}

    def run(job: Job) -> None:
        def report(finished_runs: int) -> None:
            if abandoned.is_set():
                raise _AbandonedError
            running_shares[job.key] = finished_runs / job.max_method_runs

        done[job.key] = job.rows(report)
        running_shares.pop(job.key, None)

    workers = joblib.cpu_count()
    waiting = (job for job in distant_splits_first(jobs) if job.key not in done)
    running: set[Future[None]] = set()
    pool = ThreadPoolExecutor(workers, "study")
    try:
        while True:
            # Some jobs wait in the pool, so that it has work while the watcher draws.
            room = _QUEUED_JOBS_PER_WORKER * workers - len(running)
            running |= {pool.submit(run, job) for job in islice(waiting, room)}
            if not running:
                return
            finished, running = wait(running, _SECONDS_BETWEEN_REPORTS, FIRST_COMPLETED)
            for future in finished:
                future.result()
            shares = list(running_shares.values())  # A copy, as the workers change the dictionary.
            yield (len(done) + sum(shares)) / len(jobs)
    finally:
        abandoned.set()
        pool.shutdown(wait=False, cancel_futures=True)


def distant_splits_first(jobs: Iterable[Job]) -> list[Job]:
    """Order the jobs by run, so that the means of the first few runs are near the final means.

    Consecutive runs share most of their known nodes, as do the last and the first. So each run in
    this order lies midway in the widest gap between earlier ones: 0, 5, 2, 7, ... for ten runs.
    """

    def position(job: Job) -> int:
        runs = job.settings.runs
        return _run_positions(runs)[job.settings.run % runs]

    return sorted(jobs, key=position)


@cache
def _run_positions(runs: int) -> dict[int, int]:
    order = [0]
    gaps = [(0, runs)]
    while len(order) < runs:
        start, end = max(gaps, key=lambda gap: gap[1] - gap[0])
        middle = (start + end) // 2
        order.append(middle)
        gaps.remove((start, end))
        gaps += [(start, middle), (middle, end)]
    return {run: position for position, run in enumerate(order)}
