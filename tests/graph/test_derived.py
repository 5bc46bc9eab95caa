import networkx as nx
import pandas as pd
import pytest

import netlab
from netlab import NetlabError, Network
from netlab.analysis import summary
from netlab.graph.derived import with_derived

NODES = pd.DataFrame(
    {
        "id": list("abcd"),
        "class": ["x", "y", None, None],
        "authors": ["Ann; Bo", "bo;ann", "Bo", None],
        "age": [20.5, 21, 60, 62],
    }
)
LINKS = pd.DataFrame(
    [("a", "z", 2), ("b", "z", 3), ("z", "c", 1), ("z", "d", 5), ("z", "a", 1)],
    columns=["source", "target", "weight"],
)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("to-same:link", {"ab": 6}),
        ("from-same:link", {"ac": 1, "ad": 5, "cd": 5}),
        ("mutual:link", {"az": 3}),
        ("shares:Authors", {"ab": 2, "ac": 1, "bc": 1}),
    ],
)
def test_derived_edges_and_their_weights(name, expected):
    network = with_derived(Network.from_pandas(NODES, LINKS), name)
    weights = network.edges[name].adjacency.todok().items()
    assert {
        network.ids[i] + network.ids[j]: weight for (i, j), weight in weights if i < j
    } == expected
    assert list(network.layers()) == ["link"]


def test_nearest_neighbours_by_features():
    network = with_derived(Network.from_pandas(NODES, features="age"), "nearest:1")
    assert sorted(network.edges["nearest:1"].adjacency.todok().keys()) == [
        (0, 1),
        (1, 0),
        (2, 3),
        (3, 2),
    ]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("shares:class", "give the hidden labels away"),
        ("shares:town", "no column"),
        ("to-same:cites", "no edge type"),
        ("nearest:x", "1 to 100"),
    ],
)
def test_a_type_that_cannot_be_derived_says_why(name, message):
    with pytest.raises(NetlabError, match=message):
        with_derived(Network.from_pandas(NODES, LINKS), name)


def test_a_derived_type_is_scored_like_any_other():
    table = netlab.score_edges(netlab.load("department"), derive="to-same:hyperlink").set_index(
        "edge_type"
    )
    assert table.loc["to-same:hyperlink"].tolist() == table.loc["cocite"].tolist()


def test_the_summary_agrees_with_networkx():
    row, graph = summary.edge_summary(netlab.load("karate")).iloc[0], nx.karate_club_graph()
    assert (row["edges"], row["components"], row["largest_degree"]) == (78, 1, 17)
    assert row["clustering"] == pytest.approx(nx.average_clustering(graph))
