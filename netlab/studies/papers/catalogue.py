"""The papers that netlab can reproduce."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from netlab.settings import Settings
from netlab.studies.design import Job
from netlab.studies.papers.netkit import runs as netkit_runs
from netlab.studies.papers.netkit import sections as netkit_sections
from netlab.studies.papers.noise import runs as noise_runs
from netlab.studies.papers.noise import sections as noise_sections
from netlab.studies.papers.report import Report


@dataclass(frozen=True)
class Paper:
    """A published study that can be run again.

    Attributes:
        name: What ``netlab reproduce`` calls it.
        jobs: Lists every job of the study, for the given settings.
        report: Builds the report from the rows of those jobs.
        runs: The number of splits that the paper used.
        table_names: The names of the report's CSV files, which are checked before the study starts.
    """

    name: str
    jobs: Callable[[Settings], list[Job]]
    report: Callable[[pd.DataFrame], Report]
    runs: int
    table_names: tuple[str, ...]


PAPERS: dict[str, Paper] = {
    "netkit": Paper(
        name="netkit",
        jobs=netkit_runs.jobs,
        report=netkit_sections.report,
        runs=10,
        table_names=netkit_sections.TABLE_NAMES,
    ),
    "noise": Paper(
        name="noise",
        jobs=noise_runs.jobs,
        report=noise_sections.report,
        runs=5,
        table_names=noise_sections.TABLE_NAMES,
    ),
}
