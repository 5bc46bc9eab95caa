"""Compare: which method is best, with how many labels?"""

from functools import partial
from typing import Any

import streamlit as st

from netlab.analysis import findings, leads, measures
from netlab.analysis.rare import usual_measure
from netlab.figures import comparison_report
from netlab.figures.curves import curves
from netlab.graph.network import Network
from netlab.methods import names
from netlab.studies import design, labelling, statistics
from netlab.studies.defaults import COMPARISON, LABELLING_RUNS
from pages.ui.data import networks
from pages.ui.data.network_choice import choose_network
from pages.ui.display.charts import chart, clickable
from pages.ui.display.downloads import download, download_made
from pages.ui.display.sections import tabs
from pages.ui.display.text import finding, note
from pages.ui.experiment.conditions import choose_split
from pages.ui.session import controls, state
from pages.ui.session.cache import remembered
from pages.ui.session.state import Visit
from pages.ui.studies import comparison
from pages.ui.studies.choices import choose_methods, explore, shared_settings
from pages.ui.studies.reproduction import reproduce
from pages.ui.studies.running import run_study


def choose_networks(network: Network) -> dict[str, Network]:
    """The chosen network, and any others with their own default label and edges."""
    first = networks.chosen_name()
    titles = networks.titles()
    titles.pop(first, None)
    others = [name for name in state.current().also if name in titles]
    controls.control(
        st.multiselect,
        "Also on",
        "also",
        shown=others,
        titles=titles,
        placeholder="No other network",
        select_all=False,
    )
    chosen = remembered(Network.with_default_edges, network, state.current().edges)
    return {first: chosen} | {name: networks.load(name) for name in others}


def choose_ratios() -> list[float]:
    usual = COMPARISON.axes["ratio"]
    chosen = state.current().ratios
    ratios = list(dict.fromkeys(usual if chosen is None else chosen))
    offered = sorted({0.01, 0.05, 0.2, 0.4, 0.6, 0.8, *usual, *ratios})
    titles = {ratio: f"{100 * ratio:g}%" for ratio in offered}
    controls.control(st.multiselect, "Label ratios", "ratios", shown=ratios, titles=titles)
    return sorted(ratios)


def choose_measure(network: Network) -> str:
    """The visitor's choice, or else the measure that suits the network's classes."""
    chosen = state.current().measure
    measure = chosen if chosen in measures.MEASURES else usual_measure([network])
    titles = {name: each.heading for name, each in measures.MEASURES.items()}
    controls.control(st.selectbox, "Measure", "measure", shown=measure, titles=titles)
    return measure


def learning_curves(network: Network) -> None:
    with st.sidebar:
        by_name = choose_networks(network)
        split = choose_split(COMPARISON.settings)
    pick_methods, pick_ratios, pick_measure = st.columns([5, 4, 2.2])
    with pick_methods:
        methods = choose_methods(network, COMPARISON)
    with pick_ratios:
        ratios = choose_ratios()
    with pick_measure:
        measure = choose_measure(network)
    if not (methods and ratios):
        finding("Choose at least one method and one label ratio.")
        return

    first = networks.chosen_name()
    on_first = shared_settings(**split)
    settings = on_first.but(label=None, edges=(), derive=())
    name_of = {networks.study_name(name): name for name in by_name}
    chosen = {title: by_name[name] for title, name in name_of.items()}
    draw = partial(curves, x="ratio", measure=measure, title=names.title, across=3)
    jobs = design.grid(chosen, methods, settings, design.Comparison, ratio=ratios)
    study = run_study(jobs, "comparison.csv", draw)
    if study is None or (succeeded := study.succeeded()).empty:
        return
    if (rows := leads.measured(succeeded, measure)).empty:
        finding(findings.comparison(succeeded, measure))
        return

    def open_point(visit: Visit, point: list[Any]) -> None:
        name = name_of[rows["network"].unique()[point[0]]]
        method = rows["method"].unique()[point[1]]
        explore(visit, name, on_first if name == first else settings, method=method, ratio=point[2])
        visit.set("Compare", also=[each for each in by_name if each != name])

    with st.container(gap=None):
        finding(findings.comparison(rows, measure))
        note(
            "" if "auto" in methods else "Add auto to the methods to see whether it does better",
            "Bands are 95% intervals over the runs",
            "Click a point to watch its first run in Explore",
        )
    alt = f"{measures.MEASURES[measure].heading} by label ratio, for each method"
    clickable(draw(rows), "curves", alt, open_point)
    with st.container(horizontal=True, gap="xsmall"):
        download(study.table(), "comparison.csv", "Download every run")
        download_made(partial(comparison_report.html, rows, measure), "comparison.html", "Report")

    tabs(
        "results",
        {
            "Ranking": lambda: comparison.ranking(rows, measure),
            "Error reduction": lambda: comparison.error_reduction(rows),
            "Wins": lambda: comparison.wins(rows, measure),
            "Paired tests": lambda: comparison.paired_tests(rows, measure),
            "Time": lambda: comparison.time_taken(rows),
            "Classes and ROC": lambda: comparison.classes(rows, chosen, settings),
        },
    )


def buying_labels(network: Network) -> None:
    settings = shared_settings(runs=LABELLING_RUNS)
    budget = state.current().budget
    budgets = sorted({25, 50, 100, 200, budget})
    controls.control(st.select_slider, "Labels to buy", "budget", options=budgets, width=300)
    jobs = labelling.jobs(networks.study_name(networks.chosen_name()), network, settings, budget)
    draw = partial(curves, x="known", line="strategy", x_title="Known labels")
    study = run_study(jobs, "labels-bought.csv", draw)
    if study is None or (rows := study.succeeded()).empty:
        return
    with st.container(gap=None):
        finding(findings.labels_bought(rows))
        note(
            f"The method is auto, from one label a class, over {LABELLING_RUNS} runs",
            "The test nodes are never for sale",
        )
    chart(draw(rows), "bought", "Accuracy by the number of labels, for each way of choosing them")
    bought = statistics.succeeded(study.table()).dropna(axis=1, how="all")
    download(bought, "labels-bought.csv", "Download every run")


network = choose_network()
tabs(
    "compare",
    {
        "Learning curves": lambda: learning_curves(network),
        "Which labels to buy": lambda: buying_labels(network),
        "The NetKit case study": lambda: reproduce("netkit"),
    },
)
