"""Pajek's ``.net`` graphs, and the ``.clu`` partitions that give their vertices classes."""

import shlex
from dataclasses import replace
from itertools import takewhile
from typing import Any

from netlab._basics import limits
from netlab._basics.errors import NetlabError
from netlab.io import headings
from netlab.io.files import File
from netlab.io.formats.decoding import decode
from netlab.io.formats.graphs import DRAWING, drop_node_attributes, networkx, read_graph
from netlab.io.options import Options
from netlab.io.tables import Table


def read(file: File, options: Options) -> list[Table]:
    return read_graph(file, options, "Pajek", lambda text: _parse(text, file.name))


def with_partition(nodes: Table, file: File, options: Options) -> Table:
    """The node table with one more column, from a file that lists a class for each vertex."""
    lines = _lines(decode(file, options.encoding))
    values = [line for line in lines if not line.startswith("*")]
    if len(values) != len(nodes):
        raise NetlabError(f"{file.name} has {len(values):,} values for {len(nodes):,} vertices.")
    return replace(nodes, cells=nodes.cells.append_column(file.stem, [values]))


def _parse(text: str, file_name: str) -> Any:
    nx = networkx()
    vertex_section, *edge_sections = _sections(text)
    count = int(vertex_section[0].split()[1])
    limits.require_at_most(count, limits.NODES, "nodes")
    vertex_lines = vertex_section[1:]
    if not vertex_lines:  # Vertices may go unlisted.
        limits.require_memory(1000 * count, f"Reading {file_name}")
        vertex_lines = [f"{node} {node}" for node in range(1, count + 1)]
    vertices = [f"*vertices {count}", *vertex_lines]
    graph = nx.MultiDiGraph(nx.parse_pajek(vertices))
    if len(graph) != count:
        raise ValueError(f"it declares {count} vertices, and has {len(graph)} distinct names")

    # networkx reads only one section of edges, so each is parsed with the vertices, and added.
    directed = False
    for keyword, rows in map(_edge_rows, edge_sections):
        graph.add_edges_from(nx.parse_pajek([*vertices, keyword, *rows]).edges(data=True))
        if rows and keyword != "*edges":
            directed = True
    _set_coordinates(graph, vertex_lines)
    if directed:
        return graph
    undirected = nx.create_empty_copy(nx.MultiGraph(graph))
    undirected.add_edges_from(graph.edges(data=True))
    return undirected


def _lines(text: str) -> list[str]:
    """The lines that are neither blank nor comments."""
    stripped = (line.strip() for line in text.split("\n"))
    return [line for line in stripped if line and not line.startswith("%")]


def _sections(text: str) -> list[list[str]]:
    """The lines of each section from ``*Vertices`` on. A section's first line is its heading."""
    sections: list[list[str]] = []
    for line in _lines(text):
        heading = "*" if sections else "*vertices"
        if line.lower().startswith(heading):
            sections.append([line])
        elif sections:
            sections[-1].append(line)
    if not sections:
        raise ValueError("there is no *Vertices line")
    return sections


def _edge_rows(section: list[str]) -> tuple[str, list[str]]:
    """A section's keyword and rows, with lists of neighbours spelled out as pairs."""
    heading, *rows = section
    keyword = heading.split()[0].lower()
    if keyword.endswith("list"):
        keyword = keyword.removesuffix("list")
        rows = [f"{first} {other}" for first, *others in map(str.split, rows) for other in others]
    if keyword not in ("*arcs", "*edges", "*matrix"):
        raise ValueError(f"the section {keyword} is not supported")
    return keyword, rows


def _set_coordinates(graph: Any, vertex_lines: list[str]) -> None:
    """networkx reads coordinates only where a shape follows them, so they are read again here."""
    drop_node_attributes(graph, {"id", "x", "y", "shape"})
    graph.graph[DRAWING] = ("x", "y", "z")
    for node, line in zip(graph.nodes.values(), vertex_lines, strict=False):
        coordinates = takewhile(headings.is_numeral, shlex.split(line)[2:])
        node.update(zip("xyz", map(float, coordinates), strict=False))
