"""Charts of one network or one result."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from netlab._basics.arrays import Sparse
from netlab.experiment.result import Result
from netlab.figures.colours import MUTED, PALETTE, class_colours
from netlab.figures.plots import MOST_CLASSES, axis, escaped, figure, named_axis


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
            "name": escaped(result.classes[code]),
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
    """A bar for each class, the largest first."""
    shown = np.argsort(-sizes.to_numpy(), kind="stable")[:MOST_CLASSES]
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": sizes.iloc[shown].tolist(),
        "marker": {"color": [colours[code] for code in shown]},
        "texttemplate": "%{x:,}",
        "hovertemplate": "%{y}: %{x:,}<extra></extra>",
    }
    names = named_axis("", sizes.index[shown], autorange="reversed", showticklabels=True)
    height = int(np.clip(50 + 24 * len(shown), 200, 800))
    return figure([bars], height, xaxis=axis(title), yaxis=names)


def degrees(graph: Sparse) -> go.Figure:
    """How many nodes have each number of neighbours, in ranges that double."""
    degree = np.diff(graph.indptr)
    counts = np.bincount(np.ceil(np.log2(degree + 1)).astype(int))
    ranges = [str(k) if k < 2 else f"{2 ** (k - 1):,}–{2**k - 1:,}" for k in range(len(counts))]
    bars = {"type": "bar", "x": ranges, "y": counts.tolist(), "marker": {"color": MUTED}}
    return figure([bars], 200, xaxis=axis("Neighbours", type="category"), yaxis=axis("Nodes"))
