"""How good predictions are, against labels that were hidden from the method."""

from dataclasses import dataclass

import numpy as np

from netlab._basics.arrays import Floats, Ints, Mask


@dataclass(frozen=True)
class Scores:
    """Measures over the test nodes. None stands where one is undefined.

    ``base_rate`` is the share of the largest class among them, and ``error_reduction`` the share
    of its errors that the method avoids. ``auc`` is each class against the rest, averaged.
    """

    accuracy: float
    base_rate: float
    error_reduction: float | None
    balanced_accuracy: float
    macro_f1: float
    auc: float | None
    tested: int


@dataclass(frozen=True, eq=False)
class Validation:
    """What was predicted for known nodes while they were hidden, in the task's classes."""

    nodes: Ints
    truth: Ints
    predicted: Ints
    probabilities: Floats
    informed: Mask

    @property
    def right(self) -> Mask:
        return self.truth == self.predicted

    @property
    def scores(self) -> Scores:
        return score(self.truth, self.predicted, self.probabilities)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the accuracy."""
        count, share, z = len(self.truth), self.right.mean(), 1.96
        centre = share + z**2 / (2 * count)
        reach = z * np.sqrt(share * (1 - share) / count + z**2 / (4 * count**2))
        return (centre - reach) / (1 + z**2 / count), (centre + reach) / (1 + z**2 / count)

    def beats(self, rival_right: Mask) -> bool:
        """Whether it is right more often than a rival, by a one-sided sign test at about 5%."""
        wins, losses = (
            int(np.sum(self.right & ~rival_right)),
            int(np.sum(~self.right & rival_right)),
        )
        return bool(wins - losses > 1.64 * np.sqrt(wins + losses))


def score(truth: Ints, predicted: Ints, probabilities: Floats) -> Scores:
    """Compare the predictions for some nodes, at least one, with their true classes."""
    each = by_class(truth, predicted, probabilities)
    accuracy, base_rate = (
        float(np.mean(truth == predicted)),
        float(np.bincount(truth).max() / len(truth)),
    )
    return Scores(
        accuracy,
        base_rate,
        error_reduction(accuracy, base_rate),
        balanced_accuracy=float(np.nanmean(each["recall"])),
        macro_f1=float(np.nanmean(each["f1"])),
        auc=float(np.nanmean(each["auc"])) if base_rate < 1 else None,
        tested=len(truth),
    )


def by_class(truth: Ints, predicted: Ints, probabilities: Floats) -> dict[str, Floats]:
    """Precision, recall, F1 and AUC for each class; NaN where one is undefined."""
    counts = confusion(truth, predicted, probabilities.shape[1])
    right, actual, claimed = np.diag(counts), counts.sum(axis=1), counts.sum(axis=0)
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
    """True class × predicted class."""
    return np.bincount(truth * classes + predicted, minlength=classes**2).reshape(classes, classes)


def error_reduction(accuracy: float, base_rate: float) -> float | None:
    """M&P's ER_REL: (base error − error) / base error."""
    return (accuracy - base_rate) / (1 - base_rate) if base_rate < 1 else None


def auc(scores: Floats, positive: np.ndarray) -> float:
    """The chance that a positive outranks a negative, a tie counting half."""
    positives, negatives = np.sort(scores[positive]), np.sort(scores[~positive])
    below = np.searchsorted(negatives, positives) + np.searchsorted(negatives, positives, "right")
    return float(below.mean() / 2 / len(negatives))
