"""Linear algebra on scores, which are nodes × views × classes. Every step is linear in the entries."""

from collections.abc import Callable
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.random import Generator

from netlab._basics.arrays import Floats, Sparse, compact
from netlab.methods.engine.kernels import LOOKAHEAD, Subgraph, relax
from netlab.methods.engine.simd import blank, padded

Kernel: TypeAlias = Callable[[Floats], Floats]
"""Multiplies scores by a symmetric matrix of similarities between nodes, which is never formed."""

_DENSE_FROM = 0.08
_MOST_ROWS = 100_000


class Matrix:
    """A sparse matrix that multiplies scores, in the compiled loop or, if it is full enough, densely."""

    def __init__(self, entries: Sparse) -> None:
        self.entries = compact(entries, np.float32)
        rows, columns = entries.shape
        self._dense = self.entries.toarray() if entries.nnz > _DENSE_FROM * rows * columns else None
        self._starts = self.entries.indptr.astype(np.uint32)
        self._columns = np.pad(self.entries.indices.astype(np.uint32), (0, LOOKAHEAD + 1))

    @cached_property
    def T(self) -> "Matrix":
        return Matrix(self.entries.T)

    def __matmul__(self, scores: Floats) -> Floats:
        rows = self.entries.shape[0]
        width = scores[:1].size
        flat = scores.reshape(len(scores), width)
        if self._dense is not None:
            return (self._dense @ flat).reshape(rows, *scores.shape[1:])
        padded_scores = padded(flat)
        product = blank(rows, width)
        # With β = 1 and nothing fixed, a step of relaxation is a plain matrix product.
        graph = Subgraph(self._starts, self._columns, self.entries.data, fixed=product)
        relax(graph, padded_scores, product, 1.0, product, 0, rows)
        return product[:, :width].reshape(rows, *scores.shape[1:])


def ridge(
    kernel: Kernel, targets: Floats, known: Floats, strength: float, steps: int = 12
) -> Floats:
    """Kernel ridge regression from each view's known nodes to all nodes, by conjugate gradients."""

    def dot(one: Floats, other: Floats) -> Floats:
        return np.einsum("ivc,ivc->v", one, other)[:, None] + np.float32(1e-20)

    fitted = np.zeros_like(targets)
    residual = targets.copy()
    direction = targets.copy()
    size = first = dot(residual, residual)
    for _ in range(steps):
        spread = kernel(direction)
        image = known * spread + np.float32(strength) * direction
        step = size / dot(direction, image)
        fitted += step * spread
        residual -= step * image
        before = size
        size = dot(residual, residual)
        if (size < 1e-3 * first + 1e-12).all():
            break
        direction = residual + size / before * direction
    return fitted


def principal_axes(rows: Sparse, count: int, rng: Generator) -> Floats:
    """Columns × the directions in which the rows differ most, by randomised subspace iteration."""
    # scikit-learn has this too, but its import would add half a second to `auto`.
    matrix = Matrix(rows)

    def by_covariance(axes: Floats) -> Floats:
        places = matrix @ axes
        return matrix.T @ (places - places.mean(axis=0))

    width = rows.shape[1]
    image = rng.standard_normal((width, min(width, count)), np.float32)
    for _ in range(4):
        basis = np.linalg.qr(image).Q
        image = by_covariance(basis)
    return basis @ np.linalg.eigh(basis.T @ image).eigenvectors[:, ::-1]


def standardised(scores: Floats) -> Floats:
    """Each class's scores with mean 0 and variance 1, so that no class swamps the others."""
    scores = scores - scores.mean(axis=0)
    return scores / (np.sqrt((scores**2).mean(axis=0)) + np.float32(1e-6))


def comparable(scores: Floats) -> Floats:
    """Scores with mean 0 over the classes, and mean square 1 over the nodes that have any.

    Their size is then softly limited, so that a hub or an outlier does not decide an expert's weight.
    """
    classes = scores.shape[2]
    # A product with a vector is several times quicker than a mean over so short an axis.
    mean_of = np.full(classes, 1 / classes, np.float32)
    rows = scores.reshape(-1, classes).astype(np.float32)
    rows -= (rows @ mean_of)[:, None]
    rows[~np.isfinite(rows)] = 0
    squares = np.ascontiguousarray((np.square(rows) @ mean_of).reshape(scores.shape[:2]).T)
    typical = np.sqrt(squares.sum(axis=1) / np.maximum(1, (squares > 1e-12).sum(axis=1)))
    most = 2 * classes**0.5  # About twice a typical vote for a single class.
    flat = rows.reshape(len(scores), -1)
    flat /= np.repeat(np.where(typical > 1e-6, most * typical, np.inf), classes).astype(np.float32)
    np.tanh(flat, out=flat)
    flat *= most
    return flat.reshape(scores.shape)


def least_squares(inputs: Floats, targets: Floats, weights: Floats, penalty: float) -> Floats:
    """Ridge regression on nodes × a few inputs, with each view's own weights for the nodes."""
    rows = np.flatnonzero(weights.any(axis=(1, 2)))
    rows = rows[:: 1 + len(rows) // _MOST_ROWS]
    seen = inputs[rows]
    fitted = np.empty_like(targets)
    for view in range(targets.shape[1]):
        weight = weights[rows, view]
        share = weight[:, 0] / (weight.sum() + np.float32(1e-9))
        middle = share @ seen
        weighted = (seen - middle) * weight
        gram = (weighted.T @ (seen - middle)).astype(float)
        gram += (penalty + 1e-5 * gram.diagonal().mean()) * np.eye(len(gram))
        slopes = np.linalg.solve(gram, weighted.T @ targets[rows, view]).astype(np.float32)
        fitted[:, view] = inputs @ slopes + (share @ targets[rows, view] - middle @ slopes)
    return fitted
