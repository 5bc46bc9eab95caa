"""A paper's study, run on request and shown as in its report."""

from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from netlab._basics.errors import counted
from netlab.figures import documents
from netlab.figures import report as reports
from netlab.settings import Settings
from netlab.studies.papers.catalogue import PAPERS
from netlab.studies.papers.report import Curves, Report
from pages.ui.display.charts import chart
from pages.ui.display.downloads import download
from pages.ui.display.text import finding, note
from pages.ui.session import state
from pages.ui.session.cache import remembered
from pages.ui.session.state import Visit
from pages.ui.studies.running import Study, run_study

_FEW_RUNS = 3
"""Enough to judge the conclusions that are not close."""


@dataclass
class _Requests:
    """The number of runs that a visitor asked for, by paper."""

    runs: dict[str, int] = field(default_factory=dict)


def _report(name: str, study: Study) -> Report:
    return PAPERS[name].report(study.table())


def reproduce(name: str) -> None:
    paper = PAPERS[name]
    note(
        "This reruns the paper's experiments on its own networks, which download on first use",
        f"With the paper's {paper.runs} runs it takes minutes",
        f"The command netlab reproduce {name} does the same",
    )

    def request(count: int, visit: Visit) -> None:
        visit.part(_Requests).runs[name] = count

    with st.container(horizontal=True):
        for count in (1, _FEW_RUNS, paper.runs):
            on_click = state.on_input(partial(request, count))
            st.button(f"Run it with {counted(count, 'run')}", on_click=on_click)
    if not (count := state.visit().part(_Requests).runs.get(name, 0)):
        return
    with st.spinner("Loading the paper's networks"):
        every_job = remembered(paper.jobs, Settings(runs=count))
    if not (study := run_study(every_job, f"{name}-runs.csv")):
        return
    report = remembered(_report, name, study)

    finding(reports.headline(report))
    note(report.introduction)
    # A data frame would cut long sentences off.
    st.html(documents.table_style() + reports.conclusions_html(report))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        sections = {section.title: section for section in report.sections}
        section = sections[st.selectbox("Table or figure", sections)]
        st.download_button(
            "Report",
            partial(reports.html, report),
            f"{name}.html",
            on_click="ignore",
            icon=":material/download:",
        )
        download(report.rows, f"{name}-runs.csv", "Every run")
    note(section.text)
    if isinstance(section.content, Curves):
        chart(reports.chart(section.content), section.name, section.title)
    else:
        st.html(reports.table_html(section, section.content))
