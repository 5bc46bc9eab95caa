"""Pictures of who links to whom."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from netlab._basics.arrays import Floats, Ints, shares
from netlab.figures.animation import still
from netlab.figures.colours import MUTED, PALETTE, class_colours
from netlab.figures.packets import Packet
from netlab.figures.plots import MOST_CLASSES, axis, figure, heat, named_axis, tint
from netlab.figures.scene import Scene
from netlab.graph.labels import Labels
from netlab.homophily.mixing import Mixing, Verdict

_BAND_COLOURS = {
    "under 20% alike": "#b8401e",
    "20–40%": "#f09c62",
    "40–60%": "#cfc48a",
    "60–80%": "#6cb2e4",
    "over 80%": "#1f68b0",
}
_SHARE_AXIS = {"tickformat": ".0%", "range": [0, 1.03]}


def graph(scene: Scene, mixing: Mixing) -> Packet:
    """Colour each node by the share of its neighbours in its class, and mark edges between classes."""
    alike = mixing.node_homophily[scene.nodes]
    labels = mixing.task.labels[scene.nodes]
    degrees = mixing.degrees[scene.nodes]

    def note(share: float, label: int, degree: int) -> str:
        if np.isnan(share):
            return "No label, or no labelled neighbour"
        name = mixing.task.classes[label]
        return f"{name}, as are {share:.0%} of its {degree} labelled neighbours"

    notes = list(map(note, alike, labels, degrees))
    bands = np.where(np.isnan(alike), -1, _bin(np.nan_to_num(alike), len(_BAND_COLOURS)))
    return still(scene, _BAND_COLOURS, bands, notes, mixing.crossing, "edge between classes")


def mixing_shares(mixing: Mixing) -> go.Figure:
    """Where each class's edges lead."""
    cells = shares(mixing.counts)
    hover = "%{text:.0%} of the edges of %{y}<br>lead to %{x}"
    return _matrix(cells, cells, mixing.task.classes, ".0%", hover)


def mixing_against_chance(mixing: Mixing) -> go.Figure:
    """Blue where two classes link more than chance would have them, and red where less."""
    shade = np.log2(mixing.lift.clip(1 / 8, 8)) / 3
    scale = [[0, tint(PALETTE[3], 0.85)], [0.5, tint(MUTED, 0.05)], [1, tint(PALETTE[0], 0.9)]]
    hover = "%{y} and %{x} link<br>%{text:.2f} times as often as by chance"
    return _matrix(shade, mixing.lift, mixing.task.classes, ".1f", hover, colorscale=scale, zmin=-1)


def by_class(mixing: Mixing, labels: Labels) -> go.Figure:
    """Each class's share of edges that stay within it, against the share expected by chance."""
    table = mixing.by_class().head(MOST_CLASSES)
    colour = dict(zip(labels.classes, class_colours(labels), strict=True))
    bars = {
        "type": "bar",
        "y": table["homophily"].tolist(),
        "marker": {"color": [colour[name] for name in table.index]},
        "name": "Within the class",
    }
    chance = {
        "type": "scatter",
        "mode": "markers",
        "y": table["chance"].tolist(),
        "name": "By chance",
        "marker": {
            "symbol": "diamond",
            "size": 9,
            "color": "white",
            "line": {"color": "black", "width": 1.5},
        },
    }
    return figure(
        [bars, chance],
        240,
        showlegend=False,
        xaxis=named_axis("", table.index, tickangle=30),
        yaxis=axis("Edges within the class", **_SHARE_AXIS),
    )


def by_degree(mixing: Mixing) -> go.Figure:
    """The share of a node's neighbours that are in its class, by the node's degree."""
    table = mixing.by_degree()
    bars = {
        "type": "bar",
        "x": list(table.index),
        "y": table["homophily"].tolist(),
        "customdata": table["nodes"].tolist(),
        "marker": {"color": PALETTE[0]},
        "hovertemplate": "%{y:.0%}, over %{customdata:,} nodes<extra></extra>",
    }
    return figure(
        [bars],
        240,
        xaxis=axis("Labelled neighbours", type="category"),
        yaxis=axis("Neighbours alike", **_SHARE_AXIS),
    )


