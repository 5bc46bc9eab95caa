"""One task seen several times over: with all its known labels, and with each fold of them hidden."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.random import Generator

from netlab._basics.arrays import Floats, Ints
from netlab.evaluation.holdouts import ENOUGH
from netlab.evaluation.splits import folds
from netlab.graph.task import Task

_FOLDS = 10
_MOST_SCORES = 7_000_000
"""Nodes × folds × classes, past which fewer folds are used."""


@dataclass(frozen=True, eq=False)
class Views:
    """View 0 has every known label. ``held_out[i]`` is hidden in the view ``hidden_in[i]``.

    ``known`` is nodes × views × 1, and 1 where a view has the node's label.
    """

    task: Task
    known: Floats
    held_out: Ints
    hidden_in: Ints

    @classmethod
    def of(cls, task: Task, rng: Generator) -> Self:
        eligible = _with_a_classmate(task)
        affordable = max(1, _MOST_SCORES // (len(task) * len(task.classes)))
        # Where a class is rare, its few nodes are all that the weights can be learned from.
        telling = min(len(eligible), 3 * int(np.count_nonzero(task.labels[eligible])))
        count = int(np.clip(max(affordable, telling // ENOUGH), 4, _FOLDS))
        needed = math.ceil(ENOUGH * count / max(1, telling))
        all_parts = folds(task.labels[eligible], count, rng)
        parts = [eligible[part] for part in all_parts[: min(affordable, needed)]]
        return cls._hiding(task, parts)

    @classmethod
    def whole(cls, task: Task) -> Self:
        """Only the view that has every known label."""
        return cls._hiding(task, [])

    @classmethod
    def with_one_fold(cls, task: Task, rng: Generator) -> Self:
        """That view, and one that hides a quarter of the known nodes."""
        eligible = _with_a_classmate(task)
        return cls._hiding(
            task, [eligible[part] for part in folds(task.labels[eligible], 4, rng)[:1]]
        )

    @classmethod
    def _hiding(cls, task: Task, parts: list[Ints]) -> Self:
        held_out = np.concatenate([task.known[:0], *parts])
        hidden_in = np.repeat(np.arange(len(parts)) + 1, [len(part) for part in parts])
        known = np.zeros((len(task), len(parts) + 1, 1), np.float32)
        known[task.known] = 1
        known[held_out, hidden_in] = 0
        return cls(task, known, held_out, hidden_in)

    @cached_property
    def prior(self) -> Floats:
        return self.task.prior.astype(np.float32)

    @cached_property
    def labels(self) -> Floats:
        """1 for the class of a node that the view knows."""
        return self.known * np.eye(len(self.prior), dtype=np.float32)[self.task.labels][:, None]

    @cached_property
    def centred(self) -> Floats:
        """The labels less their mean, so that a large class spreads no further than a small one."""
        return self.labels - self.known * (self.labels.sum(axis=0) / self.known.sum(axis=0))

    def clamped(self, estimates: Floats) -> Floats:
        """The labels where a view knows them, and else the estimates."""
        return self.labels + (1 - self.known) * estimates

    def out_of_fold(self, scores: Floats) -> Floats:
        """Held-out nodes × classes, each from the view that hides it."""
        return scores[self.held_out, self.hidden_in]

    def regressed(self, inputs: Floats) -> Floats:
        """Ridge regression from a few inputs a node to the class, trained in each view."""
        known_mean = (inputs * self.known).sum(axis=0) / self.known.sum(axis=0)
        inputs = (inputs - known_mean).swapaxes(0, 1)
        nodes = self.task.known
        seen = (inputs[:, nodes] * self.known[nodes].swapaxes(0, 1)).astype(np.float64)
        gram = seen.mT @ seen
        penalty = 0.2 * np.einsum("vii->v", gram) / gram.shape[1] + 1e-9
        gram += penalty[:, None, None] * np.eye(gram.shape[1])
        weights = np.linalg.solve(gram, seen.mT @ self.centred[nodes].swapaxes(0, 1))
        return (inputs @ weights.astype(np.float32)).swapaxes(0, 1)


def _with_a_classmate(task: Task) -> Ints:
    """A class's only known node cannot be predicted once it is hidden.

    Fitting weights to such nodes would favour the experts that are most wrong.
    """
    labels = task.labels[task.known]
    return task.known[np.bincount(labels)[labels] > 1]
