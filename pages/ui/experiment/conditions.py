"""The controls for how many labels are known, how much noise there is, and what is selected."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from netlab.graph.network import Network
from netlab.methods import names
from netlab.settings import Settings
from pages.ui.experiment.labelling import typed_labels
from pages.ui.session import controls, state

METHOD = "wvrn-rl"
"""What Explore opens on."""

_MOST_NOISE = {"content_noise": 0.5, "link_noise": 1.0, "label_noise": 0.5}
_FEATURES_BY = {
    "mrmr": "mRMR, difference",
    "mrmr-quotient": "mRMR, quotient",
    "fcbf": "FCBF",
    "svm-rfe": "SVM-RFE",
}
_NODES_BY = {"consistency": "Neighbour consistency", "degree": "Degree", "mrmr": "mRMR on links"}


def label_ratio(network: Network) -> float:
    """The chosen ratio, or else one that leaves the network some labels to spread."""
    return state.current().ratio or (0.1 if network.labelled.mean() > 0.5 else 0.5)


def experiment(network: Network) -> Settings:
    """The settings of the run that Explore shows."""
    settings = state.current()
    return settings.experiment(
        method=settings.method or METHOD, ratio=label_ratio(network), typed=typed_labels(network)
    )


def choose_conditions(network: Network) -> None:
    """One row of sliders. Content noise says so when it has nothing to act on."""
    settings = experiment(network)
    ratio, links, labels, content, offer = st.columns(
        [4, 4, 4, 4, 3], vertical_alignment="center", gap="medium"
    )
    with ratio:
        _share("Label ratio", "ratio", 0.01, 1.0, shown=settings.ratio)
    with links:
        _noise("link_noise")
    with labels:
        _noise("label_noise")

    reads = _reads_features(network, settings)
    with content:
        _noise("content_noise", disabled=not reads)
    with offer.container(gap=None):
        if network.features is None:
            st.caption("This network has no features to add noise to.")
        elif not reads:
            st.caption(f"{names.title(settings.method)} reads no features.")
            use_ica = state.setter(method="ica", **names.OWN_DEFAULTS)
            st.button("Use ICA, which does", on_click=use_ica, size="small")


def choose_noise(network: Network, method: str) -> dict[str, float]:
    """The three noise sliders alone. Returns the settings that they give."""
    _noise("content_noise", disabled=not _reads_features(network, Settings(method=method)))
    _noise("link_noise")
    _noise("label_noise")
    return state.current().model_dump(include=set(_MOST_NOISE))


def choose_selectors(network: Network) -> dict[str, str]:
    """How features and nodes are ranked. Returns the settings that this gives."""
    controls.control(
        st.selectbox,
        "Rank features by",
        "feature_selection",
        titles=_FEATURES_BY,
        disabled=not network.features,
    )
    controls.control(st.selectbox, "Rank nodes by", "node_selection", titles=_NODES_BY)
    return state.current().model_dump(include={"feature_selection", "node_selection"})


def choose_selection(network: Network, reads_features: bool) -> None:
    """The selectors, and how much they keep."""
    tuned = state.current().tune
    controls.control(st.toggle, "Choose by cross-validation", "tune")
    _share("Features kept", "feature_share", 0.01, 1.0, disabled=tuned or not reads_features)
    _share("Node threshold", "node_threshold", 0.0, 1.0, disabled=tuned)
    choose_selectors(network)


def choose_split(defaults: Mapping[str, Any]) -> dict[str, Any]:
    """Controls for how a study splits the labels. Returns the settings that they give."""
    now = state.current()
    runs = now.runs or defaults["runs"]
    split = now.split or defaults["split"]
    controls.control(st.number_input, "Runs", "runs", shown=runs, min_value=1, max_value=1000)
    choose_protocol(split)
    return {"runs": runs, "split": split, "protocol": now.protocol}


def choose_protocol(split: str = "random") -> None:
    controls.control(
        st.segmented_control,
        "Split",
        "split",
        shown=state.current().split or split,
        titles={"random": "Random", "snowball": "Snowball"},
        required=True,
    )
    controls.control(
        st.toggle,
        "The NetKit paper's protocol",
        "protocol",
        shown=state.current().protocol == "paper",
        changes=lambda now, is_on: {"protocol": "paper" if is_on else "all"},
    )


def _reads_features(network: Network, settings: Settings) -> bool:
    return network.features is not None and names.build_method(settings).reads_features


def _noise(name: str, **options: Any) -> None:
    _share(name.replace("_", " ").capitalize(), name, 0.0, _MOST_NOISE[name], **options)


def _share(label: str, name: str, low: float, high: float, **options: Any) -> None:
    controls.slider(label, name, low, high, format="percent", **options)
