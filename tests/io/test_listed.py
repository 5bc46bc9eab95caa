from itertools import pairwise

import pytest

import netlab
from netlab.io import File, Question, with_known

EDGES = File(
    "edges.csv", ("source,target\n" + "".join(f"a{i},a{i + 1}\n" for i in range(20))).encode()
)
IDS = b"a1\na5\na9\n"


def labels_of(network):
    codes = network.labels.codes
    return {
        node: network.classes[code]
        for node, code in zip(network.ids, codes, strict=True)
        if code >= 0
    }


@pytest.mark.parametrize("header", [b"", b"id\n", b"suspects\n"])
def test_a_file_of_a_few_ids_is_a_class_named_after_it(header):
    file = File("fraud.csv", header + IDS)
    for network in (netlab.load(EDGES, file), with_known(netlab.load(EDGES), file)[0]):
        assert labels_of(network) == dict.fromkeys(["a1", "a5", "a9"], "fraud")
        assert len(network) == 21


def test_a_list_is_the_label_beside_a_table_of_features():
    rows = "".join(f"a{i},{'xy'[i % 2]}\n" for i in range(21))
    network = netlab.load(
        EDGES, File("nodes.csv", f"id,city\n{rows}".encode()), File("bad.txt", IDS)
    )
    assert network.classes == ("bad",)
    assert network.features.names == ("city = x", "city = y")


def test_two_lists_are_two_classes():
    network = netlab.load(EDGES, File("bad.txt", IDS), File("good.txt", b"a2\na3\n"))
    assert labels_of(network) == dict.fromkeys(["a1", "a5", "a9"], "bad") | {
        "a2": "good",
        "a3": "good",
    }


@pytest.mark.parametrize(
    ("name", "ids"),
    [("all.txt", "".join(f"a{i}\n" for i in range(21)).encode()), ("train_ids.txt", IDS)],
)
def test_a_roster_or_a_split_is_no_class(name, ids):
    assert netlab.load(EDGES, File(name, ids)).label is None


def file_of(name, *lines):
    return File(name, "\n".join(lines).encode())


def chain(ids, mark=","):
    pairs = pairwise(ids)
    return file_of("payments.csv", f"from{mark}to", *map(mark.join, pairs))


ACCOUNTS = [f"a{i}" for i in range(100)]
NAMES = [f"Ann {'van ' * (i % 30 == 7)}L{chr(97 + i // 10)}{chr(97 + i % 10)}" for i in range(100)]
MEMBERS = ACCOUNTS[3::8]
COUNTRIES = file_of(
    "accounts.csv", "account,country", *(f"a{i},{'XYZ'[i % 3]}" for i in range(100))
)
CASES = file_of("fraud.csv", "account,reported", *(f"{node},2024-01-05" for node in MEMBERS))


@pytest.mark.parametrize("title", [["Fraud report", '""'], ["sep=,"], ["Cases of 2024", "By hand"]])
def test_a_title_above_a_list_is_no_member(title):
    network = netlab.load(file_of("fraud.csv", *title, "Account ID", *MEMBERS), chain(ACCOUNTS))
    assert labels_of(network) == dict.fromkeys(MEMBERS, "fraud")


@pytest.mark.parametrize("header", [[], ["Account ID"], ["Known bad accounts"]])
@pytest.mark.parametrize(("ids", "mark"), [(ACCOUNTS, ","), (ACCOUNTS, " "), (NAMES, ",")])
@pytest.mark.parametrize("size", [2, 25])
def test_spaces_do_not_split_a_list(header, ids, mark, size):
    edges, file = chain(ids, mark), file_of("fraud.csv", *header, *ids[:size])
    for network in (netlab.load(file, edges), with_known(netlab.load(edges), file)[0]):
        assert labels_of(network) == dict.fromkeys(ids[:size], "fraud")
        assert len(network) == 100


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        (["account,reported"], "2024-01-{:02}"),
        (["account,reported"], "2024-01-05"),
        (["account,reported"], "5 Jan 2024"),
        ([], "2024-01-{:02}"),
        (["account,loss"], "{}.25"),
        (["account,loss"], "{}700"),
        (["account,note"], "called {} times"),
        (["account,what happened"], "the card was used {} times abroad"),
        (["Account ID,case,reported"], "C-{},2024-02-01"),
    ],
)
def test_an_export_of_cases_is_a_list_whose_columns_are_not_used(header, cell):
    rows = [f"{node},{cell.format(n + 1)}" for n, node in enumerate(MEMBERS)]
    cases, edges = file_of("fraud.csv", *header, *rows), chain(ACCOUNTS)
    network = netlab.load(COUNTRIES, edges, cases)
    assert network.columns_in_use == ("country",)
    assert set(network.attributes) == {"country", "label"}
    for each in (network, netlab.load(edges, cases), with_known(netlab.load(edges), cases)[0]):
        assert labels_of(each) == dict.fromkeys(MEMBERS, "fraud")


def test_a_few_nodes_with_classes_are_no_list():
    rows = [f"{node},2024-01-{n + 1:02},{'xy'[n % 2]}" for n, node in enumerate(MEMBERS)]
    teams, edges = file_of("teams.csv", "account,joined,team", *rows), chain(ACCOUNTS)
    assert netlab.load(edges, teams).classes == ("x", "y")
    assert with_known(netlab.load(edges), teams)[0].classes == ("x", "y")
    listed = netlab.load(edges, teams, shapes={"teams.csv": "list"})
    assert (listed.classes, listed.features) == (("teams",), None)


def test_a_possible_list_beside_a_possible_label_is_asked_about():
    rows = (f"a{i},{['x', 'y', ''][i % 3]}" for i in range(100))
    files = [file_of("accounts.csv", "account,team", *rows), chain(ACCOUNTS), CASES]
    with pytest.raises(Question, match="names only 13 nodes") as asked:
        netlab.load(*files)
    answered = [netlab.load(*files, **answer.options) for answer in asked.value.answers]
    assert [network.classes for network in answered] == [("fraud",), ("x", "y")]


def test_a_named_label_or_shape_keeps_a_short_table_as_columns():
    for options in ({"label": "country"}, {"shapes": {"fraud.csv": "nodes"}}):
        network = netlab.load(COUNTRIES, chain(ACCOUNTS), CASES, **options)
        assert "label" not in network.label_columns
        assert "reported" in network.attributes


def test_a_table_of_a_few_users_beside_many_films_is_no_list():
    ratings = file_of("ratings.csv", "source,target", *(f"u{n % 12},f{n}" for n in range(200)))
    users = file_of("users.csv", "user,height", *(f"u{n},1.{n + 61}" for n in range(12)))
    network = netlab.load(ratings, users, file_of("women.txt", "u1", "u2"))
    assert (network.classes, network.columns_in_use) == (("women",), ("height",))


def test_a_long_list_is_measured_against_all_the_nodes():
    ids = [f"a{i}" for i in range(8000)]
    assert netlab.load(chain(ids), file_of("fraud.txt", *ids[::5])).labelled.sum() == 1600


def test_the_nodes_of_a_small_graph_file_are_no_list():
    graph = File("pair.gml", b"graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]")
    assert netlab.load(graph, chain(list(map(str, range(20))))).label is None
