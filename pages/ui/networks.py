"""The choice of network, label column and edge types, which all pages share."""

import streamlit as st

from netlab import launch
from netlab.derived import with_derived
from netlab.errors import NetlabError
from netlab.io.catalogue import DATASETS
from netlab.network import Network
from netlab.recipe import PREFIX, Recipe
from netlab.snippets import Origin
from netlab.trial import prepare
from pages.ui import state, work
from pages.ui.derive import derive_edge_type
from pages.ui.text import literal

OPENED, UPLOADED = "files", "upload"
"""What a URL calls the files from the command line, and those that this visitor uploaded."""

MOST_GENERATED_EDGES = 1_000_000


def choose_network() -> Network:
    """The sidebar's controls for the data, and the network that they give."""
    with st.sidebar:
        network = _labelled(_network())
        settings = state.current()
        names = (*settings.derive, *settings.edges)
        try:
            network = work.remembered(
                ("derived", network.fingerprint, frozenset(names) - set(network.edges)),
                lambda: with_derived(network, *names),
            )
            if settings.choose_edges:  # Settled once, so that the picture keeps its layout.
                chosen = prepare(network, settings.experiment(), features=False).task.layers
                state.update(edges=list(chosen), choose_edges=None)
        finally:  # The control is how a visitor gets out of a choice that was refused.
            _edge_types(network)
    return network


def switch_to(data: str | None) -> dict[str, object]:
    """The changes of settings that choose another network."""
    return {"data": data, "label": None, "edges": (), "derive": (), "node": None, "typed": ()}


def chosen_name() -> str:
    return state.current().data or (OPENED if launch.opening.network else next(iter(DATASETS)))


def load(name: str) -> Network:
    """The network of a name. Only names are looked up: nothing from a browser is taken as a path."""
    if network := _own().get(name):
        return network
    if name in (OPENED, UPLOADED):
        if name == UPLOADED and st.session_state.get("upload", {}).get("error"):
            raise NetlabError("The uploaded files could not be read. The Data page says why.")
        raise NetlabError(
            "This link is to a network that was uploaded, which a link cannot carry. "
            "Upload the same files on the Data page, or choose another network."
        )
    if recipe := Recipe.from_name(name):
        if recipe.nodes * max(2, recipe.degree) / 2 > MOST_GENERATED_EDGES:
            raise NetlabError(f"The app generates {MOST_GENERATED_EDGES:,} edges at most.")
        return work.remembered(name, recipe.generate)
    if name not in DATASETS:
        raise NetlabError(f"There is no network {name!r} here. Choose one in the sidebar.")
    with work.progress("Downloading") as report:
        return work.remembered(name, lambda: DATASETS[name].load(report))


def origin() -> Origin:
    """How a script would load the chosen network."""
    if (name := chosen_name()) == UPLOADED:
        upload = st.session_state["upload"]
        return Origin(tuple(file.name for file in upload["files"]), upload["options"])
    return (
        Origin(launch.opening.sources, launch.opening.options)
        if name == OPENED
        else Origin((name,))
    )


def titles() -> dict[str, str]:
    """The networks that this visitor can choose, by name."""
    name = chosen_name()
    own = {each: "Your upload" if each == UPLOADED else "Your files" for each in _own()}
    generated = {name: "Generated (synthetic)"} if name.startswith(PREFIX) else {}
    return (
        own
        | generated
        | {
            each: dataset.title + ("" if dataset.available else " (download)")
            for each, dataset in DATASETS.items()
        }
    )


def _own() -> dict[str, Network]:
    networks = {UPLOADED: st.session_state.get("uploaded"), OPENED: launch.opening.network}
    return {name: network for name, network in networks.items() if network}


def _network() -> Network:
    name = chosen_name()
    dataset = DATASETS.get(name)
    about = dataset and literal(f"{dataset.description} {dataset.credit}")
    state.control(
        st.selectbox, "Network", "data", shown=name, changes=switch_to, titles=titles(), help=about
    )
    return load(name)


def _labelled(network: Network) -> Network:
    label = state.current().label or network.label
    if len(network.label_columns) > 1 or label not in network.label_columns:
        columns = {name: name for name in network.label_columns}
        state.control(
            st.selectbox,
            "Label column",
            "label",
            shown=label,
            titles=columns,
            changes=lambda name: {"label": name, "typed": ()},
        )
    return work.remembered(("label", network.fingerprint, label), lambda: network.with_label(label))


def _edge_types(network: Network) -> None:
    usable = [name for name in state.current().edges if name in network.edges]
    with st.container(gap=None):
        state.control(
            st.pills,
            "Edge types",
            "edges",
            shown=list(network.layers(usable)),
            changes=lambda chosen: {
                "edges": chosen,
                "derive": [name for name in state.current().derive if name in network.edges],
            },
            titles={name: literal(name) for name in network.edges},
            selection_mode="multi",
            help="The weights of the chosen types add up.",
        )
        derive_edge_type(network)
