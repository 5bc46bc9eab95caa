"""``auto``: many experts, weighted by how each predicts known labels that it did not see."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from netlab._basics import limits
from netlab._basics.arrays import Ints, Mask
from netlab.evaluation.metrics import Validation
from netlab.graph.labels import UNKNOWN
from netlab.graph.task import Task
from netlab.methods.auto import tempering
from netlab.methods.auto.columns import Columns
from netlab.methods.auto.ordering import in_canonical_order
from netlab.methods.auto.panel import EdgeMix, Panel
from netlab.methods.auto.reliance import informed_nodes, reliance_of
from netlab.methods.auto.rounds import ROUNDS, Weights, by_held_out_labels, record_of, rounds
from netlab.methods.auto.stacking import Record, fit_weights, unseen_probabilities
from netlab.methods.auto.trees import trees_for
from netlab.methods.auto.views import Views
from netlab.methods.protocols import Beliefs, Estimate, Watcher
from netlab.methods.rehearsal import rehearse

_SETTLED = 0.02
"""It has converged if the last round moved the average node by less, in total variation."""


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
        return in_canonical_order(_blend, task, rng, watch)


def _blend(task: Task, rng: Generator, watch: Watcher) -> Estimate:
    views = Views.of(task, rng)
    bytes_an_expert = 4 * views.known.size * len(task.classes)
    limits.require_memory(28 * bytes_an_expert + 130 * task.adjacency.nnz, "The method auto")
    beliefs = Beliefs(task.known[:0], np.zeros((0, len(task.classes))))
    watch(0, ROUNDS, beliefs)

    columns = Columns.of(task, rng)
    panel = Panel(views, columns)
    trees = trees_for(views, columns, rng)
    weights = []
    for step, last in enumerate(rounds(panel, trees, by_held_out_labels(views, trees)), 1):
        informed = informed_nodes(task, last.weights)
        nodes = task.unknown(informed)
        before, beliefs = beliefs, Beliefs(nodes, last.estimates[nodes, 0])
        weights.append(last.weights)
        watch(step, ROUNDS, beliefs)
    moves = np.abs(last.estimates[before.nodes, 0] - before.scores).sum(axis=1) / 2
    converged = bool(moves.sum() <= _SETTLED * len(moves))

    record = record_of(views, last.experts)
    outlook = None
    if at_random := _validation(views, record, informed):
        again = _Repeat(panel.edge_mix, columns, weights, views.held_out, record)
        # Reporting the last round again lets the user interrupt this too.
        outlook = rehearse(
            task, again, beliefs, at_random, rng, lambda *_: watch(ROUNDS, ROUNDS, beliefs)
        )
        beliefs, outlook = tempering.tempered(beliefs, outlook, task.prior)
    else:
        beliefs = Beliefs(nodes, tempering.mixed(beliefs.scores, task.prior, tempering.UNTRIED))

    reliance = reliance_of(last, beliefs, trees, panel.edge_mix.shares, panel.type_factors)
    return Estimate(beliefs, ROUNDS, converged, reliance=reliance, outlook=outlook)


@dataclass(frozen=True, eq=False)
class _Repeat:
    """A blend that was fitted to a task, run on that task with more labels hidden.

    It needs no folds of its own, so it is several times quicker. The experts learn afresh, and the
    last round's weights are fitted again without the newly hidden nodes.
    """

    edge_mix: EdgeMix
    columns: Columns | None
    weights: list[Weights]
    held_out: Ints
    record: Record
    reads_features = True

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        refitted = fit_weights(*self.record.of(task.labels[self.held_out] != UNKNOWN))
        weights = [*self.weights[:-1], dict(zip(self.weights[-1], refitted, strict=True))]
        views = Views.whole(task)
        columns = self.columns and self.columns.of_other(task)
        panel = Panel(views, columns, self.edge_mix)
        for each in rounds(panel, trees_for(views, columns, rng), lambda step, *_: weights[step]):
            estimates = each.estimates
        nodes = task.unknown(informed_nodes(task, weights[-1]))
        return Estimate(Beliefs(nodes, estimates[nodes, 0]))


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
