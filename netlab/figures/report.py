"""Render a reproduction's report, in parts for a page, or whole as one HTML file."""

from html import escape
from importlib.resources import files

import pandas as pd
import plotly.graph_objects as go
import plotly.io
import plotly.offline

from netlab.figures.curves import curves
from netlab.studies.papers.report import Curves, Report, Section


def chart(content: Curves) -> go.Figure:
    return curves(content.rows, content.x, content.line, content.panel)


def conclusions(report: Report) -> pd.DataFrame:
    rows = [
        (claim, "Holds" if holds else "Does not hold", evidence)
        for claim, holds, evidence in report.conclusions
    ]
    return pd.DataFrame(rows, columns=["The paper's conclusion", "Here", "Evidence"])


def headline(report: Report) -> str:
    holding = sum(conclusion.holds for conclusion in report.conclusions)
    return f"{holding} of the paper's {len(report.conclusions)} conclusions hold in these runs."


def html(report: Report) -> str:
    """The whole report. It includes Plotly, so it opens with no network."""
    style = (files(__package__) / "report.css").read_text(encoding="utf-8")
    contents = "".join(
        f'<li><a href="#{section.name}">{escape(section.title)}</a></li>'
        for section in report.sections
    )
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>{escape(report.title)}</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<style>{style}</style><script>{plotly.offline.get_plotlyjs()}</script></head><body>
<h1>{escape(report.title)}</h1><p>{escape(report.introduction)}</p>
<h2>{escape(headline(report))}</h2>{_table(conclusions(report), "words")}
<ul>{contents}</ul>{"".join(map(_section, report.sections))}</body></html>
"""


def _section(section: Section) -> str:
    heading = f'<h2 id="{section.name}">{escape(section.title)}</h2><p>{escape(section.text)}</p>'
    if isinstance(section.content, Curves):
        return heading + _figure(section.content)
    return heading + _table(section.content, "figures")


def _figure(content: Curves) -> str:
    figure = chart(content)
    figure.update_layout(template=plotly.io.templates["simple_white"], margin={"l": 60, "b": 50})
    options = {
        "displaylogo": False,
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": {"format": "svg"},
    }
    return figure.to_html(full_html=False, include_plotlyjs=False, config=options)


def _table(table: pd.DataFrame, css_class: str) -> str:
    headings = table.rename(columns={"row": "", "source": ""}).columns
    head = "".join(f"<th>{_cell(heading)}</th>" for heading in headings)
    rows = "".join(map(_row, table.to_dict("records")))
    return f'<table class="{css_class}"><tr>{head}</tr>{rows}</table>'


def _row(row: dict[str, object]) -> str:
    css_class = "paper" if row.get("source") == "paper" else ""
    cells = "".join(f"<td>{_cell(value)}</td>" for value in row.values())
    return f'<tr class="{css_class}">{cells}</tr>'


def _cell(value: object) -> str:
    if not isinstance(value, float):
        return escape(str(value))
    if pd.isna(value):
        return ""
    return f"{value:.0f}" if value.is_integer() else f"{value:.3f}"
