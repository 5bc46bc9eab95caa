"""What the commands that run studies do."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from netlab import export
from netlab._basics.errors import NetlabError
from netlab._basics.paths import expanded
from netlab._basics.writing import whole_file
from netlab.analysis import findings
from netlab.analysis.measures import ACCURACY, measure_named
from netlab.analysis.rare import usual_measure
from netlab.cli import terminal
from netlab.cli.output import Output, print_table
from netlab.datasets.catalogue import DATASETS
from netlab.datasets.generated_names import GeneratedNetwork
from netlab.graph.network import Network
from netlab.settings import Settings, split_list
from netlab.studies import design, statistics
from netlab.studies.defaults import COMPARISON, NOISE, Defaults
from netlab.studies.design import Job
from netlab.studies.papers.catalogue import PAPERS
from netlab.studies.runner.dispatch import Runner
from netlab.studies.runner.journal import is_journal


@dataclass(frozen=True)
class Request:
    """A study's data, and where it runs and writes."""

    data: Sequence[str]
    assignments: Sequence[str]
    file: Path | None
    workers: int
    scheduler: str | None
    timing: bool
    report: Path | None = None

    def compare(self, measure: str | None, **flags: Any) -> None:
        measure_named(measure or ACCURACY)
        networks, values = self._read(flags)
        methods = _methods(values, COMPARISON, networks)
        ratios = values.pop("ratios", None) or values.pop("ratio", None) or COMPARISON.axes["ratio"]
        settings = Settings.parse({**COMPARISON.settings, **values})
        jobs = design.grid(networks, methods, settings, design.Comparison, ratio=split_list(ratios))
        measure = measure or usual_measure({job.network for job in jobs})
        rows = self._run(jobs)
        terminal.remark([findings.comparison(rows, measure)])
        if self._report:
            from netlab.figures import comparison_report

            with whole_file(self._report) as stream:
                stream.write(comparison_report.html(rows, measure).encode())

    def noise(self, **flags: Any) -> None:
        networks, values = self._read(flags)
        methods = _methods(values, NOISE, networks)
        usual = dict(NOISE.axes)
        if not _first_has_features(networks):
            usual["content_noise"] = (0,)
        levels = {kind: split_list(values.pop(kind, default)) for kind, default in usual.items()}
        settings = Settings.parse({**NOISE.settings, **values})
        self._run(design.grid(networks, methods, settings, **levels))

    @cached_property
    def _journal(self) -> Path | None:
        return _journal_of(self.file) if self.file else None

    @cached_property
    def _report(self) -> Path | None:
        if self.report is None:
            return None
        from netlab.figures.prediction_report import html_path  # Plotly is slow to import.

        return html_path(self.report)

    @cached_property
    def _output(self) -> Output:
        others = (self._journal, self._report)
        return Output(self.file, others=tuple(filter(None, others)))

    def _read(self, flags: dict[str, Any]) -> tuple[dict[str, Network], dict[str, Any]]:
        """The networks by name, and the settings."""
        values, options = terminal.parse(self.assignments, **flags)
        if all(name in DATASETS or GeneratedNetwork.from_name(name) for name in self.data):
            sources = {name: [name] for name in self.data}
        else:
            sources = {Path(self.data[0]).stem: list(self.data)}
        networks = {}
        for name, data in sources.items():
            networks[name], _ = terminal.read(self._output, data, options)
        return networks, values

    def _run(self, jobs: list[Job]) -> pd.DataFrame:
        """Deliver every row, and return those that succeeded, with their tallies."""
        runner = Runner(self.workers, scheduler=self.scheduler, journal=self._journal)
        hidden = [] if self.timing else ["seconds"]
        rows: list[design.Row] = []
        with _resumable(self._journal):
            with (
                terminal.progress("Running") as report,
                closing(runner.stream(jobs, report)) as stream,
            ):
                for some in stream:
                    if not self.file:
                        print_table(design.as_frame(some).drop(columns=hidden), header=not rows)
                    rows += some
            table = design.as_frame(rows)
            if self.file:
                terminal.deliver(table.drop(columns=hidden), self._output)
        terminal.remark(statistics.failures(table))
        if statistics.succeeded(table).empty:
            raise NetlabError("Every run failed.")
        return statistics.succeeded(design.as_frame(rows, tallies=True))


def _first_has_features(networks: dict[str, Network]) -> bool:
    return next(iter(networks.values())).features is not None


def _methods(values: dict[str, Any], defaults: Defaults, networks: dict[str, Network]) -> list[str]:
    """Take the methods out of the settings. One may be given as ``method``."""
    chosen = values.pop("methods", None) or values.pop("method", None)
    return split_list(chosen or defaults.methods_for(_first_has_features(networks)))


def reproduce(name: str, target: Path, workers: int, scheduler: str | None, **flags: Any) -> None:
    """Write ``report.html`` and the CSV files into a folder, or beside a file that ends in .html."""
    from netlab.figures import report as reports

    paper = PAPERS[name]
    settings = Settings.parse({"runs": paper.runs} | terminal.parse([], **flags)[0])
    target = expanded(target)
    if target.suffix == ".html":
        page = target
        prefix = f"{target.stem}-"
    else:
        page = target / "report.html"
        prefix = ""
    journal = _journal_of(page)
    runner = Runner(workers, scheduler=scheduler, journal=journal)
    try:
        page.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise NetlabError(f"{page.parent} cannot be made: {error.strerror}.") from error
    files = {table: page.with_name(f"{prefix}{table}.csv") for table in paper.table_names}
    output = Output(None, others=(page, journal, *files.values()))
    jobs = paper.jobs(settings)
    output.guard({path for job in jobs for path in job.network.read_from})
    with _resumable(journal):
        with terminal.progress("Running") as progress:
            report = paper.report(runner.table(jobs, progress))
        tables = report.tables()
        for title, table in tables.items():
            export.save(table, files[title])
        with whole_file(page) as stream:
            stream.write(reports.html(report).encode())
    terminal.deliver(tables["conclusions"], output)
    terminal.remark([reports.headline(report), f"The report is {page}"])


def _journal_of(file: Path) -> Path:
    return Path(f"{expanded(file)}.partial")


@contextmanager
def _resumable(journal: Path | None) -> Iterator[None]:
    """Remove the journal once the block has written the results, or else say how to resume."""
    try:
        yield
    except BaseException as error:
        if journal and is_journal(journal):
            error.add_note(f"Finished runs are kept in {journal}. Repeat the command to resume.")
        raise
    if journal:
        journal.unlink(missing_ok=True)
