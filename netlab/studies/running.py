"""Run a study's jobs: here, on all cores or on a Dask cluster, and again after an interruption."""

import json
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import joblib
import pandas as pd

from netlab.errors import NetlabError
from netlab.network import Network
from netlab.progress import Progress
from netlab.studies.design import Job, Row, as_frame

_CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Runner:
    """Where jobs run. The rows, but for ``seconds``, are the same wherever that is.

    Attributes:
        workers: how many jobs at a time; -1 for one a core.
        threads: use threads, which start at once, and not processes, which scale better.
        scheduler: the address of a Dask cluster to use instead.
        journal: a file that keeps each job's rows as it ends, and from which a study resumes.
    """

    workers: int = -1
    threads: bool = False
    scheduler: str | None = None
    journal: Path | None = None

    def __post_init__(self) -> None:
        if self.workers < 1 and self.workers != -1:
            raise NetlabError(f"A study needs at least one worker, not {self.workers}.")

    def table(self, jobs: Sequence[Job], progress: Progress | None = None) -> pd.DataFrame:
        """All rows of all jobs."""
        return as_frame(row for rows in self.stream(jobs, progress) for row in rows)

    def stream(self, jobs: Sequence[Job], progress: Progress | None = None) -> Iterator[list[Row]]:
        """Each job's rows, in the jobs' order, as soon as they are there."""
        keys = [job.key for job in jobs]
        done = _recalled(self.journal)
        waiting = {key: job for key, job in zip(keys, jobs, strict=True) if key not in done}
        with ExitStack() as stack:
            finished = stack.enter_context(self._started(waiting))
            log = stack.enter_context(_appending(self.journal)) if self.journal else None
            for count, key in enumerate(keys, 1):
                while key not in done:
                    arrived, rows = next(finished)
                    done[arrived] = rows
                    if log:
                        print("\n" + json.dumps([arrived, rows]), end="", file=log, flush=True)
                if progress:
                    progress(count, len(jobs))
                yield done[key]

    @contextmanager
    def _started(self, jobs: dict[str, Job]) -> Iterator[Iterator[tuple[str, list[Row]]]]:
        # The network is an argument of its own so that Dask can put its own copy in that place.
        calls = (
            joblib.delayed(_work)(key, type(job), job.network, job.settings, job.methods, job.tags)
            for key, job in jobs.items()
        )
        with ExitStack() as stack:
            if self.scheduler:
                networks = list(dict.fromkeys(job.network for job in jobs.values()))
                client = stack.enter_context(_connected(self.scheduler))
                stack.enter_context(joblib.parallel_config("dask", client=client, scatter=networks))
            elif self.threads:
                stack.enter_context(joblib.parallel_config("threading"))
            # Large arrays are shared through memory maps: copy-on-write ones, as numba needs.
            parallel = joblib.Parallel(self.workers, return_as="generator_unordered", mmap_mode="c")
            finished = parallel(calls)
            try:
                yield finished
            finally:
                with warnings.catch_warnings(action="ignore"):  # It warns of jobs left undone.
                    finished.close()


def _work(key: str, kind: type[Job], network: Network, *rest: Any) -> tuple[str, list[Row]]:
    return key, kind(network, *rest).rows()


def _connected(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise NetlabError(
            "A scheduler needs the dask extra: pip install '.[dask]' in the clone."
        ) from None
    try:
        return Client(address, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError, TypeError) as error:
        raise NetlabError(f"No Dask scheduler answers at {address}: {error}") from error


def _appending(journal: Path) -> Any:
    try:
        return journal.open("a", encoding="utf-8")
    except OSError as error:
        raise NetlabError(f"{journal} cannot be written: {error.strerror}.") from error


def _recalled(journal: Path | None) -> dict[str, list[Row]]:
    done = {}
    for line in journal.read_bytes().splitlines() if journal and journal.is_file() else ():
        with suppress(ValueError):  # The last line of a study that was killed may be cut short.
            key, rows = json.loads(line)
            done[key] = rows
    return done
