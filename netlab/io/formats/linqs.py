"""LINQS files: ``.content`` lines are id, words, class; ``.cites`` lines are cited, citing."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from netlab._basics.arrays import Sparse
from netlab._basics.errors import NetlabError, counted
from netlab.graph.features import Features
from netlab.io import cells
from netlab.io.files import File
from netlab.io.formats.decoding import decode
from netlab.io.options import Columns, Options
from netlab.io.tables import Table, Tables, stack


def read(files: Sequence[File], options: Options) -> Tables:
    """All the ``.content`` and ``.cites`` files together, as one network."""
    contents = [_content(file, options) for file in files if file.suffix == ".content"]
    if not contents:
        raise NetlabError(f"{files[0].name} needs the .content file that goes with it.")
    nodes = stack([table for table, _ in contents])
    if len({words.shape[1] for _, words in contents}) > 1:
        raise NetlabError(f"{nodes.file} have different numbers of words.")
    words = sparse.vstack([words for _, words in contents])
    names = [f"word {column + 1}" for column in range(words.shape[1])]
    edges = tuple(_cites(file, nodes, options) for file in files if file.suffix == ".cites")
    return Tables(nodes, edges, content=Features.from_matrix(words, names))


def _fields(file: File, options: Options, width: int | None = None) -> tuple[Table, pa.Array]:
    """A table of each line's first and last field, and all the fields, line after line."""
    text = pa.array([decode(file, options.encoding)], pa.large_string())
    lines = cells.trimmed(pc.split_pattern(text, "\n").flatten().cast(pa.string()))
    numbers = np.flatnonzero(cells.filled(lines)) + 1
    if not len(numbers):
        raise NetlabError(f"{file.name} is empty.")
    split = pc.ascii_split_whitespace(lines.drop_null())
    widths = np.asarray(split.value_lengths())
    offsets = np.asarray(split.offsets)
    fields = split.flatten()
    outer = pa.table({"first": fields.take(offsets[:-1]), "last": fields.take(offsets[1:] - 1)})
    table = Table(file.name, outer, lambda row: f"{file.name}, line {numbers[row]}")
    width = width or max(int(np.bincount(widths).argmax()), 2)
    if (odd := widths != width).any():
        table.fail(int(odd.argmax()), f"{counted(widths[odd][0], 'field')}, not {width:,}")
    return table, fields


def _content(file: File, options: Options) -> tuple[Table, Sparse]:
    table, fields = _fields(file, options)
    width = len(fields) // len(table)
    places = np.flatnonzero(pc.not_equal(fields, "0"))
    places = places[(places % width > 0) & (places % width < width - 1)]
    values = cells.numbers(pa.chunked_array([fields.take(places)]), ".")
    if not (sound := np.isfinite(values)).all():
        place = int(places[sound.argmin()])
        table.fail(place // width, f"{fields[place].as_py()!r} is not a number")
    words = sparse.csr_array(
        (values, (places // width, places % width - 1)), shape=(len(table), width - 2)
    )
    return replace(table.named(["id", "class"]), roles=Columns(id="id", label="class")), words


def _cites(file: File, nodes: Table, options: Options) -> Table:
    table = _fields(file, options, width=2)[0].named(["cited", "citing"])
    ids = nodes.cells["id"]
    present = np.all([pc.is_in(end, ids) for end in table.cells.columns], axis=0)
    # With no match at all, the assembler's message is more use than an empty graph.
    if present.any() and not present.all():
        dropped = counted(int((~present).sum()), "line")
        table = table.where(present).noting(f"{dropped} naming an absent paper dropped")
    web_pages = cells.matches(ids, "https?://.*").mean() > 0.5
    roles = Columns(source="citing", target="cited")
    return replace(table, roles=roles, edge_type="hyperlink" if web_pages else "cite")
