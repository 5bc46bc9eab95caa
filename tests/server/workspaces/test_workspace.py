import zipfile
from io import BytesIO
from pathlib import Path

import pytest
from cachetools import TTLCache
from hypothesis import given
from hypothesis import strategies as st

from netlab import NetlabError, load
from netlab.io import File
from netlab.io.files import WORKSPACE_FILE
from netlab.server.workspaces import archive, reading, storage
from netlab.server.workspaces.cookie import new_token
from netlab.server.workspaces.storage import FolderStorage, MemoryStorage, Room, storage_for
from netlab.server.workspaces.workspace import Workspace

NODES = File("nodes.csv", b"id,team\na,red\nb,\nc,blue\n")
EDGES = File("edges.csv", b"source,target\na,b\nb,c\n")


def in_memory(room=None):
    return Workspace(MemoryStorage(room or Room(), new_token()))


def everything(workspace):
    contents = workspace.contents()
    files = {
        name: [file.read() for file in workspace.files(upload)]
        for name, upload in contents.uploads.items()
    }
    return contents, files


def packed(workspace):
    return File("saved.zip", archive.pack(workspace))


def repacked(file, change):
    stream = BytesIO()
    with zipfile.ZipFile(BytesIO(file.data)) as old, zipfile.ZipFile(stream, "w") as new:
        for name in old.namelist():
            if (data := change(name, old.read(name))) is not None:
                new.writestr(name, data)
    return File(file.name, stream.getvalue())


names = st.integers(0, 2)
texts = st.text(max_size=6)
file_names = st.sampled_from(["a.csv", "b é.csv", "../c.csv", WORKSPACE_FILE])
steps = st.one_of(
    st.tuples(st.just("add"), st.lists(st.builds(File, file_names, st.binary()), min_size=1)),
    st.tuples(st.just("rename"), names, texts),
    st.tuples(st.just("correct"), names, texts | st.booleans() | st.lists(texts) | st.none()),
    st.tuples(st.just("type"), names, texts),
    st.tuples(st.just("merge"), names, names),
    st.tuples(st.just("remove"), names),
)


def carry_out(workspace, action, *arguments):
    uploads = list(workspace.contents().uploads)
    if action == "add":
        workspace.add(*arguments)
    elif arguments[0] < len(uploads):
        name, *rest = uploads.pop(arguments[0]), *arguments[1:]
        if action == "correct":
            workspace.correct(name, name=rest[0])
        elif action == "type":
            with workspace.typing(name, "team") as labels:
                labels.append(rest[0])
        elif action == "merge":
            for into in uploads[:1]:
                workspace.merge(name, into, replacing=bool(rest[0]))
        else:
            getattr(workspace, action)(name, *rest)


@given(st.lists(steps, max_size=10))
def test_whatever_was_done_a_saved_workspace_loads_whole_and_no_unused_file_stays(done):
    workspace, other = in_memory(), in_memory()
    for step in done:
        carry_out(workspace, *step)
    for _ in range(2):  # Loading it again adds nothing.
        archive.unpack(packed(workspace), other)
        assert everything(other) == everything(workspace)
    assert set(workspace.storage.names()) - {WORKSPACE_FILE} == workspace.contents().digests


def test_a_workspace_of_format_1_opens_whole():
    workspace = in_memory()
    saved = Path(__file__).with_name("data") / "workspace-1.zip"
    assert archive.unpack(File(saved.name, saved.read_bytes()), workspace) == ["upload"]
    contents, files = everything(workspace)
    assert files == {"upload": [NODES, EDGES]}
    upload = contents.uploads["upload"]
    assert (upload.title, upload.options) == ("Friends", {"label": "team", "features": []})
    assert contents.typed == {"upload": {"team": ["b=red"]}, "karate": {"club": ["8="]}}


def test_two_files_of_one_name_are_both_kept():
    workspace, more = in_memory(), File("edges.csv", b"source,target\na,c\n")
    name = workspace.add([NODES, EDGES, more, EDGES])
    assert everything(workspace)[1][name] == [NODES, EDGES, File("edges (2).csv", more.data)]


def test_a_removed_network_takes_no_label_and_its_name_is_not_given_again():
    workspace = in_memory()
    workspace.remove(name := workspace.add([NODES]))
    with pytest.raises(NetlabError, match="no longer"), workspace.typing(name, "team"):
        pass
    assert workspace.add([NODES]) != name


def test_labels_on_a_network_from_elsewhere_are_saved_with_it():
    there, here = in_memory(), in_memory()
    with there.typing("files 1", "team") as labels:
        labels.append("b=red")
    (name,) = archive.unpack(File("saved.zip", archive.pack(there, {"files 1": NODES})), here)
    contents, files = everything(here)
    assert (contents.typed, files) == ({name: {"team": ["b=red"]}}, {name: [NODES]})


def test_a_saved_workspace_is_not_taken_for_one_network():
    with pytest.raises(NetlabError, match="saved workspace"):
        load(Path(__file__).with_name("data") / "workspace-1.zip")


