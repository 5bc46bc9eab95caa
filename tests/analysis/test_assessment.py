import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import netlab
from netlab import assess
from netlab.datasets.synthetic import generate
from tests.networks import from_edges, planted


def test_the_estimate_from_known_labels_is_near_the_accuracy_on_the_others():
    errors = []
    for seed in range(10):
        result = netlab.classify(generate(3000, 3, 5, 0.7, None, seed), "wvrn-rl", ratio=0.3)
        assessment = assess(result)
        errors.append(assessment.accuracy - result.scores.accuracy)
        assert assessment.verdict().startswith("The links help")
    assert -0.03 < np.mean(errors) < 0.005  # A fold has a tenth fewer labels to go on.


@pytest.mark.parametrize("method", ["wvrn-rl", "ica"])
def test_it_says_when_the_links_do_not_help(method):
    network, known = planted(nodes=400, homophily=1 / 3)
    assert (
        assess(netlab.classify(network, method, known=known))
        .verdict()
        .startswith("The links do not help")
    )


def test_a_label_that_its_neighbours_contradict_is_listed():
    cliques = [(i, j) for group in (range(6), range(6, 12)) for i in group for j in group if i < j]
    network = from_edges(cliques, [*"aaaaab", *"bbbbbb", "c"])
    suspects = assess(netlab.classify(network, "wvrn-rl")).contradicted()
    assert suspects[["id", "label", "suggested"]].to_numpy().tolist() == [["5", "b", "a"]]


def test_a_ranking_lists_the_unknown_nodes_by_one_class():
    network = from_edges([(0, 2), (2, 3), (3, 1)], ["fraud", "fine", None, None])
    ranking = netlab.classify(network, "wvrn-rl").ranking("fraud")
    assert ranking["id"].tolist() == ["2", "3"]
    assert ranking["probability"].tolist() == pytest.approx([2 / 3, 1 / 3])


@given(st.permutations(range(40)), st.integers(0, 50))
def test_renaming_and_reordering_nodes_changes_no_probability(order, seed):
    network, known = planted(seed=seed)
    order, labels = np.array(order), np.where(known, network.labels.codes, None)
    graph = network.edges["link"].adjacency
    moved = netlab.Network.from_scipy(
        graph[order][:, order], labels[order], ids=[f"n{-i}" for i in range(40)]
    )
    expected = netlab.classify(network, "wvrn-rl", known=known).probabilities[order]
    assert netlab.classify(moved, "wvrn-rl").probabilities == pytest.approx(expected, abs=1e-5)


def test_edges_chosen_by_the_known_labels_do_not_flatter_the_estimate():
    errors = []
    for seed in range(4):
        rng = np.random.default_rng(seed)
        layers = {str(kind): np.triu(rng.random((200, 200)) < 0.02, 1) for kind in range(15)}
        result = netlab.classify(
            netlab.Network.from_scipy(layers, np.arange(200) % 2),
            "wvrn-rl",
            ratio=0.4,
            choose_edges="search",
        )
        errors.append(assess(result).accuracy - 0.5)
    assert abs(np.mean(errors)) < 0.06


def test_a_method_made_of_parts_is_the_one_assessed_and_one_label_a_class_gets_no_estimate():
    network, known = planted(nodes=200)
    by_parts, by_name = (
        assess(netlab.classify(network, method, known=known))
        for method in (("prior", "nbc", "rl"), "nbc-rl")
    )
    assert by_parts.estimate() == by_name.estimate()
    assert "cannot be estimated" in assess(netlab.classify(network, ratio=0.001)).estimate()
