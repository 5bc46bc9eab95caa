"""GML, as Newman's collection, networkx, igraph, Gephi and yEd write it.

networkx's reader refuses Gephi's ids, which have no quotes, and any letter outside ASCII.
"""

import html
import re
from dataclasses import replace
from typing import Any

import numpy as np

from netlab.io import cells
from netlab.io.files import File
from netlab.io.formats.failures import Malformed, reading
from netlab.io.formats.frames import cell_text
from netlab.io.formats.graphs import as_graph_tables, edge_table, graph_text, node_table, with_role
from netlab.io.options import Options
from netlab.io.tables import Table

Block = dict[str, Any]
"""What stands between two brackets. A key that is repeated has a list of values."""

_ENTRY = re.compile(
    r"""\s*+(?:
        \#.*
        | (?P<close>\])
        | (?P<key>[^\s\[\]"]++) \s*+ (?: (?P<open>\[) | "(?P<text>[^"]*+)" | (?P<word>[^\s\[\]"]+) )
        | (?P<stray>\S)
    )""",
    re.VERBOSE,
)
_ENTITY = re.compile(r"&#?\w+;")
_INTEGER = re.compile(r"-?\d{1,30}")
_FRACTION = re.compile(rf"{cells.NUMBER}|(?i:nan|[+-]?inf)")
_IDS = ("id", "source", "target")
_LIST_START = "_networkx_list_start"
_YED_GROUPS = ("isGroup", "gid")


def read(file: File, options: Options) -> list[Table]:
    with reading(file, "GML"):
        graphs = _blocks(_parse(graph_text(file, options)), "graph")
        if len(graphs) != 1:
            raise Malformed(f"it has {len(graphs)} graphs, and netlab reads a file with one")
        nodes, edges = _blocks(graphs[0], "node"), _blocks(graphs[0], "edge")
        id_of = _take_ids(nodes)
        pairs = [
            (_take_end(edge, "source", id_of), _take_end(edge, "target", id_of)) for edge in edges
        ]
        directed = [edge.pop("directed", graphs[0].get("directed")) == 1 for edge in edges]
        if graphs[0].get("multigraph"):
            for edge in edges:
                edge.pop("key", None)
        table = replace(edge_table(file.name, pairs, edges), directed=np.array(directed, bool))
        is_weighted = not any(isinstance(edge.get("value"), str) for edge in edges)
        if is_weighted and not table.find("weight"):
            table = with_role(table, "weight", "value")
        listed = node_table(file.name, list(id_of.values()), nodes, _YED_GROUPS)
        return as_graph_tables(listed, table, file.stem)


def _parse(text: str) -> Block:
    blocks: list[Block] = [{}]
    for entry in _ENTRY.finditer(text.rstrip()):
        key, kind = entry["key"], entry.lastgroup
        if kind == "stray" or (kind == "close" and len(blocks) == 1):
            line = text.count("\n", 0, entry.end()) + 1
            raise Malformed("a name and its value should stand here", line)
        if kind == "close":
            blocks.pop()
        elif kind == "open":
            blocks.append({})
            _add(blocks[-2], key, blocks[-1])
        elif kind == "text":
            _add(blocks[-1], key, _ENTITY.sub(lambda found: html.unescape(found[0]), entry[kind]))
        elif kind == "word":
            _add(blocks[-1], key, entry[kind] if key in _IDS else _number(entry[kind]))
    if len(blocks) > 1:
        raise Malformed("it ends before its last bracket is closed")
    return blocks[0]


def _add(block: Block, key: str, value: Any) -> None:
    if key not in block:
        block[key] = [] if value == _LIST_START else value
    elif isinstance(block[key], list):
        block[key].append(value)
    else:
        block[key] = [block[key], value]


def _number(word: str) -> Any:
    if _INTEGER.fullmatch(word):
        return int(word)
    return float(word) if _FRACTION.fullmatch(word) else word


def _blocks(block: Block, key: str) -> list[Block]:
    values = block.get(key, [])
    return [
        each
        for each in (values if isinstance(values, list) else [values])
        if isinstance(each, dict)
    ]


def _take_ids(nodes: list[Block]) -> dict[str, str]:
    """Each node's id in netlab, by its id in the file.

    Labels that tell all nodes apart take the place of mere numbers, as networkx writes them.
    """
    ids = [cell_text(node.pop("id", None)) for node in nodes]
    if not all(ids) or len(set(ids)) < len(ids):
        raise Malformed("every node needs an id of its own")
    labels = [cell_text(node.get("label")) for node in nodes]
    if not all(labels) or len(set(labels)) < len(labels):
        return dict(zip(ids, ids, strict=True))
    numbered = all(map(_INTEGER.fullmatch, ids))
    for node in nodes:
        if numbered or labels == ids:
            del node["label"]
        elif "name" not in node:
            node["name"] = node.pop("label")
    return dict(zip(ids, labels if numbered else ids, strict=True))


def _take_end(edge: Block, end: str, id_of: dict[str, str]) -> str:
    if (node := cell_text(edge.pop(end, None))) not in id_of:
        raise Malformed(f"an edge has the {end} {node!r}, which is no node's id")
    return id_of[node]
