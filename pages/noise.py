"""Noise: what do bad features, links and labels cost, and does selection help?"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from netlab.analysis import findings, leads
from netlab.analysis.measures import ACCURACY, MEASURES
from netlab.analysis.rare import usual_measure
from netlab.experiment.trial import prepare
from netlab.figures import curves
from netlab.graph.network import Network
from netlab.methods import names
from netlab.methods.selection.selected import SHARES, Selector
from netlab.settings import Settings
from netlab.studies import design, statistics
from netlab.studies.defaults import NOISE, NOISE_CURVE
from netlab.studies.selection import Gain, GridComparison, accuracy_table
from pages.ui.data import networks
from pages.ui.data.network_choice import choose_network
from pages.ui.display.charts import clickable
from pages.ui.display.downloads import download
from pages.ui.display.sections import tabs
from pages.ui.display.text import finding, note
from pages.ui.experiment.conditions import choose_noise, choose_selectors, choose_split
from pages.ui.session import controls, state
from pages.ui.session.state import Visit
from pages.ui.studies.choices import choose_methods, explore, shared_settings
from pages.ui.studies.reproduction import reproduce
from pages.ui.studies.running import Study, run_study

CLICK = "Click a point or a cell to watch its first run in Explore"


def jobs_on(network: Network, *arguments: Any, **axes: Any) -> list[design.Job]:
    return design.grid({networks.study_name(networks.chosen_name()): network}, *arguments, **axes)


def on_link_noise(measure: str) -> str:
    """A warning for a rare class, which is when the measure is not the accuracy."""
    if measure == ACCURACY:
        return ""
    return (
        "Link noise joins different classes, so each node of a rare class gets far more of it. "
        "That can give the class away, and raise the score of a method that learns"
    )


def scored_rows(study: Study, measure: str) -> pd.DataFrame:
    """The runs that have the measure. If some succeeded and none has it, the page says why."""
    succeeded = study.succeeded()
    rows = leads.measured(succeeded, measure)
    if rows.empty and len(succeeded):
        finding(findings.comparison(succeeded, measure))
    return rows


def by_level(rows: pd.DataFrame, bands: bool, measure: str) -> go.Figure:
    """A panel for each kind of noise, while the study is unfinished."""
    levels = rows[rows["varied"].unique()].max(axis=1)
    rows = rows.assign(noise=levels, varied=rows["varied"].map(curves.AXES))
    return curves.curves(
        rows, "noise", panel="varied", measure=measure, title=names.title, bands=bands
    )


def one_kind_at_a_time(
    network: Network, methods: list[str], settings: Settings, measure: str
) -> None:
    kinds = ["link_noise", "label_noise"]
    if network.features:
        kinds.insert(0, "content_noise")
    jobs = [
        replace(job, tags={**job.tags, "varied": kind})
        for kind in kinds
        for job in jobs_on(network, methods, settings, design.Comparison, **{kind: NOISE_CURVE})
    ]
    study = run_study(jobs, "noise.csv", partial(by_level, measure=measure))
    if study is None or (rows := scored_rows(study, measure)).empty:
        return
    every = study.table()
    studies = dict(list(rows.groupby("varied", sort=False)))
    data = networks.chosen_name()

    def open_point(kind: str, visit: Visit, point: list[Any]) -> None:
        method = studies[kind]["method"].unique()[point[1]]
        explore(visit, data, settings, method=method, **{kind: point[2]})

    with st.container(gap=None):
        finding(findings.cost_of_noise(studies, measure))
        note("Bands are 95% intervals over the runs", on_link_noise(measure), CLICK)
    for column, kind in zip(st.columns(len(studies), gap="medium"), studies, strict=True):
        with column.container(gap=None):
            figure = curves.curves(studies[kind], x=kind, measure=measure, title=names.title)
            alt = f"{MEASURES[measure].heading} by {curves.AXES[kind].lower()}"
            clickable(figure, kind, alt, partial(open_point, kind))
            own = every[every["varied"] == kind].drop(columns="varied")
            download(own, f"{kind}.csv", type="tertiary")


def both_at_once(network: Network, methods: list[str], settings: Settings, measure: str) -> None:
    method = _one_of(methods)
    data = networks.chosen_name()
    content = NOISE_CURVE if network.features else NOISE_CURVE[:1]
    jobs = jobs_on(
        network,
        [method],
        settings,
        design.Comparison,
        content_noise=content,
        link_noise=NOISE_CURVE,
    )

    def open_cell(visit: Visit, cell: list[Any]) -> None:
        explore(visit, data, settings, method=method, link_noise=cell[0], content_noise=cell[1])

    study = run_study(jobs, "both-noises.csv")
    if study and len(rows := scored_rows(study, measure)):
        accuracy = accuracy_table(rows, "link_noise", "content_noise", measure)
        by = MEASURES[measure]
        clean, noisy = accuracy.to_numpy()[[0, -1], [0, -1]]
        finding(
            f"{findings.scored(method, measure)} goes from {by.text(clean)} with no noise to "
            f"{by.text(noisy)} with the most. {findings.on_guessing(rows, measure)}"
        )
        note(on_link_noise(measure), CLICK)
        heat = curves.heat_map(accuracy, measure=measure)
        clickable(heat, "surface", f"{by.heading} by content and link noise", open_cell)
        download(study.table(), "both-noises.csv", type="tertiary")


def selection(network: Network, methods: list[str], settings: Settings, measure: str) -> None:
    with st.container(horizontal=True, gap="medium", vertical_alignment="center"):
        method = _one_of(methods)
        settings = settings.but(
            method=method, **choose_noise(network, method), **choose_selectors(network)
        )
    study = run_study(jobs_on(network, [method], settings, GridComparison), "selection.csv")
    if study is None or (rows := scored_rows(study, measure)).empty:
        return
    heading = MEASURES[measure].heading
    data = networks.chosen_name()
    unpruned = rows[rows["node_threshold"] == 0]

    def open_cell(visit: Visit, cell: list[Any]) -> None:
        explore(visit, data, settings, node_threshold=cell[0], feature_share=cell[1])

    def open_point(visit: Visit, point: list[Any]) -> None:
        share = unpruned.loc[unpruned["features"] == point[2], "feature_share"].max()
        explore(visit, data, settings, feature_share=share)

    with st.container(gap=None):
        gain = Gain.of(rows, rows["tuned"].astype(bool), measure)
        finding(
            f"The selection that cross-validation picks gives {gain}. "
            f"{findings.on_guessing(rows, measure)}"
        )
        note(
            "A star marks each run's pick, made by accuracy on its known labels alone",
            statistics.OVERLAP,
            CLICK,
        )
    grid, by_count = st.columns([3, 2], gap="large")
    with grid:
        picks = rows.groupby(["node_threshold", "feature_share"])["tuned"].sum().unstack()
        heat = curves.heat_map(
            accuracy_table(rows, "node_threshold", "feature_share", measure), picks, measure
        )
        clickable(heat, "grid", f"{heading} by feature share and node threshold", open_cell)
        download(study.table(), "selection.csv", type="tertiary")
    if rows["feature_share"].nunique() > 1:
        with by_count:
            line = curves.curves(
                unpruned,
                "features",
                measure=measure,
                title=names.title,
                height=260,
                x_title="Features kept",
            )
            clickable(line, "by_count", f"{heading} by the number of features kept", open_point)
            task = prepare(network, settings).task
            note(findings.selected_features(task, Selector(task, settings).select(SHARES[1], 0)))


def _one_of(methods: list[str]) -> str:
    chosen = state.current().method or ("ica" if "ica" in methods else methods[0])
    if chosen not in methods:
        state.settle(method=None)
    titles = {name: names.title(name) for name in methods}
    controls.control(st.selectbox, "Method", "method", shown=chosen, titles=titles, width=200)
    return chosen


network = choose_network()
with st.sidebar:
    methods = choose_methods(network, NOISE)
    ratio = state.current().ratio or NOISE.settings["ratio"]
    controls.slider("Label ratio", "ratio", 0.01, 0.99, shown=ratio, format="percent")
    settings = shared_settings(ratio=ratio, **choose_split(NOISE.settings))


def with_methods(draw: Callable[[Network, list[str], Settings, str], None]) -> None:
    if methods:
        draw(network, methods, settings, usual_measure([network]))
    else:
        finding("Choose at least one method in the sidebar.")


tabs(
    "noise",
    {
        "One kind at a time": partial(with_methods, one_kind_at_a_time),
        "Content × link noise": partial(with_methods, both_at_once),
        "Selection": partial(with_methods, selection),
        "The paper's study": partial(reproduce, "noise"),
    },
)
