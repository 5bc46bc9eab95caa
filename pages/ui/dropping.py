"""The drop zone, and what becomes of the files that land on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from netlab import io
from netlab.errors import counted
from netlab.server import archive, reading
from pages.ui import controls, networks
from pages.ui.cache import remembered
from pages.ui.state import Visit


@dataclass
class _Taken:
    """The ids of the uploads that were dealt with. A drop zone lists its files again and again."""

    ids: set[str] = field(default_factory=set)


def drop_zone() -> None:
    """Its files move to the workspace, and an empty zone takes its place."""
    st.file_uploader(
        "Drop a node table and an edge table, one graph file, or a saved workspace",
        accept_multiple_files=True,
        key=controls.widget_for("files", [], _take).key,
        help="CSV, TSV, text, Excel, Parquet, GraphML, GML, GEXF, Pajek, JSON, npz, NetKit or LINQS, "
        "loose or in an archive. Leave the label blank where it is unknown.",
    )


def _take(visit: Visit, uploaded: Sequence[UploadedFile]) -> None:
    taken, files = visit.part(_Taken).ids, []
    for each in uploaded:
        if each.file_id in taken:
            continue
        taken.add(each.file_id)
        file = io.File(each.name, each.getvalue())
        if archive.is_workspace(file):
            _restore(visit, file)
        elif why := reading.refusal(file):
            visit.notices.append(f"Left out: {why}")
        else:
            files.append(file)
    if files:
        _add(visit, files)


def _restore(visit: Visit, file: io.File) -> None:
    names = archive.unpack(file, visit.workspace)
    if names and networks.name_in(visit.settings) not in names:
        networks.switch_to(visit, names[0])
    visit.notices.append(
        f"Loaded {counted(len(names), 'network')} from {file.name}, with the corrections and the "
        "typed labels."
    )


def _add(visit: Visit, files: Sequence[io.File]) -> None:
    """The files are a new network, unless they are plainly the other half of the chosen one."""
    chosen, earlier = networks.name_in(visit.settings), visit.workspace.contents().uploads
    awaited = chosen not in earlier and networks.is_upload(chosen)
    name = visit.workspace.add(files, chosen if awaited else None)
    network = networks.read_upload(visit, name).network
    if awaited:  # The link that asked for these files has settings for them.
        visit.set(data=name)
    elif network is None:
        visit.set(mending=name)
    elif name in earlier or chosen not in earlier:
        networks.switch_to(visit, name)
    elif _completes(visit, name, chosen):
        visit.workspace.merge(name, into=chosen)
        visit.set(mending=None)
        visit.notices.append(f"Added to {earlier[chosen].shown_title}, which has the same nodes.")
    else:
        networks.switch_to(visit, name)
        visit.notices.append(
            f"This is a new network. If its files belong to {earlier[chosen].shown_title}, "
            "choose “Add its files to” below."
        )


def _completes(visit: Visit, name: str, other: str) -> bool:
    new, old = map(visit.workspace.contents().upload, (name, other))
    halves = (networks.read_upload(visit, each).network for each in (name, other))
    if new.files.keys() & old.files.keys() or not reading.are_halves(*halves):
        return False
    files = visit.workspace.files(old) + visit.workspace.files(new)
    return remembered(reading.read, files, old.options).network is not None
