"""What only the other tables can show about a table's lines: a header, and ids such as ``#tag``."""

from collections.abc import Sequence
from dataclasses import replace

from netlab.io import cells
from netlab.io.tables import Table
from netlab.io.values import Values


def with_tags_if_ids(table: Table, others: Sequence[Table]) -> Table:
    """Lines such as ``#python #rust`` are no comments if those ids also stand elsewhere."""
    if (tagged := table.with_tags) is None:
        return table
    first, *later = tagged.columns
    tags = Values("", first.texts.filter(cells.matches(first.texts, "[#%].*")))
    elsewhere = [*later, *(column for other in others for column in other.columns[:3])]
    if len(table) and not any(map(tags.share_in, elsewhere)):
        return table
    return replace(tagged, shape=table.shape, guessed=table.guessed)


def with_unknown_header(table: Table, others: Sequence[Table]) -> Table:
    """Find a header of unfamiliar words, such as ``person,team``.

    The first row is a header if the other tables mention the ids below it, but none of its cells.
    """
    if table.headed or table.lists or len(table) < 3 or not others:
        return table
    row = Values("", cells.joined(column.raw[:1] for column in table.columns))
    if not row.all(r"\D+") or row.has_blanks:
        return table
    rest = table.under_first_row()
    elsewhere = [column for other in others for column in other.columns[:2]]
    if any(map(row.share_in, (*elsewhere, *rest.columns))):
        return table
    ids = Values("", cells.joined(column.raw for column in elsewhere))
    if len(table.names) == 1:  # Labels, one a line, are as many as the numbers that edges use.
        fits = ids.extremes in ((0, len(rest) - 1), (1, len(rest)))
    else:
        fits = rest.columns[0].share_in(ids) >= 0.75 or ids.share_in(rest.columns[0]) >= 0.75
    return rest.noting("first row taken as the header") if fits else table
