"""Mutual information between many discrete variables, counted on bit sets."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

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
        bits = np.zeros((len(states), count, -(-states.shape[1] // 64) * 8), np.uint8)
        for state in range(count):
            packed = np.packbits(states == state, axis=1)
            bits[:, state, : packed.shape[1]] = packed
        return cls(bits.view(np.uint64), states.shape[1])

    @classmethod
    def of_columns(cls, values: Sparse) -> Self:
        """From examples × columns of numbers."""
        columns, count = values.T.tocsr(), 2 if (values.data == 1).all() else BINS
        blocks = (
            columns[at : at + _COLUMNS_AT_ONCE].toarray()
            for at in range(0, columns.shape[0], _COLUMNS_AT_ONCE)
        )
        parts = [
            cls.of_states(block if count == 2 else discretised(block), count).bits
            for block in blocks
        ]
        return cls(np.concatenate(parts), values.shape[0])

    def __len__(self) -> int:
        return len(self.bits)

    @cached_property
    def entropies(self) -> Floats:
        return self._entropy(np.bitwise_count(self.bits).sum(axis=2, dtype=np.int32))

    def information(self, others: "Variables", other: int = 0) -> Floats:
        """I(v; one other variable) for each v, in nats, and rounded so that equals are equal."""
        joint = [
            np.bitwise_count(self.bits & state).sum(axis=2, dtype=np.int32)
            for state in others.bits[other]
        ]
        return (
            (self.entropies + others.entropies[other] - self._entropy(np.hstack(joint)))
            .round(12)
            .clip(0)
        )

    def uncertainty(self, others: "Variables", other: int = 0) -> Floats:
        """Symmetrical uncertainty: 2 · I(x; y) / (H(x) + H(y)), and 0 between constants."""
        both = self.entropies + others.entropies[other]
        return (2 * self.information(others, other) / np.where(both > 1e-12, both, 1)).round(10)

    @cached_property
    def _terms(self) -> Floats:
        p = np.arange(1, self.examples + 1) / self.examples
        return np.concatenate([[0], -p * np.log(p)])

    def _entropy(self, counts: Ints) -> Floats:
        return self._terms[counts].sum(axis=1)


def discretised(rows: Floats) -> Ints:
    """Each row's values as states: their own if there are few, else their quartile."""
    states = np.empty(rows.shape, np.uint8)
    for values, state in zip(rows, states, strict=True):
        distinct, rank = np.unique(values, return_inverse=True)
        if len(distinct) > BINS:
            # Where most are the least value, as with counts, that is a state, and the rest share three.
            rest = values[rank > 0] if np.mean(rank == 0) > 1 / BINS else None
            cuts = (
                np.quantile(values, (0.25, 0.5, 0.75))
                if rest is None
                else [distinct[0], *np.quantile(rest, (1 / 3, 2 / 3))]
            )
            rank = np.searchsorted(cuts, values)
        state[:] = rank
    return states
