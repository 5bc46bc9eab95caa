"""A table that lists the known members of one class: ids alone, or with a date or a note for each."""

import re
from collections.abc import Sequence
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from netlab._basics.errors import counted, listing
from netlab.io import cells, headings
from netlab.io.options import Options
from netlab.io.questions import Answer, Question
from netlab.io.roles.columns import label_candidates
from netlab.io.shape import Shape
from netlab.io.tables import Table
from netlab.io.values import Values

_SPLIT = re.compile(r"(?i)(?<![a-z])(train|test|val|valid|validation|holdout)(ing)?(?![a-z])")
_DATE = rf"{cells.DATE}|(\d\d?[ /-](\d\d?|\pL{{3,9}})[ /-]|\pL{{3,9}} \d\d?, )\d\d(\d\d)?( .*)?"
_AMOUNT_OR_SENTENCE = r"\PL*\d\PL*\d\PL*\d\PL*|\S+( \S+){3,}"

_SEEDS = 10
"""So few labels may well be of a class each."""

_FEW = 0.2
"""A table with further columns that names more of the nodes may just as well describe them."""


def with_lists_as_labels(
    nodes: Sequence[Table], edges: Sequence[Table], options: Options
) -> list[Table]:
    """The node tables, in which each list of a few of the nodes is a class named after its file.

    Raises:
        Question: if a table may be a list, and another table's column may be the label.
    """
    lists = [table for table in nodes if table.shape is Shape.LIST]
    if not any(map(named_labels, nodes)):
        lists += [table for table in nodes if _is_bare_list(table, nodes, edges)]
        chosen = options.bins or any(table.find(options.label or "") for table in nodes)
        if not (chosen or options.features):
            lists += [table for table in nodes if _is_wide_list(table, nodes, edges, lists)]
    return [as_class(table) if table in lists else table for table in nodes]


def as_class(table: Table) -> Table:
    """A table's ids, with the name of its file or sheet as the label of each.

    Only the members have its other columns, which would give the list away as features.
    """
    key = table.roles.id or table.names[0]
    members = counted(_count(table.values(key)), "node")
    note = f"read as a list of {members} of the class {table.title!r}"
    if others := [name for name in table.names if name != key]:
        note += f"; {listing(others)} not used, as only the members have a value"
    labels = pa.chunked_array([pa.repeat(table.title, len(table))])
    table = replace(table.without(others), shape=Shape.LIST, content=None)
    return table.with_columns({"label": labels}).noting(note)


def named_labels(table: Table) -> list[str]:
    """The columns with a label's name. Dates are none, though with no header they get that name."""
    named = headings.called(table.names, headings.LABEL)
    return [name for name in named if not table.values(name).all(_DATE)]


def class_columns(table: Table) -> list[str]:
    """The columns that could be the label, and are no dates, amounts or notes."""
    remarks = headings.called(table.names, headings.REMARK)
    columns = [table.values(name) for name in label_candidates(table) if name not in remarks]
    return [column.name for column in columns if _may_be_classes(column)]


def _may_be_classes(column: Values) -> bool:
    if column.all(_DATE) or cells.has_fractions(column.distinct):
        return False
    wordy = cells.matches(column.distinct, _AMOUNT_OR_SENTENCE).mean() > 0.5
    return column.is_few or (len(column.distinct) <= _SEEDS and not wordy)


def _is_bare_list(table: Table, nodes: Sequence[Table], edges: Sequence[Table]) -> bool:
    """Whether it has only ids. A table that names most of the nodes is a roster."""
    return (
        len(table.names) == 1 and _may_be_list(table, edges) and _share(table, nodes, edges) <= 0.5
    )


def _is_wide_list(
    table: Table, nodes: Sequence[Table], edges: Sequence[Table], lists: Sequence[Table]
) -> bool:
    """Whether it names a few of the nodes, beside columns of which none could be the label."""
    if len(table.names) == 1 or not (table.guessed and _may_be_list(table, edges)):
        return False
    if _is_roster_of_an_end(table, nodes, edges) or class_columns(table):
        return False
    if (share := _share(table, nodes, edges)) > 0.5:
        return False
    if lists:  # It may be another class, or say more about the members of one.
        raise table.question(_doubt(table), Shape.LIST, Shape.NODES)
    rivals = {name: other for other in nodes for name in class_columns(other)}
    awaited = any(
        other.values(name).has_blanks or _share(other, nodes, edges) <= 0.5
        for name, other in rivals.items()
    )
    if awaited or (rivals and share > _FEW):
        labels = [Answer(f"{name!r} has the classes", {"label": name}) for name in rivals]
        raise Question(f"{table.file}: {_doubt(table)}", table.answer(Shape.LIST), *labels[:3])
    return share <= _FEW


def _doubt(table: Table) -> str:
    return f"it names only {counted(_count(table.ids), 'node')}, and has no column of classes"


def _may_be_list(table: Table, edges: Sequence[Table]) -> bool:
    """Whether it has rows, is no part of a graph, and is not called after the nodes or a split."""
    if any(each.file == table.file for each in edges):
        return False
    named = headings.shape_in_title(table.title) or _SPLIT.search(table.title)
    return len(table) > 0 and bool(table.title) and not named


def _is_roster_of_an_end(table: Table, nodes: Sequence[Table], edges: Sequence[Table]) -> bool:
    """Whether it is the main table of one end of the edges, as of a few users beside many films."""
    if any(len(other) > len(table) and table.ids.share_in(other.ids) > 0.5 for other in nodes):
        return False
    ends = [pc.unique(each.text(end)) for each in edges for end in each.node_ends]
    return any((pc.mean(pc.is_in(end, table.ids.texts)).as_py() or 0) > 0.5 for end in ends)


def _share(table: Table, nodes: Sequence[Table], edges: Sequence[Table]) -> float:
    """The share of all the nodes that a table names."""
    mentions = [*(each.mentions for each in edges), *(each.ids for each in nodes)]
    return _count(table.ids) / _count(Values("", cells.joined(each.raw for each in mentions)))


def _count(ids: Values) -> int:
    return int(pc.count_distinct(ids.texts).as_py())
