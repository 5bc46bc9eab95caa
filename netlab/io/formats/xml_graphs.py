"""GraphML and GEXF files as a node table and an edge table.

networkx's readers lose the order of an undirected edge's ends and Gephi's kinds of edge, and refuse
a graph whose edges are only partly directed. So the XML is walked here.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element, fromstring

import numpy as np
import pandas as pd
import pyarrow as pa

from netlab._basics import limits
from netlab._basics.errors import listing
from netlab.graph.originals import ColumnType
from netlab.io import headings
from netlab.io.files import File
from netlab.io.formats.failures import reading
from netlab.io.formats.graphs import GEPHI_DRAWING, as_graph_tables
from netlab.io.options import Columns, Options
from netlab.io.saved import NETLAB_PREFIX, Saved, SavedColumns
from netlab.io.tables import Table

Record = dict[str, str]

GEXF_LABEL = "viz label"
"""The column for a GEXF file's node labels, where an attribute has the name that they would get."""

_TYPES = {
    **dict.fromkeys(("int", "integer", "long", "short", "byte"), ColumnType.INTEGER),
    **dict.fromkeys(("float", "double"), ColumnType.NUMBER),
    "boolean": ColumnType.BOOLEAN,
}
_BOOLEANS = {"true": "True", "1": "True", "false": "False", "0": "False"}
_GEXF_DRAWING = {
    "position": {"x": "x", "y": "y", "z": "z"},
    "size": {"value": "size"},
    "color": {"r": "r", "g": "g", "b": "b"},
}


@dataclass
class _Rows:
    """The nodes or the edges: the ids of each, its attributes, and what is declared about those."""

    ids: dict[str, list[str]]
    records: list[Record] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)
    types: dict[str, ColumnType] = field(default_factory=dict)
    defaults: Record = field(default_factory=dict)
    drawing: list[str] = field(default_factory=list)

    def declare(self, key: str, name: str, type_name: str, default: str | None) -> None:
        self.names[key] = name
        self.types[name] = _TYPES.get(type_name, ColumnType.TEXT)
        if default is not None:
            self.defaults[name] = default

    def add(self, element: Element, record: Record) -> None:
        for role, ids in self.ids.items():
            if role not in element.attrib:
                raise ValueError(f"a node or an edge has no {role}")
            ids.append(element.attrib[role])
        self.records.append(self.defaults | record)


@dataclass
class _Graph:
    nodes: _Rows = field(default_factory=lambda: _Rows({"id": []}))
    edges: _Rows = field(default_factory=lambda: _Rows({"source": [], "target": []}))
    directed: list[bool] = field(default_factory=list)


def read_graphml(file: File, options: Options) -> list[Table]:
    limits.require_memory(30 * len(file.data), f"Reading {file.name}")
    with reading(file, "GraphML"):
        return _tables(_graphml(fromstring(file.data)), file, options)


def read_gexf(file: File, options: Options) -> list[Table]:
    limits.require_memory(30 * len(file.data), f"Reading {file.name}")
    with reading(file, "GEXF"):
        return _tables(_gexf(fromstring(file.data)), file, options)


def _graphml(root: Element) -> _Graph:
    graph = _Graph()
    body = _body(root)
    if body.find(".//{*}hyperedge") is not None:
        raise ValueError("it has hyperedges")
    for key in root.iterfind("{*}key"):
        for scope, rows in {"node": graph.nodes, "edge": graph.edges}.items():
            if key.get("for", "all") in (scope, "all"):
                name = key.get("attr.name", key.attrib["id"])
                default = key.findtext("{*}default")
                rows.declare(key.attrib["id"], name, key.get("attr.type", ""), default)
    for node in body.iterfind(".//{*}node"):
        graph.nodes.add(node, dict(_graphml_data(node, graph.nodes)))
    if {"r", "g", "b"} <= set(graph.nodes.types):
        graph.nodes.drawing += GEPHI_DRAWING
    elif body.find(".//{*}Geometry") is not None:
        graph.nodes.drawing += ["x", "y"]
    usual = "true" if body.get("edgedefault") == "directed" else "false"
    for edge in body.iterfind(".//{*}edge"):
        graph.edges.add(edge, dict(_graphml_data(edge, graph.edges)))
        graph.directed.append(edge.get("directed", usual) == "true")
    return graph


def _graphml_data(element: Element, rows: _Rows) -> Iterator[tuple[str, str]]:
    for data in element.iterfind("{*}data"):
        if (key := data.get("key", "")) not in rows.names:
            raise ValueError(f"the key {key!r} is not declared")
        if len(data):
            yield from _yed_drawing(data)
        elif data.text:
            yield rows.names[key], data.text


def _yed_drawing(data: Element) -> Iterator[tuple[str, str]]:
    """yEd nests a label and a position in elements of its own."""
    if label := data.findtext(".//{*}NodeLabel") or data.findtext(".//{*}EdgeLabel"):
        yield "label", label
    if (geometry := data.find(".//{*}Geometry")) is not None:
        yield from ((axis, geometry.get(axis, "")) for axis in ("x", "y"))


