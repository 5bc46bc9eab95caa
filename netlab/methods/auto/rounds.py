"""The collective rounds: consult the experts, weigh them, and let the next round read the blend."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
import scipy

from netlab._basics.arrays import Floats
from netlab.methods.auto.experts import EVERYTHING, Expert
from netlab.methods.auto.panel import Panel
from netlab.methods.auto.stacking import Prior, Record, fit_weights
from netlab.methods.auto.trees import Trees
from netlab.methods.auto.views import Views

ROUNDS = 6

_TREES_JOIN = 3
"""After this many rounds the blend has settled enough to tell whether trees would add to it."""

_MANY = 1000

Weights: TypeAlias = dict[str, float]


class Round(NamedTuple):
    """A blend, as log odds and as probabilities.

    Only the final round keeps its ``experts``, as their scores take most of the memory.
    """

    experts: list[Expert]
    weights: Weights
    scores: Floats
    estimates: Floats

    @classmethod
    def of(cls, experts: list[Expert], weights: Weights) -> "Round":
        """The blend of those experts that have a weight."""
        experts = [expert for expert in experts if expert.name in weights]
        total = np.zeros(experts[0].scores.shape, np.float32)
        for expert in experts:
            if weight := weights[expert.name]:
                total += np.float32(weight) * expert.scores
        return cls(experts, weights, total, scipy.special.softmax(total, axis=2))


Weigher: TypeAlias = Callable[[int, list[Expert], Round | None], Weights]
"""Gives weights to the experts that a round is to consult, knowing its number and the last round."""


def rounds(panel: Panel, trees: dict[str, Trees], weigh: Weigher) -> Iterator[Round]:
    """Consult the experts and blend their scores, round after round."""
    steady = [*panel.from_labels(), *map(as_expert, trees.values())]
    last = None
    for step in range(ROUNDS):
        experts = [*steady, *panel.from_estimates(last.estimates)] if last else steady
        last = Round.of(experts, weigh(step, experts, last))
        if step < ROUNDS - 1:
            last = last._replace(experts=[])
        yield last


def as_expert(trees: Trees) -> Expert:
    return Expert(trees.recipe.name, EVERYTHING, 0, lambda: trees.scores)


def by_held_out_labels(views: Views, trees: dict[str, Trees]) -> Weigher:
    """Fit each round's weights. An expert that gets none is dropped, unless labels are too few to tell."""

    def is_consulted(expert: Expert, step: int, last: Round | None) -> bool:
        if last and expert.name in trees and step == _TREES_JOIN:
            return trees[expert.name].improve_on(views.out_of_fold(last.scores))
        if last is None or step == 1:
            return expert.name not in trees
        on_trust = expert.kind.in_log_odds or (expert.start > 0 and len(views.held_out) < _MANY)
        return expert.name in last.weights and (on_trust or last.weights[expert.name] > 0)

    def weigh(step: int, offered: list[Expert], last: Round | None) -> Weights:
        return fitted_weights(views, [each for each in offered if is_consulted(each, step, last)])

    return weigh


def fitted_weights(views: Views, experts: list[Expert]) -> Weights:
    weights = fit_weights(*record_of(views, experts))
    return {expert.name: float(each) for expert, each in zip(experts, weights, strict=True)}


def record_of(views: Views, experts: list[Expert]) -> Record:
    """With few nodes to check the experts on, the starting weights are as little as half their size."""
    scores = np.stack([views.out_of_fold(expert.scores) for expert in experts], axis=2)
    boldness = 0.5 + 0.5 * len(scores) / (len(scores) + 10)
    start = boldness * np.array([expert.start for expert in experts])
    families = np.array([expert.kind.family for expert in experts])
    prior = Prior.of_families(
        start, families, np.array([each.kind.in_log_odds for each in experts])
    )
    return Record(scores.astype(float), views.task.labels[views.held_out], prior)
