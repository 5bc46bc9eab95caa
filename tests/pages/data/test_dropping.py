"""What becomes of dropped files, and of the corrections to them."""

import random

import pytest

from netlab.io import File
from pages.ui.data import derive, dropping, networks
from tests.pages.walking import opened, use_a_control

NODES = File(
    "nodes.csv",
    b"id,team,floor\n" + b"".join(b"%d,%c,%d\n" % (n, 97 + n % 2, n % 3) for n in range(12)),
)
EDGES = File(
    "edges.csv", b"source,target,hours\n" + b"".join(b"%d,%d,2\n" % (n, n + 1) for n in range(11))
)
NETKIT = [
    File(
        "web.arff",
        b"@nodetype Page\n@attribute Name KEY\n@attribute Class CATEGORICAL\n@nodedata pages.csv\n@edgetype Link Page Page\n@edgedata web.rn\n",
    ),
    File("pages.csv", b"a,x\nb,y\nc,x\n"),
    File("web.rn", b"a,b,1\nb,c,1\n"),
]
LINQS = [File("c.cites", b"a b\nb c\n"), File("c.content", b"a 1 x\nb 0 y\nc 1 x\n")]


def after_dropping(*drops):
    app = opened("Data")
    visit = app.session_state["visit"]
    for files in drops:
        visit.take(lambda visit, files=files: dropping.add_files(visit, files))
    return app.run(), visit


def chosen(visit):
    network = networks.read_upload(visit, visit.settings.data).network
    return len(network), sum(map(len, network.edges.values()))


def choose(app, label, value):
    next(each for each in app.selectbox if each.label == label).set_value(value).run()


def pick(app, label, text):
    (menu,) = [each for each in app.menu_button if each.label == label]
    menu.click(next(each for each in menu.options if text in each)).run()


@pytest.mark.parametrize("files", [NETKIT, LINQS, LINQS[::-1]])
def test_the_files_of_one_format_can_be_dropped_one_by_one(files):
    _, visit = after_dropping(*([file] for file in files))
    assert (len(visit.workspace.contents().uploads), chosen(visit)) == (1, (3, 2))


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
