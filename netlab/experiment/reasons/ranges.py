"""For columns of numbers: the range around a node's value that says most about a class."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from netlab._basics.arrays import Floats, Ints
from netlab.experiment.reasons import records
from netlab.experiment.reasons.reason import Facts, Reason
from netlab.experiment.reasons.seen import Seen, figure

_TAIL = np.array([0.002, 0.005, 0.01, 0.02, 0.05])
_QUANTILES = np.concatenate([_TAIL, np.arange(2, 19) / 20, 1 - _TAIL[::-1]])
"""Where a column may be cut. A rare class is often in a tail."""

_BINS = len(_QUANTILES) + 1
_DOUBT_PER_CUT = 0.5
"""Chance sets the best of many ranges further apart: by this much for each unit of ln(cuts)."""

_TWO_ENDS = 0.7
"""A range with two ends is harder to read, so its merit counts for this much."""


class Wording(NamedTuple):
    """How to speak of some columns.

    Attributes:
        about: as in ``Reason``.
        clause: for a column's position and a value as it is written, the words that say it.
        digits: how many significant digits a value gets.
    """

    about: str
    names: Sequence[str]
    clause: Callable[[int, str], str]
    digits: int = 4


class Ranges:
    """The labelled nodes of each class, counted between round values of each column.

    Args:
        columns: each one's values for ``seen.counted``. NaN is a blank, and is in no range.
    """

    def __init__(self, seen: Seen, columns: Iterable[Floats]) -> None:
        self._seen = seen
        members = seen.members[seen.counted].tocoo()
        classes = members.shape[1]
        self._cuts, hits, sizes = [], [], []
        for values in columns:
            self._cuts.append(_round_cuts(values[~np.isnan(values)]))
            bins = _bins(self._cuts[-1], values)
            cells = np.bincount(
                bins[members.row] * classes + members.col, None, (_BINS + 1) * classes
            )
            hits.append(cells.reshape(-1, classes)[:_BINS])
            sizes.append(np.bincount(bins, minlength=_BINS)[:_BINS])
        self._hits = np.reshape(hits, (-1, _BINS, classes))
        self._sizes = np.reshape(sizes, (-1, _BINS))

    def facts(self, values: list[Floats], target: int, wording: Wording) -> Facts:
        """A fact for each node and column. ``values`` are each column's, for the nodes."""
        first, last, hits, sizes, evidence = self._best(target)
        bins = np.array(
            [_bins(*pair) for pair in zip(self._cuts, values, strict=True)], int, ndmin=2
        )
        columns, rows = np.nonzero(bins < _BINS)
        cells = (columns, bins[columns, rows])

        def tell(place: int) -> Reason:
            cell = column, _ = columns[place], cells[1][place]
            cuts = self._cuts[column]
            above = cuts[first[cell] - 1] if first[cell] else None
            at_most = cuts[last[cell]] if last[cell] < len(cuts) else None
            count, out_of, supports = int(hits[cell]), int(sizes[cell]), bool(evidence[cell] > 0)
            which = _in_words(above, at_most, own=wording.about == "features")
            record = self._seen.record(count, out_of, which, target, supports=supports)
            value = values[column][rows[place]]
            written = _written(value, wording.digits, above, at_most)
            return Reason(
                about=wording.about,
                text=f"{wording.clause(column, written)}; {record}",
                column=wording.names[column],
                value=float(str(value)),
                supports=supports,
                label=self._seen.label(target),
                count=count,
                out_of=out_of,
                above=None if above is None else float(str(above)),
                at_most=None if at_most is None else float(str(at_most)),
            )

        return Facts(rows, evidence[cells], tell)

    def _best(self, target: int) -> tuple[Ints, Ints, Ints, Ints, Floats]:
        """Columns × bins: the most telling range with the bin, as its ends, its record and its lift."""
        first, last = np.triu_indices(_BINS)

        def within(counts: Ints) -> Ints:
            below = np.pad(counts.cumsum(axis=1), ((0, 0), (1, 0)))
            return below[:, last + 1] - below[:, first]

        hits, sizes = within(self._hits[..., target]), within(self._sizes)
        # A column's blanks count with the nodes outside the range.
        whole = (float(self._seen.sizes[target]), len(self._seen.counted))
        top = np.array([len(cuts) for cuts in self._cuts], int)[:, None]
        ends = (first > 0).astype(int) + (last < top)
        doubt = records.DOUBT + _DOUBT_PER_CUT * np.log(np.maximum(top, 1))
        lift = (ends > 0) * records.lift(hits, sizes, *whole, doubt)
        # By clearness alone, a far-out value would get no better record than a middling one.
        merit = np.abs(lift) * np.sqrt(records.clearness(hits, sizes, *whole))
        merit[ends == 2] *= _TWO_ENDS
        own = np.arange(_BINS)[:, None]
        best = np.stack(
            [np.where(each, merit, -1).argmax(axis=1) for each in (first <= own) & (own <= last)], 1
        )
        hits, sizes, lift = (np.take_along_axis(each, best, 1) for each in (hits, sizes, lift))
        return first[best], last[best], hits, sizes, lift


def _written(value: float, digits: int, above: float | None, at_most: float | None) -> str:
    """The value, rounded unless that would carry it out of its range."""
    rounded = figure(value, digits)
    read = type(value)(rounded.replace(",", ""))
    is_inside = (above is None or read > above) and (at_most is None or read <= at_most)
    return rounded if is_inside else figure(value)


def _bins(cuts: Floats, values: Floats) -> Ints:
    """How many cuts each value is above. A blank is past the last bin."""
    return np.where(np.isnan(values), _BINS, np.searchsorted(cuts, values))


def _round_cuts(values: Floats) -> Floats:
    """Values near the quantiles, with as few digits as keep them apart."""
    if not len(values):
        return values
    marks = np.unique(np.quantile(values, [0, *_QUANTILES, 1], method="lower")).astype(float)
    if len(marks) < 2:
        return values[:0]
    gaps = np.diff(marks)
    room = np.minimum(gaps, np.append(gaps[0], gaps[:-1]))
    digits = -np.floor(np.log10(room) + 1e-6).astype(int)
    rounded = np.array(list(map(round, marks[:-1].tolist(), digits.tolist())), values.dtype)
    cuts = np.unique(rounded)[-len(_QUANTILES) :]
    return cuts[(values.min() <= cuts) & (cuts < values.max())]


def _in_words(above: float | None, at_most: float | None, *, own: bool) -> str:
    """``own`` is whether the value is one of the node's own columns, which goes without saying."""
    if above is None:
        return f"{'at' if own else 'where that is'} {figure(at_most)} or less"
    words = f"above {figure(above)}" if own else f"where that is above {figure(above)}"
    return words if at_most is None else f"{words} and up to {figure(at_most)}"
