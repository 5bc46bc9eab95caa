"""Stacking: a weight for each expert, from how it did on nodes that were hidden from it."""

from typing import NamedTuple

import numpy as np
import scipy

from netlab._basics.arrays import Floats, Ints, Mask
from netlab._basics.importing import IMPORTING

PULL = 3.0
"""How strongly the weights are drawn to their starting values: about as much as by a few nodes."""


class Record(NamedTuple):
    """How the experts scored some hidden nodes: nodes × classes × experts, beside their classes.

    ``start`` has each expert's weight before any label is seen.
    """

    scores: Floats
    truth: Ints
    start: Floats

    def of(self, nodes: Mask) -> "Record":
        return Record(self.scores[nodes], self.truth[nodes], self.start)


def fit_weights(scores: Floats, truth: Ints, start: Floats) -> Floats:
    """Softmax regression on nodes × classes × experts, with no negative weight.

    With few labels an expert is often wrong by chance, and a negative weight would then make the
    blend worse than guessing.
    """
    with IMPORTING:  # It would add 70 ms to the start of every other method.
        from scipy.optimize import minimize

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
        return value + PULL * moved @ moved / 2, slope + PULL * moved

    bounds = [(0, None)] * len(start)
    return minimize(loss, start, jac=True, bounds=bounds, method="L-BFGS-B", tol=1e-6).x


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
