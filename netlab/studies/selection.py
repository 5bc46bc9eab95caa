"""The grid of feature share × node threshold as a study, and what its rows say."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from netlab.experiment.trial import Trial
from netlab.methods.protocols import Method, Selection
from netlab.methods.selection.selected import SHARES, THRESHOLDS, TUNING_FOLDS, Selected, Selector
from netlab.studies.design import Cell, Job


class GridJob(Job):
    """A row for each cell of the grid, all cut from one ranking. ``tuned`` marks the chosen one."""

    @property
    def most_runs(self) -> int:
        return len(self.methods) * len(SHARES) * len(THRESHOLDS) * (1 + TUNING_FOLDS)

    def cells(self, trial: Trial, method: Method) -> Iterator[Cell]:
        chosen = self.chosen(trial, method)
        for selection in self.selections(trial):
            width = len(trial.task.features.names) if trial.task.features else 0
            tags: dict[str, Any] = {
                "feature_share": selection.share,
                "node_threshold": selection.threshold,
                "features": width if selection.features is None else len(selection.features),
                "tuned": selection[:2] == chosen,
            }
            yield tags, Selected(method, self.settings, selection)

    def selections(self, trial: Trial) -> list[Selection]:
        return Selector(trial.task, self.settings).grid()

    def chosen(self, trial: Trial, method: Method) -> tuple[float, float] | None:
        return Selected(method, self.settings.but(tune=True)).selection(trial.task)[:2]


@dataclass(frozen=True)
class Gain:
    """Accuracy with and without selection, and their paired t-test over the runs."""

    without: float
    with_selection: float
    p_value: float | None

    @classmethod
    def of(cls, rows: pd.DataFrame, chosen: pd.Series) -> "Gain":
        """``chosen`` marks one row in each run."""
        none = (rows["feature_share"] == 1) & (rows["node_threshold"] == 0)
        before, after = (rows[mask].set_index("run")["accuracy"] for mask in (none, chosen))
        gains = (after - before).dropna()
        p_value = None
        if len(gains) > 1 and gains.sem() > 0:
            p_value = float(2 * special.stdtr(len(gains) - 1, -np.abs(gains.mean() / gains.sem())))
        return cls(before.mean(), after.mean(), p_value)

    @property
    def significant(self) -> bool:
        return self.with_selection > self.without and (self.p_value or 1) < 0.05

    def __str__(self) -> str:
        test = (
            "no t-test is possible"
            if self.p_value is None
            else f"paired t-test, p = {self.p_value:.2g}"
        )
        return f"{self.with_selection:.1%}, against {self.without:.1%} with no selection ({test})"


def surface(rows: pd.DataFrame, down: str, across: str) -> pd.DataFrame:
    """Mean accuracy for each pair of values of two settings."""
    return rows.groupby([down, across])["accuracy"].mean().unstack()
