"""The control that makes a new edge type."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from netlab.graph.derived import DERIVATIONS, DIRECTED, with_derived
from netlab.graph.network import Network
from pages.ui.display.sections import reported
from pages.ui.session import state
from pages.ui.session.cache import remembered


def derive_edge_type(network: Network) -> None:
    with st.popover(
        "Derive an edge type",
        icon=":material/add:",
        type="tertiary",
        key="deriving",
        on_change="rerun",
    ) as box:
        if not box.open:
            return
        titles = {kind.title: name for name, kind in DERIVATIONS.items()}
        kind = titles[st.radio("Join nodes that", titles)]
        options = _arguments(network, DERIVATIONS[kind].argument)
        argument = st.selectbox(
            DERIVATIONS[kind].argument.capitalize(), options, placeholder="This network has none"
        )
        if st.button("Add and use", type="primary", disabled=argument is None):
            name = f"{kind}:{argument}"
            with reported(), st.spinner("Deriving"):
                # A type that is refused never reaches the settings.
                remembered(with_derived, network, name)
                derive = sorted({*state.current().derive, name})
                state.visit().take(lambda visit: visit.set(derive=derive, edges=[name]))
                st.rerun()


def _arguments(network: Network, argument: str) -> Sequence[Any]:
    if argument == "column":
        refused = (network.label, *network.withheld)
        return [name for name in network.attributes if name not in refused]
    if argument == "number":
        return (10, 3, 5, 20) if network.features else ()
    if argument == DIRECTED:
        return network.directed_types
    return [name for name, edges in network.edges.items() if not edges.side]
