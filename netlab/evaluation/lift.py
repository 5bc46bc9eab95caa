"""What the top of a ranking should hold, from where hidden nodes of a class were ranked.

The top k of N unknown nodes is the top k/N of the hidden nodes' weight, and not their top k. The
hidden nodes are cut into bands by rank. The ranges come from drawing each band's members and others
afresh, as a Bayesian bootstrap does.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
import scipy

from netlab._basics.arrays import Floats, Ints, Mask
from netlab.evaluation.metrics import LEVEL, wilson_interval
from netlab.evaluation.outlook import Outlook

LEAST_MEMBERS = 5
"""With fewer hidden nodes of a class, nothing is said of its ranking."""

_FIRST_BAND = 8
"""A figure to expect rests on at least this many hidden nodes. Its range looks at single ones."""

_GROWTH = 1.15
"""Each band ends this many times further down than the one before."""

_WORTH_OF_A_MEMBER = 0.5
"""Each hidden member of a list also shapes the others' scores, which about doubles the variance."""

_DRAWS = 1000
_ROUND = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9)

_UNSEEN = 0.5
"""With atypical labels, the standard deviation of what they cannot show, in log odds."""


class Range(NamedTuple):
    """A figure to expect, and the range in which it should lie."""

    expected: float
    low: float
    high: float


class Top(NamedTuple):
    """What to expect of the first ``size`` nodes of a ranking.

    Attributes:
        recall: the share of the class's unlabelled members that are among them.
        precision: the share of them that are of the class. None if only a list is known.
    """

    size: int
    recall: Range
    precision: Range | None

    @property
    def hits(self) -> Range | None:
        """The number of them that are of the class, in whole nodes."""
        if self.precision is None:
            return None
        expected, low, high = (round(self.size * share, 6) for share in self.precision)
        return Range(round(expected), int(np.floor(low)), int(np.ceil(high)))


@dataclass(frozen=True, eq=False)
class Lift:
    """How much better than chance the unknown nodes are ranked for one class.

    Attributes:
        target: the class.
        unknown: the number of nodes that are ranked.
        members: the number of known nodes of the class that were hidden, to find this out.
        share: the class's share of the ranked nodes, which is the precision of chance. It is None
            if only a list is known, and so are ``precision`` and ``average_precision``.
        finest: the smallest top that enough hidden nodes stand for. A smaller one is taken to be
            like it.
        sizes: round sizes of the top, from 1 to ``unknown``.
        recall: for each of those, the figure to expect, and the two ends of its range.
        precision: likewise.
        average_precision: the mean of the precision at each member of the class.
        beats_chance: whether the hidden members ranked clearly higher than chance would put them.
    """

    target: Any
    unknown: int
    members: int
    share: float | None
    finest: int
    sizes: Ints
    recall: Floats
    precision: Floats | None
    average_precision: Range | None
    beats_chance: bool

    @classmethod
    def of(cls, outlook: Outlook, code: int, target: Any) -> Self | None:
        """The lift for the class in column ``code``. None if the hidden nodes cannot tell."""
        rows = outlook.matched
        weights = outlook.weights.sum(axis=0)
        member = rows.truth == code
        members = len(np.unique(rows.nodes[member & (weights > 0)]))
        others = len(np.unique(rows.nodes[~member & (weights > 0)]))
        if min(members, others) < LEAST_MEMBERS or not outlook.unknown:
            return None
        scores = rows.probabilities[:, code]
        # Both the hidden nodes and the unknown ones are samples, so the chance in each adds up.
        worth = 1 / (1 / outlook.size(weights) + 1 / outlook.unknown)
        masses, _ = _bands(scores, member, weights, worth, _FIRST_BAND)
        doubt = _UNSEEN if outlook.differences else 0
        drawn = _drawn(*_bands(scores, member, weights, worth, 1), doubt)
        sizes = round_sizes(outlook.unknown)
        curves = [_Curve.of(each) for each in (masses, *drawn)]
        found = np.array([curve.found_by(sizes / outlook.unknown) for curve in curves])
        return cls(
            target,
            outlook.unknown,
            members,
            float(found[0, -1]),
            min(outlook.unknown, round(_FIRST_BAND * outlook.unknown / worth)),
            sizes,
            recall=_ranges(found / found[:, -1:]),
            precision=_ranges(found * outlook.unknown / sizes),
            average_precision=Range(
                *_ranges(np.array([curve.average_precision for curve in curves])).tolist()
            ),
            beats_chance=ranks_higher(outlook, code),
        )

    @classmethod
    def of_list(cls, hidden: Floats, others: Floats, target: Any) -> Self:
        """The lift for a list, from the scores of its members while hidden and of the other nodes.

        Some of the others are members too, and nobody knows which. So there is no precision.
        """
        ascending = np.sort(others)
        best, worst = (
            len(others) - np.searchsorted(ascending, hidden, side) for side in ("right", "left")
        )
        sizes = round_sizes(len(others))
        # A member has one place more to land in than there are others, and may tie with some.
        places = sizes * (len(others) + 1) / len(others)
        found = [((each - best) / (worst - best + 1)).clip(0, 1).mean() for each in places]
        worth = _WORTH_OF_A_MEMBER * len(hidden)
        recall = [(share, *wilson_interval(share * worth, worth)) for share in found]
        together = np.concatenate([hidden, others])
        lead = heights(together, np.ones(len(together)))[: len(hidden)] - 1
        return cls(
            target,
            len(others),
            len(hidden),
            share=None,
            finest=1,
            sizes=sizes,
            recall=np.array(recall),
            precision=None,
            average_precision=None,
            beats_chance=is_clear(lead, np.ones(len(lead)), worth),
        )

    @property
    def usual_size(self) -> int:
        """A top to speak of first: 100, or fewer for a small class, or more if the check needs it.

        For a list, it is about as many nodes as are on it.
        """
        members = self.members if self.share is None else min(self.share * self.unknown, 100)
        wanted = min(max(members, 10, self.finest), self.unknown / 2)
        return int(self.sizes[np.searchsorted(self.sizes, wanted)])

    def top(self, size: int | None = None) -> Top:
        """What to expect of the first ``size`` nodes, or of the ``usual_size``."""
        size = int(np.clip(self.usual_size if size is None else size, 1, self.unknown))

        def at(curve: Floats) -> Range:
            return Range(*(float(np.interp(size, self.sizes, column)) for column in curve.T))

        return Top(size, at(self.recall), None if self.precision is None else at(self.precision))


