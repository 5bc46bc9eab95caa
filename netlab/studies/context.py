"""What the methods of one job share: the prepared trials, and the reporting of progress."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from numpy.random import Generator

from netlab.experiment.trial import Trial, prepare
from netlab.graph.network import Network
from netlab.graph.task import Task
from netlab.methods import names
from netlab.methods.protocols import Beliefs, Estimate, Method, Watcher
from netlab.methods.selection.edges import BY_VALIDATION
from netlab.settings import Settings

ProgressCallback: TypeAlias = Callable[[int], None]
"""Called at every iteration with the number of method runs finished. It may raise to stop the job."""


@dataclass(eq=False)
class JobContext:
    """Supplies a running job with its trials and its methods."""

    network: Network
    settings: Settings
    on_progress: ProgressCallback
    finished_runs: int = 0
    _trials: dict[bool, Trial] = field(default_factory=dict)

    def trial(self, settings: Settings) -> Trial:
        """The trial for the settings' method. Methods share one, unless each chooses its edges."""
        features = names.build_method(settings).reads_features
        if settings.choose_edges == BY_VALIDATION:
            return prepare(self.network, settings, features=features, progress=self._still_working)
        if features not in self._trials:
            self._trials[features] = prepare(self.network, self.settings, features=features)
        return self._trials[features]

    def method(self, settings: Settings) -> Method:
        """The method that the settings name, wrapped so that it calls ``on_progress``."""
        return _ReportingMethod(names.build_method(settings), self)

    def _still_working(self, done: int, total: int) -> None:
        self.on_progress(self.finished_runs)


@dataclass(frozen=True, eq=False)
class _ReportingMethod:
    """A method that reports its progress wherever it runs, even inside a cross-validation."""

    method: Method
    context: JobContext

    @property
    def reads_features(self) -> bool:
        return self.method.reads_features

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        context = self.context

        def report(step: int, most: int, beliefs: Beliefs) -> None:
            context.on_progress(context.finished_runs)
            watch(step, most, beliefs)

        estimate = self.method.run(task, rng, report)
        context.finished_runs += 1
        context.on_progress(context.finished_runs)
        return estimate