def test_loading_a_workspace_keeps_what_is_there_and_the_labels_follow_their_network():
    here, there = in_memory(), in_memory()
    for workspace, file, label in ((here, NODES, "b=red"), (there, EDGES, "b=blue")):
        for network in (workspace.add([file], "upload"), "karate"):
            with workspace.typing(network, "team") as labels:
                labels.append(label)
    (new,) = archive.unpack(packed(there), here)
    assert here.contents().typed == {
        "upload": {"team": ["b=red"]},
        new: {"team": ["b=blue"]},
        "karate": {"team": ["b=blue", "b=red"]},
    }


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda name, data: data.replace(b'"format": 1', b'"format": 2'), "Upgrade netlab"),
        (lambda name, data: data[:-9] if name == WORKSPACE_FILE else data, "damaged"),
        (lambda name, data: data.replace(b'"upload"', b'"../up"'), "damaged"),
        (lambda name, data: None if name.endswith("edges.csv") else data, "damaged"),
    ],
)
def test_a_workspace_that_cannot_be_loaded_changes_nothing(change, message):
    there, here = in_memory(), in_memory()
    there.add([NODES, EDGES], "upload")
    with pytest.raises(NetlabError, match=message):
        archive.unpack(repacked(packed(there), change), here)
    assert here.storage.names() == []


def test_a_file_is_known_by_its_bytes_and_not_by_the_digest_that_an_archive_states():
    there, here = in_memory(), in_memory()
    there.add([NODES])
    edited = repacked(packed(there), lambda name, data: data.replace(b"red", b"green"))
    archive.unpack(edited, here)
    assert here.contents().digests.isdisjoint(there.contents().digests)


def test_a_stored_workspace_of_a_later_format_is_left_untouched(tmp_path):
    later = {WORKSPACE_FILE: b'{"format": 2}', "0" * 64: b"a file"}
    for name, data in later.items():
        (tmp_path / name).write_bytes(data)
    with pytest.raises(NetlabError, match="format 2"):
        Workspace(FolderStorage(tmp_path)).add([NODES])
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == later


@pytest.mark.parametrize(
    ("address", "on_disk"),
    [("127.0.0.1", True), ("localhost", True), ("::1", True), ("0.0.0.0", False), (None, False)],
)
def test_only_a_server_on_loopback_writes_to_disk(address, on_disk, tmp_path, monkeypatch):
    monkeypatch.setenv("NETLAB_WORKSPACES", str(tmp_path))
    token = new_token()
    Workspace(storage_for(token, address)).add([NODES], "upload")
    assert list(Workspace(storage_for(token, address)).contents().uploads) == ["upload"]
    assert Workspace(storage_for(new_token(), address)).contents().uploads == {}
    assert any(tmp_path.iterdir()) == on_disk
    assert not any(path.name in token for path in tmp_path.iterdir())


def test_a_full_room_refuses_more_and_drops_nobody_s_work(monkeypatch):
    monkeypatch.setattr(storage, "VISITOR_BYTES", 3000)
    monkeypatch.setattr(storage, "ROOM_BYTES", 4000)
    room = Room()
    first, second = in_memory(room), in_memory(room)
    first.add([File("a.csv", bytes(2000))])
    before = everything(first)
    with pytest.raises(NetlabError, match="at most"):
        first.add([NODES, File("b.csv", bytes(1500))])
    with pytest.raises(NetlabError, match="no room"):
        second.add([File("a.csv", bytes(2000))])
    assert (everything(first), second.storage.names()) == (before, [])


def test_a_room_forgets_only_those_who_stay_away():
    room, hours = Room(), [0]
    room.visitors = TTLCache(10, room.visitors.ttl, timer=lambda: 3600 * hours[0])
    present, absent = in_memory(room), in_memory(room)
    for workspace in (present, absent):
        workspace.add([NODES])
    for hours[0] in (storage.ROOM_HOURS - 1, storage.ROOM_HOURS + 1):
        assert present.contents().uploads
    assert not absent.contents().uploads


def test_a_role_that_cannot_be_leaves_the_tables_to_look_at():
    workspace = in_memory()
    name = workspace.add([NODES, EDGES])
    files = workspace.files(workspace.contents().upload(name))
    found = reading.read(files, {"label": "id"})
    assert (found.network, "cannot be the label" in str(found.fault)) == (None, True)
    nodes, edges = found.tables
    assert (nodes.roles["label"], edges.rows) == (("team", ["id", "team"]), 2)


def options_of(workspace, name):
    return workspace.contents().upload(name).options


@pytest.mark.parametrize(
    "options",
    [{"shapes": ["edges=edges", "calls.csv=edges"]}, {"edge_tables": "edges, calls"}],
)
def test_a_removed_file_takes_its_shape_with_it(options):
    workspace = in_memory()
    name = workspace.add([EDGES, File("calls.csv", EDGES.data)])
    workspace.correct(name, **options)
    workspace.remove_file(name, "calls.csv")
    assert options_of(workspace, name) == {"shapes": ["edges.csv=edges"]}


@pytest.mark.parametrize(
    ("replacing", "shapes"),
    [
        (False, {"nodes.csv=nodes", "edges.csv=left out", "edges (2).csv=neighbours"}),
        (True, {"nodes.csv=nodes", "edges.csv=neighbours"}),
    ],
)
def test_merged_files_keep_their_own_shapes(replacing, shapes):
    workspace = in_memory()
    old, new = workspace.add([NODES, EDGES]), workspace.add([File("edges.csv", b"a,b,c\n")])
    workspace.correct(old, shapes=["nodes.csv=nodes", "edges.csv=left out"])
    workspace.correct(new, shapes=["edges.csv=neighbours"])
    workspace.merge(new, old, replacing=replacing)
    assert set(options_of(workspace, old)["shapes"]) == shapes


def test_a_new_version_of_a_file_that_was_left_out_is_read():
    workspace = in_memory()
    old = workspace.add([NODES, File("edges.csv", b"")])
    workspace.correct(old, shapes=["edges.csv=left out"])
    workspace.merge(workspace.add([EDGES]), old, replacing=True)
    assert options_of(workspace, old) == {}
