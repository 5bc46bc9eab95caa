"""Run a study while a page watches. It can be stopped, and resumed where it was."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from netlab.figures import curves
from netlab.studies import statistics
from netlab.studies.design import Job, Row, as_frame
from netlab.studies.runner.watching import watch
from pages.ui.display.charts import chart
from pages.ui.display.downloads import download
from pages.ui.display.text import finding, literal, note
from pages.ui.session import state, work
from pages.ui.session.cache import remembered
from pages.ui.session.state import Visit

_FIRST_DRAWING = 0.3
_REDRAWING = 0.8
_BYTES_A_JOB = 24_000


@dataclass(frozen=True, eq=False)
class Study:
    """The rows of those of a study's jobs that have finished, by the job's key."""

    keys: tuple[str, ...]
    done: dict[str, list[Row]] = field(default_factory=dict)

    @property
    def nbytes(self) -> int:
        return _BYTES_A_JOB * len(self.keys)

    def table(self, *, tallies: bool = False) -> pd.DataFrame:
        rows = (row for key in self.keys for row in self.done.get(key, ()))
        return as_frame(rows, tallies=tallies)

    def succeeded(self) -> pd.DataFrame:
        """The rows to draw findings from."""
        return statistics.succeeded(self.table(tallies=True))


@dataclass
class _Stopped:
    """The studies that a visitor stopped. They are held here, as the cache may let them go."""

    studies: dict[tuple[str, ...], Study] = field(default_factory=dict)


def run_study(
    jobs: Sequence[Job], file_name: str, draw: Callable[..., go.Figure] | None = None
) -> Study | None:
    """The finished study, or None if the visitor has stopped it.

    Meanwhile ``draw`` charts the rows so far. It is told ``bands=False``: a few runs, which share
    test nodes, would give an interval that is far too narrow.
    """
    study = remembered(Study, tuple(job.key for job in jobs))
    if stopped := state.visit().part(_Stopped).studies.get(study.keys):
        study.done.update(stopped.done)
    place = st.empty()
    if any(key not in study.done for key in study.keys):
        with place.container(key="unfinished", gap="xsmall"):
            if stopped:
                _show_stopped(study, jobs, file_name, draw)
                return None
            _run(study, jobs, draw)
        place.empty()
    _show_failures(study)
    return study


def _show_failures(study: Study) -> None:
    failed = {
        key: rows for key, rows in list(study.done.items()) if any(row["error"] for row in rows)
    }

    def try_again(visit: Visit) -> None:
        for key in failed:
            study.done.pop(key, None)

    if failed:
        failures = statistics.failures(as_frame(row for rows in failed.values() for row in rows))
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning("\n\n".join(map(literal, failures)))
            st.button("Try those again", on_click=state.on_input(try_again))


def _run(study: Study, jobs: Sequence[Job], draw: Callable[..., go.Figure] | None) -> None:
    def stop(visit: Visit) -> None:
        visit.part(_Stopped).studies[study.keys] = study

    headline = st.empty()
    drawn = 0
    with work.progress("Running", stop) as report, closing(watch(jobs, study.done)) as shares:
        preview = st.empty()
        due = time.monotonic() + _FIRST_DRAWING
        with headline:
            finding(f"Running: {_count(study, jobs)} are done.")
        if draw:
            with preview:  # Holds the chart's place, and lets the browser load Plotly meanwhile.
                chart(curves.blank(), work.unique_key(), "No results yet")
        for share in shares:
            report(round(1000 * share), 1000)
            if time.monotonic() > due and len(study.done) > drawn:
                drawn = len(study.done)
                with headline:
                    finding(f"Running: {_count(study, jobs)} are done.")
                with preview:
                    _chart_so_far(study, draw)
                due = time.monotonic() + _REDRAWING


def _show_stopped(
    study: Study, jobs: Sequence[Job], file_name: str, draw: Callable[..., go.Figure] | None
) -> None:
    def resume(visit: Visit) -> None:
        if held := visit.part(_Stopped).studies.pop(study.keys, None):
            remembered(Study, study.keys).done.update(held.done)

    finding(f"Stopped after {_count(study, jobs)}.")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Resume", type="primary", on_click=state.on_input(resume))
        if study.done:
            download(study.table(), f"unfinished-{file_name}", "Download the runs so far")
    if study.done and draw:
        note("These are the means of the runs so far. They may move, and have no interval yet")
        _chart_so_far(study, draw)


def _chart_so_far(study: Study, draw: Callable[..., go.Figure] | None) -> None:
    if draw and len(rows := study.succeeded()):
        chart(draw(rows, bands=False), work.unique_key(), "The results so far")


def _count(study: Study, jobs: Sequence[Job]) -> str:
    done = sum(len(job.methods) for job in jobs if job.key in study.done)
    return f"{done:,} of {sum(len(job.methods) for job in jobs):,} runs"
