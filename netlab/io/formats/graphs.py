"""Graph files that networkx reads (GML, Pajek, node-link JSON), and its graphs."""

import json
import re
import shlex
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import chain, takewhile
from typing import Any

import pandas as pd

from netlab._basics import limits
from netlab._basics.errors import NetlabError
from netlab.io import headings
from netlab.io.files import File
from netlab.io.formats.delimited import decode
from netlab.io.formats.failures import reading
from netlab.io.formats.frames import cell_text, from_frame
from netlab.io.options import Columns, Options
from netlab.io.tables import Table

# How a node is drawn is not a feature of it, and its colour is often its class.
GEPHI_DRAWING = ("r", "g", "b", "x", "y", "z", "size")
_CYTOSCAPE = {"SUID", "selected", "shared_name", "shared_interaction"}

# Graph attributes, by which a parser below says what a networkx graph has no place for.
_DRAWING = "netlab drawing"
_DIRECTION_UNSAID = "netlab direction unsaid"


def read_graph(file: File, options: Options) -> list[Table]:
    """A node table and an edge table."""
    import networkx as nx

    kind, parse = FORMATS[file.suffix]
    limits.require_memory(30 * len(file.data), f"Reading {file.name}")
    with reading(file, kind):
        return from_graph(parse(nx, file, options), file.name, file.stem)


def from_graph(graph: Any, name: str, title: str = "") -> list[Table]:
    """A networkx graph of any class as a node table and an edge table."""
    ids = [cell_text(node) for node in graph]
    if len(set(ids)) < len(ids):
        twice = pd.Index(ids)[pd.Index(ids).duplicated()][0]
        raise NetlabError(f"{name}: two nodes have the id {twice!r} once ids are read as text.")
    id_of = dict(zip(graph, ids, strict=True))
    attributes = _attributes(graph.nodes.values(), graph.graph.get("node_default"))
    drawing = [*graph.graph.get(_DRAWING, ())]
    if {"r", "g", "b"} <= set(attributes):
        drawing += GEPHI_DRAWING
    if not {"x", "y"} & set(attributes):
        positions = pd.DataFrame(map(_position, graph.nodes.values()), dtype=object)
        attributes = pd.concat([attributes, positions], axis=1)
        drawing += list(positions)
    nodes = from_frame(pd.concat([pd.DataFrame({"id": ids}), attributes], axis=1), name)

    links = list(graph.edges(data=True))
    ends = pd.DataFrame(
        [(id_of[u], id_of[v]) for u, v, _ in links], columns=["source", "target"], dtype="str"
    )
    attributes = _attributes((data for *_, data in links), graph.graph.get("edge_default"))
    attributes = attributes.drop(columns="networkx_key", errors="ignore")
    edges = from_frame(pd.concat([ends, attributes], axis=1), name)
    directed = None if graph.graph.get(_DIRECTION_UNSAID) else graph.is_directed()
    return as_graph_tables(
        replace(nodes, drawing=tuple(drawing)), replace(edges, directed=directed), title
    )


