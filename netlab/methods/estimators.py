"""scikit-learn's classifiers as netlab uses them. It is slow to import, so that waits for use."""

import threading
import warnings
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.random import Generator
from scipy import sparse
from threadpoolctl import ThreadpoolController

from netlab._basics import limits
from netlab._basics.arrays import Floats, Ints, compact
from netlab._basics.errors import NetlabError
from netlab._basics.importing import IMPORTING

IMPOSSIBLE = -1e30
"""The log of a probability of zero, finite so that sums and differences of it stay numbers."""


def softmax(scores: Floats) -> Floats:
    """Probabilities from their logs, known up to a constant a row."""
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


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
    weights, intercepts = np.zeros((rows.shape[1], classes)), np.full(classes, IMPOSSIBLE)
    intercepts[seen] = 0
    if len(seen) > 1:
        if sparse.issparse(rows) and rows.nnz > rows.shape[0] * rows.shape[1] / 12:
            rows = dense(rows)  # Faster from about this density, which noise soon passes.
        with warnings.catch_warnings(), ONE_THREAD:
            warnings.simplefilter("ignore", ConvergenceWarning)
            warnings.filterwarnings("ignore", "The number of unique classes")
            model = LogisticRegression(C=c, max_iter=500).fit(rows, labels)
        fitted = seen[-len(model.coef_) :]  # With two classes, only the second has weights.
        weights[:, fitted], intercepts[fitted] = model.coef_.T, model.intercept_
    return weights, intercepts


class _OneThread:
    """Keeps BLAS on one thread: its sums, and so a fit, otherwise depend on the thread count.

    The limit is the whole process's, so the first thread in sets it and the last one out lifts it.
    """

    def __init__(self) -> None:
        self._lock, self._users = threading.Lock(), 0

    def __enter__(self) -> None:
        pools = _thread_pools()
        with self._lock:
            if not self._users:
                self._limit = pools.limit(limits=1, user_api="blas")
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._limit.restore_original_limits()


ONE_THREAD = _OneThread()


@cache
def _thread_pools() -> ThreadpoolController:
    with IMPORTING:
        import scipy.linalg  # noqa: F401  Loads SciPy's own BLAS, for the controller to find.

    return ThreadpoolController()


def decision_tree() -> Any:
    """A tree whose leaves hold enough nodes to give probabilities.

    It is passed around unmade, so that listing the methods does not import scikit-learn.
    """
    with IMPORTING:
        from sklearn.tree import DecisionTreeClassifier

    return DecisionTreeClassifier(min_samples_leaf=3)


@dataclass(frozen=True, eq=False)
class Fitted:
    """A fitted copy of any scikit-learn classifier, giving one probability for every class."""

    estimator: Any
    seen: Ints
    classes: int

    @classmethod
    def fit(cls, estimator: Any, rows: Any, labels: Ints, classes: int, rng: Generator) -> Self:
        """Fit a copy, seeding whatever in it is random and has no seed."""
        with IMPORTING:
            from sklearn.base import BaseEstimator, clone, is_regressor

        estimator = estimator() if estimator is decision_tree else estimator
        if isinstance(estimator, type) or (
            isinstance(estimator, BaseEstimator) and is_regressor(estimator)
        ):
            raise NetlabError(f"{estimator!r} is not an instance of a classifier.")
        fitted = cls(clone(estimator, safe=False), np.unique(labels), classes)
        if isinstance(estimator, BaseEstimator):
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
        if not sparse.issparse(rows):
            return rows
        tags = getattr(self.estimator, "__sklearn_tags__", None)
        return compact(rows, rows.dtype) if tags and tags().input_tags.sparse else dense(rows)
