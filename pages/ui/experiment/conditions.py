"""The sliders for how many labels are known and how much noise there is."""

from typing import Any

import streamlit as st

from netlab.graph.network import Network
from netlab.methods import names
from netlab.settings import Settings
from pages.ui.experiment.labelling import typed_labels
from pages.ui.session import controls, state

METHOD = "wvrn-rl"
"""What Explore opens on."""


def experiment(network: Network) -> Settings:
    """The current settings, with a label ratio that suits the network if none is chosen."""
    settings = state.current()
    return settings.experiment(
        method=settings.method or METHOD,
        ratio=settings.ratio or (0.1 if network.labelled.mean() > 0.5 else 0.5),
        typed=typed_labels(network),
    )


def choose_conditions(network: Network) -> None:
    """One row of sliders. Content noise says so when it has nothing to act on."""
    settings = experiment(network)
    ratio, links, labels, content, offer = st.columns(
        [4, 4, 4, 4, 3], vertical_alignment="center", gap="medium"
    )
    with ratio:
        _share("Label ratio", "ratio", 0.01, 1.0, _RATIO, shown=settings.ratio)
    with links:
        _noise("link_noise")
    with labels:
        _noise("label_noise")

    reads = network.features is not None and names.build_method(settings).reads_features
    with content:
        _noise("content_noise", disabled=not reads)
    with offer.container(gap=None):
        if network.features is None:
            st.caption("This network has no features to add noise to.")
        elif not reads:
            st.caption(f"{names.title(settings.method)} reads no features.")
            st.button(
                "Use ICA, which does",
                on_click=state.setter(method="ica", lc=None, evidence=None, iterations=None),
                size="small",
            )


_RATIO = "The share of each class's labels that the method sees. The rest are the test."
_NOISE = {
    "content_noise": (
        0.5,
        "The chance that a feature is flipped or swapped, for a method that reads them.",
    ),
    "link_noise": (
        1.0,
        "New edges between nodes of different classes, as a share of the edges there are.",
    ),
    "label_noise": (0.5, "The share of known labels made wrong."),
}
_FEATURES_BY = {
    "mrmr": "mRMR, difference",
    "mrmr-quotient": "mRMR, quotient",
    "fcbf": "FCBF",
    "svm-rfe": "SVM-RFE",
}
_NODES_BY = {"consistency": "Neighbour consistency", "degree": "Degree", "mrmr": "mRMR on links"}
_SELECTORS = (
    "- **mRMR**: minimum redundancy, maximum relevance\n- **FCBF**: fast correlation-based filter\n"
    "- **SVM-RFE**: recursive elimination by a linear support vector machine"
)
_THRESHOLD = (
    "A node loses its edges if the share of its known neighbours that are like it is below the "
    "threshold. By degree or mRMR, the threshold is about the share of nodes that lose theirs."
)


def _noise(name: str, **options: Any) -> None:
    _share(name.replace("_", " ").capitalize(), name, 0.0, *_NOISE[name], **options)


def _share(label: str, name: str, low: float, high: float, meaning: str, **options: Any) -> None:
    controls.slider(label, name, low, high, format="percent", help=meaning, **options)


def choose_noise(network: Network, method: str) -> dict[str, float]:
    """The three noise sliders alone. Returns the settings that they give."""
    reads = names.build_method(Settings(method=method)).reads_features
    for name in _NOISE:
        _noise(name, disabled=name == "content_noise" and not (reads and network.features))
    return {name: getattr(state.current(), name) for name in _NOISE}


def choose_selectors(network: Network) -> dict[str, str]:
    """How features and nodes are ranked. Returns the settings that this gives."""
    controls.control(
        st.selectbox,
        "Rank features by",
        "feature_selection",
        titles=_FEATURES_BY,
        disabled=not network.features,
        help=_SELECTORS,
    )
    controls.control(
        st.selectbox, "Rank nodes by", "node_selection", titles=_NODES_BY, help=_THRESHOLD
    )
    return state.current().model_dump(include={"feature_selection", "node_selection"})


def choose_selection(network: Network, reads_features: bool) -> None:
    """The selectors, and how much they keep."""
    tuned = state.current().tune
    controls.control(
        st.toggle,
        "Choose by cross-validation",
        "tune",
        help="Try the paper's grid on the known labels.",
    )
    meaning = "The share of the features to keep, for a method that reads them."
    _share(
        "Features kept", "feature_share", 0.01, 1.0, meaning, disabled=tuned or not reads_features
    )
    _share("Node threshold", "node_threshold", 0.0, 1.0, _THRESHOLD, disabled=tuned)
    choose_selectors(network)


def choose_split(runs: int, split: str = "random") -> dict[str, Any]:
    """Controls for how a study splits the labels. Returns the settings that they give."""
    now = state.current()
    controls.control(
        st.number_input, "Runs", "runs", shown=now.runs or runs, min_value=1, max_value=1000
    )
    choose_protocol(split)
    return {"runs": now.runs or runs, "split": now.split or split, "protocol": now.protocol}


def choose_protocol(split: str = "random") -> None:
    controls.control(
        st.segmented_control,
        "Split",
        "split",
        shown=state.current().split or split,
        titles={"random": "Random", "snowball": "Snowball"},
        required=True,
        help="A snowball hides one connected patch of each large component.",
    )
    controls.control(
        st.toggle,
        "The NetKit paper's protocol",
        "protocol",
        shown=state.current().protocol == "paper",
        changes=lambda now, on: {"protocol": "paper" if on else "all"},
        help="Leave out nodes with no edge, and do not score those with no path to a known label.",
    )
