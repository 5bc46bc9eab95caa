"""What surrounds every page: navigation, the URL, the style and the drop zone."""

from pathlib import Path

import streamlit as st

from netlab.server.opening import Opening
from pages.ui.data.dropping import drop_zone
from pages.ui.display.sections import reported
from pages.ui.display.text import literal
from pages.ui.session import controls, state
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
_STYLE, _PRESENTING, _ICON, _LOGO = (
    (_FOLDER / name).read_text(encoding="utf-8")
    for name in ("style.css", "present.css", "icon.svg", "logo.svg")
)


def show_page(opening: Opening) -> None:
    """One run: take what the visitor did, put the settings in the URL, and draw the page."""
    page = _navigation()
    visit = state.begin(page.title, opening)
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
        st.Page(_FOLDER.parents[1] / f"{title.lower()}.py", title=title, help=question)
        for title, question in PAGES.items()
    ]
    return st.navigation([home, *pages], position="top")
