"""Local classifiers: a node's class from the node alone."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy
from numpy.random import Generator

from netlab._basics.arrays import Floats, Ints, shares
from netlab._basics.errors import NetlabError
from netlab._basics.importing import IMPORTING
from netlab.graph.features import Features
from netlab.graph.task import Task
from netlab.methods.estimators import Fitted, dense, logistic_regression
from netlab.methods.protocols import FeatureWeights


class NoEstimate:
    """No estimate (the paper's null), so that a node is ignored until its neighbours label it."""

    reads_features = False

    def estimate(self, task: Task, rng: Generator) -> Floats:
        return np.zeros_like(task.prior)


class Uniform:
    """Every class equally likely."""

    reads_features = False

    def estimate(self, task: Task, rng: Generator) -> Floats:
        return shares(np.ones_like(task.prior))


class ClassPrior:
    """Each class's share of the known nodes."""

    reads_features = False

    def estimate(self, task: Task, rng: Generator) -> Floats:
        return task.prior


class NaiveBayes:
    """P(c) · Π_f P(x_f | c), with the likelihood that suits each feature.

    Binary features are Bernoulli. The others are multinomial if together they look like counts
    (ten or more, never negative, often zero), and Gaussian otherwise.
    """

    reads_features = True

    def estimate(self, task: Task, rng: Generator) -> Floats:
        features = task.require_features("Naive Bayes")
        log_prior = np.log(task.prior)
        scores = np.tile(log_prior, (len(task), 1))
        for model, values in _likelihoods(features, task.known):
            if values.shape[1]:
                model.fit(values[task.known], task.labels[task.known])
                scores += model.predict_joint_log_proba(values) - log_prior
        return scipy.special.softmax(scores, axis=1)


def _likelihoods(features: Features, known: Ints) -> list[tuple[Any, Any]]:
    """A naive Bayes model for the binary columns and one for the others, each with its columns."""
    with IMPORTING:  # scikit-learn is slow to import, and most methods do without it.
        from sklearn.naive_bayes import BernoulliNB, GaussianNB, MultinomialNB

    binary = features.values[:, features.binary]
    others = features.values[:, ~features.binary]
    nodes, columns = others.shape
    # Adding 1 to the count of every rare word would outweigh the words of a small class.
    smoothing = np.clip(4 * binary.nnz / max(1, nodes * binary.shape[1]), 0.1, 1)
    likelihoods = [(BernoulliNB(alpha=smoothing, binarize=None), binary)]
    look_like_counts = columns >= 10 and others.nnz < 0.7 * nodes * columns and others.min() >= 0
    if look_like_counts:
        likelihoods.append((MultinomialNB(), others))
    elif columns:
        measured = dense(features.scaled[:, ~features.binary])
        varied = measured[:, np.ptp(measured[known], axis=0) > 0]
        likelihoods.append((GaussianNB(var_smoothing=0.05), varied))
    return likelihoods


@dataclass(frozen=True)
class Logistic:
    """Multinomial logistic regression on the scaled features; ``c`` is the inverse ridge."""

    c: float = 1.0
    reads_features = True

    def estimate(self, task: Task, rng: Generator) -> Floats:
        return self.predict(task, self.fit(task))

    def fit(self, task: Task) -> FeatureWeights:
        values = task.require_features("Logistic regression").scaled[task.known]
        labels = task.labels[task.known]
        return FeatureWeights(*logistic_regression(values, labels, len(task.classes), self.c))

    def predict(self, task: Task, fitted: FeatureWeights) -> Floats:
        values = task.require_features("Logistic regression").scaled
        return scipy.special.softmax(values @ fitted.weights + fitted.intercepts, axis=1)


@dataclass(frozen=True, eq=False)
class LocalEstimator:
    """Any scikit-learn classifier, on the features as they were given."""

    estimator: Any
    reads_features = True

    def estimate(self, task: Task, rng: Generator) -> Floats:
        values = task.require_features("This local classifier").values
        fitted = Fitted.fit(
            self.estimator, values[task.known], task.labels[task.known], len(task.classes), rng
        )
        return fitted.probabilities(values)


@dataclass(frozen=True, eq=False)
class Supplied:
    """Probabilities from elsewhere: nodes × ``network.classes``."""

    probabilities: Floats
    reads_features = True

    def estimate(self, task: Task, rng: Generator) -> Floats:
        given = self.probabilities
        if given.ndim != 2 or len(given) != len(task) or given.shape[1] <= task.positions.max():
            raise NetlabError(
                f"Supplied probabilities need one row a node and one column a class; "
                f"these are {given.shape} for {len(task):,} nodes."
            )
        if not (np.isfinite(given).all() and (given >= 0).all()):
            raise NetlabError("Supplied probabilities must be finite and not negative.")
        return shares(given[:, task.positions])
