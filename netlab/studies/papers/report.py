"""The content of a reproduction's report. ``netlab.figures.report`` renders it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from netlab.studies.papers.verdicts import Conclusion


@dataclass(frozen=True, eq=False)
class Curves:
    """Mean accuracy against ``x``: a line for each value of ``line``, a panel for each of ``panel``."""

    rows: pd.DataFrame
    x: str
    line: str
    panel: str = "network"


@dataclass(frozen=True, eq=False)
class Section:
    """One table or figure. ``name`` is that of its CSV file.

    A table is shown with ``row_heading`` over its first column, and with the number that names any
    other column put into ``column_heading``.
    """

    name: str
    title: str
    text: str
    content: pd.DataFrame | Curves
    row_heading: str = ""
    column_heading: str = "{:.0%}"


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
        """An estimate of its size, for the app's cache."""
        return 4 * int(self.rows.memory_usage().sum())

    def tables(self) -> dict[str, pd.DataFrame]:
        """The runs, the conclusions and each section's table, by the name of its CSV file."""
        of_sections = {
            section.name: section.content
            for section in self.sections
            if isinstance(section.content, pd.DataFrame)
        }
        return {"runs": self.rows, "conclusions": pd.DataFrame(self.conclusions)} | of_sections


def interleave(sources: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Merge tables of one shape, so that each row is followed by its twins from the other sources.

    The result starts with the columns ``row`` and ``source``. It has the rows of the last source,
    in that source's order.
    """
    wanted = list(sources.values())[-1].index
    table = pd.concat(sources, names=["source", "row"]).reset_index()
    table = table[table["row"].isin(wanted)]
    table = table.sort_values("row", key=wanted.get_indexer, kind="stable")
    table = table[["row", "source", *table.columns[2:]]]
    return table.rename(columns=str).reset_index(drop=True)
