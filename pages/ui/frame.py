"""What surrounds every page: navigation, set-up, and the report of bad input."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import streamlit as st

from netlab.errors import NetlabError
from pages.ui import address, controls, state, work
from pages.ui.dropping import drop_zone
from pages.ui.state import Visit
from pages.ui.text import literal

PAGES = {
    "Explore": "How do the labels spread, and why did this node get its label?",
    "Data": "Was my network read correctly?",
    "Homophily": "Do links predict the label, and which edge type should I use?",
    "Compare": "Which method is best, with how many labels?",
    "Noise": "What do bad features, links and labels cost, and does selection help?",
    "Predict": "What are my missing labels, and how sure is that?",
    "Learn": "What are these ideas?",
}

_HOME = "netlab"
_FOLDER = Path(__file__).resolve().parent
_STYLE, _PRESENTING, _ICON, _LOGO = (
    (_FOLDER / name).read_text(encoding="utf-8")
    for name in ("style.css", "present.css", "icon.svg", "logo.svg")
)


def show_page() -> None:
    """One run: take what the visitor did, put the settings in the URL, and draw the page."""
    page = _navigation()
    visit = state.begin(page.title)
    address.follow_url(visit)
    controls.take_inputs(visit)
    if page.title == _HOME:
        visit.destination = "Explore"

    st.set_page_config(f"{page.title} · netlab", _ICON, layout="wide", initial_sidebar_state=270)
    presenting = visit.settings.present and page.title in ("Explore", "Learn")
    st.html(f"<style>{_STYLE}{_PRESENTING if presenting else ''}</style>")
    st.logo(_LOGO, icon_image=_ICON, size="large")
    address.write_url(visit)
    with st.container(key="notices", gap="xsmall"):
        for notice in visit.notices:
            st.info(literal(notice))
    drop_zone(visit)
    with reported():
        page.run()
    controls.retire_unused(state.visit())


def _navigation() -> st.Page:
    """Streamlit gives its default page no path, so that one is empty and leads to Explore."""
    home = st.Page(lambda: None, title=_HOME, default=True, visibility="hidden")
    # No icons: Streamlit would fetch them from the internet, for the browser's tab.
    pages = [
        st.Page(_FOLDER.parent / f"{title.lower()}.py", title=title, help=question)
        for title, question in PAGES.items()
    ]
    return st.navigation([home, *pages], position="top")


def link(title: str, text: str) -> None:
    """A button that opens another page."""
    on_click = state.on_input(lambda visit: go_to(visit, title))
    st.button(text, icon=":material/arrow_forward:", icon_position="right", on_click=on_click)


def go_to(visit: Visit, title: str, **changes: Any) -> None:
    """Open another page, with some of its settings changed."""
    visit.set(title, **changes)
    visit.destination = title


def tabs(name: str, parts: Mapping[str, Callable[[], None]]) -> None:
    """Tabs of which only the open one is computed. The URL says which that is."""
    page, titles = state.visit().page, list(parts)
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
    except NetlabError as error:
        st.error(literal(str(error)), icon=":material/error:")
        # The controls for these two may be in the part that was not drawn.
        if state.current().typed:
            drop = state.setter(typed=())
            st.button("Drop the labels of this link", key=work.unique_key(), on_click=drop)
        if state.current().present:
            leave = state.setter(present=False)
            st.button("Leave the presentation", key=work.unique_key(), on_click=leave)
