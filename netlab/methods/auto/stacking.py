"""One weight an expert, from how each did on nodes that were hidden from it."""

import numpy as np

from netlab._basics.arrays import Floats, Ints
from netlab._basics.importing import IMPORTING
from netlab.methods.estimators import softmax

PULL = 3.0
"""How strongly the weights are drawn to their starting values: about as much as by a few nodes."""


def fit_weights(scores: Floats, truth: Ints, start: Floats) -> Floats:
    """Softmax regression on nodes × classes × experts, with no negative weight.

    With few labels an expert is often wrong by chance, and a negative weight would then make the
    blend worse than guessing.
    """
    with IMPORTING:
        from scipy.optimize import minimize

    if not len(truth):
        return start
    of_truth = scores[np.arange(len(truth)), truth].sum(axis=0)

    def loss(weights: Floats) -> tuple[float, Floats]:
        logits, moved = scores @ weights, weights - start
        top, probabilities = logits.max(axis=1), softmax(logits)
        value = (top - np.log(probabilities.max(axis=1))).sum() - of_truth @ weights
        slope = np.tensordot(probabilities, scores, 2) - of_truth
        return value + PULL * moved @ moved / 2, slope + PULL * moved

    bounds = [(0, None)] * len(start)
    return minimize(loss, start, jac=True, bounds=bounds, method="L-BFGS-B", tol=1e-6).x


def unseen_probabilities(scores: Floats, truth: Ints, start: Floats, parts: int = 5) -> Floats:
    """Each node's blend under weights that were fitted without it, for an honest estimate."""
    probabilities, part = np.empty(scores.shape[:2]), np.arange(len(truth)) % parts
    for each in np.unique(part):
        left_out = part == each
        weights = fit_weights(scores[~left_out], truth[~left_out], start)
        probabilities[left_out] = softmax(scores[left_out] @ weights)
    return probabilities
