"""Tables of any shapes, from any mix of files, as one node table and the edge tables."""

from collections.abc import Sequence
from dataclasses import replace

from netlab._basics.errors import NetlabError
from netlab.io import fit, headings
from netlab.io.joining import joined_nodes
from netlab.io.listed import with_lists_as_labels
from netlab.io.options import Options
from netlab.io.own_outputs.predictions import refuse_report, without_guesses
from netlab.io.reshaping import features, lists, ties
from netlab.io.reshaping.features import Block
from netlab.io.reshaping.matrices import Matrix
from netlab.io.roles.endpoints import with_ends
from netlab.io.roles.evidence import Evidence
from netlab.io.roles.node_ids import with_node_ids
from netlab.io.saved import SavedColumns
from netlab.io.shape import Shape
from netlab.io.shaping import others_than, with_shapes
from netlab.io.tables import Table, Tables, stack


def combine(tables: Sequence[Table], options: Options) -> Tables:
    """Node tables are joined by id. Each of several edge tables is an edge type.

    Raises:
        Question: if a table's shape is unclear, or the tables do not fit together.
    """
    for table in tables:
        refuse_report(table)
    given, questions = with_shapes(tables, options)
    if questions:
        raise questions[0]
    plain: list[Table] = []
    blocks: list[Block] = []
    for table in given:
        parts, found = _as_plain(Evidence(table, others_than(table, given), options))
        plain += parts
        blocks += found
    if not plain:
        raise NetlabError("Every table is left out.")

    edges = [_as_saved(table, options.saved.edges) for table in plain if table.shape is Shape.EDGES]
    for table in edges:
        if table.guessed:
            fit.require_edges(table)
    listing = [
        _as_saved(without_guesses(table, options.label), options.saved.nodes)
        for table in plain
        if table.shape in (Shape.NODES, Shape.LIST)
    ]
    nodes = joined_nodes(listing, edges, options)
    if not nodes and len(edges) == 1:
        edges, nodes = lists.without_columns_of_ends(edges[0])
    edges = _fitted(edges, nodes, options)
    nodes = with_lists_as_labels(nodes, edges, options)
    nodes, listed = _with_listed_features(nodes, options)
    blocks += [Block(table.ids.texts, table.content) for table in nodes if table.content]

    used = {table.file for table in (*nodes, *edges)}
    given = [
        table if table.file in used else replace(table, shape=Shape.LEFT_OUT) for table in given
    ]
    members = {table.file for table in nodes if table.shape is Shape.LIST}
    given = [replace(each, shape=Shape.LIST) if each.file in members else each for each in given]
    _require_edges_among(given, options)
    if len({table.file for table in edges}) > 1:
        edges = [replace(table, edge_type=table.edge_type or table.title) for table in edges]
    stacked = stack(nodes) if nodes else None
    content = stacked and features.side_by_side([*blocks, *listed], stacked.ids.texts)
    notes = tuple(dict.fromkeys(filter(None, map(_remark, given))))
    return Tables(stacked, tuple(edges), content or None, notes=notes, given=tuple(given))


def _as_plain(evidence: Evidence) -> tuple[list[Table], list[Block]]:
    """A table as plain ones of nodes and of edges, with the edges' ends settled, and any features."""
    table = evidence.table
    match table.shape:
        case Shape.NODES | Shape.LIST:
            if not (table.headed or len(table)):
                raise NetlabError(f"{table.file} is empty.")
            return [lists.in_columns(table)], []
        case Shape.EDGES:
            return [with_ends(lists.in_columns(table), evidence.chosen, evidence.keys)], []
        case Shape.MATRIX:
            return Matrix.of(lists.in_columns(table)).tables(), []
        case Shape.NEIGHBOURS:
            key = evidence.key or table.columns[0]
            rest = [column for column in table.all_columns if column is not key]
            if not rest:
                raise NetlabError(f"{table.file} has one column, and so lists no neighbours.")
            return lists.neighbour_tables(
                table, key, (table.headed and evidence.references) or rest
            ), []
        case Shape.TIES:
            return ties.tie_tables(with_ends(table, evidence.chosen, evidence.keys)), []
        case Shape.GROUPS:
            return [lists.group_table(table)], []
        case Shape.FEATURES:
            nodes, blocks = features.long_features(table)
            return [nodes], blocks
    return [], []


