"""The rows of the noise study, and the summaries that its tables and conclusions share."""

from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from netlab.studies import statistics
from netlab.studies.papers.noise.runs import KNOWN_LABELS
from netlab.studies.selection import Gain, accuracy_table


class Case(NamedTuple):
    """A network at one level of noise."""

    network: str
    content_noise: float
    link_noise: float

    def __str__(self) -> str:
        levels = {"content": self.content_noise, "link": self.link_noise}
        noise = [f"{kind} noise {level:g}" for kind, level in levels.items() if level]
        return f"{self.network}, {' and '.join(noise) or 'clean'}"


@dataclass(frozen=True, eq=False)
class Results:
    """The runs that succeeded. Each method takes a value of the column ``selectors_see``.

    Attributes:
        features: The rows with feature selection alone.
        grids: The rows of the whole grids of feature share × node threshold.
    """

    features: pd.DataFrame
    grids: pd.DataFrame

    @classmethod
    def of(cls, rows: pd.DataFrame) -> "Results":
        """Sort the rows of the jobs that ``runs.jobs`` lists."""
        rows = statistics.succeeded(rows)
        return cls(features=rows[rows["part"] == "features"], grids=rows[rows["part"] == "grid"])

    def without_selection(self, selectors_see: str) -> pd.DataFrame:
        """Mean accuracy with every feature, in the shape of Table 2."""
        rows = self.features.query("selectors_see == @selectors_see and feature_share == 1")
        rows = rows.assign(row=rows["network"] + ", " + rows["method"])
        return accuracy_table(rows, "row", "content_noise")

    def grid(self, selectors_see: str, case: Case) -> pd.DataFrame:
        """Mean accuracy by node threshold (rows) and feature share (columns)."""
        return accuracy_table(
            self.grid_rows(selectors_see, case), "node_threshold", "feature_share"
        )

    def gain(self, selectors_see: str, case: Case) -> Gain:
        """The gain of one cell of the grid over no selection.

        With known labels, it is the cell that cross-validation picked in each run. With every
        label, it is the cell with the best mean accuracy on the test nodes, as in the paper.
        """
        rows = self.grid_rows(selectors_see, case)
        if selectors_see == KNOWN_LABELS or rows.empty:
            return Gain.of(rows, rows["tuned"].astype(bool))
        cell = ["feature_share", "node_threshold"]
        means = rows.groupby(cell)["accuracy"].transform("mean")
        best = rows.loc[means.idxmax(), cell]
        return Gain.of(rows, (rows[cell] == best).all(axis=1))

    def grid_rows(self, selectors_see: str, case: Case) -> pd.DataFrame:
        """The rows of one grid. There are none if all its runs failed."""
        keys = self.grids[["selectors_see", *Case._fields]]
        return self.grids[(keys == [selectors_see, *case]).all(axis=1)]

    def feature_rows(self, network: str, content_noise: float) -> pd.DataFrame:
        """The rows in which features alone are selected, with known labels."""
        keys = self.features[["selectors_see", "network", "content_noise"]]
        return self.features[(keys == [KNOWN_LABELS, network, content_noise]).all(axis=1)]
