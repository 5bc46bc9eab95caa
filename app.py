"""The netlab app. Start it with `netlab`, or with `streamlit run app.py`."""

import streamlit as st

from netlab.server import launch, warm_up
from netlab.server.opening import Opening


def main(opening: Opening | None = None) -> None:
    """One run of a page, for one visitor."""
    warm_up.load_libraries()
    from pages.ui.shell.frame import show_page  # Not at the top, so that the server starts first.

    show_page(opening or Opening())
    warm_up.for_the_other_pages()


launch.stay_private()
app = st.App(main, **launch.app_arguments())
