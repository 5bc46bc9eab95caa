"""Networks from other libraries' objects, by the same rules as from files."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from netlab._basics.errors import NetlabError
from netlab.graph.labels import Labels
from netlab.graph.network import Network
from netlab.io import headings
from netlab.io.build.assembly import assemble
from netlab.io.combining import combine
from netlab.io.formats.frames import cell_text, from_frame
from netlab.io.formats.graphs import from_graph
from netlab.io.options import Options
from netlab.io.reading import settle
from netlab.io.shape import Shape
from netlab.io.tables import Table


def from_networkx(graph: Any, **options: Any) -> Network:
    if not hasattr(graph, "is_directed"):
        raise NetlabError(f"from_networkx takes a networkx graph, not a {type(graph).__name__}.")
    network = _assembled(from_graph(graph, "the graph"), options)
    return _with_own_types(network, pd.DataFrame(list(graph.nodes.values())))


def from_pandas(nodes: pd.DataFrame, edges: pd.DataFrame | None, **options: Any) -> Network:
    frames = {Shape.NODES: nodes}
    if edges is not None:
        frames[Shape.EDGES] = edges
    if not all(isinstance(frame, pd.DataFrame) for frame in frames.values()):
        raise NetlabError("from_pandas takes a data frame of nodes, and one of edges.")
    has_ids = options.get("id") or headings.id_like(list(map(str, nodes))) or any(nodes.index.names)
    if not has_ids and nodes.index.dtype.kind in "iu":
        nodes = frames[Shape.NODES] = _with_numbers_as_ids(nodes, edges)
    tables = [
        replace(from_frame(frame, f"the {kind}"), shape=kind) for kind, frame in frames.items()
    ]
    return _with_own_types(_assembled(tables, options), nodes)


def _with_numbers_as_ids(nodes: pd.DataFrame, edges: pd.DataFrame | None) -> pd.DataFrame:
    """Where no column is called an id, edges between whole numbers refer to the frame's index."""
    if edges is None or edges.select_dtypes("integer").shape[1] < 2:
        return nodes
    if nodes.shape[1] and isinstance(nodes.index, pd.RangeIndex):
        first = nodes.iloc[:, 0]
        if first.dtype.kind in "iu" and first.is_unique:
            return nodes  # The first column holds the ids.
    return nodes.reset_index(names="id")


def _assembled(tables: list[Table], given: dict[str, Any]) -> Network:
    options = Options.of(given)
    return assemble(settle(combine(tables, options), options))


def _with_own_types(network: Network, nodes: pd.DataFrame) -> Network:
    """Turn classes that were numbers or booleans back into those, so that they equal the caller's."""
    columns = dict(network.label_columns)
    for name, labels in columns.items():
        own = pd.Index(nodes[name].dropna().unique().tolist() if name in nodes else [])
        if own.dtype.kind in "biuf":
            value_of = {cell_text(value): value for value in own.tolist()}
            values = np.array([*map(value_of.get, labels.classes), None], object)
            columns[name] = Labels.from_values(values[labels.codes])
    return replace(network, label_columns=columns)
