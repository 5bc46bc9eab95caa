"""Run a study while a page watches, and open one of its cells in Explore."""

import time
from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from netlab.figures import curves
from netlab.methods import names
from netlab.network import Network
from netlab.settings import Settings
from netlab.studies import statistics
from netlab.studies.design import Job, Row, as_frame
from netlab.studies.running import Runner
from pages.ui import state, work
from pages.ui.charts import chart
from pages.ui.frame import go_to
from pages.ui.text import literal

_FIRST_DRAWING, _REDRAWING = 0.3, 0.8


def choose_methods(network: Network, name: str, default: Sequence[str]) -> list[str]:
    """A multiple choice of the methods that this network allows."""
    titles = {method: names.title(method) for method in names.usable(network.features is not None)}
    chosen = [method for method in getattr(state.current(), name) or default if method in titles]
    state.control(st.multiselect, "Methods", name, shown=chosen, titles=titles, select_all=False)
    return chosen


def shared_settings(**own: Any) -> Settings:
    """A study takes the data and the seed from the other pages, and none of Explore's tinkering."""
    now = state.current()
    return Settings.parse(
        {"label": now.label, "edges": now.edges, "derive": now.derive, "seed": now.seed} | own
    )


def run_study(
    jobs: Sequence[Job], draw: Callable[[pd.DataFrame], go.Figure] | None = None
) -> pd.DataFrame:
    """All rows. Meanwhile ``draw`` charts those so far, which are kept if the run is interrupted."""
    keys = tuple(job.key for job in jobs)
    done: dict[str, list[Row]] = work.remembered(("study", hash(keys)), dict, size=8000 * len(jobs))

    def so_far() -> pd.DataFrame:
        return as_frame(row for key in keys for row in done.get(key, ()))

    waiting = [job for job, key in zip(jobs, keys, strict=True) if key not in done]
    preview, due = st.empty(), time.monotonic() + _FIRST_DRAWING
    if draw and waiting:
        with preview:  # Holds the chart's place, and lets the browser load Plotly meanwhile.
            chart(curves.blank(), f"preview {hash(keys)}", "No results yet")
    with work.progress("Running") as report:
        for job, rows in zip(waiting, Runner(threads=True).stream(waiting, report), strict=True):
            done[job.key] = rows
            if draw and time.monotonic() > due and len(partial := statistics.succeeded(so_far())):
                with preview:
                    chart(draw(partial), f"preview {job.key}", "The results so far")
                due = time.monotonic() + _REDRAWING
    preview.empty()
    table = so_far()
    for failure in statistics.failures(table):
        st.warning(literal(failure))
    return table


def explore(settings: Settings, **changes: Any) -> None:
    """Go to Explore, with exactly these settings."""
    go_to("Explore", **(dict(settings) | {"node": None, "versus": ""} | changes))
