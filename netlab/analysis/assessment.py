"""How far to trust the predictions for a network whose missing labels are really missing."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from netlab._basics.arrays import Ints
from netlab._basics.errors import counted
from netlab._basics.progress import Progress
from netlab.evaluation.metrics import Validation
from netlab.experiment.result import Result
from netlab.experiment.trial import Stream, Trial
from netlab.graph.task import Task
from netlab.methods.collective import run
from netlab.methods.selection.edges import ChoosingEdges
from netlab.methods.validation import FOLDS, cross_validate, without_links

_LARGE = 200_000
"""From this many nodes, there are three folds in place of ten."""

_FEW_LABELS = 20


@dataclass(frozen=True, eq=False)
class Assessment:
    """A cross-validation on the known labels, and one without the links if there are features."""

    trial: Trial
    validation: Validation
    unlinked: Validation | None

    @property
    def links_help(self) -> bool:
        """Whether the method does clearly better than features alone, or than the largest class."""
        rival = self.unlinked.right if self.unlinked else self.validation.truth == 0
        return self.validation.beats(rival)

    @property
    def nbytes(self) -> int:
        """About how much memory it takes."""
        return 4 * self.validation.probabilities.nbytes

    def estimate(self) -> str:
        """A sentence on the accuracy to expect."""
        if np.median(self._class_sizes) < 2:
            return "The accuracy cannot be estimated until most classes have two known labels."
        scores = self.validation.scores
        low, high = self.validation.interval
        return (
            f"Expect about {scores.accuracy:.0%} of the predictions to be right ({low:.0%} to "
            f"{high:.0%}), against {scores.base_rate:.0%} from guessing the largest class."
        )

    def verdict(self) -> str:
        """A sentence on what the links add."""
        scores = self.validation.scores
        rival = "guessing the largest class"
        if self.unlinked:
            rival = f"the features alone, which give {self.unlinked.scores.accuracy:.0%}"
        if self.links_help:
            return f"The links help: this is clearly better than {rival}."
        if scores.tested < _FEW_LABELS:
            return f"{counted(scores.tested, 'label')} cannot show that the links help."
        return f"The links do not help: this is not clearly better than {rival}."

    def basis(self) -> str:
        """How the estimate was made, and what it assumes."""
        return (
            f"The estimate hides {counted(len(self.validation.truth), 'known label')}, a few at "
            "a time. It assumes that the labelled nodes are typical of the others."
        )

    def contradicted(self) -> pd.DataFrame:
        """Known labels that the rest of the network speaks against, the clearest first."""
        validation = self.validation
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
    def _class_sizes(self) -> Ints:
        """For each held-out node, the number of them in its class."""
        return np.bincount(self.validation.truth)[self.validation.truth]


def assess(result: Result, progress: Progress | None = None) -> Assessment:
    """Cross-validate the method of a result."""
    trial = result.trial
    method = result.method
    task = trial.task
    uses_features = method.reads_features and task.features is not None
    if by := trial.settings.choose_edges:
        method = ChoosingEdges(method, by)
        task = replace(task, layers=trial.candidates)
    elif own_validation := result.estimate.validation:
        rng = Stream.METHOD.generator(trial.settings)  # The same stream gives the same folds again.
        unlinked = run(method, without_links(task), rng).validation if uses_features else None
        return Assessment(trial, own_validation, unlinked)

    def validated(task: Task) -> Validation:
        count = FOLDS if len(task) < _LARGE else 3
        return cross_validate(task, method, Stream.FOLDS.generator(trial.settings), count, progress)

    linked = validated(task)
    unlinked = validated(without_links(task)) if uses_features else None
    return Assessment(trial, linked, unlinked)
