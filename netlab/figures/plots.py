"""What all charts have in common."""

from html import escape
from typing import Any, TypeAlias

import plotly.graph_objects as go

from netlab.figures.colours import PALETTE

Trace: TypeAlias = dict[str, Any]

MOST_CLASSES = 40
"""A chart shows only this many of the largest classes."""


def figure(traces: list[Trace], height: int, **layout: Any) -> go.Figure:
    """A compact figure that takes its colours from the page.

    It skips Plotly's validation and default template, which take longer than the inference does.
    """
    base = {"height": height, "margin": {"l": 0, "r": 0, "t": 8, "b": 0}, "template": {}}
    return go.Figure({"data": traces, "layout": base | layout}, _validate=False)


def heat(shades: Any, **options: Any) -> Trace:
    """A heat map in translucent blue, which suits a light page and a dark one."""
    scale = [[0, tint(PALETTE[0], 0.06)], [1, tint(PALETTE[0], 0.7)]]
    look = {"colorscale": scale, "showscale": False, "xgap": 1, "ygap": 1, "textfont": {"size": 11}}
    return {"type": "heatmap", "z": shades} | look | options


def axis(title: str = "", **options: Any) -> dict[str, Any]:
    """An axis that makes room for its labels, and cannot be zoomed."""
    base = {"title": {"text": title, "standoff": 6}, "automargin": True, "fixedrange": True}
    return base | options


def named_axis(title: str, names: Any, **options: Any) -> dict[str, Any]:
    """An axis with one of the user's names at each whole number."""
    ticks = {"tickvals": list(range(len(names))), "ticktext": [escaped(name, 14) for name in names]}
    # More names than this would overlap. They then show only under the pointer.
    options.setdefault("showticklabels", len(names) <= 20)
    # Plotly would hide a name that reaches past the edge, and so make no room for it.
    options.setdefault("ticklabeloverflow", "allow")
    return axis(title, showgrid=False, zeroline=False, **ticks, **options)


def escaped(name: object, most: int = 40) -> str:
    """A user's name as chart text. Plotly would render tags and links in it, and fill in %{x}."""
    text = str(name)
    short = text if len(text) <= most else text[: most - 1] + "…"
    return escape(short, quote=False).replace("%{", "%&#123;")


def tint(colour: str, alpha: float) -> str:
    """A ``#rrggbb`` colour with the given opacity."""
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return f"rgba({red}, {green}, {blue}, {alpha})"
