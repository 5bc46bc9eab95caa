"""A graph's nodes and edges, each with its attributes, as a node table and an edge table."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import pandas as pd

from netlab._basics import limits
from netlab._basics.errors import NetlabError
from netlab.io.files import File
from netlab.io.formats.decoding import decode
from netlab.io.formats.frames import cell_text, from_frame
from netlab.io.options import Options
from netlab.io.shape import Shape
from netlab.io.tables import Table

Attributes: TypeAlias = Mapping[Any, Any]

# How a node is drawn is not a feature of it, and its colour is often its class. A program is known
# by the first names, and then all the names in its entry are its own.
_PROGRAMS = (
    (("r", "g", "b"), ("x", "y", "z", "size")),  # Gephi
    (("SUID",), ("selected", "shared name", "shared_name", "x", "y")),  # Cytoscape
    (("x", "y", "vx", "vy"), ("index", "fx", "fy")),  # d3
    (("x", "y", "px", "py"), ("index", "weight", "fixed")),  # d3 before version 4
    (("x", "y", "size", "color"), ("z",)),  # sigma.js
)


def drawing_among(names: Collection[str]) -> list[str]:
    """The node attributes that a program for drawing graphs has added for itself."""
    own = {name for signs, rest in _PROGRAMS if set(signs) <= set(names) for name in signs + rest}
    return [name for name in names if name in own]


def graph_text(file: File, options: Options) -> str:
    """The text of a graph file, if there is memory for an object for each node and edge."""
    limits.require_memory(30 * len(file.data), f"Reading {file.name}")
    return decode(file, options.encoding)


def from_graph(graph: Any, name: str, title: str = "") -> list[Table]:
    """A networkx graph of any class as a node table and an edge table."""
    ids = [cell_text(node) for node in graph]
    if len(set(ids)) < len(ids):
        twice = pd.Index(ids)[pd.Index(ids).duplicated()][0]
        raise NetlabError(f"{name}: two nodes have the id {twice!r} once ids are read as text.")
    id_of = dict(zip(graph, ids, strict=True))
    usual_node, usual_edge = (graph.graph.get(f"{kind}_default") or {} for kind in ("node", "edge"))
    rows = list(graph.edges(data=True))
    nodes = node_table(name, ids, [usual_node | node for node in graph.nodes.values()])
    edges = edge_table(
        name,
        [(id_of[source], id_of[target]) for source, target, _ in rows],
        [usual_edge | data for *_, data in rows],
    )
    return as_graph_tables(nodes, replace(edges, directed=graph.is_directed()), title)


def node_table(
    file: str, ids: Sequence[str], records: Sequence[Attributes], drawing: Iterable[str] = ()
) -> Table:
    """A row for each node. ``drawing`` names the attributes that the format has for drawing."""
    attributes = _columns(records)
    drawn = [*drawing, *drawing_among(list(attributes))]
    if not {"x", "y"} & set(attributes):
        positions = pd.DataFrame(map(_position, records), dtype=object)
        attributes = pd.concat([attributes, positions], axis=1)
        drawn += list(positions)
    table = from_frame(pd.concat([pd.DataFrame({"id": ids}), attributes], axis=1), file)
    # d3 adds each node's position as index, and networkx its id as value.
    if (index := table.find("index")) and table.values(index).is_counter:
        drawn.append(index)
    drawn += [
        column.name
        for column in table.columns[1:]
        if column.is_whole and column.raw == table.columns[0].raw
    ]
    return replace(table, drawing=tuple(name for name in table.names if name in drawn))


def edge_table(
    file: str, pairs: Sequence[tuple[str, str]], records: Iterable[Attributes] = ()
) -> Table:
    """A row for each edge, from the ids of its ends and its attributes."""
    ends = pd.DataFrame(pairs, columns=["source", "target"], dtype="str")
    attributes = _columns(records).drop(columns="networkx_key", errors="ignore")
    return from_frame(pd.concat([ends, attributes], axis=1), file)


def with_role(table: Table, role: str, column: str) -> Table:
    """The table, in which a column plays the role that its format gives it, if it is there."""
    if column not in table.names:
        return table
    changed: dict[str, Any] = {role: column}
    return replace(table, roles=replace(table.roles, **changed))


def as_graph_tables(nodes: Table, edges: Table, title: str) -> list[Table]:
    """A graph's two tables, marked as such. Messages name a node or an edge, as there is no line."""

    def locate_node(row: int) -> str:
        return f"{nodes.file}, node {nodes.cells[0][row].as_py()!r}"

    def locate_edge(row: int) -> str:
        source, target = (edges.cells[end][row].as_py() for end in ("source", "target"))
        return f"{edges.file}, edge {source!r} to {target!r}"

    if "SUID" in edges.names and len(edges.text(edges.find("interaction")).unique()) > 1:
        edges = with_role(edges, "edge_type", "interaction")  # As Cytoscape calls it.
    roles = replace(edges.roles, source="source", target="target")
    return [
        replace(
            with_role(nodes, "id", nodes.names[0]),
            shape=Shape.NODES,
            title=title,
            locate=locate_node,
        ),
        replace(edges, shape=Shape.EDGES, title=title, locate=locate_edge, roles=roles),
    ]


def _position(node: Attributes) -> dict[str, Any]:
    """A node's x and y, from where GML, Cytoscape or networkx's GEXF reader nests them."""
    viz = node.get("viz")
    drawn = viz if isinstance(viz, dict) else node
    for nested in (drawn.get("position"), drawn.get("graphics")):
        if isinstance(nested, dict):
            return {axis: nested[axis] for axis in ("x", "y") if axis in nested}
    return {}


def _columns(records: Iterable[Attributes]) -> pd.DataFrame:
    """A column for each attribute. Nested attributes describe a drawing, and are left out."""
    rows = [
        {key: value for key, value in record.items() if not isinstance(value, dict)}
        for record in records
    ]
    return pd.DataFrame(rows, dtype=object)
