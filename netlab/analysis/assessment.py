"""How far to trust the predictions for a network whose missing labels are really missing."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from netlab._basics.arrays import Ints, Mask
from netlab._basics.errors import NetlabError, counted
from netlab._basics.progress import Progress
from netlab.analysis import rare
from netlab.evaluation.lift import LEAST_MEMBERS, Lift, ranks_higher
from netlab.evaluation.metrics import Validation
from netlab.evaluation.outlook import Outlook
from netlab.experiment.result import Result
from netlab.experiment.trial import Stream, Trial
from netlab.graph.task import Task
from netlab.methods.rehearsal import rehearse
from netlab.methods.selection.edges import ChoosingEdges
from netlab.methods.validation import FOLDS, cross_validate, self_validate, without_links

_LARGE = 200_000
"""From this many nodes, there are three folds in place of ten."""

_FEW_LABELS = 20
_UNCHECKED_SIZE = 10
_LEAST_PER_CLASS = 3

_ON_A_LIST = (
    "The check hides a fifth of the list at a time. It holds for the members that nobody has listed "
    "only if they are like the listed ones."
)


@dataclass(frozen=True, eq=False, repr=False)
class Assessment:
    """How far to trust a result's predictions, judged from its known labels alone.

    Get one from ``netlab.assess``. ``str`` gives it in sentences.

    Attributes:
        trial: the trial that the result came from.
        outlook: the method's predictions for hidden known nodes, weighted to stand for the others.
        unlinked: its predictions without the links, if it reads features.
        confidence: its mean confidence about the unknown nodes, if there are any.
        listed: if only one class is known, how that list's members ranked while they were hidden.
    """

    trial: Trial
    outlook: Outlook
    unlinked: Validation | None
    confidence: float | None
    listed: Lift | None = None
    _lifts: dict[Any, Lift | None] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Assessment: {self.estimate()}>"

    def __str__(self) -> str:
        return " ".join(self.sentences())

    @property
    def accuracy(self) -> float | None:
        """The share of the unknown nodes to expect to be right. None if the labels cannot tell."""
        return None if self._obstacle else self.outlook.accuracy

    @property
    def interval(self) -> tuple[float, float] | None:
        """The range in which that share should lie. None if the labels cannot tell."""
        return None if self._obstacle else self.outlook.interval

    @property
    def typical(self) -> bool:
        """Whether no difference was found between the labelled nodes and the others."""
        return not self.outlook.differences

    @property
    def unchecked(self) -> float:
        """The share of the unknown nodes that are unlike any node that the method could be tried on."""
        return self.outlook.unchecked

    @property
    def rare(self) -> Any | None:
        """The class that the finding ranks for, if one is rare or is the only one known."""
        return rare.rare_class(self.trial.task) if self.outlook.unknown else None

    def lift(self, target: Any = None) -> Lift | None:
        """What to expect of ``result.ranking(target)``.

        Args:
            target: a class. By default it is the ``rare`` one, or else the smallest.

        Returns:
            Its ``average_precision``, and the ``hits``, ``precision`` and ``recall`` of any
            ``top(k)``, each with a range. None if the labels cannot tell.

        Raises:
            NetlabError: if there is no such class.
        """
        classes = self.trial.task.classes
        if target is None:
            target = rare.usual_target(self.trial.task)
        self.trial.require_class(target)
        if len(classes) == 1:
            return self.listed if target in classes else None
        if target in classes and target not in self._lifts:
            self._lifts[target] = Lift.of(self.outlook, classes.index(target), target)
        return self._lifts.get(target)

    def flagged(self, target: Any, wanted: int | None = None) -> int:
        """How many nodes to flag from the top of a ranking: those wanted, or else a usual number."""
        lift = self.lift(target)
        return min(wanted or (lift.usual_size if lift else _UNCHECKED_SIZE), self.outlook.unknown)

    @property
    def links_help(self) -> bool:
        """Whether the method does clearly better than features alone, or than the largest class.

        With a rare class, it is whether that ranks clearly higher than by the features, or by chance.
        """
        if self._obstacle:
            return False
        if self.rare is None:
            return self.outlook.beats(self._rival_right)
        lift = self.lift()
        return lift is not None and lift.beats_chance and self._outranks_features()

    @property
    def nbytes(self) -> int:
        """About how much memory it takes."""
        return 6 * self.outlook.at_random.probabilities.nbytes + self.outlook.node_zones.nbytes

    def sentences(self, target: Any = None) -> list[str]:
        """All that there is to say, of the sentences below.

        With a ``target``, they are on its ranking, in place of that of any rare class.
        """
        said = [self.estimate(), self.quality(), self.verdict(), self.overconfidence()]
        if target not in (None, self.rare):
            lift = self.lift(target)
            ranking = [self.expectation(target), rare.quality(lift) if lift else ""]
            said = said + ranking if self.rare is None else ranking
        return [sentence for sentence in (*said, self.basis()) if sentence]

    def estimate(self) -> str:
        """A sentence on the accuracy to expect, or with a rare class on the top of its ranking."""
        if self.rare is not None:
            return self.expectation(self.rare)
        if self._obstacle:
            return f"The accuracy cannot be estimated {self._obstacle}."
        low, high = self.outlook.interval
        guessing = self.outlook.share_of(self._guess_right)
        nodes = "the predictions" if self.outlook.unknown else "predictions for further such nodes"
        return (
            f"Expect about {self.outlook.accuracy:.0%} of {nodes} to be right ({low:.0%} to "
            f"{high:.0%}), against {guessing:.0%} from guessing the largest class."
        )

    def expectation(self, target: Any, size: int | None = None) -> str:
        """A sentence on what the first ``size`` nodes of a class's ranking should hold."""
        if lift := self.lift(target):
            return rare.expectation(lift, size)
        if not self.outlook.unknown:
            return "Every label is known, so there is nothing to rank."
        if len(self.trial.task.classes) == 1:
            return (
                f"How good the ranking is cannot be estimated: that takes a list of {LEAST_MEMBERS} "
                "nodes, and as many others. It goes by nearness in the graph alone."
            )
        return (
            f"How good the ranking for {target!r} is cannot be told: that takes {LEAST_MEMBERS} "
            "known nodes of the class, and as many others, that are like the nodes to rank."
        )

    def quality(self) -> str:
        """With a rare class, a sentence on its average precision."""
        lift = None if self.rare is None else self.lift()
        return rare.quality(lift) if lift else ""

    def verdict(self) -> str:
        """A sentence on what the links add. It is empty if there are none, or no estimate."""
        if self._obstacle or not self.trial.task.adjacency.nnz:
            return ""
        rival = "guessing the largest class"
        if self.rare is not None:
            if not self.lift():
                return ""
            rival = "ranking by the features alone" if self.unlinked else "ranking by chance"
        elif self.unlinked:
            rival = f"the features alone, which give {self.outlook.share_of(self._rival_right):.0%}"
        if self.links_help:
            return f"The links help: this is clearly better than {rival}."
        if (known := len(self.trial.task.known)) < _FEW_LABELS:
            return f"{counted(known, 'label')} cannot show that the links help."
        return (
            f"The links do not help this method measurably: it is not clearly better than {rival}."
        )

    def basis(self) -> str:
        """How the labelled nodes compare with the others, and how the estimate allows for that."""
        if len(self.trial.task.classes) == 1:
            return _ON_A_LIST if self.listed else ""
        if self.typical:
            return "" if self._obstacle else " ".join(self._on_typical_labels())
        return " ".join(self._on_atypical_labels())

    def overconfidence(self) -> str:
        """A sentence on the method's confidence, if that is higher than its accuracy can be."""
        if (
            self.interval is None
            or self.confidence is None
            or self.confidence <= self.interval[1] + 0.05
        ):
            return ""
        return f"The method's confidence, {self.confidence:.0%} on average, overstates how often it is right."

    def _on_typical_labels(self) -> Iterator[str]:
        task = self.trial.task
        has_features = self.trial.network.features is not None
        hidden = counted(len(self.outlook.at_random.nodes), "known label")
        yield f"The estimate hides {hidden}, a few at a time."
        if min(len(task.known), self.outlook.unknown) >= _FEW_LABELS:
            traits = (
                "place in the graph and their features" if has_features else "place in the graph"
            )
            yield f"A test finds the labelled nodes typical of the others in their {traits}."
        elif self.outlook.unknown:
            yield "There are too few nodes to tell whether the labelled ones are typical."

    def _on_atypical_labels(self) -> Iterator[str]:
        outlook = self.outlook
        ways = "; they ".join(outlook.differences)
        yield f"The labelled nodes are not typical of the others: they {ways}."
        if self._obstacle:
            return
        yield (
            "So the estimate hides known labels where they are placed like the others, and has a wider "
            "range."
        )
        if self.rare is None:
            yield f"Hiding them at random would give {outlook.at_random.right.mean():.0%}."
        reasons = {
            "are further from the labels than a known node can be put": outlook.far,
            "have a number of edges, or features, that no labelled node has": outlook.unchecked
            - outlook.far,
        }
        if told := " or ".join(reason for reason, share in reasons.items() if share >= 0.005):
            yield f"{outlook.unchecked:.0%} of the nodes to predict lie beyond any check: they {told}."

    def contradicted(self) -> pd.DataFrame:
        """Known labels that the rest of the network speaks against, the clearest first."""
        validation = self.outlook.at_random
        rows = np.arange(len(validation.truth))
        p_label = validation.probabilities[rows, validation.truth]
        p_suggested = validation.probabilities[rows, validation.predicted]
        # A class's only known node cannot be predicted once it is hidden, so that is no sign.
        suspect = validation.informed & (p_suggested > 2 * p_label) & (self._class_sizes > 1)
        rows = rows[suspect]
        rows = rows[np.argsort(p_label[rows] - p_suggested[rows], kind="stable")]
        classes = pd.Index(self.trial.task.classes)
        return self.trial.network.identify(validation.nodes[rows]).assign(
            label=classes[validation.truth[rows]],
            p_label=p_label[rows],
            suggested=classes[validation.predicted[rows]],
            p_suggested=p_suggested[rows],
        )

    @property
    def _obstacle(self) -> str:
        """Why there can be no estimate, if there cannot."""
        if len(self.trial.task.classes) == 1:
            return "from labels of one class: nothing shows how many nodes are of another"
        task = self.trial.task
        if len(task.known) < _LEAST_PER_CLASS * len(task.classes):
            return f"from fewer than {_LEAST_PER_CLASS} labels a class: hiding one changes too much"
        if np.count_nonzero(np.bincount(task.labels[task.known]) > 1) < 2:
            return "until two classes have two known labels each"
        return ""

    @property
    def _class_sizes(self) -> Ints:
        """For each node of the random folds, the number of them in its class."""
        truth = self.outlook.at_random.truth
        return np.bincount(truth)[truth]

    @property
    def _guess_right(self) -> Mask:
        """Which rows of the outlook are of the class that should be largest among the unknown nodes."""
        truth = self.outlook.matched.truth
        return truth == np.bincount(truth, self.outlook.weights.sum(axis=0)).argmax()

    @property
    def _rival_right(self) -> Mask:
        if self.unlinked is None:
            return self._guess_right
        return np.where(
            self.outlook.disguised, self._guess_right, self._rows_of(self.unlinked).right
        )

    def _outranks_features(self) -> bool:
        """Whether the rare class ranks clearly higher than without the links, if that was tried."""
        if self.unlinked is None:
            return True
        task = self.trial.task
        code = task.classes.index(self.rare)
        by_features = self._rows_of(self.unlinked).probabilities[:, code]
        rival = np.where(self.outlook.disguised, task.prior[code], by_features)
        return ranks_higher(self.outlook, code, rival)

    def _rows_of(self, validation: Validation) -> Validation:
        """Its row for each row of the outlook."""
        return validation[np.searchsorted(validation.nodes, self.outlook.matched.nodes)]


