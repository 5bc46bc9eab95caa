"""Whether a lead in a study is more than noise. Every tie between methods is decided here.

The runs share their test nodes, so a test over runs alone would be too optimistic. A lead's
variance is that between runs plus that between nodes.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import scipy

from netlab._basics.arrays import Ints, Mask
from netlab.evaluation.metrics import LEVEL

TALLY = "tally"
"""The key of a study's row that holds its ``tally``."""

_GROUPS = 100
"""The nodes are dealt into this many groups, so that a row is small on a network of any size."""

_TESTED, _RIGHT, _GUESSED = range(3)
_TOLERANCE = 1e-12


def tally(truth: Ints, predicted: Ints, test: Mask) -> list[list[int]]:
    """Three counts for each group: its test nodes, those that are right, and those that a guess gets.

    The guess is the largest class among the test nodes. A node has the same group in every run.
    """
    groups = np.random.default_rng(0).permutation(len(truth))[test] % _GROUPS
    truth = truth[test]
    right = predicted[test] == truth
    guessed = truth == np.bincount(truth).argmax()
    counted = (groups, groups[right], groups[guessed])
    return [np.bincount(each, minlength=_GROUPS).tolist() for each in counted]


@dataclass(frozen=True, eq=False)
class Accuracy:
    """An accuracy in a study, or a difference between accuracies, with what makes it uncertain.

    Attributes:
        by_run: its value in each run, as a mean over any networks.
        by_group: how far each group of each network's nodes pulls it from its mean.
    """

    by_run: pd.Series
    by_group: pd.Series

    @classmethod
    def of(cls, rows: pd.DataFrame) -> "Accuracy":
        """That of some rows of a study."""
        return cls(rows.groupby("run")["accuracy"].mean(), _pulls(rows, _RIGHT))

    @classmethod
    def of_guessing(cls, rows: pd.DataFrame) -> "Accuracy":
        """The base rate on the test nodes of the same rows."""
        return cls(rows.groupby("run")["base_rate"].mean(), _pulls(rows, _GUESSED))

    @property
    def mean(self) -> float:
        return float(self.by_run.mean())

    def __sub__(self, other: "Accuracy") -> "Accuracy":
        by_run = (self.by_run - other.by_run).dropna()
        return Accuracy(by_run, self.by_group.sub(other.by_group, fill_value=0))

    @property
    def p_value(self) -> float:
        """For a difference: the one-sided paired t-test of its being above 0."""
        runs = len(self.by_run)
        groups = len(self.by_group)
        if not runs or groups < 2:
            return 1.0
        variance = (self.by_group**2).sum() * groups / (groups - 1)
        samples = groups
        if runs > 1:
            variance += self.by_run.var() / runs
            samples = min(runs, groups)
        t = self.mean / max(np.sqrt(variance), _TOLERANCE)
        return float(scipy.special.stdtr(samples - 1, -t))

    @property
    def is_clear(self) -> bool:
        """For a difference: whether it is above 0 by more than noise."""
        return self.p_value < LEVEL

    def beats(self, rival: "Accuracy") -> bool:
        return (self - rival).is_clear


def _pulls(rows: pd.DataFrame, kind: int) -> pd.Series:
    """Each tested group's count less its fair share of the total, as a part of the accuracy."""
    pulls = {}
    for network, tallies in rows.groupby("network")[TALLY]:
        counts = np.sum(tallies.tolist(), axis=0)
        tested = counts[_TESTED]
        fair = tested * counts[kind].sum() / tested.sum()
        pulls[network] = pd.Series((counts[kind] - fair) / tested.sum())[tested > 0]
    return pd.concat(pulls) / len(pulls)


def accuracies(rows: pd.DataFrame, column: str) -> dict[Any, Accuracy]:
    """The accuracy for each value of a column, in the order of the rows."""
    return {value: Accuracy.of(own) for value, own in rows.groupby(column, sort=False)}


def leaders(rivals: Mapping[Any, Accuracy]) -> list[Any]:
    """The one with the highest mean, and then those that it does not clearly beat."""
    ranked = sorted(rivals, key=lambda name: -rivals[name].mean)
    return [name for name in ranked if not rivals[ranked[0]].beats(rivals[name])]


class Lead(NamedTuple):
    """How the methods, or other rivals, did on the same splits.

    Attributes:
        means: everyone's mean accuracy, the highest first.
        leaders: the first of those, and then any that tie with it.
        beat_guessing: those that clearly beat the base rate.
    """

    means: pd.Series
    leaders: list[Any]
    base_rate: float
    beat_guessing: list[Any]

    @classmethod
    def of(cls, rows: pd.DataFrame, column: str = "method") -> "Lead":
        """Rank the values of a column, from rows that have their tallies."""
        rivals = accuracies(rows, column)
        guessing = Accuracy.of_guessing(rows)
        means = pd.Series({name: accuracy.mean for name, accuracy in rivals.items()})
        return cls(
            means.sort_values(ascending=False, kind="stable"),
            leaders(rivals),
            guessing.mean,
            [name for name, accuracy in rivals.items() if accuracy.beats(guessing)],
        )

    @property
    def behind(self) -> list[Any]:
        """Those that the first clearly beats."""
        return [name for name in self.means.index if name not in self.leaders]