def round_sizes(most: int) -> Ints:
    """Round numbers from 1, which end with ``most``.

    >>> round_sizes(33).tolist()
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 20, 25, 30, 33]
    """
    sizes = np.outer(10 ** np.arange(len(str(most))), _ROUND).astype(int)
    return np.unique(np.append(sizes[sizes < most], most))


def ranks_higher(outlook: Outlook, code: int, rival: Floats | None = None) -> bool:
    """Whether a class's hidden nodes rank clearly higher than by a rival's scores, or by chance."""
    weights = outlook.weights.sum(axis=0)
    member = (outlook.matched.truth == code) & (weights > 0)
    lead = heights(outlook.matched.probabilities[:, code], weights)
    lead -= 1 if rival is None else heights(rival, weights)
    return is_clear(lead[member], weights[member], outlook.size(weights * member))


def heights(scores: Floats, weights: Floats) -> Floats:
    """−log of each row's depth in the ranking, so that the top counts most. Its mean is 1.

    Rows that tie get the mean over the depths that they share.
    """
    _, tie = np.unique(-scores, return_inverse=True)
    widths = np.bincount(tie, weights / weights.sum())
    ends = np.cumsum(widths)
    areas = np.diff(ends + scipy.special.entr(ends), prepend=0)
    return (areas / widths.clip(1e-300))[tie]


def is_clear(leads: Floats, weights: Floats, size: float) -> bool:
    """Whether the mean of some leads, which are worth ``size`` equal ones, passes a one-sided t-test."""
    if size <= 1:
        return False
    mean = np.average(leads, weights=weights)
    variance = np.average((leads - mean) ** 2, weights=weights) / (size - 1)
    return bool(scipy.special.stdtr(size - 1, -mean / max(np.sqrt(variance), 1e-9)) <= LEVEL)


class _Curve(NamedTuple):
    """At the end of each band: the share of all nodes that are above it, and that are members too."""

    depth: Floats
    found: Floats

    @classmethod
    def of(cls, masses: Floats) -> "_Curve":
        members, others = np.cumsum(np.pad(masses, ((0, 0), (1, 0))), axis=1) / masses.sum()
        return cls(members + others, members)

    def found_by(self, depths: Floats) -> Floats:
        return np.interp(depths, self.depth, self.found)

    @property
    def average_precision(self) -> float:
        """Each band's members count at the precision half way through it."""
        precision = (self.found[1:] + self.found[:-1]) / (self.depth[1:] + self.depth[:-1])
        return float(np.diff(self.found) @ precision / self.found[-1])


def _bands(
    scores: Floats, member: Mask, weights: Floats, worth: float, first: int
) -> tuple[Floats, Floats]:
    """The weight of each band's members and others, and how many independent nodes each is worth.

    Rows that tie are in one band. All the rows together are worth ``worth`` nodes, and those of
    the top band ``first``.
    """
    weights = weights / weights.sum()
    _, tie = np.unique(-scores, return_inverse=True)
    widths = np.bincount(tie, weights)
    middles = (np.cumsum(widths) - widths / 2) * worth
    steps = np.ceil(np.log(np.maximum(1, middles / first)) / np.log(_GROWTH))
    band = np.unique(steps, return_inverse=True)[1][tie]

    def summed(values: Floats) -> Floats:
        sums = np.array([np.bincount(band, values * side) for side in (member, ~member)])
        return sums[:, np.bincount(band, weights) > 0]

    masses = summed(weights)
    return masses, masses**2 / summed(weights**2).clip(1e-300) * worth * (weights @ weights)


def _drawn(masses: Floats, counts: Floats, doubt: float) -> Floats:
    """Other masses that the bands might have had: draws × members and others × bands."""
    rng = np.random.default_rng(0)
    drawn = rng.gamma(counts, masses / counts.clip(1e-300), (_DRAWS, *masses.shape))
    # The top may hold a kind that no hidden node there was of, and the bottom a member. So each
    # gets half a node, as Jeffreys's prior gives.
    node = masses.sum() / counts.sum()
    drawn[:, :, 0] += rng.gamma(0.5, node, (_DRAWS, 2))
    drawn[:, 0, -1] += rng.gamma(0.5, node, _DRAWS)
    # Atypical labels may mislead about the class's share, and about how far it keeps to the top.
    share, slope = rng.normal(0, doubt, (2, _DRAWS, 1))
    drawn[:, 0] *= np.exp(share + slope * np.linspace(2, 0, masses.shape[1]))
    return drawn


def _ranges(values: Floats) -> Floats:
    """The first row, which is what was seen, and the middle 95% of the others, along a last axis."""
    seen = values[0]
    low, high = np.quantile(values[1:], [0.025, 0.975], axis=0)
    return np.stack([seen, np.minimum(low, seen), np.maximum(high, seen)], axis=-1).clip(0, 1)
