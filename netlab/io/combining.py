"""Tables from any mix of files, sorted into one node table and the edge tables."""

from collections.abc import Sequence
from dataclasses import replace

from netlab._basics.errors import NetlabError
from netlab.io.options import Options
from netlab.io.own_outputs.predictions import lists_nodes, refuse_report, without_guesses
from netlab.io.roles import table_kinds
from netlab.io.roles.columns import with_id
from netlab.io.saved import SavedColumns
from netlab.io.shape import Shape
from netlab.io.tables import Table, Tables, stack


def combine(tables: Sequence[Table], options: Options) -> Tables:
    """Node tables are joined by id. Each of several edge tables is an edge type."""
    for table in tables:
        refuse_report(table)
    tables = [
        replace(table, shape=Shape.NODES) if lists_nodes(table) else table for table in tables
    ]
    if options.header is None:
        tables = [table_kinds.with_unknown_header(table, tables) for table in tables]
    kinds = table_kinds.kinds_of(tables, options)
    nodes, edges = [], []
    for table, kind in zip(tables, kinds, strict=True):
        if not table.headed and not len(table):
            if kind == "nodes" or len(tables) == 1:
                raise NetlabError(f"{table.file} is empty.")
            table = table.noting("empty")
        if kind == "nodes":
            table = _as_saved(without_guesses(table, options.label), options.saved.nodes)
            nodes.append(with_id(table, options.columns, alone=len(tables) == 1))
        else:
            table = _as_saved(table, options.saved.edges)
            edge_type = table.title if kinds.count("edges") > 1 else None
            edges.append(replace(table, edge_type=edge_type))
    if not nodes:
        return Tables(None, tuple(edges))
    return Tables(stack(table_kinds.about_the_nodes(nodes, edges)), tuple(edges))


def _as_saved(table: Table, saved: SavedColumns) -> Table:
    """The table with what netlab saved about its columns, which a CSV file cannot say itself."""
    types = {**saved.types, **table.types}
    return replace(table, types=types, drawing=(*table.drawing, *saved.drawing))
