"""What the commands share: reading a request, and reporting on it.

Tables go to standard output; progress and remarks go to standard error.
"""

import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import pandas as pd
import rich.console
import rich.progress

from netlab import export, findings, io
from netlab.classification import classify
from netlab.errors import NetlabError
from netlab.export.tables import write_csv
from netlab.network import Network
from netlab.progress import Progress
from netlab.result import Result
from netlab.settings import Settings

_PATIENCE = 0.5


def request(
    data: Sequence[str], assignments: Sequence[str], **flags: Any
) -> tuple[Network, dict[str, Any]]:
    """The network, and the settings that ``--set`` and the other options give."""
    settings, reading = parse(assignments, **flags)
    with progress("Downloading") as report:
        network = io.load(*data, progress=report, **reading)
    remark(network.remarks)
    return network, settings


def with_known(
    data: Sequence[str], assignments: Sequence[str], known: Path | None, **flags: Any
) -> tuple[Network, dict[str, Any]]:
    """The network, and keywords for ``classify`` or ``score_edges``: the settings and ``known``."""
    network, settings = request(data, assignments, **flags)
    settings = Settings.parse(settings).model_dump(exclude_unset=True)
    if known:
        told = network.remarks
        network, settings["known"] = io.with_known(network, known)
        remark(sentence for sentence in network.remarks if sentence not in told)
    return network, settings


def classified(
    data: Sequence[str], assignments: Sequence[str], known: Path | None, **flags: Any
) -> Result:
    """Read the request, and classify as it says."""
    network, settings = with_known(data, assignments, known, **flags)
    with progress("Inferring") as report:
        result = classify(network, progress=report, **settings)
    if result.trial.task.features:
        remark([findings.feature_overview(result.trial.network)])
    return result


def require_output(
    output: Path | None, inputs: Iterable[str | Path | None], *, graph: bool = False
) -> None:
    """Refuse at once a file that cannot be written, or that is one of the inputs."""
    if output:
        export.require_writable(output, graph=graph)
        if any(source and Path(source).resolve() == output.resolve() for source in inputs):
            raise NetlabError(
                f"{output} is an input, and would be lost. Give the output another name."
            )


def parse(assignments: Sequence[str], **flags: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    """The experiment's settings, and the options for reading the files."""
    values = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise NetlabError(f"--set takes NAME=VALUE, not {assignment!r}.")
        values[name.strip().replace("-", "_")] = value
    values |= {name: value for name, value in flags.items() if value is not None}
    reading = {name: values.pop(name) for name in io.OPTIONS if name in values}
    return values, reading


def remark(sentences: Iterable[str]) -> None:
    for sentence in sentences:
        print(sentence.rstrip(".") + ".", file=sys.stderr)


def deliver(content: pd.DataFrame | Result, output: Path | None) -> None:
    """Write to the file, or else to standard output."""
    if output is None:
        write_csv(export.as_table(content), sys.stdout.buffer)
        sys.stdout.buffer.flush()
    else:
        remark(export.save(content, output))


@contextmanager
def progress(text: str) -> Iterator[Progress]:
    """A bar that appears once the work has taken a while."""
    console = rich.console.Console(stderr=True)
    bar = rich.progress.Progress(
        console=console, transient=console.is_terminal, redirect_stdout=False
    )
    task, due = bar.add_task(text), time.monotonic() + _PATIENCE
    with ExitStack() as shown:

        def report(done: int, total: int) -> None:
            if time.monotonic() > due:
                if not bar.live.is_started:
                    shown.enter_context(bar)
                bar.update(task, completed=done, total=total or None)

        yield report
