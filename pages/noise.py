"""Noise: what do bad features, links and labels cost, and does selection help?"""

from functools import partial

import streamlit as st

from netlab import findings
from netlab.figures import curves
from netlab.methods import names
from netlab.network import Network
from netlab.selection.selected import SHARES, Selector
from netlab.settings import Settings
from netlab.studies import design, noise, noise_report, statistics
from netlab.studies.selection import Gain, GridJob, surface
from netlab.trial import prepare
from pages.ui import state
from pages.ui.charts import clicked
from pages.ui.conditions import choose_noise, choose_selectors, choose_split
from pages.ui.downloads import download
from pages.ui.frame import page, tabs
from pages.ui.networks import choose_network, chosen_name
from pages.ui.reproduction import reproduce
from pages.ui.studies import choose_methods, explore, run_study, shared_settings
from pages.ui.text import finding, note

LEVELS = (0.0, 0.1, 0.2, 0.3, 0.4)
CLICK = "Click a point or a cell to watch its first run in Explore"


def one_kind_at_a_time(network: Network, methods: list[str], settings: Settings) -> None:
    kinds = ["content_noise"] * bool(network.features) + ["link_noise", "label_noise"]
    summary, studies = st.container(gap=None), {}
    for column, kind in zip(st.columns(len(kinds), gap="medium"), kinds, strict=True):
        with column.container(gap=None):
            draw = partial(curves.curves, x=kind, title=names.title)
            every = run_study(
                design.grid(
                    {chosen_name(): network}, methods, settings, design.Job, **{kind: LEVELS}
                ),
                draw,
            )
            if len(rows := statistics.succeeded(every)):
                studies[kind] = rows
                if point := clicked(draw(rows), kind, f"Accuracy by {curves.AXES[kind].lower()}"):
                    explore(settings, method=rows["method"].unique()[point[1]], **{kind: point[2]})
                download(every, f"{kind}.csv", type="tertiary")
    if studies:
        with summary:
            finding(findings.cost_of_noise(studies))
            note("Bands are 95% intervals over the runs", CLICK)


def both_at_once(network: Network, methods: list[str], settings: Settings) -> None:
    method = _one_of(methods)
    content = LEVELS if network.features else LEVELS[:1]
    jobs = design.grid(
        {chosen_name(): network}, [method], settings, content_noise=content, link_noise=LEVELS
    )
    if len(rows := statistics.succeeded(run_study(jobs))):
        accuracy = surface(rows, "link_noise", "content_noise")
        finding(
            f"{names.title(method)} goes from {accuracy.iloc[0, 0]:.1%} with no noise to "
            f"{accuracy.iloc[-1, -1]:.1%} with the most. The base rate is {rows['base_rate'].mean():.1%}."
        )
        note(CLICK)
        if cell := clicked(
            curves.heat_map(accuracy), "surface", "Accuracy by content and link noise"
        ):
            explore(settings, method=method, link_noise=cell[0], content_noise=cell[1])


def selection(network: Network, methods: list[str], settings: Settings) -> None:
    with st.container(horizontal=True, gap="medium", vertical_alignment="center"):
        method = _one_of(methods)
        settings = settings.but(
            method=method, **choose_noise(network, method), **choose_selectors(network)
        )
    every = run_study(design.grid({chosen_name(): network}, [method], settings, GridJob))
    if (rows := statistics.succeeded(every)).empty:
        return
    with st.container(gap=None):
        gain = Gain.of(rows, rows["tuned"].astype(bool))
        finding(
            f"The selection that cross-validation picks gives {gain}. "
            f"The base rate is {rows['base_rate'].mean():.1%}."
        )
        note(
            "A star marks each run's pick, made on its known labels alone",
            statistics.OVERLAP,
            CLICK,
        )
    grid, by_count = st.columns([3, 2], gap="large")
    with grid:
        picks = rows.groupby(["node_threshold", "feature_share"])["tuned"].sum().unstack()
        heat = curves.heat_map(surface(rows, "node_threshold", "feature_share"), picks)
        if cell := clicked(heat, "grid", "Accuracy by feature share and node threshold"):
            explore(settings, node_threshold=cell[0], feature_share=cell[1])
        download(every, "selection.csv", type="tertiary")
    if rows["feature_share"].nunique() > 1:
        with by_count:
            unpruned = rows[rows["node_threshold"] == 0]
            line = curves.curves(
                unpruned, "features", title=names.title, height=260, x_title="Features kept"
            )
            if point := clicked(line, "by_count", "Accuracy by the number of features kept"):
                explore(
                    settings,
                    feature_share=unpruned.loc[
                        unpruned["features"] == point[2], "feature_share"
                    ].max(),
                )
            task = prepare(network, settings).task
            note(findings.selected_features(task, Selector(task, settings).select(SHARES[1], 0)))


def _one_of(methods: list[str]) -> str:
    chosen = state.current().method
    chosen = (
        chosen if chosen in methods else "ica" if "ica" in methods else [*methods, "wvrn-rl"][0]
    )
    titles = {name: names.title(name) for name in (*methods, chosen)}
    state.control(st.selectbox, "Method", "method", shown=chosen, titles=titles, width=200)
    return chosen


with page("Noise"):
    network = choose_network()
    with st.sidebar:
        methods = choose_methods(network, "methods", design.noise_methods(network))
        ratio = state.current().ratio or 0.5
        state.slider("Label ratio", "ratio", 0.01, 0.99, shown=ratio, format="percent")
        settings = shared_settings(ratio=ratio, **choose_split(runs=5, split="snowball"))
    parts = {
        "One kind at a time": one_kind_at_a_time,
        "Content × link noise": both_at_once,
        "Selection": selection,
    }
    study = {
        "The paper's study": lambda: reproduce("noise", noise.jobs, noise_report.report, runs=5)
    }
    tabs(
        "noise",
        {title: partial(draw, network, methods, settings) for title, draw in parts.items()} | study,
    )
