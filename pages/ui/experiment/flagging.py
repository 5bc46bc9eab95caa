"""Rank the unlabelled nodes for one class, and slide how many of them are flagged."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from netlab.analysis import rare
from netlab.analysis.assessment import Assessment, assess
from netlab.analysis.flagging import Flagging
from netlab.evaluation.lift import round_sizes
from netlab.experiment.result import ROWS_WITH_REASONS, Result
from netlab.figures import prediction_report
from netlab.figures.colours import class_colours
from netlab.figures.lift_chart import lift_chart
from pages.ui.data import networks
from pages.ui.display.charts import chart
from pages.ui.display.dataframes import table
from pages.ui.display.downloads import download, download_made
from pages.ui.display.text import finding, note
from pages.ui.session import controls, state, work
from pages.ui.session.cache import remembered


def chosen_class(result: Result) -> Any:
    """The visitor's choice, or else the rare class, or else the smallest."""
    return _rankable(result).get(state.current().rank or "", rare.usual_target(result.trial.task))


def _rankable(result: Result) -> dict[str, Any]:
    classes = result.trial.task.classes if result.association else result.classes
    return {str(name): name for name in classes}


def flagged(result: Result, assessment: Assessment) -> int:
    """How many nodes are flagged, from the top of the ranking."""
    return assessment.flagged(chosen_class(result), state.current().flag)


def assessed(result: Result) -> Assessment:
    with work.progress("Cross-validating") as report:
        return remembered(assess, result, progress=report)


def in_force(result: Result) -> Flagging | None:
    """What is flagged, where the ranking leads the page: for a list, or with a rare class."""
    if rare.rare_class(result.trial.task) is None or not result.to_predict.any():
        return None
    return Flagging(chosen_class(result), flagged(result, assessed(result)))


def threshold(result: Result, assessment: Assessment, *, wide: bool = False) -> None:
    """The slider, what to expect of the nodes that it flags, and the lift chart."""
    target = chosen_class(result)
    size = flagged(result, assessment)
    lift = assessment.lift(target)
    words, picture = st.columns(2, gap="large") if wide else (st.container(), st.container())
    with words.container(gap="xsmall"):
        finding(assessment.expectation(target, size))
        if (unknown := assessment.outlook.unknown) > 1:
            sizes = {each: f"{each:,}" for each in sorted({size, *round_sizes(unknown).tolist()})}
            controls.control(st.select_slider, "Nodes to flag", "flag", shown=size, titles=sizes)
        if lift:
            note(rare.at_threshold(lift, size), _lowest(result, target, size), rare.quality(lift))
    if lift:
        colour = class_colours(result.trial.network.labels)[result.classes.index(target)]
        figure = lift_chart(lift, size, colour).update_layout(height=230)
        with picture:
            chart(figure, "lift", "The share of the class that is found, by the nodes flagged")


def _lowest(result: Result, target: Any, size: int) -> str:
    if result.association:
        return ""
    last = result.ranked(target)[size - 1]
    return f"The last flagged node has a probability of {result.merit(target)[last]:.1%}"


def ranking(result: Result, assessment: Assessment) -> None:
    """The ranking as a table. Without a rare class, the page has no slider yet, so it comes here."""
    target = chosen_class(result)
    ranked = result.ranking(target, reasons=0)
    ranked["reasons"] = remembered(_top_reasons, result, target)
    ranked["flagged"] = np.arange(len(ranked)) < flagged(result, assessment)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(options := list(_rankable(result))) > 1:
            controls.control(
                st.selectbox,
                "Likeliest to be",
                "rank",
                shown=str(target),
                options=options,
                width=260,
            )
        download(ranked, "ranking.csv")
    if assessment.rare is None and len(ranked):
        threshold(result, assessment, wide=True)
    shares = () if result.association else ("probability",)
    table(ranked, "Unlabelled nodes, ranked for one class", shares=shares, prose="reasons")
    if len(ranked) > ROWS_WITH_REASONS:
        note(f"The first {ROWS_WITH_REASONS:,} rows have reasons. For any other node, click it")


def _top_reasons(result: Result, target: Any) -> pd.Series:
    """They are kept, so that moving the slider does not find them again."""
    return result.ranking(target)["reasons"].head(ROWS_WITH_REASONS).copy()


def report_button(result: Result, assessment: Assessment) -> None:
    """The report on the chosen class and the flagged nodes. It is made when the button is pressed."""
    top = flagged(result, assessment) or None
    data = networks.titles()[name] if (name := networks.chosen_name()) != networks.OPENED else None
    page = partial(prediction_report.html, result, assessment, chosen_class(result), top, data)
    about = "One HTML file with the finding, the lift chart and the flagged nodes, with reasons."
    download_made(page, "report.html", "Report", help=about)
