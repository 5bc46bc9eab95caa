"""Run a study on threads, for someone who watches it and may leave at any moment."""

import threading
from collections.abc import Generator, MutableMapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice

import joblib

from netlab.studies.design import Job, Row, spread

_HEARTBEAT = 0.1


class _AbandonedError(Exception):
    """Nobody is waiting for this job any more."""


def watch(
    jobs: Sequence[Job], done: MutableMapping[str, list[Row]]
) -> Generator[float, None, None]:
    """Put each job's rows in ``done``, and yield the share of the study that is finished.

    That is yielded ten times a second at least, however long a job takes. Once the generator is
    closed no job starts, and those that are running end at their next iteration.
    """
    abandoned = threading.Event()
    shares: dict[str, float] = {}

    def run(job: Job) -> None:
        def report(runs_ended: int) -> None:
            if abandoned.is_set():
                raise _AbandonedError
            shares[job.key] = runs_ended / job.most_runs

        done[job.key] = job.rows(report)
        shares.pop(job.key, None)

    workers = joblib.cpu_count()
    waiting = (job for job in spread(jobs) if job.key not in done)
    running: set[Future[None]] = set()
    pool = ThreadPoolExecutor(workers, "study")
    try:
        while True:
            # Some jobs wait in the pool, so that it has work while the watcher draws.
            running |= {
                pool.submit(run, job) for job in islice(waiting, 8 * workers - len(running))
            }
            if not running:
                return
            finished, running = wait(running, _HEARTBEAT, FIRST_COMPLETED)
            for future in finished:
                future.result()
            yield (len(done) + sum(list(shares.values()))) / len(jobs)
    finally:
        abandoned.set()
        pool.shutdown(wait=False, cancel_futures=True)
