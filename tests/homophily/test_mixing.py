import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import netlab
from netlab.experiment.trial import prepare
from netlab.homophily.mixing import Mixing
from netlab.settings import Settings
from tests.networks import from_edges, planted

MEASURES = [
    "edge_homophily",
    "node_homophily",
    "class_insensitive_homophily",
    "adjusted_homophily",
    "label_informativeness",
]


def test_the_modern_measures_of_cora(benchmarks):
    ours = netlab.score_edges(netlab.load("cora")).loc[0, MEASURES].tolist()
    assert ours == pytest.approx([0.8100, 0.8252, 0.7657, 0.7711, 0.5904], abs=1e-4)


def test_mixing_and_adjusted_homophily_are_those_of_networkx():
    graph = nx.karate_club_graph()
    mixing = Mixing.of(prepare(netlab.Network.from_networkx(graph, "club"), Settings()).task)
    order = {name: place for place, name in enumerate(mixing.task.classes)}
    assert (
        mixing.counts == nx.attribute_mixing_matrix(graph, "club", mapping=order, normalized=False)
    ).all()
    assert mixing.measures()["adjusted_homophily"] == pytest.approx(
        nx.attribute_assortativity_coefficient(graph, "club")
    )


def test_homophily_by_class_by_degree_and_against_chance():
    mixing = Mixing.of(
        prepare(from_edges([(0, 1), (0, 2, 9), (0, 3)], ["a", "a", "b", None]), Settings()).task
    )
    assert mixing.by_class().to_numpy().tolist() == [[2 / 3, 0.75], [0, 0.25]]
    assert mixing.by_degree().to_dict("list") == {"homophily": [0.5, 0.5], "nodes": [2, 1]}
    assert mixing.lift.ravel() == pytest.approx([8 / 9, 4 / 3, 4 / 3, 0])


@pytest.mark.parametrize(
    ("homophily", "pattern"), [(0.9, "like"), (0.5, "like"), (1 / 3, "none"), (0, "unlike")]
)
def test_the_verdict_names_the_planted_pattern(homophily, pattern):
    network, _ = planted(nodes=400, homophily=homophily)
    assert netlab.score_edges(network, test=True).at[0, "pattern"] == pattern


def test_a_little_homophily_is_weak_and_not_unlike():
    row = netlab.score_edges(
        netlab.load("aarhus", label="role"), edges="coauthor,facebook,leisure,lunch,work", test=True
    ).iloc[-1]
    assert 0 < row["adjusted_homophily"] < 0.1
    assert row["pattern"] == "weak"


def test_classes_that_keep_to_themselves_beside_classes_that_pair_up_are_mixed():
    within = [(i, i + 4) for i in range(196) if i % 4 == 0]
    between = [(i, i + 1) for i in range(200) if i % 4 == 1] + [
        (i, i + 5) for i in range(190) if i % 4 == 2
    ]
    row = netlab.score_edges(from_edges(within + between, list("abcd") * 50), test=True).iloc[0]
    assert row["adjusted_homophily"] > 0
    assert row["pattern"] == "mixed"


@given(st.floats(0, 1), st.integers(2, 6), st.integers(0, 99))
@settings(max_examples=12)
def test_the_pattern_never_goes_against_the_sign_of_the_homophily(homophily, classes, seed):
    network, _ = planted(nodes=90, classes=classes, homophily=homophily, seed=seed)
    row = netlab.score_edges(network, test=True).iloc[0]
    assert row["pattern"] != ("unlike" if row["adjusted_homophily"] >= 0 else "like")


def test_a_handful_of_edges_gets_no_verdict():
    assert (
        netlab.score_edges(from_edges([(0, 1)], ["a", "b"]), test=True).at[0, "pattern"] == "untold"
    )
