"""The parts of a report that is one HTML file."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import plotly.io
import plotly.offline


def document(title: str, *parts: str) -> str:
    """A page of these parts, which are HTML. It includes Plotly, so it opens with no network."""
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>{escape(title)}</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<style>{_stylesheet("report.css")}</style>{table_style()}
<script>{plotly.offline.get_plotlyjs()}</script></head><body>
<h1>{escape(title)}</h1>{"".join(parts)}</body></html>
"""


def table_style() -> str:
    """The style element that the tables need, in the report or on a page."""
    return f"<style>{_stylesheet('report_tables.css')}</style>"


def _stylesheet(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


def figure_html(figure: go.Figure) -> str:
    figure.update_layout(template=plotly.io.templates["simple_white"], margin={"l": 60, "b": 50})
    options = {
        "displaylogo": False,
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": {"format": "svg"},
    }
    return figure.to_html(full_html=False, include_plotlyjs=False, config=options)


def table_html(table: pd.DataFrame, css_class: str, row_classes: Sequence[str]) -> str:
    """A table in which every cell is text."""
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
