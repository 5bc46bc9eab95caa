"""GraphML and GEXF files as a node table and an edge table.

networkx's readers lose the order of an undirected edge's ends and Gephi's kinds of edge, and refuse
a graph whose edges are only partly directed. So the XML is walked here.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from io import BytesIO
from xml.etree.ElementTree import Element, iterparse

import numpy as np
import pandas as pd
import pyarrow as pa

from netlab._basics import limits
from netlab._basics.errors import listing
from netlab.graph.originals import ColumnType
from netlab.io import cells, headings
from netlab.io.files import File
from netlab.io.formats.failures import Malformed, reading
from netlab.io.formats.graphs import as_graph_tables, drawing_among, with_role
from netlab.io.options import Options
from netlab.io.saved import NETLAB_PREFIX, Saved, SavedColumns
from netlab.io.tables import Table

Record = dict[str, str]

GEXF_LABEL = "viz label"
"""The column for a GEXF file's node labels, where an attribute has the name that they would get."""

_TYPES = {
    **dict.fromkeys(("int", "integer", "long", "short", "byte", "biginteger"), ColumnType.INTEGER),
    **dict.fromkeys(("float", "double", "bigdecimal"), ColumnType.NUMBER),
    "boolean": ColumnType.BOOLEAN,
}
_BOOLEANS = {"true": "True", "1": "True", "false": "False", "0": "False"}
_GEPHI_PLACE = ("x", "y", "size")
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
    lists: set[str] = field(default_factory=set)

    def declare(self, key: str, name: str, type_name: str, default: str | None) -> None:
        self.names[key] = name
        self.types[name] = _TYPES.get(type_name, ColumnType.TEXT)
        if type_name.startswith("list"):
            self.lists.add(name)
        if default is not None:
            self.defaults[name] = default

    def add(self, element: Element, record: Record) -> None:
        for role, ids in self.ids.items():
            if role not in element.attrib:
                raise Malformed(f"a node or an edge has no {role}")
            ids.append(element.attrib[role])
        self.records.append(self.defaults | record if self.defaults else record)


@dataclass
class _Graph:
    nodes: _Rows = field(default_factory=lambda: _Rows({"id": []}))
    edges: _Rows = field(default_factory=lambda: _Rows({"source": [], "target": []}))
    directed: list[bool] = field(default_factory=list)
    type_columns: list[str] = field(default_factory=lambda: ["kind"])


def read_graphml(file: File, options: Options) -> list[Table]:
    with reading(file, "GraphML"):
        return _tables(_graphml(file), file, options)


def read_gexf(file: File, options: Options) -> list[Table]:
    with reading(file, "GEXF"):
        return _tables(_gexf(file), file, options)


def _elements(file: File, names: Collection[str]) -> Iterator[tuple[str, Element]]:
    """The elements of these names, in any namespace, each as soon as it is complete.

    A caller empties those that it has read, as a tree of millions of values is slow to hold.
    """
    limits.require_memory(15 * len(file.data), f"Reading {file.name}")
    short = cache(lambda tag: name if (name := tag.rpartition("}")[2]) in names else None)
    has_graph = False
    for _, element in iterparse(BytesIO(file.data)):
        if name := short(element.tag):
            has_graph |= name == "graph"
            yield name, element
    if not has_graph:
        raise Malformed("it has no graph")


def _graphml(file: File) -> _Graph:
    graph = _Graph()
    stated = []
    for name, element in _elements(file, ("key", "node", "edge", "hyperedge", "graph")):
        if name == "key":
            _declare_key(graph, element)
        elif name == "node":
            graph.nodes.add(element, _graphml_data(element, graph))
            element.clear()
        elif name == "edge":
            kind = {"kind": element.attrib["label"]} if "label" in element.attrib else {}
            graph.edges.add(element, _graphml_data(element, graph, of_edge=True) | kind)
            stated.append(element.get("directed"))
            element.clear()
        elif name == "hyperedge":
            raise Malformed("it has hyperedges, and netlab's edges have two ends")
        else:  # A graph inside a node ends before the one around it.
            usual = "true" if element.get("edgedefault") == "directed" else "false"
    graph.directed = [(direction or usual) == "true" for direction in stated]
    graph.nodes.drawing += drawing_among(graph.nodes.types)
    # Gephi's keys are their own names, whether or not it also wrote colours.
    if all(graph.nodes.names.get(name) == name for name in _GEPHI_PLACE):
        graph.nodes.drawing += [*_GEPHI_PLACE, "z"]
    labels = {record.get("label") for record in graph.edges.records}
    if graph.edges.names.get("label") == "label" and 1 < len(labels) <= len(stated) / 2:
        graph.type_columns.append("label")
    return graph


def _declare_key(graph: _Graph, key: Element) -> None:
    name = key.get("attr.name", key.attrib["id"])
    default = (key.findtext("{*}default") or "").strip() or None
    for scope, rows in {"node": graph.nodes, "edge": graph.edges}.items():
        if key.get("for", "all") in (scope, "all"):
            rows.declare(key.attrib["id"], name, key.get("attr.type", ""), default)
            if any("yworks" in about or "yfiles" in about for about in key.attrib):
                rows.drawing.append(name)


