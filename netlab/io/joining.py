"""Node tables with their ids settled, so that they can be joined to each other and to the edges."""

import re
from collections.abc import Sequence
from dataclasses import replace

from netlab._basics.errors import counted, listing
from netlab.io import cells, fit, headings
from netlab.io.options import Columns, Options
from netlab.io.roles.node_ids import (
    first_number,
    id_column,
    row_numbers,
    row_question,
    with_ids_of,
    with_node_ids,
)
from netlab.io.shape import Shape
from netlab.io.tables import Table, position_name
from netlab.io.values import Values


def joined_nodes(tables: Sequence[Table], edges: Sequence[Table], options: Options) -> list[Table]:
    """The tables that are about the nodes, each with an id column."""
    ends = [table.mentions for table in edges if len(table)]
    keyed = []
    for table in tables:
        others = [other for other in tables if other is not table]
        chosen = options.columns
        if not table.find(chosen.id or "") and any(each.find(chosen.id or "") for each in others):
            chosen = replace(chosen, id=None)
        keyed.append(with_id(table, chosen, ends or [other.columns[0] for other in others]))
    named = [table for table in keyed if table.roles.id]
    if not (named or ends) and len({len(table) for table in keyed}) > 1:
        shortest = min(keyed, key=len)
        raise shortest.question("it has no ids, and another table has another number of rows")
    if named:  # A matrix with no names takes its numbers from these tables.
        edges = [with_node_ids(each, named, options) if each.numbered else each for each in edges]
        ends = [table.mentions for table in edges if len(table)]
    numbered = [
        table if table.roles.id else _numbered(table, named, ends, options) for table in keyed
    ]
    kept = _about_the_nodes([table for table in numbered if table is not None], edges, options)
    for table in kept:
        if table.guessed and not options.id:
            fit.require_one_row_a_node(table)
    return [fit.with_ids_in_all_rows(table, options) for table in kept]


def with_id(table: Table, chosen: Columns, mentions: Sequence[Values] = ()) -> Table:
    """A node table with its id column in ``roles``, if it has one."""
    column = id_column(table, chosen, mentions)
    if (
        table.names == [column, position_name(1)]
        and not table.headed
        and chosen.label != table.names[1]
    ):
        table = table.named(["id", "label"]).noting("no header, so read as id and label")
        column = "id"
    if column and len(table.names) == 1:
        table = table.where(cells.filled(table.text(column)))
    return replace(table, roles=replace(table.roles, id=column))


def _about_the_nodes(tables: list[Table], edges: Sequence[Table], options: Options) -> list[Table]:
    """The tables without a summary, a sheet of notes or a table of other things, such as products."""
    if len(tables) < 2:
        return tables
    ends = [table.mentions for table in edges]

    def standing(table: Table) -> tuple[bool, bool, int]:
        named = [table.find(options.label or ""), *headings.called(table.names, headings.LABEL)]
        labelled = set(named) - {None, table.ids.name}
        return any(map(table.ids.meets, ends)), bool(labelled), len(table)

    main = max(tables, key=standing)
    nodes = [main.ids, *filter(main.ids.meets, ends)]
    kept = []
    for table in tables:
        keys = {table.ids.name, main.ids.name}
        if table.guessed and len(keys) == 2 and any(keys == set(each.ends) for each in edges):
            continue  # It lists the other kind of thing.
        short_list = table.ids.is_counter and len(keys) == 2 and len(table) < len(main) / 2
        if table.guessed and short_list and table.columns[-1].is_key and not standing(table)[1]:
            continue  # It numbers something else, such as the layers.
        more_rows = table.headed and len(table.names) > 1 and set(table.names) <= set(main.names)
        if table is main or any(map(table.ids.meets, nodes)):
            kept.append(table)
        elif (matched := with_ids_of(main, table)) is not None and not more_rows:
            kept.append(matched)
        elif more_rows or not table.guessed:
            kept.append(table)
        elif len(table) > 1 and (standing(table)[1] or not main.guessed):
            cause = (
                f"none of its ids, such as {listing(table.ids.distinct, most=3)}, is in {main.file}"
            )
            raise table.question(cause, Shape.NODES)
    return kept


def _numbered(
    table: Table, named: Sequence[Table], ends: Sequence[Values], options: Options
) -> Table | None:
    """A table that has no ids, with those of its rows. None if they are plainly not the nodes."""
    used = Values("", cells.joined(each.raw for each in ends))
    exact = {(0, len(table) - 1): 0, (1, len(table)): 1}.get(used.extremes or (0, 0))
    beside = next((other for other in named if len(other) == len(table)), None)
    first = 1 if not (ends or named) else exact
    if beside is not None and (first is None or not beside.ids.is_whole):
        ids, remark = beside.ids.texts, f"its rows are those of {beside.file}"
    else:
        # With no header, a first line that was meant as one would move every label by a row.
        if options.match_by or (first is None and table.headed and not named):
            first = first_number(used, len(table), table.file, options.match_by)
        if first is None:
            if table.guessed and _is_about_other_things(table, named):
                return None
            rows = counted(len(table), "row")
            cause = f"{table.file} has no column of ids, and the edges do not number its {rows}"
            raise row_question(cause, table.answer(Shape.LEFT_OUT))
        ids, remark = row_numbers(len(table), first), f"the rows are numbered from {first}"
    if not table.headed and (ends or named):
        table = table.named(_named_for_the_file(table))
    key = "row number" if table.find("id") else "id"
    table = replace(
        table, cells=table.cells.add_column(0, key, ids), roles=replace(table.roles, id=key)
    )
    return table.noting(f"no id column, so {remark}")


def _is_about_other_things(table: Table, named: Sequence[Table]) -> bool:
    """Benchmarks have labels for edges and for whole graphs too. A workbook has notes."""
    return bool(
        re.search("(?i)graph|edge", table.title)
        or (named and not headings.shape_in_title(table.title))
    )


def _named_for_the_file(table: Table) -> list[str]:
    """Names that keep the columns of several files apart. A file of labels has the label."""
    if len(table.names) > 1:
        return [f"{table.title} {place + 1}" for place in range(len(table.names))]
    is_label = headings.called(re.split("[-_. ]", table.title)[-1:], headings.LABEL)
    return ["label" if is_label else table.title]