def distribution(mixing: Mixing) -> go.Figure:
    """How many nodes have each share of like neighbours."""
    tenths = _bin(mixing.node_homophily[~np.isnan(mixing.node_homophily)], 10)
    bars = {
        "type": "bar",
        "x": [tenth / 10 + 0.05 for tenth in range(10)],
        "y": np.bincount(tenths, minlength=10).tolist(),
        "marker": {"color": np.repeat(list(_BAND_COLOURS.values()), 2).tolist()},
        "hovertemplate": "%{y:,} nodes<extra></extra>",
    }
    return figure(
        [bars],
        240,
        bargap=0.05,
        xaxis=axis("A node's neighbours that are alike", tickformat=".0%"),
        yaxis=axis("Nodes"),
    )


def permutation_test(verdict: Verdict) -> go.Figure:
    """Adjusted homophily with shuffled labels, and the real value as a line."""
    real = verdict.measures["adjusted_homophily"] or 0
    counts, edges = np.histogram(verdict.shuffled["adjusted_homophily"], 20)
    shuffled = {
        "type": "scatter",
        "mode": "lines",
        "x": edges.tolist(),
        "y": [*counts.tolist(), 0],
        "name": "Shuffled labels",
        "fill": "tozeroy",
        "line": {"shape": "hv", "color": MUTED},
    }
    line = {
        "type": "scatter",
        "mode": "lines+markers",
        "x": [real, real],
        "y": [0, int(counts.max())],
        "name": "Real labels",
        "line": {"color": PALETTE[0], "width": 3},
    }
    legend = {"orientation": "h", "y": 1, "yanchor": "bottom"}
    return figure(
        [shuffled, line],
        150,
        legend=legend,
        xaxis=axis("Adjusted homophily"),
        yaxis=axis(visible=False),
    )


def measures(verdict: Verdict) -> pd.DataFrame:
    """The five measures, each with what it means."""
    meanings = (
        ("Edge", "Edges within a class"),
        ("Node", "Mean share of like neighbours"),
        ("Class-insensitive", "Mean excess over class size"),
        ("Adjusted", "Edge homophily, with chance at 0"),
        ("Informativeness", "Doubt that a neighbour removes"),
    )
    rows = []
    for (name, value), (title, meaning) in zip(verdict.measures.items(), meanings, strict=True):
        rows.append((title, value, verdict.p_values.get(name), meaning))
    return pd.DataFrame(rows, columns=["Measure", "Value", "p", "Meaning"])


def _bin(values: Floats, bins: int) -> Ints:
    """The bin of each value, among equal bins from 0 to 1. A value on a boundary goes up."""
    return (values * bins + 1e-9).astype(int).clip(max=bins - 1)


def _matrix(
    shades: Floats,
    values: Floats,
    classes: Sequence[object],
    d3_format: str,
    hover: str,
    **style: Any,
) -> go.Figure:
    """A class × class heat map, coloured by ``shades``. With few classes the ``values`` are shown."""
    names = classes[:MOST_CLASSES]
    shown = np.s_[:MOST_CLASSES, :MOST_CLASSES]
    trace = heat(
        shades[shown].tolist(),
        zmin=0,
        zmax=1,
        text=np.nan_to_num(values[shown]).tolist(),
        texttemplate=f"%{{text:{d3_format}}}" if len(names) <= 12 else "",
        hovertemplate=f"{hover}<extra></extra>",
    )
    axes = {
        "xaxis": named_axis("Links to", names),
        "yaxis": named_axis("Class", names, autorange="reversed"),
    }
    return figure([trace | style], 240, **axes)
