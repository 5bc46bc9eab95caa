"""The edge types beside their scores, as a table whose rows choose them."""

from typing import Any

import pandas as pd
import streamlit as st

from netlab.analysis.edge_report import score_all_types
from netlab.experiment.result import Result
from netlab.experiment.trial import Trial
from netlab.homophily.edge_scores import best_edge_type
from pages.ui.display.text import note
from pages.ui.session import controls, state
from pages.ui.session.cache import remembered
from pages.ui.session.state import Visit

COLUMNS = {
    "a_e": ("A_E", "Edge assortativity: 1 if edges stay within classes, 0 at chance, less if they cross."),
    "a_n": ("A_N", "Node assortativity: the same, with every node counting equally."),
    "loo_accuracy": ("LOO", "Leave-one-out wvRN: how often its known neighbours predict a known node."),
    "test_accuracy": ("Test", "The accuracy of wvRN-RL on hidden labels, over several splits."),
    "coverage": ("Cover", "Coverage: the share of nodes that have an edge of this type."),
}  # fmt: skip


def choose_by_scores(result: Result) -> None:
    """Scores on the trial's known labels, and what they recommend."""
    trial = result.trial
    if not trial.network.edges:
        note("This network has no edges")
        return
    table = remembered(_scores_on_known_labels, result)
    selectable(table, trial)
    note(
        f"On the {len(trial.task.known):,} known labels, LOO recommends {best_edge_type(table)}",
        f"Always guessing the largest class scores {table.at[0, 'base_rate']:.0%}",
    )


def _scores_on_known_labels(result: Result) -> pd.DataFrame:
    return score_all_types(result.trial)


def selectable(table: pd.DataFrame, trial: Trial) -> None:
    """An ``edge_table``, the best of each column starred, in which a row chooses its type."""
    types = list(trial.network.edges)
    chosen = list(trial.task.layers)
    data = state.current().data

    def select(visit: Visit, rows: list[int]) -> None:
        picked = [types[row] for row in rows if row < len(types)]
        if picked and visit.settings.data == data:
            visit.set(edges=picked)

    rows = sorted(types.index(name) for name in chosen)
    widget = controls.widget_for("edge_table", rows, select, (data, types), read=_selected_rows)
    shown = {name: about for name, about in COLUMNS.items() if name in table}
    config = {
        name: st.column_config.Column(
            title, help=meaning, alignment="right", width=72 if table[name].hasnans else 54
        )
        for name, (title, meaning) in shown.items()
    }
    st.dataframe(
        pd.DataFrame(
            {"edge_type": table["edge_type"]} | {name: _starred(table[name]) for name in shown}
        ),
        key=widget.key,
        on_select="rerun",
        selection_default={"selection": {"rows": rows}},
        hide_index=True,
        row_height=26,
        column_config=config | {"edge_type": st.column_config.Column("Edge type", width=84)},
        alt="Each edge type's scores on the known labels",
    )


def _selected_rows(event: Any) -> list[int]:
    return sorted(event["selection"]["rows"])


def _starred(scores: pd.Series) -> list[str]:
    """The scores as text, with a star on the best of several."""
    form = "{:.2f}" if scores.name in ("a_e", "a_n") else "{:.0%}"
    defined = scores.dropna()
    texts = defined.map(form.format).astype(str)
    if len(scores) > 1:
        texts = texts.mask((defined == defined.max()).astype(bool), "★" + texts)
    return texts.reindex(scores.index, fill_value="undefined").tolist()
