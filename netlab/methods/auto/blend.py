"""``auto``: many cheap experts, weighted by how each predicts known labels that it did not see."""

import numpy as np
import scipy
from numpy.random import Generator

from netlab._basics import limits
from netlab._basics.arrays import Floats, Ints, Mask
from netlab._basics.blas import ONE_THREAD
from netlab.evaluation.metrics import Validation
from netlab.graph.task import Task
from netlab.methods.auto.panel import Expert, Panel
from netlab.methods.auto.stacking import fit_weights, unseen_probabilities
from netlab.methods.auto.views import Views
from netlab.methods.protocols import Beliefs, Estimate, Reliance, Watcher

ROUNDS = 6
_SETTLED = 0.02
"""It has converged if the last round moved the average node by less, in total variation."""


class Auto:
    """P(c | i) ∝ exp(Σ_e weight_e · score_e(i, c)), over the experts e of a ``Panel``.

    The first round's experts learn from the known labels. Those of later rounds also learn from the
    last round's estimates for all other nodes, which is what makes the method collective. It uses
    features if there are any, and weighs the edge types.
    """

    reads_features = True
    needs_features = False

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        views = Views.of(task, rng)
        bytes_an_expert = 4 * views.known.size * len(task.classes)
        limits.require_memory(28 * bytes_an_expert + 100 * task.adjacency.nnz, "The method auto")
        informed = task.reachable
        if task.features:
            informed = informed | task.features.described
        nodes = task.unknown(informed)
        watch(0, ROUNDS, Beliefs(nodes[:0], np.zeros((0, len(task.classes)))))

        with ONE_THREAD:
            panel = Panel(views)
            experts = first_experts = list(panel.from_labels())
            estimates = views.prior
            for step in range(1, ROUNDS + 1):
                if step > 1:
                    experts = [*first_experts, *panel.from_estimates(estimates)]
                weights = fit_weights(*_held_out(views, experts))
                before = estimates
                estimates = scipy.special.softmax(_blend(experts, weights), axis=2)
                beliefs = Beliefs(nodes, estimates[nodes, 0])
                watch(step, ROUNDS, beliefs)
            validation = _validation(views, experts, informed)

        moved = np.abs(estimates[nodes, 0] - before[nodes, 0]).sum() / 2 / max(1, len(nodes))
        reliance = _reliance(panel, experts, weights, predicted=estimates[:, 0].argmax(axis=1))
        converged = bool(moved < _SETTLED)
        return Estimate(beliefs, ROUNDS, converged, reliance=reliance, validation=validation)


def _held_out(views: Views, experts: list[Expert]) -> tuple[Floats, Ints, Floats]:
    """The experts' scores for the held-out nodes, those nodes' classes, and the starting weights.

    With few nodes to check the experts on, the starting weights are as little as half their size.
    """
    scores = np.stack([views.out_of_fold(expert.scores) for expert in experts], axis=2)
    boldness = 0.5 + 0.5 * len(scores) / (len(scores) + 10)
    start = boldness * np.array([expert.start for expert in experts])
    return scores.astype(float), views.task.labels[views.held_out], start


def _blend(experts: list[Expert], weights: Floats) -> Floats:
    total = np.zeros(experts[0].scores.shape, np.float32)
    for expert, weight in zip(experts, weights, strict=True):
        if weight:
            total += np.float32(weight) * expert.scores
    return total


def _validation(views: Views, experts: list[Expert], informed: Mask) -> Validation | None:
    """The blend's predictions for the held-out nodes. None unless most known nodes could be."""
    task = views.task
    nodes = views.held_out
    known_labels = task.labels[task.known]
    has_classmate = np.bincount(known_labels)[known_labels] > 1
    if not len(nodes) or has_classmate.mean() < 0.9:
        return None
    probabilities = unseen_probabilities(*_held_out(views, experts))
    predicted = probabilities.argmax(axis=1)
    return Validation(nodes, task.labels[nodes], predicted, probabilities, informed[nodes])


def _reliance(panel: Panel, experts: list[Expert], weights: Floats, predicted: Ints) -> Reliance:
    nodes = np.arange(len(predicted))
    weight_of = {}
    support = []
    for expert, weight in zip(experts, weights, strict=True):
        weight_of[expert.name] = float(weight)
        support.append(np.float32(weight) * expert.scores[nodes, 0, predicted])
    return Reliance(weight_of, panel.type_shares, panel.type_factors, np.column_stack(support))
