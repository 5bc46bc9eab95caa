"""What surrounds every page: navigation, the URL, the style and the drop zone."""

from functools import cache
from pathlib import Path

import streamlit as st

from netlab.server.opening import Opening
from pages.ui.data.dropping import drop_zone
from pages.ui.display.sections import reported
from pages.ui.display.text import literal
from pages.ui.session import controls, state
from pages.ui.session.state import Visit
from pages.ui.shell import address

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


@cache
def _text_of(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def show_page(opening: Opening) -> None:
    """One run: take what the visitor did, put the settings in the URL, and draw the page."""
    page = _navigation()
    visit = state.begin(page.title, opening)
    address.follow_url(visit)
    controls.take_inputs(visit)
    if page.title == _HOME:
        visit.destination = "Explore"

    icon = _text_of("icon.svg")
    st.set_page_config(f"{page.title} · netlab", icon, layout="wide", initial_sidebar_state=270)
    st.html(f"<style>{_style(visit)}</style>")
    st.logo(_text_of("logo.svg"), icon_image=icon, size="large")
    address.write_url(visit)
    with st.container(key="notices", gap="xsmall"):
        for notice in visit.notices:
            st.info(literal(notice))
    drop_zone(visit)
    with reported():
        page.run()
    controls.retire_unused(state.visit())


def _style(visit: Visit) -> str:
    sheets = ["style.css"]
    if visit.page != "Data":
        sheets.append("away-from-data.css")
    if visit.settings.present and visit.page in ("Explore", "Learn"):
        sheets.append("present.css")
    return "".join(map(_text_of, sheets))


def _navigation() -> st.Page:
    """Streamlit gives its default page no path, so that one is empty and leads to Explore."""
    home = st.Page(lambda: None, title=_HOME, default=True, visibility="hidden")
    # No icons: Streamlit would fetch them from the internet, for the browser's tab.
    pages = [
        st.Page(_FOLDER.parents[1] / f"{title.lower()}.py", title=title, help=question)
        for title, question in PAGES.items()
    ]
    return st.navigation([home, *pages], position="top")
