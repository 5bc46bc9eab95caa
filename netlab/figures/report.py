"""A report as one HTML file that needs nothing else."""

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
    style = (files(__package__) / "report.css").read_text(encoding="utf-8")
    contents = "".join(
        f'<li><a href="#{s.name}">{escape(s.title)}</a></li>' for s in report.sections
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
    if isinstance(section.content, Curves):
        figure = chart(section.content).update_layout(
            template=plotly.io.templates["simple_white"], margin={"l": 60, "b": 50}
        )
        options = {
            "displaylogo": False,
            "modeBarButtons": [["toImage"]],
            "toImageButtonOptions": {"format": "svg"},
        }
        body = figure.to_html(full_html=False, include_plotlyjs=False, config=options)
    else:
        body = _table(section.content, "figures")
    return (
        f'<h2 id="{section.name}">{escape(section.title)}</h2><p>{escape(section.text)}</p>{body}'
    )


def _table(table: pd.DataFrame, kind: str) -> str:
    def cell(value: object) -> str:
        if isinstance(value, float):
            return (
                "" if pd.isna(value) else f"{value:.0f}" if value.is_integer() else f"{value:.3f}"
            )
        return escape(str(value))

    head = "".join(
        f"<th>{cell(name)}</th>" for name in table.rename(columns={"row": "", "source": ""})
    )
    rows = (
        f'<tr class="{"paper" * ("paper" in row)}">{"".join(f"<td>{cell(value)}</td>" for value in row)}</tr>'
        for row in table.itertuples(index=False)
    )
    return f'<table class="{kind}"><tr>{head}</tr>{"".join(rows)}</table>'
