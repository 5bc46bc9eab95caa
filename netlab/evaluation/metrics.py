"""How good predictions are, against labels that were hidden from the method."""

from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np
import scipy

from netlab._basics.arrays import Floats, Ints, Mask

LEVEL = 0.05
"""The p-value up to which one method is said to beat another."""


@dataclass(frozen=True)
class Scores:
    """How well a method predicted the test nodes, whose labels were hidden from it.

    Attributes:
        accuracy: the share of test nodes that were given their true class.
        base_rate: the share of test nodes in their largest class, which is the accuracy of always
            guessing that class.
        error_reduction: (accuracy − base rate) / (1 − base rate), the share of that guess's errors
            which the method avoids. None if the test nodes are all of one class.
        balanced_accuracy: the mean recall of the classes that have a test node.
        macro_f1: the mean F1 of the classes that have a test node or were predicted for one.
        auc: the mean area under the ROC curve, of each class against the rest. None if the test
            nodes are all of one class.
        average_precision: that of the smaller class, or its mean over all classes but the largest.
            None if the test nodes are all of one class.
        tested: the number of test nodes.

    Examples:
        >>> import netlab
        >>> scores = netlab.classify(netlab.load("karate"), "wvrn-rl", ratio=0.2).scores
        >>> scores.tested, scores.base_rate
        (28, 0.5)
        >>> scores.accuracy > 0.8
        True

    References:
        Macskassy and Provost 2007, Classification in Networked Data, JMLR 8, whose ER_REL is
        ``error_reduction``.
    """

    accuracy: float
    base_rate: float
    error_reduction: float | None
    balanced_accuracy: float
    macro_f1: float
    auc: float | None
    average_precision: float | None
    tested: int


@dataclass(frozen=True, eq=False)
class Validation:
    """What was predicted for known nodes while they were hidden, in the task's classes."""

    nodes: Ints
    truth: Ints
    predicted: Ints
    probabilities: Floats
    informed: Mask

    @classmethod
    def join(cls, parts: list[Self]) -> Self:
        """The rows of several, one after another."""
        return cls(
            *(np.concatenate([getattr(part, each.name) for part in parts]) for each in fields(cls))
        )

    def __getitem__(self, rows: Ints) -> Self:
        return type(self)(*(getattr(self, each.name)[rows] for each in fields(self)))

    def with_prior(self, prior: Floats) -> Self:
        """The same, where each row with no evidence has this prior in place of its own fold's."""
        probabilities = np.where(self.informed[:, None], self.probabilities, prior)
        predicted = np.where(self.informed, self.predicted, prior.argmax())
        return replace(self, probabilities=probabilities, predicted=predicted)

    @property
    def right(self) -> Mask:
        """Which nodes were given their true class."""
        return self.truth == self.predicted

    @property
    def scores(self) -> Scores:
        return score(self.truth, self.predicted, self.probabilities)

    def beats(self, rival_right: Mask) -> bool:
        """Whether it is right more often than a rival, by a sign test at the 5% level."""
        wins = int(np.sum(self.right & ~rival_right))
        losses = int(np.sum(~self.right & rival_right))
        return sign_test(wins, losses) <= LEVEL


def wilson_interval(successes: float, trials: float) -> tuple[float, float]:
    """Wilson's (1927) 95% interval for a proportion p in n trials.

    It is (p + z²/2n ± z · √(p(1 − p)/n + z²/4n²)) / (1 + z²/n).
    """
    # scipy.stats has this, but importing it would add a quarter of a second to a command.
    z = scipy.special.ndtri(0.975)
    p = successes / trials
    centre = p + z**2 / (2 * trials)
    margin = z * np.sqrt(p * (1 - p) / trials + z**2 / (4 * trials**2))
    scale = 1 + z**2 / trials
    return max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)


def sign_test(wins: float, losses: float) -> float:
    """The exact one-sided p-value: the chance that a fair coin would lose this rarely."""
    # This is the binomial distribution, in the form that also takes counts that are not whole.
    return float(scipy.special.betainc(wins, losses + 1, 0.5)) if wins else 1.0


def score(truth: Ints, predicted: Ints, probabilities: Floats) -> Scores:
    """Compare the predictions for some nodes, at least one, with their true classes."""
    per_class = by_class(truth, predicted, probabilities)
    accuracy = float(np.mean(truth == predicted))
    base_rate = float(np.bincount(truth).max() / len(truth))
    precisions = [average_precision(probabilities[:, c], truth == c) for c in minorities(truth)]
    return Scores(
        accuracy,
        base_rate,
        error_reduction(accuracy, base_rate),
        balanced_accuracy=float(np.nanmean(per_class["recall"])),
        macro_f1=float(np.nanmean(per_class["f1"])),
        auc=float(np.nanmean(per_class["auc"])) if base_rate < 1 else None,
        average_precision=float(np.mean(precisions)) if precisions else None,
        tested=len(truth),
    )


def minorities(truth: Ints) -> Ints:
    """The classes that occur, but for the largest."""
    sizes = np.bincount(truth)
    return np.flatnonzero((sizes > 0) & (np.arange(len(sizes)) != sizes.argmax()))


def by_class(truth: Ints, predicted: Ints, probabilities: Floats) -> dict[str, Floats]:
    """Precision, recall, F1 and AUC for each class; NaN where one is undefined."""
    counts = confusion(truth, predicted, probabilities.shape[1])
    right = np.diag(counts)
    actual = counts.sum(axis=1)
    claimed = counts.sum(axis=0)
    areas = [
        auc(probabilities[:, c], truth == c) if 0 < size < len(truth) else np.nan
        for c, size in enumerate(actual)
    ]
    with np.errstate(invalid="ignore"):
        return {
            "precision": right / claimed,
            "recall": right / actual,
            "f1": 2 * right / (actual + claimed),
            "auc": np.array(areas),
        }


def confusion(truth: Ints, predicted: Ints, classes: int) -> Ints:
    """The number of nodes for each true class (row) and predicted class (column)."""
    return np.bincount(truth * classes + predicted, minlength=classes**2).reshape(classes, classes)


def error_reduction(accuracy: float, base_rate: float) -> float | None:
    """Macskassy and Provost's ER_REL: (base error − error) / base error."""
    return (accuracy - base_rate) / (1 - base_rate) if base_rate < 1 else None


def auc(scores: Floats, positive: np.ndarray) -> float:
    """The chance that a positive outranks a negative, a tie counting half."""
    positives, negatives = np.sort(scores[positive]), np.sort(scores[~positive])
    below = np.searchsorted(negatives, positives) + np.searchsorted(negatives, positives, "right")
    return float(below.mean() / 2 / len(negatives))


def average_precision(scores: Floats, positive: np.ndarray) -> float:
    """The mean, over the positives, of the precision among the nodes that score at least as high."""
    positives, everyone = np.sort(scores[positive]), np.sort(scores)
    hits = len(positives) - np.searchsorted(positives, positives)
    return float(np.mean(hits / (len(everyone) - np.searchsorted(everyone, positives))))
