"""What only the other tables can show about a table's lines: a header, and ids such as ``#tag``."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from netlab._basics.errors import counted
from netlab.io import cells
from netlab.io.tables import Table
from netlab.io.values import Values

_ENOUGH = 8
_MOST_TITLES = 5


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


def without_title_of_list(table: Table, others: Sequence[Table]) -> Table:
    """In a single column, a title has the width of the table. It shows by standing above the header.

    The header is the last line with no digit, if ids that occur elsewhere all have one.
    """
    if table.headed or len(table.names) != 1:
        return table
    wordy = np.flatnonzero(cells.matches(table.columns[0].raw, r"\D+"))
    if not len(wordy) or not 0 < wordy[-1] <= min(_MOST_TITLES, len(table) - 3):
        return table
    above = np.arange(len(table)) < wordy[-1]
    rest = table.where(~above)
    title = table.where(above).columns[0]
    known = any(title.share_in(column) for other in others for column in other.columns[:3])
    if known or not with_unknown_header(rest, others).headed:
        return table
    return rest.noting(f"{counted(int(wordy[-1]), 'line')} above the table skipped")


def with_unknown_header(table: Table, others: Sequence[Table]) -> Table:
    """Find a header of unfamiliar words, such as ``person,team``.

    The first row is a header if none of its cells occurs anywhere else, while the ids below it do.
    """
    row = Values("", cells.joined(column.raw[:1] for column in table.columns))
    if table.headed or table.lists or len(table) < 3 or not row.all(r"\D+") or row.has_blanks:
        return table
    rest = table.under_first_row()
    elsewhere = [column for other in others for column in other.columns[:3]]
    if any(map(row.share_in, (*elsewhere, *rest.columns))):
        return table
    ids = Values("", cells.joined(column.raw for column in elsewhere))
    if len(table.names) == 1:  # Labels, one a line, are as many as the nodes.
        numbered = ids.extremes in ((0, len(rest) - 1), (1, len(rest)))
        # A list of a few of the nodes.
        listed = rest.columns[0].share_in(ids) >= 0.75 and ids.share_in(rest.columns[0]) <= 0.5
        fits = numbered or listed or (rest.columns[0].is_few and len(rest) in map(len, others))
    elif others:
        fits = any(max(each.share_in(ids), ids.share_in(each)) >= 0.75 for each in rest.columns[:3])
    else:
        fits = len(rest) >= _ENOUGH and not _has_lone_rows(rest)
    return rest.noting("first row taken as the header") if fits else table


def without_line_of_counts(table: Table) -> Table:
    """Many edge lists start with their numbers of nodes and of edges."""
    if table.headed or table.lists or len(table.names) < 2 or len(table) < 4:
        return table
    nodes, edges = table.row(0)[:2]
    if edges != str(len(table) - 1) or not nodes.isdecimal() or int(nodes) >= int(edges):
        return table
    rest = table.where(np.arange(len(table)) > 0)
    fits = all(column.extremes and column.extremes[1] <= int(nodes) for column in rest.columns[:2])
    return rest.noting("first line skipped, as it counts the nodes and edges") if fits else table


def _has_lone_rows(table: Table) -> bool:
    """Whether any row has nothing in common with another, as a pair that only know each other."""
    codes, _ = pd.factorize(cells.joined(column.raw for column in table.columns[:2]).to_pandas())
    return bool((np.bincount(codes + 1)[codes + 1] == 1).reshape(2, -1).all(axis=0).any())
