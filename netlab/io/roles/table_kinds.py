"""Deciding what each table is: one of nodes, one of edges, or one about something else."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netlab._basics.errors import NetlabError, listing
from netlab.io import cells, headings
from netlab.io.cells import Texts, share_found
from netlab.io.options import Columns, Options
from netlab.io.roles.endpoints import refers_to_two_nodes
from netlab.io.tables import Table

TableKind = str

_NODE_FILE = re.compile(r"(?<![a-z])(nodes?|nodelist|vertices|labels?|classes|features)(?![a-z])")
_EDGE_FILE = re.compile(r"(?<![a-z])(edges?|edgelist|links?|arcs|ties)(?![a-z])")


def kinds_of(tables: Sequence[Table], options: Options) -> list[TableKind]:
    """``nodes`` or ``edges`` for each table."""
    if options.edge_tables is not None:
        if absent := set(options.edge_tables) - {table.title for table in tables}:
            raise NetlabError(
                f"There is no table {listing(absent)}. There are {listing(t.title for t in tables)}."
            )
        return [
            table.shape or ("edges" if table.title in options.edge_tables else "nodes")
            for table in tables
        ]
    stated = [table.shape or _stated_kind(table, options.columns) for table in tables]
    if "edges" not in stated and len(tables) > 1:
        # An edge table from a database has an id of its own, and so looks like one of nodes.
        for place, table in enumerate(tables):
            others = [other for other in tables if other is not table]
            if not _NODE_FILE.search(table.title.lower()) and refers_to_two_nodes(table, others):
                stated[place] = "edges"
    return _inferred_kinds(tables, stated)


def about_the_nodes(nodes: list[Table], edges: list[Table]) -> list[Table]:
    """The node tables, without a summary or a table of other things, such as products."""
    main = next(filter(_has_label_column, nodes), nodes[0])
    key = str(main.roles.id)
    kept, notes = [], []
    for table in nodes:
        if table is main:
            continue
        others = [other for other in (*nodes, *edges) if other is not table]
        if _is_about_other_things(table, key, others, edges):
            notes.append(f"{table.file}: skipped, as its {table.roles.id!r} is not the nodes' id")
        else:
            kept.append(table)
    main = replace(main, notes=(*main.notes, *notes))
    files = [table.file for table in nodes]
    return sorted([main, *kept], key=lambda table: files.index(table.file))


def _has_label_column(table: Table) -> bool:
    names = [name for name in table.names if name != table.roles.id]
    return bool(headings.called(names, headings.LABEL))


def _is_about_other_things(table: Table, key: str, others: list[Table], edges: list[Table]) -> bool:
    """Whether a table's ids are not those of the nodes, whose id column is called ``key``."""
    own_key = str(table.roles.id)
    if own_key.casefold() == key.casefold():
        return False
    if any(edge_table.find(own_key) and edge_table.find(key) for edge_table in edges):
        return True
    return not share_found(table.text(own_key)[:1000], _first_columns(others, 3))


def _column(table: Table, position: int) -> Texts:
    return table.text(table.names[position] if position < len(table.names) else None)


def _first_columns(tables: Sequence[Table], columns: int) -> Texts:
    """The cells of the first columns, where the ids are."""
    parts = [_column(table, position) for table in tables for position in range(columns)]
    return pa.chunked_array([chunk for part in parts for chunk in part.chunks], pa.string())


def with_unknown_header(table: Table, tables: Sequence[Table]) -> Table:
    """Find a header of unfamiliar words, such as ``person,team``.

    The first row is a header if the other tables mention the ids below it, but none of its cells.
    """
    others = [other for other in tables if other is not table]
    if table.headed or len(table) < 3 or not others:
        return table
    row = [(column[0].as_py() or "").strip() for column in table.cells.columns]
    if not all(row) or any(character.isdigit() for cell in row for character in cell):
        return table
    rest = table.where(np.arange(len(table)) > 0)
    elsewhere = _first_columns(others, 2)
    below = _first_columns([rest], len(row))
    if share_found(pa.array(row), elsewhere) or share_found(pa.array(row), below):
        return table
    if share_found(_column(rest, 0)[:100], elsewhere) < 0.75:
        return table
    return rest.named(row).noting(f"first row taken as the header: {listing(row)}")


def _stated_kind(table: Table, chosen: Columns) -> TableKind | None:
    """``nodes`` or ``edges``, if the caller, the header or the file's name says so."""
    by_title = _kind_in_title(table)
    if chosen.source and chosen.target and table.find(chosen.source) and table.find(chosen.target):
        return by_title or "edges"
    if _header_says_edges(table, chosen):
        return "edges"
    if by_title:
        return by_title
    has_chosen = any(table.find(column) for column in (chosen.id, chosen.label) if column)
    if (table.headed and has_chosen) or headings.called(table.names, headings.ID + headings.LABEL):
        return "nodes"
    return None


def _kind_in_title(table: Table) -> TableKind | None:
    says_nodes = bool(_NODE_FILE.search(table.title.lower()))
    says_edges = bool(_EDGE_FILE.search(table.title.lower()))
    if says_nodes == says_edges:
        return None
    return "nodes" if says_nodes else "edges"


def _header_says_edges(table: Table, chosen: Columns) -> bool:
    """Whether two columns are named as a source and a target, and are not just attributes."""
    endpoints = headings.endpoint_names(table.names)
    if not endpoints or table.find(chosen.label or "") in endpoints:
        return False
    title = table.title.lower()
    if not headings.called(table.names, headings.ID) or _EDGE_FILE.search(title):
        return True
    if _NODE_FILE.search(title):
        return False
    # A sales lead's source beside a target to predict: few values each, and none in common.
    columns = [table.text(name) for name in endpoints]
    few_values = all(pc.count_distinct(column).as_py() <= len(table) / 4 for column in columns)
    return not few_values or share_found(*columns) > 0


def _lone_kind(table: Table) -> TableKind:
    """A lone table holds edges, unless it has measurements or its first two columns never meet."""
    if len(table.names) < 2 or (table.headed and cells.has_fractions(_first_columns([table], 2))):
        return "nodes"
    disjoint = share_found(_column(table, 1)[:1000], _column(table, 0)) == 0
    weighted = headings.called(table.names, headings.WEIGHT[:3])
    if table.headed and len(table.names) > 2 and disjoint and not weighted:
        return "nodes"
    return "edges"


def _inferred_kinds(tables: Sequence[Table], stated: Sequence[TableKind | None]) -> list[TableKind]:
    """Settle the rest by content: a node table lists each id once, beside what is not an id."""
    if all(stated) or len(tables) == 1:
        return [kind or _lone_kind(tables[0]) for kind in stated]
    ids = _first_columns(tables, 1)

    def kind_of(table: Table) -> TableKind:
        first, second = _column(table, 0), _column(table, 1)
        if pc.count_distinct(first).as_py() < 0.9 * len(table) or not len(table):
            return "edges"
        # Classes may be numbered as the nodes are, but then there are few of them.
        few = "nodes" not in stated and pc.count_distinct(second).as_py() <= len(table) / 2
        return "nodes" if few or share_found(second[:1000], ids) < 0.25 else "edges"

    kinds = [kind or kind_of(table) for table, kind in zip(tables, stated, strict=True)]
    if "edges" not in kinds:
        raise NetlabError(
            f"It is unclear which of {listing(table.file for table in tables)} holds the edges. "
            "Give it the header source,target, or put 'edges' in its name."
        )
    return kinds
