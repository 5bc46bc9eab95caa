"""An adjacency matrix as a table of edges."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from scipy import sparse

from netlab._basics import limits
from netlab.io.options import Columns
from netlab.io.shape import Shape
from netlab.io.tables import Table


def matrix_edges(
    matrix: Any, file: str, names: Sequence[str] | None = None, targets: Sequence[str] | None = None
) -> Table:
    """The edge table of a matrix of numbers, sparse or dense.

    Args:
        matrix: the weight from each row's node to each column's.
        file: what to call the table in messages.
        names: the rows' nodes. Without names they are numbered from 1, until a node table says more.
        targets: the columns' nodes, if they are not those of the rows.
    """
    entries = sparse.coo_array(matrix)
    limits.require_at_most(max(entries.shape), limits.NODES, "nodes")
    limits.require_at_most(entries.nnz, limits.EDGES, "edges")
    numbers = np.arange(1, max(entries.shape) + 1)
    rows = pa.array(numbers if names is None else names).cast(pa.string())
    columns = rows if targets is None else pa.array(targets, pa.string())
    cells = {
        "source": rows.take(entries.row),
        "target": columns.take(entries.col),
        "weight": pa.array(entries.data.astype(np.float64)).cast(pa.string()),
    }
    return Table(
        file,
        pa.table(cells),
        lambda edge: f"{file}, row {entries.row[edge] + 1}, column {entries.col[edge] + 1}",
        decimal=".",
        roles=Columns(source="source", target="target", weight="weight"),
        shape=Shape.EDGES,
        directed=targets is not None or bool((entries.tocsr() != entries.T.tocsr()).nnz) or None,
        roster=pa.chunked_array([rows]),
        numbered=names is None,
    )
