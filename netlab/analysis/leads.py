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

from netlab._basics.arrays import Floats, Ints, Mask
from netlab.analysis.measures import ACCURACY, MEASURES
from netlab.evaluation import influence
from netlab.evaluation.metrics import LEVEL, minorities

TALLY = "tally"
"""The key of a study's row that holds its ``tally``."""

SPREADS = "spreads"
"""The key of a comparison's row that holds its ``spreads``."""

_GROUPS = 100
"""The nodes are dealt into this many groups, so that a row is small on a network of any size."""

_FEWER_GROUPS = 25
"""The same for the other scores, of which a row has several."""

_TESTED, _RIGHT, _GUESSED = range(3)
_TOLERANCE = 1e-12


def tally(truth: Ints, predicted: Ints, test: Mask) -> list[list[int]]:
    """Three counts for each group: its test nodes, those that are right, and those that a guess gets.

    The guess is the largest class among the test nodes. A node has the same group in every run.
    """
    groups = _groups(test, _GROUPS)
    truth = truth[test]
    right = predicted[test] == truth
    guessed = truth == np.bincount(truth).argmax()
    counted = (groups, groups[right], groups[guessed])
    return [np.bincount(each, minlength=_GROUPS).tolist() for each in counted]


def spreads(truth: Ints, predicted: Ints, probabilities: Floats, test: Mask) -> dict[str, Any]:
    """For each score but the accuracy: its value by chance, and each group's pull on it.

    Chance is a guess of the largest class, with all nodes ranked alike.
    """
    truth = truth[test]
    shares = np.bincount(truth) / len(truth)
    classes = np.count_nonzero(shares)
    if classes < 2:
        return {}
    chance = {
        "error_reduction": 0,
        "balanced_accuracy": 1 / classes,
        "macro_f1": 2 * shares.max() / (1 + shares.max()) / classes,
        "auc": 0.5,
        "average_precision": shares[minorities(truth)].mean(),
    }
    groups = _groups(test, _FEWER_GROUPS)
    return {
        name: [float(chance[name]), np.bincount(groups, each, _FEWER_GROUPS).round(8).tolist()]
        for name, each in influence.pulls(truth, predicted[test], probabilities[test]).items()
    }


def _groups(test: Mask, count: int) -> Ints:
    return np.random.default_rng(0).permutation(len(test))[test] % count


def by_chance(rows: pd.DataFrame, measure: str) -> pd.Series | None:
    """What guessing gets in each row. None where that is not known, as for a cost."""
    if measure == ACCURACY:
        return rows.get("base_rate")
    if MEASURES[measure].is_cost or SPREADS not in rows:
        return None
    return rows[SPREADS].map(lambda each: each.get(measure, [np.nan])[0])


def measured(rows: pd.DataFrame, measure: str) -> pd.DataFrame:
    """The rows that have a measure. Test nodes of one class give no score but the accuracy."""
    chance = by_chance(rows, measure)
    return rows if chance is None else rows[chance.notna()]


@dataclass(frozen=True, eq=False)
class Accuracy:
    """An accuracy in a study, or a difference between accuracies, with what makes it uncertain.

    It may be of another measure. A cost has its sign turned, so that higher is always better.

    Attributes:
        by_run: its value in each run, as a mean over any networks.
        by_group: how far each group of each network's nodes pulls it from its mean.
    """

    by_run: pd.Series
    by_group: pd.Series

    @classmethod
    def of(cls, rows: pd.DataFrame, measure: str = ACCURACY) -> "Accuracy":
        """That of some rows of a study."""
        by_run = MEASURES[measure].sign * rows.groupby("run")[measure].mean().astype(float)
        if MEASURES[measure].is_cost:  # Only the runs show how a cost varies.
            return cls(by_run, pd.Series(0.0, by_run.index))
        pulls = _pulls(rows, _RIGHT) if measure == ACCURACY else _pulls_on(rows, measure)
        return cls(by_run, pulls)

    @classmethod
    def of_guessing(cls, rows: pd.DataFrame, measure: str = ACCURACY) -> "Accuracy | None":
        """The base rate, or another score by chance, on the test nodes of the same rows."""
        if (chance := by_chance(rows, measure)) is None:
            return None
        pulls = _pulls(rows, _GUESSED) if measure == ACCURACY else 0 * _pulls_on(rows, measure)
        return cls(chance.groupby(rows["run"]).mean(), pulls)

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


def _pulls_on(rows: pd.DataFrame, measure: str) -> pd.Series:
    """Each group's mean pull on a score, as a part of its mean over the networks."""
    pulls = {
        network: pd.Series(np.mean([each[measure][1] for each in own], axis=0))
        for network, own in rows.groupby("network")[SPREADS]
    }
    return pd.concat(pulls) / len(pulls)


def accuracies(rows: pd.DataFrame, column: str, measure: str = ACCURACY) -> dict[Any, Accuracy]:
    """The accuracy, or another measure, for each value of a column, in the order of the rows."""
    return {value: Accuracy.of(own, measure) for value, own in rows.groupby(column, sort=False)}


def leaders(rivals: Mapping[Any, Accuracy]) -> list[Any]:
    """The one with the highest mean, and then those that it does not clearly beat."""
    ranked = sorted(rivals, key=lambda name: -rivals[name].mean)
    return [name for name in ranked if not rivals[ranked[0]].beats(rivals[name])]


class Lead(NamedTuple):
    """How the methods, or other rivals, did on the same splits.

    Attributes:
        means: everyone's mean accuracy, or other measure, the best first.
        leaders: the first of those, and then any that tie with it.
        base_rate: what guessing gets. It is NaN for a cost.
        beat_guessing: those that clearly beat the base rate.
    """

    means: pd.Series
    leaders: list[Any]
    base_rate: float
    beat_guessing: list[Any]

    @classmethod
    def of(cls, rows: pd.DataFrame, column: str = "method", measure: str = ACCURACY) -> "Lead":
        """Rank the values of a column, from rows that have their tallies."""
        rivals = accuracies(rows, column, measure)
        guessing = Accuracy.of_guessing(rows, measure)
        means = pd.Series({name: accuracy.mean for name, accuracy in rivals.items()})
        return cls(
            MEASURES[measure].sign * means.sort_values(ascending=False, kind="stable")
            + 0.0,  # Not -0.
            leaders(rivals),
            guessing.mean if guessing else np.nan,
            [name for name, accuracy in rivals.items() if guessing and accuracy.beats(guessing)],
        )

    @property
    def behind(self) -> list[Any]:
        """Those that the first clearly beats."""
        return [name for name in self.means.index if name not in self.leaders]
