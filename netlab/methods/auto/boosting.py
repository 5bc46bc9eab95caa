"""scikit-learn's boosted trees, with settings that suit the number of labels and classes."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from netlab._basics.arrays import Floats, Ints, shares
from netlab._basics.blas import one_openmp_thread
from netlab._basics.importing import IMPORTING
from netlab.methods.auto.measures import Table

_MOST_TREES = 240


class Recipe(NamedTuple):
    """How to grow the trees.

    Attributes:
        reads_links: False if the trees see a node's own features alone.
        boldness: the learning rate × the number of rounds.
        leaves: a tree's leaves, for each square root of the number of labels.
        columns: the share of the measures that a split may choose among.
        bins: the most thresholds that a measure offers.
    """

    name: str
    reads_links: bool
    boldness: float
    leaves: float
    columns: float
    bins: int


ON_EVERYTHING = Recipe("boosted trees", True, boldness=5, leaves=0.2, columns=0.2, bins=63)
"""Most measures of the links are weak and alike, which calls for small trees that differ."""

ON_FEATURES = Recipe(
    "boosted trees on features", False, boldness=8, leaves=0.7, columns=0.8, bins=255
)
"""Without those to distract them, larger trees can follow how a node's own numbers interact."""


@dataclass(frozen=True, eq=False)
class Model:
    """Fitted trees.

    Attributes:
        reweighting: for each class, its share of all known nodes over that of the trees' teachers.
        typical: the median of each measure among the teachers.
    """

    trees: Any
    reweighting: Floats
    typical: Table

    @classmethod
    def fit(cls, recipe: Recipe, table: Table, labels: Ints, prior: Floats, seed: int) -> Self:
        """Few labels get fewer rounds. So do many classes, as a round has a tree for each."""
        with IMPORTING:
            from sklearn.ensemble import HistGradientBoostingClassifier

        rounds = int(np.clip(min(_MOST_TREES // len(prior), len(labels) // 2), 12, 80))
        trees = HistGradientBoostingClassifier(
            max_iter=rounds,
            learning_rate=min(0.3, recipe.boldness / rounds),
            max_leaf_nodes=int(np.clip(recipe.leaves * np.sqrt(len(labels)), 6, 48)),
            min_samples_leaf=int(np.clip(len(labels) // 40, 2, 20)),
            max_features=recipe.columns,
            max_bins=recipe.bins,
            l2_regularization=1,
            early_stopping=False,
            random_state=seed,
        )
        taught = np.bincount(labels, minlength=len(prior)).clip(1) / len(labels)
        typical = {source: np.median(each, axis=0) for source, each in table.items()}
        with one_openmp_thread():
            return cls(trees.fit(_joined(table), labels), prior / taught, typical)

    def scores(self, table: Table) -> Floats:
        """Log probabilities about their mean, nodes × classes."""
        rows = _joined(table)
        classes = len(self.reweighting)
        probabilities = np.zeros((len(rows), classes), np.float32)
        with one_openmp_thread():
            probabilities[:, self.trees.classes_] = self.trees.predict_proba(rows)
        logs = np.log(shares(probabilities * self.reweighting) + 1e-3 / classes)
        return logs - logs.mean(axis=1, keepdims=True)


def _joined(table: Table) -> Floats:
    return np.column_stack(list(table.values()))
