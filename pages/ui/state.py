"""The visitor's settings: one frozen object, kept in step with the URL and with the widgets."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st
from pydantic import PositiveInt

from netlab import launch
from netlab.errors import NetlabError
from netlab.settings import Name, Ratio, Runs, Settings, Several, Split
from pages.ui.text import literal


class PageSettings(Settings):
    """An experiment, the network that it is on, and what of it is being looked at."""

    # None leaves these to the page.
    method: Name | None = None  # type: ignore[assignment]
    split: Split | None = None  # type: ignore[assignment]
    runs: Runs | None = None  # type: ignore[assignment]

    data: str | None = None
    tabs: Several[str] = ()
    also: Several[str] = ()
    methods: Several[Name] = ()
    ratios: Several[Ratio] = ()
    node: str | None = None
    demo: bool | None = None
    rank: str | None = None
    versus: Name = ""
    versus_lc: Name | None = None
    present: bool = False

    lesson: PositiveInt = 1
    dial: float | None = None
    switch: str | None = None
    given: Several[str] = ()

    def experiment(self, **changes: Any) -> Settings:
        """Only what affects the result."""
        own = self.model_dump(include=set(Settings.model_fields), exclude_none=True)
        return Settings.parse(own | changes)


def current() -> PageSettings:
    return st.session_state["settings"]


def update(**changes: Any) -> None:
    st.session_state["settings"] = current().but(**changes)


def update_page(**changes: Any) -> None:
    """For a control inside a section, whose change shows outside it too."""
    update(**changes)
    st.rerun()


def follow_url() -> None:
    """Take the settings from the URL if the visitor brought a new one.

    Streamlit empties the query on a page switch, which therefore keeps the settings.
    """
    query = st.query_params.to_dict()
    if "settings" not in st.session_state or query not in ({}, st.session_state.get("query")):
        st.session_state["settings"] = _readable(query or launch.opening.settings)
        st.session_state["query"] = query


def write_url() -> None:
    st.session_state["query"] = texts = current().texts()
    if texts != st.query_params.to_dict():
        st.query_params.from_dict(texts)


def _readable(query: dict[str, str]) -> PageSettings:
    settings = PageSettings()
    for name, text in query.items():
        try:
            settings = settings.but(**{name: text})
        except NetlabError as error:
            if name in PageSettings.model_fields:
                st.toast(literal(f"Left out of the link: {error}"), duration="long")
    return settings


def control(
    widget: Callable[..., Any],
    label: str,
    name: str,
    *,
    shown: Any = None,
    changes: Callable[[Any], dict[str, Any]] | None = None,
    titles: Mapping[Any, str] | None = None,
    **options: Any,
) -> Any:
    """A widget for the setting ``name``, or one that shows ``shown`` and makes other ``changes``.

    ``titles`` gives a choice its options, and the text for each.
    """
    key, value = f"{name}_control", getattr(current(), name, None) if shown is None else shown
    if titles is not None:
        options |= {"options": list(titles), "format_func": lambda each: titles.get(each, each)}
        if widget == st.selectbox and value not in titles:
            value, options["index"] = None, None
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value

    def apply() -> None:
        chosen = st.session_state[key]
        update(**(changes(chosen) if changes else {name: chosen}))

    return widget(label, key=key, on_change=apply, **options)


def slider(
    label: str, name: str, low: float, high: float, *, shown: float | None = None, **options: Any
) -> None:
    """A slider in steps of 0.01, whose range widens to take a value from a link."""
    value = getattr(current(), name) if shown is None else shown
    options |= {"min_value": min(low, value), "max_value": max(high, value), "step": 0.01}
    control(st.slider, label, name, shown=value, **options)
