"""A method assembled from a local classifier, a relational classifier and collective inference."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from netlab._basics.arrays import Floats, Mask
from netlab.graph.task import Task
from netlab.methods.engine.models import with_evidence
from netlab.methods.local import Logistic, Supplied
from netlab.methods.protocols import (
    Beliefs,
    Estimate,
    Inference,
    LocalClassifier,
    Method,
    Problem,
    RelationalClassifier,
    RelationalModel,
    Watcher,
    unwatched,
)


@dataclass(frozen=True, eq=False)
class Collective:
    """NetKit's core routine (Macskassy and Provost 2007, Table 2).

    The local classifier gives the starting state, which inference soon forgets. With ``evidence``
    every relational estimate is also multiplied by P(c | features) / P(c). By default that is on
    where the local classifier reads features and the relational one does not.
    """

    local: LocalClassifier
    relational: RelationalClassifier
    inference: Inference
    evidence: bool | None = None

    @property
    def reads_features(self) -> bool:
        return self.local.reads_features or self.relational.reads_features

    @property
    def keeps_evidence(self) -> bool:
        if self.evidence is None:
            return self.local.reads_features and not self.relational.reads_features
        return self.evidence

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        start = self.local.estimate(task, rng)
        model = self.relational.train(task, rng)
        if self.keeps_evidence and start.any():
            model = with_evidence(model, _log_evidence(task, start))

        estimate = self.inference.infer(self._problem(task, model, start), rng, watch)
        return replace(estimate, model=model)

    def _problem(self, task: Task, model: RelationalModel, start: Floats) -> Problem:
        """The nodes to infer are those with a path to a label, or with features that are read."""
        if not self.reads_features:
            return Problem(task, model, task.unknown(task.reachable), start)
        content = _with_content(task, self.local, start)
        return Problem(task, model, task.unknown(task.reachable | content), start, content)


@dataclass(frozen=True, eq=False)
class ContentOnly:
    """A local classifier by itself: the baseline that ignores the links."""

    local: LocalClassifier

    @property
    def reads_features(self) -> bool:
        return self.local.reads_features

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        fitted = None
        if isinstance(self.local, Logistic):  # Its weights are kept, to explain a prediction.
            fitted = self.local.fit(task)
            estimates = self.local.predict(task, fitted)
        else:
            estimates = self.local.estimate(task, rng)
        informed = self.reads_features & _with_content(task, self.local, estimates)
        nodes = task.unknown(informed)
        everyone = np.broadcast_to(estimates, (len(task), len(task.classes)))
        return Estimate(Beliefs(nodes, everyone[nodes]), reads_links=False, feature_weights=fitted)


def run(method: Method, task: Task, rng: Generator, watch: Watcher = unwatched) -> Estimate:
    """Run a method, unless only one class is known.

    Then every node would get that class whatever its links and features, so none has evidence.
    """
    if len(task.classes) == 1:
        return Estimate(Beliefs(np.empty(0, np.intp), np.empty((0, 1))))
    return method.run(task, rng, watch)


def _log_evidence(task: Task, estimates: Floats) -> Floats:
    """log(P(c | features) / P(c)), nodes × classes. It is 0 for a node with no local estimate."""
    ratios = np.where(estimates.any(axis=-1, keepdims=True), estimates / task.prior, 1)
    logs = np.log(np.maximum(ratios, 1e-300))
    return np.broadcast_to(logs, (len(task), len(task.classes)))


def _with_content(task: Task, local: LocalClassifier, estimates: Floats) -> Mask:
    """The nodes that have features, or probabilities that the user supplied."""
    if isinstance(local, Supplied) or task.features is None:
        return np.broadcast_to(estimates.any(axis=-1), len(task))
    return task.features.described
