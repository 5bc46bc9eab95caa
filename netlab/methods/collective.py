"""A method assembled from a local classifier, a relational classifier and collective inference."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from netlab._basics.arrays import Floats, Mask
from netlab.graph.task import Task
from netlab.methods.engine.kernels import Aggregate
from netlab.methods.engine.models import with_evidence
from netlab.methods.inference import RelaxationLabeling
from netlab.methods.local import ClassPrior, Supplied
from netlab.methods.protocols import (
    Beliefs,
    Estimate,
    Inference,
    LocalClassifier,
    Method,
    Problem,
    RelationalClassifier,
    Watcher,
    unwatched,
)
from netlab.methods.relational import WeightedVote


@dataclass(frozen=True, eq=False)
class Collective:
    """NetKit's core routine (Macskassy and Provost 2007, Table 2).

    The local classifier gives the starting state, which inference soon forgets. With ``evidence``
    every relational estimate is also multiplied by the local probabilities over the prior. By
    default that is on where the local classifier reads features and the relational one does not.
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
            odds = np.where(start.any(axis=-1, keepdims=True), start / task.prior, 1)
            logs = np.log(np.maximum(odds, 1e-300))
            model = with_evidence(model, np.broadcast_to(logs, (len(task), len(task.classes))))

        informed = task.reachable
        if self.reads_features:
            informed = informed | _described(task, self.local, start)
        nodes = task.unknown(informed)
        estimate = self.inference.infer(Problem(task, model, nodes, start), rng, watch)
        remarks: tuple[str, ...] = ()
        if (
            getattr(model, "aggregate", None) == Aggregate.COUNT
            and 0 < task.adjacency.data.max(initial=0) < 0.1
        ):
            remarks = (
                "This method takes weights as counts, and these are all under 0.1. Scale them up",
            )
        return replace(estimate, model=model, remarks=remarks)


@dataclass(frozen=True, eq=False)
class ContentOnly:
    """A local classifier by itself: the baseline that ignores the links."""

    local: LocalClassifier

    @property
    def reads_features(self) -> bool:
        return self.local.reads_features

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        estimates = self.local.estimate(task, rng)
        informed = self.reads_features & _described(task, self.local, estimates)
        nodes = task.unknown(informed)
        everyone = np.broadcast_to(estimates, (len(task), len(task.classes)))
        return Estimate(Beliefs(nodes, everyone[nodes]))


def run(method: Method, task: Task, rng: Generator, watch: Watcher = unwatched) -> Estimate:
    """Run a method. With one class there is nothing to learn, so no method need handle that."""
    if len(task.classes) == 1:
        method = Collective(ClassPrior(), WeightedVote(), RelaxationLabeling(1))
    return method.run(task, rng, watch)


def _described(task: Task, local: LocalClassifier, estimates: Floats) -> Mask:
    """The nodes of which there is something to read."""
    if isinstance(local, Supplied) or task.features is None:
        return np.broadcast_to(estimates.any(axis=-1), len(task))
    return task.features.described
