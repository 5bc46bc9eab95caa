"""The report on the noise study: the paper's tables and figure, from our runs."""

from collections.abc import Callable
from functools import partial

import pandas as pd

from netlab._basics.errors import counted
from netlab.methods import names
from netlab.studies import statistics
from netlab.studies.papers.noise.conclusions import conclusions
from netlab.studies.papers.noise.published import GAINS, GRIDS, TABLE_2
from netlab.studies.papers.noise.results import Case, Results
from netlab.studies.papers.noise.runs import EVERY_LABEL, KNOWN_LABELS
from netlab.studies.papers.report import Curves, Report, Section, interleave
from netlab.studies.papers.verdicts import RULE

_INTRODUCTION = (
    "Senliol, Cataltepe and Sonmez, rerun with netlab on Cora and WebKB, over {splits}. "
    "Each cell has three figures: the paper's; ours, selecting with known labels only; and ours with "
    "the selectors seeing every label, the test labels too. The third is no honest accuracy. It is "
    "here because the paper's figures suggest that this is how they came about. Conclusions are "
    "judged on known labels only."
)
_CHOICE = (
    "With known labels, cross-validation picks the cell. With every label, the best cell on the "
    f"test nodes is taken, as in the paper. {statistics.OVERLAP}"
)

TABLE_NAMES = (
    "runs",
    "conclusions",
    "table-2",
    *(f"table-{number}-{network}".lower() for number, network, *_ in GRIDS),
    "table-7",
    "link-noise",
)
"""The report's CSV files, which the command checks before the study starts."""


def report(rows: pd.DataFrame) -> Report:
    """Build the report from the rows of the jobs that ``runs.jobs`` lists."""
    results = Results.of(rows)
    sections = [
        _table_2(results),
        *_grid_tables(results),
        _gain_table(results, "table-7", "Table 7: the gain from selection", GAINS[:4]),
        _gain_table(results, "link-noise", "Section 6.4: link noise alone", GAINS[4:]),
        _figure_1(results),
    ]
    splits = counted(rows["run"].nunique(), "snowball split")
    sentences = [_INTRODUCTION.format(splits=splits), RULE, *statistics.failures(rows)]
    return Report("The noise study", " ".join(sentences), conclusions(results), sections, rows)


def _beside_paper(published: pd.DataFrame, ours: Callable[[str], pd.DataFrame]) -> pd.DataFrame:
    """The paper's table, interleaved with ours for each value of ``selectors_see``."""
    tables = {"paper": published}
    for selectors_see in (KNOWN_LABELS, EVERY_LABEL):
        tables[selectors_see] = ours(selectors_see).reindex_like(published)
    return interleave({source: table.rename(index=str) for source, table in tables.items()})


def _table_2(results: Results) -> Section:
    return Section(
        "table-2",
        "Table 2: content only and ICA, by content noise",
        "Nothing is selected here, so our two figures agree.",
        _beside_paper(TABLE_2, results.without_selection),
        "Network and method",
        "Content noise {:g}",
    )


def _grid_tables(results: Results) -> list[Section]:
    """Tables 3 to 6."""
    sections = []
    for (number, network, content_noise, link_noise), published in GRIDS.items():
        case = Case(network, content_noise, link_noise)
        section = Section(
            f"table-{number}-{network}".lower(),
            f"Table {number}: {case}",
            "ICA's accuracy by node threshold (rows) and share of features kept (columns).",
            _beside_paper(published, partial(results.grid, case=case)),
            "Node threshold",
            "{:.0%} of features",
        )
        sections.append(section)
    return sections


def _gain_table(results: Results, name: str, title: str, published: pd.DataFrame) -> Section:
    cases = [Case(*case) for case in published.index]
    published = published.set_axis([str(case) for case in cases])

    def ours(selectors_see: str) -> pd.DataFrame:
        gains = [results.gain(selectors_see, case) for case in cases]
        cells = [(each.without, each.with_selection, each.p_value) for each in gains]
        return pd.DataFrame(cells, index=published.index, columns=published.columns, dtype=float)

    return Section(name, title, _CHOICE, _beside_paper(published, ours), "Network and noise")


def _figure_1(results: Results) -> Section:
    rows = results.features
    panels = [
        str(Case(network, content_noise, link_noise=0))
        for network, content_noise in zip(rows["network"], rows["content_noise"], strict=True)
    ]
    lines = rows["method"].map(names.title) + ", selected with " + rows["selectors_see"]
    rows = rows.assign(network=panels, method=lines).sort_values("network", kind="stable")
    return Section(
        "figure-1",
        "Figure 1: accuracy by the share of features that mRMR keeps",
        "",
        Curves(rows, "feature_share", "method"),
    )
