"""Results by class, and ROC curves, pooled over the runs of one point of a study."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from netlab._basics.arrays import Floats, Ints
from netlab._basics.importing import IMPORTING
from netlab._basics.progress import Progress
from netlab.evaluation import metrics
from netlab.experiment.classification import classify
from netlab.graph.network import Network
from netlab.settings import Settings

_MOST_PREDICTIONS = 200_000


@dataclass(frozen=True, eq=False)
class Pooled:
    """One method's predictions for the test nodes of several runs."""

    truth: Ints
    predicted: Ints
    probabilities: Floats

    @property
    def nbytes(self) -> int:
        return 2 * self.probabilities.nbytes

    def by_class(self, classes: Sequence[object]) -> pd.DataFrame:
        """Precision, recall, F1 and AUC of each class that is among the test nodes."""
        each = metrics.by_class(self.truth, self.predicted, self.probabilities)
        return pd.DataFrame({"class": list(map(str, classes)), **each}).dropna(subset="recall")

    def roc(self, code: int, points: int = 200) -> tuple[Floats, Floats] | None:
        """False and true positive rates for one class against the rest, if both are there."""
        with IMPORTING:
            from sklearn.metrics import roc_curve

        if not 0 < (positive := self.truth == code).mean() < 1:
            return None
        false, true, _ = roc_curve(positive, self.probabilities[:, code])
        kept = np.unique(
            np.searchsorted(false + true, np.linspace(0, 2, points)).clip(max=len(true) - 1)
        )
        return false[kept], true[kept]


def pooled(network: Network, settings: Settings, progress: Progress | None = None) -> Pooled:
    """Repeat the runs of a point; on a large network only the first few."""
    parts = []
    for run in range(min(settings.runs, max(1, _MOST_PREDICTIONS // len(network)))):
        if progress:
            progress(run, settings.runs)
        result = classify(network, **dict(settings.but(run=run)))
        test, truth = result.trial.test, result.trial.network.labels.codes
        parts.append((truth[test], result.codes[test], result.probabilities[test]))
    return Pooled(*map(np.concatenate, zip(*parts, strict=True)))
