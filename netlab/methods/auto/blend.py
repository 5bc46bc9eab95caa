"""``auto``: many cheap experts, weighted by how each predicts known labels that it did not see."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy
from numpy.random import Generator

from netlab._basics import limits
from netlab._basics.arrays import Floats, Ints, Mask
from netlab._basics.blas import ONE_THREAD
from netlab.evaluation.metrics import Validation
from netlab.graph.labels import UNKNOWN
from netlab.graph.task import Task
from netlab.methods.auto import tempering
from netlab.methods.auto.panel import SOURCES, EdgeMix, Expert, Panel
from netlab.methods.auto.stacking import Record, fit_weights, unseen_probabilities
from netlab.methods.auto.views import Views
from netlab.methods.protocols import Beliefs, Estimate, Reliance, Source, Watcher
from netlab.methods.rehearsal import rehearse

ROUNDS = 6
_SETTLED = 0.02
"""It has converged if the last round moved the average node by less, in total variation."""

Weights = dict[str, float]


class Auto:
    """P(c | i) ∝ exp(Σ_e weight_e · score_e(i, c)), over the experts e of a ``Panel``.

    The first round's experts learn from the known labels. Those of later rounds also learn from the
    last round's estimates for all other nodes, which is what makes the method collective. It uses
    features if there are any, and weighs the edge types. Last, it tempers the probabilities by how
    they held up on hidden labels.
    """

    reads_features = True
    needs_features = False

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        views = Views.of(task, rng)
        bytes_an_expert = 4 * views.known.size * len(task.classes)
        limits.require_memory(28 * bytes_an_expert + 100 * task.adjacency.nnz, "The method auto")
        informed = _informed(task)
        nodes = task.unknown(informed)
        watch(0, ROUNDS, Beliefs(nodes[:0], np.zeros((0, len(task.classes)))))

        def fitted(step: int, experts: list[Expert]) -> Weights:
            return _named(experts, fit_weights(*_record(views, experts)))

        with ONE_THREAD:
            panel = Panel(views)
            weights = []
            beliefs = Beliefs(nodes, views.prior)
            for step, last in enumerate(_rounds(panel, fitted), 1):
                before, beliefs = beliefs, Beliefs(nodes, last.estimates[nodes, 0])
                weights.append(last.weights)
                watch(step, ROUNDS, beliefs)
            moved = np.abs(beliefs.scores - before.scores).sum() / 2 / max(1, len(nodes))

            record = _record(views, last.experts)
            outlook = None
            if at_random := _validation(views, record, informed):
                again = _Repeat(panel.edge_mix, weights, views.held_out, record)
                # Reporting the last round again lets the user interrupt this too.
                outlook = rehearse(
                    task, again, beliefs, at_random, rng, lambda *_: watch(ROUNDS, ROUNDS, beliefs)
                )
                beliefs, outlook = tempering.tempered(beliefs, outlook, task.prior)
            else:
                beliefs = Beliefs(
                    nodes, tempering.mixed(beliefs.scores, task.prior, tempering.UNTRIED)
                )

        reliance = _reliance(panel, last, beliefs)
        return Estimate(beliefs, ROUNDS, bool(moved < _SETTLED), reliance=reliance, outlook=outlook)


class _Round(NamedTuple):
    experts: list[Expert]
    weights: Weights
    scores: Floats
    estimates: Floats


def _rounds(panel: Panel, weigh: Callable[[int, list[Expert]], Weights]) -> Iterator[_Round]:
    """Consult the experts and blend their scores, round after round."""
    experts = first_experts = list(panel.from_labels())
    for step in range(ROUNDS):
        weights = weigh(step, experts)
        total = np.zeros(experts[0].scores.shape, np.float32)
        for expert in experts:
            if weight := weights.get(expert.name, expert.start):
                total += np.float32(weight) * expert.scores
        estimates = scipy.special.softmax(total, axis=2)
        yield _Round(experts, weights, total[:, 0].copy(), estimates)
        if step < ROUNDS - 1:
            experts = [*first_experts, *panel.from_estimates(estimates)]


@dataclass(frozen=True, eq=False)
class _Repeat:
    """A blend that was fitted to a task, run on that task with more labels hidden.

    It needs no folds of its own, so it is several times quicker. The experts learn afresh, and the
    last round's weights are fitted again without the newly hidden nodes.
    """

    edge_mix: EdgeMix
    weights: list[Weights]
    held_out: Ints
    record: Record
    reads_features = True

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        refitted = fit_weights(*self.record.of(task.labels[self.held_out] != UNKNOWN))
        weights = [*self.weights[:-1], dict(zip(self.weights[-1], refitted, strict=True))]
        panel = Panel(Views.whole(task), self.edge_mix)
        for each in _rounds(panel, lambda step, experts: weights[step]):
            estimates = each.estimates
        nodes = task.unknown(_informed(task))
        return Estimate(Beliefs(nodes, estimates[nodes, 0]))


def _informed(task: Task) -> Mask:
    return task.reachable | task.features.described if task.features else task.reachable


def _named(experts: list[Expert], weights: Floats) -> Weights:
    return {expert.name: float(weight) for expert, weight in zip(experts, weights, strict=True)}


def _record(views: Views, experts: list[Expert]) -> Record:
    """With few nodes to check the experts on, the starting weights are as little as half their size."""
    scores = np.stack([views.out_of_fold(expert.scores) for expert in experts], axis=2)
    boldness = 0.5 + 0.5 * len(scores) / (len(scores) + 10)
    start = boldness * np.array([expert.start for expert in experts])
    return Record(scores.astype(float), views.task.labels[views.held_out], start)


def _validation(views: Views, record: Record, informed: Mask) -> Validation | None:
    """The blend's predictions for the held-out nodes. None unless most known nodes could be."""
    task = views.task
    nodes = views.held_out
    known_labels = task.labels[task.known]
    has_classmate = np.bincount(known_labels)[known_labels] > 1
    if not len(nodes) or has_classmate.mean() < 0.9:
        return None
    probabilities = unseen_probabilities(record)
    predicted = probabilities.argmax(axis=1)
    return Validation(nodes, task.labels[nodes], predicted, probabilities, informed[nodes])


def _reliance(panel: Panel, last: _Round, beliefs: Beliefs) -> Reliance:
    final = last.estimates[:, 0].copy()
    final[beliefs.nodes] = beliefs.scores
    nodes = np.arange(len(final))
    predicted = final.argmax(axis=1)
    parts = {
        expert.name: np.float32(last.weights[expert.name]) * expert.scores[nodes, 0, predicted]
        for expert in last.experts
    }
    sources = {name: SOURCES.get(name, Source.NEIGHBOURS) for name in parts}
    shares = panel.edge_mix.shares
    return Reliance(last.weights, shares, panel.type_factors, parts, sources, last.scores)
