"""Gradient-boosted trees on each node's measures. They find thresholds and interactions."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import scipy
from numpy.random import Generator

from netlab._basics.arrays import Floats, Ints
from netlab.graph.task import Task
from netlab.methods.auto.boosting import ON_EVERYTHING, ON_FEATURES, Model, Recipe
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
_BATCH = 100_000


def trees_for(views: Views, columns: Columns | None, rng: Generator) -> dict[str, "Trees"]:
    """The sets of trees that a task allows, by name. Words alone are left to the regressions."""
    measures = Measures(views, columns, rng.spawn(1)[0])
    recipes = [ON_FEATURES] if columns and columns.are_a_table else []
    if views.task.adjacency.nnz or not recipes:
        recipes.insert(0, ON_EVERYTHING)
    teachers = _teachers(views.task, rng)
    seed = int(rng.integers(2**31))
    return {each.name: Trees(each, measures, views, teachers, seed) for each in recipes}


def _teachers(task: Task, rng: Generator) -> Ints:
    """The known nodes, or a sample. The classes take turns, so a rare one keeps all of its nodes."""
    known = rng.permutation(task.known)
    turn = pd.Series(known).groupby(task.labels[known]).cumcount()
    return np.sort(known[np.argsort(turn.to_numpy(), kind="stable")[:_MOST_ROWS]])


@dataclass(frozen=True, eq=False)
class Trees:
    """Trees for each view, which no node that it hides has taught. They are fitted when needed."""

    recipe: Recipe
    measures: Measures
    views: Views
    teachers: Ints
    seed: int
    _models: dict[int, Model] = field(default_factory=dict)

    def improve_on(self, blend: Floats) -> bool:
        """Whether the trees add to a blend's log odds for the held-out nodes.

        The groups are tried one by one, so trees that are of no use cost a single fit.
        """
        views = self.views
        truth = views.task.labels[views.held_out]
        classes = len(views.prior)
        if classes > MOST_CLASSES or len(truth) < max(_FEWEST_ROWS, 4 * classes):
            return False
        least_gain = _LEAST_GAIN * scipy.special.entr(views.prior).sum()
        # Two classes take one tree a round, and more take one each.
        least_gain *= (classes - 1) * max(1, len(views.task) * classes / _CHEAP) ** 0.5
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
        scores = np.empty_like(self.views.labels)
        for nodes in self._batches():
            fixed = self._fixed(nodes)
            for view in range(scores.shape[1]):
                model = self._model(_group_of(view))
                scores[nodes, view] = model.scores(self._table(nodes, view, fixed))
        return scores

    def parts(self, classes: Ints) -> dict[Source, Floats]:
        """Split each node's score for one class among the sources.

        A source's part is what the score would lose if those measures were typical, beyond what
        the average node's would. The rest is put down to the class sizes.
        """
        model = self._model(0)
        whole = self.scores[np.arange(len(classes)), 0, classes]
        parts = {source: np.empty_like(whole) for source in model.typical}
        usual = {source: np.zeros(len(self.views.prior), np.float32) for source in parts}
        for nodes in self._batches():
            table = self._table(nodes, 0)
            for source, typical in model.typical.items():
                without = table | {source: np.broadcast_to(typical, table[source].shape)}
                lost = self.scores[nodes, 0] - model.scores(without)
                parts[source][nodes] = lost[np.arange(len(nodes)), classes[nodes]]
                usual[source] += lost.sum(axis=0) / len(classes)
        parts = {source: part - usual[source][classes] for source, part in parts.items()}
        return parts | {Source.CLASS_SIZES: whole - sum(parts.values())}

    def _batches(self) -> list[Ints]:
        nodes = len(self.views.task)
        return np.array_split(np.arange(nodes), 1 + nodes // _BATCH)

    def _fixed(self, nodes: Ints) -> Table:
        return self.measures.fixed(nodes) if self.recipe.reads_links else self.measures.own(nodes)

    def _table(self, nodes: Ints, view: int, fixed: Table | None = None) -> Table:
        around = self.measures.around(nodes, view) if self.recipe.reads_links else {}
        return (fixed or self._fixed(nodes)) | around

    def _model(self, group: int) -> Model:
        if group not in self._models:
            views = self.views
            hidden = views.held_out[_group_of(views.hidden_in) == group]
            nodes = np.setdiff1d(self.teachers, hidden)
            labels = views.task.labels[nodes]
            table = self._table(nodes, 0)
            self._models[group] = Model.fit(self.recipe, table, labels, views.prior, self.seed)
        return self._models[group]


def _group_of(view: Any) -> Any:
    """View 0 is a group of its own."""
    return (view > 0) * (1 + (view - 1) % _GROUPS)
