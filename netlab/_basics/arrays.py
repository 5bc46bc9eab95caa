"""The kinds of array that netlab passes around, and a few operations on them."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

# These say what an array means. Its width (float32, int64, ...) is up to the code that makes it.
Floats: TypeAlias = NDArray[Any]
Ints: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[np.bool_]
Sparse: TypeAlias = sparse.csr_array

TIE = 1e-6
"""Probabilities this close are tied: which is larger would depend on the order of a sum."""


def shares(rows: Floats) -> Floats:
    """Scale each row to sum 1. A row of zeros is left as it is."""
    totals = rows.sum(axis=-1, keepdims=True)
    return rows / np.where(totals > 0, totals, 1)


def divided_rows(matrix: Sparse, sizes: Floats) -> Sparse:
    """Divide each row of a sparse matrix by its size. A row of size 0 is left as it is."""
    return sparse.diags_array(1 / np.where(sizes > 0, sizes, 1)) @ matrix


def compact(matrix: Any, dtype: type = np.float64) -> Sparse:
    """Any matrix as CSR with 32-bit indices: the one form that the kernels are compiled for."""
    rows = sparse.csr_array(matrix, dtype=dtype)
    rows.indices, rows.indptr = sparse.safely_cast_index_arrays(rows, np.int32)
    return rows


def row_of_entries(matrix: Sparse) -> Ints:
    """The row of each stored entry, to go with ``matrix.indices`` and ``matrix.data``."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))
