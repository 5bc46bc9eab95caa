"""Pajek's networks (``.net``), partitions (``.clu``), vectors (``.vec``) and projects (``.paj``).

networkx's reader knows no relations or projects, and merges vertices that have the same name.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import PureWindowsPath
from typing import Any

import numpy as np
import pyarrow as pa

from netlab._basics import limits
from netlab._basics.errors import NetlabError
from netlab.graph.originals import ColumnType
from netlab.io import cells
from netlab.io.files import File
from netlab.io.formats.failures import Malformed, reading
from netlab.io.formats.graphs import as_graph_tables, edge_table, graph_text, node_table, with_role
from netlab.io.options import Options
from netlab.io.tables import Table

_WORD = re.compile(r'"[^"]*"|\[[^\]]*\]|\S+')
_NUMBER = re.compile(cells.NUMBER)
_HEADING = re.compile(r"\*\s*([A-Za-z]*)(.*)")
_RELATION = re.compile(r':\s*(\d+)\s*"?([^"]*)')
_MISSING = ("9999998", "999999998")
_LINKS = ("arcs", "edges", "arcslist", "edgeslist", "matrix")
_COLUMNS = ("partition", "vector")
_SHAPES = ("ellipse", "box", "diamond", "triangle", "cross", "empty", "house", "man", "woman")
_VERTEX_DRAWING = (
    *("x", "y", "z", "shape", "mode", "times", "s_size", "size", "x_fact", "y_fact", "phi"),
    *("r", "q", "ic", "bc", "bw", "lc", "la", "lr", "lphi", "fos", "font", "url", "color"),
)
_LINK_DRAWING = (
    *("w", "c", "p", "s", "a", "ap", "lp", "lr", "lphi", "lc", "la", "fos", "font"),
    *("h1", "h2", "a1", "a2", "k1", "k2"),
)


@dataclass
class _Section:
    """A line that starts with a star, and the numbered lines under it."""

    keyword: str
    argument: str
    line: int
    rows: list[tuple[int, str]] = field(default_factory=list)

    @property
    def values(self) -> list[str]:
        return [text for _, text in self.rows]


@dataclass
class _Item:
    """A network, a partition or another thing in a file, with its sections."""

    kind: str
    name: str
    sections: list[_Section] = field(default_factory=list)


@dataclass
class _Vertices:
    """The vertices in order: the numbers that links call them by, their names and attributes."""

    numbers: list[str]
    names: list[str]
    records: list[dict[str, Any]]
    first_mode: int | None


def read(file: File, options: Options) -> list[Table]:
    """A project's networks on the same vertices are edge types, and its partitions are columns."""
    with reading(file, "Pajek"):
        items = _items(graph_text(file, options))
        networks = [item for item in items if item.kind == "network" and item.sections]
        if not networks:
            raise Malformed("it has no *Vertices line. If it is a table, end its name in .txt")
        listed = [_vertices(network.sections[0], file.name) for network in networks]
        vertices = listed[0]
        kept = [
            each for each, own in zip(networks, listed, strict=True) if own.names == vertices.names
        ]
        nodes = _node_table(vertices, file.name)
        edges = _edge_table(kept, vertices, nodes.cells["id"].to_pylist(), file.name)
        for item in items:
            if item.kind in _COLUMNS and (values := _values(item, vertices)):
                nodes = _with_column(
                    nodes, item.name or item.kind, values, item.kind == "partition"
                )
            elif item.kind in (*_COLUMNS, "network") and item.sections and item not in kept:
                nodes = nodes.noting(
                    f"{item.kind} {item.name!r} skipped, as it is of other vertices"
                )
        return as_graph_tables(nodes, edges, file.stem)


def with_column(nodes: Table, file: File, options: Options) -> Table:
    """The node table with one more column, from a file with a value for each vertex."""
    lines = (line.strip() for line in graph_text(file, options).split("\n"))
    values = [line for line in lines if line and not line.startswith(("*", "%"))]
    if len(values) != len(nodes):
        raise NetlabError(f"{file.name} has {len(values):,} values for {len(nodes):,} vertices.")
    name = file.base_name if nodes.find(file.stem) else file.stem
    return _with_column(nodes, name, values, is_partition=file.suffix == ".clu")


