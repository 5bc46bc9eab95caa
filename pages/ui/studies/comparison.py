"""The tables and charts under the Compare page's learning curves."""

from collections.abc import Mapping

import pandas as pd
import streamlit as st

from netlab.analysis.measures import MEASURES
from netlab.figures import curves
from netlab.graph.network import Network
from netlab.methods import names
from netlab.settings import Settings
from netlab.studies import detail, statistics
from pages.ui.display.charts import chart
from pages.ui.display.dataframes import table
from pages.ui.display.text import note
from pages.ui.session import work
from pages.ui.session.cache import remembered


def ranking(rows: pd.DataFrame, measure: str) -> None:
    note(f"{MEASURES[measure].heading}, as a mean over the runs, the best overall first")
    _by_ratio(statistics.ranked(_titled(rows), measure), "Method")


def error_reduction(rows: pd.DataFrame) -> None:
    note(
        "The share of the base rate's errors that is avoided: 1 is perfect, and 0 no better than guessing"
    )
    _by_ratio(statistics.by_ratio(_titled(rows)), "Method")
    parts = statistics.with_components(rows)
    for component, title in {
        "relational": "Relational classifier",
        "inference": "Inference",
    }.items():
        if parts[component].nunique() > 1:
            _by_ratio(statistics.by_ratio(parts, component), title)


def wins(rows: pd.DataFrame, measure: str) -> None:
    note(
        f"The number of {statistics.unit(rows)}s on which each method was best. Methods that tie share a win"
    )
    _by_ratio(statistics.wins(_titled(rows), measure=measure), "Method")


def paired_tests(rows: pd.DataFrame, measure: str) -> None:
    if statistics.unit(rows) == "network":
        note(
            "Two-sided Wilcoxon signed-rank p-values, by network, negative where the second is better",
            "They ask whether a lead would hold on other networks too",
        )
        _by_ratio(statistics.wilcoxon(_titled(rows), measure=measure), "Pair")
    else:
        note(
            "One-sided paired t-tests over both runs and nodes, negative where the second is better",
            "A p-value of 0.05 or more in size is a tie, here and on Homophily",
        )
        _by_ratio(statistics.paired_tests(_titled(rows), measure), "Pair")


def time_taken(rows: pd.DataFrame) -> None:
    note("Mean milliseconds to train and infer once, while other runs shared the machine")
    _by_ratio(1000 * statistics.by_ratio(_titled(rows), measure="seconds"), "Method")


def classes(rows: pd.DataFrame, networks: Mapping[str, Network], settings: Settings) -> None:
    """Results by class, and ROC curves, at one ratio on one network."""
    with st.container(horizontal=True):
        name = st.selectbox("On", rows["network"].unique())
        network = networks[name]
        rows = rows[rows["network"] == name]
        ratio = st.selectbox("At label ratio", rows["ratio"].unique(), format_func=_percent)
        titles = [str(each) for each in network.classes]
        code = titles.index(st.selectbox("ROC of class", titles))
    pools = {}
    with work.progress("Pooling the runs") as report:
        for method in rows.loc[rows["ratio"] == ratio, "method"].unique():
            point = settings.but(method=method, ratio=ratio)
            pools[names.title(method)] = remembered(detail.pooled, network, point, progress=report)
    scores, rates = st.columns(2, gap="large")
    with scores:
        frames = {title: pool.by_class(network.classes) for title, pool in pools.items()}
        by_class = (
            pd.concat(frames, names=["method"]).reset_index(0).sort_values("class", kind="stable")
        )
        table(by_class, "Precision, recall, F1 and AUC by class", height=360)
    with rates:
        chart(
            curves.roc({title: pool.roc(code) for title, pool in pools.items()}),
            "roc",
            "ROC curves",
        )


def _titled(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(method=rows["method"].map(names.title))


def _percent(ratio: object) -> str:
    return f"{100 * ratio:g}%" if isinstance(ratio, float) else str(ratio)


def _by_ratio(figures: pd.DataFrame, title: str) -> None:
    table(
        figures.rename(columns=_percent).rename_axis(title).reset_index(), f"{title} by label ratio"
    )
