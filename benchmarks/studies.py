"""The two reproductions on all cores, and their conclusions: `python -m benchmarks.studies PAPER`."""

import sys
import time
from pathlib import Path

from benchmarks.timing import duration, row
from netlab.figures import report as reports
from netlab.settings import Settings
from netlab.studies.design import as_frame
from netlab.studies.papers.catalogue import PAPERS
from netlab.studies.runner.dispatch import Runner


def main(paper: str, folder: str | None = None) -> None:
    study = PAPERS[paper]
    start, rows, ends = time.perf_counter(), [], {}
    for some in Runner().stream(study.jobs(Settings(runs=study.runs))):
        rows += some
        ends[some[0]["part"]] = (len(rows), time.perf_counter() - start)
    report = study.report(as_frame(rows))
    if folder:
        report.rows.to_parquet(Path(folder, f"{paper}.parquet"))
    row("Up to the end of", "Runs", "Time")
    for part, (count, seconds) in ends.items():
        row(part, f"{count:,}", duration(seconds))
    for cells in reports.conclusions(report).itertuples(index=False):
        row(*cells)


if __name__ == "__main__":
    main(*sys.argv[1:])
