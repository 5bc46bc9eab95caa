"""The controls that put a method together. The registry says which of them apply."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from netlab.descriptions import DESCRIPTIONS
from netlab.graph.network import Network
from netlab.methods import names
from netlab.methods.entries import Entry
from netlab.methods.part_registry import INFERENCE, LOCAL, RELATIONAL, Composition
from netlab.settings import Settings, allowed_values
from pages.ui.experiment.conditions import METHOD, choose_protocol, choose_selection
from pages.ui.session import controls, state
from pages.ui.session.settings import PageSettings

_OF_INFERENCE = {
    name: value for each in INFERENCE.values() for name, value in each.defaults.items()
}


def choose_method(network: Network) -> None:
    """The three parts, and under them the settings that apply to those."""
    now = state.current()
    name = _method_name(now)
    entry = names.entry(name)
    local = now.lc if now.lc in LOCAL and "lc" in entry.defaults else entry.defaults.get("lc")
    reads_features = names.build_base_method(Settings(method=name, lc=local)).reads_features
    with st.sidebar:
        _local_classifier(network, local)
        _relational_classifier(network, name)
        _inference(name)
        if isinstance(entry, Composition):
            _evidence(LOCAL[str(local)], entry.relational)
        with st.container(gap="xsmall"):
            with st.expander("More settings"):
                _parameters(entry)
                _normalisation(now)
                choose_protocol()
                _parameter("run", now.run)
                _parameter("seed", now.seed)
            with st.expander("Feature and node selection"):
                choose_selection(network, reads_features)


def choose_rival(network: Network) -> None:
    """A second configuration, to play beside the first."""
    now = state.current()
    with st.sidebar:
        pick_method(network, "Side by side with", "versus", none="Nothing")
        if now.versus in names.ASSEMBLED:
            controls.control(
                st.selectbox,
                "Its local classifier",
                "versus_lc",
                shown=now.versus_lc or "",
                titles={"": "Its default"} | _titles(LOCAL, network),
            )


def rival(settings: Settings) -> list[Settings]:
    """The second configuration, if there is one.

    It has the same trial, and shares a parameter such as the damping. It keeps its own start,
    aggregate and number of iterations, which suit one method only.
    """
    now = state.current()
    if not now.versus:
        return []
    local = now.versus_lc if now.versus_lc and now.versus in names.ASSEMBLED else None
    return [
        settings.but(
            method=now.versus, lc=local, evidence=None, aggregate=None, iterations=None, cmn=False
        )
    ]


def pick_method(
    network: Network, label: str, name: str, *, none: str | None = None, **options: Any
) -> None:
    """One list of all the methods that the network allows. ``none`` titles the choice of none."""
    titles = {"": none} if none else {}
    titles |= {method: names.title(method) for method in names.usable(network.features is not None)}
    controls.control(st.selectbox, label, name, titles=titles, **options)


def _method_name(settings: PageSettings) -> str:
    """The method that the controls show, which leave class mass normalisation to a switch."""
    name = (settings.method or METHOD).removesuffix(names.CMN)
    return name if name in names.METHODS else METHOD


def _titles(table: Mapping[str, Entry[Any] | Composition], network: Network) -> dict[str, str]:
    """A table's titles by name, less those that need features if the network has none."""
    return {
        name: entry.title
        for name, entry in table.items()
        if network.features or not entry.needs_features
    }


def _glossary(table: Mapping[str, Entry[Any] | Composition]) -> str:
    return "\n".join(f"- **{entry.title}**: {entry.summary}" for entry in table.values())


def _local_classifier(network: Network, chosen: str | None) -> None:
    lacking = "" if network.features else "\n\nThis network has no features to classify by."
    controls.show(
        st.selectbox,
        "Local classifier",
        "lc",
        chosen,
        lambda visit, name: visit.set("Explore", lc=name, evidence=None),
        titles=_titles(LOCAL, network),
        disabled=chosen is None,
        placeholder="Not used by this method",
        help=f"{DESCRIPTIONS['lc']}\n{_glossary(LOCAL)}{lacking}",
    )


