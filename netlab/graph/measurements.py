"""Labels that are measurements and not classes, and the ranges that they can be cut into."""

import re
from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from typing import Any

import numpy as np
import pandas as pd

from netlab._basics import limits
from netlab._basics.arrays import Floats, Ints

_RANGE = re.compile(r"(-?\d+(?:\.\d+)?) to (-?\d+(?:\.\d+)?)")
_FEWEST_FRACTIONS = 6
_MANY_FRACTIONS = 21
_FEWEST_WHOLE = 11
_DIGITS = range(3, 18)
_LEAST_IN_OWN_RANGE = 0.9


def are_measurements(numbers: Floats) -> bool:
    """Whether the numbers, one a node, are plainly not classes. NaN is passed over."""
    values, uses = np.unique(numbers[np.isfinite(numbers)], return_counts=True)
    count = len(values)
    if count < _FEWEST_FRACTIONS:
        return False
    mostly_rare = bool((uses <= 2).mean() > 0.5)
    if (values % 0.5).any():
        return mostly_rare or count >= _MANY_FRACTIONS
    if (values % 1).any():  # Ratings go in half steps, from 0 to 10 at most.
        return mostly_rare and count > _MANY_FRACTIONS
    are_codes = -1 <= values[0] <= 1 and values[-1] < 2 * count
    return not are_codes and count >= _FEWEST_WHOLE and (mostly_rare or count > limits.CLASSES)


def equal_ranges(numbers: Floats, bins: int) -> list[str]:
    """The names of ranges that each hold as many of the numbers, such as ``1.5 to 3.25``.

    Equal numbers stay together, so there may be fewer ranges than ``bins``.
    """
    values, uses = np.unique(numbers[np.isfinite(numbers)], return_counts=True)
    middles = (uses.cumsum() - uses / 2) / uses.sum()
    _, starts = np.unique(np.floor(middles * bins), return_index=True)
    ends = np.append(starts[1:], len(values)) - 1
    # The bounds are rounded outwards, to as few digits as keep the ranges apart.
    for digits in _DIGITS:
        lows = [_rounded(value, digits, ROUND_FLOOR) for value in values[starts]]
        highs = [_rounded(value, digits, ROUND_CEILING) for value in values[ends]]
        if all(float(high) < float(low) for high, low in zip(highs, lows[1:], strict=False)):
            break
    return [f"{low} to {high}" for low, high in zip(lows, highs, strict=True)]


def bounds(name: Any) -> tuple[float, float] | None:
    """The two ends of a class that is named by its range, or None for any other class."""
    match = _RANGE.fullmatch(str(name))
    return (float(match[1]), float(match[2])) if match else None


def range_of(numbers: Floats, classes: Sequence[Any]) -> Ints:
    """Each number's position among the sorted ranges. One in a gap goes to the range below."""
    lows = [ends[0] for ends in map(bounds, classes) if ends]
    return np.searchsorted(lows[1:], numbers, side="right")


def cut_columns(table: pd.DataFrame, classes: Sequence[Any], codes: Ints) -> list[str]:
    """The columns that these labels are the ranges of. A few labels may have been changed since."""
    if not any(map(bounds, classes)):
        return []
    # The extra entry is for the nodes with no label.
    lows, highs = np.array([bounds(name) or (np.nan, np.nan) for name in (*classes, None)])[codes].T
    ranged = np.isfinite(lows)
    return [
        name
        for name, values in table.select_dtypes("number").items()
        if values.between(lows, highs)[ranged].mean() >= _LEAST_IN_OWN_RANGE
    ]


def _rounded(value: float, digits: int, rounding: str) -> str:
    """The value to this many significant digits, though its whole part is never rounded."""
    digits = max(digits, len(str(int(abs(value)))))
    context = Context(digits, rounding)
    return f"{context.create_decimal(str(value + 0.0)).normalize(context):f}"
