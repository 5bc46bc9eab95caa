"""A network as CSV files, and the options under which any file of it reads back the same."""

import zipfile
from dataclasses import replace
from typing import Any, BinaryIO

import pandas as pd

from netlab.export import columns
from netlab.export.columns import Columns
from netlab.export.table_files import write_guarded_csv
from netlab.graph.labels import MISSING_WORDS
from netlab.graph.network import Network
from netlab.graph.originals import Column
from netlab.io.files import SETTINGS_FILE
from netlab.io.saved import Saved, SavedColumns

MOST_GRAPH_NODES = 200_000
MOST_GRAPH_EDGES = 2_000_000


def node_table(network: Network) -> pd.DataFrame:
    """One row a node: its id, the user's own columns, and any features that came as a matrix."""
    return columns.as_frame(_node_columns(network))


def edge_table(network: Network) -> pd.DataFrame:
    """One row an edge: its ends, weight and type, and the user's other columns."""
    return columns.as_frame(columns.edge_columns(network))


def write_archive(network: Network, stream: BinaryIO) -> None:
    """Two CSV files, and what it takes to read them back as the same network."""
    nodes = _node_columns(network)
    edges = columns.edge_columns(network)
    dialect = {"encoding": "utf-8", "delimiter": ",", "header": True}
    saved = Saved(
        options=dialect | reading_options(network),
        nodes=saved_node_columns(nodes, network),
        edges=saved_columns(edges),
    )
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, table in {"nodes.csv": nodes, "edges.csv": edges}.items():
            with archive.open(name, "w", force_zip64=True) as member:
                write_guarded_csv(columns.as_frame(table), member)  # type: ignore[arg-type]
        archive.writestr(SETTINGS_FILE, saved.as_toml())


def reading_options(network: Network) -> dict[str, Any]:
    """The options of ``netlab.load`` that leave nothing about the network to be guessed."""
    numbers = columns.measurement_columns(network)
    features = [numbers.get(name, name) for name in network.feature_columns]
    written = {
        name: edges
        for name, edges in network.edges.items()
        if not edges.side and (len(edges) or edges.rows or edges.dropped)
    }
    return {
        "id": columns.id_column(network),
        "name": columns.name_column(network),
        "label": network.label,
        "features": [*features, *(network.content.names if network.content else ())],
        **_label_options(network),
        "default_edges": [
            name for name in network.default_edges if network.origin_of(name) in written
        ],
        "directed": [name for name, edges in written.items() if edges.directed],
        "undirected": [name for name, edges in written.items() if columns.is_symmetric(edges)],
        "decimal": network.originals.decimal,
    }


def _label_options(network: Network) -> dict[str, Any]:
    """The options that answer all that could be asked about the labels, but for open questions."""
    settled = [labels for labels in network.label_columns.values() if not labels.question]
    names = dict.fromkeys(str(name) for labels in settled for name in labels.classes)
    classes = [name for name in names if name.casefold() in MISSING_WORDS]
    listed = len(network) - network.background.unlisted
    if any(replace(each, codes=each.codes[:listed]).may_mark_with_minus_one for each in settled):
        classes.append("-1")
    class_each = network.label_rules.bins == 0 or any(each.are_measurements for each in settled)
    return {
        "classes": classes,
        "unknown": columns.markers(network),
        "bins": 0 if class_each else None,
    }


def saved_columns(table: Columns, **more: Any) -> SavedColumns:
    """What to save about a table's columns: their types, and any ``more`` fields."""
    return SavedColumns(types={name: column.type for name, column in table.items()}, **more)


def saved_node_columns(table: Columns, network: Network, **more: Any) -> SavedColumns:
    """What to save about the columns of a network's nodes."""
    return saved_columns(
        table,
        drawing=network.originals.drawing,
        insisted=[name for name in network.leaks if name not in network.withheld],
        unlisted=network.background.unlisted,
        two_kinds=network.background.two_kinds,
        things=network.background.things,
        **more,
    )


def _node_columns(network: Network) -> Columns:
    own = columns.own_columns(network) | columns.matrix_columns(network)
    return {columns.id_column(network): Column.of(network.ids)} | own
