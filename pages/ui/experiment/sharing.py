"""Ways to take an experiment elsewhere: a link, a file, a script, a command, a projector."""

from collections.abc import Sequence
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from netlab.export import snippets
from netlab.figures import standalone
from netlab.figures.packets import Packet
from netlab.figures.scene import Scene
from netlab.server.workspaces.contents import is_upload
from netlab.settings import Settings
from pages.ui.data import networks
from pages.ui.display.text import note
from pages.ui.session import state


def share(
    scene: Scene, animation: Packet, configurations: Sequence[Settings], caption: str
) -> None:
    box = st.popover(
        "Share", icon=":material/share:", type="tertiary", key="sharing", on_change="rerun"
    )
    if not box.open:
        return
    with box, st.container(gap="xsmall", width=520):
        st.download_button(
            "The animation, as one HTML file",
            partial(standalone.html, scene, animation, caption),
            "netlab.html",
            on_click="ignore",
            icon=":material/download:",
            help="It plays offline. The player's camera button saves a frame as a PNG.",
        )
        name = networks.chosen_name()
        linked = state.current().but(data=name, mending=None)
        if is_upload(name):
            note(
                "A link carries neither your files nor your labels. Whoever opens it is asked for files"
            )
        else:
            linked = linked.but(typed=configurations[0].typed)
        query = urlencode(linked.texts())
        for title, text, language in (
            ("Link", f"{st.context.url or ''}?{query}", None),
            ("Copy as Python", snippets.as_python(networks.origin(), *configurations), "python"),
            ("Copy as command", snippets.as_command(networks.origin(), *configurations), "bash"),
        ):
            st.caption(title)
            st.code(text, language, wrap_lines=True)


def present() -> None:
    """The switch of presentation mode."""
    on = state.current().present
    icon = ":material/close:" if on else ":material/co_present:"
    st.button(
        "Leave" if on else "Present",
        icon=icon,
        type="tertiary",
        on_click=state.setter(present=not on),
    )
