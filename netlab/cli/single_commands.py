"""What the commands that need no study do. ``flags`` are settings that have an option of their own."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from netlab.analysis import findings
from netlab.analysis.assessment import assess
from netlab.analysis.edge_report import score_edges
from netlab.analysis.suggestion import suggest
from netlab.cli import terminal
from netlab.cli.output import Output
from netlab.datasets.catalogue import DATASETS
from netlab.experiment.classification import classify
from netlab.experiment.result import Result
from netlab.graph.network import Network
from netlab.settings import Settings


@dataclass(frozen=True)
class Request:
    """A command's data, its ``--set`` assignments, its file of known labels and its output file."""

    data: Sequence[str]
    assignments: Sequence[str]
    known: Path | None
    file: Path | None

    def classify(self, validate: bool, **flags: Any) -> None:
        output = Output(self.file, graph=True)
        result = self._classified(output, flags)
        terminal.deliver(result, output)
        terminal.remark([findings.outcome(result), *findings.caveats(result)])
        terminal.remark(findings.reliance(result))
        if validate:
            with terminal.progress("Cross-validating") as report:
                assessment = assess(result, progress=report)
            terminal.remark(assessment.sentences())

    def suggest(self, count: int, **flags: Any) -> None:
        output = Output(self.file)
        result = self._classified(output, flags)
        terminal.deliver(suggest(result, count), output)
        if not result.to_predict.any():
            terminal.remark(["Every node has a label. To try this out, hide some with --ratio"])

    def homophily(self, test: bool, **flags: Any) -> None:
        output = Output(self.file)
        network, keywords = self._read(output, flags)
        with terminal.progress("Cross-validating") as report:
            table = score_edges(network, test=test, progress=report, **keywords)
        terminal.deliver(table, output)

    def _read(self, output: Output, flags: dict[str, Any]) -> tuple[Network, dict[str, Any]]:
        """The network, and keywords for ``classify`` or ``score_edges``."""
        values, options = terminal.parse(self.assignments, **flags)
        settings = Settings.parse(values).model_dump(exclude_unset=True)
        network, known = terminal.read(output, self.data, options, self.known)
        return network, settings | {"known": known}

    def _classified(self, output: Output, flags: dict[str, Any]) -> Result:
        network, keywords = self._read(output, flags)
        with terminal.progress("Inferring") as report:
            result = classify(network, progress=report, **keywords)
        if result.trial.task.features:
            terminal.remark([findings.feature_overview(result.trial.network)])
        return result


def datasets(file: Path | None) -> None:
    columns = ["name", "title", "bundled", "available", "description", "credit"]
    rows = [[getattr(dataset, column) for column in columns] for dataset in DATASETS.values()]
    terminal.deliver(pd.DataFrame(rows, columns=columns), Output(file))
