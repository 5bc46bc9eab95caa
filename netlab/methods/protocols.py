"""What a method is, what its parts are, and what they hand back.

To write a method of your own, follow ``Method``. To write one part and have ``netlab.assemble``
supply the other two, follow ``LocalClassifier``, ``RelationalClassifier`` or ``Inference``. These
are protocols, so there is nothing to inherit from.

Each is given a ``netlab.graph.task.Task``: the graph, the known labels and perhaps features. Nodes
are numbered from 0, and every array of class scores has its columns in the order of
``task.classes``. A row of zeros always means "no estimate".

References:
    Macskassy and Provost 2007 (M&P), Classification in Networked Data: A Toolkit and a Univariate
    Case Study, JMLR 8. Its Table 2 puts the three parts together.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, Protocol, TypeAlias

from numpy.random import Generator

from netlab._basics.arrays import Floats, Ints, Mask
from netlab.evaluation.outlook import Outlook
from netlab.graph.task import Task


class Beliefs(NamedTuple):
    """Class scores for some of the unknown nodes.

    A node that is left out, or whose row is zero, gets the class prior and is marked as having no
    evidence.

    Attributes:
        nodes: the nodes that the rows are about, in any order.
        scores: ``len(nodes)`` × classes. Each row is in proportion to the node's probabilities,
            and need not sum to 1. Columns past the last class are ignored.
        labels: the class chosen for each node, for a method that settles ties in its own way.
            By default it is the first class with the highest score.

    Examples:
        Node 4 is three times as likely to be of the first class as of the second:

        >>> import numpy as np
        >>> beliefs = Beliefs(nodes=np.array([4]), scores=np.array([[3.0, 1.0]]))
    """

    nodes: Ints
    scores: Floats
    labels: Ints | None = None


Watcher: TypeAlias = Callable[[int, int, Beliefs], None]
"""What an iterative method calls as ``watch(step, most, beliefs)``, to report its progress.

``step`` is the number of iterations done, 0 for the starting state, and ``most`` is the most that
there will be. The calls drive progress bars and the animation, and let the user interrupt a run.
"""


def unwatched(step: int, most: int, beliefs: Beliefs) -> None:
    """A ``Watcher`` that does nothing."""


class RelationalModel(Protocol):
    """A trained relational classifier, as ``RelationalClassifier.train`` returns it."""

    def predict(self, class_vectors: Floats, nodes: Ints) -> Floats:
        """Estimate the classes of some nodes from their neighbours'.

        Args:
            class_vectors: ``len(nodes)`` × classes. Each row is the sum of the class distributions
                of a node's neighbours, weighted by its edges to them.
            nodes: the nodes that the rows are about, for a model that also reads their features.

        Returns:
            Probabilities, ``len(nodes)`` × classes. A row of zeros leaves the node as it was.
        """


class LastStep(NamedTuple):
    """The last step of inference, from which a prediction is explained.

    Attributes:
        inputs: the neighbours' beliefs that the last estimates were computed from.
        beta: the weight of those estimates against the ones before. None if the answer is a count
            of samples, and so is no single estimate.
        rescaled: whether class mass normalisation came afterwards.
    """

    inputs: Beliefs
    beta: float | None
    rescaled: bool = False


class Selection(NamedTuple):
    """What feature and node selection left for the method.

    Attributes:
        share: the share of the feature columns that was asked for.
        threshold: the score that a node needed to keep its edges.
        features: the columns that were kept, best first, or None for all.
        removed: the nodes that lost their edges.
    """

    share: float
    threshold: float
    features: Ints | None
    removed: Ints


class Source(Enum):
    """What an expert's opinion of a node rests on."""

    CLASS_SIZES = auto()
    NEIGHBOURS = auto()
    """The labels of the nodes that it is linked to."""
    SURROUNDINGS = auto()
    """Labels further away, which reach it along paths or through shared neighbours."""
    FEATURES = auto()
    NEARBY_FEATURES = auto()
    POSITION = auto()
    """Its place in the graph, such as its number of links, whatever the labels."""


class Reliance(NamedTuple):
    """What a blend of experts, such as ``auto``, relied on.

    Attributes:
        experts: each expert's weight.
        edge_types: each type's share of the graph that the experts saw.
        edge_factors: what each type's weights were multiplied by, to give it that share.
        support: each expert's part in the log odds of each node's likeliest class.
        sources: what each part of the ``support`` rests on.
        scores: nodes × classes, the experts' weighted sum, from which the probabilities came before
            they were tempered.
    """

    experts: dict[str, float]
    edge_types: dict[str, float]
    edge_factors: dict[str, float]
    support: dict[str, Floats]
    sources: dict[str, Source]
    scores: Floats


class FeatureWeights(NamedTuple):
    """A regression on the scaled features: a node's scores are its features · weights + intercepts."""

    weights: Floats
    intercepts: Floats


