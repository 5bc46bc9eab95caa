"""What a study's rows say: means with intervals, wins and paired tests."""

import itertools
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import special

from netlab.methods import names

OVERLAP = "The runs on one network share test nodes, so paired tests over runs are too optimistic."


def succeeded(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows["error"] == ""]


def failures(rows: pd.DataFrame) -> list[str]:
    """One sentence for each way in which a method failed."""
    counts = rows[rows["error"] != ""].groupby(["method", "error"]).size()
    return [
        f"{names.title(method)} failed in {count} of its runs: {error}"
        for (method, error), count in counts.items()
    ]


def means(rows: pd.DataFrame, by: Sequence[str], measure: str = "accuracy") -> pd.DataFrame:
    """The ``mean`` of a measure in each group, and the ``margin`` of its 95% t-interval."""
    table = (
        rows.groupby(list(by), sort=False)[measure]
        .agg(["mean", "sem", "count"])
        .dropna(subset="mean")
    )
    margin = special.stdtrit(np.maximum(1, table["count"] - 1), 0.975) * table["sem"]
    return table.assign(margin=margin.fillna(0))[["mean", "margin"]].reset_index()


def with_components(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows with ``relational`` and ``inference`` columns, empty for a method without such parts."""
    parts = {name: names.parts(name) for name in rows["method"].unique() if name in names.ASSEMBLED}
    return rows.assign(
        relational=rows["method"].map(
            {name: names.RELATIONAL[rc].title for name, (rc, _) in parts.items()}
        ),
        inference=rows["method"].map({name: ci.upper() for name, (_, ci) in parts.items()}),
    )


def by_ratio(
    rows: pd.DataFrame, of: str = "method", measure: str = "error_reduction"
) -> pd.DataFrame:
    """The mean of a measure for each value of a column (rows) at each ratio (columns)."""
    table = (
        rows.groupby([of, "ratio"])[measure].mean().unstack().reindex(rows[of].dropna().unique())
    )
    return table.assign(overall=table.mean(axis=1))


def unit(rows: pd.DataFrame) -> str:
    """What wins are counted over, and tests paired by: networks, or else the runs on the one."""
    return "network" if rows["network"].nunique() > 1 else "run"


def wins(rows: pd.DataFrame, of: str = "method") -> pd.DataFrame:
    """How often a value of the column was part of the best method. Methods that tie share a win."""
    cells = (
        rows.groupby(list(dict.fromkeys([unit(rows), "ratio", "method", of])))["accuracy"]
        .mean()
        .reset_index()
    )
    rivals = [cells[unit(rows)], cells["ratio"]]
    best = cells["accuracy"] >= cells["accuracy"].groupby(rivals).transform("max") - 1e-12
    share = best / best.groupby(rivals).transform("sum")
    table = share.groupby([cells[of], cells["ratio"]]).sum().unstack().reindex(rows[of].unique())
    return table.assign(total=table.sum(axis=1))


def wilcoxon(
    rows: pd.DataFrame, of: str = "method", pairs: Sequence[tuple[str, str]] | None = None
) -> pd.DataFrame:
    """Two-sided signed-rank p-values for pairs (rows) at each ratio, negative if the second leads."""
    accuracy = rows.groupby(["ratio", unit(rows), of])["accuracy"].mean().unstack()
    pairs = pairs or list(itertools.combinations(rows[of].unique(), 2))
    table = {
        ratio: [_signed_p((units[one] - units[other]).dropna().to_numpy()) for one, other in pairs]
        for ratio, units in accuracy.groupby("ratio")
    }
    return pd.DataFrame(table, index=[f"{one} v {other}" for one, other in pairs])


def _signed_p(differences: np.ndarray) -> float:
    """The exact distribution of the rank sum, ties included.

    SciPy's test permutes when there are ties, which accuracies often have, and then takes a tenth
    of a second for each of a table's hundreds of cells.
    """
    differences = differences[np.abs(differences) > 1e-12].round(12)
    doubled = (2 * pd.Series(np.abs(differences)).rank()).astype(int).to_numpy()
    positive, total = doubled[differences > 0].sum(), doubled.sum()
    lower = min(positive, total - positive)
    chances = np.zeros(lower + 1)
    chances[0] = 1
    for rank in doubled:
        chances[rank:] += chances[: max(0, lower + 1 - rank)].copy()
        chances /= 2
    return float(min(1, 2 * chances.sum()) * (-1 if 2 * positive < total else 1))
