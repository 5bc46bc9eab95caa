"""The choice of network, label column and edge types, which all pages share."""

from typing import Any

import streamlit as st

from netlab import launch
from netlab.errors import NetlabError
from netlab.io.catalogue import DATASETS
from netlab.network import Network
from pages.ui import state, work
from pages.ui.text import literal

OPENED = "files"
"""The name in a URL of the files that were given on the command line."""


def choose_network(*, edges: bool = True) -> Network:
    """The sidebar's controls for the data, and the network with its label column chosen."""
    with st.sidebar:
        network = _network()
        network = _labelled(network)
        if edges:
            _edge_types(network)
    return network


def for_another_network(data: str) -> dict[str, Any]:
    return {"data": data, "label": None, "edges": (), "node": None}


def _network() -> Network:
    own = {OPENED: launch.opening.network} if launch.opening.network else {}
    titles = dict.fromkeys(own, "Your files") | {
        name: dataset.title + ("" if dataset.available else " (download)")
        for name, dataset in DATASETS.items()
    }
    name = state.current().data or next(iter(titles))
    dataset = DATASETS.get(name)
    state.control(
        st.selectbox,
        "Network",
        "data",
        shown=name,
        changes=for_another_network,
        titles=titles,
        help=dataset and literal(f"{dataset.description} {dataset.credit}"),
    )
    if name in own:
        return own[name]
    if dataset is None:  # Only names are looked up: nothing from a URL is ever taken as a path.
        raise NetlabError(f"There is no network {name!r} here. Choose one in the sidebar.")
    with work.progress("Downloading") as report:
        return work.remembered(("dataset", name), lambda: dataset.load(report))


def _labelled(network: Network) -> Network:
    label = state.current().label or network.label
    if len(network.label_columns) > 1 or label not in network.label_columns:
        state.control(
            st.selectbox,
            "Label column",
            "label",
            shown=label,
            titles={name: name for name in network.label_columns},
        )
    return work.remembered(("label", network.fingerprint, label), lambda: network.with_label(label))


def _edge_types(network: Network) -> None:
    chosen = state.current().edges
    state.control(
        st.pills,
        "Edge types",
        "edges",
        shown=list(network.layers([name for name in chosen if name in network.edges])),
        titles={name: literal(name) for name in network.edges},
        selection_mode="multi",
        help="The weights of the chosen types add up.",
    )
