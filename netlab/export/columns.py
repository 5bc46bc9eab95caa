"""A network as columns: the user's own, with their values and types, and netlab's beside them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from netlab._basics import limits
from netlab._basics.arrays import Floats
from netlab.experiment.result import Result
from netlab.graph import manual_labels
from netlab.graph.edges import Edges, GivenRows
from netlab.graph.labels import BLANKS, MISSING_WORDS, Labels, folded
from netlab.graph.network import Network
from netlab.graph.originals import Column, ColumnType
from netlab.io import cells
from netlab.io.saved import NETLAB_PREFIX, USER_PREFIX

Columns: TypeAlias = dict[str, Column]


def network_of(content: Network | Result) -> Network:
    """The network to write. That of a result has the typed labels among its own."""
    if isinstance(content, Network):
        return content
    return manual_labels.with_manual_labels(content.trial.network, content.trial.settings.typed)


def own_columns(network: Network, *, with_options: bool = True) -> Columns:
    """The node table as it was read, without its ids, and with the labels as they are now.

    In a file that is not saved ``with_options``, a marker for unknown would be a class. It is blank.
    """
    originals = network.originals
    columns = {}
    for name, kind in originals.types.items():
        if name in originals.cells:
            columns[name] = Column(originals.cells[name], kind)
        elif name == originals.name:
            columns[name] = Column(pd.Series(network.names), kind)
        else:
            columns[name] = Column(network.attributes[name], kind)
    # A network that was made in Python has no originals.
    if network.names is not None and originals.name is None:
        columns[name_column(network)] = Column.of(network.names)
    for name, values in network.attributes.items():
        if name not in columns:
            columns[name] = Column.of(values)
    for name, title in measurement_columns(network).items():
        columns[title] = columns[name]
    words = [word for word in MISSING_WORDS if word not in class_keys(network)]
    unknown = [*BLANKS, *words, *(markers(network) if with_options else ())]
    for name, labels in network.label_columns.items():
        if not labels.question:
            given = None if labels.binned else columns.get(name)
            columns[name] = _label_column(labels, given, unknown)
    return columns


def measurement_columns(network: Network) -> dict[str, str]:
    """For each label column that was cut into bins, what the column of its numbers is called.

    The guard against leaks knows a name such as ``age_number`` for a copy of the label ``age``.
    """
    binned = [name for name, labels in network.label_columns.items() if labels.binned]
    return {name: free_name(f"{name}_number", network.originals.types) for name in binned}


def class_keys(network: Network) -> set[str]:
    """The classes of all label columns, in the one spelling by which they are compared."""
    names = [name for labels in network.label_columns.values() for name in labels.classes]
    return set(_keys(map(str, names)))


def markers(network: Network) -> list[str]:
    """The caller's markers for an unknown label that occur, less any that has become a class."""
    columns = network.label_columns.values()
    found = list(dict.fromkeys(marker for labels in columns for marker in labels.markers))
    classes = class_keys(network)
    return [marker for marker, key in zip(found, _keys(found), strict=True) if key not in classes]


def _keys(names: Iterable[str]) -> pd.Series:
    return folded(pd.Series(list(names), dtype="str"))


def id_column(network: Network) -> str:
    """What the column of ids is called. The user may have another that is called id."""
    return free_name("id", [*network.originals.types, *network.attributes])


def name_column(network: Network) -> str:
    """What the column of names is called, or "" if the nodes have none."""
    if network.names is None:
        return ""
    return network.originals.name or free_name("name", network.attributes)


def matrix_columns(network: Network) -> Columns:
    """The features that came as a matrix."""
    if not (content := network.content):
        return {}
    limits.require_memory(32 * len(network) * len(content.names), "Writing the features")
    return dict(zip(content.names, map(Column.of, content.values.toarray().T), strict=True))


def _label_column(labels: Labels, given: Column | None, unknown: Sequence[str]) -> Column:
    """The label column's original cells, with any label that has changed since in its place.

    The cell of a node with no label stays only if it will be read as ``unknown`` again.
    """
    classes = Column.of(labels.classes)
    current = pd.Series(classes.cells.array.take(labels.codes, allow_fill=True))
    if given is None:
        return Column(current, classes.type)
    written = texts(given)
    now = texts(Column(current, classes.type))
    was = folded(cells.respelled(cells.from_pandas(written)).to_pandas())
    was_unknown = was.isna() | was.isin(_keys(unknown))
    unchanged = (was == folded(now)) | (was_unknown & now.isna())
    if unchanged.all():
        return given
    updated = written.where(unchanged, now)
    if given.type is ColumnType.INTEGER and updated.dropna().str.fullmatch(r"0|-?[1-9]\d*").all():
        return Column(updated, ColumnType.INTEGER)
    return Column(updated, ColumnType.TEXT)


