"""Show a Plotly figure."""

import plotly.graph_objects as go
import streamlit as st

_TOOLBAR = {
    "displaylogo": False,
    "modeBarButtons": [["toImage"]],
    "toImageButtonOptions": {"format": "svg", "filename": "netlab"},
}


def chart(figure: go.Figure, key: str, alt: str) -> None:
    st.plotly_chart(figure, key=key, config=_TOOLBAR, alt=alt)
