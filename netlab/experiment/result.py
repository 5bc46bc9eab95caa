"""The outcome of classifying a network."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from netlab._basics.arrays import Floats, Ints, Mask
from netlab._basics.errors import NetlabError, listing
from netlab.evaluation import metrics
from netlab.experiment.history import History
from netlab.experiment.trial import Trial
from netlab.graph.labels import UNKNOWN
from netlab.methods.protocols import Estimate, Method

SOURCES = ("known", "inferred", "no evidence")


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """A class and its probabilities for every node, in the order of ``network.ids``.

    Attributes:
        probabilities: nodes × ``network.classes``; each row sums to 1.
        codes: each node's class, as a position in ``network.classes``.
        no_evidence: the nodes that nothing was known about, which have the class prior.
        history: the recorded iterations, if they were asked for.
        estimate: the method's own answer, with the model that it learned.
    """

    trial: Trial
    method: Method
    probabilities: Floats
    codes: Ints
    no_evidence: Mask
    estimate: Estimate
    history: History | None = None
    remarks: tuple[str, ...] = ()

    def __repr__(self) -> str:
        known, blank = self.known.sum(), self.no_evidence.sum()
        inferred = len(self.codes) - known - blank
        return f"<Result: {known:,} known, {inferred:,} inferred, {blank:,} with no evidence>"

    @property
    def iterations(self) -> int:
        return self.estimate.iterations

    @property
    def converged(self) -> bool:
        return bool(self.estimate.converged)

    @property
    def classes(self) -> tuple[Any, ...]:
        return self.trial.network.classes

    @property
    def labels(self) -> np.ndarray:
        """One class a node."""
        return pd.Index(self.classes).to_numpy()[self.codes]

    @property
    def known(self) -> Mask:
        """The nodes whose label the method was given."""
        return self.trial.task.labels != UNKNOWN

    @property
    def confidence(self) -> Floats:
        """The probability of each node's class."""
        return self.probabilities[np.arange(len(self.codes)), self.codes]

    @property
    def nbytes(self) -> int:
        """About how much memory it holds, besides the network."""
        task, held = self.trial.task, 4 * self.probabilities.nbytes
        held += 2 * task.adjacency.data.nbytes + (
            task.features.values.nnz * 8 if task.features else 0
        )
        return held + (
            self.history.probabilities.nbytes + 2 * self.history.codes.nbytes if self.history else 0
        )

    @cached_property
    def scores(self) -> metrics.Scores | None:
        """How well the hidden labels were predicted. None if no label was hidden."""
        test, truth = self.trial.test, self.trial.network.labels.codes
        if not test.any():
            return None
        return metrics.score(truth[test], self.codes[test], self.probabilities[test])

    def confusion(self) -> pd.DataFrame:
        """Test nodes by true class (rows) and predicted class (columns)."""
        test, truth = self.trial.test, self.trial.network.labels.codes
        counts = metrics.confusion(truth[test], self.codes[test], len(self.classes))
        return pd.DataFrame(counts, pd.Index(self.classes, name="true"), self.classes)

    def ranking(self, target: Any) -> pd.DataFrame:
        """The nodes whose label is not known, those likeliest to be of the class ``target`` first."""
        if target not in self.classes:
            raise NetlabError(f"There is no class {target!r}. There are {listing(self.classes)}.")
        chances = self.probabilities[:, self.classes.index(target)]
        nodes = np.flatnonzero(~self.known)
        nodes = nodes[np.argsort(-chances[nodes], kind="stable")]
        return self.trial.network.identify(nodes).assign(
            probability=chances[nodes], source=pd.Index(SOURCES).take(1 + self.no_evidence[nodes])
        )

    def to_frame(self) -> pd.DataFrame:
        """One row a node: ``id``, ``label``, ``source``, ``confidence``, and ``p_<class>``."""
        source = np.where(self.known, 0, 1 + self.no_evidence)
        columns = {
            "id": self.trial.network.ids,
            "label": pd.Index(self.classes).take(self.codes),
            "source": pd.Index(SOURCES).take(source),
            "confidence": self.confidence,
        }
        by_class = {f"p_{name}": self.probabilities[:, c] for c, name in enumerate(self.classes)}
        return pd.DataFrame(columns | by_class, copy=False)