def _with_column(nodes: Table, name: str, values: list[str], is_partition: bool) -> Table:
    column = pa.array(["" if value in _MISSING else value for value in values], pa.string())
    nodes = replace(nodes, cells=nodes.cells.append_column(name, column))
    nodes = nodes.named(nodes.names)
    if is_partition:
        nodes = replace(nodes, categorical=(*nodes.categorical, nodes.names[-1]))
    else:
        nodes = replace(nodes, types={**nodes.types, nodes.names[-1]: ColumnType.NUMBER})
    # A vector measures, however few its values are. So beside vectors, one partition is the label.
    has_vector = any(
        kind is ColumnType.NUMBER and name not in nodes.drawing
        for name, kind in nodes.types.items()
    )
    label = nodes.categorical[0] if has_vector and len(nodes.categorical) == 1 else None
    return replace(nodes, roles=replace(nodes.roles, label=label))


def _items(text: str) -> list[_Item]:
    items = [_Item("network", "")]
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        if heading := _HEADING.match(line):
            keyword, argument = heading[1].lower(), heading[2].strip()
            if keyword in ("vertices", *_LINKS):
                items[-1].sections.append(_Section(keyword, argument, number))
            elif keyword in ("network", *_COLUMNS, "permutation", "cluster", "hierarchy"):
                name = PureWindowsPath(argument.strip('"').split(" : ")[-1]).name
                items.append(_Item(keyword, re.sub(r"(?i)\.(net|clu|vec|mat)\b", "", name)))
            elif items[-1].sections:
                raise Malformed(f"netlab does not know the section *{heading[1]}", number)
        elif line and not line.startswith("%") and items[-1].sections:
            items[-1].sections[-1].rows.append((number, line))
    return items


def _values(item: _Item, vertices: _Vertices) -> list[str] | None:
    """A value for each vertex, if the item is of all vertices or of one mode."""
    values = [value for section in item.sections for value in section.values]
    blanks = [""] * (len(vertices.names) - len(values))
    if len(values) in (len(vertices.names), vertices.first_mode):
        return values + blanks
    return blanks + values if len(blanks) == vertices.first_mode else None


def _vertices(section: _Section, file_name: str) -> _Vertices:
    sizes = re.match(r"(\d+)(?:\s+(\d+))?", section.argument)
    if section.keyword != "vertices" or not sizes:
        raise Malformed("a network starts with *Vertices and their number", section.line)
    count = int(sizes[1])
    limits.require_at_most(count, limits.NODES, "nodes")
    limits.require_memory(1000 * count, f"Reading {file_name}")
    listed: dict[str, list[str]] = {}
    for line, text in section.rows:
        number, *words = _words(text)
        if number in listed or len(listed) == count:
            raise Malformed(f"vertex {number} is listed twice, or is one more than {count:,}", line)
        listed[number] = words
    first = 0 if "0" in listed else 1
    numbers = list(map(str, range(first, first + count)))
    if not set(listed) <= set(numbers):
        if len(listed) < count:
            raise Malformed(f"its vertices are not numbered from 1 to {count:,}", section.line)
        numbers = list(listed)
    rows = [listed.get(number, []) for number in numbers]
    names = [
        (row[0].strip('"').strip() if row else "") or number
        for row, number in zip(rows, numbers, strict=True)
    ]
    first_mode = int(sizes[2]) if sizes[2] and 0 < int(sizes[2]) < count else None
    return _Vertices(numbers, names, [_vertex_record(row[1:]) for row in rows], first_mode)


def _vertex_record(words: list[str]) -> dict[str, Any]:
    """What follows a name: coordinates, a shape, and then pairs of a name and a value."""
    record: dict[str, Any] = {}
    while words and _NUMBER.fullmatch(words[0]):
        value = float(words.pop(0))
        if len(record) < 3:
            record["xyz"[len(record)]] = value
    if words and words[-1].startswith("["):
        record["times"] = words.pop()
    if words and (words[0].lower() in _SHAPES or len(words) % 2):
        record["shape"] = words.pop(0)
    return record | _pairs(words)


