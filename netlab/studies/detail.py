"""Results by class and ROC curves, pooled over all runs with the same settings."""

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
        """An estimate of its size, for the app's cache."""
        return 2 * self.probabilities.nbytes

    def by_class(self, classes: Sequence[object]) -> pd.DataFrame:
        """Precision, recall, F1 and AUC of each class that is among the test nodes."""
        scores = metrics.by_class(self.truth, self.predicted, self.probabilities)
        return pd.DataFrame({"class": list(map(str, classes)), **scores}).dropna(subset="recall")

    def roc(self, code: int, points: int = 200) -> tuple[Floats, Floats] | None:
        """False and true positive rates for one class against the rest.

        The curve is thinned to at most ``points`` points, evenly spaced along its length. It is
        None if all the test nodes, or none of them, have this class.
        """
        with IMPORTING:  # scikit-learn is slow to import, and the first curves do not need it.
            from sklearn.metrics import roc_curve

        positive = self.truth == code
        if positive.all() or not positive.any():
            return None
        false_rate, true_rate, _ = roc_curve(positive, self.probabilities[:, code])
        length_so_far = false_rate + true_rate
        nearest = np.searchsorted(length_so_far, np.linspace(0, 2, points))
        kept = np.unique(nearest.clip(max=len(true_rate) - 1))
        return false_rate[kept], true_rate[kept]


def pooled(network: Network, settings: Settings, progress: Progress | None = None) -> Pooled:
    """Repeat the runs with these settings, and pool their predictions for the test nodes.

    On a large network only the first few runs are repeated.
    """
    affordable_runs = max(1, _MOST_PREDICTIONS // len(network))
    truth = []
    predicted = []
    probabilities = []
    for run in range(min(settings.runs, affordable_runs)):
        if progress:
            progress(run, settings.runs)
        result = classify(network, **dict(settings.but(run=run)))
        test = result.trial.test
        truth.append(result.trial.network.labels.codes[test])
        predicted.append(result.codes[test])
        probabilities.append(result.probabilities[test])
    return Pooled(np.concatenate(truth), np.concatenate(predicted), np.concatenate(probabilities))
