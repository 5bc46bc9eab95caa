"""What the commands that run studies do."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from netlab import export, findings, io, terminal
from netlab.errors import NetlabError
from netlab.export.files import whole_file
from netlab.export.tables import write_csv
from netlab.network import Network
from netlab.recipe import Recipe
from netlab.settings import Settings, split_list
from netlab.studies import design, netkit, netkit_report, noise, noise_report, statistics
from netlab.studies.design import Job
from netlab.studies.running import Runner

PAPERS = {
    "netkit": (netkit.jobs, netkit_report.report, 10),
    "noise": (noise.jobs, noise_report.report, 5),
}
"""Each paper's runs, its report, and its number of splits."""


@dataclass(frozen=True)
class Request:
    """A study's data, and where it runs and writes."""

    data: Sequence[str]
    assignments: Sequence[str]
    output: Path | None
    workers: int
    scheduler: str | None
    timing: bool

    def compare(self, **flags: Any) -> None:
        networks, values = self._read(flags)
        methods = split_list(
            values.pop("methods", None) or values.pop("method", None) or design.METHODS
        )
        ratios = split_list(
            values.pop("ratios", None) or values.pop("ratio", None) or design.RATIOS
        )
        rows = self._run(design.grid(networks, methods, Settings.parse(values), ratio=ratios))
        terminal.remark([findings.comparison(rows)])

    def noise(self, **flags: Any) -> None:
        networks, values = self._read(flags)
        first = next(iter(networks.values()))
        methods = split_list(
            values.pop("methods", None) or values.pop("method", None) or design.noise_methods(first)
        )
        defaults = {
            "content_noise": (0, 0.1, 0.3) if first.features else (0,),
            "link_noise": (0, 0.1, 0.2),
            "label_noise": (0,),
        }
        levels = {kind: split_list(values.pop(kind, default)) for kind, default in defaults.items()}
        settings = Settings.parse({"split": "snowball", "ratio": 0.5, "runs": 5} | values)
        self._run(design.grid(networks, methods, settings, **levels))

    def _read(self, flags: dict[str, Any]) -> tuple[dict[str, Network], dict[str, Any]]:
        terminal.require_output(self.output, self.data)
        named = all(name in io.DATASETS or Recipe.from_name(name) for name in self.data)
        sources = (
            {name: [name] for name in self.data}
            if named
            else {Path(self.data[0]).stem: list(self.data)}
        )
        requests = {
            name: terminal.request(data, self.assignments, **flags)
            for name, data in sources.items()
        }
        return {name: network for name, (network, _) in requests.items()}, next(
            iter(requests.values())
        )[1]

    def _run(self, jobs: list[Job]) -> pd.DataFrame:
        """Deliver every row, and return those that succeeded."""
        journal = self.output and _journal(self.output)
        hidden = [] if self.timing else ["seconds"]
        rows: list[design.Row] = []
        with terminal.progress("Running") as report:
            for some in Runner(self.workers, scheduler=self.scheduler, journal=journal).stream(
                jobs, report
            ):
                if not self.output:
                    table = export.as_table(design.as_frame(some).drop(columns=hidden))
                    write_csv(table, sys.stdout.buffer, header=not rows)
                    sys.stdout.buffer.flush()
                rows += some
        table = design.as_frame(rows)
        if journal:
            terminal.deliver(table.drop(columns=hidden), self.output)
            journal.unlink()
        terminal.remark(statistics.failures(table))
        if statistics.succeeded(table).empty:
            raise NetlabError("Every run failed.")
        return statistics.succeeded(table)


def reproduce(paper: str, output: Path, workers: int, scheduler: str | None, **flags: Any) -> None:
    """Write ``report.html`` and the CSV files into a folder, or beside a file that ends in .html."""
    from netlab.figures import report as reports

    jobs_of, report_of, runs = PAPERS[paper]
    jobs = jobs_of(Settings.parse({"runs": runs} | terminal.parse([], **flags)[0]))
    page = output if output.suffix == ".html" else output / "report.html"
    try:
        page.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise NetlabError(f"{page.parent} cannot be made: {error.strerror}.") from error
    with terminal.progress("Running") as progress:
        report = report_of(
            Runner(workers, scheduler=scheduler, journal=_journal(page)).table(jobs, progress)
        )
    for name, table in report.tables().items():
        export.save(
            table, page.with_name(f"{page.stem}-{name}.csv" if page == output else f"{name}.csv")
        )
    with whole_file(page) as stream:
        stream.write(reports.html(report).encode())
    _journal(page).unlink()
    terminal.deliver(report.tables()["conclusions"], None)
    terminal.remark([reports.headline(report), f"The report is {page}"])


def _journal(output: Path) -> Path:
    return output.with_name(f"{output.name}.partial")
