"""Graphs in JSON, as networkx, d3, vis.js, sigma.js, graphology and Cytoscape write them."""

from dataclasses import replace
from typing import Any

from netlab.io.files import File
from netlab.io.formats.failures import Malformed
from netlab.io.formats.frames import cell_text
from netlab.io.formats.graphs import as_graph_tables, edge_table, node_table
from netlab.io.tables import Table

Record = dict[str, Any]

_NODE_KEYS = ("nodes", "vertices")
_EDGE_KEYS = ("edges", "links")
_END_KEYS = (("source", "target"), ("from", "to"), ("src", "dst"))
_WRAPPERS = ("data", "attributes", "metadata", "properties")
_VIS_DRAWING = (
    *("x", "y", "color", "shape", "size", "font", "image", "title"),
    *("borderWidth", "physics", "fixed", "hidden", "mass"),
)


def tables(data: Any, file: File) -> list[Table]:
    """The node table and the edge table, or no table if the data is not laid out as a graph."""
    if (graph := _as_node_link(data)) is None:
        return []
    nodes = _nodes(_first(graph, _NODE_KEYS) or [])
    links = _links(_first(graph, _EDGE_KEYS) or [])
    keys = _end_keys(links)
    ends = [link.pop(key, None) for link in links for key in keys]
    ids, end_ids, note = _identified(nodes, ends)
    if graph.get("multigraph"):
        for link in links:
            link.pop("key", None)
    is_vis = keys == ("from", "to")
    listed = node_table(file.name, ids, nodes, _VIS_DRAWING if is_vis else ())
    edges = edge_table(file.name, list(zip(end_ids[::2], end_ids[1::2], strict=True)), links)
    edges = replace(edges.noting(note) if note else edges, directed=_directed(graph))
    both = as_graph_tables(listed, edges, file.stem)
    if _first(graph, _EDGE_KEYS) is None:
        return both[:1]
    return both if nodes else both[1:]


def _as_node_link(data: Any) -> Record | None:
    """The graph as an object of nodes and links, however it is laid out."""
    if isinstance(data, list):
        is_cytoscape = data and all(isinstance(each, dict) and "data" in each for each in data)
        is_cytoscape = is_cytoscape and any(
            "source" in each["data"] for each in data if isinstance(each["data"], dict)
        )
        return _from_elements(data) if is_cytoscape else None
    if not isinstance(data, dict):
        return None
    if "adjacency" in data and "nodes" in data:
        return {**data, "links": _from_adjacency(data)}
    if _first(data, _NODE_KEYS + _EDGE_KEYS) is not None:
        # An object keyed by id may have a node that is called "links".
        parts = [data[key] for key in _NODE_KEYS + _EDGE_KEYS if key in data]
        if len(parts) > 1 or len(data) == 1 or _has_structure(parts[0]):
            return data
    for key in ("elements", "graph", "data"):
        if graph := _as_node_link(data.get(key)):
            return graph
    if isinstance(graphs := data.get("graphs"), list):
        if len(graphs) != 1:
            raise Malformed(f"it has {len(graphs)} graphs, and netlab reads a file with one")
        return _as_node_link(graphs[0])
    return _from_neighbours(data)


def _first(data: Record, keys: tuple[str, ...]) -> Any:
    return next((data[key] for key in keys if isinstance(data.get(key), list | dict)), None)


def _has_structure(items: Any) -> bool:
    values = items.values() if isinstance(items, dict) else items
    return any(isinstance(value, dict | list) for value in values)


def _from_elements(elements: list[Record]) -> Record:
    """Cytoscape.js may have its nodes and edges in one list."""
    graph: Record = {"nodes": [], "edges": []}
    for element in elements:
        graph["edges" if {"source", "target"} <= set(element["data"]) else "nodes"].append(element)
    return graph


def _from_adjacency(data: Record) -> list[Record]:
    """networkx lists each node's neighbours, and so an undirected edge at both of its ends."""
    links, done = [], set()
    for node, neighbours in zip(data["nodes"], data["adjacency"], strict=True):
        for neighbour in neighbours:
            target = neighbour.pop("id")
            if data.get("directed") or cell_text(target) not in done:
                links.append({**neighbour, "source": node["id"], "target": target})
        done.add(cell_text(node["id"]))
    return links


def _from_neighbours(data: Record) -> Record | None:
    """An object from each node to its neighbours, and from each of those to the edge's record."""
    if not all(isinstance(neighbours, dict) for neighbours in data.values()):
        return None
    rows = [(node, *pair) for node, neighbours in data.items() for pair in neighbours.items()]
    if not rows or not all(other in data and isinstance(edge, dict) for _, other, edge in rows):
        return None
    links = [_link(row) for row in rows]
    return {"nodes": list(data), "links": links}


