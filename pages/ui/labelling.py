"""Give a node a label by hand, and ask which to label next."""

import streamlit as st

from netlab import typed
from netlab.result import Result
from netlab.suggestion import suggest
from pages.ui import state, work
from pages.ui.tables import table
from pages.ui.text import note


def type_label(result: Result, node: int, key: str, *, reveal: bool = False) -> None:
    """A choice of class for one node, in which a new one can be typed too."""
    network = result.trial.network

    def give(label: object) -> None:
        state.update(typed=[*state.current().typed, typed.entry(network, node, label)])

    def chosen() -> None:
        if st.session_state[key]:
            give(st.session_state[key])

    with st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom"):
        st.session_state[key] = None
        st.selectbox(
            "Give it a label",
            [str(name) for name in result.classes],
            index=None,
            key=key,
            placeholder="Give it a label",
            label_visibility="collapsed",
            accept_new_options=True,
            on_change=chosen,
        )
        if result.known[node]:
            st.button(
                "Hide", key=f"{key} hide", on_click=give, args=("",), help="Take its label away."
            )
        elif reveal and network.labelled[node]:
            truth = network.classes[network.labels.codes[node]]
            st.button(
                "Reveal",
                key=f"{key} reveal",
                on_click=give,
                args=(truth,),
                help="Show the method its true label.",
            )


def undo_typing() -> None:
    """Nothing until a label has been typed."""
    if entries := state.current().typed:
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
            st.button(
                "Undo",
                icon=":material/undo:",
                on_click=state.update,
                kwargs={"typed": entries[:-1]},
            )
            st.button(
                f"Undo all {len(entries)}",
                type="tertiary",
                on_click=state.update,
                kwargs={"typed": ()},
            )


def label_next(result: Result) -> None:
    network, settings = result.trial.network, result.trial.settings
    suggested = work.remembered(
        ("suggested", network.fingerprint, settings), lambda: suggest(result)
    )
    if suggested.empty:
        note("Every node has a label")
        return
    listed, typing = st.columns([1.95, 1], gap="medium")
    with listed:
        table(suggested, "The nodes whose labels would help most", shares=("confidence",))
    with typing:
        note(
            "These lie amid the most doubt, and apart from each other",
            "A label that you give updates the predictions, and is in the downloads",
        )
        nodes = {
            f"{network.name_of(node)} ({name})" if network.names is not None else name: node
            for name, node in zip(
                suggested["id"], network.ids.get_indexer(suggested["id"]), strict=True
            )
        }
        type_label(result, nodes[st.selectbox("Node", nodes)], "next_label", reveal=True)