def _graphml_data(element: Element, graph: _Graph, of_edge: bool = False) -> Record:
    rows = graph.edges if of_edge else graph.nodes
    names = rows.names
    record = {}
    for data in element:
        if (key := data.get("key")) is None:
            continue
        if len(data):
            record.update(drawn := dict(_yed_drawing(data)))
            if "x" in drawn and "x" not in rows.drawing:
                rows.drawing += ["x", "y"]
        elif data.text:
            record[names.get(key, key)] = data.text
    return record


def _yed_drawing(data: Element) -> Iterator[tuple[str, str]]:
    """yEd nests a label and a position in elements of its own."""
    if label := data.findtext(".//{*}NodeLabel") or data.findtext(".//{*}EdgeLabel"):
        yield "label", label
    if (geometry := data.find(".//{*}Geometry")) is not None:
        yield from ((axis, geometry.get(axis, "")) for axis in ("x", "y"))


def _gexf(file: File) -> _Graph:
    graph = _Graph()
    nodes, stated = [], []
    for name, element in _elements(file, ("attributes", "node", "edge", "graph")):
        if name == "attributes":
            rows = graph.edges if element.get("class") == "edge" else graph.nodes
            for attribute in element:
                key = attribute.attrib["id"]
                default = attribute.findtext("{*}default")
                rows.declare(key, attribute.get("title", key), attribute.get("type", ""), default)
        elif name == "node":
            graph.nodes.add(
                element, _take_gexf_values(element, graph.nodes, ("pid", "start", "end"))
            )
            nodes.append(element)
        elif name == "edge":
            own = ("weight", "kind", "label", "start", "end")
            graph.edges.add(element, _take_gexf_values(element, graph.edges, own))
            stated.append(element.get("type"))
            element.clear()
        else:
            usual = element.get("defaultedgetype", "undirected")
    graph.directed = [(direction or usual) == "directed" for direction in stated]
    _add_gexf_labels(graph.nodes, nodes)
    _add_gexf_drawing(graph.nodes, nodes)
    return graph


def _take_gexf_values(element: Element, rows: _Rows, own: tuple[str, ...]) -> Record:
    """The declared attributes, and those that GEXF has by itself. Several values make a list."""
    values: Record = {}
    for held in element.iterfind("{*}attvalues"):
        for item in held:
            key = item.get("for") or item.attrib["id"]
            name = rows.names.get(key, key)
            value = item.get("value", "")
            values[name] = f"{values[name]}; {value}" if name in values else value
        held.clear()
    for name in rows.lists & values.keys():
        items = re.split(r"[|,;]", values[name].strip().removeprefix("[").removesuffix("]"))
        values[name] = "; ".join(item.strip(" \"'") for item in items)
    # A weight that changes over time counts as repeated edges do.
    for name in ("weight", "Weight") if "weight" in own else ():
        if re.fullmatch(f"{cells.NUMBER}(; {cells.NUMBER})+", values.get(name, "")):
            values[name] = str(sum(map(float, values[name].split(";"))))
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


def _tables(graph: _Graph, file: File, options: Options) -> list[Table]:
    saved = Saved.inside(file)
    key = "id"
    while key in map(str.casefold, graph.nodes.types):  # An attribute may be called id too.
        key = NETLAB_PREFIX + key
    key = str(saved.options.get("id", key)) if saved else key
    graph.nodes.ids = {key: graph.nodes.ids["id"]}
    nodes = _table(graph.nodes, saved.nodes if saved else None, file, options)
    edges = _table(graph.edges, saved.edges if saved else None, file, options)
    edges = replace(_without_copies_of_type(edges), directed=np.array(graph.directed, bool))
    if not saved and not headings.called(edges.names, ("edgetype",)):
        for name in reversed(graph.type_columns):
            edges = with_role(edges, "edge_type", name)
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
        drawing=tuple(title_of[name] for name in dict.fromkeys(saved.drawing) if name in names),
    )


def _cells(rows: _Rows, name: str) -> pa.Array:
    texts = pd.Series([record.get(name, "") for record in rows.records], dtype="str")
    if rows.types.get(name) is ColumnType.BOOLEAN:
        texts = texts.str.strip().str.lower().map(_BOOLEANS).fillna(texts)
    elif rows.types.get(name) is ColumnType.NUMBER:
        texts = texts.mask(texts.str.lower() == "nan", "")
    return pa.array(texts, pa.string())


def _without_copies_of_type(edges: Table) -> Table:
    """Gephi's ``kind`` or ``label`` is no column of the user's where it repeats the edge type."""
    for original in headings.called(edges.names, ("edgetype",)):
        for name in headings.called(edges.names, ("kind", "label")):
            if edges.cells[name].equals(edges.cells[original]):
                edges = edges.without([name])
    return edges
