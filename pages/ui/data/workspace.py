"""A visitor's workspace as a whole: what it holds, saving it as a file, and forgetting it."""

from functools import partial

import streamlit as st

from netlab import export
from netlab._basics.errors import NetlabError, counted
from netlab.io import File
from netlab.server.opening import OPENED
from netlab.server.workspaces import archive
from pages.ui.data import networks
from pages.ui.display.text import literal, note
from pages.ui.session import controls, state
from pages.ui.session.state import Visit


def show_workspace() -> None:
    workspace = state.visit().workspace
    try:
        contents = workspace.contents()
    except NetlabError as error:
        st.error(literal(str(error)), icon=":material/error:")
        _forget_button("Delete it, and start an empty one")
        return
    if not (contents.uploads or contents.typed_count):
        note(
            f"Your files and the labels that you type will be kept {workspace.storage.description}"
        )
        return
    held = (
        f"{counted(len(contents.uploads), 'network')} and "
        f"{counted(contents.typed_count, 'typed label')}"
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        note(f"This browser's workspace has {held}, and is kept {workspace.storage.description}")
        st.download_button(
            "Save the workspace",
            partial(_saved, state.visit(), networks.typing_name(OPENED)),
            archive.ARCHIVE_FILE,
            on_click="ignore",
            icon=":material/download:",
            type="tertiary",
            help="One file with everything. Drop it here to load it again, in any browser.",
        )
        _forget_button("Delete every network, correction and typed label")


def _saved(visit: Visit, opened_name: str) -> bytes:
    """Labels that were typed on the files from the command line travel with that network."""
    workspace = visit.workspace
    opened = visit.opening.network
    outside = {}
    if opened and any(workspace.contents().typed.get(opened_name, {}).values()):
        outside[opened_name] = File("network.zip", export.render(opened, ".zip"))
    return archive.pack(workspace, outside)


def _forget_button(confirmation: str) -> None:
    names = list(networks.own().uploads)

    def forget(visit: Visit, _: str) -> None:
        visit.workspace.forget()
        networks.let_go(visit, *names)

    controls.menu("Forget the workspace", "forget", {"all": confirmation}, forget, type="tertiary")
