"""What a reproduction produces, apart from how it is shown."""

from dataclasses import dataclass, field
from typing import NamedTuple

import pandas as pd


class Conclusion(NamedTuple):
    """A paper's claim, whether our runs bear it out, and the figures that decide that."""

    claim: str
    holds: bool
    evidence: str


@dataclass(frozen=True, eq=False)
class Curves:
    """Mean accuracy against ``x``: a line for each value of ``line``, a panel for each of ``panel``."""

    rows: pd.DataFrame
    x: str
    line: str
    panel: str = "network"


@dataclass(frozen=True, eq=False)
class Section:
    """One table or figure. ``name`` is that of its CSV file."""

    name: str
    title: str
    text: str
    content: pd.DataFrame | Curves


@dataclass(frozen=True, eq=False)
class Report:
    """A paper's results beside ours. ``rows`` holds every run."""

    title: str
    introduction: str
    conclusions: list[Conclusion]
    sections: list[Section]
    rows: pd.DataFrame = field(repr=False)

    @property
    def nbytes(self) -> int:
        return 4 * int(self.rows.memory_usage().sum())

    def tables(self) -> dict[str, pd.DataFrame]:
        """Everything tabular, by file name."""
        own = {
            section.name: section.content
            for section in self.sections
            if isinstance(section.content, pd.DataFrame)
        }
        return {"runs": self.rows, "conclusions": pd.DataFrame(self.conclusions)} | own


def beside(**sources: pd.DataFrame) -> pd.DataFrame:
    """Tables of one shape as one, each row from every source in turn. The last gives the rows."""
    rows = list(sources.values())[-1].index
    stacked = pd.concat(
        {name.replace("_", " "): table for name, table in sources.items()}, names=["source", "row"]
    ).reset_index()
    stacked = stacked[stacked["row"].isin(rows)].sort_values(
        "row", key=rows.get_indexer, kind="stable"
    )
    return (
        stacked[["row", "source", *stacked.columns[2:]]].rename(columns=str).reset_index(drop=True)
    )
