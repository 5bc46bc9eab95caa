"""Give a node a label by hand, and ask which to label next."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from netlab._basics.errors import counted
from netlab.analysis.suggestion import on_suggestions, suggest
from netlab.experiment.result import Result
from netlab.graph import manual_labels
from netlab.graph.labels import UNKNOWN
from netlab.graph.network import Network
from pages.ui.data import networks
from pages.ui.display.dataframes import table
from pages.ui.display.text import note
from pages.ui.session import controls, state
from pages.ui.session.cache import remembered
from pages.ui.session.state import Visit


def typed_labels(network: Network) -> tuple[str, ...]:
    """Those that a link brought, and over them the visitor's own."""
    return (*state.current().typed, *manual_labels.applicable(network, _own_labels(network)))


def _place(network: Network) -> tuple[str, str]:
    """Where the workspace keeps the labels for the chosen network and label column."""
    return networks.typing_name(networks.chosen_name()), str(network.label)


def _own_labels(network: Network) -> list[str]:
    name, column = _place(network)
    return networks.own().typed.get(name, {}).get(column, [])


def type_label(result: Result, name: str, node_of: Callable[[Visit], int], node: int) -> None:
    """A choice of class for a node, in which a new one can be typed too.

    ``node`` is the one on the page now, and ``node_of`` gives the one that an input is meant for.
    """
    network = result.trial.network
    place = _place(result.trial.network)

    def give(visit: Visit, label: object) -> None:
        if label is not None:
            with visit.workspace.typing(*place) as labels:
                labels.append(manual_labels.entry(network, node_of(visit), label))

    def reveal(visit: Visit) -> None:
        code = network.labels.codes[node_of(visit)]
        give(visit, None if code == UNKNOWN else network.classes[code])

    with st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom"):
        controls.show(
            st.selectbox,
            "Give it a label",
            name,
            None,
            give,
            options=[str(each) for each in result.classes],
            about=place,
            placeholder="Give it a label",
            label_visibility="collapsed",
            accept_new_options=True,
        )
        if result.known[node]:
            hide = state.on_input(lambda visit: give(visit, ""))
            st.button("Hide", key=f"{name} hide", on_click=hide, help="Take its label away.")
        elif network.labelled[node]:
            st.button(
                "Reveal",
                key=f"{name} reveal",
                on_click=state.on_input(reveal),
                help="Show the method its true label.",
            )


def undo_typing(network: Network) -> None:
    """Nothing until a label has been typed."""
    place = _place(network)
    own = _own_labels(network)
    if not (count := len(own) + len(state.current().typed)):
        return

    def undo(visit: Visit) -> None:
        with visit.workspace.typing(*place) as labels:
            if labels:
                labels.pop()
            else:
                visit.set(typed=visit.settings.typed[:-1])

    def undo_all(visit: Visit, _: str) -> None:
        with visit.workspace.typing(*place) as labels:
            labels.clear()
        visit.set(typed=())

    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        st.button("Undo", icon=":material/undo:", on_click=state.on_input(undo))
        confirmation = {"all": f"Delete {counted(count, 'typed label')}"}
        controls.menu(f"Undo all {count}", "undo all", confirmation, undo_all, type="tertiary")
        if idle := len(own) - len(manual_labels.applicable(network, own)):
            note(f"Kept for ids that the network now lacks: {counted(idle, 'typed label')}")


@dataclass
class _Asked:
    """The suggested node that the visitor chose to label."""

    node: int | None = None


def label_next(result: Result) -> None:
    network = result.trial.network
    suggested = remembered(suggest, result)
    if suggested.empty:
        note("Every node has a label")
        return
    listed, typing = st.columns([1.95, 1], gap="medium")
    with listed:
        shares = () if result.association else ("confidence",)
        table(suggested, "The nodes whose labels would help most", shares=shares)
    with typing:
        note(
            *on_suggestions(result),
            "A label that you give updates the predictions, and is in the downloads",
        )
        nodes = network.ids.get_indexer(suggested["id"]).tolist()
        titles = {node: _title(network, node) for node in nodes}

        def asked(visit: Visit) -> int:
            node = visit.part(_Asked).node
            return nodes[0] if node is None or node not in titles else node

        def ask(visit: Visit, node: int) -> None:
            visit.part(_Asked).node = node

        node = asked(state.visit())
        controls.show(st.selectbox, "Node", "next node", node, ask, titles=titles)
        type_label(result, "next label", asked, node)


def _title(network: Network, node: int) -> str:
    node_id = str(network.ids[node])
    return node_id if network.names is None else f"{network.name_of(node)} ({node_id})"
