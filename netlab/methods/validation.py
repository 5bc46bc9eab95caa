"""Estimate a method's accuracy from the known labels alone, by hiding some at a time."""

import math
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from netlab._basics.arrays import Ints
from netlab._basics.progress import Progress
from netlab.evaluation.holdouts import Holdout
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
    if len(truth) == 1:  # Hiding the only label would leave nothing to learn from.
        return Validation(task.known, truth, truth, task.prior[None], np.zeros(1, bool))
    parts = folds(truth, count, rng)
    predictions = []
    for done, (part, stream) in enumerate(zip(parts, rng.spawn(len(parts)), strict=True)):
        if progress:
            progress(done, len(parts))
        hidden = task.known[part]
        predictions.append(
            predict_hidden(task, Holdout(task.hiding(hidden), hidden), method, stream)
        )
    joined = Validation.join(predictions)
    return joined[np.argsort(joined.nodes)]


def self_validate(
    task: Task, method: Method, nodes: Ints, rng: Generator, progress: Progress | None = None
) -> Validation:
    """Predict these known nodes with a method that hides labels itself, and so mostly in one run.

    Those that it did not hide are hidden here, a fifth of the labels at a time at most.
    """
    outlook = run(method, task, rng).outlook
    predictions = [outlook.at_random] if outlook else []
    rest = np.setdiff1d(nodes, outlook.at_random.nodes if outlook else [])
    parts = folds(task.labels[rest], math.ceil(5 * len(rest) / len(task.known)), rng)
    for done, part in enumerate(parts):
        if progress:
            progress(done, len(parts))
        hidden = rest[part]
        predictions.append(predict_hidden(task, Holdout(task.hiding(hidden), hidden), method, rng))
    joined = Validation.join(predictions)
    return joined[np.argsort(joined.nodes)]


def predict_hidden(task: Task, holdout: Holdout, method: Method, rng: Generator) -> Validation:
    """Run a method on what is left of a task, and give its predictions for the hidden nodes."""
    rest, hidden = holdout
    state = snapshot(rest, run(method, rest, rng).beliefs, hidden, len(task.classes))
    return Validation(hidden, task.labels[hidden], state.codes, state.probabilities, state.informed)


def without_links(task: Task) -> Task:
    """The same task with no edges: what is left for a method is the prior and any features."""
    return replace(task, layers={})
