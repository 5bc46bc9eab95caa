"""Widgets that show a value which they do not own.

With each request the browser sends the values of all its widgets. If the server wrote to a widget,
a request that was already on its way would look like a change back. So nothing is ever written to
one. When it no longer shows the right value, a new widget takes its place, and the old one is still
listened to. Any change in a widget is then the visitor's doing, and none is lost.
"""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Any, TypeAlias

import streamlit as st

from netlab.descriptions import DESCRIPTIONS
from pages.ui.session import state
from pages.ui.session.settings import PageSettings
from pages.ui.session.state import Visit

Act: TypeAlias = Callable[[Visit, Any], None]
Changes: TypeAlias = Callable[[PageSettings, Any], dict[str, Any]]

_MOST_REPLACED = 200
_SHAPING = ("options", "min_value", "max_value", "step", "disabled")


@dataclass(eq=False)
class Widget:
    """One widget in the browser.

    Attributes:
        shape: what makes it this widget, apart from its value.
        first: the value that it started with.
        value: the last value that it is known to have had.
        act: what a change of it does.
        read: its value, from what Streamlit has under its key.
        lasting: whether it is outside the page, and so outlasts a page switch.
    """

    key: str
    shape: Any
    first: Any
    value: Any
    act: Act
    read: Callable[[Any], Any]
    lasting: bool

    def take_input(self, visit: Visit) -> None:
        if self.key not in st.session_state:
            return
        value = self.read(st.session_state[self.key])
        if value != self.value:
            self.value = value
            visit.take(lambda visit: self.act(visit, value))


@dataclass
class _Widgets:
    """A visit's widgets: those on the page by name, and those that the browser may still have."""

    shown: dict[str, Widget] = field(default_factory=dict)
    replaced: deque[Widget] = field(default_factory=lambda: deque(maxlen=_MOST_REPLACED))
    drawn: set[str] = field(default_factory=set)
    numbers: Iterator[int] = field(default_factory=count)
    page: str = ""

    def retire(self, *names: str) -> None:
        self.replaced.extend(self.shown.pop(name) for name in names if name in self.shown)


def take_inputs(visit: Visit) -> None:
    """At the start of a run, act on every change. Callbacks would miss those of a stopped run."""
    widgets = visit.part(_Widgets)
    with visit.lock:
        for widget in (*widgets.replaced, *widgets.shown.values()):
            widget.take_input(visit)
        if widgets.page != visit.page:
            widgets.retire(*[name for name, each in widgets.shown.items() if not each.lasting])
        widgets.page = visit.page
        widgets.drawn = set()


def retire_unused(visit: Visit) -> None:
    """At the end of a run, the browser forgets the widgets that were not drawn."""
    widgets = visit.part(_Widgets)
    widgets.retire(*(widgets.shown.keys() - widgets.drawn))


def widget_for(
    name: str,
    value: Any,
    act: Act,
    shape: Any = None,
    read: Callable[[Any], Any] = lambda value: value,
    lasting: bool = False,
) -> Widget:
    """The widget to draw for this value: the same as before, if that still shows it."""
    visit = state.visit()
    widgets = visit.part(_Widgets)
    with visit.lock:
        widget = widgets.shown.get(name)
        if widget is None or widget.value != value or widget.shape != shape:
            widgets.retire(name)
            key = f"{name}-{visit.id}-{next(widgets.numbers)}"
            widget = widgets.shown[name] = Widget(key, shape, value, value, act, read, lasting)
        widget.act = act
        widgets.drawn.add(name)
    return widget


def show(
    draw: Callable[..., Any],
    label: str,
    name: str,
    value: Any,
    act: Act,
    *,
    titles: Mapping[Any, str] | None = None,
    about: Any = None,
    **options: Any,
) -> None:
    """A Streamlit widget that shows ``value``, and calls ``act`` with each new one.

    ``titles`` gives a choice its options, and the text for each. ``about`` is what the widget acts
    on, where that can change under the same name.
    """
    if titles is not None:
        options |= {"options": list(titles), "format_func": lambda each: titles.get(each, each)}
    if draw in (st.selectbox, st.radio):
        choices = list(options["options"])
        value = value if value in choices else None
        options["index"] = None if value is None else choices.index(value)
    elif draw in (st.multiselect, st.pills, st.segmented_control):
        options["default"] = value
    else:
        options["value"] = value
    shape = (label, about, titles, [options.get(each) for each in _SHAPING])
    draw(label, key=widget_for(name, value, act, shape).key, **options)


def control(
    draw: Callable[..., Any],
    label: str,
    name: str,
    *,
    shown: Any = None,
    changes: Changes | None = None,
    within: str | None = None,
    **options: Any,
) -> None:
    """A widget for the setting ``name``, or one that shows ``shown`` and makes other ``changes``.

    ``changes`` gets the settings as they are when the input arrives, and the new value. ``within``
    names a setting, such as the network, after a change of which an input here means nothing.
    The tooltip is the setting's description, unless ``help`` gives another.
    """
    page = state.visit().page
    drawn = state.current()
    about = within and getattr(drawn, within)

    def act(visit: Visit, value: Any) -> None:
        now = visit.all_settings.of(page)
        if within is None or getattr(now, within) == about:
            visit.set(page, **(changes(now, value) if changes else {name: value}))

    options.setdefault("help", DESCRIPTIONS.get(name))
    value = getattr(drawn, name, None) if shown is None else shown
    show(draw, label, name, value, act, about=about, **options)


def slider(
    label: str, name: str, low: float, high: float, *, shown: float | None = None, **options: Any
) -> None:
    """A slider in steps of 0.01, whose range widens to take a value from a link."""
    value = float(getattr(state.current(), name) if shown is None else shown)
    options |= {"min_value": min(low, value), "max_value": max(high, value), "step": 0.01}
    control(st.slider, label, name, shown=value, **options)


def menu(label: str, name: str, titles: Mapping[Any, str], act: Act, **options: Any) -> None:
    """A button that opens a list of actions. With one action, it asks before something is lost."""
    visit = state.visit()
    key = widget_for(name, None, act, titles).key + " menu"

    def chosen() -> None:
        choice = st.session_state[key]
        visit.take(lambda visit: act(visit, choice))

    st.menu_button(
        label, list(titles), format_func=titles.__getitem__, key=key, on_click=chosen, **options
    )
