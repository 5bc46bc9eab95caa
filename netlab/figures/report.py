"""Render a reproduction's report, in parts for a page, or whole as one HTML file."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from importlib.resources import files

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import plotly.io
import plotly.offline

from netlab._basics.errors import counted
from netlab.figures.curves import curves
from netlab.studies.papers.report import Curves, Report, Section
from netlab.studies.papers.verdicts import Verdict


def chart(content: Curves) -> go.Figure:
    return curves(content.rows, content.x, content.line, content.panel)


def conclusions(report: Report) -> pd.DataFrame:
    rows = [
        (claim, verdict.capitalize(), f"{evidence}.")
        for claim, verdict, evidence in report.conclusions
    ]
    return pd.DataFrame(rows, columns=["The paper's conclusion", "Verdict", "Evidence"])


def headline(report: Report) -> str:
    counts = Counter(conclusion.verdict for conclusion in report.conclusions)
    holding = counted(counts[Verdict.HOLDS], "holds", "hold")
    failing = counted(counts[Verdict.FAILS], "does not hold", "do not hold")
    return (
        f"Of the paper's {len(report.conclusions)} conclusions, {holding}, {failing} and "
        f"{counts[Verdict.OPEN]} cannot be told from {counted(report.rows['run'].nunique(), 'run')}."
    )


def conclusions_html(report: Report) -> str:
    """The conclusions as a table whose text wraps."""
    table = conclusions(report)
    verdicts = [conclusion.verdict.name.lower() for conclusion in report.conclusions]
    return _table(table, "words", verdicts)


def table_html(section: Section, table: pd.DataFrame) -> str:
    """A section's table, under headings in words."""

    def heading(name: str) -> str:
        if name.replace(".", "").isdecimal():
            return section.column_heading.format(float(name))
        named = {"row": section.row_heading, "source": "Source", "p": "p-value"}
        return named.get(name, name[0].upper() + name[1:])

    sources = ["paper" if source == "paper" else "" for source in table["source"]]
    return _table(table.rename(columns=heading), "figures", sources)


def table_style() -> str:
    """The style element that the tables need, in the report or on a page."""
    return f"<style>{_stylesheet('report_tables.css')}</style>"


def _stylesheet(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


def html(report: Report) -> str:
    """The whole report. It includes Plotly, so it opens with no network."""
    contents = "".join(
        f'<li><a href="#{section.name}">{escape(section.title)}</a></li>'
        for section in report.sections
    )
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>{escape(report.title)}</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<style>{_stylesheet("report.css")}</style>{table_style()}
<script>{plotly.offline.get_plotlyjs()}</script></head><body>
<h1>{escape(report.title)}</h1><p>{escape(report.introduction)}</p>
<h2>{escape(headline(report))}</h2>{conclusions_html(report)}
<ul>{contents}</ul>{"".join(map(_section, report.sections))}</body></html>
"""


def _section(section: Section) -> str:
    heading = f'<h2 id="{section.name}">{escape(section.title)}</h2><p>{escape(section.text)}</p>'
    if isinstance(section.content, Curves):
        return heading + _figure(section.content)
    return heading + table_html(section, section.content)


def _figure(content: Curves) -> str:
    figure = chart(content)
    figure.update_layout(template=plotly.io.templates["simple_white"], margin={"l": 60, "b": 50})
    options = {
        "displaylogo": False,
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": {"format": "svg"},
    }
    return figure.to_html(full_html=False, include_plotlyjs=False, config=options)


def _table(table: pd.DataFrame, css_class: str, row_classes: Sequence[str]) -> str:
    head = "".join(f'<th scope="col">{_cell(heading)}</th>' for heading in table.columns)
    rows = "".join(map(_row, table.itertuples(index=False), row_classes))
    return (
        f'<div class="report-table"><table class="{css_class}"><tr>{head}</tr>{rows}</table></div>'
    )


def _row(values: Sequence[object], css_class: str) -> str:
    cells = "".join(f"<td>{_cell(value)}</td>" for value in values)
    return f'<tr class="{css_class}">{cells}</tr>'


def _cell(value: object) -> str:
    if not isinstance(value, float):
        return escape(str(value))
    if pd.isna(value):
        return ""
    if 1e-9 < abs(value) < 0.001:
        return np.format_float_positional(value, precision=1, fractional=False)
    return f"{value:.0f}" if value.is_integer() else f"{value:.3f}"
