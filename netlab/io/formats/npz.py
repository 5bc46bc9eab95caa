"""NumPy archives in the layouts that graph-learning benchmarks use. Nothing is unpickled."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from netlab._basics import limits
from netlab._basics.errors import listing
from netlab.graph.features import Features
from netlab.io.files import File
from netlab.io.formats.arrays import FEATURE_NAMES, LABEL_NAMES, Arrays, by_content, only_file
from netlab.io.formats.failures import Malformed, reading
from netlab.io.formats.frames import from_frame
from netlab.io.options import Columns, Options
from netlab.io.shape import Shape
from netlab.io.tables import Tables


class _Pickled(Malformed):
    """An array of Python objects, which only unpickling would give."""


def read(files: Sequence[File], options: Options) -> Tables:
    """Edges as pairs (``edges``, ``edge_index``) or as a matrix. Nodes are numbered from 0."""
    file = only_file(files, ".npz")
    with (
        reading(file, "a NumPy archive"),
        np.load(BytesIO(file.data), allow_pickle=False) as arrays,
    ):
        if "format" in arrays and "shape" in arrays:
            found = by_content({file.stem: _saved_by_scipy(file)}, file.name, first=0)
        elif "edges" in arrays or "edge_index" in arrays or _has_matrix(arrays, "adj"):
            found = _by_name(arrays, file.name)
        else:
            found = by_content(
                {name: _first(arrays, [name]) for name in arrays}, file.name, first=0
            )
        return found.tables(file.name)


def _saved_by_scipy(file: File) -> Any:
    matrix = sparse.load_npz(BytesIO(file.data))
    limits.require_at_most(max(matrix.shape), limits.NODES, "nodes")
    if hasattr(matrix, "check_format"):
        matrix.check_format(full_check=True)
    return matrix


def _by_name(arrays: Any, file_name: str) -> Arrays:
    pairs, least_nodes = _edges(arrays)
    content = (
        _matrix(arrays, "attr") if _has_matrix(arrays, "attr") else _first(arrays, FEATURE_NAMES)
    )
    labels = _first(arrays, LABEL_NAMES)
    sizes = {part.shape[0] for part in (labels, content) if part is not None}
    size = max(sizes, default=least_nodes)
    if len(sizes) > 1 or size < least_nodes:
        counts = listing(sorted({*sizes, least_nodes}))
        raise Malformed(f"its labels, features and edges are for {counts} nodes")
    roles = Columns(
        source="source", target="target", weight="weight" if "weight" in pairs else None
    )
    found = Arrays(size, 0, [replace(from_frame(pairs, file_name), roles=roles, shape=Shape.EDGES)])
    if names := _texts(arrays, "node_names"):
        if len(names) != size:
            raise Malformed(f"it has {len(names):,} names for {size:,} nodes")
        found.columns["name"] = names
    if labels is not None:
        found.label = "label"
        found.add_labels("label", labels, _texts(arrays, "class_names"))
    if content is not None:
        found.features.append(Features.from_matrix(content))
    return found


def _edges(arrays: Any) -> tuple[pd.DataFrame, int]:
    """The edge table, and the least number of nodes that it needs."""
    if (pairs := _pairs(arrays)) is not None:
        table = pd.DataFrame(pairs, columns=["source", "target"])
        if (weights := _first(arrays, ("edge_weight", "edge_weights"))) is not None:
            if weights.size != len(pairs):
                raise Malformed(f"it has {weights.size:,} weights for {len(pairs):,} edges")
            table = table.assign(weight=weights.ravel())
        return table, int(pairs.max(initial=0)) + 1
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
        raise Malformed("its edges are not pairs of node numbers")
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


def _first(arrays: Any, names: Sequence[str]) -> Any:
    """The first of these arrays that the archive has, if any."""
    if (name := next((name for name in names if name in arrays), None)) is None:
        return None
    try:
        return arrays[name]
    except ValueError as error:
        if "allow_pickle" not in str(error):
            raise
        raise _Pickled(
            f"{name!r} holds Python objects, and netlab never unpickles. Save it as an array of "
            "numbers or of text"
        ) from error


def _texts(arrays: Any, name: str) -> list[str] | None:
    """Optional names. Those stored as Python objects are left."""
    with suppress(_Pickled):
        if (names := _first(arrays, [name])) is not None:
            return list(names.astype(str).ravel().tolist())
    return None
