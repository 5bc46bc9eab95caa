"""How closely a column's values follow the classes, and whether chance could explain it."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from netlab._basics.arrays import Ints, Mask, Sparse

_MOST_MISMATCHES = 0.02
"""A code errs this often at most, as a share of the errors of guessing the largest class."""

CHANCE = 1e-5
"""A pattern that an unrelated column shows more often than this is no evidence."""


def cross_table(terms: Ints, codes: Ints, shape: tuple[int, int] | None = None) -> Sparse:
    """Terms × classes: how many nodes of the class have the term."""
    shape = shape or (terms.max(initial=0) + 1, codes.max(initial=0) + 1)
    return sparse.csr_array((np.ones(len(terms)), (terms, codes)), shape=shape)


def best_terms(counts: Sparse, sizes: Ints, spare: int = 0) -> list[int]:
    """The terms that each stand for one class, if all classes but ``spare`` have one. Else none."""
    if counts.nnz == 0 or _log_chance_of_a_match(sizes) > np.log(CHANCE):
        return []
    cells = counts.tocoo()
    # The nodes that have the term or are of the class, but not both.
    mismatches = counts.sum(axis=1)[cells.row] + sizes[cells.col] - 2 * cells.data
    least = sizes.astype(float)
    np.minimum.at(least, cells.col, mismatches)
    judged = np.flatnonzero(sizes)
    judged = judged[np.argsort(least[judged], kind="stable")][: len(judged) - spare]
    if spare and (least[judged] >= sizes[judged] / 2).any():
        return []  # The flag of one large class is no code for the small ones.
    # Where two classes are judged, a node in the wrong one is a mismatch in both.
    errors = least[judged].sum() / min(2, len(judged))
    if errors > _MOST_MISMATCHES * (sizes.sum() - sizes.max()):
        return []
    close = (mismatches <= least[cells.col]) & (mismatches < sizes[cells.col] / 2)
    return np.unique(cells.row[close]).tolist()


def decides_the_class(counts: Sparse) -> bool:
    """Whether the other nodes that have a node's value nearly always tell its class."""
    sizes = counts.sum(axis=0)
    largest = counts.max(axis=1).toarray()
    right = largest[largest > 1].sum()
    beyond_chance = _log_chance_of_a_match(sizes) < np.log(CHANCE)
    return bool(beyond_chance and sizes.sum() - right <= 0.1 * (sizes.sum() - sizes.max()))


def chance_of_filling(one: Mask, other: Mask) -> float:
    """The chance that filled cells, dealt at random, fall into two groups in just these numbers."""
    ways = _log_choose(len(one), one.sum()) + _log_choose(len(other), other.sum())
    return math.exp(ways - _log_choose(len(one) + len(other), one.sum() + other.sum()))


def _log_chance_of_a_match(sizes: Ints) -> float:
    """The logarithm of the chance that shuffling the labels leaves the same groups of nodes."""
    sizes = sizes[sizes > 0]
    swaps = np.unique(sizes, return_counts=True)[1]
    return _log_factorials(sizes) + _log_factorials(swaps) - _log_factorials(sizes.sum())


def _log_choose(total: int, chosen: int) -> float:
    return _log_factorials(total) - _log_factorials([chosen, total - chosen])


def _log_factorials(numbers: ArrayLike) -> float:
    return sum(math.lgamma(number + 1) for number in np.ravel(numbers))
