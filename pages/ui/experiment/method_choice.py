"""The controls that put a method together."""

from collections.abc import Mapping
from typing import Any, get_args

import streamlit as st

from netlab.graph.network import Network
from netlab.methods import names
from netlab.methods.collective import Collective
from netlab.methods.inference import GibbsSampling, RelaxationLabeling
from netlab.methods.protocols import Method
from netlab.settings import AggregateName, Settings, Similarity
from pages.ui.experiment.conditions import METHOD, choose_protocol, choose_selection, experiment
from pages.ui.session import controls, state
from pages.ui.session.settings import PageSettings


def choose_method(network: Network) -> None:
    """The three parts, and under them the settings that apply to those."""
    settings = experiment(network)
    name = _method_name(state.current())
    local = settings.lc if settings.lc in names.LOCAL else None
    method = names.build_base_method(settings.but(method=name, lc=local))
    with st.sidebar:
        _local_classifier(network, method)
        _relational_and_inference(network, name, method)
        if isinstance(method, Collective):
            _evidence(method)
        with st.container(gap="xsmall"):
            more, selection = (
                st.expander("More settings"),
                st.expander("Feature and node selection"),
            )
        with selection:
            choose_selection(network, method.reads_features)
        with more:
            if isinstance(method, Collective):
                _variants(method)
            _iterations(getattr(method, "inference", method))
            controls.control(
                st.toggle,
                "Class mass normalisation",
                "cmn",
                shown=settings.cmn or settings.method.endswith("-cmn"),
                changes=lambda now, on: {"cmn": on, "method": _method_name(now)},
                help="Rescale the classes so that their predicted totals match the prior.",
            )
            choose_protocol()
            controls.control(
                st.number_input,
                "Run",
                "run",
                min_value=0,
                max_value=999,
                help="Which of a study's splits.",
            )
            controls.control(st.number_input, "Seed", "seed", min_value=0, help=_SEED)


def _method_name(settings: PageSettings) -> str:
    """The method that the controls show, which leave class mass normalisation to a switch."""
    name = (settings.method or METHOD).removesuffix("-cmn")
    return name if name in names.METHODS else METHOD


def choose_rival(network: Network) -> None:
    """A second configuration, to play beside the first."""
    with st.sidebar:
        pick_method(network, "Side by side with", "versus", none="Nothing")
        if state.current().versus in names.ASSEMBLED:
            titles = {"": "Its default"} | usable(names.LOCAL, network)
            shown = state.current().versus_lc or ""
            controls.control(
                st.selectbox, "Its local classifier", "versus_lc", shown=shown, titles=titles
            )


def rival(settings: Settings) -> list[Settings]:
    """The second configuration, if there is one: the same trial, and its method's own defaults."""
    if not (versus := state.current().versus):
        return []
    local = state.current().versus_lc or None if versus in names.ASSEMBLED else None
    return [
        settings.but(
            method=versus, lc=local, evidence=None, aggregate=None, iterations=None, cmn=False
        )
    ]


def pick_method(
    network: Network, label: str, name: str, *, none: str | None = None, **options: Any
) -> None:
    """One list of all the methods that the network allows, with their defaults."""
    titles = {method: names.title(method) for method in names.usable(network.features is not None)}
    controls.control(
        st.selectbox, label, name, titles=({"": none} if none else {}) | titles, **options
    )


def usable(
    table: Mapping[str, names.Entry[Any]], network: Network, chosen: str | None = None
) -> dict[str, str]:
    """A table's titles by name, less those that read features if the network has none."""
    default = Settings()
    return {
        name: entry.title
        for name, entry in table.items()
        if network.features or name == chosen or not names.needs_features(entry.build(default))
    }


_SEED = "Fixes the split, the noise, and any random order or sample."


def _glossary(table: Mapping[str, names.Entry[Any]]) -> str:
    return "\n".join(f"- **{entry.title}**: {entry.summary}" for entry in table.values())


def _name_in(table: Mapping[str, names.Entry[Any]], part: object) -> str | None:
    built = {type(entry.build(Settings())): name for name, entry in table.items()}
    return built.get(type(part))