def as_graph_tables(nodes: Table, edges: Table, title: str) -> list[Table]:
    """A graph's two tables, marked as such. Messages name a node or an edge, as there is no line."""

    def locate_node(row: int) -> str:
        return f"{nodes.file}, node {nodes.cells[0][row].as_py()!r}"

    def locate_edge(row: int) -> str:
        source, target = (edges.cells[end][row].as_py() for end in ("source", "target"))
        return f"{edges.file}, edge {source!r} to {target!r}"

    ends = Columns(source="source", target="target")
    return [
        replace(nodes, kind="nodes", title=title, locate=locate_node),
        replace(edges, kind="edges", title=title, locate=locate_edge, roles=ends),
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
    """One column an attribute. Nested ones describe a drawing."""
    rows = [
        {
            key: value
            for key, value in {**(defaults or {}), **record}.items()
            if not isinstance(value, dict)
        }
        for record in records
    ]
    return pd.DataFrame(rows, dtype=object)


def _gml(nx: Any, file: File, options: Options) -> Any:
    """Labels that tell all nodes apart are their ids, as networkx writes them."""
    # networkx refuses a repeated edge unless the file declares that it has some.
    text = re.sub(r"\bmultigraph\s+[01]\b", "", decode(file, options.encoding), count=1)
    graph = nx.parse_gml(
        re.sub(r"\bgraph\s*\[", "graph [ multigraph 1 ", text, count=1), label=None
    )
    labels = {node: label for node, label in graph.nodes(data="label") if label is not None}
    if len(set(map(cell_text, labels.values()))) < len(graph):
        return graph
    return nx.relabel_nodes(_without(graph, {"label"}), labels)


def _pajek(nx: Any, file: File, options: Options) -> Any:
    lines = [line.strip() for line in decode(file, options.encoding).split("\n")]
    lines = [line for line in lines if line and not line.startswith("%")]
    start = next(
        (at for at, line in enumerate(lines) if line.lower().startswith("*vertices")), None
    )
    if start is None:
        raise ValueError("there is no *Vertices line")
    count = int(lines[start].split()[1])
    limits.require_at_most(count, limits.NODES, "nodes")
    lines[start] = f"*vertices {count}"
    if not lines[start + 1 :] or lines[start + 1].startswith("*"):  # Vertices may go unlisted.
        limits.require_memory(1000 * count, f"Reading {file.name}")
        lines[start + 1 : start + 1] = [f"{node} {node}" for node in range(1, count + 1)]

    # networkx reads one section of edges only, so each is parsed with the vertices, and added.
    heads = [at for at, line in enumerate(lines) if line.startswith("*") and at > start]
    vertices = lines[start : (heads or [len(lines)])[0]]
    graph = nx.MultiDiGraph(nx.parse_pajek(vertices))
    if len(graph) != count:
        raise ValueError(f"it declares {count} vertices, and has {len(graph)} distinct names")
    arcs = False
    for head, end in zip(heads, [*heads[1:], len(lines)], strict=False):
        keyword, rows = lines[head].split()[0].lower(), lines[head + 1 : end]
        if keyword.endswith("list"):
            keyword = keyword.removesuffix("list")
            rows = [
                f"{first} {other}" for first, *others in map(str.split, rows) for other in others
            ]
        if keyword not in ("*arcs", "*edges", "*matrix"):
            raise ValueError(f"the section {keyword} is not supported")
        graph.add_edges_from(nx.parse_pajek([*vertices, keyword, *rows]).edges(data=True))
        arcs |= keyword != "*edges" and bool(rows)
    graph = _without(graph, {"id", "x", "y", "shape"})
    graph.graph[_DRAWING] = ("x", "y", "z")
    # networkx reads coordinates only where a shape follows them.
    for node, line in zip(graph.nodes.values(), vertices[1:], strict=False):
        coordinates = takewhile(headings.is_numeral, shlex.split(line)[2:])
        node.update(zip("xyz", map(float, coordinates), strict=False))
    if not arcs:
        graph, directed = nx.create_empty_copy(nx.MultiGraph(graph)), graph
        graph.add_edges_from(directed.edges(data=True))
    return graph


def _node_link(nx: Any, file: File, options: Options) -> Any:
    """As networkx and D3 write it. With no ids, edges name nodes by their position."""
    data = json.loads(decode(file, options.encoding))
    if isinstance(data, dict) and "elements" in data:  # Cytoscape wraps each record.
        data = {
            kind: [{"position": item.get("position", {}), **item["data"]} for item in items]
            for kind, items in data["elements"].items()
        }
        for record in chain(*data.values()):
            for bookkeeping in _CYTOSCAPE & set(record):
                del record[bookkeeping]
    if not isinstance(data, dict) or "nodes" not in data or not {"edges", "links"} & set(data):
        raise ValueError("it needs a list of nodes, and one of edges or links")
    key = "edges" if "edges" in data else "links"
    for record, field in [(n, "id") for n in data["nodes"]] + [
        (e, end) for e in data[key] for end in ("source", "target")
    ]:
        if field in record:
            record[field] = cell_text(record[field])
    for place, node in enumerate(data["nodes"]):
        node.setdefault("id", str(place))
    about = {_DIRECTION_UNSAID: "directed" not in data}
    return nx.node_link_graph(data | {"multigraph": True, "graph": about}, directed=True, edges=key)


def _adjacency_list(nx: Any, file: File, options: Options) -> Any:
    lines = filter(str.strip, decode(file, options.encoding).split("\n"))
    graph = nx.parse_adjlist(lines, create_using=nx.MultiDiGraph)
    graph.graph[_DIRECTION_UNSAID] = True
    return graph


def _sif(nx: Any, file: File, options: Options) -> Any:
    """Cytoscape's lines of a source, a type of edge, and targets."""
    graph = nx.MultiDiGraph()
    graph.graph[_DIRECTION_UNSAID] = True
    text = decode(file, options.encoding)
    for line in filter(str.strip, text.split("\n")):
        source, *rest = line.strip().split("\t" if "\t" in text else None)
        graph.add_node(source)
        graph.add_edges_from((source, target, {"type": rest[0]}) for target in rest[1:])
    return graph


def _without(graph: Any, attributes: set[str]) -> Any:
    for data in graph.nodes.values():
        for attribute in attributes & set(data):
            del data[attribute]
    return graph


def with_partitions(nodes: Table, files: Iterable[File], options: Options) -> Table:
    """Add Pajek's ``.clu`` files, which give each vertex a class in order, as columns."""
    for file in files:
        lines = [line.strip() for line in decode(file, options.encoding).split("\n")]
        values = [line for line in lines if line and not line.startswith(("*", "%"))]
        if len(values) != len(nodes):
            raise NetlabError(
                f"{file.name} has {len(values):,} values for {len(nodes):,} vertices."
            )
        nodes = replace(nodes, cells=nodes.cells.append_column(file.stem, [values]))
    return nodes


FORMATS: dict[str, tuple[str, Callable[[Any, File, Options], Any]]] = {
    ".gml": ("GML", _gml),
    ".net": ("Pajek", _pajek),
    ".adjlist": ("an adjacency list", _adjacency_list),
    ".sif": ("SIF", _sif),
    ".cyjs": ("Cytoscape JSON", _node_link),
    ".json": ("node-link JSON", _node_link),
}
