"""Gradient-boosted trees on each node's measures. They find thresholds and interactions."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import scipy
from numpy.random import Generator

from netlab._basics.arrays import Floats, Ints
from netlab._basics.blas import one_openmp_thread
from netlab._basics.importing import IMPORTING
from netlab.methods.auto.columns import Columns
from netlab.methods.auto.measures import Measures, Table
from netlab.methods.auto.stacking import gain
from netlab.methods.auto.views import Views
from netlab.methods.protocols import Source

_GROUPS = 3
"""Folds share a model in this many groups, as a model for each would take too long."""

_SURE_GAIN = 2.5
"""A gain in held-out log likelihood that chance seldom gives."""

_LEAST_GAIN = 0.001
"""The least share of the labels' entropy that the trees must explain, to be worth their time."""

_CHEAP = 50_000
"""Past this many nodes × classes the trees take longer, and so have to save more."""

_FEWEST_ROWS = 30
MOST_CLASSES = 60
_MOST_ROWS = 20_000
_MOST_TREES = 240
_BATCH = 100_000


@dataclass(frozen=True, eq=False)
class _Model:
    """Fitted trees. ``typical`` has the median of each measure among the nodes that taught them."""

    trees: Any
    classes: int
    typical: Table

    def scores(self, table: Table) -> Floats:
        """Log probabilities about their mean, nodes × classes."""
        rows = _joined(table)
        probabilities = np.zeros((len(rows), self.classes), np.float32)
        with one_openmp_thread():
            probabilities[:, self.trees.classes_] = self.trees.predict_proba(rows)
        logs = np.log(probabilities + np.float32(1e-3 / self.classes))
        return logs - logs.mean(axis=1, keepdims=True)


class Trees:
    """Trees for each view, which were not taught by a node that it hides. They are fitted when needed."""

    def __init__(self, views: Views, columns: Columns | None, rng: Generator) -> None:
        self._measures = Measures(views, columns, rng.spawn(1)[0])
        self._views = views
        self._seed = int(rng.integers(2**31))
        # Classes take turns, so that a sample keeps every node of a rare one.
        known = rng.permutation(views.task.known)
        labels = views.task.labels[known]
        by_class = np.argsort(labels, kind="stable")
        turn = np.empty(len(known))
        turn[by_class] = np.arange(len(known)) - np.searchsorted(labels[by_class], labels[by_class])
        self._teachers = np.sort(known[np.argsort(turn, kind="stable")[:_MOST_ROWS]])
        self._models: dict[int, _Model] = {}

    def improve_on(self, blend: Floats) -> bool:
        """Whether the trees add to a blend's log odds for the held-out nodes.

        The groups are tried one by one, so trees that are of no use cost a single fit.
        """
        views = self._views
        truth = views.task.labels[views.held_out]
        classes = len(views.prior)
        if classes > MOST_CLASSES or len(truth) < max(_FEWEST_ROWS, 4 * classes):
            return False
        least_gain = _LEAST_GAIN * scipy.special.entr(views.prior).sum()
        least_gain *= max(1, len(views.task) * classes / _CHEAP) ** 0.5
        own = np.zeros_like(blend)
        groups = _group_of(views.hidden_in)
        for group in np.unique(groups):
            for view in np.unique(views.hidden_in[groups == group]):
                rows = views.hidden_in == view
                own[rows] = self._model(group).scores(self._table(views.held_out[rows], view))
            tried = groups <= group
            needed = max(_SURE_GAIN, least_gain * tried.sum())
            # The first groups are too small to prove much, so they have only to show a trace.
            if gain(blend[tried], own[tried], truth[tried]) < needed * (group / groups.max()) ** 2:
                return False
        return True

    @cached_property
    def scores(self) -> Floats:
        """Log odds, nodes × views × classes."""
        scores = np.empty_like(self._views.labels)
        for nodes in self._batches():
            fixed = self._measures.fixed(nodes)
            for view in range(scores.shape[1]):
                model = self._model(_group_of(view))
                scores[nodes, view] = model.scores(self._table(nodes, view, fixed))
        return scores

    def parts(self, classes: Ints) -> dict[Source, Floats]:
        """Split each node's score for one class among the sources.

        A source's part is what the score would lose if those measures were typical. What is left
        holds for any node, and so is put down to the class sizes.
        """
        model = self._model(0)
        whole = self.scores[np.arange(len(classes)), 0, classes]
        parts = {source: whole.copy() for source in model.typical}
        for nodes in self._batches():
            table = self._table(nodes, 0)
            for source, typical in model.typical.items():
                without = table | {source: np.broadcast_to(typical, table[source].shape)}
                parts[source][nodes] -= model.scores(without)[np.arange(len(nodes)), classes[nodes]]
        return parts | {Source.CLASS_SIZES: whole - sum(parts.values())}

    def _batches(self) -> list[Ints]:
        nodes = len(self._views.task)
        return np.array_split(np.arange(nodes), 1 + nodes // _BATCH)

    def _table(self, nodes: Ints, view: int, fixed: Table | None = None) -> Table:
        measures = self._measures
        return (fixed or measures.fixed(nodes)) | measures.around(nodes, view)

    def _model(self, group: int) -> _Model:
        if group not in self._models:
            views = self._views
            hidden = views.held_out[_group_of(views.hidden_in) == group]
            nodes = np.setdiff1d(self._teachers, hidden)
            self._models[group] = self._fitted(self._table(nodes, 0), views.task.labels[nodes])
        return self._models[group]

    def _fitted(self, table: Table, labels: Ints) -> _Model:
        """More rows get larger trees. Each round has a tree a class, so many classes get fewer."""
        with IMPORTING:
            from sklearn.ensemble import HistGradientBoostingClassifier

        classes = len(self._views.prior)
        rounds = int(np.clip(_MOST_TREES // classes, 12, 80))
        trees = HistGradientBoostingClassifier(
            max_iter=rounds,
            learning_rate=min(0.3, 5 / rounds),
            max_leaf_nodes=int(np.clip(np.sqrt(len(labels)) / 5, 6, 31)),
            min_samples_leaf=int(np.clip(len(labels) // 40, 2, 20)),
            max_features=0.2,
            l2_regularization=1,
            max_bins=63,
            early_stopping=False,
            random_state=self._seed,
        )
        typical = {source: np.median(each, axis=0) for source, each in table.items()}
        with one_openmp_thread():
            return _Model(trees.fit(_joined(table), labels), classes, typical)


def _group_of(view: Any) -> Any:
    """View 0 is a group of its own."""
    return (view > 0) * (1 + (view - 1) % _GROUPS)


def _joined(table: Table) -> Floats:
    return np.column_stack(list(table.values()))
