"""What a method is, what its parts are, and what they hand back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeAlias

from numpy.random import Generator

from netlab._basics.arrays import Floats, Ints
from netlab.evaluation.metrics import Validation
from netlab.graph.task import Task


class Beliefs(NamedTuple):
    """Class scores for some unknown nodes, one row each, in proportion to their probabilities.

    A node that is left out, or whose row is zero, has no evidence. ``labels`` is for methods that
    settle ties in their own way.
    """

    nodes: Ints
    scores: Floats
    labels: Ints | None = None


Watcher: TypeAlias = Callable[[int, int, Beliefs], None]
"""Told after an iteration: its number, the most that there will be, and the state it left."""


class RelationalModel(Protocol):
    """A trained relational classifier."""

    def predict(self, class_vectors: Floats, nodes: Ints) -> Floats:
        """Probabilities for these nodes, given their class vectors. Zeros mean no estimate."""


class LastStep(NamedTuple):
    """The neighbours' state that the last estimates came from, and the β that they were given.

    ``beta`` is None where the answer counts samples, and so is no single estimate. ``rescaled``
    says that class mass normalisation came after.
    """

    inputs: Beliefs
    beta: float | None
    rescaled: bool = False


class Selection(NamedTuple):
    """The features kept, best first (None for all), and the nodes whose edges were removed."""

    share: float
    threshold: float
    features: Ints | None
    removed: Ints


class Reliance(NamedTuple):
    """What a blend of experts relied on.

    Attributes:
        experts: each expert's weight.
        edge_types: each type's share of the graph that the experts saw.
        edge_factors: what each type's weights were multiplied by, for that share.
        support: nodes × experts, each expert's part in the log odds of the node's likeliest class.
    """

    experts: dict[str, float]
    edge_types: dict[str, float]
    edge_factors: dict[str, float]
    support: Floats


@dataclass(frozen=True, eq=False)
class Estimate:
    """A method's answer, with what it can tell of how that came about and how good it is."""

    beliefs: Beliefs
    iterations: int = 1
    converged: bool = True
    model: RelationalModel | None = None
    last_step: LastStep | None = None
    selection: Selection | None = None
    reliance: Reliance | None = None
    validation: Validation | None = None
    remarks: tuple[str, ...] = ()


class Method(Protocol):
    """Anything that predicts the unknown labels of a task."""

    @property
    def reads_features(self) -> bool:
        """Whether the task should carry the features."""

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        """Predict, taking all randomness from ``rng``."""


class LocalClassifier(Protocol):
    """Estimates a node's class from the node alone (M&P's M_L)."""

    @property
    def reads_features(self) -> bool:
        """Whether its estimates differ between nodes."""

    def estimate(self, task: Task, rng: Generator) -> Floats:
        """Nodes × classes, or one row for all nodes. Zeros mean no estimate."""


class RelationalClassifier(Protocol):
    """Learns to estimate a node's class from its neighbours' (M&P's M_R)."""

    @property
    def reads_features(self) -> bool:
        """Whether it uses a node's own features too."""

    def train(self, task: Task, rng: Generator) -> RelationalModel:
        """Learn from the known nodes and their known neighbours."""


class Problem(NamedTuple):
    """What collective inference is given: the nodes to infer, and a start for every node."""

    task: Task
    model: RelationalModel
    nodes: Ints
    start: Floats


class Inference(Protocol):
    """Makes the estimates of linked unknown nodes agree with each other."""

    def infer(self, problem: Problem, rng: Generator, watch: Watcher) -> Estimate:
        """Apply the model until the iterations are spent or nothing changes."""


def unwatched(step: int, most: int, beliefs: Beliefs) -> None:
    """The watcher of a run that nobody looks at."""
