"""Graphs in GML, node-link JSON, Cytoscape's JSON and SIF, and networkx's adjacency lists."""

import json
import re
from typing import Any

from netlab.io.files import File
from netlab.io.formats.frames import cell_text
from netlab.io.formats.graphs import DIRECTION_UNSTATED, drop_node_attributes, networkx, read_graph
from netlab.io.options import Options
from netlab.io.tables import Table

_CYTOSCAPE_BOOKKEEPING = {"SUID", "selected", "shared_name", "shared_interaction"}


def read_gml(file: File, options: Options) -> list[Table]:
    return read_graph(file, options, "GML", _parse_gml)


def read_node_link(file: File, options: Options) -> list[Table]:
    return read_graph(file, options, "node-link JSON", _parse_json)


def read_cytoscape(file: File, options: Options) -> list[Table]:
    return read_graph(file, options, "Cytoscape JSON", _parse_json)


def read_sif(file: File, options: Options) -> list[Table]:
    return read_graph(file, options, "SIF", _parse_sif)


def read_adjacency_list(file: File, options: Options) -> list[Table]:
    return read_graph(file, options, "an adjacency list", _parse_adjacency_list)


def _parse_gml(text: str) -> Any:
    """If the labels tell all nodes apart, they are the ids, as networkx writes them."""
    nx = networkx()
    # networkx refuses a repeated edge unless the file declares that it has some.
    text = re.sub(r"\bmultigraph\s+[01]\b", "", text, count=1)
    text = re.sub(r"\bgraph\s*\[", "graph [ multigraph 1 ", text, count=1)
    graph = nx.parse_gml(text, label=None)
    labels = {node: label for node, label in graph.nodes(data="label") if label is not None}
    if len(set(map(cell_text, labels.values()))) < len(graph):
        return graph
    drop_node_attributes(graph, {"label"})
    return nx.relabel_nodes(graph, labels)


def _parse_json(text: str) -> Any:
    """JSON as networkx, D3 or Cytoscape write it. A node with no id is known by its position."""
    data = json.loads(text)
    if isinstance(data, dict) and "elements" in data:
        data = {kind: list(map(_unwrap, items)) for kind, items in data["elements"].items()}
    if not isinstance(data, dict) or "nodes" not in data or not {"edges", "links"} & set(data):
        raise ValueError("it needs a list of nodes, and one of edges or links")
    edges_key = "edges" if "edges" in data else "links"
    for position, node in enumerate(data["nodes"]):
        node.setdefault("id", position)
        node["id"] = cell_text(node["id"])
    for edge in data[edges_key]:
        for endpoint in ("source", "target"):
            if endpoint in edge:
                edge[endpoint] = cell_text(edge[endpoint])
    data |= {"multigraph": True, "graph": {DIRECTION_UNSTATED: "directed" not in data}}
    return networkx().node_link_graph(data, directed=True, edges=edges_key)


def _unwrap(element: dict[str, Any]) -> dict[str, Any]:
    """A node or an edge of Cytoscape's as a node-link record."""
    record = {"position": element.get("position", {}), **element["data"]}
    return {key: value for key, value in record.items() if key not in _CYTOSCAPE_BOOKKEEPING}


def _parse_sif(text: str) -> Any:
    """Each line has a source, a type of edge, and any number of targets."""
    graph = networkx().MultiDiGraph()
    graph.graph[DIRECTION_UNSTATED] = True
    separator = "\t" if "\t" in text else None
    for line in filter(str.strip, text.split("\n")):
        source, *rest = line.strip().split(separator)
        graph.add_node(source)
        graph.add_edges_from((source, target, {"type": rest[0]}) for target in rest[1:])
    return graph


def _parse_adjacency_list(text: str) -> Any:
    nx = networkx()
    graph = nx.parse_adjlist(filter(str.strip, text.split("\n")), create_using=nx.MultiDiGraph)
    graph.graph[DIRECTION_UNSTATED] = True
    return graph
