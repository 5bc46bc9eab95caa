"""Choose the edge types as a part of a method."""

from dataclasses import dataclass, replace

from numpy.random import Generator

from netlab.graph.task import Task
from netlab.homophily.edge_scores import choose
from netlab.methods.protocols import Estimate, Method, Watcher


@dataclass(frozen=True, eq=False)
class ChoosingEdges:
    """Chooses edges anew in each fold, since a choice that saw the held-out labels would suit them."""

    method: Method
    by: str

    @property
    def reads_features(self) -> bool:
        return self.method.reads_features

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        return self.method.run(replace(task, layers=choose(task, self.by)), rng, watch)
