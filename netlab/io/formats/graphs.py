"""A networkx graph as a node table and an edge table, and readers that parse through networkx."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from netlab._basics import limits
from netlab._basics.errors import NetlabError
from netlab.io.files import File
from netlab.io.formats.decoding import decode
from netlab.io.formats.failures import reading
from netlab.io.formats.frames import cell_text, from_frame
from netlab.io.options import Columns, Options
from netlab.io.shape import Shape
from netlab.io.tables import Table

# How a node is drawn is not a feature of it, and its colour is often its class.
GEPHI_DRAWING = ("r", "g", "b", "x", "y", "z", "size")

# With these graph attributes, a parser says which node attributes describe a drawing, and that
# the file does not state whether its edges have a direction.
DRAWING = "netlab drawing"
DIRECTION_UNSTATED = "netlab direction unsaid"


def networkx() -> Any:
    import networkx  # It would add about 45 ms to every start, and few formats need it.

    return networkx


def read_graph(
    file: File, options: Options, title: str, parse: Callable[[str], Any]
) -> list[Table]:
    """The node and edge tables of a text file, which ``parse`` turns into a networkx graph."""
    limits.require_memory(30 * len(file.data), f"Reading {file.name}")
    with reading(file, title):
        graph = parse(decode(file, options.encoding))
        return from_graph(graph, file.name, file.stem)


def from_graph(graph: Any, name: str, title: str = "") -> list[Table]:
    """A networkx graph of any class as a node table and an edge table."""
    ids = [cell_text(node) for node in graph]
    if len(set(ids)) < len(ids):
        twice = pd.Index(ids)[pd.Index(ids).duplicated()][0]
        raise NetlabError(f"{name}: two nodes have the id {twice!r} once ids are read as text.")
    return as_graph_tables(_node_table(graph, ids, name), _edge_table(graph, ids, name), title)


def _node_table(graph: Any, ids: list[str], name: str) -> Table:
    attributes = _attributes(graph.nodes.values(), graph.graph.get("node_default"))
    drawing = [*graph.graph.get(DRAWING, ())]
    if {"r", "g", "b"} <= set(attributes):
        drawing += GEPHI_DRAWING
    if not {"x", "y"} & set(attributes):
        positions = pd.DataFrame(map(_position, graph.nodes.values()), dtype=object)
        attributes = pd.concat([attributes, positions], axis=1)
        drawing += list(positions)
    table = from_frame(pd.concat([pd.DataFrame({"id": ids}), attributes], axis=1), name)
    return replace(table, drawing=tuple(drawing))


def _edge_table(graph: Any, ids: list[str], name: str) -> Table:
    id_of = dict(zip(graph, ids, strict=True))
    edges = list(graph.edges(data=True))
    pairs = [(id_of[source], id_of[target]) for source, target, _ in edges]
    endpoints = pd.DataFrame(pairs, columns=["source", "target"], dtype="str")
    attributes = _attributes((data for *_, data in edges), graph.graph.get("edge_default"))
    attributes = attributes.drop(columns="networkx_key", errors="ignore")
    table = from_frame(pd.concat([endpoints, attributes], axis=1), name)
    directed = None if graph.graph.get(DIRECTION_UNSTATED) else graph.is_directed()
    return replace(table, directed=directed)


def as_graph_tables(nodes: Table, edges: Table, title: str) -> list[Table]:
    """A graph's two tables, marked as such. Messages name a node or an edge, as there is no line."""

    def locate_node(row: int) -> str:
        return f"{nodes.file}, node {nodes.cells[0][row].as_py()!r}"

    def locate_edge(row: int) -> str:
        source, target = (edges.cells[end][row].as_py() for end in ("source", "target"))
        return f"{edges.file}, edge {source!r} to {target!r}"

    roles = Columns(source="source", target="target")
    return [
        replace(nodes, shape=Shape.NODES, title=title, locate=locate_node),
        replace(edges, shape=Shape.EDGES, title=title, locate=locate_edge, roles=roles),
    ]


def _position(node: Mapping[Any, Any]) -> dict[str, Any]:
    """A node's x and y, from where GML, Cytoscape or networkx's GEXF reader nests them."""
    viz = node.get("viz")
    drawn = viz if isinstance(viz, dict) else node
    for nested in (drawn.get("position"), drawn.get("graphics")):
        if isinstance(nested, dict):
            return {axis: nested[axis] for axis in ("x", "y") if axis in nested}
    return {}


def _attributes(records: Iterable[Mapping[Any, Any]], defaults: Any) -> pd.DataFrame:
    """A column for each attribute. Nested attributes describe a drawing, and are left out."""
    rows = []
    for record in records:
        values = {**(defaults or {}), **record}
        rows.append({key: value for key, value in values.items() if not isinstance(value, dict)})
    return pd.DataFrame(rows, dtype=object)


def drop_node_attributes(graph: Any, attributes: set[str]) -> None:
    for data in graph.nodes.values():
        for attribute in attributes & set(data):
            del data[attribute]
