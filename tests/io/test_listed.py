import pytest

import netlab
from netlab.io import File, with_known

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
