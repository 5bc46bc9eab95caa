"""NumPy archives in the layouts that graph-learning benchmarks use. Nothing is unpickled."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from netlab._basics import limits
from netlab._basics.errors import NetlabError, listing
from netlab.graph.features import Features
from netlab.io.files import File
from netlab.io.formats.failures import reading
from netlab.io.formats.frames import from_frame
from netlab.io.options import Columns, Options
from netlab.io.tables import Tables

_LABELS = ("node_labels", "labels", "label", "y", "target")
_FEATURES = ("node_features", "attr_matrix", "features", "node_feat", "x")


def read(files: Sequence[File], options: Options) -> Tables:
    """Edges as pairs (``edges``, ``edge_index``) or as a sparse matrix (``adj_data``, ...)."""
    file, *others = files
    if others:
        raise NetlabError(f"A .npz file is a whole network, so {others[0].name} cannot go with it.")
    with (
        reading(file, "a NumPy archive"),
        np.load(BytesIO(file.data), allow_pickle=False) as arrays,
    ):
        return _tables(arrays, file.name)


def _tables(arrays: Any, file_name: str) -> Tables:
    edges, least_nodes = _edges(arrays)
    content = _matrix(arrays, "attr") if _has_matrix(arrays, "attr") else _first(arrays, _FEATURES)
    labels = _labels(arrays)
    sizes = {part.shape[0] for part in (labels, content) if part is not None}
    size = max(sizes, default=least_nodes)
    if len(sizes) > 1 or size < least_nodes:
        found = listing(sorted({*sizes, least_nodes}))
        raise ValueError(f"its labels, features and edges are for {found} nodes")
    limits.require_at_most(size, limits.NODES, "nodes")
    columns = {"id": np.arange(size), "name": _texts(arrays, "node_names"), "label": labels}
    frame = pd.DataFrame({name: values for name, values in columns.items() if values is not None})
    roles = Columns(id="id", label=None if labels is None else "label")
    nodes = replace(from_frame(frame, file_name), roles=roles)
    features = None if content is None else Features.from_matrix(content)
    return Tables(nodes, (from_frame(edges, file_name),), features)


def _edges(arrays: Any) -> tuple[pd.DataFrame, int]:
    """The edge table, and the least number of nodes that it needs."""
    if (pairs := _pairs(arrays)) is not None:
        table = pd.DataFrame(pairs, columns=["source", "target"])
        if (weights := _first(arrays, ("edge_weight", "edge_weights"))) is not None:
            table = table.assign(weight=weights)
        return table, int(pairs.max(initial=0)) + 1
    if not _has_matrix(arrays, "adj"):
        raise ValueError(f"it has neither 'edges' nor 'adj_data', but {listing(arrays)}")
    entries = _matrix(arrays, "adj").tocoo()
    table = pd.DataFrame({"source": entries.row, "target": entries.col, "weight": entries.data})
    return table, entries.shape[0]


def _pairs(arrays: Any) -> Any:
    """The edges as rows of two node numbers, or None if they are not stored as pairs."""
    if (pairs := _first(arrays, ("edges", "edge_index"))) is None:
        return None
    if "edges" not in arrays or (pairs.shape[0] == 2 and pairs.shape[1] != 2):
        pairs = pairs.T
    if pairs.shape[1:] != (2,) or pairs.dtype.kind not in "iu" or pairs.min(initial=0) < 0:
        raise ValueError("its edges are not pairs of node numbers")
    limits.require_at_most(len(pairs), limits.EDGES, "edges")
    return pairs


def _has_matrix(arrays: Any, name: str) -> bool:
    return f"{name}_data" in arrays or f"{name}_matrix.data" in arrays


def _matrix(arrays: Any, name: str) -> Any:
    prefix = f"{name}_" if f"{name}_data" in arrays else f"{name}_matrix."
    *parts, shape = (arrays[prefix + part] for part in ("data", "indices", "indptr", "shape"))
    matrix = sparse.csr_array(tuple(parts), shape=tuple(shape))
    matrix.check_format(full_check=True)
    limits.require_memory(100 * matrix.shape[1], "That many columns")
    return matrix


def _labels(arrays: Any) -> Any:
    if (labels := _first(arrays, _LABELS)) is None:
        return None
    if labels.ndim == 2 and labels.shape[1] > 1:
        if (np.count_nonzero(labels, axis=1) > 1).any():
            raise ValueError("some nodes have several labels, and netlab predicts one")
        labels = np.where(labels.any(axis=1), labels.argmax(axis=1), np.nan)
    column = pd.Series(labels.ravel())
    names = _texts(arrays, "class_names")
    return column if names is None else column.replace(dict(enumerate(names)))


def _first(arrays: Any, names: Sequence[str]) -> Any:
    return next((arrays[name] for name in names if name in arrays), None)


def _texts(arrays: Any, name: str) -> list[str] | None:
    """Optional names. Those stored as Python objects would need unpickling, so they are left."""
    try:
        return arrays[name].astype(str).tolist()
    except (KeyError, ValueError):
        return None
