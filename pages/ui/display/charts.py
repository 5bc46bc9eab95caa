"""Show a Plotly figure."""

from collections.abc import Callable
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from pages.ui.session import state
from pages.ui.session.state import Visit

_TOOLBAR = {
    "displaylogo": False,
    "modeBarButtons": [["toImage"]],
    "toImageButtonOptions": {"format": "svg", "filename": "netlab"},
}


def chart(figure: go.Figure, key: str, alt: str) -> None:
    st.plotly_chart(figure, key=key, config=_TOOLBAR, alt=alt)


def clickable(
    figure: go.Figure, key: str, alt: str, act: Callable[[Visit, list[Any]], None]
) -> None:
    """Show a chart. A click on a point calls ``act`` with the point's ``customdata``."""
    visit = state.visit()

    def clicked() -> None:
        selected = st.session_state[key].selection.points
        if points := [point["customdata"] for point in selected if "customdata" in point]:
            visit.take(lambda visit: act(visit, points[0]))

    st.plotly_chart(
        figure, key=key, config=_TOOLBAR, alt=alt, on_select=clicked, selection_mode="points"
    )
