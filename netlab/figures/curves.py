"""Charts of a study's rows."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from netlab._basics.arrays import Floats
from netlab.analysis.leads import by_chance
from netlab.analysis.measures import ACCURACY, MEASURES, Measure
from netlab.figures.colours import MUTED, series_colour
from netlab.figures.plots import Trace, axis, escaped, figure, heat, named_axis, tint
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
"""With more lines than this, the intervals would hide each other, and are left out."""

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
    """Plot the mean of ``measure`` against ``x``, and what guessing gets if the rows say.

    A point's ``customdata`` holds the positions of its panel and its line, and its x, so that a
    page can tell which point was clicked.

    Args:
        rows: A study's rows.
        x: The column on the horizontal axis.
        line: The column whose values each get a line.
        panel: The column whose values each get a panel.
        measure: The column to average.
        title: Turns a value of ``line`` into its name in the legend.
        height: The least height, in pixels.
        across: The most panels side by side.
        x_title: The title of the horizontal axis, in place of the one in ``AXES``.
        bands: Whether to shade the 95% intervals.
    """
    panels = list(rows[panel].unique())
    lines = list(rows[line].unique())
    shows_bands = bands and len(lines) <= _MOST_BANDS
    summary = means(rows.astype({measure: float}), [panel, line, x], measure).sort_values(x)
    by = MEASURES.get(measure, Measure(""))
    chance = by_chance(rows, measure) if measure in MEASURES else None
    top = np.inf if by.is_cost else 1

    def panel_traces(panel_number: int) -> Iterator[Trace]:
        panel_name = panels[panel_number]
        if chance is not None:
            guessed = chance[rows[panel] == panel_name].groupby(rows[x]).mean()
            yield _guessing(guessed, "Base rate" if measure == ACCURACY else "Chance")
        for line_number, value in enumerate(lines):
            points = summary[(summary[panel] == panel_name) & (summary[line] == value)]
            xs = points[x].tolist()
            name = escaped(title(value))
            colour = series_colour(line_number)
            if shows_bands:
                yield _band(
                    xs, points["mean"].to_numpy(), points["margin"].to_numpy(), name, colour, top
                )
            clicks = [[panel_number, line_number, point] for point in xs]
            yield _line(xs, points["mean"], name, colour) | {"customdata": clicks}

    traces = []
    for number in range(len(panels)):
        axes = {"xaxis": _axis_id("x", number), "yaxis": _axis_id("y", number)}
        traces += [{"showlegend": number == 0} | trace | axes for trace in panel_traces(number)]

    across = min(across, max(1, len(panels)))
    down = math.ceil(len(panels) / across)
    layout = _panel_axes(len(panels), across, x, x_title or AXES.get(x, x), by)
    top_margin = 30 + 24 * (len(lines) // 8)  # The legend has about eight names to a row.
    if len(panels) > 1:
        gaps = {"ygap": 0.3, "xgap": 0.2}
        layout["grid"] = {"rows": down, "columns": across, "pattern": "independent", **gaps}
        layout["annotations"] = [_caption(number, name) for number, name in enumerate(panels)]
        top_margin += 24
    return figure(
        traces,
        max(height, 60 + 220 * down),
        legend=_LEGEND,
        margin={"l": 0, "r": 8, "t": top_margin, "b": 0},
        hovermode="closest",
        **layout,
    )


def _panel_axes(panels: int, across: int, x: str, x_title: str, measure: Measure) -> dict[str, Any]:
    """The axes of every panel. Only those along the bottom and the left have titles."""
    x_format = {"tickformat": ".0%"} if x in AXES else {}
    y_title = measure.title and measure.heading
    y_format = {"hoverformat": measure.template}
    if measure.template.endswith("%"):
        y_format["tickformat"] = ".2~%"  # Only the decimals that tell the ticks apart.
    axes = {}
    for number in range(panels):
        at_bottom = number >= panels - across
        at_left = number % across == 0
        axes[_axis_id("xaxis", number)] = axis(x_title if at_bottom else "", **x_format)
        axes[_axis_id("yaxis", number)] = axis(y_title if at_left else "", **y_format)
    return axes


def _axis_id(prefix: str, panel_number: int) -> str:
    """Plotly calls the panels' axes x, x2, x3 and so on."""
    return f"{prefix}{panel_number + 1}" if panel_number else prefix


def blank() -> go.Figure:
    """An empty chart that holds the place of the curves until there are results."""
    return figure([], _HEIGHT, xaxis={"visible": False}, yaxis={"visible": False})


def heat_map(
    accuracy: pd.DataFrame, stars: pd.DataFrame | None = None, measure: str = ACCURACY
) -> go.Figure:
    """Accuracy, or another measure, by two settings, with the number of ``stars`` in each cell.

    A cell's ``customdata`` holds the values of its row and its column.
    """
    marks = np.zeros(accuracy.shape, int) if stars is None else stars.fillna(0).to_numpy(int)
    cells = list(np.ndindex(accuracy.shape))
    # Plotly reports clicks on points only, so each cell's text sits on a large, invisible point.
    points = {
        "type": "scatter",
        "mode": "markers+text",
        "x": [column for _, column in cells],
        "y": [row for row, _ in cells],
        "text": [
            MEASURES[measure].text(accuracy.to_numpy()[cell]) + _stars(marks.item(cell))
            for cell in cells
        ],
        "customdata": [[accuracy.index[row], accuracy.columns[column]] for row, column in cells],
        "marker": {"symbol": "square", "size": 46, "color": tint(MUTED, 0)},
        "hoverinfo": "none",
    }
    shades = heat(accuracy.to_numpy().tolist(), hoverinfo="skip")
    axes = {"xaxis": _setting_axis(accuracy.columns), "yaxis": _setting_axis(accuracy.index)}
    return figure([shades, points], _HEIGHT, **axes)


def _setting_axis(values: pd.Index) -> dict[str, Any]:
    names = [f"{value:.0%}" for value in values]
    return named_axis(AXES[values.name], names, range=[-0.5, len(values) - 0.5])


def _stars(count: int) -> str:
    if count == 0:
        return ""
    if count <= 5:
        return "<br>" + "★" * count
    return f"<br>★ × {count}"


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


def _line(xs: Any, ys: Any, name: str, colour: str, dash: str = "solid") -> Trace:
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


def _guessing(scores: pd.Series, name: str) -> Trace:
    line = _line(scores.index, scores, name, MUTED, dash="dot")
    return line | {"mode": "lines", "legendrank": 2000}  # This rank puts it last in the legend.


def _band(
    xs: list[float], mean: Floats, margin: Floats, name: str, colour: str, top: float
) -> Trace:
    """The interval around a line. It stops at ``top``, and at 0 unless the line itself goes lower."""
    upper = (mean + margin).clip(max=top)
    lower = (mean - margin).clip(min=mean.min(initial=0))
    return {
        "type": "scatter",
        "mode": "none",
        "x": xs + xs[::-1],
        "y": [*upper, *lower[::-1]],
        "fill": "toself",
        "fillcolor": tint(colour, 0.15),
        "hoverinfo": "skip",
        "showlegend": False,
        "legendgroup": name,
    }


def _caption(panel_number: int, name: object) -> dict[str, Any]:
    return {
        "xref": f"{_axis_id('x', panel_number)} domain",
        "yref": f"{_axis_id('y', panel_number)} domain",
        "x": 0.5,
        "y": 1,
        "text": f"<b>{escaped(name)}</b>",
        "yanchor": "bottom",
        "showarrow": False,
    }
