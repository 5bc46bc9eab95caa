"""The controls that give a table's columns their roles. Each shows the choice, or the guess."""

from functools import partial

import streamlit as st

from netlab.io.shape import Shape
from netlab.server.workspaces.previews import Preview
from netlab.settings import split_list
from pages.ui.data.upload.corrections import Corrections
from pages.ui.session import controls
from pages.ui.session.state import Visit

_UNSETTLED = {"id": "Row numbers", "label": "Choose"}
_TITLES = {
    "id": "Id",
    "name": "Name",
    "label": "Label",
    "source": "Source",
    "target": "Target",
    "weight": "Weight",
    "edge_type": "Edge type",
}
_NEEDED = ("id", "source", "target")
_MOST_LISTED_FEATURES = 60


def show(table: Preview, place: int, corrections: Corrections) -> None:
    if not table.roles:
        return
    chosen = {role: _column(role, table, corrections) for role in table.roles}
    is_matrix = table.shape is Shape.MATRIX

    def correct(role: str, visit: Visit, column: str) -> None:
        corrections.apply(visit, {role: column})

    with st.container(horizontal=True, gap="xsmall"):
        for role, column in chosen.items():
            titles = {} if role in _NEEDED else {"": "(none)"}
            for name in table.roles[role].columns:
                titles[name] = "The matrix's numbers" if is_matrix and role == "weight" else name
            controls.show(
                st.selectbox,
                _TITLES[role],
                f"option {role} {place}",
                column,
                partial(correct, role),
                titles=titles,
                about=(corrections.name, table.name),
                placeholder=_UNSETTLED.get(role, "Guess") if corrections.network else "Guess",
            )
    if table.features is not None:
        free = [name for name in table.roles["label"].columns if name not in chosen.values()]
        if free:
            _features(table.features, free, corrections)


def _column(role: str, table: Preview, corrections: Corrections) -> str | None:
    """An option holds for all the tables that have its column. Any other keeps its guess."""
    guess, columns = table.roles[role]
    given = (role == "label" and corrections.label) or corrections.given.get(role)
    return given if given in ("", *columns) else guess


def _features(guessed: tuple[str, ...], free: list[str], corrections: Corrections) -> None:
    given = corrections.given
    withheld = corrections.network.withheld if corrections.network else ()
    left_out = set(split_list(given.get("not_features", ())))
    usable = set(free) - set(withheld)
    in_use = [name for name in split_list(given.get("features", guessed)) if name in usable]

    def correct(visit: Visit, chosen: list[str]) -> None:
        # Naming features overrides the guard against leaks, and taking one away must not.
        unwanted = {*left_out, *in_use} - set(chosen)
        restored = set(chosen) - set(in_use) <= left_out
        if restored and "features" not in given:
            corrections.apply(visit, {"not_features": sorted(unwanted) or None})
        else:
            corrections.apply(visit, {"features": chosen, "not_features": None})

    def others(names: list[str]) -> list[str]:
        named = set(names)
        return [name for name in free if name not in named]

    show = partial(controls.show, st.multiselect, options=free, about=corrections.name)
    if len(in_use) <= _MOST_LISTED_FEATURES:
        show("Features", "option features", in_use, correct)
    else:
        show(
            "Columns that are not features",
            "option features",
            others(in_use),
            lambda visit, chosen: correct(visit, others(chosen)),
            placeholder="None",
        )
