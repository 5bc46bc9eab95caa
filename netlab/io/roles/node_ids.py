"""Which column of a node table holds its ids, and how the edges refer to its rows."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netlab.io import cells, headings
from netlab.io.cells import Texts
from netlab.io.options import Columns, Options
from netlab.io.questions import Answer, Question
from netlab.io.shape import Shape
from netlab.io.tables import Table, position_name
from netlab.io.values import Values

ROWS = ("rows from 0", "rows from 1")
"""The values of the ``match_by`` option that name no column."""

_FEW_ROWS = 10
"""So few numbers are all different, and among the ids, by mere chance."""


def id_column(table: Table, chosen: Columns, mentions: Sequence[Values] = ()) -> str | None:
    """The column of a node table's ids, or None if it has none. Other tables have the ``mentions``."""
    if chosen.id is not None or table.roles.id:
        return table.require(chosen.id, "id") if chosen.id else table.roles.id
    likely = _likely_ids(table, chosen)
    first = table.columns[0]
    # Numbers meet ids by chance, so a first column that repeats must show more than that.
    unsure = first.is_whole and (table.headed or first.is_few)
    repeating = [] if unsure or len(table.names) == 1 else [first]
    if mentioned := [
        column for column in (*likely, *repeating) if any(map(column.meets, mentions))
    ]:
        return max(mentioned, key=lambda c: round(max(m.share_in(c) for m in mentions), 1)).name
    # With nothing to confirm it, a column that is not called an id must tell all rows apart.
    pair = not table.headed and len(table.names) == 2
    naming = pair or not first.is_whole or first.is_counter or first.all(r"0\d+|\d{10,}")
    for column in likely:
        named = headings.called([column.name], headings.NAME) or (column is first and naming)
        if headings.id_like([column.name]) or (named and (pair or column.is_unique)):
            return column.name
    return None


def _likely_ids(table: Table, chosen: Columns) -> list[Values]:
    """The columns that are called ids, or else those with a value for each row, the likeliest first."""
    first = table.names[0]
    if plainly := headings.called(table.names, headings.ID):
        return list(map(table.values, plainly))
    # A later "team_id" is not the nodes' own id, and a first column with no name is a row number.
    leading = [] if table.headed and first == position_name(0) else [first]
    later = [*headings.id_like(table.names), *headings.called(table.names, headings.NAME)]
    unnamed = [c.name for c in table.columns[1:6] if not c.is_whole or len(c) > _FEW_ROWS]
    order = dict.fromkeys([*leading, *later, *unnamed, first])
    order.pop(table.find(chosen.label or "") or "", None)
    sure = headings.id_like(leading)
    return [column for column in map(table.values, order) if column.name in sure or column.is_key]


def first_number(numbers: Values, count: int, file: str, match_by: str | None) -> int | None:
    """Whether some numbers count the ``count`` rows of a file from 0 or from 1. None if neither."""
    if match_by in ROWS:
        return ROWS.index(match_by)
    if numbers.extremes is None:
        return None
    least, greatest = numbers.extremes
    fitting = [first for first in (0, 1) if first <= least and greatest < count + first]
    if len(fitting) > 1:
        raise row_question(
            f"The numbers {least} to {greatest} may be rows of {file}, counted from 0 or from 1"
        )
    return fitting[0] if fitting else None


def row_question(cause: str, *others: Answer) -> Question:
    answers = [Answer(f"the first row is node {n}", {"match_by": by}) for n, by in enumerate(ROWS)]
    return Question(cause, *answers, *others)


def row_numbers(count: int, first: int) -> Texts:
    return pa.chunked_array([pa.array(np.arange(first, first + count)).cast(pa.string())])


def with_node_ids(edges: Table, tables: Sequence[Table], options: Options) -> Table:
    """An edge table whose ends are ids, if they were the names or the rows of a node table."""
    match_by = options.match_by
    used = edges.mentions
    ends = edges.node_ends
    having = [table for table in tables if table.find(match_by or "")] or tables
    nodes = max(having, key=lambda table: (used.meets(table.ids), len(table)))
    if match_by and match_by not in ROWS:
        column = nodes.values(nodes.require(match_by, "one that the edges refer to"))
        return edges if column is nodes.ids else _by_column(edges, ends, nodes, column)
    if edges.numbered:
        return _by_position(edges, nodes, match_by)
    if not match_by:
        if used.meets(nodes.ids):
            _require_same_start(used, edges, nodes)
            return edges
        for column in (*nodes.columns, _prefixed(nodes.ids, used)):
            if column.is_key and not column.is_counter and used.share_in(column) > 0.5:
                return _by_column(edges, ends, nodes, column)
        if used.extremes is None or used.extremes[1] < len(nodes) / 2 - 1:
            return edges  # Row numbers would reach further.
    first = first_number(used, len(nodes), nodes.file, match_by)
    return edges if first is None else _by_row(edges, ends, nodes, first)


