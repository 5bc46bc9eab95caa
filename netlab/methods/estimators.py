"""scikit-learn's classifiers as netlab uses them.

Importing scikit-learn takes about half a second, and most methods do without it. So each function
here imports what it needs.
"""

import warnings
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.random import Generator
from scipy import sparse

from netlab._basics import limits
from netlab._basics.arrays import Floats, Ints, compact
from netlab._basics.blas import ONE_THREAD
from netlab._basics.errors import NetlabError
from netlab._basics.importing import IMPORTING

IMPOSSIBLE = -1e30
"""The log of a probability of zero, finite so that sums and differences of it stay numbers."""


def dense(matrix: Any) -> Floats:
    """The matrix as an array, if that fits in memory."""
    if not sparse.issparse(matrix):
        return matrix
    limits.require_memory(16 * matrix.shape[0] * matrix.shape[1], "A dense copy of the features")
    return matrix.toarray()


def logistic_regression(rows: Any, labels: Ints, classes: int, c: float) -> tuple[Floats, Floats]:
    """Weights (columns × classes) and intercepts whose softmax is the fitted model.

    ``c`` is the inverse strength of the ridge. A class with no example is never predicted.
    """
    with IMPORTING:
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.linear_model import LogisticRegression

    seen = np.unique(labels)
    weights = np.zeros((rows.shape[1], classes))
    intercepts = np.full(classes, IMPOSSIBLE)
    intercepts[seen] = 0
    if len(seen) > 1:
        if sparse.issparse(rows) and rows.nnz > rows.shape[0] * rows.shape[1] / 12:
            rows = dense(rows)  # Faster from about this density, which noise soon passes.
        with warnings.catch_warnings(), ONE_THREAD:
            warnings.simplefilter("ignore", ConvergenceWarning)
            warnings.filterwarnings("ignore", "The number of unique classes")
            model = LogisticRegression(C=c, max_iter=500).fit(rows, labels)
        fitted = seen[-len(model.coef_) :]  # With two classes, only the second has weights.
        weights[:, fitted] = model.coef_.T
        intercepts[fitted] = model.intercept_
    return weights, intercepts


def decision_tree() -> Any:
    """A tree whose leaves hold enough nodes to give probabilities.

    ``Fitted.fit`` takes this function in place of an estimator, so that a method can be listed
    without importing scikit-learn.
    """
    with IMPORTING:
        from sklearn.tree import DecisionTreeClassifier

    return DecisionTreeClassifier(min_samples_leaf=3)


@dataclass(frozen=True, eq=False)
class Fitted:
    """A fitted copy of any scikit-learn classifier, giving one probability for every class.

    Attributes:
        seen: the classes that it had examples of.
        classes: the number of classes, seen or not.
    """

    estimator: Any
    seen: Ints
    classes: int

    @classmethod
    def fit(cls, estimator: Any, rows: Any, labels: Ints, classes: int, rng: Generator) -> Self:
        """Fit a copy, seeding whatever in it is random and has no seed."""
        with IMPORTING:
            from sklearn.base import BaseEstimator, clone, is_regressor

        if estimator is decision_tree:
            estimator = decision_tree()
        from_sklearn = isinstance(estimator, BaseEstimator)
        if isinstance(estimator, type) or (from_sklearn and is_regressor(estimator)):
            raise NetlabError(f"{estimator!r} is not an instance of a classifier.")
        fitted = cls(clone(estimator, safe=False), np.unique(labels), classes)
        if from_sklearn:
            unseeded = [
                name
                for name, value in estimator.get_params().items()
                if name.endswith("random_state") and value is None
            ]
            fitted.estimator.set_params(**dict.fromkeys(unseeded, int(rng.integers(2**31))))
        if len(fitted.seen) > 1:
            fitted.estimator.fit(fitted._accepted(rows), labels)
        return fitted

    def probabilities(self, rows: Any) -> Floats:
        """Its probabilities; or, where it has none, 1 for the class that it predicts."""
        result = np.zeros((rows.shape[0], self.classes))
        if len(self.seen) < 2 or not len(result):
            result[:, self.seen] = 1
        elif hasattr(self.estimator, "predict_proba"):
            result[:, self.seen] = self.estimator.predict_proba(self._accepted(rows))
        else:
            result[np.arange(len(result)), self.estimator.predict(self._accepted(rows))] = 1
        return np.nan_to_num(result, posinf=0)

    def _accepted(self, rows: Any) -> Any:
        """The rows in a form that the estimator takes: dense, unless it allows sparse ones."""
        if not sparse.issparse(rows):
            return rows
        tags = getattr(self.estimator, "__sklearn_tags__", None)
        if tags and tags().input_tags.sparse:
            return compact(rows, rows.dtype)
        return dense(rows)
