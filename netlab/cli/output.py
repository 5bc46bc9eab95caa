"""Where a command's results go. Each is checked against the files that the command reads."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from netlab import export
from netlab._basics.errors import NetlabError
from netlab._basics.paths import expanded
from netlab._basics.writing import require_replaceable
from netlab.cli.ending import ReaderLeft
from netlab.experiment.result import Result
from netlab.export.table_files import write_csv


@dataclass(frozen=True)
class Output:
    """A command's files. Making one refuses any that cannot be written, before the work starts.

    Attributes:
        path: the file for the command's table; None for standard output.
        graph: whether that may be a graph file, as for a result.
        others: every other file that the command writes.
    """

    path: Path | None
    graph: bool = False
    others: tuple[Path, ...] = ()

    def __post_init__(self) -> None:
        self.guard(inputs=())

    def guard(self, inputs: Iterable[Path]) -> None:
        """Refuse to go on if one of the files is among those that were read."""
        inputs = tuple(inputs)
        if self.path:
            export.require_writable(expanded(self.path), graph=self.graph, inputs=inputs)
        for path in self.others:
            require_replaceable(path, inputs)


def print_table(content: pd.DataFrame | Result, *, header: bool = True) -> None:
    """Write CSV to standard output."""
    if sys.stdout is None:
        raise NetlabError("Standard output is closed. Name a file with -o.")
    try:
        write_csv(export.as_table(content), sys.stdout.buffer, header=header)
        sys.stdout.buffer.flush()
    except BrokenPipeError as error:
        raise ReaderLeft from error
    except OSError as error:
        raise NetlabError(f"Standard output cannot be written: {error.strerror}.") from error
