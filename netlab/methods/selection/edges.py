"""Choose the edge types for a method: by cross-validating it on each, or by a score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from netlab._basics.arrays import Sparse
from netlab._basics.progress import Progress
from netlab.evaluation.metrics import Validation
from netlab.graph.task import Task
from netlab.homophily.edge_scores import EdgeTypes, choose_by_score, coverage, only
from netlab.methods.protocols import Estimate, Method, Watcher
from netlab.methods.validation import FOLDS, cross_validate

BY_VALIDATION = "cv"
"""The value of ``choose_edges`` that cross-validates the method."""

_MANY_LABELS = 5_000
"""From this many known labels, three folds rank the edge types as well as ten."""


@dataclass(frozen=True)
class EdgeRanking:
    """How a method did on each choice of edge types, with the known labels hidden a fold at a time.

    Attributes:
        accuracy: that of each choice that was tried.
        tied: the choices that the most accurate one does not clearly beat, itself included. Those
            of fewest types come first, then the most accurate, then those that cover most nodes.
        improvements: those of the tied that clearly beat the types in use, in the same order.
        known: the number of known labels.
        base_rate: the share of them in the largest class.
        beats_guessing: whether the most accurate choice clearly beats always guessing that class.
    """

    accuracy: Mapping[EdgeTypes, float]
    tied: tuple[EdgeTypes, ...]
    improvements: tuple[EdgeTypes, ...]
    known: int
    base_rate: float
    beats_guessing: bool

    @property
    def recommended(self) -> EdgeTypes:
        """The simplest choice that is not clearly beaten."""
        return self.tied[0]


def rank_edges(
    task: Task,
    method: Method,
    rng: Generator,
    in_use: EdgeTypes = (),
    progress: Progress | None = None,
) -> EdgeRanking:
    """Cross-validate a method on each of the task's edge types, and on the best ones together.

    The next best type is added for as long as that raises the accuracy. The types ``in_use`` are
    tried together too. Every choice has the same folds, so that they compare node by node.
    A choice, like ``in_use``, lists its types in the task's order.
    """
    seed = rng.integers(2**63)
    folds = FOLDS if len(task.known) < _MANY_LABELS else 3
    most_choices = 2 * len(task.layers) - 1 + (len(in_use) > 1)
    validations: dict[EdgeTypes, Validation] = {}
    merit: dict[EdgeTypes, tuple[float, float]] = {}

    def report(done: int, total: int) -> None:
        if progress:
            progress(len(validations) * total + done, most_choices * total)

    def accuracy_on(names: Sequence[str]) -> float:
        choice = tuple(name for name in task.layers if name in names)
        if choice not in validations:
            narrowed = only(task, choice)
            same_folds = np.random.default_rng(seed)
            validations[choice] = cross_validate(narrowed, method, same_folds, folds, report)
            merit[choice] = (float(validations[choice].right.mean()), coverage(narrowed))
        return merit[choice][0]

    best_first = sorted(task.layers, key=lambda name: accuracy_on([name]), reverse=True)
    for count in range(1, len(best_first)):
        if accuracy_on(best_first[: count + 1]) <= accuracy_on(best_first[:count]):
            break
    if in_use:
        accuracy_on(in_use)

    ranked = sorted(merit, key=merit.__getitem__, reverse=True)
    leader = validations[ranked[0]]
    tied = [choice for choice in ranked if not leader.beats(validations[choice].right)]
    tied.sort(key=len)
    improvements = [
        choice for choice in tied if in_use and validations[choice].beats(validations[in_use].right)
    ]
    return EdgeRanking(
        accuracy={choice: accuracy for choice, (accuracy, _) in merit.items()},
        tied=tuple(tied),
        improvements=tuple(improvements),
        known=len(task.known),
        base_rate=float(task.prior[0]),
        beats_guessing=leader.beats(leader.truth == 0),
    )


def choose(
    task: Task, by: str, method: Method, rng: Generator, progress: Progress | None = None
) -> dict[str, Sparse]:
    """Those of the task's edge types that a value of ``choose_edges`` picks for a method."""
    if len(task.layers) < 2:
        return dict(task.layers)
    if by == BY_VALIDATION:
        names = rank_edges(task, method, rng, progress=progress).recommended
    else:
        names = choose_by_score(task, by)
    return {name: task.layers[name] for name in names}


@dataclass(frozen=True, eq=False)
class ChoosingEdges:
    """Chooses edges anew in each fold, since a choice that saw the held-out labels would suit them."""

    method: Method
    by: str

    @property
    def reads_features(self) -> bool:
        return self.method.reads_features

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        layers = choose(task, self.by, self.method, rng)
        return self.method.run(replace(task, layers=layers), rng, watch)
