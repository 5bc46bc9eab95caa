"""Estimate a method's accuracy from the known labels alone, by hiding some at a time."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from netlab import metrics
from netlab.arrays import Floats, Ints, Mask
from netlab.history import snapshot
from netlab.methods.collective import run
from netlab.methods.protocols import Method
from netlab.splits import folds
from netlab.task import Task

FOLDS = 10


@dataclass(frozen=True, eq=False)
class Validation:
    """What was predicted for each known node while it was hidden, in the task's classes."""

    truth: Ints
    predicted: Ints
    probabilities: Floats
    informed: Mask

    @property
    def right(self) -> Mask:
        return self.truth == self.predicted

    @property
    def scores(self) -> metrics.Scores:
        return metrics.score(self.truth, self.predicted, self.probabilities)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the accuracy."""
        count, share, z = len(self.truth), self.right.mean(), 1.96
        centre = share + z**2 / (2 * count)
        reach = z * np.sqrt(share * (1 - share) / count + z**2 / (4 * count**2))
        return (centre - reach) / (1 + z**2 / count), (centre + reach) / (1 + z**2 / count)

    def beats(self, rival_right: Mask) -> bool:
        """Whether it is right more often than a rival, by a one-sided sign test at about 5%."""
        wins, losses = (
            int(np.sum(self.right & ~rival_right)),
            int(np.sum(~self.right & rival_right)),
        )
        return bool(wins - losses > 1.64 * np.sqrt(wins + losses))


def cross_validate(
    task: Task,
    method: Method,
    rng: Generator,
    count: int = FOLDS,
    progress: Callable[[int, int], None] | None = None,
) -> Validation:
    """Predict each of ``count`` stratified folds of the known nodes from the others."""
    truth, classes = task.labels[task.known], len(task.classes)
    outcome = Validation(
        truth,
        np.zeros_like(truth),
        np.tile(task.prior, (len(truth), 1)),
        np.zeros(len(truth), bool),
    )
    parts = folds(truth, count, rng)
    for done, (part, stream) in enumerate(zip(parts, rng.spawn(len(parts)), strict=True)):
        if progress:
            progress(done, len(parts))
        hidden = task.known[part]
        if len(hidden) < len(truth):
            rest = task.hiding(hidden)
            estimate = run(method, rest, stream)
            state = snapshot(rest, estimate.beliefs, hidden, classes)
            outcome.probabilities[part], outcome.predicted[part], outcome.informed[part] = state
    return outcome


def without_links(task: Task) -> Task:
    """The same task with no edges: what is left for a method is the prior and any features."""
    return replace(task, layers={})