@dataclass(frozen=True, eq=False)
class Estimate:
    """A method's answer. Only ``beliefs`` is required; see ``Method`` for an example.

    Attributes:
        beliefs: the final class scores.
        iterations: how many iterations ran.
        converged: whether the scores had stopped changing.
        model: the trained relational classifier, if there is one.
        last_step: what is needed, with ``model``, to show how a node's scores were computed.
        selection: the features and nodes that were selected, if any were.
        reliance: the weights of a blend of experts.
        outlook: the method's own predictions for hidden known nodes. Without them, netlab
            validates the method when it needs to estimate its accuracy.
        remarks: sentences for the user, with no final full stop.
        reads_links: False if the links played no part.
        feature_weights: the model of a method that is only a regression on the features.
        why_no_evidence: what is true of a node that got no scores, though it has a path to a label.
    """

    beliefs: Beliefs
    iterations: int = 1
    converged: bool = True
    model: RelationalModel | None = None
    last_step: LastStep | None = None
    selection: Selection | None = None
    reliance: Reliance | None = None
    outlook: Outlook | None = None
    remarks: tuple[str, ...] = ()
    reads_links: bool = True
    feature_weights: FeatureWeights | None = None
    why_no_evidence: str = "the known labels had no effect on its estimate"


class Method(Protocol):
    """Anything that predicts the unknown labels of a task.

    Examples:
        >>> import netlab
        >>> class KnownNeighboursVote:
        ...     reads_features = False
        ...
        ...     def run(self, task, rng, watch):
        ...         nodes = task.unknown(task.reachable)
        ...         return Estimate(Beliefs(nodes, task.class_vectors(nodes)))
        >>> result = netlab.classify(netlab.load("karate"), KnownNeighboursVote(), ratio=0.5)
        >>> result.scores.accuracy > 0.8
        True
    """

    @property
    def reads_features(self) -> bool:
        """Whether the task should carry the node features. A class attribute will do."""

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        """Predict the unknown labels.

        Args:
            task: the graph and the known labels, which are of at least two classes.
            rng: the source of all randomness, so that a seed fixes the result.
            watch: to be called after each iteration, if the method has any.

        Returns:
            Class scores for the unknown nodes.
        """


class LocalClassifier(Protocol):
    """Estimates a node's class from the node alone, as the start of inference (M&P's M_L).

    Examples:
        >>> import netlab
        >>> import numpy as np
        >>> class LargestClass:
        ...     reads_features = False
        ...
        ...     def estimate(self, task, rng):
        ...         return np.eye(len(task.classes))[0]
        >>> method = netlab.assemble(LargestClass(), "wvrn", "rl")
        >>> netlab.classify(netlab.load("karate"), method, ratio=0.5).scores.accuracy > 0.8
        True
    """

    @property
    def reads_features(self) -> bool:
        """Whether it reads the node features, so that its estimates differ between nodes."""

    def estimate(self, task: Task, rng: Generator) -> Floats:
        """Learn from the known nodes, and estimate the class of every node.

        Args:
            task: the known labels, and the features if ``reads_features`` is true.
            rng: the source of all randomness.

        Returns:
            Probabilities, nodes × classes, or a single vector that holds for all nodes.
        """


class RelationalClassifier(Protocol):
    """Learns to estimate a node's class from its neighbours' classes (M&P's M_R).

    Examples:
        One object can be both the classifier and its model:

        >>> import netlab
        >>> class SquaredVote:
        ...     reads_features = False
        ...
        ...     def train(self, task, rng):
        ...         return self
        ...
        ...     def predict(self, class_vectors, nodes):
        ...         squares = class_vectors**2
        ...         return squares / squares.sum(axis=1, keepdims=True).clip(1e-12)
        >>> method = netlab.assemble("prior", SquaredVote(), "rl")
        >>> netlab.classify(netlab.load("karate"), method, ratio=0.5).scores.accuracy > 0.8
        True
    """

    @property
    def reads_features(self) -> bool:
        """Whether it uses a node's own features too."""

    def train(self, task: Task, rng: Generator) -> RelationalModel:
        """Learn from the known nodes and their known neighbours.

        Args:
            task: its ``class_vectors(task.known)`` are the inputs to learn from, and its
                ``labels[task.known]`` the classes.
            rng: the source of all randomness.

        Returns:
            The model that inference will apply.
        """


class Problem(NamedTuple):
    """What collective inference is given.

    Attributes:
        task: the graph and the known labels.
        model: the trained relational classifier.
        nodes: the unknown nodes to infer, in ascending order.
        start: the local classifier's probabilities: nodes × classes for all the task's nodes, or
            a single vector that holds for all.
        content: the nodes that have features which the method reads, or None if it reads none.
    """

    task: Task
    model: RelationalModel
    nodes: Ints
    start: Floats
    content: Mask | None = None


class Inference(Protocol):
    """Collective inference: makes the estimates of linked unknown nodes agree with each other.

    Examples:
        >>> import netlab
        >>> class KnownNeighboursOnly:
        ...     def infer(self, problem, rng, watch):
        ...         task, model, nodes, *_ = problem
        ...         scores = model.predict(task.class_vectors(nodes), nodes)
        ...         return Estimate(Beliefs(nodes, scores))
        >>> method = netlab.assemble("none", "wvrn", KnownNeighboursOnly())
        >>> netlab.classify(netlab.load("karate"), method, ratio=0.5).scores.accuracy > 0.8
        True
    """

    def infer(self, problem: Problem, rng: Generator, watch: Watcher) -> Estimate:
        """Apply the model until the iterations are spent or nothing changes.

        Args:
            problem: the task, the model, the nodes to infer and their starting state.
            rng: the source of all randomness.
            watch: to be called with the starting state, and after each iteration.

        Returns:
            Class scores for ``problem.nodes``, the number of iterations, and whether they converged.
        """
