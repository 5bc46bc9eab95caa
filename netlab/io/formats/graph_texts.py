"""Graphs with a node and its neighbours on each line: Cytoscape's SIF, and networkx's lists."""

from collections.abc import Sequence

from netlab.io.files import File
from netlab.io.formats.graphs import (
    Attributes,
    as_graph_tables,
    edge_table,
    graph_text,
    node_table,
    with_role,
)
from netlab.io.options import Options
from netlab.io.tables import Table


def read_sif(file: File, options: Options) -> list[Table]:
    """Each line has a source, a type of edge, and any number of targets."""
    text = graph_text(file, options)
    separator = "\t" if "\t" in text else None
    rows = [line.strip().split(separator) for line in text.split("\n") if line.strip()]
    types = [{"type": row[1]} for row in rows for _ in row[2:]]
    return _tables(file, [[row[0], *row[2:]] for row in rows], types)


def read_adjacency_list(file: File, options: Options) -> list[Table]:
    lines = graph_text(file, options).split("\n")
    return _tables(file, [row for line in lines if (row := line.partition("#")[0].split())])


def _tables(file: File, rows: list[list[str]], records: Sequence[Attributes] = ()) -> list[Table]:
    ids = list(dict.fromkeys(node for row in rows for node in row))
    pairs = [(source, target) for source, *targets in rows for target in targets]
    edges = with_role(edge_table(file.name, pairs, records), "edge_type", "type")
    return as_graph_tables(node_table(file.name, ids, ()), edges, file.stem)
