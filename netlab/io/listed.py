"""A file of ids and nothing else, which lists the known members of one class."""

import re
from collections.abc import Sequence

import pyarrow as pa

from netlab._basics.errors import counted
from netlab.io import cells, headings
from netlab.io.tables import Table
from netlab.io.values import Values

_SPLIT = re.compile(r"(?i)(?<![a-z])(train|test|val|valid|validation|holdout)(ing)?(?![a-z])")


def with_lists_as_labels(nodes: Sequence[Table], edges: Sequence[Table]) -> list[Table]:
    """The node tables, in which each list of a few of the nodes is a class named after its file.

    A table that names most of the nodes is a roster. Beside a column of labels, none is a list.
    """
    if any(headings.called(table.names, headings.LABEL) for table in nodes):
        return list(nodes)
    if not any(map(_may_be_list, nodes)):
        return list(nodes)
    mentions = [*(table.mentions for table in edges), *(table.ids for table in nodes)]
    everyone = len(Values("", cells.joined(each.raw for each in mentions)).distinct)
    return [
        as_class(table)
        if _may_be_list(table) and 2 * len(table.ids.distinct) <= everyone
        else table
        for table in nodes
    ]


def as_class(table: Table) -> Table:
    """A table of ids, with the name of its file or sheet as the label of each."""
    labels = pa.chunked_array([pa.repeat(table.title, len(table))])
    note = f"read as a list of {counted(len(table), 'node')} of the class {table.title!r}"
    return table.with_columns({"label": labels}).noting(note)


def _may_be_list(table: Table) -> bool:
    """Whether it has only ids, and a name that is not that of the nodes or of a split."""
    named = headings.shape_in_title(table.title) or _SPLIT.search(table.title)
    return len(table.names) == 1 and len(table) > 0 and bool(table.title) and not named
