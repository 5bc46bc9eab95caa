"""The edge types beside their scores, as a table whose rows choose them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st

from netlab.analysis.edge_report import score_all_types
from netlab.experiment.result import Result
from netlab.experiment.trial import Trial
from netlab.homophily.edge_scores import title
from pages.ui.display.text import note
from pages.ui.experiment.advice import edge_advice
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

_PATIENCE = 0.6
"""The seconds that advice may take unasked, after each move of a slider."""


def choose_by_scores(result: Result) -> None:
    """Scores on the trial's known labels, and the edge types that suit its method."""
    trial = result.trial
    if not trial.network.edges:
        note("This network has no edges")
        return
    table = remembered(_scores_on_known_labels, result)
    selectable(table, trial)
    with st.container(gap="xsmall"):
        if advice := edge_advice(trial.network, trial.settings, _PATIENCE):
            note(*advice.sentences())
        else:
            note(f"Guessing the largest class gets {trial.task.prior[0]:.0%} of the known labels")


def _scores_on_known_labels(result: Result) -> pd.DataFrame:
    return score_all_types(result.trial)


@dataclass
class _Unticked:
    """The rows that are still in use, after the visitor has taken the last tick away."""

    rows: list[int] | None = None


def selectable(table: pd.DataFrame, trial: Trial) -> None:
    """An ``edge_table``, the best of each column starred, in which a row chooses its type.

    Once sorted, Streamlit's table leaves its ticks in their places when rows move. So no tick may
    change the rows, and the chosen types together are scored under the table. When other scores
    would move the rows, a new table takes this one's place.
    """
    types = list(trial.network.edges)
    rows = sorted(types.index(name) for name in trial.task.layers)
    data = state.current().data
    unticked = state.visit().part(_Unticked)
    if unticked.rows != rows:
        unticked.rows = None

    def select(visit: Visit, ticked: list[int]) -> None:
        if visit.settings.data == data:
            unticked.rows = None if ticked else rows
            visit.set(edges=[types[row] for row in ticked or rows])

    scores = table.set_index("edge_type").filter(COLUMNS).astype(float)
    alone = scores.head(len(types))
    ticks = [] if unticked.rows else rows
    shape = (data, types, alone.rank(na_option="bottom").to_numpy().tolist())
    widget = controls.widget_for("edge_table", ticks, select, shape, read=_selected_rows)
    config = {
        name: st.column_config.NumberColumn(
            heading, help=meaning, width=72 if alone[name].hasnans else 54
        )
        for name, (heading, meaning) in COLUMNS.items()
        if name in alone
    }
    st.dataframe(
        alone.reset_index().style.format({name: _starring(alone[name]) for name in alone}),
        key=widget.key,
        on_select="rerun",
        selection_default={"selection": {"rows": widget.first}},
        hide_index=True,
        row_height=26,
        placeholder="undefined",
        column_config=config | {"edge_type": st.column_config.Column("Edge type", width=84)},
        alt="Each edge type's scores on the known labels",
    )
    if unticked.rows:
        note(f"Until you tick another, this still uses {title(tuple(trial.task.layers))}")
    elif len(scores) > len(alone):
        together = [f"{COLUMNS[name][0]} {_text(name, scores[name].iloc[-1])}" for name in scores]
        note(f"Together: {', '.join(together)}")


def _selected_rows(event: Any) -> list[int]:
    return sorted(event["selection"]["rows"])


def _starring(scores: pd.Series) -> Callable[[float], str]:
    """How to show a column, with a star on the best of several. Its cells stay numbers to sort by."""
    best = scores.max() if len(scores) > 1 else None
    return lambda score: ("★" if score == best else "") + _text(scores.name, score)


def _text(column: str, score: float) -> str:
    if pd.isna(score):
        return "undefined"
    return f"{score:.2f}" if column in ("a_e", "a_n") else f"{score:.0%}"
