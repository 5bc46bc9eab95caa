"""A network from named arrays, as NumPy's archives and MATLAB's files hold them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from netlab._basics import limits
from netlab._basics.errors import NetlabError, counted, listing
from netlab.graph.features import Features
from netlab.graph.labels import Labels
from netlab.io.cells import Texts
from netlab.io.files import File
from netlab.io.formats.failures import Malformed
from netlab.io.formats.frames import from_frame
from netlab.io.options import Columns
from netlab.io.reshaping.matrices import matrix_edges
from netlab.io.shape import Shape
from netlab.io.tables import Table, Tables

# The content says what an array can be. These names choose where it could be either.
LABEL_NAMES = ("node_labels", "labels", "label", "y", "target", "gnd", "class", "group")
FEATURE_NAMES = ("node_features", "attr_matrix", "features", "node_feat", "x", "attributes")

_FACEBOOK_100 = ("status", "gender", "major", "second major", "dorm", "year", "high school")


@dataclass
class Arrays:
    """What a file's arrays say, for nodes that are numbered from ``first``."""

    size: int
    first: int
    edges: list[Table]
    columns: dict[str, Any] = field(default_factory=dict)
    label: str | None = None
    categorical: tuple[str, ...] = ()
    features: list[Features] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add_labels(self, name: str, values: Any, class_names: Sequence[str] | None = None) -> None:
        """Add a column from a vector or from one-hot rows, with blanks where it is unknown."""
        if values.ndim == 2 and values.shape[1] > 1:
            flags = sparse.csr_array(values != 0)
            counts = flags.sum(axis=1)
            if several := int((counts > 1).sum()):
                self.notes.append(
                    f"{counted(several, 'node')} with several labels in {name!r} left with none"
                )
            values = np.where(counts == 1, flags.argmax(axis=1), np.nan)
        labels = Labels.from_array(values.astype(np.int8) if values.dtype == bool else values)
        named = dict(enumerate(class_names or ()))
        classes = [named.get(each, each) for each in labels.classes]
        self.columns[name] = pd.Series(
            np.array([*classes, None], object)[labels.codes], dtype=object
        )
        self.notes += labels.remarks

    def tables(self, file_name: str) -> Tables:
        limits.require_at_most(self.size, limits.NODES, "nodes")
        limits.require_memory(200 * self.size, f"Reading {file_name}")
        ids = pd.DataFrame({"id": np.arange(self.size) + self.first})
        nodes = from_frame(pd.concat([ids, pd.DataFrame(self.columns)], axis=1), file_name)
        roles = Columns(id="id", label=self.label and nodes.find(self.label))
        nodes = replace(nodes, roles=roles, shape=Shape.NODES, categorical=self.categorical)
        for note in self.notes:
            nodes = nodes.noting(note)
        return Tables(nodes, tuple(self.edges), Features.join(self.features), typed_labels=True)


def only_file(files: Sequence[File], suffix: str) -> File:
    """The file of a format that holds a whole network."""
    file = next(file for file in files if file.suffix == suffix)
    for other in files:
        if other is not file:
            raise NetlabError(f"{file.name} is a whole network, so {other.name} cannot go with it.")
    return file


def as_tables(network: Tables, file: File) -> list[Table]:
    """The tables of a file of arrays, to go with those of other files."""
    if network.content is not None:
        raise NetlabError(f"{file.name} has a matrix of features, so it must be given by itself.")
    edges = [replace(table, title=table.title or file.stem) for table in network.edges]
    if network.nodes is not None and len(network.nodes.names) > 1:
        return [network.nodes, *edges]
    return list(map(_numbered_from_1, edges))


def _numbered_from_1(edges: Table) -> Table:
    """A bare matrix's edges in the form that is matched to the ids of any node table."""

    def next_numbers(numbers: Texts) -> Texts:
        return pc.add(numbers.cast(pa.int64()), 1).cast(pa.string())

    if edges.roster is None or edges.numbered:
        return edges
    moved = edges.with_columns({end: next_numbers(edges.cells[end]) for end in edges.ends})
    return replace(moved, roster=next_numbers(edges.roster), numbered=True)


