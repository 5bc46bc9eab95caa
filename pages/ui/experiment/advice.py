"""Advice that takes measuring. It is given at once if that is quick, and otherwise when asked for."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from netlab._basics.errors import NetlabError
from netlab._basics.progress import Progress
from netlab.analysis.edge_advice import EdgeAdvice, advise_on_edges
from netlab.graph.network import Network
from netlab.settings import Settings
from pages.ui.display.text import note
from pages.ui.session import state, work
from pages.ui.session.cache import key_of, remembered
from pages.ui.session.state import Visit

Advice = TypeVar("Advice")

_LARGE = 300_000
"""With this many nodes and edges, even finding out how long the advice takes would take too long."""

_SLIDERS = ("ratio", "content_noise", "link_noise", "label_noise", "typed")
"""Advice that proved slow is not tried again when only these change."""


class _TooSlow(BaseException):
    """It is no ``Exception``, so that no method takes it for a failure."""


@dataclass
class _Requests:
    """The keys of the advice that a visitor has asked for, and of the kinds that proved slow."""

    asked: set[Any] = field(default_factory=set)
    slow: set[Any] = field(default_factory=set)


def measured(
    advise: Callable[..., Advice],
    network: Network,
    settings: Settings,
    *,
    button: str,
    doing: str,
    seconds: float | None = None,
) -> Advice | None:
    """What ``advise`` gives for the network and settings, or else a button that asks for it.

    It has to be asked for on a large network, once it was stopped, or if it takes over ``seconds``.
    """
    requests = state.visit().part(_Requests)
    key = key_of((advise, network, settings))
    kind = key_of((advise, network, settings.but(**dict.fromkeys(_SLIDERS)), seconds))
    asked = key in requests.asked
    size = len(network) + sum(map(len, network.edges.values()))
    if asked or (size < _LARGE and kind not in requests.slow):
        try:
            with work.progress(doing) as report:
                watched = report if asked or seconds is None else _within(seconds, report)
                return remembered(advise, network, settings, progress=watched)
        except (_TooSlow, work.Stopped):
            requests.asked.discard(key)
            requests.slow.add(kind)
        except NetlabError as error:
            note(str(error))
            return None

    def ask(visit: Visit) -> None:
        requests.asked.add(key)

    st.button(button, on_click=state.on_input(ask), size="small")
    return None


def _within(seconds: float, report: Progress) -> Progress:
    """Report progress, and give up once the whole looks like taking longer than this."""
    started = time.thread_time()

    def watched(done: int, total: int) -> None:
        state.visit()  # This ends a superseded run at once, so that it does not slow the next.
        spent = time.thread_time() - started
        # The first steps alone say little, as they pay for setting up.
        if spent > seconds / 4 and spent * total > seconds * (done + 1):
            raise _TooSlow
        report(done, total)

    return watched


def edge_advice(
    network: Network, settings: Settings, seconds: float | None = None
) -> EdgeAdvice | None:
    """The edge types to use for a run, if there is a choice."""
    if len(network.edges) < 2:
        return None
    return measured(
        advise_on_edges,
        network,
        settings,
        button="Recommend edge types",
        doing="Cross-validating",
        seconds=seconds,
    )
