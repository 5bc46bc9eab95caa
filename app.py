"""The netlab app. Start it with `netlab`, or with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from netlab.server import launch
from netlab.server.workspaces.cookie import WorkspaceCookie


def main() -> None:
    """One run of a page, for one visitor."""
    launch.load_libraries()  # Not at the top, so that the server starts while these load.
    from pages.ui.shell.frame import show_page

    show_page()
    launch.prepare_other_pages()


launch.stay_private()
app = st.App(main, middleware=[Middleware(WorkspaceCookie)], lifespan=launch.lifespan)
