"""Estimate a method's accuracy from the known labels alone, by hiding some at a time."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from netlab._basics.progress import Progress
from netlab.evaluation.metrics import Validation
from netlab.evaluation.splits import folds
from netlab.graph.task import Task
from netlab.methods.collective import run
from netlab.methods.protocols import Method
from netlab.methods.snapshot import snapshot

FOLDS = 10


def cross_validate(
    task: Task,
    method: Method,
    rng: Generator,
    count: int = FOLDS,
    progress: Progress | None = None,
) -> Validation:
    """Predict each of ``count`` stratified folds of the known nodes from the others."""
    truth = task.labels[task.known]
    # A fold that would hide every label cannot be run, and keeps these guesses from the prior.
    predicted = np.zeros_like(truth)
    probabilities = np.tile(task.prior, (len(truth), 1))
    informed = np.zeros(len(truth), bool)
    parts = folds(truth, count, rng)
    for done, (part, stream) in enumerate(zip(parts, rng.spawn(len(parts)), strict=True)):
        if progress:
            progress(done, len(parts))
        hidden = task.known[part]
        if len(hidden) < len(truth):
            rest = task.hiding(hidden)
            estimate = run(method, rest, stream)
            state = snapshot(rest, estimate.beliefs, hidden, len(task.classes))
            probabilities[part], predicted[part], informed[part] = state
    return Validation(task.known, truth, predicted, probabilities, informed)


def without_links(task: Task) -> Task:
    """The same task with no edges: what is left for a method is the prior and any features."""
    return replace(task, layers={})