def _nodes(listed: Any) -> list[Record]:
    if isinstance(listed, dict):
        return [
            (_unwrapped(node) if isinstance(node, dict) else {"label": node}) | {"id": key}
            for key, node in listed.items()
        ]
    return [_node(node) for node in listed]


def _node(node: Any) -> Record:
    match node:
        case dict():
            return _unwrapped(node)
        case [key, dict(attributes)]:
            return {**attributes, "id": key}
    return {"id": node}


def _links(listed: Any) -> list[Record]:
    if isinstance(listed, list):
        return [_link(link) for link in listed]
    # Either each edge has a key, or each node has a list of its neighbours.
    links = []
    for key, value in listed.items():
        links += [_link([key, end]) for end in value] if isinstance(value, list) else [_link(value)]
    return links


def _link(link: Any) -> Record:
    match link:
        case dict():
            return _unwrapped(link)
        case [source, target]:
            return {"source": source, "target": target}
        case [source, target, dict(attributes)]:
            return {**attributes, "source": source, "target": target}
        case [source, target, third]:
            role = "type" if isinstance(third, str) else "weight"
            return {"source": source, "target": target, role: third}
    raise Malformed("each link must be a record, or a pair of nodes")


def _unwrapped(record: Record) -> Record:
    """The record, with the attributes that some programs keep in an object of their own."""
    inner: Record = next(
        (record[key] for key in _WRAPPERS if isinstance(record.get(key), dict)), {}
    )
    if not inner:
        return record
    # Beside its data, Cytoscape has only the state of its drawing.
    if inner is record.get("data") and not {"id", "source", "from"} & set(record):
        return {"position": record.get("position", {}), **inner}
    return inner | record


def _end_keys(links: list[Record]) -> tuple[str, str]:
    present = {key for link in links for key in link}
    for keys in _END_KEYS:
        if not links or present >= set(keys):
            return keys
    raise Malformed("its links need 'source' and 'target', or 'from' and 'to'")


def _directed(graph: Record) -> bool | None:
    if isinstance(graph.get("directed"), bool):
        return bool(graph["directed"])
    options = graph.get("options")
    stated = options.get("type") if isinstance(options, dict) else None
    return {"directed": True, "undirected": False}.get(str(stated))


def _identified(nodes: list[Record], ends: list[Any]) -> tuple[list[str], list[str], str | None]:
    """The nodes' ids, which leave their records; the id at each end; and a note on how they match."""
    key = _id_key(nodes, ends)
    ids = [cell_text(node.pop(key, place)) for place, node in enumerate(nodes)]
    ends = [_end(end, key) for end in ends]
    texts = [cell_text(end) for end in ends]
    wanted = set(texts) - {""}
    if not nodes or wanted <= set(ids):
        return ids, texts, None
    positions = [end for end in ends if end is not None]
    if all(type(end) is int for end in positions):
        for first in (0, 1):
            if first <= min(positions) and max(positions) < first + len(ids):
                found = ["" if end is None else ids[end - first] for end in ends]
                return ids, found, f"links read as positions in the list of nodes, from {first}"
    if column := _naming_column(nodes, wanted, least=len(wanted & set(ids)) + 1):
        id_of = {cell_text(node[column]): own for node, own in zip(nodes, ids, strict=True)}
        note = f"links matched to the nodes by {column!r}"
        return ids, [id_of.get(text, text) for text in texts], note
    return ids, texts, None


def _id_key(nodes: list[Record], ends: list[Any]) -> str:
    """The attribute that holds the ids. If no node has it, nodes are known by their position."""
    for key in ("id", "Id", "ID", "_id"):
        if any(key in node for node in nodes):
            return key
    if len({cell_text(node.get("key")) for node in nodes} - {""}) == len(nodes):
        return "key"  # As graphology has it.
    named = {end for end in (_end(end, "name") for end in ends) if isinstance(end, str)}
    return _naming_column(nodes, named, least=len(named) // 2 + 1) or "id"


def _naming_column(nodes: list[Record], wanted: set[str], least: int) -> str | None:
    """The attribute that tells all nodes apart and has the most of these texts, if ``least``."""
    found = {}
    for key in nodes[0] if nodes else ():
        values = {cell_text(node.get(key)) for node in nodes} - {""}
        if len(values) == len(nodes) and len(values & wanted) >= least:
            found[key] = len(values & wanted)
    return max(found, key=found.__getitem__, default=None)


def _end(end: Any, key: str) -> Any:
    """What a link calls one of its ends. Once d3 has run, the whole node stands there."""
    if not isinstance(end, dict):
        return end
    for name in (key, "index", "name"):
        if name in end:
            return end[name]
    raise Malformed("a link's end is an object with no id")
