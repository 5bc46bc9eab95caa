"""A study of feature and node selection, over a grid of feature shares × node thresholds."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from netlab._basics.importing import IMPORTING
from netlab.analysis.measures import ACCURACY, MEASURES
from netlab.experiment.trial import Trial
from netlab.methods.protocols import Method, Selection
from netlab.methods.selection.selected import SHARES, THRESHOLDS, TUNING_FOLDS, Selected, Selector
from netlab.studies.design import Job, Variant


class GridJob(Job):
    """Gives a row for each cell of the grid. ``tuned`` marks the cell that cross-validation picks.

    The features and the nodes are ranked only once, for all cells.
    """

    @property
    def max_method_runs(self) -> int:
        return len(self.methods) * len(SHARES) * len(THRESHOLDS) * (1 + TUNING_FOLDS)

    def variants(self, trial: Trial, method: Method) -> Iterator[Variant]:
        tuned_cell = self.tuned_cell(trial, method)
        all_features = len(trial.task.features.names) if trial.task.features else 0
        for selection in self.selections(trial):
            tags: dict[str, Any] = {
                "feature_share": selection.share,
                "node_threshold": selection.threshold,
                "features": all_features if selection.features is None else len(selection.features),
                "tuned": (selection.share, selection.threshold) == tuned_cell,
            }
            yield tags, Selected(method, self.settings, selection)

    def selections(self, trial: Trial) -> list[Selection]:
        """The features and nodes that each cell keeps."""
        return Selector(trial.task, self.settings).grid()

    def tuned_cell(self, trial: Trial, method: Method) -> tuple[float, float] | None:
        """The feature share and node threshold that cross-validation picks."""
        selection = Selected(method, self.settings.but(tune=True)).selection(trial.task)
        return selection.share, selection.threshold


class GridComparison(GridJob):
    """A grid whose rows also say what guessing gets, in any measure."""

    with_spreads = True


@dataclass(frozen=True)
class Gain:
    """A score with and without selection, and their paired t-test over the runs."""

    without: float
    with_selection: float
    p_value: float | None
    measure: str = ACCURACY

    @classmethod
    def of(cls, rows: pd.DataFrame, chosen: pd.Series, measure: str = ACCURACY) -> "Gain":
        """Compare the ``chosen`` rows, one in each run, with the rows that select nothing."""
        unselected = (rows["feature_share"] == 1) & (rows["node_threshold"] == 0)
        before = rows[unselected].set_index("run")[measure]
        after = rows[chosen].set_index("run")[measure]
        return cls(before.mean(), after.mean(), _paired_t_test(before, after), measure)

    def __str__(self) -> str:
        by = MEASURES[self.measure]
        accuracies = (
            f"{by.text(self.with_selection)}, against {by.text(self.without)} with no selection"
        )
        if self.measure != ACCURACY:
            accuracies = f"a mean {by.title} of {accuracies}"
        if self.p_value is None:
            return f"{accuracies} (no t-test is possible)"
        return f"{accuracies} (paired t-test, p = {self.p_value:.2g})"


def _paired_t_test(before: pd.Series, after: pd.Series) -> float | None:
    """The two-sided p-value over the runs that both have, or None if the gain never varies."""
    with IMPORTING:  # scipy.stats is slow to import, and the first curves do not need it.
        from scipy.stats import ttest_rel

    gains = (after - before).dropna()
    if len(gains) < 2 or np.ptp(gains) < 1e-12:
        return None
    return float(ttest_rel(after[gains.index], before[gains.index]).pvalue)


def accuracy_table(
    rows: pd.DataFrame, down: str, across: str, measure: str = ACCURACY
) -> pd.DataFrame:
    """A measure's means, with the values of ``down`` as rows and ``across`` as columns."""
    return rows.groupby([down, across])[measure].mean().unstack()
