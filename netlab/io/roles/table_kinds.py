"""Node and edge tables, from files of any kind: which table is which."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netlab._basics.errors import NetlabError, listing
from netlab.io import cells, headings
from netlab.io.cells import Texts
from netlab.io.files import File
from netlab.io.formats import frames, graphs, xml_graphs
from netlab.io.formats.delimited import read_table
from netlab.io.options import Columns, Options
from netlab.io.own_outputs import signatures
from netlab.io.own_outputs.predictions import lists_nodes, refuse_report, without_guesses
from netlab.io.roles.columns import with_id
from netlab.io.roles.endpoints import joins, share_found
from netlab.io.saved import SavedColumns
from netlab.io.tables import Table, Tables, stack

_NODE_FILE = re.compile(r"(?<![a-z])(nodes?|nodelist|vertices|labels?|classes|features)(?![a-z])")
_EDGE_FILE = re.compile(r"(?<![a-z])(edges?|edgelist|links?|arcs|ties)(?![a-z])")


_READERS = {
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), frames.read_excel),
    **dict.fromkeys(graphs.FORMATS, graphs.read_graph),
    ".parquet": frames.read_parquet,
    **dict.fromkeys((".graphml", ".xml"), xml_graphs.read_graphml),
    ".gexf": xml_graphs.read_gexf,
}
_KINDS = {
    **dict.fromkeys((".rn", ".edges", ".edgelist"), "edges"),
    **dict.fromkeys((".nodes", ".labels"), "nodes"),
}


def read(files: Sequence[File], options: Options) -> Tables:
    """Any mix of files that each hold a table or two."""
    tables, partitions = [], [file for file in files if file.suffix == ".clu"]
    for file in files:
        found = [] if file in partitions else tables_of(file, options)
        if file.suffix == ".net":
            found[0] = graphs.with_partitions(found[0], partitions, options)
        tables += found
    if partitions and not any(file.suffix == ".net" for file in files):
        raise NetlabError(f"{partitions[0].name} needs the Pajek .net file that it belongs to.")
    return combine(tables, options)


def tables_of(file: File, options: Options) -> list[Table]:
    """The tables in one file, as they stand."""
    if signatures.may_be_output(file):
        options = signatures.reading_options(file, options)
    if file.suffix in _READERS:
        return _READERS[file.suffix](file, options)
    return [replace(read_table(file, options), title=file.stem, kind=_KINDS.get(file.suffix))]


def combine(tables: Sequence[Table], options: Options) -> Tables:
    """Node tables are joined by id. Each of several edge tables is an edge type."""
    for table in tables:
        refuse_report(table)
    tables = [replace(table, kind="nodes") if lists_nodes(table) else table for table in tables]
    if options.header is None:
        tables = [_with_unknown_header(table, tables) for table in tables]
    kinds = _kinds(tables, options)
    nodes, edges = [], []
    for table, kind in zip(tables, kinds, strict=True):
        if not table.headed and not len(table):
            if kind == "nodes" or len(tables) == 1:
                raise NetlabError(f"{table.file} is empty.")
            table = table.noting("empty")
        if kind == "nodes":
            table = _as_saved(without_guesses(table, options.columns.label), options.saved.nodes)
            nodes.append(with_id(table, options.columns, alone=len(tables) == 1))
        else:
            table = _as_saved(table, options.saved.edges)
            edges.append(replace(table, edge_type=table.title if kinds.count(kind) > 1 else None))
    return Tables(stack(_about_the_nodes(nodes, edges)) if nodes else None, tuple(edges))


def _as_saved(table: Table, saved: SavedColumns) -> Table:
    """With what netlab saved about the columns, which a CSV file cannot say by itself."""
    return replace(
        table, types={**saved.types, **table.types}, drawing=(*table.drawing, *saved.drawing)
    )


def _kinds(tables: Sequence[Table], options: Options) -> list[str]:
    """``nodes`` or ``edges`` for each table."""
    if options.edge_tables is not None:
        if absent := set(options.edge_tables) - {table.title for table in tables}:
            raise NetlabError(
                f"There is no table {listing(absent)}. There are {listing(t.title for t in tables)}."
            )
        return [
            table.kind or ("edges" if table.title in options.edge_tables else "nodes")
            for table in tables
        ]
    stated = [table.kind or _stated_kind(table, options.columns) for table in tables]
    if "edges" not in stated and len(tables) > 1:
        # An edge table from a database has an id of its own, and so looks like one of nodes.
        for place, table in enumerate(tables):
            if not _NODE_FILE.search(table.title.lower()) and joins(
                table, [other for other in tables if other is not table]
            ):
                stated[place] = "edges"
    return _inferred_kinds(tables, stated)


def _about_the_nodes(nodes: list[Table], edges: list[Table]) -> list[Table]:
    """The node tables, less a summary or a table of other things, such as products."""
    main = next(
        (
            table
            for table in nodes
            if headings.called(
                [name for name in table.names if name != table.roles.id], headings.LABEL
            )
        ),
        nodes[0],
    )
    key, kept = str(main.roles.id), [main]
    for table in nodes:
        own, rest = str(table.roles.id), [other for other in (*nodes, *edges) if other is not table]
        apart = own.casefold() != key.casefold()
        if table is main:
            continue
        if apart and (
            any(links.find(own) and links.find(key) for links in edges)
            or not share_found(table.text(own)[:1000], _leading(rest, 3))
        ):
            kept[0] = replace(
                kept[0],
                notes=(
                    *kept[0].notes,
                    f"{table.file}: skipped, as its {own!r} is not the nodes' id",
                ),
            )
        else:
            kept.append(table)
    return sorted(kept, key=lambda table: [each.file for each in nodes].index(table.file))


def _column(table: Table, position: int) -> Texts:
    return table.text(table.names[position] if position < len(table.names) else None)


def _leading(tables: Sequence[Table], columns: int) -> Texts:
    """The cells of the first columns, where the ids are."""
    parts = [_column(table, position) for table in tables for position in range(columns)]
    return pa.chunked_array([chunk for part in parts for chunk in part.chunks], pa.string())


def _with_unknown_header(table: Table, tables: Sequence[Table]) -> Table:
    """Find a header such as ``person,team``: the other files know the rows below it, not it."""
    others = [other for other in tables if other is not table]
    if table.headed or len(table) < 3 or not others:
        return table
    row = [(column[0].as_py() or "").strip() for column in table.cells.columns]
    if not all(row) or any(character.isdigit() for cell in row for character in cell):
        return table
    rest = table.where(np.arange(len(table)) > 0)
    elsewhere = _leading(others, 2)
    if share_found(pa.array(row), elsewhere) or share_found(
        pa.array(row), _leading([rest], len(row))
    ):
        return table
    if share_found(_column(rest, 0)[:100], elsewhere) < 0.75:
        return table
    return rest.named(row).noting(f"first row taken as the header: {listing(row)}")


def _stated_kind(table: Table, chosen: Columns) -> str | None:
    """``nodes`` or ``edges``, if the caller, the header or the file's name says so."""
    name = table.title.lower()
    node_file, edge_file = _NODE_FILE.search(name), _EDGE_FILE.search(name)
    has_id = headings.called(table.names, headings.ID)
    if chosen.source and chosen.target and table.find(chosen.source) and table.find(chosen.target):
        return "nodes" if node_file and not edge_file else "edges"
    if ends := headings.ends(table.names):
        # A column of lead sources beside a target to predict: few values each, and none in common.
        few = (
            has_id
            and not edge_file
            and all(pc.count_distinct(table.text(end)).as_py() <= len(table) / 4 for end in ends)
        )
        apart = few and not share_found(*map(table.text, ends))
        if not (
            apart
            or table.find(chosen.label or "") in ends
            or (node_file and not edge_file and has_id)
        ):
            return "edges"
    if bool(node_file) != bool(edge_file):
        return "nodes" if node_file else "edges"
    named = [table.find(column) for column in (chosen.id, chosen.label) if column and table.headed]
    return "nodes" if has_id or any(named) or headings.called(table.names, headings.LABEL) else None


def _lone_kind(table: Table) -> str:
    """Edges, unless it is plainly rows of measurements, or its first two columns never meet."""
    if len(table.names) < 2 or (table.headed and cells.has_fractions(_leading([table], 2))):
        return "nodes"
    apart = share_found(_column(table, 1)[:1000], _column(table, 0)) == 0
    return (
        "nodes"
        if table.headed
        and len(table.names) > 2
        and apart
        and not headings.called(table.names, headings.WEIGHT[:3])
        else "edges"
    )


def _inferred_kinds(tables: Sequence[Table], stated: Sequence[str | None]) -> list[str]:
    """Settle the rest by content: a node table lists each id once, beside what is not an id."""
    if all(stated) or len(tables) == 1:
        return [kind or _lone_kind(tables[0]) for kind in stated]
    ids = _leading(tables, 1)

    def kind_of(table: Table) -> str:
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
