"""What becomes of dropped files, and of the corrections to them."""

import random

import pytest

from netlab.io import File
from netlab.server.workspaces.belonging import refusal
from pages.ui.data import derive, networks
from tests.pages.data.uploading import EDGES, NODES, after_dropping, choose, chosen, pick, press
from tests.pages.walking import opened, use_a_control

NETKIT = [
    File(
        "web.arff",
        b"@nodetype Page\n@attribute Name KEY\n@attribute Class CATEGORICAL\n@nodedata pages.csv\n@edgetype Link Page Page\n@edgedata web.rn\n",
    ),
    File("pages.csv", b"a,x\nb,y\nc,x\n"),
    File("web.rn", b"a,b,1\nb,c,1\n"),
]
LINQS = [File("c.cites", b"a b\nb c\n"), File("c.content", b"a 1 x\nb 0 y\nc 1 x\n")]


@pytest.mark.parametrize("files", [NETKIT, LINQS, LINQS[::-1]])
def test_the_files_of_one_format_can_be_dropped_one_by_one(files):
    _, visit = after_dropping(*([file] for file in files))
    assert (len(visit.workspace.contents().uploads), chosen(visit)) == (1, (3, 2))


MATRIX = File(
    "adjacency.csv",
    b"".join(b",".join(b"%d" % (abs(a - b) == 1) for b in range(12)) + b"\n" for a in range(12)),
)
BY_LINE = File("node_labels.txt", b"0\n1\n1\n" * 4)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("files", [(EDGES, BY_LINE), (MATRIX, BY_LINE), (MATRIX, NODES)])
def test_halves_that_have_no_ids_of_their_own_can_be_dropped_one_by_one(files, order):
    _, visit = after_dropping(*([file] for file in files[::order]))
    assert (len(visit.workspace.contents().uploads), chosen(visit)) == (1, (12, 11))


@pytest.mark.parametrize("order", [1, -1])
def test_a_half_that_raises_a_question_is_joined_and_then_asked_about(order):
    rows = b"".join(b"%d,%d\n" % (n, n % 3 - 1) for n in range(12))
    app, visit = after_dropping(*[[EDGES], [File("nodes.csv", b"id,label\n" + rows)]][::order])
    press(app, "-1 means unknown")
    assert (len(visit.workspace.contents().uploads), chosen(visit)) == (1, (12, 11))


def test_edges_that_raise_a_question_can_be_added_beside_others():
    app, visit = after_dropping([NODES, EDGES], [File("trust.csv", b"from,to,weight\n0,5,-1\n")])
    pick(app, "Add its files to", "nodes")
    press(app, "The edges need no weights")
    assert chosen(visit) == (12, 12)


@pytest.mark.parametrize(
    ("file", "refused"),
    [
        (File("edges.csv", b""), False),
        (File("members.data", b"1 2 3\n4 5\n6 7 8 9\n"), False),
        (File("notes.txt", b" "), True),
        (File("club.dot", b"graph { a -- b }"), True),
        (File("club.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0"), True),
    ],
)
def test_a_file_is_refused_only_if_no_answer_would_help(file, refused):
    assert (file.name in (refusal(file) or "")) == refused


def test_a_table_that_shares_only_a_few_ids_is_a_network_of_its_own():
    patients = File(
        "patients.csv", b"id,ward\n" + b"".join(b"%d,%c\n" % (n, 97 + n % 2) for n in range(99))
    )
    _, visit = after_dropping([EDGES], [patients])
    assert (len(visit.workspace.contents().uploads), chosen(visit)) == (2, (99, 0))


@pytest.mark.parametrize(
    ("row", "way", "size"),
    [
        (b"0,5,1", "beside", (12, 12)),
        (b"0,5,1", "deleting", (12, 1)),
        (b"0,5,-1", "deleting", (12, 11)),
    ],
)
def test_a_file_is_replaced_only_on_request_and_only_by_one_that_fits(row, way, size):
    app, visit = after_dropping(
        [NODES, EDGES], [File("edges.csv", b"source,target,weight\n" + row)]
    )
    pick(app, "Add its files to", way)
    assert chosen(visit) == size


def test_an_upload_keeps_its_label_column_for_a_later_visit():
    app, visit = after_dropping([NODES, EDGES])
    choose(app, "Label column", "floor")
    later = opened("Data").session_state["visit"]
    later.workspace = visit.workspace
    networks.switch_to(later, visit.settings.data)
    assert later.settings.label == "floor"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_no_sequence_of_corrections_ends_in_an_exception(seed):
    (app, _), rng, used = after_dropping([NODES, EDGES]), random.Random(seed), []
    for _ in range(25):
        used.append(use_a_control(app.tabs[0], rng))
        assert not app.run().exception, used


def test_a_code_for_the_label_is_a_feature_only_once_it_is_added_by_hand():
    rows = b"".join(b"%d,%c,%d,%d,%d\n" % (n, 97 + n % 2, n % 2, n % 7, n % 5) for n in range(40))
    app, visit = after_dropping([File("nodes.csv", b"id,class,k,floor,town\n" + rows), EDGES])

    def after_choosing(columns):
        next(each for each in app.multiselect if each.label == "Features").set_value(columns).run()
        return networks.read_upload(visit, visit.settings.data).network

    assert next(each for each in app.multiselect if each.label == "Features").value == [
        "floor",
        "town",
    ]
    network = after_choosing(["town"])
    assert (network.columns_in_use, network.background.insisted) == (("town",), ())
    assert derive._arguments(network, "column") == ["floor", "town"]
    assert after_choosing(["town", "floor"]).columns_in_use == ("floor", "town")
    assert after_choosing(["town", "k"]).columns_in_use == ("town", "k")
