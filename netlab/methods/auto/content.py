"""The experts that read features. Each gives scores, nodes × views × classes, on any scale."""

import numpy as np

from netlab._basics.arrays import Floats
from netlab.methods.auto.algebra import Matrix, ridge
from netlab.methods.auto.columns import Columns
from netlab.methods.auto.views import Views


class Content:
    """The features, in the forms that the experts need."""

    def __init__(self, columns: Columns, views: Views) -> None:
        self._views = views
        values = columns.values
        nodes = values.shape[0]
        self.counts_words = columns.counts_words
        self._values = Matrix(values)
        self._squares = self._values if (values.data == 1).all() else Matrix(values.power(2))
        self._mean = values.mean(axis=0).astype(np.float32)[:, None, None]
        self._variance = (values.power(2).mean(axis=0)[:, None, None] - self._mean**2).clip(0)
        values = columns.weighted
        self._rows = Matrix(values)
        self._spread = np.float32(
            values.power(2).sum() / nodes - (values.mean(axis=0) ** 2).sum() + 1e-6
        )

    def regression(self) -> Floats:
        """Ridge regression on the features."""
        return ridge(self.alike, self._views.centred, self._views.known, 0.5)

    def naive_bayes(self, memberships: Floats) -> Floats:
        """Multinomial naive Bayes, trained on these shares of each node in each class."""
        counts = self._values.T @ memberships + 1
        logs = np.log(counts / counts.sum(axis=0))
        return self._values @ (logs - logs.mean(axis=2, keepdims=True))

    def centroids(self, memberships: Floats) -> Floats:
        """Nearness to each class's mean, over the features whose means differ more than by chance.

        A node's own share in the means is taken out, or it would only confirm its present class.
        """
        mean, variance = self._mean, self._variance
        size = memberships.sum(axis=0) + np.float32(1e-6)
        share = (memberships - memberships.mean(axis=0)) / size
        gap = self._values.T @ share
        by_chance = (share**2).sum(axis=0) * variance + np.float32(1e-12)
        excess = (gap**2 / by_chance).mean(axis=2, keepdims=True) + np.float32(1e-9)
        shrinkage = np.clip(1 - 1 / excess, 0.02, 1)  # The James–Stein estimator.
        weight = shrinkage / (variance + 0.3 * variance.mean() + np.float32(1e-9))
        offset = (weight * gap * (mean + shrinkage * gap / 2)).sum(axis=0)
        scores = self._values @ (weight * gap) - offset
        own = (
            self._squares @ weight
            - 2 * (self._values @ (weight * mean))
            + (weight * mean**2).sum(axis=0)
        )
        return scores - own * share

    def alike(self, scores: Floats) -> Floats:
        """Multiply by the inner products of the centred features."""
        spread = self._rows @ (self._rows.T @ (scores - scores.mean(axis=0)))
        return (spread - spread.mean(axis=0)) / self._spread
