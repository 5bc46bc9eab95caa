"""Tables in which another program packs more than one thing."""

from dataclasses import replace

import pyarrow.compute as pc

from netlab.io import cells
from netlab.io.options import Columns
from netlab.io.shape import Shape
from netlab.io.tables import Table

_CYTOSCAPE_EDGE = r"(?P<source>.+) \((?P<interaction>.+)\) (?P<target>.+)"
_CYTOSCAPE_BOOKKEEPING = ("SUID", "selected", "shared name", "shared interaction")


def unpacked(table: Table) -> list[Table]:
    """The plain tables in a table of Cytoscape's or Neo4j's. Any other is left as it is."""
    if table.shape:
        return [table]
    if {"SUID", "name"} <= set(table.names):
        return [_of_cytoscape(table)]
    if {"_id", "_start", "_end"} <= set(table.names):
        return _of_neo4j(table)
    return [table]


def _of_cytoscape(table: Table) -> Table:
    """Nodes go by their names, and an edge's name has its ends: ``a (binds) b``."""
    if not table.values("name").all(_CYTOSCAPE_EDGE):
        return replace(table, roles=Columns(id="name"), drawing=_CYTOSCAPE_BOOKKEEPING)
    parts = pc.extract_regex(table.text("name"), _CYTOSCAPE_EDGE)
    columns = {name: pc.struct_field(parts, name) for name in ("source", "target", "interaction")}
    roles = Columns(source="source", target="target", edge_type="interaction")
    return replace(table.with_columns(columns), shape=Shape.EDGES, guessed=False, roles=roles)


def _of_neo4j(table: Table) -> list[Table]:
    """The rows of nodes come first, and then those of edges, each with the other's columns blank."""
    is_edge = cells.filled(table.text("_start"))
    nodes, edges = table.where(~is_edge), table.where(is_edge)
    nodes, edges = (
        part.without(
            [
                c.name
                for c in part.all_columns
                if c.texts.null_count == len(part) and c.name not in kept
            ]
        )
        for part, kept in ((nodes, ["_id"]), (edges, ["_start", "_end"]))
    )
    ends = Columns(source="_start", target="_end")
    return [
        replace(nodes, shape=Shape.NODES, guessed=False, roles=Columns(id="_id")),
        replace(edges, shape=Shape.EDGES, guessed=False, roles=ends, directed=True, notes=()),
    ]