def _gexf(root: Element) -> _Graph:
    graph = _Graph()
    body = _body(root)
    for attributes in body.iterfind("{*}attributes"):
        rows = graph.edges if attributes.get("class") == "edge" else graph.nodes
        for attribute in attributes:
            key = attribute.attrib["id"]
            default = attribute.findtext("{*}default")
            rows.declare(key, attribute.get("title", key), attribute.get("type", ""), default)
    nodes = body.findall(".//{*}node")
    for node in nodes:
        graph.nodes.add(node, _gexf_values(node, graph.nodes, ("pid", "start", "end")))
    _add_gexf_labels(graph.nodes, nodes)
    _add_gexf_drawing(graph.nodes, nodes)
    usual = body.get("defaultedgetype", "undirected")
    for edge in body.iterfind(".//{*}edge"):
        own = ("weight", "kind", "label", "start", "end")
        graph.edges.add(edge, _gexf_values(edge, graph.edges, own))
        graph.directed.append(edge.get("type", usual) == "directed")
    return graph


def _gexf_values(element: Element, rows: _Rows, own: tuple[str, ...]) -> Record:
    """The declared attributes, and those that GEXF has by itself. Several values make a list."""
    values: Record = {}
    for item in element.iterfind("{*}attvalues/{*}attvalue"):
        key = item.get("for") or item.attrib["id"]
        name = rows.names.get(key, key)
        value = item.get("value", "")
        values[name] = f"{values[name]}; {value}" if name in values else value
    return values | {name: element.attrib[name] for name in own if name in element.attrib}


def _add_gexf_labels(rows: _Rows, nodes: list[Element]) -> None:
    """Add GEXF's node labels as a column: of names, or of classes if they mostly repeat.

    They are classes when networkx has written an attribute called ``label`` there.
    """
    labels = [node.get("label") for node in nodes]
    if all(label in (None, node) for label, node in zip(labels, rows.ids["id"], strict=True)):
        return
    column = "label" if len(set(labels)) < len(nodes) / 2 else "name"
    if column in rows.types:
        if labels == [record.get(column) for record in rows.records]:
            return
        column = GEXF_LABEL
        rows.drawing.append(column)
    for record, label in zip(rows.records, labels, strict=True):
        record.setdefault(column, label or "")


def _add_gexf_drawing(rows: _Rows, nodes: list[Element]) -> None:
    taken = {name.casefold() for name in rows.types}
    for tag, parts in _GEXF_DRAWING.items():
        clashing = taken & set(parts.values())
        columns = {part: f"viz {name}" if clashing else name for part, name in parts.items()}
        rows.drawing += columns.values()
        for record, node in zip(rows.records, nodes, strict=True):
            if (drawn := node.find("{*}" + tag)) is not None:
                record |= {columns[part]: text for part, text in drawn.items() if part in columns}


def _body(root: Element) -> Element:
    if (body := root.find("{*}graph")) is None:
        raise ValueError("it has no graph")
    return body


def _tables(graph: _Graph, file: File, options: Options) -> list[Table]:
    saved = Saved.inside(file)
    key = "id"
    while key in map(str.casefold, graph.nodes.types):  # An attribute may be called id too.
        key = NETLAB_PREFIX + key
    key = str(saved.options.get("id", key)) if saved else key
    graph.nodes.ids = {key: graph.nodes.ids["id"]}
    nodes = _table(graph.nodes, saved.nodes if saved else None, file, options)
    nodes = replace(nodes, roles=Columns(id=key))
    edges = _table(graph.edges, saved.edges if saved else None, file, options)
    edges = replace(_without_copies_of_type(edges), directed=np.array(graph.directed, bool))
    return as_graph_tables(nodes, edges, file.stem)


def _table(rows: _Rows, saved: SavedColumns | None, file: File, options: Options) -> Table:
    if saved is None:
        used = dict.fromkeys(name for record in rows.records for name in record)
        names = [name for name in used if name != "networkx_key"]
        saved = SavedColumns(drawing=tuple(rows.drawing))
        new = []
    else:
        new = [name for name in rows.types if name not in (*saved.types, *saved.added)]
        names = [*saved.types, *new]
    types = rows.types | saved.types
    columns = [pa.array(ids, pa.string()) for ids in rows.ids.values()]
    columns += [_cells(rows, name) for name in names]
    titles = [*rows.ids, *(saved.renamed.get(name, name) for name in names)]
    table = Table(file.name, pa.table(columns, titles), str, decimal=options.decimal or ".")
    table = table.named(titles)
    if new:
        table = table.noting(f"added since netlab saved it, and given no role: {listing(new)}")
    title_of = dict(zip(names, table.names[len(rows.ids) :], strict=True))
    return replace(
        table,
        types={title_of[name]: types[name] for name in names if name in types},
        drawing=tuple(title_of[name] for name in saved.drawing if name in names),
    )


def _cells(rows: _Rows, name: str) -> pa.Array:
    texts = pd.Series([record.get(name, "") for record in rows.records], dtype="str")
    if rows.types.get(name) is ColumnType.BOOLEAN:
        texts = texts.str.strip().str.lower().map(_BOOLEANS).fillna(texts)
    elif rows.types.get(name) is ColumnType.NUMBER:
        texts = texts.mask(texts.str.lower() == "nan", "")
    return pa.array(texts.tolist(), pa.string())


def _without_copies_of_type(edges: Table) -> Table:
    """Gephi's ``kind`` or ``label`` is no column of the user's where it repeats the edge type."""
    for original in headings.called(edges.names, ("edgetype",)):
        for name in headings.called(edges.names, ("kind", "label")):
            if edges.cells[name].equals(edges.cells[original]):
                edges = edges.without([name])
    return edges
