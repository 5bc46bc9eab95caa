"""Run a study's jobs: here, on all cores or on a Dask cluster, and again after an interruption."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from netlab._basics.errors import NetlabError
from netlab._basics.progress import Progress
from netlab.studies.design import Job, Row, as_frame
from netlab.studies.runner import cluster, pool
from netlab.studies.runner.journal import Journal


@dataclass(frozen=True)
class Runner:
    """Where jobs run. Apart from ``seconds``, the rows are the same wherever they run.

    Attributes:
        workers: How many jobs run at a time, or -1 for one on each core.
        scheduler: The address of a Dask cluster to use instead.
        journal: A file that keeps each job's rows as it ends, and from which a study resumes.
    """

    workers: int = -1
    scheduler: str | None = None
    journal: Path | None = None

    def __post_init__(self) -> None:
        if self.workers < 1 and self.workers != -1:
            raise NetlabError(f"A study needs at least one worker, not {self.workers}.")

    def table(self, jobs: Sequence[Job], progress: Progress | None = None) -> pd.DataFrame:
        """All rows of all jobs."""
        with closing(self.stream(jobs, progress)) as stream:
            return as_frame([row for rows in stream for row in rows])

    def stream(
        self, jobs: Sequence[Job], progress: Progress | None = None
    ) -> Generator[list[Row], None, None]:
        """Each job's rows, in the jobs' order, as soon as they are there.

        Close the stream to stop the study. No further job then starts.
        """
        keys = [job.key for job in jobs]
        by_key = dict(zip(keys, jobs, strict=True))
        journal = Journal.open(self.journal) if self.journal else None
        rows = journal.recall() if journal else {}
        remainders = {key: _remainder(job, rows.get(key, [])) for key, job in by_key.items()}
        waiting = {key: job for key, job in remainders.items() if job.methods}
        with closing(self._run(dict(waiting))) as finished:
            for count, key in enumerate(keys, 1):
                while key in waiting:
                    arrived, new_rows = next(finished)
                    del waiting[arrived]
                    job_rows = rows.get(arrived, []) + new_rows
                    rows[arrived] = _in_method_order(by_key[arrived], job_rows)
                    if journal:
                        journal.record(arrived, rows[arrived])
                if progress:
                    progress(count, len(jobs))
                yield rows[key]

    def _run(self, jobs: Mapping[str, Job]) -> Generator[tuple[str, list[Row]], None, None]:
        """Each job's key and rows, in the order in which they finish."""
        if self.scheduler:
            return cluster.run(jobs, self.scheduler)
        return pool.run(jobs, self.workers)


def _remainder(job: Job, recalled: list[Row]) -> Job:
    """The job with only the methods that have no rows yet."""
    finished = {row["method"] for row in recalled}
    return replace(job, methods=tuple(name for name in job.methods if name not in finished))


def _in_method_order(job: Job, rows: list[Row]) -> list[Row]:
    return [row for name in job.methods for row in rows if row["method"] == name]
