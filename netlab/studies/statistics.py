"""Statistics of a study's rows: means with intervals, wins and paired tests."""

import itertools
from collections.abc import Sequence

import numpy as np
import pandas as pd
import scipy

from netlab.analysis import leads
from netlab.analysis.measures import ACCURACY, MEASURES
from netlab.methods import names
from netlab.methods.part_registry import RELATIONAL

OVERLAP = "The runs on one network share test nodes, so paired tests over runs are too optimistic."

_TOLERANCE = 1e-12
"""Accuracies that differ by no more than this are tied."""


def succeeded(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows of the runs that did not fail."""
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
    groups = rows.groupby(list(by), sort=False)[measure]
    table = groups.agg(["mean", "sem", "count"]).dropna(subset="mean")
    # stdtrit is scipy.stats.t.ppf without the slow import, which would delay the first curve.
    t = scipy.special.stdtrit(np.maximum(1, table["count"] - 1), 0.975)
    table["margin"] = (t * table["sem"]).fillna(0)
    return table[["mean", "margin"]].reset_index()


def with_components(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows with ``relational`` and ``inference`` columns, empty for a method without such parts."""
    parts = {
        name: names.split_name(name) for name in rows["method"].unique() if name in names.ASSEMBLED
    }
    relational = {name: RELATIONAL[rc].title for name, (rc, _) in parts.items()}
    inference = {name: ci.upper() for name, (_, ci) in parts.items()}
    methods = rows["method"]
    return rows.assign(relational=methods.map(relational), inference=methods.map(inference))


def by_ratio(
    rows: pd.DataFrame, of: str = "method", measure: str = "error_reduction"
) -> pd.DataFrame:
    """The mean of a measure for each value of a column (rows) at each ratio (columns)."""
    table = rows.groupby([of, "ratio"])[measure].mean().unstack()
    table = table.reindex(rows[of].dropna().unique())
    return table.assign(overall=table.mean(axis=1))


def ranked(rows: pd.DataFrame, measure: str) -> pd.DataFrame:
    """Each method's mean of a measure at each ratio, the best overall first."""
    table = by_ratio(rows, measure=measure).astype(float)
    return table.sort_values("overall", ascending=MEASURES[measure].is_cost, kind="stable")


def unit(rows: pd.DataFrame) -> str:
    """The column over which wins are counted and tests are paired: ``run`` if there is one network."""
    return "network" if rows["network"].nunique() > 1 else "run"


def wins(rows: pd.DataFrame, of: str = "method", measure: str = ACCURACY) -> pd.DataFrame:
    """How often a value of the column was part of the best method. Methods that tie share a win."""
    columns = list(dict.fromkeys([unit(rows), "ratio", "method", of]))
    cells = rows.groupby(columns)[measure].mean().reset_index()
    merit = MEASURES[measure].sign * cells[measure].astype(float)
    contests = [cells[unit(rows)], cells["ratio"]]
    won = merit >= merit.groupby(contests).transform("max") - _TOLERANCE
    share = won / won.groupby(contests).transform("sum")
    table = share.groupby([cells[of], cells["ratio"]]).sum().unstack().reindex(rows[of].unique())
    return table.assign(total=table.sum(axis=1))


def paired_tests(rows: pd.DataFrame, measure: str = ACCURACY) -> pd.DataFrame:
    """The test that decides ties, for each pair of methods (rows) at each ratio (columns).

    A p-value is that of the one which leads, and is negative if that is the second of the pair.
    """
    table: dict[float, dict[str, float]] = {}
    for ratio, at_ratio in rows.groupby("ratio"):
        table[ratio] = {}
        accuracy = leads.accuracies(at_ratio, "method", measure)
        for one, other in itertools.combinations(rows["method"].unique(), 2):
            if one in accuracy and other in accuracy:
                first = (accuracy[one] - accuracy[other]).p_value
                second = (accuracy[other] - accuracy[one]).p_value
                table[ratio][f"{one} v {other}"] = first if first <= second else -second
    return pd.DataFrame(table)


def wilcoxon(
    rows: pd.DataFrame,
    of: str = "method",
    pairs: Sequence[tuple[str, str]] | None = None,
    measure: str = ACCURACY,
) -> pd.DataFrame:
    """Two-sided Wilcoxon signed-rank tests, for each pair (rows) at each ratio (columns).

    As in Macskassy and Provost's tables, a p-value is negative if the second of the pair is better.
    """
    means = rows.groupby(["ratio", unit(rows), of])[measure].mean().astype(float)
    accuracy = MEASURES[measure].sign * means.unstack()
    pairs = pairs or list(itertools.combinations(rows[of].unique(), 2))
    table = {
        ratio: [_signed_p((units[one] - units[other]).dropna().to_numpy()) for one, other in pairs]
        for ratio, units in accuracy.groupby("ratio")
    }
    return pd.DataFrame(table, index=[f"{one} v {other}" for one, other in pairs])


def _signed_p(differences: np.ndarray) -> float:
    """The exact p-value of the signed-rank test, with the sign of the side that leads.

    SciPy's test permutes when there are ties, which accuracies often have, and then takes a tenth
    of a second for each of a table's hundreds of cells.
    """
    differences = differences[np.abs(differences) > _TOLERANCE].round(12)
    # Tied ranks may end in a half. Doubled, all ranks are whole and can index an array.
    ranks = (2 * pd.Series(np.abs(differences)).rank()).astype(int).to_numpy()
    positive_sum = ranks[differences > 0].sum()
    negative_sum = ranks.sum() - positive_sum
    statistic = min(positive_sum, negative_sum)

    # chances[s] is the probability that the ranks so far sum to s, if a coin decides on each.
    chances = np.zeros(statistic + 1)
    chances[0] = 1
    for rank in ranks:
        chances[rank:] += chances[:-rank].copy()
        chances /= 2
    p_value = min(1.0, 2 * float(chances.sum()))
    return -p_value if positive_sum < negative_sum else p_value
