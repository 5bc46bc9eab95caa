"""A paper's study, run on request and shown as in its report."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from netlab.figures import report as reports
from netlab.settings import Settings
from netlab.studies.design import Job
from netlab.studies.report import Curves, Report
from pages.ui import work
from pages.ui.charts import chart
from pages.ui.downloads import download
from pages.ui.studies import run_study
from pages.ui.tables import table
from pages.ui.text import finding, note


def reproduce(
    name: str,
    jobs: Callable[[Settings], list[Job]],
    report_of: Callable[[pd.DataFrame], Report],
    runs: int,
) -> None:
    note(
        "This reruns the paper's experiments on its own networks, which download on first use",
        f"With the paper's {runs} runs it takes minutes. The command netlab reproduce {name} does the same",
    )
    with st.container(horizontal=True):
        for count in (1, runs):
            if st.button(f"Run it with {count} run{'s' * (count > 1)}"):
                st.session_state[f"reproduce {name}"] = count
    if not (count := st.session_state.get(f"reproduce {name}", 0)):
        return
    report = work.remembered(
        ("report", name, count), lambda: report_of(run_study(jobs(Settings(runs=count))))
    )

    finding(reports.headline(report))
    note(report.introduction)
    table(
        reports.conclusions(report),
        "The paper's conclusions, and whether they hold",
        height="content",
    )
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
        table(section.content, section.title, height="content")
