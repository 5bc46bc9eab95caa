"""Sliders that generate a network."""

from typing import Any

import streamlit as st

from netlab._basics.errors import NetlabError
from netlab.datasets.generated_names import GeneratedNetwork
from pages.ui.data import networks
from pages.ui.session import controls, state
from pages.ui.session.state import Visit

_SIZES = (30, 100, 300, 600, 1000, 3000, 10_000, 30_000)


def generate_network() -> None:
    """Any move of a slider makes the generated network the chosen one."""
    chosen = _recipe(networks.chosen_name())
    recipe = chosen or GeneratedNetwork()

    def slider(widget: Any, label: str, name: str, **options: Any) -> None:
        def generate(visit: Visit, value: Any) -> None:
            latest = _recipe(visit.network_name) or recipe
            networks.switch_to(visit, latest.model_copy(update={name: value}).name)

        value = getattr(recipe, name)
        if "max_value" in options:  # The range widens to take a value from a link.
            options["max_value"] = max(options["max_value"], value)
        controls.show(widget, label, f"generated {name}", value, generate, **options)

    with st.container(horizontal=True, gap="medium", vertical_alignment="center"):
        slider(st.select_slider, "Nodes", "nodes", options=sorted({*_SIZES, recipe.nodes}))
        slider(st.slider, "Classes", "classes", min_value=2, max_value=12)
        slider(
            st.slider,
            "Mean degree",
            "degree",
            min_value=0.0,
            max_value=25.0,
            step=0.5,
        )
        share = {"min_value": 0.0, "max_value": 1.0, "step": 0.05}
        slider(
            st.slider, "Homophily", "homophily", help="The share of edges within a class.", **share
        )
        slider(
            st.slider,
            "Feature signal",
            "signal",
            help="The share of words typical of the class.",
            **share,
        )
        st.button(
            "Generate",
            disabled=bool(chosen),
            on_click=state.on_input(lambda visit: networks.switch_to(visit, recipe.name)),
        )


def _recipe(name: str) -> GeneratedNetwork | None:
    """The recipe of a generated network. One that cannot be made is no use to start from."""
    try:
        recipe = GeneratedNetwork.from_name(name)
        return recipe and recipe.checked()
    except NetlabError:
        return None
