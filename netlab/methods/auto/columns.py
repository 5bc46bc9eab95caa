"""The features in the forms that learners prefer: without long tails, and in a few dense columns."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.random import Generator
from scipy import sparse

from netlab._basics.arrays import Floats, Ints, Sparse
from netlab.graph.features import Features
from netlab.graph.task import Task
from netlab.methods.auto.algebra import Matrix, principal_axes
from netlab.methods.identifiers import tf_idf

_MOST_AXES = 128
_MOST_DENSE = 64
_DENSE_COMPONENTS = 24
_MOST_CELLS = 30_000_000
_SAMPLE = 20_000
_LONG_TAIL = 15
"""A column has a long tail if some value is this many times the median size of its values."""


@dataclass(frozen=True, eq=False)
class Columns:
    """A task's features, each on a comparable scale.

    ``axes`` is features × the directions in which the nodes differ most, the widest first.
    """

    values: Sparse
    axes: Floats

    @classmethod
    def of(cls, task: Task, rng: Generator) -> Self | None:
        """None if the task has no features."""
        if task.features is None:
            return None
        values = _without_long_tails(task.features).scaled
        sample = np.sort(rng.permutation(values.shape[0])[:_SAMPLE])
        count = int(np.clip(_MOST_CELLS // values.shape[0], 16, _MOST_AXES))
        return cls(values, principal_axes(_weighted(values)[sample], count, rng))

    def of_other(self, task: Task) -> Self:
        """The columns of a task with other values in them, on the axes that were found for these."""
        features = task.require_features("auto")
        return type(self)(_without_long_tails(features).scaled, self.axes)

    @property
    def counts_words(self) -> bool:
        return _are_counts(self.values)

    @cached_property
    def weighted(self) -> Sparse:
        """The values, in which rare words count for more."""
        return _weighted(self.values)

    @property
    def are_a_table(self) -> bool:
        """Whether they are few, or have numbers among them, rather than being many words."""
        return self.values.shape[1] <= _MOST_DENSE or bool(
            (self.values[:, self._fullest].data != 1).any()
        )

    @cached_property
    def dense(self) -> Floats:
        """Every column if there are few. Else the fullest, beside the principal components of all."""
        fullest = self.values[:, self._fullest].toarray()
        if fullest.shape == self.values.shape:
            return fullest
        return np.column_stack([fullest, self.components[:, :_DENSE_COMPONENTS]])

    @cached_property
    def _fullest(self) -> Ints:
        nodes, width = self.values.shape
        if width <= _MOST_DENSE:
            return np.arange(width)
        filled = np.bincount(self.values.indices, minlength=width)
        fullest = np.argsort(-filled, kind="stable")[:_MOST_DENSE]
        return fullest[filled[fullest] > nodes / 10]

    @cached_property
    def components(self) -> Floats:
        """Each node's place on the axes, about their mean."""
        places = Matrix(self.weighted) @ self.axes
        return places - places.mean(axis=0)


def _are_counts(values: Sparse) -> bool:
    return bool(values.data.min(initial=0) >= 0)


def _weighted(values: Sparse) -> Sparse:
    return tf_idf(values) if _are_counts(values) else values


def _without_long_tails(features: Features) -> Features:
    """Put amounts and counts on a logarithmic scale, or their few largest would be all that is seen.

    The inverse hyperbolic sine is linear near 0 and logarithmic far from it, on either side.
    """
    if features.binary.all():
        return features
    values = sparse.csc_array(features.values, copy=True)
    for column in np.flatnonzero(~features.binary):
        cells = values.data[values.indptr[column] : values.indptr[column + 1]]
        sizes = np.abs(cells[:: 1 + len(cells) // _SAMPLE])
        typical = np.median(sizes)
        if np.abs(cells).max() > _LONG_TAIL * float(typical):
            cells[:] = np.arcsinh(cells / np.quantile(sizes, 0.25).astype(float))
    return Features(sparse.csr_array(values), features.names, features.variable)
