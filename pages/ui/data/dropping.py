"""The drop zone, and what becomes of the files that land on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from netlab import io
from netlab._basics.errors import counted
from netlab.io.formats import registry
from netlab.server.workspaces import archive, belonging, reading
from netlab.server.workspaces.contents import is_upload
from pages.ui.data import networks
from pages.ui.session import controls
from pages.ui.session.cache import remembered
from pages.ui.session.state import Visit


@dataclass
class _Zone:
    """``taken`` has the ids of the uploads that were dealt with, which a zone goes on listing."""

    shown: bool = False
    taken: set[str] = field(default_factory=set)


def drop_zone(visit: Visit) -> None:
    """Its files move to the workspace, and an empty zone takes its place.

    Once it has been shown it stays on every page, out of sight, so that an upload goes on.
    """
    zone = visit.part(_Zone)
    zone.shown |= visit.page == "Data"
    with st.container(key="drop-zone"):
        if zone.shown:
            _uploader()


def _uploader() -> None:
    *formats, last = registry.titles()
    st.file_uploader(
        "Drop a node table and an edge table, one graph file, or a saved workspace",
        accept_multiple_files=True,
        key=controls.widget_for("files", [], _take, lasting=True).key,
        help=f"{', '.join(formats)} or {last}, loose or in an archive. "
        "Leave the label blank where it is unknown.",
    )


def _take(visit: Visit, uploaded: Sequence[UploadedFile]) -> None:
    taken = visit.part(_Zone).taken
    files = []
    for each in uploaded:
        if each.file_id in taken:
            continue
        taken.add(each.file_id)
        file = io.File(each.name, each.getvalue())
        if archive.is_workspace(file):
            _restore(visit, file)
        elif why := belonging.refusal(file):
            visit.notices.append(f"Left out: {why}")
        else:
            files.append(file)
    if files:
        add_files(visit, files)


def _restore(visit: Visit, file: io.File) -> None:
    names = archive.unpack(file, visit.workspace)
    if names and visit.network_name not in names:
        networks.switch_to(visit, names[0])
    visit.notices.append(
        f"Loaded {counted(len(names), 'network')} from {file.name}, with the corrections and the "
        "typed labels."
    )


def add_files(visit: Visit, files: Sequence[io.File]) -> None:
    """The files are a new network, unless they are plainly the rest of the last one."""
    chosen = visit.network_name
    earlier = visit.workspace.contents().uploads
    awaited = chosen not in earlier and is_upload(chosen)
    name = visit.workspace.add(files, chosen if awaited else None)
    if awaited:  # The link that asked for these files has settings for them.
        return
    if name not in earlier:
        latest = [each for each in (visit.settings.mending, chosen) if each and each in earlier]
        if rest_of := next((each for each in latest if _completes(visit, name, each)), None):
            visit.workspace.merge(name, into=rest_of)
            visit.notices.append(f"Added to {earlier[rest_of].shown_title}.")
            name = rest_of
        elif latest:
            visit.notices.append(
                f"This is a new network. If its files belong to {earlier[latest[0]].shown_title}, "
                "choose “Add its files to” below."
            )
    visit.set(mending=name)
    networks.choose_if_readable(visit, name)


def _completes(visit: Visit, name: str, other: str) -> bool:
    new, old = map(visit.workspace.contents().upload, (name, other))
    new_files = visit.workspace.files(new)
    old_files = visit.workspace.files(old)
    if new.files.keys() & old.files.keys():
        return False
    return belonging.are_one_format(new_files, old_files) or belonging.are_halves(
        old_files, new_files, old.options, lambda *given: remembered(reading.read, *given)
    )
