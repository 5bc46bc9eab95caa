"""Render a reproduction's report, in parts for a page, or whole as one HTML file."""

from collections import Counter
from html import escape

import pandas as pd
import plotly.graph_objects as go

from netlab._basics.errors import counted
from netlab.figures import documents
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
    return documents.table_html(table, "words", verdicts)


def table_html(section: Section, table: pd.DataFrame) -> str:
    """A section's table, under headings in words."""

    def heading(name: str) -> str:
        if name.replace(".", "").isdecimal():
            return section.column_heading.format(float(name))
        named = {"row": section.row_heading, "source": "Source", "p": "p-value"}
        return named.get(name, name[0].upper() + name[1:])

    sources = ["paper" if source == "paper" else "" for source in table["source"]]
    return documents.table_html(table.rename(columns=heading), "figures", sources)


def html(report: Report) -> str:
    """The whole report, as a file that opens with no network."""
    contents = "".join(
        f'<li><a href="#{section.name}">{escape(section.title)}</a></li>'
        for section in report.sections
    )
    return documents.document(
        report.title,
        f"<p>{escape(report.introduction)}</p>",
        f"<h2>{escape(headline(report))}</h2>{conclusions_html(report)}<ul>{contents}</ul>",
        *map(_section, report.sections),
    )


def _section(section: Section) -> str:
    heading = f'<h2 id="{section.name}">{escape(section.title)}</h2><p>{escape(section.text)}</p>'
    if isinstance(section.content, Curves):
        return heading + documents.figure_html(chart(section.content))
    return heading + table_html(section, section.content)
