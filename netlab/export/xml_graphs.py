"""GraphML and GEXF, for Gephi, Cytoscape, igraph and networkx.

They are written line by line, as networkx's writers cannot be told a column's type or an edge's
kind. networkx refuses a file that is only partly directed, so such a graph is written as directed.
"""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO, TypeAlias
from xml.sax.saxutils import escape

import pandas as pd

from netlab._basics.errors import NetlabError, listing
from netlab.experiment.result import Result
from netlab.export import columns
from netlab.export.columns import Columns, free_name
from netlab.export.graph_columns import Graph, own_position
from netlab.graph.network import Network
from netlab.graph.originals import Column, ColumnType
from netlab.io.formats.xml_graphs import GEXF_LABEL
from netlab.io.saved import USER_PREFIX

Cells: TypeAlias = dict[str, str]
"""The filled cells of one row, by column, ready to stand in XML."""

_TYPES = {ColumnType.INTEGER: "long", ColumnType.NUMBER: "double", ColumnType.BOOLEAN: "boolean"}
_ENTITIES = {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NEEDS_CARE = '[\x00-\x1f\ufffe\uffff&<>"]'

# GEXF, or networkx in reading it, keeps these names for itself.
_GEXF_NODE_NAMES = {
    "label": "class",
    **{name: name for name in ("pid", "start", "end", "parents", "spells", "slices", "viz")},
}
_GEXF_EDGE_NAMES = {name: USER_PREFIX + name for name in ("kind", "key")}
_COLOUR = ("r", "g", "b")
_VIZ = (("x", "y", "z"), ("size",), _COLOUR)


def write_graphml(content: Network | Result, stream: BinaryIO) -> None:
    """GraphML, with positions in ``x`` and ``y``, and an edge's type also in its ``label``."""
    graph = Graph.of(content)
    # Gephi takes a label for the edge's type. With one type only, the user's own can stay.
    if len(graph.network.edges) > 1:
        graph = graph.avoiding({}, {"label": f"{USER_PREFIX}label"})
    _write(_graphml_lines(graph), stream)


def write_gexf(content: Network | Result, stream: BinaryIO) -> None:
    """GEXF, with each node's name as its label, and each edge's type also as its ``kind``."""
    graph = Graph.of(content).avoiding(_GEXF_NODE_NAMES, _GEXF_EDGE_NAMES)
    _write(_gexf_lines(graph), stream)


def _write(lines: Iterable[str], stream: BinaryIO) -> None:
    stream.write(b'<?xml version="1.0" encoding="UTF-8"?>\n')
    stream.writelines(f"{line}\n".encode() for line in lines)


def _graphml_lines(graph: Graph) -> Iterator[str]:
    network = graph.network
    nodes = dict(graph.nodes)
    edges = graph.edge_attributes
    if network.names is not None and "name" not in map(str.casefold, nodes):
        nodes["name"] = Column.of(network.names)
    if own_position(nodes) is None:
        nodes[free_name("x", nodes)], nodes[free_name("y", nodes)] = graph.position
    edges.setdefault("label", edges["edge_type"])
    node_keys = {name: f"n{place}" for place, name in enumerate(nodes)}
    edge_keys = {name: f"e{place}" for place, name in enumerate(edges)}
    edge_keys["label"] = "label"  # As Gephi has it.

    def data(row: Cells, keys: dict[str, str]) -> str:
        return "".join(f'<data key="{keys[name]}">{cell}</data>' for name, cell in row.items())

    yield graph.saved(nodes, edges).as_instruction()
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for scope, table, keys in (("node", nodes, node_keys), ("edge", edges, edge_keys)):
        for name, column in table.items():
            about = f'attr.name="{_escaped(name)}" attr.type="{_type(column)}"'
            yield f'  <key id="{keys[name]}" for="{scope}" {about}/>'
    yield f'  <graph edgedefault="{_direction(graph)}">'
    for node, row in zip(_cells(Column.of(network.ids)), _rows(nodes, len(network)), strict=True):
        yield f'    <node id="{node}">{data(row, node_keys)}</node>'
    for endpoints, row in zip(_endpoints(graph), _rows(edges, len(graph.directed)), strict=True):
        yield f"    <edge {endpoints}>{data(row, edge_keys)}</edge>"
    yield "  </graph>"
    yield "</graphml>"


def _gexf_lines(graph: Graph) -> Iterator[str]:
    drawn = [name for parts in _VIZ for name in _drawing_columns(graph, parts)]
    viz = {name.removeprefix("viz "): graph.nodes[name] for name in drawn}
    viz["x"], viz["y"] = graph.position
    nodes = {name: column for name, column in graph.nodes.items() if name not in drawn}
    edges = {name: column for name, column in graph.edge_attributes.items() if name != "weight"}
    node_keys = {name: place for place, name in enumerate(nodes)}
    edge_keys = {name: place for place, name in enumerate(edges, start=len(nodes))}

    namespace = "http://www.gexf.net/1.2draft"
    yield graph.saved(nodes, edges).as_instruction()
    yield f'<gexf xmlns="{namespace}" xmlns:viz="{namespace}/viz" version="1.2">'
    yield f'  <graph defaultedgetype="{_direction(graph)}" mode="static">'
    for scope, table, keys in (("node", nodes, node_keys), ("edge", edges, edge_keys)):
        yield f'    <attributes class="{scope}" mode="static">'
        for name, column in table.items():
            about = f'title="{_escaped(name)}" type="{_type(column)}"'
            yield f'      <attribute id="{keys[name]}" {about}/>'
        yield "    </attributes>"
    yield from _gexf_nodes(graph.network, nodes, node_keys, viz)
    yield from _gexf_edges(graph, edges, edge_keys)
    yield "  </graph>"
    yield "</gexf>"


def _gexf_nodes(
    network: Network, nodes: Columns, keys: dict[str, int], viz: Columns
) -> Iterator[str]:
    ids = _cells(Column.of(network.ids))
    names = ids if network.names is None else _cells(Column.of(network.names))
    if GEXF_LABEL in nodes:
        names = _cells(nodes[GEXF_LABEL])
    rows = _rows(nodes, len(network))
    drawings = _rows(viz, len(network))
    yield "    <nodes>"
    for node, name, row, drawing in zip(ids, names, rows, drawings, strict=True):
        inside = _gexf_values(row, keys) + "".join(_viz_elements(drawing))
        yield f'      <node id="{node}" label="{name or node}">{inside}</node>'
    yield "    </nodes>"


def _gexf_edges(graph: Graph, edges: Columns, keys: dict[str, int]) -> Iterator[str]:
    weights = _cells(graph.edges["weight"])
    rows = zip(_endpoints(graph), weights, _rows(edges, len(weights)), strict=True)
    any_directed = graph.directed.any()
    yield "    <edges>"
    for place, (endpoints, weight, row) in enumerate(rows):
        about = f'id="{place}" {endpoints} weight="{weight}" kind="{row["edge_type"]}"'
        if any_directed and not graph.directed[place]:
            about += ' type="mutual"'
        yield f"      <edge {about}>{_gexf_values(row, keys)}</edge>"
    yield "    </edges>"


def _gexf_values(row: Cells, keys: dict[str, int]) -> str:
    values = (f'<attvalue for="{keys[name]}" value="{cell}"/>' for name, cell in row.items())
    return f"<attvalues>{''.join(values)}</attvalues>"


def _drawing_columns(graph: Graph, parts: tuple[str, ...]) -> list[str]:
    """The columns for one part of a drawing, if GEXF can hold them. Else they stay attributes."""
    drawing = graph.network.originals.drawing
    names = [name for name in drawing if name.removeprefix("viz ") in parts]

    def fits(column: Column) -> bool:
        if parts == _COLOUR:
            return bool(column.cells.dropna().isin(range(256)).all())
        return not column.is_text

    return names if all(fits(graph.nodes[name]) for name in names) else []


def _viz_elements(drawing: Cells) -> Iterator[str]:
    if {"r", "g", "b"} <= set(drawing):
        yield '<viz:color r="{r}" g="{g}" b="{b}"/>'.format_map(drawing)
    if {"x", "y"} <= set(drawing):
        yield '<viz:position x="{x}" y="{y}" z="{z}"/>'.format_map({"z": "0"} | drawing)
    if "size" in drawing:
        yield '<viz:size value="{size}"/>'.format_map(drawing)


def _direction(graph: Graph) -> str:
    return "directed" if graph.directed.any() else "undirected"


def _type(column: Column) -> str:
    return _TYPES.get(column.type, "string")


def _endpoints(graph: Graph) -> Iterator[str]:
    sources, targets = _cells(graph.edges["source"]), _cells(graph.edges["target"])
    for source, target in zip(sources, targets, strict=True):
        yield f'source="{source}" target="{target}"'


def _rows(table: Columns, size: int) -> Iterator[Cells]:
    cells = {name: _cells(column) for name, column in table.items()}
    for row in range(size):
        yield {name: column[row] for name, column in cells.items() if column[row]}


def _cells(column: Column) -> list[str]:
    """The cells as they stand in XML, with "" for a blank."""
    texts = columns.texts(column).fillna("")
    if column.type is ColumnType.BOOLEAN:
        texts = texts.str.lower()
    codes, distinct = pd.factorize(texts)
    if distinct.str.contains(_NEEDS_CARE).any():
        distinct = distinct.map(_escaped)
    return list(distinct.to_numpy(object)[codes])


def _escaped(text: str) -> str:
    if _NOT_IN_XML.search(text):
        raise NetlabError(f"XML cannot hold the control characters in {listing([text])}. Use CSV.")
    return escape(text, _ENTITIES)
