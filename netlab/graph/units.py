"""The unit of the edge weights: what counts as one link, whatever they were measured in.

nBC and nLB's counts take a weight as a number of observations. So that cents and dollars give one
result, every method is given the weights divided by a unit that is found from the weights alone.
"""

import numpy as np

from netlab._basics.arrays import Floats, Sparse
from netlab._basics.compiled import kernel

MOST_IN_MEDIAN = 10
"""Weights are small counts only if the median edge has no more units than this."""

STRAYS = 0.05
"""The share of the weights that need not be whole, for the rest to be counts."""

_NEARLY_WHOLE = 1e-3
_WIDEST = 1e100  # Sums and products of weights within this factor of the unit stay finite.
_NOISY_BITS = 16


def unit_of(weights: Floats) -> float:
    """The weight that counts as one link. Multiplying the weights multiplies it alike.

    It is the median weight, or the largest whole fraction of it, down to a tenth, of which nearly
    all the weights are multiples. So small counts keep their values, amounts and real numbers are
    measured by a typical edge, and no stray weight decides.

    >>> unit_of(np.array([2.0, 3, 3, 4, 7]))
    1.0
    >>> unit_of(np.array([1.0, 1999, 2450, 3075, 120_000]))
    2450.0
    """
    if not len(weights):
        return 1.0
    lightest = float(weights.min())
    if np.count_nonzero(weights != lightest) <= STRAYS * len(weights):
        return lightest  # The same answer, sooner, for a graph that is all but unweighted.
    middle = (len(weights) - 1) // 2  # Of two in the middle the lower, since a mean is no count.
    median = float(np.partition(weights, middle)[middle])
    for parts in range(1, MOST_IN_MEDIAN + 1):
        if _are_multiples(weights, median / parts):
            return median / parts
    return median


def in_units(graph: Sparse, unit: float) -> Sparse:
    """The graph with its weights divided by the unit.

    The quotients' last bits depend on the unit that the weights came in, and could decide a tie or
    a random draw. So they are rounded, to about eleven digits.
    """
    if unit == 1 and _are_rounded(graph.data):
        return graph
    measured = graph.astype(np.float64)
    with np.errstate(over="ignore"):
        measured.data /= unit
    measured.data.clip(1 / _WIDEST, _WIDEST, out=measured.data)
    bits = measured.data.view(np.uint64)
    bits += 1 << (_NOISY_BITS - 1)
    bits >>= _NOISY_BITS
    bits <<= _NOISY_BITS
    return measured


def _are_rounded(weights: Floats) -> bool:
    """Whether ``in_units`` would leave the weights as they are, which spares counts a copy."""
    used_bits = int(np.bitwise_or.reduce(np.asarray(weights, np.float64).view(np.uint64)))
    return used_bits % (1 << _NOISY_BITS) == 0


@kernel
def _are_multiples(weights: Floats, unit: float) -> bool:
    """Whether all the weights but ``STRAYS`` are whole multiples of the unit."""
    strays = 0
    for weight in weights:
        units = weight / unit
        strays += abs(units - np.rint(units)) > _NEARLY_WHOLE
    return strays <= STRAYS * len(weights)
