"""The sliders for how many labels are known and how much noise there is."""

from typing import Any

import streamlit as st

from netlab.methods import names
from netlab.network import Network
from netlab.settings import Settings
from pages.ui import state


def experiment(network: Network) -> Settings:
    """The current settings, with a label ratio that suits the network if none is chosen."""
    settings = state.current()
    return settings.experiment(
        ratio=settings.ratio or (0.1 if network.labelled.mean() > 0.5 else 0.5)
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
        _share("Link noise", "link_noise", 0.0, 1.0, _LINKS)
    with labels:
        _share("Label noise", "label_noise", 0.0, 0.5, "The share of known labels made wrong.")

    reads = network.features is not None and names.named(settings).reads_features
    with content:
        _share("Content noise", "content_noise", 0.0, 0.5, _CONTENT, disabled=not reads)
    with offer.container(gap=None):
        if network.features is None:
            st.caption("This network has no features to add noise to.")
        elif not reads:
            st.caption(f"{names.title(settings.method)} reads no features.")
            st.button(
                "Use ICA, which does",
                on_click=lambda: state.update_page(
                    method="ica", lc=None, evidence=None, iterations=None
                ),
                size="small",
            )


_RATIO = "The share of each class's labels that the method sees. The rest are the test."
_LINKS = "New edges between nodes of different classes, as a share of the edges there are."
_CONTENT = "The chance that a feature is flipped, or replaced by that of a random node."


def _share(label: str, name: str, low: float, high: float, meaning: str, **options: Any) -> None:
    state.slider(label, name, low, high, format="percent", help=meaning, **options)


def choose_split(runs: int) -> dict[str, Any]:
    """Controls for how a study splits the labels. Returns the settings that they give."""
    now = state.current()
    state.control(
        st.number_input, "Runs", "runs", shown=now.runs or runs, min_value=1, max_value=1000
    )
    choose_protocol()
    return {"runs": now.runs or runs, "protocol": now.protocol}


def choose_protocol() -> None:
    state.control(
        st.toggle,
        "The NetKit paper's protocol",
        "protocol",
        shown=state.current().protocol == "paper",
        changes=lambda on: {"protocol": "paper" if on else "all"},
        help="Leave out nodes with no edge, and do not score those with no path to a known label.",
    )
