"""A file that keeps a study's rows as they finish, so that the study can resume.

Its first line names the format. Each further line is JSON: a job's key and its rows.
"""

import json
import os
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from netlab._basics.errors import NetlabError
from netlab._basics.writing import whole_file
from netlab.analysis.leads import TALLY
from netlab.studies.design import MEASURES, Row

_HEADER = b"netlab study journal, format 1\n"
_ENTRY = TypeAdapter(tuple[str, list[Row]])
_REQUIRED_COLUMNS = {"method", "error", TALLY, *MEASURES}


@dataclass(frozen=True)
class Journal:
    """A journal on disk. Get one from ``open``, which makes sure that the file is netlab's."""

    path: Path

    @classmethod
    def open(cls, path: Path) -> "Journal":
        """The journal at this path, which is started if nothing is there."""
        if not os.path.lexists(path):
            with whole_file(path) as stream:
                stream.write(_HEADER)
        elif not is_journal(path):
            raise NetlabError(
                f"A study keeps its finished runs in {path}, but that is not a journal of this "
                "version of netlab. Move it away, or give the output another name."
            )
        return cls(path)

    def recall(self) -> dict[str, list[Row]]:
        """The rows so far, by their job's key. A damaged line is passed over."""
        recalled = {}
        for line in self.path.read_bytes().splitlines()[1:]:
            try:
                key, rows = _ENTRY.validate_json(line)
            except ValidationError:
                continue
            if all(row.keys() >= _REQUIRED_COLUMNS for row in rows):
                recalled[key] = rows
        return recalled

    def record(self, key: str, rows: list[Row]) -> None:
        """Keep a job's rows, in place of any that it had.

        Failures are left out, as their cause may pass: there may be more memory next time.
        """
        succeeded = [row for row in rows if not row["error"]]
        try:
            with self.path.open("a", encoding="utf-8") as stream:
                # The line break comes first, in case a killed study left half a line.
                stream.write("\n" + json.dumps([key, succeeded]))
        except OSError as error:
            raise NetlabError(f"{self.path} cannot be written: {error.strerror}.") from error


def is_journal(path: Path) -> bool:
    """Whether there is a file at this path that netlab started as a journal."""
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return stream.read(len(_HEADER)) == _HEADER
