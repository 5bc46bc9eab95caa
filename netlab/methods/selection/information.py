"""Mutual information between many discrete variables, counted on bit sets."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import scipy

from netlab._basics.arrays import Floats, Ints, Sparse

BINS = 4
"""A column with more distinct values than this is cut at its quartiles."""

_COLUMNS_AT_ONCE = 1024


@dataclass(frozen=True, eq=False)
class Variables:
    """``bits[v, s]`` has a bit for each example, set where variable v is in state s."""

    bits: Ints
    examples: int

    @classmethod
    def of_states(cls, states: Ints, count: int) -> Self:
        """From variables × examples, each a state below ``count``."""
        words = math.ceil(states.shape[1] / 64)
        bits = np.zeros((len(states), count, 8 * words), np.uint8)
        for state in range(count):
            packed = np.packbits(states == state, axis=1)
            bits[:, state, : packed.shape[1]] = packed
        return cls(bits.view(np.uint64), states.shape[1])

    @classmethod
    def of_columns(cls, values: Sparse) -> Self:
        """From examples × columns of numbers."""
        columns = values.T.tocsr()
        binary = (values.data == 1).all()
        parts = []
        for first in range(0, columns.shape[0], _COLUMNS_AT_ONCE):
            block = columns[first : first + _COLUMNS_AT_ONCE].toarray()
            part = cls.of_states(block, 2) if binary else cls.of_states(discretised(block), BINS)
            parts.append(part.bits)
        return cls(np.concatenate(parts), values.shape[0])

    def __len__(self) -> int:
        return len(self.bits)

    @cached_property
    def entropies(self) -> Floats:
        return self._entropy(np.bitwise_count(self.bits).sum(axis=2, dtype=np.int32))

    def information(self, others: "Variables", other: int = 0) -> Floats:
        """I(x; y) = H(x) + H(y) − H(x, y) in nats, for each x here and y = variable ``other``.

        It is rounded, so that rounding errors do not break ties.
        """
        joint = [
            np.bitwise_count(self.bits & state).sum(axis=2, dtype=np.int32)
            for state in others.bits[other]
        ]
        joint_entropies = self._entropy(np.hstack(joint))
        return (self.entropies + others.entropies[other] - joint_entropies).round(12).clip(0)

    def symmetrical_uncertainty(self, others: "Variables", other: int = 0) -> Floats:
        """2 · I(x; y) / (H(x) + H(y)), and 0 between constants."""
        both = self.entropies + others.entropies[other]
        return (2 * self.information(others, other) / np.where(both > 1e-12, both, 1)).round(10)

    @cached_property
    def _entropy_terms(self) -> Floats:
        """−p · log p for each possible count, so that no entropy needs a logarithm of its own."""
        return scipy.special.entr(np.arange(self.examples + 1) / self.examples)

    def _entropy(self, counts: Ints) -> Floats:
        return self._entropy_terms[counts].sum(axis=1)


def discretised(rows: Floats) -> Ints:
    """Each row's values as states: their rank if there are few distinct ones, else their bin."""
    states = np.empty(rows.shape, np.uint8)
    for row, values in enumerate(rows):
        distinct, rank = np.unique(values, return_inverse=True)
        states[row] = rank if len(distinct) <= BINS else np.searchsorted(_cuts(values), values)
    return states


def _cuts(values: Floats) -> Floats:
    """The quartiles; or, if the least value is common (as 0 is in counts), it and the rest's thirds."""
    least = values.min()
    if np.mean(values == least) > 1 / BINS:
        return np.array([least, *np.quantile(values[values > least], (1 / 3, 2 / 3))])
    return np.quantile(values, (0.25, 0.5, 0.75))