def _relational_classifier(network: Network, method: str) -> None:
    def changes(now: PageSettings, chosen: str) -> dict[str, Any]:
        if chosen in names.WHOLE:
            return names.OWN_DEFAULTS | {"method": chosen}
        if _method_name(now) in names.WHOLE:
            return names.OWN_DEFAULTS | {"method": f"{chosen}-rl"}
        _, inference = names.split_name(_method_name(now))
        return {"method": f"{chosen}-{inference}"}

    controls.control(
        st.selectbox,
        "Relational classifier",
        "relational",
        shown=method if method in names.WHOLE else names.split_name(method)[0],
        changes=changes,
        titles=_titles(RELATIONAL | names.WHOLE, network),
        help=f"Estimates a node's class from its neighbours'.\n{_glossary(RELATIONAL)}"
        f"\n\nThese are whole methods, with their own inference:\n{_glossary(names.WHOLE)}",
    )


def _inference(method: str) -> None:
    def changes(now: PageSettings, chosen: str) -> dict[str, Any]:
        if _method_name(now) in names.WHOLE:
            return {}
        relational, _ = names.split_name(_method_name(now))
        return {"method": f"{relational}-{chosen}", "iterations": None}

    entry = names.entry(method)
    fixed = method in names.WHOLE
    used = entry.inference if isinstance(entry, Composition) else None
    controls.control(
        st.segmented_control,
        "Collective inference",
        "inference",
        shown=next((name for name, each in INFERENCE.items() if each is used), None),
        changes=changes,
        titles={name: each.title for name, each in INFERENCE.items()},
        required=True,
        disabled=fixed,
        width="stretch",
        help=f"{entry.title} comes with its own." if fixed else _glossary(INFERENCE),
    )


def _evidence(local: Entry[Any], relational: Entry[Any]) -> None:
    applies = local.needs_features and not relational.needs_features
    chosen = state.current().evidence
    is_on = applies if chosen is None else chosen
    controls.control(
        st.toggle,
        "Keep content as evidence",
        "evidence",
        shown=is_on,
        disabled=not (applies or is_on),
        help=f"{DESCRIPTIONS['evidence']} It needs a local classifier that reads features, beside "
        "a relational one that does not.",
    )


def _parameters(entry: names.MethodEntry) -> None:
    """The method's own, and switched off beside them those of the other kinds of inference."""
    offered = _OF_INFERENCE if isinstance(entry, Composition) else {}
    for name, default in (offered | entry.defaults).items():
        if name in ("lc", "evidence"):
            continue  # These two stand higher up.
        chosen = getattr(state.current(), name)
        why_not = "" if name in entry.defaults else f"{entry.title} has no use for this."
        _parameter(name, default if chosen is None else chosen, why_not)


def _parameter(name: str, value: Any, why_not: str = "") -> None:
    """The kind of control that suits the values which a setting allows."""
    label = name.replace("_", "-").capitalize()
    allowed = allowed_values(name)
    options: dict[str, Any] = {
        "shown": value,
        "disabled": bool(why_not),
        "help": f"{DESCRIPTIONS[name]} {why_not}",
    }
    if allowed.choices:
        controls.control(st.selectbox, label, name, options=allowed.choices, **options)
    elif allowed.kind in (bool, str):
        controls.control(
            st.toggle if allowed.kind is bool else st.text_input, label, name, **options
        )
    elif allowed.kind is float and allowed.low is not None and allowed.high is not None:
        controls.slider(label, name, allowed.low, allowed.high, **options)
    else:
        options |= {
            "shown": allowed.kind(value),
            "min_value": allowed.low,
            "max_value": allowed.high,
        }
        controls.control(st.number_input, label, name, **options)


def _normalisation(now: PageSettings) -> None:
    controls.control(
        st.toggle,
        "Class mass normalisation",
        "cmn",
        shown=now.cmn or (now.method or "").endswith(names.CMN),
        changes=lambda now, is_on: {"cmn": is_on, "method": _method_name(now)},
    )
