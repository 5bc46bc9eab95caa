"""Show a Plotly figure."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st

_TOOLBAR = {
    "displaylogo": False,
    "modeBarButtons": [["toImage"]],
    "toImageButtonOptions": {"format": "svg", "filename": "netlab"},
}


def chart(figure: go.Figure, key: str, alt: str) -> None:
    st.plotly_chart(figure, key=key, config=_TOOLBAR, alt=alt)


def clicked(figure: go.Figure, key: str, alt: str) -> list[Any] | None:
    """Show a chart, and return the ``customdata`` of the point that was just clicked on it."""
    event = st.plotly_chart(
        figure, key=key, config=_TOOLBAR, alt=alt, on_select="rerun", selection_mode="points"
    )
    points = [point["customdata"] for point in event.selection.points if "customdata" in point]
    return points[0] if points else None