def assess(result: Result, progress: Progress | None = None) -> Assessment:
    """Estimate how many of a result's predictions are right, from its known labels alone.

    It tests whether the labelled nodes are typical of the others, in their place in the graph and in
    their features. If they are, it cross-validates the method. If not, it tries the method on known
    nodes that are placed like the others, and widens the interval.

    Args:
        result: what ``netlab.classify`` returned, with any method.
        progress: called before each run of the method, with the runs done and the most to come.

    Returns:
        The ``accuracy`` to expect and its ``interval``, whether the labelled nodes are ``typical``,
        the share of nodes that are ``unchecked``, and whether the ``links_help``. If a class is
        ``rare``, its ``lift()`` says more than the accuracy does.

    Raises:
        NetlabError: if ``result`` is not a result.

    Examples:
        >>> import netlab
        >>> check = netlab.assess(netlab.classify(netlab.load("citations"), ratio=0.3))
        >>> check.typical, check.links_help
        (True, True)
        >>> low, high = check.interval
        >>> low < check.accuracy < high
        True
    """
    if not isinstance(result, Result):
        raise NetlabError("assess takes the result of netlab.classify.")
    trial = result.trial
    method = result.method
    task = trial.task
    outlook = result.estimate.outlook
    if by := trial.settings.choose_edges:
        method = ChoosingEdges(method, by)
        task = replace(task, layers=trial.candidates)
        outlook = None

    def validated(task: Task) -> Validation:
        count = FOLDS if len(task) < _LARGE else 3
        return cross_validate(task, method, Stream.FOLDS.generator(trial.settings), count, progress)

    validates_itself = outlook is not None
    if outlook is None:
        rng = Stream.REHEARSAL.generator(trial.settings)
        # The labelled nodes may differ in features that this method does not read.
        described = replace(task, features=task.features or trial.network.features)
        outlook = rehearse(
            described, method, result.estimate.beliefs, validated(task), rng, progress
        )
    if result.association:
        return Assessment(trial, outlook, None, None, _lift_of_list(result))
    if not (method.reads_features and task.features):
        unlinked = None
    elif validates_itself:
        rng = Stream.FOLDS.generator(trial.settings)
        unlinked = self_validate(without_links(task), method, outlook.matched.nodes, rng, progress)
    else:
        unlinked = validated(without_links(task))
    unknown = result.confidence[result.to_predict]
    return Assessment(trial, outlook, unlinked, float(unknown.mean()) if len(unknown) else None)


def _lift_of_list(result: Result) -> Lift | None:
    if result.association is None or (tried := result.association.tried) is None:
        return None
    target = result.trial.task.classes[0]
    return Lift.of_list(tried[result.known], tried[result.ranked(target)], target)
