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
        edges, size = _edges(arrays)
        content = (
            _matrix(arrays, "attr")
            if "attr_data" in arrays or "attr_matrix.data" in arrays
            else _first(arrays, _FEATURES)
        )
        labels = _labels(arrays)
        sizes = {part.shape[0] for part in (labels, content) if part is not None}
        if len(sizes) > 1 or size > max(sizes, default=size):
            raise ValueError(
                f"its labels, features and edges are for {listing(sorted({*sizes, size}))} nodes"
            )
        limits.require_at_most(size := max(sizes, default=size), limits.NODES, "nodes")
        columns = {"id": np.arange(size), "name": _texts(arrays, "node_names"), "label": labels}
        nodes = pd.DataFrame(
            {name: values for name, values in columns.items() if values is not None}
        )
        return Tables(
            replace(
                from_frame(nodes, file.name),
                roles=Columns(id="id", label="label" if labels is not None else None),
            ),
            (from_frame(edges, file.name),),
            None if content is None else Features.from_matrix(content),
        )


def _edges(arrays: Any) -> tuple[pd.DataFrame, int]:
    """The edge table, and the least number of nodes that it needs."""
    if (pairs := _first(arrays, ("edges", "edge_index"))) is not None:
        if "edges" not in arrays or (pairs.shape[0] == 2 and pairs.shape[1] != 2):
            pairs = pairs.T
        if (
            pairs.ndim != 2
            or pairs.shape[1] != 2
            or pairs.dtype.kind not in "iu"
            or pairs.min(initial=0) < 0
        ):
            raise ValueError("its edges are not pairs of node numbers")
        limits.require_at_most(len(pairs), limits.EDGES, "edges")
        table = pd.DataFrame(pairs, columns=["source", "target"])
        weights = _first(arrays, ("edge_weight", "edge_weights"))
        return table if weights is None else table.assign(weight=weights), int(
            pairs.max(initial=0)
        ) + 1
    if not ("adj_data" in arrays or "adj_matrix.data" in arrays):
        raise ValueError(f"it has neither 'edges' nor 'adj_data', but {listing(arrays)}")
    entries = _matrix(arrays, "adj").tocoo()
    return pd.DataFrame(
        {"source": entries.row, "target": entries.col, "weight": entries.data}
    ), entries.shape[0]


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
    column, names = pd.Series(labels.ravel()), _texts(arrays, "class_names")
    return column if names is None else column.replace(dict(enumerate(names)))


def _first(arrays: Any, names: Sequence[str]) -> Any:
    return next((arrays[name] for name in names if name in arrays), None)


def _texts(arrays: Any, name: str) -> list[str] | None:
    """Optional names. Those stored as Python objects would need unpickling, so they are left."""
    try:
        return arrays[name].astype(str).tolist()
    except (KeyError, ValueError):
        return None
