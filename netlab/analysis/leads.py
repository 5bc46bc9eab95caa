"""Whether what leads in a study is ahead by more than the noise between its runs."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import scipy


class Lead(NamedTuple):
    """The top of a ranking.

    Attributes:
        leaders: the one with the highest mean, and then those that the runs cannot tell from it.
        means: everyone's mean, the highest first.
        tested: False if there is one run only, which says nothing about noise.
    """

    leaders: list[Any]
    means: pd.Series
    tested: bool


def by_run(rows: pd.DataFrame, column: str) -> pd.DataFrame:
    """A study's accuracy in each run (rows) for each value of a column, over any networks."""
    return rows.pivot_table("accuracy", index="run", columns=column)


def lead(scores: pd.DataFrame) -> Lead:
    """Rank the columns of a table that has a row for each run."""
    means = scores.mean().sort_values(ascending=False, kind="stable")
    first, *others = means.index
    close = [other for other in others if not is_positive(scores[first] - scores[other])]
    return Lead([first, *close], means, tested=len(scores) > 1)


def is_positive(differences: pd.Series) -> bool:
    """Whether the 95% t-interval of the runs' mean difference lies above 0."""
    runs = differences.count()
    if runs < 2:
        return False
    margin = scipy.special.stdtrit(runs - 1, 0.975) * differences.std() / np.sqrt(runs)
    return bool(differences.mean() - margin > 1e-12)
