"""Networks from other libraries' objects, by the same rules as from files."""

from dataclasses import replace
from typing import Any

import pandas as pd

from netlab._basics.errors import NetlabError
from netlab.graph.network import Network
from netlab.graph.originals import Column, ColumnType
from netlab.io import headings
from netlab.io.build.assembly import assemble
from netlab.io.combining import combine
from netlab.io.formats.frames import from_frame
from netlab.io.formats.graphs import from_graph
from netlab.io.options import Options
from netlab.io.reading import settle
from netlab.io.shape import Shape
from netlab.io.tables import Table


def from_networkx(graph: Any, **options: Any) -> Network:
    if not hasattr(graph, "is_directed"):
        raise NetlabError(f"from_networkx takes a networkx graph, not a {type(graph).__name__}.")
    return _assembled(
        from_graph(graph, "the graph"), pd.DataFrame(list(graph.nodes.values())), options
    )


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
    return _assembled(tables, nodes, options)


def _with_numbers_as_ids(nodes: pd.DataFrame, edges: pd.DataFrame | None) -> pd.DataFrame:
    """Where no column is called an id, edges between whole numbers refer to the frame's index."""
    if edges is None or edges.select_dtypes("integer").shape[1] < 2:
        return nodes
    if nodes.shape[1] and isinstance(nodes.index, pd.RangeIndex):
        first = nodes.iloc[:, 0]
        if first.dtype.kind in "iu" and first.is_unique:
            return nodes  # The first column holds the ids.
    return nodes.reset_index(names="id")


def _assembled(tables: list[Table], nodes: pd.DataFrame, given: dict[str, Any]) -> Network:
    """The network, whose classes equal the caller's own numbers or booleans."""
    options = Options.of(given)
    combined = combine([_with_every_type(tables[0], nodes), *tables[1:]], options)
    return assemble(settle(replace(combined, typed_labels=True), options))


def _with_every_type(table: Table, frame: pd.DataFrame) -> Table:
    """The table, also with the types of categories, and of whole numbers among fractions."""
    types = dict(table.types)
    for name, values in frame.items():
        if str(name) not in types:
            column = Column.of(values.dropna().tolist())
            if column.type is not ColumnType.TEXT:
                types[str(name)] = column.type
    return replace(table, types=types)