def _node_table(vertices: _Vertices, file_name: str) -> Table:
    """Names are the ids if they tell the vertices apart. Otherwise the numbers are."""
    records = vertices.records
    if vertices.first_mode:
        for place, record in enumerate(records):
            record["mode"] = 1 if place < vertices.first_mode else 2
    if len(set(vertices.names)) == len(records):
        return node_table(file_name, vertices.names, records, _VERTEX_DRAWING)
    records = [
        {"name": name} | record for name, record in zip(vertices.names, records, strict=True)
    ]
    table = node_table(file_name, vertices.numbers, records, _VERTEX_DRAWING)
    return with_role(table, "name", "name").noting(
        "names repeat, so the vertices' numbers are the ids"
    )


def _edge_table(
    networks: list[_Item], vertices: _Vertices, ids: list[str], file_name: str
) -> Table:
    id_of = dict(zip(ids, ids, strict=True)) | dict(zip(vertices.numbers, ids, strict=True))
    pairs, records, directed = [], [], []
    for place, network in enumerate(networks, start=1):
        whole = (network.name or f"network {place}") if len(networks) > 1 else None
        stated = (_RELATION.match(section.argument) for section in network.sections)
        relations = {found[1]: found[2].strip() for found in stated if found and found[2].strip()}
        for section in network.sections[1:]:
            for line, relation, source, target, record in _links(section, vertices):
                if source not in id_of or target not in id_of:
                    absent = target if source in id_of else source
                    raise Malformed(f"there is no vertex {absent}", line)
                name = relations.get(relation, f"relation {relation}") if relation else whole
                pairs.append((id_of[source], id_of[target]))
                records.append(record | {"relation": name} if name else record)
                directed.append(not section.keyword.startswith("edges"))
    table = replace(edge_table(file_name, pairs, records), directed=np.array(directed, bool))
    return with_role(with_role(table, "weight", "weight"), "edge_type", "relation")


def _links(
    section: _Section, vertices: _Vertices
) -> Iterator[tuple[int, str | None, str, str, dict[str, Any]]]:
    """Each link's line, the number of its relation, its two ends and its attributes."""
    if section.keyword == "vertices":
        raise Malformed("a second network needs a *Network line", section.line)
    stated = _RELATION.match(section.argument)
    usual = stated[1] if stated else None
    if section.keyword == "matrix":
        for line, source, target, weight in _matrix_entries(section, vertices):
            yield line, usual, source, target, {"weight": weight}
        return
    for line, text in section.rows:
        words = _words(text)
        relation = words.pop(0)[:-1] if words[0].endswith(":") else usual
        if section.keyword.endswith("list"):
            for target in words[1:]:
                yield line, relation, words[0], target, {}
        elif len(words) < 2:
            raise Malformed("a link needs two vertices", line)
        else:
            yield line, relation, words[0].strip('"'), words[1].strip('"'), _link_record(words[2:])


def _link_record(words: list[str]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    if words and _NUMBER.fullmatch(words[0]):
        record["weight"] = words.pop(0)
    if words and words[-1].startswith("["):
        record["times"] = words.pop()
    for name, value in _pairs(words).items():
        if name not in _LINK_DRAWING:
            record["label" if name == "l" else name] = value
    return record


def _matrix_entries(section: _Section, vertices: _Vertices) -> Iterator[tuple[int, str, str, str]]:
    """The cells that are not 0. With two modes, rows are of the first and columns of the second."""
    sources = vertices.numbers[: vertices.first_mode]
    targets = vertices.numbers[vertices.first_mode :]
    if sum(len(text.split()) for text in section.values) != len(sources) * len(targets):
        size = f"{len(sources):,} × {len(targets):,}"
        raise Malformed(f"the matrix does not have {size} numbers", section.line)
    words = ((line, word) for line, text in section.rows for word in text.split())
    for place, (line, word) in enumerate(words):
        if word.strip("0."):
            row, column = divmod(place, len(targets))
            yield line, sources[row], targets[column], word


def _pairs(words: list[str]) -> dict[str, str]:
    names = [
        name.lower() if name.lower() in _VERTEX_DRAWING else name.strip('"') for name in words[::2]
    ]
    return {name: value.strip('"') for name, value in zip(names, words[1::2], strict=False)}


def _words(text: str) -> list[str]:
    return _WORD.findall(text)
