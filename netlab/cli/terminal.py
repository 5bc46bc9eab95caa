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

from netlab import export, io
from netlab._basics.arrays import Mask
from netlab._basics.errors import NetlabError
from netlab._basics.paths import expanded
from netlab._basics.progress import Progress
from netlab.cli.output import Output, print_table
from netlab.datasets.catalogue import DATASETS
from netlab.datasets.loading import load
from netlab.experiment.result import Result
from netlab.graph.network import Network
from netlab.server.opening import DEFAULT_DATASET, OPENED, Opening
from netlab.settings import Settings

_PATIENCE = 0.5


def read(
    output: Output, data: Sequence[str], options: dict[str, Any], known: Path | None = None
) -> tuple[Network, Mask | None]:
    """The network, and the nodes that a file of known labels names.

    Every command reads its data here, so that none can write over a file that it has read.
    """
    with progress("Downloading") as report:
        network = load(*data, progress=report, **options)
    mask = None
    if known:
        network, mask = io.with_known(network, known)
    output.guard(network.read_from)
    remark(network.remarks)
    return network, mask


def opening(data: Sequence[str], assignments: Sequence[str], **flags: Any) -> Opening:
    """What the app should open on."""
    values, options = parse(assignments, **flags)
    data = data or [DEFAULT_DATASET]
    if len(data) == 1 and data[0] in DATASETS and set(options) <= {"label"}:
        return Opening({"data": data[0]} | Settings.parse(values | options).texts(*values))
    query = {"data": OPENED} | Settings.parse(values).texts(*values)
    network, _ = read(Output(None), data, options)
    return Opening(query, network, tuple(expanded(source).absolute() for source in data), options)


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


def deliver(content: pd.DataFrame | Result, output: Output) -> None:
    """Write the command's table to its file, or else to standard output."""
    if output.path:
        remark(export.save(content, output.path))
    else:
        print_table(content)


@contextmanager
def progress(text: str) -> Iterator[Progress]:
    """A bar that appears once the work has taken a while."""
    console = rich.console.Console(stderr=True)
    bar = rich.progress.Progress(
        console=console, transient=console.is_terminal, redirect_stdout=False
    )
    task = bar.add_task(text)
    due = time.monotonic() + _PATIENCE
    with ExitStack() as shown:

        def report(done: int, total: int) -> None:
            if time.monotonic() > due:
                if not bar.live.is_started:
                    shown.enter_context(bar)
                bar.update(task, completed=done, total=total or None)

        yield report
