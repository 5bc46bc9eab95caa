"""The panel that answers "why this label?" for the clicked node."""

import streamlit as st

from netlab.analysis.explanation import explain_at
from netlab.analysis.flagging import Flagging
from netlab.experiment.result import Result
from netlab.figures import charts, panels
from pages.ui.display.charts import chart
from pages.ui.experiment.labelling import type_label
from pages.ui.session import state
from pages.ui.session.state import Visit


def clicked_node(result: Result) -> int | None:
    """The position of the clicked node, if there is one in this network."""
    return _position(result, state.current().node)


def _position(result: Result, node: str | None) -> int | None:
    ids = result.trial.network.ids
    return int(ids.get_loc(node)) if node is not None and node in ids else None


def explain_node(
    result: Result, node: int, flagging: Flagging | None = None, *, controls: bool = True
) -> None:
    """Of two results side by side, only one needs the ``controls``."""

    def last_clicked(visit: Visit) -> int:
        """A quick hand has chosen the next node before this panel shows it."""
        latest = _position(result, visit.settings.node)
        return node if latest is None else latest

    with st.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    ):
        st.markdown("**Why this label?**")
        if controls:
            st.button(
                "Close",
                icon=":material/close:",
                type="tertiary",
                on_click=state.setter(node=None),
            )
    if controls and not result.other_kind[node]:
        type_label(result, "clicked label", last_clicked, node)
    explanation = explain_at(result, node, flagging)
    st.html(panels.reasons(result, explanation))
    st.html(panels.neighbours(result, explanation))
    has_probabilities = result.to_predict[node] and not result.association
    if has_probabilities and (figure := charts.node_history(result, node)):
        chart(
            figure, f"node_history_{controls}", "The node's class probabilities at each iteration"
        )