def with_ids_of(main: Table, table: Table) -> Table | None:
    """A second node table with the first one's ids, if it has its names or its row numbers."""
    key = table.ids
    for column in main.columns:
        if column.is_key and not column.is_whole and key.share_in(column) > 0.5:
            return _by_column(table, [key.name], main, column)
    for first in (0, 1):
        if key.extremes == (first, len(main) - 1 + first):
            return _by_row(table, [key.name], main, first)
    return None


def _by_position(matrix: Table, nodes: Table, match_by: str | None) -> Table:
    """A matrix with no names has the nodes in the order of their numbers, or else of their rows."""
    positions = matrix.mentions.texts
    first = first_number(nodes.ids, len(positions), matrix.file, match_by)
    if first is not None and nodes.ids.is_whole:
        return _translated(matrix, matrix.ends, positions, row_numbers(len(positions), first))
    if match_by or len(positions) == len(nodes):
        return _by_row(matrix, matrix.ends, nodes, 1)
    cause = f"its {len(positions):,} rows have no names, and {nodes.file} has {len(nodes):,} rows"
    raise row_question(f"{matrix.file}: {cause}", matrix.answer(Shape.LEFT_OUT))


def _by_row(edges: Table, ends: Sequence[str], nodes: Table, first: int) -> Table:
    edges = edges.noting(f"nodes matched with the rows of {nodes.file}, counted from {first}")
    return _translated(edges, ends, row_numbers(len(nodes), first), nodes.ids.texts)


def _require_same_start(used: Values, edges: Table, nodes: Table) -> None:
    """Ask if the nodes are numbered from 1 and the edges' ends from 0, or the other way round."""
    ids = nodes.ids
    start = {"0": 0, "1": 1}.get(ids.sample[0].as_py()) if len(ids) > 4 and ids.is_counter else None
    stray = pa.array([str(0 if start else len(ids))])
    if (
        start is not None
        and cells.share_found(stray, used.raw)
        and used.extremes == (1 - start, len(ids) - start)
    ):
        cause = f"{nodes.file} numbers the nodes from {start}, and {edges.file} from {1 - start}"
        rows = Answer("the edges give row numbers", {"match_by": ROWS[1 - start]})
        raise Question(cause, rows, Answer("the numbers are ids", {"match_by": ids.name}))


def _prefixed(ids: Values, used: Values) -> Values:
    """The ids as R names a matrix's rows and columns after them, such as ``X1`` or ``id1``."""
    prefix = re.sub(r"\d+$", "", used.distinct[0].as_py()) if len(used.distinct) else ""
    return Values(ids.name, pc.binary_join_element_wise(prefix, ids.texts, ""))


def _by_column(edges: Table, ends: Sequence[str], nodes: Table, column: Values) -> Table:
    counts = pc.value_counts(column.texts.drop_null())
    shared = counts.field("values").filter(pc.greater(counts.field("counts"), 1))
    for end in ends:
        unclear = np.asarray(pc.is_in(edges.text(end), shared))
        edges.refuse(unclear, end, f"is the {column.name!r} of several nodes in {nodes.file}")
    edges = edges.noting(f"nodes matched by column {column.name!r} of {nodes.file}")
    return _translated(edges, ends, column.texts, nodes.ids.texts)


def _translated(edges: Table, ends: Sequence[str], old: Texts, new: Texts) -> Table:
    def translate(texts: Texts) -> Texts:
        places = pc.index_in(cells.respelled(texts), cells.respelled(old), skip_nulls=True)
        return pc.coalesce(new.take(places), texts)

    changed = edges.with_columns({end: translate(edges.text(end)) for end in ends})
    return replace(changed, roster=edges.roster and translate(edges.roster), numbered=False)