def adjacency(matrix: Any, file_name: str, first: int) -> Table:
    """The edges of a square matrix, whose nodes are numbered from 0 or from 1."""
    limits.require_at_most(matrix.shape[0], limits.NODES, "nodes")
    return matrix_edges(matrix, file_name, None if first else np.arange(matrix.shape[0]))  # type: ignore[arg-type]


def by_content(variables: Mapping[str, Any], file_name: str, first: int) -> Arrays:
    """The largest square matrices are edge types, and what has a row for each node describes it."""
    squares = {name: value for name, value in variables.items() if _is_square(value)}
    squares = {
        name: value for name, value in squares.items() if name.lower() not in FEATURE_NAMES
    } or squares
    if not squares:
        shapes = (
            f"{name} ({' × '.join(map(str, value.shape))})" for name, value in variables.items()
        )
        raise Malformed(
            f"it has no square matrix to take the edges from, but {listing(shapes) or 'nothing'}"
        )
    size = max(value.shape[0] for value in squares.values())
    squares = {name: value for name, value in squares.items() if value.shape[0] == size}
    found = Arrays(size, first, [])
    for name, matrix in squares.items():
        several = len(squares) > 1
        table = adjacency(matrix, f"{file_name}, {name}" if several else file_name, first)
        found.edges.append(replace(table, title=name, edge_type=name if several else None))
    labels, unused = [], []
    for name, value in variables.items():
        if name in squares:
            continue
        if (rows := _by_node(value, size)) is None:
            unused.append(name)
        elif name == "local_info" and rows.shape[1:] == (len(_FACEBOOK_100),):
            _add_facebook_100(found, rows)
        elif _holds_labels(name, rows):
            found.add_labels(name, rows)
            labels.append(name)
        elif rows.ndim == 1:
            found.columns[name] = rows
        else:
            limits.require_memory(100 * rows.shape[1], "That many columns")
            names = [f"{name} {column + 1}" for column in range(rows.shape[1])]
            found.features.append(Features.from_matrix(rows, names))
    named = [name for word in LABEL_NAMES for name in labels if name.lower() == word]
    found.label = next(iter(named), None)
    if unused:
        found.notes.append(f"not used, as they lack a row for each node: {listing(unused)}")
    return found


def _is_numbers(value: Any) -> bool:
    return bool(value.dtype.kind in "biuf")


def _is_square(value: Any) -> bool:
    return bool(value.ndim == 2 and value.shape[0] == value.shape[1] > 1 and _is_numbers(value))


def _by_node(value: Any, size: int) -> Any:
    """The array as a vector, or as numbers with a row for each node. None if it is neither."""
    if value.ndim not in (1, 2) or size not in value.shape:
        return None
    if value.ndim == 1 or 1 in value.shape:
        vector = (value.toarray() if sparse.issparse(value) else value).ravel()
        return vector if vector.dtype.kind in "biufU" else None
    if not _is_numbers(value):
        return None
    return value if value.shape[0] == size else value.T


def _holds_labels(name: str, rows: Any) -> bool:
    """Whether the array is of repeating whole numbers, or has at most one flag in each row."""
    if name.lower() in LABEL_NAMES or name.lower() in FEATURE_NAMES:
        return name.lower() in LABEL_NAMES
    if rows.ndim == 1:
        distinct = pd.Series(rows).dropna().unique()
        few = len(distinct) <= min(limits.CLASSES, len(rows) / 2)
        return bool(few and _is_numbers(rows) and (distinct % 1 == 0).all())
    flags = sparse.csr_array(rows)
    few = rows.shape[1] <= min(limits.CLASSES, rows.shape[0] / 2)
    return bool(few and (flags.data == 1).all() and flags.sum(axis=1).max() == 1)


def _add_facebook_100(found: Arrays, codes: Any) -> None:
    """The columns of the Facebook100 networks are codes, of which 0 means unknown."""
    for name, column in zip(_FACEBOOK_100, sparse.csr_array(codes).toarray().T, strict=True):
        found.columns[name] = pd.Series(column, dtype="Int64").mask(column == 0)
    found.categorical = _FACEBOOK_100
