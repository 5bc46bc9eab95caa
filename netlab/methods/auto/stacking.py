"""Stacking: a weight for each expert, from how it did on nodes that were hidden from it."""

from typing import NamedTuple

import numpy as np
import scipy

from netlab._basics.arrays import Floats, Ints, Mask
from netlab._basics.importing import IMPORTING

_LOOSE = 3.0
"""A pull on a weight that is about as strong as that of a few nodes."""

_FIRM = 10.0


class Prior(NamedTuple):
    """What is believed of the weights before any label is seen: a Gaussian's mean and precision."""

    start: Floats
    pull: Floats

    @classmethod
    def loose(cls, start: Floats) -> "Prior":
        return cls(start, _LOOSE * np.eye(len(start)))

    @classmethod
    def of_families(cls, start: Floats, families: np.ndarray, free: Mask) -> "Prior":
        """A family's weights rise or fall together easily, but it takes many labels to part them.

        A few labels can tell whether links or features help, but not which of several like experts
        is the best. The ``free`` weights move easily by themselves.
        """
        alone = np.diag(1 / np.where(free, _LOOSE, _FIRM))
        together = (families[:, None] == families) * np.outer(start * ~free, start * ~free)
        return cls(start, np.linalg.inv(alone + together))


class Record(NamedTuple):
    """How the experts scored some hidden nodes: nodes × classes × experts, beside their classes."""

    scores: Floats
    truth: Ints
    prior: Prior

    def of(self, nodes: Mask) -> "Record":
        return Record(self.scores[nodes], self.truth[nodes], self.prior)


def fit_weights(scores: Floats, truth: Ints, prior: Prior) -> Floats:
    """Softmax regression on nodes × classes × experts, with no negative weight.

    With few labels an expert is often wrong by chance, and a negative weight would then make the
    blend worse than guessing.
    """
    with IMPORTING:  # It would add 70 ms to the start of every other method.
        from scipy.optimize import minimize

    start, pull = prior
    if not len(truth):
        return start
    of_truth = scores[np.arange(len(truth)), truth].sum(axis=0)

    def loss(weights: Floats) -> tuple[float, Floats]:
        logits = scores @ weights
        probabilities = scipy.special.softmax(logits, axis=1)
        log_sum_exp = logits.max(axis=1) - np.log(probabilities.max(axis=1))
        value = log_sum_exp.sum() - of_truth @ weights
        moved = weights - start
        slope = np.tensordot(probabilities, scores, 2) - of_truth
        return value + moved @ pull @ moved / 2, slope + pull @ moved

    bounds = [(0, None)] * len(start)
    return minimize(loss, start, jac=True, bounds=bounds, method="L-BFGS-B", tol=1e-6).x


def gain(blend: Floats, newcomer: Floats, truth: Ints) -> float:
    """How much of a blend's log loss a new expert's scores can save."""

    def loss(*experts: Floats) -> float:
        scores = np.stack(experts, axis=2).astype(float)
        weights = fit_weights(scores, truth, Prior.loose(np.eye(len(experts))[0]))
        logs = scipy.special.log_softmax(scores @ weights, axis=1)
        return -float(logs[np.arange(len(truth)), truth].sum())

    return loss(blend) - loss(blend, newcomer)


def unseen_probabilities(record: Record, parts: int = 5) -> Floats:
    """Each node's blend under weights that were fitted without it, for an honest estimate."""
    scores, truth, _ = record
    probabilities = np.empty(scores.shape[:2])
    part = np.arange(len(truth)) % parts
    for each in np.unique(part):
        left_out = part == each
        weights = fit_weights(*record.of(~left_out))
        probabilities[left_out] = scipy.special.softmax(scores[left_out] @ weights, axis=1)
    return probabilities
