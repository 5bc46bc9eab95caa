"""Long work, shown while it runs, with a way to stop it."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from netlab._basics.progress import Progress
from pages.ui.session import state
from pages.ui.session.state import Visit

_PATIENCE = 0.4
_REDRAWING = 0.1


class Stopped(BaseException):
    """The visitor pressed Stop. It is no ``Exception``, so that no method takes it for a failure."""


def unique_key() -> str:
    """The key of a button that a page may draw any number of times."""
    return f"once-{secrets.token_hex(8)}"


def _stop_until_the_next_input(visit: Visit) -> None:
    visit.stopped = True


@contextmanager
def progress(
    text: str, stop: Callable[[Visit], None] = _stop_until_the_next_input
) -> Iterator[Progress]:
    """A bar and a Stop button, which appear once the work has taken a while.

    Streamlit ends a superseded run only when that calls it, so the bar also makes work end when a
    setting changes or the browser closes. Its own Stop is hidden, as nothing can be drawn after it.
    """
    visit = state.visit()
    place = st.empty()
    bar = None
    due = time.monotonic() + _PATIENCE

    def report(done: int, total: int) -> None:
        nonlocal bar, due
        if time.monotonic() < due:
            return
        if visit.stopped:
            raise Stopped
        if bar is None:
            row = place.container(horizontal=True, vertical_alignment="center")
            bar = row.empty()
            row.button("Stop", key=unique_key(), on_click=state.on_input(stop))
        bar.progress(min(1.0, done / max(1, total)), text)
        due = time.monotonic() + _REDRAWING

    try:
        yield report
    finally:
        place.empty()