def _local_classifier(network: Network, method: Method) -> None:
    shown = _name_in(names.LOCAL, getattr(method, "local", None))
    lacking = "" if network.features else "\n\nThis network has no features to classify by."
    controls.control(
        st.selectbox,
        "Local classifier",
        "lc",
        shown=shown,
        changes=lambda now, chosen: {"lc": chosen, "evidence": None},
        titles=usable(names.LOCAL, network, shown),
        disabled=shown is None,
        placeholder="Not used by this method",
        help=f"Gives each unknown node its first estimate.\n{_glossary(names.LOCAL)}{lacking}",
    )


def _relational_and_inference(network: Network, name: str, method: Method) -> None:
    whole = name in names.WHOLE
    relational = name if whole else names.parts(name)[0]

    def with_relational(now: PageSettings, chosen: str) -> dict[str, Any]:
        fresh = {"lc": None, "evidence": None, "aggregate": None, "iterations": None}
        if chosen in names.WHOLE:
            return fresh | {"method": chosen}
        if _method_name(now) in names.WHOLE:
            return fresh | {"method": f"{chosen}-rl"}
        return {"method": f"{chosen}-{names.parts(_method_name(now))[1]}"}

    def with_inference(now: PageSettings, chosen: str) -> dict[str, Any]:
        if _method_name(now) in names.WHOLE:
            return {}
        return {"method": f"{names.parts(_method_name(now))[0]}-{chosen}", "iterations": None}

    controls.control(
        st.selectbox,
        "Relational classifier",
        "relational",
        shown=relational,
        changes=with_relational,
        titles=usable(names.RELATIONAL | names.WHOLE, network, relational),
        help=f"Estimates a node's class from its neighbours'.\n{_glossary(names.RELATIONAL)}"
        f"\n\nThese are whole methods, with their own inference:\n{_glossary(names.WHOLE)}",
    )
    controls.control(
        st.segmented_control,
        "Collective inference",
        "inference",
        shown=_name_in(names.INFERENCE, getattr(method, "inference", None)),
        changes=with_inference,
        titles=usable(names.INFERENCE, network),
        required=True,
        disabled=whole,
        width="stretch",
        help=f"{names.title(name)} comes with its own." if whole else _glossary(names.INFERENCE),
    )


def _evidence(method: Collective) -> None:
    applies = method.local.reads_features and not method.relational.reads_features
    controls.control(
        st.toggle,
        "Keep content as evidence",
        "evidence",
        shown=method.keeps_evidence,
        disabled=not (applies or method.keeps_evidence),
        help="Inference soon forgets its start. This multiplies every estimate by what the local "
        "classifier says. It needs a local classifier that reads features, beside a relational "
        "one that does not.",
    )


def _variants(method: Collective) -> None:
    if hasattr(method.relational, "similarity"):
        controls.control(st.selectbox, "Similarity", "similarity", options=get_args(Similarity))
    if aggregate := getattr(method.relational, "aggregate", None):
        options = get_args(AggregateName)
        controls.control(st.selectbox, "Aggregate", "aggregate", shown=aggregate, options=options)


def _iterations(inference: object) -> None:
    if count := getattr(inference, "iterations", None):
        controls.control(
            st.number_input, "Iterations", "iterations", shown=count, min_value=1, max_value=100_000
        )
    if isinstance(inference, GibbsSampling):
        controls.control(st.number_input, "Burn-in", "burn_in", min_value=0, max_value=100_000)
    for label, name, bounds, meaning in (
        (
            "Damping",
            "damping",
            (0.0, 0.99),
            "The share of its old estimate that a node first keeps.",
        ),
        (
            "Decay",
            "decay",
            (0.01, 1.0),
            "Each step multiplies the new estimate's share, β, by this.",
        ),
    ):
        controls.slider(
            label,
            name,
            *bounds,
            disabled=not isinstance(inference, RelaxationLabeling),
            help=f"{meaning} For relaxation labeling only.",
        )
