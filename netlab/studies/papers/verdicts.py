"""Whether our runs bear out a paper's claim, go against it, or cannot tell.

Each claim comes down to margins that would be above zero if it held, measured once in each run.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

import pandas as pd
import scipy

RULE = (
    "A conclusion holds on these networks, or does not, only if the 95% interval over the runs "
    "(shown as ±) lies wholly on that side."
)


class Verdict(StrEnum):
    HOLDS = "holds"
    FAILS = "does not hold"
    OPEN = "cannot be told"


class Conclusion(NamedTuple):
    """A paper's claim, what our runs say of it, and the figures that decide that."""

    claim: str
    verdict: Verdict
    evidence: str


@dataclass(frozen=True)
class Judgement:
    """A verdict and, if it is open, the ``doubt`` that leaves it so. ``~`` judges the opposite."""

    verdict: Verdict
    doubt: str = ""

    @classmethod
    def positive(cls, margins: pd.Series) -> Self:
        """Whether a margin is above zero. It has a value for each run, NaN where that failed."""
        if margins.count() < 2:
            only_one = len(margins) == 1 and not margins.hasnans
            doubt = "One run cannot tell a difference from noise"
            return cls(Verdict.OPEN, doubt if only_one else "Runs that it needs are missing")
        mean, spread = _interval(margins)
        if mean - spread > 0:
            return cls(Verdict.HOLDS)
        if mean + spread <= 0:
            return cls(Verdict.FAILS)
        return cls(Verdict.OPEN, "The difference is within noise")

    def __invert__(self) -> "Judgement":
        opposite = {Verdict.HOLDS: Verdict.FAILS, Verdict.FAILS: Verdict.HOLDS}
        return Judgement(opposite.get(self.verdict, self.verdict), self.doubt)

    def on(self, claim: str, evidence: str) -> Conclusion:
        """The conclusion, whose evidence starts with any doubt."""
        sentences = filter(None, [self.doubt, evidence])
        return Conclusion(claim, self.verdict, ". ".join(sentences))


def every(parts: Iterable[Judgement]) -> Judgement:
    """Whether all parts hold. One that does not settles it, whatever is open."""
    order = [Verdict.FAILS, Verdict.OPEN, Verdict.HOLDS]
    nothing = Judgement.positive(pd.Series(dtype=float))
    return min(parts, key=lambda part: order.index(part.verdict), default=nothing)


def all_positive(margins: pd.DataFrame) -> Judgement:
    """Whether every column of runs × margins is above zero."""
    return every(Judgement.positive(column) for _, column in margins.items())


def any_positive(margins: pd.DataFrame) -> Judgement:
    """Whether some column of runs × margins is above zero."""
    return ~every(~Judgement.positive(column) for _, column in margins.items())


def by_run(rows: pd.DataFrame, of: str, measure: str = "accuracy") -> pd.DataFrame:
    """Runs × the values of a column: the mean of a measure, or NaN if any of its rows failed."""
    return rows.groupby(["run", of])[measure].mean(skipna=False).unstack()


def figure(values: pd.Series, form: str = "+.3f") -> str:
    """The mean over the runs, with its 95% interval if there are several."""
    if not values.count():
        return "not measured"
    mean, spread = _interval(values)
    shown = format(mean, form).replace("-", "\N{MINUS SIGN}")
    if values.count() == 1:
        return shown
    return f"{shown}\N{NO-BREAK SPACE}±\N{NO-BREAK SPACE}{spread:{form.lstrip('+')}}"


def figures(heading: str, table: pd.DataFrame, form: str = "+.3f") -> str:
    """The ``figure`` of each column of runs × measures, by its name."""
    listed = ", ".join(f"{name} ({figure(column, form)})" for name, column in table.items())
    return f"{heading}: {listed or 'not measured'}"


def _interval(values: pd.Series) -> tuple[float, float]:
    """The mean, and half the width of its 95% t-interval."""
    return values.mean(), values.sem() * scipy.special.stdtrit(values.count() - 1, 0.975)
