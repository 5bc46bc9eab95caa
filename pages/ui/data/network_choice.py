"""The sidebar's choice of network, label column and edge types, which all pages share."""

from collections.abc import Callable

import streamlit as st

from netlab._basics.errors import NetlabError
from netlab.datasets.catalogue import DATASETS
from netlab.experiment.trial import prepare
from netlab.graph.derived import with_derived
from netlab.graph.network import Network
from netlab.io import Question
from netlab.server.workspaces.contents import is_upload
from netlab.server.workspaces.reading import cause_of
from netlab.settings import Settings
from pages.ui.data import networks
from pages.ui.data.derive import derive_edge_type
from pages.ui.display.sections import Waiting, link
from pages.ui.display.text import literal, note
from pages.ui.session import controls, state
from pages.ui.session.cache import remembered


def choose_network(experiment: Callable[[Network], Settings] | None = None) -> Network:
    """The sidebar's controls for the data, and the network that they give.

    ``experiment`` gives the page's run, if that hides labels: a choice of edges must not see them.
    """
    with st.sidebar:
        network = _labelled(_network())
        settings = state.current()
        named = (*settings.derive, *settings.edges)
        try:
            missing = [name for name in named if name not in network.edges]
            network = remembered(with_derived, network, *dict.fromkeys(missing))
            if settings.choose_edges:  # Settled once, so that the picture keeps its layout.
                run = experiment(network) if experiment else settings.experiment()
                chosen = prepare(network, run, features=False).task.layers
                state.settle(edges=list(chosen), choose_edges=None)
        except NetlabError:
            _edge_types(network)  # The control is how a visitor gets out of a refused choice.
            raise
        _edge_types(network)
    networks.keep_view()
    return network


def _network() -> Network:
    name = networks.chosen_name()
    dataset = DATASETS.get(name)
    about = dataset and literal(f"{dataset.description} {dataset.credit}")
    titles = networks.titles()
    controls.show(
        st.selectbox, "Network", "data", name, networks.switch_to, titles=titles, help=about
    )
    if (waiting := networks.waiting()) and state.visit().page != "Data":
        note(f"{titles[waiting]} is not read yet")
        link("Data", "See what it needs")
    return networks.load(name)


def _labelled(network: Network) -> Network:
    label = state.current().label or network.label
    if len(network.label_columns) > 1 or label not in network.label_columns:
        controls.control(
            st.selectbox,
            "Label column",
            "label",
            shown=label,
            changes=lambda now, column: {"label": column, "typed": ()},
            within="data",
            options=list(network.label_columns),
        )
    try:
        return remembered(Network.with_label, network, label)
    except Question as question:
        if is_upload(name := networks.chosen_name()):
            raise Waiting(name, cause_of(question)) from None
        raise  # Files from the command line get their options there.


def _edge_types(network: Network) -> None:
    usable = [name for name in state.current().edges if name in network.edges]
    with st.container(gap=None):
        controls.control(
            st.pills,
            "Edge types",
            "edges",
            shown=list(network.layers(usable)),
            changes=lambda now, chosen: {
                "edges": chosen,
                "derive": [name for name in now.derive if name in network.edges],
            },
            within="data",
            titles={name: literal(name) for name in network.edges},
            selection_mode="multi",
        )
        derive_edge_type(network)