def is_directed(edges: Edges) -> bool:
    """Whether to write the edges as directed.

    Where nothing said, only a pair that is listed both ways shows that the order matters. But a
    table that lists every pair both ways, and says no more of them, is of undirected edges.
    """
    if edges.directed is not None:
        return edges.directed
    return not is_symmetric(edges) and edges.links.nnz > len(edges)


def is_symmetric(edges: Edges) -> bool:
    """Whether each edge is written once and stands for both directions."""
    if edges.directed is not None:
        return not edges.directed
    return not edges.rows and edges.links.nnz > 0 and (edges.links != edges.links.T).nnz == 0


def edge_columns(network: Network) -> Columns:
    """One row an edge: its ends, weight and type, and then the user's other columns."""
    parts = [(name, rows) for name, edges in network.edges.items() for rows in _rows(edges)]
    sizes = [len(rows.sources) for _, rows in parts]

    def joined(arrays: Iterable[np.ndarray], dtype: type) -> np.ndarray:
        return np.concatenate([np.empty(0, dtype), *arrays])

    types = pd.Index([name for name, _ in parts], dtype="str").repeat(sizes)
    columns = {
        "source": Column.of(network.ids[joined((rows.sources for _, rows in parts), int)]),
        "target": Column.of(network.ids[joined((rows.targets for _, rows in parts), int)]),
        "weight": _weight_column(joined((_weights(rows) for _, rows in parts), float)),
        "edge_type": Column.of(types),
    }
    spare = dict.fromkeys(name for _, rows in parts for name in rows.columns)
    for name, title in names_avoiding(spare, columns).items():
        columns[title] = _stacked([rows.columns.get(name) for _, rows in parts], sizes)
    return columns


def _rows(edges: Edges) -> tuple[GivenRows, ...]:
    if edges.side:  # Its links are those of its type, from which its name derives it again.
        return ()
    if edges.rows:
        return edges.rows
    entries = sparse.triu(edges.adjacency) if is_symmetric(edges) else edges.links.tocoo()
    return (GivenRows(entries.row, entries.col, entries.data), *edges.dropped)


def _weights(rows: GivenRows) -> Floats:
    return np.ones(len(rows.sources)) if rows.weights is None else rows.weights


def _weight_column(weights: Floats) -> Column:
    whole = (weights % 1 == 0).all() and weights.max(initial=0) < 2**53
    return Column(pd.Series(weights), ColumnType.INTEGER if whole else ColumnType.NUMBER)


def _stacked(parts: Sequence[Column | None], sizes: Sequence[int]) -> Column:
    """One column from those of several tables, blank where a table has none."""
    types = {part.type for part in parts if part is not None and part.cells.notna().any()}
    if types == {ColumnType.INTEGER, ColumnType.NUMBER}:
        types = {ColumnType.NUMBER}
    each = [
        pd.Series(index=range(size), dtype="str") if part is None else texts(part)
        for part, size in zip(parts, sizes, strict=True)
    ]
    kind = types.pop() if len(types) == 1 else ColumnType.TEXT
    return Column(pd.concat(each, ignore_index=True), kind)


def texts(column: Column) -> pd.Series:
    """The cells as text, with NaN for blanks."""
    if column.is_text:
        return column.cells
    numbers = pa.array(column.cells)
    if column.type is ColumnType.INTEGER:
        numbers = numbers.cast(pa.int64())
    return numbers.cast(pa.large_string()).to_pandas()


def as_frame(columns: Mapping[str, Column]) -> pd.DataFrame:
    """A table for a CSV file, in which no integer has a decimal point or an exponent."""
    spelled = {
        name: replace(column, cells=texts(column)) if column.type is ColumnType.INTEGER else column
        for name, column in columns.items()
    }
    return pd.DataFrame({name: column.cells for name, column in spelled.items()})


def names_avoiding(users: Collection[str], netlabs: Collection[str]) -> dict[str, str]:
    """The name to write each of the user's columns under, so that none is one of netlab's."""
    taken = {name.casefold() for name in netlabs}
    return {
        name: free_name(name, [*netlabs, *users], USER_PREFIX) if name.casefold() in taken else name
        for name in users
    }


def free_name(name: str, taken: Collection[str], prefix: str = NETLAB_PREFIX) -> str:
    """The name, with the prefix put before it until no other column has it."""
    others = {other.casefold() for other in taken}
    while name.casefold() in others:
        name = prefix + name
    return name
