import networkx as nx
import pandas as pd
import pytest

import netlab
from netlab.experiment.trial import prepare
from netlab.homophily.edge_scores import a_n_as_published, best_edge_type, forward_search
from netlab.settings import Settings
from tests.methods.test_contract import scrambled
from tests.networks import from_edges, planted


def test_scores_match_the_reference(shared, benchmarks):
    reference = pd.read_csv(shared / "reference/edge-scores.csv")
    assert len(reference) == 24
    for (name, label), rows in reference.groupby(["network", "label"]):
        network = netlab.load(name, label=label)
        for row in rows.itertuples():
            ours = netlab.score_edges(network, edges=row.edge_type.split("+")).iloc[-1]
            assert ours["edges"] == row.edges
            assert ours["coverage"] == pytest.approx(row.linked_nodes / row.nodes)
            task = prepare(network, Settings(edges=row.edge_type.split("+"))).task
            assert a_n_as_published(task) == pytest.approx(row.a_n_as_published, abs=1e-3)
            for score in ("a_e", "a_n", "loo_accuracy"):
                assert ours[score] == pytest.approx(getattr(row, score), abs=1e-3), (row, score)


def test_edge_assortativity_is_that_of_networkx():
    graph = nx.karate_club_graph()
    labels = [club for _, club in graph.nodes(data="club")]
    network = netlab.Network.from_scipy(nx.to_scipy_sparse_array(graph, weight=None), labels)
    expected = nx.attribute_assortativity_coefficient(graph, "club")
    assert netlab.score_edges(network).at[0, "a_e"] == pytest.approx(expected)


def test_scores_worked_by_hand():
    network = from_edges([(0, 1, 3), (1, 2), (2, 5)], ["a", "a", "b", "a", "b", None])
    scores = netlab.score_edges(network).iloc[0]
    assert scores["a_e"] == pytest.approx((6 / 8 - 50 / 64) / (1 - 50 / 64))
    assert scores["a_n"] == pytest.approx((7 / 12 - 23 / 36) / (1 - 23 / 36))
    assert (scores["loo_accuracy"], scores["coverage"]) == pytest.approx((3 / 5, 4 / 6))


def test_assortativity_of_one_class_is_undefined():
    table = netlab.score_edges(from_edges([(0, 1)], ["a", "a"]))
    assert table.at[0, "a_e"] is pd.NA
    assert best_edge_type(table, "a_n") is None


def test_scores_do_not_see_hidden_labels():
    network, known = planted()
    honest = netlab.score_edges(network, known=known)
    assert netlab.score_edges(scrambled(network, known), known=known).equals(honest)


@pytest.mark.parametrize("criterion", ["cv", "a_e", "a_n", "loo", "search"])
def test_automatic_choice_finds_the_edges_that_work_from_known_labels_alone(criterion):
    network = netlab.load("department")
    result = netlab.classify(network, "wvrn-rl", ratio=0.3, choose_edges=criterion)
    assert next(iter(result.trial.task.layers)) == "cocite"
    other = netlab.classify(
        scrambled(network, result.known), "wvrn-rl", known=result.known, choose_edges=criterion
    )
    assert (other.labels == result.labels).all()


def test_the_search_combines_types_that_cover_different_nodes():
    halves = {"left": [(0, 1), (2, 3)], "right": [(4, 5), (6, 7)], "wrong": [(0, 2), (4, 6)]}
    layers = {
        name: from_edges(pairs, list("aabbaabb")).edges["link"].adjacency
        for name, pairs in halves.items()
    }
    task = prepare(netlab.Network.from_scipy(layers, list("aabbaabb")), Settings()).task
    assert forward_search(task) == {"left": 0.75, "right": 1}
