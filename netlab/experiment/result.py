"""The outcome of classifying a network."""

from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from netlab._basics.arrays import Floats, Ints, Mask
from netlab._basics.errors import NetlabError
from netlab.evaluation import metrics
from netlab.experiment.history import History
from netlab.experiment.reasons import Reasoner
from netlab.experiment.reasons.reason import Reason, sentences
from netlab.experiment.reasons.seen import Seen
from netlab.experiment.trial import Trial
from netlab.graph.labels import UNKNOWN
from netlab.graph.task import Task
from netlab.methods.association.ranker import Association
from netlab.methods.harmonic import MassNormalised
from netlab.methods.protocols import Estimate, Method, Source
from netlab.methods.selection.selected import reduced

SOURCES = ("known", "inferred", "no evidence")
RANKED = "ranked"
"""The source of a node that has a place in a ranking, and no class."""

ROWS_WITH_REASONS = 1_000
"""A ranking has reasons in this many rows, unless more are asked for."""


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """A class and its probabilities for every node, in the order of ``network.ids``.

    Get one from ``netlab.classify``.

    Attributes:
        trial: the network, the settings, and the task that the method was given.
        method: the method, as it was run.
        probabilities: nodes × ``network.classes``; each row sums to 1, but see ``association``.
        codes: each node's class, as a position in ``network.classes``.
        no_evidence: the nodes that nothing was known about, which have the class prior.
        history: the recorded iterations, if they were asked for.
        estimate: the method's own answer, with the model that it learned.
        remarks: anything else that a reader of the result should know.
        association: if only one class is known, how like that list each node is. Nothing then
            shows how many nodes are of the class, so the others' probabilities are NaN.

    Examples:
        >>> import netlab
        >>> result = netlab.classify(netlab.load("karate"), "wvrn-rl", ratio=0.5)
        >>> result
        <Result: 18 known, 16 inferred, 0 with no evidence>
    """

    trial: Trial
    method: Method
    probabilities: Floats
    codes: Ints
    no_evidence: Mask
    estimate: Estimate
    history: History | None = None
    remarks: tuple[str, ...] = ()
    association: Association | None = None

    def __repr__(self) -> str:
        known = self.known.sum()
        if self.association:
            return f"<Result: {known:,} known, {self.to_predict.sum():,} ranked>"
        blank = self.no_evidence.sum()
        inferred = self.inferred.sum()
        return f"<Result: {known:,} known, {inferred:,} inferred, {blank:,} with no evidence>"

    @property
    def iterations(self) -> int:
        """The number of iterations that were run."""
        return self.estimate.iterations

    @property
    def converged(self) -> bool:
        """Whether the estimates had settled by the last iteration."""
        return bool(self.estimate.converged)

    @property
    def classes(self) -> tuple[Any, ...]:
        """The classes, in the order of the columns of ``probabilities``."""
        return self.trial.network.classes

    @property
    def labels(self) -> np.ndarray:
        """One class a node. It is None for one of another kind, or one that is only ranked."""
        labels = pd.Index(self.classes).to_numpy()[self.codes]
        if (blank := ~self.known if self.association else self.other_kind).any():
            labels = labels.astype(object)
            labels[blank] = None
        return labels

    @property
    def known(self) -> Mask:
        """The nodes whose label the method was given."""
        return self.trial.task.labels != UNKNOWN

    @property
    def to_predict(self) -> Mask:
        """The nodes that the label applies to, and whose label the method was not given."""
        return self.trial.task.to_predict

    @property
    def inferred(self) -> Mask:
        """Those of the nodes ``to_predict`` that had evidence."""
        return self.to_predict & ~self.no_evidence

    @property
    def reasoned(self) -> Mask:
        """The nodes that have reasons: those that were ``inferred``, or ranked from a list."""
        return self.to_predict if self.association else self.inferred

    @property
    def other_kind(self) -> Mask:
        """The nodes that the label does not apply to. Their probabilities are what they passed on."""
        return ~self.known & ~self.to_predict

    @property
    def confidence(self) -> Floats:
        """The probability of each node's class."""
        return self.probabilities[np.arange(len(self.codes)), self.codes]

    @cached_property
    def task_as_run(self) -> Task:
        """The task that the method was left with, after any selection."""
        selection = self.estimate.selection
        return reduced(self.trial.task, selection) if selection else self.trial.task

    @cached_property
    def support(self) -> dict[Source, Floats] | None:
        """Each kind of evidence's part in the log odds of each node's class, if the method says.

        After class mass normalisation it is None, as the parts may be those of another class.
        """
        if self.association:
            return self.association.support
        reliance = self.estimate.reliance
        if reliance is None or isinstance(self.method, MassNormalised):
            return None
        summed: dict[Source, Floats] = {}
        for name, part in reliance.support.items():
            summed[reliance.sources[name]] = summed.get(reliance.sources[name], 0) + part
        return summed

    @property
    def nbytes(self) -> int:
        """About how much memory it holds, besides the network."""
        task = self.trial.task
        held = 4 * self.probabilities.nbytes + 2 * task.adjacency.data.nbytes
        if task.features:
            held += 8 * task.features.values.nnz
        if self.history:
            held += self.history.probabilities.nbytes + 2 * self.history.codes.nbytes
        return held

    @cached_property
    def scores(self) -> metrics.Scores | None:
        """How well the hidden labels were predicted. None if none was hidden, or none predicted."""
        test = self.trial.test
        truth = self.trial.network.labels.codes
        if self.association or not test.any():
            return None
        return metrics.score(truth[test], self.codes[test], self.probabilities[test])

    def confusion(self) -> pd.DataFrame:
        """Count the hidden labels by their true class and their predicted one.

        Returns:
            A row for each true class, and a column for each predicted class.

        Examples:
            >>> import netlab
            >>> netlab.classify(netlab.load("karate"), "wvrn-rl", ratio=0.5).confusion().shape
            (2, 2)
        """
        test = self.trial.test
        truth = self.trial.network.labels.codes
        counts = metrics.confusion(truth[test], self.codes[test], len(self.classes))
        return pd.DataFrame(counts, pd.Index(self.classes, name="true"), self.classes)

    def ranked(self, target: Any) -> Ints:
        """The positions of the nodes in ``ranking(target)``, in its order."""
        merit = self.merit(target)
        nodes = np.flatnonzero(self.to_predict)
        return nodes[np.lexsort((self._lots[nodes], -merit[nodes]))]

    @cached_property
    def _lots(self) -> Ints:
        """They settle ties in a ranking. The order of the rows, or of the ids, may follow the class."""
        return pd.util.hash_array(self.trial.network.ids.to_numpy(object), categorize=False)

    def merit(self, target: Any) -> Floats:
        """For each node, what ``ranking(target)`` goes by."""
        self.trial.require_class(target)
        if self.association is None:
            return self.probabilities[:, self.classes.index(target)]
        if target != (listed := self.trial.task.classes[0]):
            raise NetlabError(f"Every known label is {listed!r}, so only that can be ranked for.")
        return self.association.scores

    def ranking(self, target: Any, reasons: int = ROWS_WITH_REASONS) -> pd.DataFrame:
        """List the nodes whose label is not known, by their probability of one class.

        Args:
            target: one of ``classes``.
            reasons: how many rows, from the top, get reasons. They are for and against ``target``.

        Returns:
            The columns ``id``, any ``name``, ``probability``, ``source`` and ``reasons``, the
            likeliest first. If only this class is known, a ``score`` of likeness to its nodes is
            in place of the probability.

        Raises:
            NetlabError: if there is no such class.

        Examples:
            >>> import netlab
            >>> result = netlab.classify(netlab.load("karate"), "wvrn-rl", ratio=0.5)
            >>> result.ranking("Officer")["probability"].is_monotonic_decreasing
            True
        """
        nodes = self.ranked(target)
        merit = self.merit(target)[nodes]
        table = self.trial.network.identify(nodes)
        why = self.reasons_column(nodes, reasons, target)
        if self.association:
            return table.assign(score=merit, source=RANKED, reasons=why)
        return table.assign(
            probability=merit,
            source=pd.Index(SOURCES).take(1 + self.no_evidence[nodes]),
            reasons=why,
        )

    def reasons(self, nodes: Ints, target: Any = None) -> list[tuple[Reason, ...] | None]:
        """Find the reasons for many nodes at once.

        Args:
            nodes: the nodes' positions.
            target: the class to give reasons for. By default it is each node's predicted class.

        Returns:
            For each node, up to three facts for the class, and then one against it if that is
            strong. It is None for a node that is known or has no evidence, and for a class with
            no known node.

        Raises:
            NetlabError: if there is no such class.

        Examples:
            >>> import netlab
            >>> result = netlab.classify(netlab.load("dozen"), "wvrn-rl", ratio=0.5)
            >>> (reasons,) = result.reasons((~result.known).nonzero()[0][:1])
            >>> reasons[0].about
            'neighbours'
        """
        nodes = np.asarray(nodes, int)
        task = self.trial.task
        in_task = np.full(len(self.classes), UNKNOWN)
        in_task[task.positions] = np.arange(len(task.classes))
        targets = predicted = in_task[self.codes[nodes]]
        if target is not None:
            self.trial.require_class(target)
            targets = np.full(len(nodes), in_task[self.classes.index(target)])
        asked = self.reasoned[nodes] & (targets != UNKNOWN)
        found = iter(self._reasoner.reasons(nodes[asked], targets[asked], predicted[asked]))
        return [next(found) if each else None for each in asked.tolist()]

    def reasons_column(self, nodes: Ints, rows: int, target: Any = None) -> pd.Series:
        """Write the reasons as a column of text.

        Args:
            nodes: the positions of the nodes in the column's rows.
            rows: how many of them, from the first, get reasons. The other cells are missing.
            target: as for ``reasons``.

        Returns:
            A cell for each node.

        Raises:
            NetlabError: if ``rows`` is not a count.
        """
        if isinstance(rows, bool) or not isinstance(rows, Integral) or rows < 0:
            raise NetlabError(f"reasons takes a number of rows, such as 0 or 5000, not {rows!r}.")
        found = self.reasons(nodes[:rows], target)
        cells = [None if each is None else " ".join(sentences(each)) for each in found]
        return pd.Series(cells, dtype="str").reindex(range(len(nodes)))

    @cached_property
    def _reasoner(self) -> Reasoner:
        seen = Seen(self.trial.network, self.task_as_run, bool(self.trial.settings.content_noise))
        return Reasoner(seen, self.method, self.estimate, self.support)

    def to_frame(self) -> pd.DataFrame:
        """Give the predictions as a table.

        Returns:
            One row a node, with ``id``, ``label``, ``source`` (known, inferred or no evidence),
            ``confidence`` and a ``p_<class>`` for each class. Nodes of another kind have no row,
            and the index holds each node's position. If only one class is known, the other nodes
            have no label, and their ``rank`` and ``score`` follow the source.

        Examples:
            >>> import netlab
            >>> list(netlab.classify(netlab.load("karate"), "wvrn-rl").to_frame())
            ['id', 'label', 'source', 'confidence', 'p_Mr. Hi', 'p_Officer']
        """
        if self.association:
            return self._ranks()
        source = np.where(self.known, 0, 1 + self.no_evidence)
        columns = {
            "id": self.trial.network.ids,
            "label": pd.Index(self.classes).take(self.codes),
            "source": pd.Index(SOURCES).take(source),
            "confidence": self.confidence,
        }
        by_class = {f"p_{name}": self.probabilities[:, c] for c, name in enumerate(self.classes)}
        frame = pd.DataFrame(columns | by_class, copy=False)
        return frame[~self.other_kind] if self.other_kind.any() else frame

    def _ranks(self) -> pd.DataFrame:
        listed = self.trial.task.classes[0]
        nodes = self.ranked(listed)
        columns = {
            "id": self.trial.network.ids,
            "label": pd.Series(self.labels).convert_dtypes(),
            "source": np.where(self.known, SOURCES[0], RANKED),
        }
        frame = pd.DataFrame(columns).assign(
            rank=pd.Series(np.arange(len(nodes)) + 1, nodes, "Int64"),
            score=pd.Series(self.merit(listed)[nodes], nodes),
        )
        return frame[~self.other_kind]
