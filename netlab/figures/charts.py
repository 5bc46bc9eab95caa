"""Charts of one network or one result."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from netlab.arrays import Sparse, shares
from netlab.figures.colours import MUTED, PALETTE, class_colours
from netlab.figures.plots import axis, figure, named_axis, plain, tint
from netlab.result import Result

MOST_CLASSES = 40
"""A matrix shows this many classes, the largest."""


def confusion(result: Result) -> go.Figure:
    """Test nodes by true and predicted class, each row shaded by its own shares."""
    counts = result.confusion().to_numpy()
    shown = np.sort(np.argsort(-counts.sum(axis=1), kind="stable")[:MOST_CLASSES])
    names, cells = [result.classes[code] for code in shown], np.ix_(shown, shown)
    heatmap = {
        "type": "heatmap",
        "z": shares(counts)[cells].tolist(),
        "text": counts[cells].tolist(),
        "texttemplate": "%{text}" if len(shown) <= 12 else "",
        "textfont": {"size": 11},
        "hovertemplate": "%{text} of true class %{y} (%{z:.0%})<br>predicted as %{x}<extra></extra>",
        "colorscale": [[0, tint(PALETTE[0], 0.06)], [1, tint(PALETTE[0], 0.9)]],
        "zmin": 0,
        "zmax": 1,
        "showscale": False,
        "xgap": 1,
        "ygap": 1,
    }
    axes = {
        "xaxis": named_axis("Predicted", names),
        "yaxis": named_axis("True", names, autorange="reversed"),
    }
    return figure([heatmap], 300, **axes)


def node_history(result: Result, node: int) -> go.Figure | None:
    """One node's probabilities over the iterations; None if there are none to show."""
    history = result.history
    if history is None or len(history.steps) < 2 or node not in history.nodes:
        return None
    series = history.probabilities[:, np.flatnonzero(history.nodes == node)[0]]
    colours = class_colours(result.trial.network.labels)
    lines = [
        {
            "type": "scatter",
            "mode": "lines",
            "x": history.steps.tolist(),
            "y": series[:, code].tolist(),
            "name": plain(result.classes[code]),
            "line": {"color": colours[code]},
        }
        for code in np.argsort(-series.max(axis=0))[: len(PALETTE)]
    ]
    axes = {
        "xaxis": axis("Iteration"),
        "yaxis": axis("Probability", range=[-0.02, 1.02], tickformat=".0%"),
    }
    return figure(lines, 150, showlegend=False, **axes)


def class_sizes(sizes: pd.Series, colours: list[str], title: str = "Nodes") -> go.Figure:
    """A bar a class, the largest first."""
    shown = np.argsort(-sizes.to_numpy(), kind="stable")[:MOST_CLASSES]
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": sizes.iloc[shown].tolist(),
        "marker": {"color": [colours[code] for code in shown]},
        "texttemplate": "%{x:,}",
        "hovertemplate": "%{y}: %{x:,}<extra></extra>",
    }
    names = named_axis("", sizes.index[shown], autorange="reversed")
    return figure(
        [bars], int(np.clip(50 + 24 * len(shown), 200, 600)), xaxis=axis(title), yaxis=names
    )


def degrees(graph: Sparse) -> go.Figure:
    """How many nodes have each number of neighbours, in ranges that double."""
    counts = np.bincount(np.ceil(np.log2(np.diff(graph.indptr) + 1)).astype(int))
    ranges = [str(k) if k < 2 else f"{2 ** (k - 1):,}–{2**k - 1:,}" for k in range(len(counts))]
    bars = {"type": "bar", "x": ranges, "y": counts.tolist(), "marker": {"color": MUTED}}
    return figure([bars], 200, xaxis=axis("Neighbours", type="category"), yaxis=axis("Nodes"))
