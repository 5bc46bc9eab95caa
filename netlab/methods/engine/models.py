"""Trained relational classifiers: the shape that the kernels run, and scikit-learn's."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import scipy
from scipy import sparse

from netlab._basics.arrays import Floats, Ints, Sparse, compact, shares
from netlab.methods.engine.kernels import Aggregate, Link, Scorer, aggregate_rows, estimate_rows
from netlab.methods.engine.simd import blank, padded
from netlab.methods.estimators import IMPOSSIBLE, Fitted
from netlab.methods.protocols import RelationalModel


@dataclass(frozen=True, eq=False)
class Linear:
    """A model that the kernels can run: link(aggregate(CV) · matrix, bias). See ``kernels.Link``.

    Attributes:
        matrix: neighbour's class × own class.
        bias: a log for each class, or nodes × classes of them.
        evidence: logs of the factor by which each node's content weighs each class, if it does.
        likelihood: for nBC, P(neighbour's class | own class), of which ``matrix`` is the log.
        waits: whether a node gets no estimate until one of its neighbours has one.
    """

    link: Link
    matrix: Floats
    bias: Floats
    aggregate: Aggregate = Aggregate.NORMALISED
    evidence: Floats | None = None
    likelihood: Floats | None = None
    waits: bool = True

    def predict(self, class_vectors: Floats, nodes: Ints) -> Floats:
        rows = padded(class_vectors)
        estimate_rows(self.scorer(nodes), rows, blank(2, len(self.matrix)), 0, len(rows))
        return rows[:, : len(self.matrix)]

    def scorer(self, nodes: Ints) -> Scorer:
        """The model in the kernels' form, for these nodes in this order."""
        logs = self.bias[nodes] if self.bias.ndim == 2 else self.bias[None]
        if self.evidence is not None:
            logs = logs + self.evidence[nodes]
        if self.link == Link.SOFTMAX:
            bias = padded(logs, IMPOSSIBLE)
        else:
            # SciPy's softmax would make a plain vote wait 30 ms for its import.
            factors = shares(np.exp(logs - logs.max(axis=1, keepdims=True)))
            factors = np.maximum(factors, 1e-20)  # Two small ones must have a product in float32.
            bias = padded(np.where(logs > IMPOSSIBLE, factors, 0))
        return Scorer(int(self.aggregate), int(self.link), padded(self.matrix), bias, self.waits)

    def for_distributions(self) -> Self:
        """The model to apply to the sum of ``messages``, where neighbours are uncertain."""
        if self.likelihood is None:
            return self
        return replace(self, matrix=np.eye(len(self.matrix)))

    def messages(self, distributions: Floats) -> Floats:
        """What neighbours add to a class vector: themselves, or for nBC log Σ_b p(b) P(b | c)."""
        if self.likelihood is None:
            return distributions
        classes = len(self.matrix)
        mixed = distributions[:, :classes] @ self.likelihood.astype(np.float32)
        return padded(np.log(np.where(mixed > 0, mixed, np.float32(1))))


@dataclass(frozen=True, eq=False)
class Batched:
    """A scikit-learn classifier of aggregated class vectors, perhaps with features before them."""

    fitted: Fitted
    aggregate: Aggregate
    features: Sparse | None

    def predict(self, class_vectors: Floats, nodes: Ints) -> Floats:
        rows = inputs(class_vectors, self.aggregate, self.features, nodes)
        informed = class_vectors.any(axis=1, keepdims=True) | (self.features is not None)
        return self.fitted.probabilities(rows) * informed


@dataclass(frozen=True, eq=False)
class WithEvidence:
    """Any model, with each estimate multiplied by the evidence of the node's content."""

    model: RelationalModel
    evidence: Floats

    @property
    def aggregate(self) -> Aggregate:
        return aggregate_of(self.model)

    def predict(self, class_vectors: Floats, nodes: Ints) -> Floats:
        factors = scipy.special.softmax(self.evidence[nodes], axis=1)
        return shares(self.model.predict(class_vectors, nodes) * factors)


def with_evidence(model: RelationalModel, evidence: Floats) -> RelationalModel:
    """Multiply the model's estimates by ``exp(evidence)``, nodes × classes."""
    if isinstance(model, Linear):
        return replace(model, evidence=evidence)
    return WithEvidence(model, evidence)


def aggregate_of(model: RelationalModel | None) -> Aggregate:
    """A model that names no aggregate is given the class vectors as they are."""
    return getattr(model, "aggregate", Aggregate.COUNT)


def inputs(
    class_vectors: Floats, aggregate: Aggregate, features: Sparse | None, nodes: Ints
) -> Floats | Sparse:
    """What a learned classifier sees of these nodes: any features, then the aggregate."""
    scale_free = aggregate in (Aggregate.NORMALISED, Aggregate.MODE)
    rows = padded(shares(class_vectors) if scale_free else np.minimum(class_vectors, 1e30))
    aggregate_rows(int(aggregate), rows)
    rows = rows[:, : class_vectors.shape[1]]
    if features is None:
        return rows.astype(np.float64)
    return sparse.hstack([features[nodes], compact(rows, np.float32)], format="csr")
