"""Telling one column of ids such as ``Ann Lee`` from two columns that spaces separate."""

import re
from collections.abc import Sequence

import pyarrow as pa

from netlab.io.files import File
from netlab.io.formats import delimited
from netlab.io.formats.registry import is_delimited
from netlab.io.options import Options
from netlab.io.values import Values


def spaced_lines(file: File, options: Options) -> list[str]:
    """A text file's first lines, if it has spaces and seems to have no other separator. Else none."""
    if options.delimiter or not is_delimited(file):
        return []
    lines = delimited.first_lines(file, options)
    separated = sum(re.search(r"[,;\t|]", line) is not None for line in lines)
    return lines if 2 * separated < len(lines) and any(" " in line for line in lines) else []


def unsplit_if_ids(lines: Sequence[str], columns: Sequence[Values], options: Options) -> Options:
    """The options that read a file as one column, if its ``spaced_lines`` are ids in some columns."""
    if not lines:
        return options
    whole = Values("", pa.chunked_array([lines], pa.string()))
    are_ids = any(whole.share_in(column) >= 0.5 for column in columns)
    return options.but(delimiter="\t") if are_ids else options
