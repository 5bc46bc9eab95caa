"""The lift chart: how much of a class the top of its ranking holds, against chance."""

import numpy as np
import plotly.graph_objects as go

from netlab.evaluation.lift import Lift
from netlab.figures.colours import MUTED, PALETTE
from netlab.figures.plots import Trace, axis, escaped, figure, tint


def lift_chart(lift: Lift, flagged: int | None = None, colour: str = PALETTE[0]) -> go.Figure:
    """The share of the class that is found, by the number of nodes that are flagged.

    Args:
        lift: from ``Assessment.lift``.
        flagged: a size of the top to mark.
        colour: the class's colour.
    """
    sizes = lift.sizes.tolist()
    expected, low, high = lift.recall.T.tolist()
    band = {
        "type": "scatter",
        "mode": "none",
        "x": sizes + sizes[::-1],
        "y": high + low[::-1],
        "fill": "toself",
        "fillcolor": tint(colour, 0.15),
        "hoverinfo": "skip",
        "name": "Its range",
    }
    times = (lift.recall[:, 0] * lift.unknown / lift.sizes).tolist()
    ranking = _line(sizes, expected, "This ranking", color=colour) | {
        "customdata": times,
        "hovertemplate": "Top %{x:,}: %{y:.0%}, %{customdata:.1f} times chance<extra></extra>",
    }
    by_chance = (lift.sizes / lift.unknown).tolist()
    chance = _line(sizes, by_chance, "Chance", color=MUTED, dash="dot") | {"hoverinfo": "skip"}
    traces = [chance, band, ranking]
    if flagged is not None:
        top = lift.top(flagged)
        mark = {"mode": "markers", "marker": {"size": 11, "color": colour}, "hoverinfo": "skip"}
        traces.append(_line([top.size], [top.recall.expected], "Flagged") | mark)
    ticks = (10 ** np.arange(len(str(lift.unknown)))).tolist()
    return figure(
        traces,
        320,
        xaxis=axis("Nodes flagged, from the top", type="log", tickvals=ticks, tickformat=","),
        yaxis=axis(f"Share of {escaped(lift.target, 20)} found", range=[0, 1.02], tickformat=".0%"),
        legend={"x": 0.02, "y": 0.98, "traceorder": "reversed"},
    )


def _line(xs: list[int], ys: list[float], name: str, **look: str) -> Trace:
    return {"type": "scatter", "mode": "lines", "x": xs, "y": ys, "name": name, "line": look}
