"""What surrounds every page: navigation, set-up, and the report of bad input."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any

import streamlit as st

from netlab.errors import NetlabError
from pages.ui import state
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

_SLOW_SECONDS = 1.5
_FOLDER = Path(__file__).resolve().parent
_STYLE, _PRESENTING, _ICON, _LOGO = (
    (_FOLDER / name).read_text(encoding="utf-8")
    for name in ("style.css", "present.css", "icon.svg", "logo.svg")
)


def page_named(title: str) -> st.Page:
    # No icon: Streamlit would fetch it from the internet, for the browser's tab.
    return st.Page(_FOLDER.parent / f"{title.lower()}.py", title=title, help=PAGES[title])


def link(title: str, text: str, **changes: Any) -> None:
    """A button that opens another page, with some settings changed."""
    if st.button(text, icon=":material/arrow_forward:", icon_position="right"):
        go_to(title, **changes)


def go_to(title: str, **changes: Any) -> None:
    state.update(**changes)
    st.switch_page(page_named(title))


def navigation() -> st.Page:
    """The page to show. Streamlit gives the default page no path, so that only leads to Explore."""

    def home() -> None:
        st.switch_page(page_named("Explore"), query_params=st.query_params.to_dict())

    st.session_state["navigated"] = True
    pages = [st.Page(home, default=True, visibility="hidden"), *map(page_named, PAGES)]
    return st.navigation(pages, position="top")


@contextmanager
def page(title: str) -> Iterator[None]:
    """Set the page up, and show bad input as a message in the place of the rest of it."""
    st.set_page_config(f"{title} · netlab", _ICON, layout="wide", initial_sidebar_state=270)
    if (
        "navigated" not in st.session_state
    ):  # Under `streamlit run`, a first deep link skips app.py.
        navigation()
        st.rerun()
    state.follow_url()
    presenting = state.current().present and title in ("Explore", "Learn")
    st.html(f"<style>{_STYLE}{_PRESENTING * presenting}</style>")
    st.logo(_LOGO, icon_image=_ICON, size="large")
    with reported():
        yield
    state.write_url()


def tabs(key: str, parts: Mapping[str, Callable[[], None]]) -> None:
    """Tabs of which only the open one is computed. The URL says which that is."""
    titles = list(parts)
    chosen = next((title for title in titles if title in state.current().tabs), titles[0])

    def remember() -> None:
        others = [title for title in state.current().tabs if title not in parts]
        state.update(tabs=[*others, st.session_state[key]])

    st.session_state[key] = chosen
    with st.tabs(titles, key=key, on_change=remember)[titles.index(chosen)], reported():
        parts[chosen]()


def section(draw: Callable[..., None]) -> Callable[..., None]:
    """A part of a page that its own controls redraw without the rest, which is much quicker.

    Streamlit lets such a redraw wait for the one before it. So while the part is slow to compute,
    its controls rerun the whole page instead, which interrupts the work.
    """

    @wraps(draw)
    def timed(*arguments: Any) -> None:
        started = time.monotonic()
        st.session_state["slow"] = True
        with reported():
            draw(*arguments)
        st.session_state["slow"] = time.monotonic() - started > _SLOW_SECONDS
        state.write_url()

    def placed(*arguments: Any) -> None:
        if st.session_state.get("slow"):
            with st.container():
                timed(*arguments)
        else:
            st.fragment(timed)(*arguments)

    return placed


@contextmanager
def reported() -> Iterator[None]:
    """Show a ``NetlabError`` from this part of the page, and go on after it."""
    try:
        yield
    except NetlabError as error:
        st.error(literal(str(error)), icon=":material/error:")
        if (
            state.current().typed or state.current().present
        ):  # Their own controls may be out of reach.
            st.button(
                "Drop the typed labels, and leave any presentation",
                on_click=state.update_page,
                kwargs={"typed": (), "present": False},
            )
