"""A comparison of methods as one HTML file: its finding, its curves and its ranking."""

from html import escape

import pandas as pd

from netlab._basics.errors import counted, joined
from netlab.analysis import findings, leads
from netlab.analysis.measures import MEASURES
from netlab.figures import documents
from netlab.figures.curves import curves
from netlab.methods import names
from netlab.studies import statistics


def html(rows: pd.DataFrame, measure: str) -> str:
    """The report on a comparison's rows that succeeded, with their tallies."""
    by = MEASURES[measure]
    title = f"Methods by {by.title} on {joined(map(str, rows['network'].unique()))}"
    parts = [f'<p class="finding">{escape(findings.comparison(rows, measure))}</p>']
    if len(rows := leads.measured(rows, measure)):
        chart = curves(rows, "ratio", measure=measure, title=names.title, across=3)
        table = statistics.ranked(rows, measure).map(lambda value: f"{value:{by.template}}")
        table = (
            table.rename(index=names.title, columns=_heading).rename_axis("Method").reset_index()
        )
        table.insert(0, "Rank", table.index + 1)
        parts += [
            documents.figure_html(chart),
            f"<p>Bands are 95% intervals over {counted(rows['run'].nunique(), 'run')}.</p>",
            f"<h2>{by.heading} by label ratio, the best first</h2>",
            documents.table_html(table, "figures", [""] * len(table)),
        ]
    return documents.document(title, *parts)


def _heading(ratio: float | str) -> str:
    return ratio.capitalize() if isinstance(ratio, str) else f"{100 * ratio:g}%"
