"""Charts of a study's rows."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from netlab._basics.arrays import Floats
from netlab.figures.colours import MUTED, series_colour
from netlab.figures.plots import axis, escaped, figure, heat, named_axis, tint
from netlab.studies.statistics import means

AXES = {
    "ratio": "Label ratio",
    "content_noise": "Content noise",
    "link_noise": "Link noise",
    "label_noise": "Label noise",
    "noise": "Noise",
    "feature_share": "Share of features kept",
    "node_threshold": "Node threshold",
}

_LEGEND = {"orientation": "h", "yanchor": "top", "yref": "container", "y": 1}
_MOST_BANDS = 6
_HEIGHT = 380


def curves(
    rows: pd.DataFrame,
    x: str,
    line: str = "method",
    panel: str = "network",
    *,
    measure: str = "accuracy",
    title: Callable[[str], str] = str,
    height: int = _HEIGHT,
    across: int = 4,
    x_title: str | None = None,
    bands: bool = True,
) -> go.Figure:
    """Means, with 95% intervals as ``bands``, and the base rate if the rows have one.

    A point's ``customdata`` is its panel, line and x, for the page that takes a click on it.
    """
    panels, lines = list(rows[panel].unique()), list(rows[line].unique())
    across = min(across, max(1, len(panels)))
    down = -(-len(panels) // across)
    summary = means(rows, [panel, line, x], measure).sort_values(x)
    traces: list[dict[str, Any]] = []
    layout: dict[str, Any] = {}
    form = {"tickformat": ".0%"} if measure == "accuracy" else {}
    for place, name in enumerate(panels):
        suffix = str(place + 1) if place else ""
        own: list[dict[str, Any]] = []
        if "base_rate" in rows:
            base = rows[rows[panel] == name].groupby(x)["base_rate"].mean()
            own.append(
                _line(base.index, base, "Base rate", MUTED, dash="dot")
                | {"mode": "lines", "legendrank": 2000}
            )
        for order, series in enumerate(lines):
            points = summary[(summary[panel] == name) & (summary[line] == series)]
            colour, xs = series_colour(order), points[x].tolist()
            if bands and len(lines) <= _MOST_BANDS:
                own.append(
                    _band(xs, points["mean"].to_numpy(), points["margin"].to_numpy(), colour)
                    | {"legendgroup": escaped(title(series))}
                )
            clicks = {"customdata": [[place, order, value] for value in xs]}
            own.append(_line(xs, points["mean"], escaped(title(series)), colour) | clicks)
        on_panel = {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}"}
        traces += [{"showlegend": not place} | trace | on_panel for trace in own]
        lowest = place >= len(panels) - across
        share = {"tickformat": ".0%"} if x in AXES else {}
        layout[f"xaxis{suffix}"] = axis((x_title or AXES.get(x, x)) if lowest else "", **share)
        layout[f"yaxis{suffix}"] = axis(
            "" if place % across or not form else "Accuracy",
            hoverformat=".1%" if form else ".3f",
            **form,
        )
    if len(panels) > 1:
        layout["grid"] = {
            "rows": down,
            "columns": across,
            "pattern": "independent",
            "ygap": 0.3,
            "xgap": 0.2,
        }
        layout["annotations"] = [_caption(place, name) for place, name in enumerate(panels)]
    margin = {"l": 0, "r": 8, "t": 30 + 24 * (len(lines) // 8) + 24 * (len(panels) > 1), "b": 0}
    return figure(
        traces,
        max(height, 60 + 220 * down),
        legend=_LEGEND,
        margin=margin,
        hovermode="closest",
        **layout,
    )


def blank() -> go.Figure:
    return figure([], _HEIGHT, xaxis={"visible": False}, yaxis={"visible": False})


def heat_map(accuracy: pd.DataFrame, stars: pd.DataFrame | None = None) -> go.Figure:
    """Accuracy by two settings. A cell's ``customdata`` is its row's value and its column's."""
    marks = np.zeros(accuracy.shape, int) if stars is None else stars.fillna(0).to_numpy(int)
    cells = list(np.ndindex(accuracy.shape))
    # Plotly reports clicks on points only, so each cell's figure is written on a large clear one.
    points = {
        "type": "scatter",
        "mode": "markers+text",
        "x": [column for _, column in cells],
        "y": [row for row, _ in cells],
        "text": [f"{accuracy.iat[cell]:.1%}" + _stars(marks.item(cell)) for cell in cells],
        "customdata": [[accuracy.index[row], accuracy.columns[column]] for row, column in cells],
        "marker": {"symbol": "square", "size": 46, "color": tint(MUTED, 0)},
        "hoverinfo": "none",
    }
    axes = {
        f"{side}axis": named_axis(
            AXES[values.name], [f"{value:.0%}" for value in values], range=[-0.5, len(values) - 0.5]
        )
        for side, values in {"x": accuracy.columns, "y": accuracy.index}.items()
    }
    return figure([heat(accuracy.to_numpy().tolist(), hoverinfo="skip"), points], _HEIGHT, **axes)


def _stars(count: int) -> str:
    return "" if not count else "<br>" + ("★" * count if count <= 5 else f"★ × {count}")


def roc(rates: Mapping[str, tuple[Floats, Floats] | None]) -> go.Figure:
    """A curve for each method that has one, over the diagonal of chance."""
    traces = [_line([0, 1], [0, 1], "Chance", MUTED, dash="dot")]
    traces += [
        _line(*curve, name, series_colour(order))
        for order, (name, curve) in enumerate(rates.items())
        if curve
    ]
    axes = {"xaxis": axis("False positive rate"), "yaxis": axis("True positive rate")}
    return figure([trace | {"mode": "lines"} for trace in traces], 360, **axes)


def _line(xs: Any, ys: Any, name: str, colour: str, dash: str = "solid") -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "x": np.asarray(xs).tolist(),
        "y": np.asarray(ys, float).tolist(),
        "name": name,
        "legendgroup": name,
        "line": {"color": colour, "width": 2, "dash": dash},
        "marker": {"size": 6},
    }


def _band(xs: list[float], mean: Floats, margin: Floats, colour: str) -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "none",
        "x": xs + xs[::-1],
        "y": [
            *(mean + margin).clip(max=1),
            *(mean - margin).clip(min=min(0, mean.min(initial=0)))[::-1],
        ],
        "fill": "toself",
        "fillcolor": tint(colour, 0.15),
        "hoverinfo": "skip",
        "showlegend": False,
    }


def _caption(place: int, name: object) -> dict[str, Any]:
    suffix = place + 1 if place else ""
    spot = {"xref": f"x{suffix} domain", "yref": f"y{suffix} domain", "x": 0.5, "y": 1}
    return spot | {"text": f"<b>{escaped(name)}</b>", "yanchor": "bottom", "showarrow": False}
