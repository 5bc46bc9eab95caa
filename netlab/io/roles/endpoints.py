"""Which columns of a table hold the two ends of its edges."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import pyarrow.compute as pc

from netlab._basics.errors import NetlabError, listing
from netlab.io import headings
from netlab.io.options import Columns
from netlab.io.tables import Table
from netlab.io.values import Values

_MOST_LAYERS = 50
_TIMES = 1000
"""A first column of numbers that starts this high may be years or seconds."""


def with_ends(table: Table, chosen: Columns, keys: Sequence[Values]) -> Table:
    """An edge table with its source and target settled. ``keys`` are columns that list nodes."""
    source = table.find(chosen.source or "") or table.roles.source
    target = table.find(chosen.target or "") or table.roles.target
    if not (source and target):
        spare = iter(name for name in likely_ends(table, keys) if name not in (source, target))
        source, target = source or next(spare, ""), target or next(spare, "")
    if table.headed and not target:
        raise NetlabError(
            f"{table.file} needs a source and a target column. It has {listing(table.names)}."
        )
    return replace(table, roles=replace(table.roles, source=source, target=target))


def likely_ends(table: Table, keys: Sequence[Values]) -> list[str]:
    """The columns that could be ends, the likeliest first.

    Those that the header names lead. Then come two that both hold the nodes' ids, or each other's.
    """
    if named := headings.endpoint_names(table.names):
        return list(named)
    other_roles = headings.called(table.names, headings.WEIGHT + headings.EDGE_TYPE)
    free = [column for column in table.columns if column.name not in other_roles]
    if len(free) > 2 and table.row_index in free:
        free.remove(table.row_index)
    if len(free) > 2:
        free.sort(key=lambda column: (not column.may_be_ids, _is_row_key(table, column, keys)))
    if (
        not table.headed
        and len(free) == 3
        and all(c.is_whole for c in free)
        and free[0].numbers[0] < _TIMES
    ):
        return table.names  # Nothing could show that the third is not a weight.
    if len(free) > 2 and is_layer(*free[:3]):
        free = free[1:]
    elif len(free) > 2 and not free[0].is_paired_in_order(free[1]):
        # Two columns of a few categories, or of small counts, are alike too.
        least = min(10, len(free[0].distinct) / 2)
        varied = [column for column in free[:8] if len(column.distinct) > least]
        listed = [column for column in varied if any(map(column.names_same_things, keys))]
        if len(listed) > 1:
            free = [*sorted(listed, key=lambda column: column.is_whole), *free]
        elif free[0] not in listed or free[0].is_whole:
            # Intervals that follow one another are alike too, but none starts where another does.
            pairs = (
                pair
                for pair in combinations(varied, 2)
                if not all(c.is_key and c.is_whole for c in pair)
            )
            alike = (pair for pair in pairs if pair[0].names_same_things(pair[1]))
            free = [*next(alike, ()), *free]
    return list(dict.fromkeys(column.name for column in free))


def is_layer(first: Values, source: Values, target: Values) -> bool:
    """Whether a first column has a few values, before two that share many, as in a multiplex."""
    few = 4 * len(first.distinct) < min(len(source.distinct), len(target.distinct))
    if not (few and source.may_be_ids and target.may_be_ids):
        return False
    shared = max(source.share_in(target), target.share_in(source))
    return shared > 0.1 and pc.count_distinct(first.raw).as_py() <= _MOST_LAYERS


def _is_row_key(table: Table, column: Values, keys: Sequence[Values]) -> bool:
    """Whether a column is the edges' own id, and not the nodes' under its usual name."""
    name = column.name.casefold()
    of_nodes = name != "id" and any(key.name.casefold() == name for key in keys)
    marked = column.is_counter or headings.id_like([column.name])
    leading = column.name == table.names[0] and marked
    return table.headed and bool(name == "id" or leading) and not of_nodes and column.is_key
