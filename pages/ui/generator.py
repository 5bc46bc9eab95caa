"""Sliders that generate a network."""

from typing import Any

import streamlit as st

from netlab.recipe import Recipe
from pages.ui import networks, state

_SIZES = (30, 100, 300, 600, 1000, 3000, 10_000, 30_000)


def generate_network() -> None:
    """Any move of a slider makes the generated network the chosen one."""
    chosen = Recipe.from_name(networks.chosen_name())
    recipe = chosen or Recipe()

    def slider(widget: Any, label: str, name: str, **options: Any) -> None:
        def changes(value: Any) -> dict[str, Any]:
            return networks.switch_to(recipe.model_copy(update={name: value}).name)

        state.control(
            widget,
            label,
            f"generated_{name}",
            shown=getattr(recipe, name),
            changes=changes,
            **options,
        )

    with st.container(horizontal=True, gap="medium", vertical_alignment="center"):
        slider(st.select_slider, "Nodes", "nodes", options=sorted({*_SIZES, recipe.nodes}))
        slider(st.slider, "Classes", "classes", min_value=2, max_value=max(12, recipe.classes))
        slider(
            st.slider,
            "Mean degree",
            "degree",
            min_value=0.0,
            max_value=max(25.0, recipe.degree),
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
            on_click=lambda: state.update(**networks.switch_to(recipe.name)),
        )
