"""Matrix Market files, each an adjacency matrix whose nodes are numbered from 1."""

import re
from dataclasses import replace
from io import BytesIO
from typing import Any

import pyarrow as pa

from netlab._basics import limits
from netlab.graph.features import Features
from netlab.io.files import File
from netlab.io.formats.decoding import decode
from netlab.io.formats.failures import Malformed, reading
from netlab.io.options import Options
from netlab.io.questions import Answer, Question
from netlab.io.reshaping.matrices import matrix_edges
from netlab.io.shape import Shape
from netlab.io.tables import Table

_START = re.compile(r"(?P<comments>(?:[ \t]*(?:%.*)?\n)*+)(?P<first>.*)\n?(?P<second>.*)")
_SIZES_IN_A_COMMENT = re.compile(r"%[ \t]*(\d+)[ \t]+\1[ \t]+\d+\s*\Z")


def read(file: File, options: Options) -> list[Table]:
    with reading(file, "Matrix Market"):
        matrix = _matrix(decode(file, options.encoding), file.name)
    rows, columns = matrix.shape
    if rows != columns:
        blank = pa.table({file.stem: pa.nulls(rows, pa.string())})
        nodes = Table(file.name, blank, lambda row: file.name, title=file.stem, shape=Shape.NODES)
        if any(nodes.is_called(name) and not shape.gives_edges for name, shape in options.shapes):
            return [replace(nodes, content=Features.from_matrix(matrix))]
        if not options.two_kinds:
            raise Question(
                f"{file.name} has {rows:,} rows and {columns:,} columns, and an adjacency matrix is square",
                Answer("its columns are features", nodes.answer(Shape.NODES).options),
                Answer("its columns are things that the nodes share", {"two_kinds": True}),
            )
    things = None if rows == columns else [str(number + 1) for number in range(columns)]
    table = matrix_edges(matrix, file.name, targets=things)
    if things:
        table = replace(table, roster=table.roster and table.roster[:rows])
    return [replace(table, title=file.stem)]


def _matrix(text: str, name: str) -> Any:
    """The Network Repository's banners are often wrong, so SciPy gets one that fits the entries."""
    from scipy.io import mmread

    if found := _SIZES_IN_A_COMMENT.search(_start(text)["comments"]):
        text = text[: found.start()] + text[found.start() + 1 :]
    start = _start(text)
    banner = start["comments"].lstrip().partition("\n")[0].lower().split()
    line = start["comments"].count("\n") + 1
    if "complex" in banner:
        raise Malformed("its numbers are complex, and weights must be real")
    is_dense = "array" in banner
    sizes = start["first"].split()
    if len(sizes) != (2 if is_dense else 3) or not all(map(str.isdecimal, sizes)):
        raise Malformed(
            "the numbers of rows, columns and entries should stand here. If the file is a plain "
            "list of edges, end its name in .edges",
            line,
        )
    rows, columns, *stated = map(int, sizes)
    entries = rows * columns if is_dense else stated[0]
    limits.require_at_most(max(rows, columns), limits.NODES, "nodes")
    limits.require_at_most(entries, limits.EDGES, "edges")
    limits.require_memory(200 * entries + 60 * max(rows, columns), f"Reading {name}")
    layout = "array" if is_dense else "coordinate"
    values = "real" if is_dense or len(start["second"].split()) > 2 else "pattern"
    symmetry = next((word for word in banner if word.endswith("symmetric")), "general")
    # Lines keep their numbers for messages, unless the file had no line to spare for a banner.
    mended = f"%%MatrixMarket matrix {layout} {values} {symmetry}\n" + "%\n" * (line - 2)
    body = text[start.start("first") :].strip()
    if not is_dense and (found_entries := len(re.findall(r"\n[ \t]*\S", body))) != entries:
        raise Malformed(f"it declares {entries:,} entries, and has {found_entries:,}", line)
    return mmread(BytesIO(f"{mended}{body}\n".encode()), spmatrix=False)


def _start(text: str) -> re.Match[str]:
    found = _START.match(text)
    assert found, "the pattern matches any text"
    return found