def _fitted(edges: list[Table], nodes: list[Table], options: Options) -> list[Table]:
    """The edge tables with the nodes' ids as their ends, but for any that is about other things."""
    key = str(nodes[0].roles.id) if nodes else ""
    if options.two_kinds:
        # Friendships stay as they are beside a table of memberships.
        apart = [table for table in edges if not fit.joins_like_things(table, key)] or edges
        apart = [table for table in apart if not fit.lists_both_kinds(nodes, table)]
        edges = [
            _from_nodes_to_things(table, nodes) if table in apart else table for table in edges
        ]
    elif options.two_kinds is not None:
        edges = [replace(table, two_kinds=False) for table in edges]
    if nodes and not options.saved.is_from_netlab:
        listed = stack(nodes)
        # Beside edges that fit as they are, a sheet of statistics must not pass for row numbers.
        choosy = len(edges) > 1 and any(table.mentions.meets(listed.ids) for table in edges)
        edges = [
            table if choosy and fit.is_mere_guess(table) else with_node_ids(table, nodes, options)
            for table in edges
        ]
        if not options.match_by:
            edges = fit.those_about(listed, edges)
    if options.two_kinds is None:
        for table in edges:
            fit.require_one_kind(table, key)
    return edges


def _from_nodes_to_things(table: Table, listed: Sequence[Table]) -> Table:
    """The nodes are the end with the name of the listed ids, or the only one that has any of them."""

    def unlikeness(end: str) -> tuple[bool, bool]:
        ids = listed[0].ids
        return end.casefold() != ids.name.casefold(), not (end and ids.share_in(table.values(end)))

    nodes, things = sorted(table.ends, key=unlikeness) if listed else table.ends
    table = replace(table, roles=replace(table.roles, source=nodes, target=things), two_kinds=True)
    return table.noting(f"each {things!r} is a node of another kind")


def _with_listed_features(nodes: list[Table], options: Options) -> tuple[list[Table], list[Block]]:
    """Find the columns whose cells list numbers. What netlab saved has a column for each already."""
    if options.saved.is_from_netlab:
        return nodes, []
    tables = []
    blocks: list[Block] = []
    for table in nodes:
        wanted = table.names if options.features is None else map(table.find, options.features)
        unwanted = map(table.find, (options.label or "", *options.not_features))
        names = set(wanted) - {table.roles.id, *table.drawing, *unwanted}
        columns = [column for column in table.columns if column.name in names]
        found = {c.name: block for c in columns if (block := features.listed_features(table, c))}
        tables.append(replace(table, vectors=tuple(found)))
        blocks += found.values()
    return tables, blocks


def _require_edges_among(given: Sequence[Table], options: Options) -> None:
    """Of several tables, one is expected to hold edges, unless each is plainly about nodes."""
    given = [table for table in given if len(table.names) > 1 or table.shape is not Shape.LEFT_OUT]
    if len(given) == 1 or any(table.shape and table.shape.gives_edges for table in given):
        return
    for table in reversed(given):
        plain = Evidence(table, (), options).hint or headings.id_like(table.names[:1])
        if table.guessed and len(table.names) > 1 and (table.shape is Shape.LEFT_OUT or not plain):
            cause = "it seems to hold no edges, and nor does any other table"
            raise table.question(cause, Shape.EDGES, Shape.NEIGHBOURS, Shape.NODES)


def _remark(table: Table) -> str | None:
    match table.shape:
        case Shape.NODES | Shape.LIST | Shape.EDGES | None:
            return None
        case Shape.LEFT_OUT:
            why = "it is not about these nodes" if table.guessed else "you asked"
            return f"{table.file}: left out, as {why}"
        case shape:
            return f"{table.file}: shape '{shape}': {shape.meaning}"


def _as_saved(table: Table, saved: SavedColumns) -> Table:
    """The table with what netlab saved about its columns, which a CSV file cannot say itself."""
    types = {**saved.types, **table.types}
    return replace(table, types=types, drawing=(*table.drawing, *saved.drawing))
