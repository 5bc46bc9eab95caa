"""What the commands that need no study do. ``flags`` are settings that have an option of their own."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from netlab.analysis import findings
from netlab.analysis.assessment import assess
from netlab.analysis.edge_report import score_edges
from netlab.analysis.rare import from_own_folds, rare_class, require_two_classes
from netlab.analysis.suggestion import on_suggestions, suggest
from netlab.cli import terminal
from netlab.cli.output import Output
from netlab.datasets.catalogue import DATASETS
from netlab.experiment.classification import classify
from netlab.experiment.result import Result
from netlab.experiment.trial import prepare
from netlab.graph.network import Network
from netlab.settings import Settings


@dataclass(frozen=True)
class Request:
    """A command's data, its ``--set`` assignments, its file of known labels and its output file."""

    data: Sequence[str]
    assignments: Sequence[str]
    known: Path | None
    file: Path | None

    def classify(self, validate: bool, rank: str | None, report: Path | None, **flags: Any) -> None:
        reports: tuple[Path, ...] = ()
        if report:
            from netlab.figures import prediction_report  # Plotly is slow to import.

            reports = (prediction_report.html_path(report),)
        output = Output(self.file, graph=rank is None, others=reports)
        result = self._classified(output, flags)
        target = {str(name): name for name in result.classes}.get(rank or "", rank)
        terminal.deliver(result if target is None else result.ranking(target), output)
        terminal.remark([findings.outcome(result, ranked_for=target), *findings.caveats(result)])
        terminal.remark(findings.reliance(result))
        # A list has been checked already, so its assessment costs little.
        if validate or report or result.association:
            with terminal.progress("Cross-validating") as progress:
                assessment = assess(result, progress=progress)
            if report:
                data = ", ".join(Path(source).name for source in self.data)
                prediction_report.save_report(
                    result, report, target, data=data, assessment=assessment
                )
            terminal.remark(assessment.sentences(target))
        elif (rare := rare_class(result.trial.task)) is not None and result.to_predict.any():
            target = rare if target is None else target
            advice = f"Add --validate to see how many of the top to expect to be {target!r}"
            terminal.remark([from_own_folds(result, target) or advice])

    def suggest(self, count: int, **flags: Any) -> None:
        output = Output(self.file)
        result = self._classified(output, flags)
        terminal.deliver(suggest(result, count), output)
        if result.to_predict.any():
            terminal.remark(on_suggestions(result))
        else:
            terminal.remark(["Every node has a label. To try this out, hide some with --ratio"])

    def homophily(self, test: bool, **flags: Any) -> None:
        output = Output(self.file)
        network, keywords = self._read(output, flags)
        labels_alone = Settings(label=keywords.get("label"))
        require_two_classes(prepare(network, labels_alone, keywords["known"], features=False).task)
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
