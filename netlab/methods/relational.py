"""Relational classifiers (Macskassy and Provost 2007, section 4.1).

CV(i), the class vector of node i, is the weighted sum of its neighbours' class distributions.
Training sees known neighbours only. A classifier that has examples of fewer than two classes would
give every node the same answer, so it gives none.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from netlab._basics.arrays import Ints, Sparse, shares
from netlab.graph.task import Task
from netlab.methods.engine.kernels import Aggregate, Link
from netlab.methods.engine.models import Batched, Linear, inputs
from netlab.methods.estimators import IMPOSSIBLE, Fitted, logistic_regression
from netlab.settings import AggregateName, Similarity


class WeightedVote:
    """wvRN: P(c | i) ∝ CV(i)[c]. It learns nothing, and assumes that like links to like."""

    reads_features = False

    def train(self, task: Task, rng: Generator) -> Linear:
        return Linear(Link.VOTE, np.eye(len(task.classes)), np.zeros(len(task.classes)))


@dataclass(frozen=True)
class ClassDistribution:
    """cdRN: P(c | i) ∝ similarity(CV(i), RV(c)).

    The reference vector RV(c) is the mean normalised class vector of the known nodes of class c.
    A class none of whose known nodes has a known neighbour has no RV, and is never predicted.
    """

    similarity: Similarity = "dot"
    reads_features = False

    def train(self, task: Task, rng: Generator) -> Linear:
        class_vectors = shares(task.class_vectors(task.known))
        reference_vectors = shares(task.by_class(class_vectors))
        lengths = np.linalg.norm(reference_vectors, axis=1, keepdims=True)
        if np.count_nonzero(lengths) < 2:
            return _untaught(task)
        if self.similarity == "cosine":  # CV's own length is the same for every class.
            reference_vectors = reference_vectors / np.where(lengths > 0, lengths, 1)
        link = {"l1": Link.L1, "l2": Link.L2}.get(self.similarity, Link.DOT)
        bias = np.where(lengths[:, 0] > 0, 0, IMPOSSIBLE)
        return Linear(link, reference_vectors.T, bias)


class NetworkBayes:
    """nBC: P(c | i) ∝ P(c) · Π_j (Σ_b p_j(b) · P(b | c))^w_ij, after Chakrabarti et al. 1998.

    P(b | c) is the share of class c's edge weight that goes to class b. It and the prior have
    add-one smoothing.
    """

    reads_features = False

    def train(self, task: Task, rng: Generator) -> Linear:
        likelihood = shares(task.by_class(task.class_vectors(task.known)) + 1).T
        likelihood = likelihood.clip(1e-30, 1 - 1e-6)  # A log of 0 would read as no neighbour.
        prior = shares(task.prior * len(task.known) + 1)
        return Linear(
            Link.SOFTMAX, np.log(likelihood), np.log(prior), Aggregate.COUNT, likelihood=likelihood
        )


@dataclass(frozen=True)
class LinkBased:
    """nLB: logistic regression on an aggregate of CV(i), after Lu and Getoor 2003.

    With ``reads_features`` the node's own features are inputs too, which is the classifier of ICA.
    ``c`` is the inverse strength of the ridge.
    """

    aggregate: AggregateName = "normalised"
    c: float = 10.0
    reads_features: bool = False

    def train(self, task: Task, rng: Generator) -> Linear:
        aggregate = Aggregate[self.aggregate.upper()]
        classes = len(task.classes)
        features = task.require_features("ICA").scaled if self.reads_features else None
        rows, labels = _examples(task, aggregate, features)
        if len(np.unique(labels)) < 2:
            return _untaught(task)
        weights, bias = logistic_regression(rows, labels, classes, self.c)
        if features is not None:
            bias = bias + features @ weights[:-classes]
        return Linear(Link.SOFTMAX, weights[-classes:], bias, aggregate, waits=features is None)


@dataclass(frozen=True, eq=False)
class RelationalEstimator:
    """Any scikit-learn classifier in the place of nLB's logistic regression."""

    estimator: Any
    aggregate: AggregateName = "normalised"
    reads_features: bool = False

    def train(self, task: Task, rng: Generator) -> Batched | Linear:
        aggregate = Aggregate[self.aggregate.upper()]
        features = task.require_features("ICA").values if self.reads_features else None
        rows, labels = _examples(task, aggregate, features)
        fitted = Fitted.fit(self.estimator, rows, labels, len(task.classes), rng)
        return Batched(fitted, aggregate, features) if len(fitted.seen) > 1 else _untaught(task)


def _untaught(task: Task) -> Linear:
    """The model that never gives an estimate."""
    classes = len(task.classes)
    return Linear(Link.DOT, np.zeros((classes, classes)), np.zeros(classes))


def _examples(task: Task, aggregate: Aggregate, features: Sparse | None) -> tuple[Any, Ints]:
    """Inputs and labels of the known nodes that have features or a known neighbour."""
    vectors = task.class_vectors(task.known, weighted=aggregate != Aggregate.EXISTS)
    usable = vectors.any(axis=1) | (features is not None)
    nodes = task.known[usable]
    return inputs(vectors[usable], aggregate, features, nodes), task.labels[nodes]
