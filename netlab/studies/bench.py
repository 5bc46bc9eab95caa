"""What one job of a study runs its methods with."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from numpy.random import Generator

from netlab.experiment.trial import Trial, prepare
from netlab.graph.network import Network
from netlab.graph.task import Task
from netlab.methods import names
from netlab.methods.protocols import Beliefs, Estimate, Method, Watcher
from netlab.settings import Settings

Pulse: TypeAlias = Callable[[int], None]
"""Told at every iteration how many runs of a method have ended. It may raise, to end the job."""


@dataclass(eq=False)
class Bench:
    """A job's trials, each prepared only once, and its methods, which report to ``pulse``."""

    network: Network
    settings: Settings
    pulse: Pulse
    runs_ended: int = 0
    _trials: dict[bool, Trial] = field(default_factory=dict)

    def trial(self, features: bool) -> Trial:
        if features not in self._trials:
            self._trials[features] = prepare(self.network, self.settings, features=features)
        return self._trials[features]

    def method(self, settings: Settings) -> Method:
        return _Reporting(names.build_method(settings), self)


@dataclass(frozen=True, eq=False)
class _Reporting:
    """A method that reports wherever it is run, inside a cross-validation too."""

    method: Method
    bench: Bench

    @property
    def reads_features(self) -> bool:
        return self.method.reads_features

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        def report(step: int, most: int, beliefs: Beliefs) -> None:
            self.bench.pulse(self.bench.runs_ended)
            watch(step, most, beliefs)

        estimate = self.method.run(task, rng, report)
        self.bench.runs_ended += 1
        self.bench.pulse(self.bench.runs_ended)
        return estimate
