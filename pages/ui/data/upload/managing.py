"""Naming an upload, adding its files to another, and removing it or one of its files."""

import streamlit as st

from netlab._basics.errors import NetlabError
from netlab.io import Question
from netlab.server.workspaces.contents import Upload
from netlab.server.workspaces.reading import cause_of, read
from pages.ui.data import networks
from pages.ui.display.text import literal
from pages.ui.session import controls
from pages.ui.session.cache import remembered
from pages.ui.session.state import Visit


def show(name: str, upload: Upload) -> None:
    titles = networks.titles()
    others = _ways_to_merge(name, titles)

    def rename(visit: Visit, title: str) -> None:
        visit.workspace.rename(name, title)

    def merge(visit: Visit, way: tuple[str, bool]) -> None:
        into, replacing = way

        def check(joined: Upload) -> None:
            files = visit.workspace.files(joined)
            fault = remembered(read, files, joined.options).fault
            # A question can be answered afterwards, but a deleted file cannot be brought back.
            if fault is None or (isinstance(fault, Question) and not replacing):
                return
            if networks.read_upload(visit, into).network:
                raise NetlabError(
                    f"Nothing was changed, as the files do not fit together. {cause_of(fault)}"
                )

        visit.workspace.merge(name, into, replacing=replacing, check=check)
        networks.let_go(visit, name)
        visit.set(mending=into)
        networks.choose_if_readable(visit, into)

    def remove(visit: Visit, file_name: str) -> None:
        if file_name:
            visit.workspace.remove_file(name, file_name)
            networks.choose_if_readable(visit, name)
        else:
            visit.workspace.remove(name)
            networks.let_go(visit, name)

    removable = {each: literal(each) for each in upload.files if len(upload.files) > 1}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.show(
            st.text_input,
            "Name of the network",
            "title",
            upload.title,
            rename,
            about=name,
            placeholder=titles[name],
            max_chars=80,
            width=400,
        )
        if others:
            meaning = "The other network keeps its corrections and typed labels."
            controls.menu("Add its files to", f"merge {name}", others, merge, help=meaning)
        whole = {"": "This network, with its corrections and typed labels"}
        controls.menu("Remove", f"remove {name}", removable | whole, remove)


def _ways_to_merge(name: str, titles: dict[str, str]) -> dict[tuple[str, bool], str]:
    """Each other network, and whether to replace its files of the same name."""
    uploads = networks.own().uploads
    ways = {}
    for other, upload in uploads.items():
        if other == name:
            continue
        if same := ", ".join(each for each in upload.files if each in uploads[name].files):
            ways[other, False] = f"{titles[other]}, beside its {same}"
            ways[other, True] = f"{titles[other]}, deleting its {same}"
        else:
            ways[other, False] = titles[other]
    return {way: literal(title) for way, title in ways.items()}
