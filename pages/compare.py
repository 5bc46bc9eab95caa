"""Compare: which method is best, with how many labels?"""

from functools import partial

import streamlit as st

from netlab import findings
from netlab.figures.curves import curves
from netlab.methods import names
from netlab.network import Network
from netlab.studies import design, labelling, netkit, netkit_report, statistics
from pages.ui import comparison, networks, state
from pages.ui.charts import chart, clicked
from pages.ui.conditions import choose_split
from pages.ui.downloads import download
from pages.ui.frame import page, tabs
from pages.ui.reproduction import reproduce
from pages.ui.studies import choose_methods, explore, run_study, shared_settings
from pages.ui.text import finding, note


def choose_networks(network: Network) -> dict[str, Network]:
    """The chosen network, and any others with their own default label and edges."""
    first, titles = networks.chosen_name(), networks.titles()
    titles.pop(first, None)
    others = [name for name in state.current().also if name in titles]
    state.control(
        st.multiselect,
        "Also on",
        "also",
        shown=others,
        titles=titles,
        placeholder="No other network",
        select_all=False,
    )
    return {first: network.with_default_edges(state.current().edges)} | {
        name: networks.load(name) for name in others
    }


def learning_curves(network: Network) -> None:
    with st.sidebar:
        chosen = choose_networks(network)
        split = choose_split(runs=10)
    pick_methods, pick_ratios = st.columns([3, 2])
    with pick_methods:
        methods = choose_methods(network, "methods", design.METHODS)
    with pick_ratios:
        ratios = sorted(state.current().ratios or design.RATIOS)
        titles = {
            ratio: f"{100 * ratio:g}%"
            for ratio in sorted({0.01, 0.05, 0.2, 0.4, 0.6, 0.8, *design.RATIOS, *ratios})
        }
        state.control(st.multiselect, "Label ratios", "ratios", shown=ratios, titles=titles)

    settings = shared_settings(**split).but(label=None, edges=(), derive=())
    summary, draw = st.container(gap=None), partial(curves, x="ratio", title=names.title, across=3)
    with st.container(gap=None):
        every = run_study(design.grid(chosen, methods, settings, ratio=ratios), draw)
    if (rows := statistics.succeeded(every)).empty:
        return
    with summary:
        finding(findings.comparison(rows))
        note(
            "Bands are 95% intervals over the runs",
            "Click a point to watch its first run in Explore",
        )
    if point := clicked(draw(rows), "curves", "Accuracy by label ratio, for each method"):
        name, method = rows["network"].unique()[point[0]], rows["method"].unique()[point[1]]
        data = shared_settings(**split) if name == networks.chosen_name() else settings
        explore(data, data=name, method=method, ratio=point[2])
    download(every, "comparison.csv", "Download every run")

    tabs(
        "results",
        {
            "Error reduction": lambda: comparison.error_reduction(rows),
            "Wins": lambda: comparison.wins(rows),
            "Paired tests": lambda: comparison.paired_tests(rows),
            "Time": lambda: comparison.time_taken(rows),
            "Classes and ROC": lambda: comparison.classes(rows, chosen, settings),
        },
    )


def buying_labels(network: Network) -> None:
    settings = shared_settings(runs=3)
    budget = st.select_slider("Labels to buy", (25, 50, 100, 200), 50, width=300)
    summary, draw = (
        st.container(gap=None),
        partial(curves, x="known", line="strategy", x_title="Known labels"),
    )
    with st.container(gap=None):
        rows = run_study(labelling.jobs(networks.chosen_name(), network, settings, budget), draw)
    with summary:
        finding(findings.labels_bought(rows))
        note(
            "The method is auto, from one label a class, over three runs",
            "The test nodes are never for sale",
        )
    chart(draw(rows), "bought", "Accuracy by the number of labels, for each way of choosing them")
    download(rows.dropna(axis=1), "labels-bought.csv", "Download every run")


with page("Compare"):
    network = networks.choose_network()
    tabs(
        "compare",
        {
            "Learning curves": lambda: learning_curves(network),
            "Which labels to buy": lambda: buying_labels(network),
            "The NetKit case study": lambda: reproduce(
                "netkit", netkit.jobs, netkit_report.report, runs=10
            ),
        },
    )
