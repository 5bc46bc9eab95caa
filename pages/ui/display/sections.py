"""Parts of a page: tabs, a way to another page, and the report of why a part ended early."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import streamlit as st

from netlab._basics.errors import NetlabError
from netlab.analysis.rare import OneClass
from pages.ui.display.text import literal
from pages.ui.session import controls, state, work
from pages.ui.session.state import Visit


class Waiting(NetlabError):
    """An upload cannot be used until something about it is settled on the Data page."""

    def __init__(self, upload: str, cause: str) -> None:
        super().__init__(cause)
        self.upload = upload


def link(title: str, text: str, **changes: Any) -> None:
    """A button that opens another page, with some of its settings changed."""
    st.button(
        text,
        icon=":material/arrow_forward:",
        icon_position="right",
        on_click=state.on_input(lambda visit: go_to(visit, title, **changes)),
    )


def go_to(visit: Visit, title: str, **changes: Any) -> None:
    """Open another page, with some of its settings changed."""
    visit.set(title, **changes)
    visit.destination = title


def tabs(name: str, parts: Mapping[str, Callable[[], None]]) -> None:
    """Tabs of which only the open one is computed. The URL says which that is."""
    page = state.visit().page
    titles = list(parts)
    chosen = next((title for title in titles if title in state.current().tabs), titles[0])

    def remember(visit: Visit, title: str) -> None:
        others = [each for each in visit.all_settings.of(page).tabs if each not in parts]
        visit.set(page, tabs=[*others, title])

    widget = controls.widget_for(name, chosen, remember)
    places = st.tabs(titles, default=widget.first, key=widget.key, on_change="rerun")
    with places[titles.index(chosen)], reported():
        parts[chosen]()


@contextmanager
def reported() -> Iterator[None]:
    """Show why this part of the page ended early, and go on after it."""
    try:
        yield
    except work.Stopped:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.info("Stopped before it was done.")
            st.button("Start again", key=work.unique_key(), on_click=state.setter())
    except Waiting as waiting:
        _lead_to(waiting)
    except OneClass as error:
        st.info(literal(str(error)), icon=":material/info:")
        link("Predict", "Rank them on Predict")
    except NetlabError as error:
        st.error(literal(str(error)), icon=":material/error:")
        # The controls for these two may be in the part that was not drawn.
        if state.current().typed:
            drop = state.setter(typed=())
            st.button("Drop the labels of this link", key=work.unique_key(), on_click=drop)
        if state.current().present:
            leave = state.setter(present=False)
            st.button("Leave the presentation", key=work.unique_key(), on_click=leave)


def _lead_to(waiting: Waiting) -> None:
    visit = state.visit()
    if visit.page == "Data" and visit.shown_upload == waiting.upload:
        return  # The cause is on this page already, with its controls.
    st.info(literal(str(waiting)), icon=":material/help:")
    mending = None if waiting.upload == visit.network_name else waiting.upload
    link("Data", "Settle it on the Data page", mending=mending)
