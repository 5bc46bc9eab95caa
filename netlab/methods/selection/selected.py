"""A method behind feature and node selection, whose strength is given or is cross-validated."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.random import Generator
from scipy import sparse

from netlab._basics.arrays import Floats, Ints, compact
from netlab.evaluation.splits import folds
from netlab.graph.task import Task
from netlab.methods.collective import run
from netlab.methods.protocols import Estimate, Method, Selection, Watcher
from netlab.methods.selection.features import SELECTORS
from netlab.methods.selection.nodes import SCORERS
from netlab.methods.snapshot import snapshot
from netlab.settings import Settings

SHARES = (1.0, 0.35, 0.2, 0.1, 0.05, 0.01)
THRESHOLDS = (0.0, 0.1, 0.3, 0.5, 0.7, 0.9)
"""The paper's grid, from the least selection to the most."""

TUNING_FOLDS = 3


@dataclass(frozen=True, eq=False)
class Selector:
    """Ranks a task's features and nodes once, and then makes any number of selections.

    Features are ranked only as far as ``most_share``, so no selection may ask for more, short of all.
    """

    task: Task
    settings: Settings
    most_share: float = SHARES[1]

    def select(self, share: float, threshold: float) -> Selection:
        """Keep this share of the features, and the edges of the nodes that reach the threshold."""
        features = None
        if self.task.features and share < 1:
            features = self._ranking[: self._count(share)]
        removed = np.empty(0, int)
        if threshold:
            removed = np.flatnonzero(self._scores < threshold - 1e-9)
        return Selection(share, threshold, features, removed)

    def grid(self) -> list[Selection]:
        """The selection for each cell of the paper's grid."""
        shares = SHARES if self.task.features else SHARES[:1]
        return [self.select(share, threshold) for share in shares for threshold in THRESHOLDS]

    def _count(self, share: float) -> int:
        return max(1, round(share * len(self.task.require_features("Selection").names)))

    @cached_property
    def _ranking(self) -> Ints:
        task = self.task
        selector = SELECTORS[self.settings.feature_selection]
        values = task.require_features("Selection").scaled
        return selector(values[task.known], task.labels[task.known], self._count(self.most_share))

    @cached_property
    def _scores(self) -> Floats:
        return SCORERS[self.settings.node_selection](self.task)


def reduced(task: Task, selection: Selection) -> Task:
    """The task with only the selected features, and without the edges of the removed nodes."""
    if selection.features is not None:
        features = task.require_features("Selection")
        task = replace(task, features=features.select(np.sort(selection.features)))
    if len(selection.removed):
        stays = np.ones(len(task))
        stays[selection.removed] = 0
        kept = sparse.diags_array(stays)
        layers = {
            name: compact(kept @ layer @ kept).sorted_indices()
            for name, layer in task.layers.items()
        }
        task = replace(task, layers=layers)
    return task


@dataclass(frozen=True, eq=False)
class Selected:
    """Select as the settings say, from the known labels, then run the method on what is left.

    A study that tries many selections from one ranking passes each in as ``precomputed``.
    """

    method: Method
    settings: Settings
    precomputed: Selection | None = None

    @property
    def reads_features(self) -> bool:
        return self.method.reads_features

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        selection = self.precomputed or self.selection(task)
        estimate = self.method.run(reduced(task, selection), rng, watch)
        # The method's own check of itself would be on labels that the selectors have seen.
        return replace(estimate, selection=selection, outlook=None)

    def selection(self, task: Task) -> Selection:
        """The selection that the settings give, or that tuning finds."""
        if not self.reads_features:
            task = replace(task, features=None)
        share, threshold = self.settings.feature_share, self.settings.node_threshold
        if self.settings.tune:
            share, threshold = self._tuned(task)
        return Selector(task, self.settings, share).select(share, threshold)

    def _tuned(self, task: Task) -> tuple[float, float]:
        """The cell of the grid that predicts held-out known nodes best; of equals, the mildest.

        Each fold selects afresh, since a selector that saw the held-out labels would flatter itself.
        """
        mildest = (SHARES[0], THRESHOLDS[0])
        if len(task.known) < 2:
            return mildest
        rng = np.random.default_rng(self.settings.seed)
        right: Counter[tuple[float, float]] = Counter()
        for fold in folds(task.labels[task.known], TUNING_FOLDS, rng):
            hidden = task.known[fold]
            rest = task.hiding(hidden)
            for selection in Selector(rest, self.settings).grid():
                beliefs = run(self.method, reduced(rest, selection), rng).beliefs
                predicted = snapshot(rest, beliefs, hidden, len(task.classes)).codes
                cell = (selection.share, selection.threshold)
                right[cell] += int(np.sum(predicted == task.labels[hidden]))
        return max(right, key=right.__getitem__)
