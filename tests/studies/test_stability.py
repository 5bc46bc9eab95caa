"""Edge scores and accuracy by label ratio."""

import itertools

import pandas as pd
import pytest

import netlab
from netlab.settings import Settings
from netlab.studies import stability as module
from netlab.studies.stability import stability


@pytest.fixture
def two_camps():
    """Two classes of ten. Every pair in a class are friends, and every other pair are rivals."""
    nodes = pd.DataFrame({"id": range(20), "label": ["a"] * 10 + ["b"] * 10})
    edges = pd.DataFrame(
        {"source": i, "target": j, "type": "friend" if i // 10 == j // 10 else "rival"}
        for i, j in itertools.combinations(range(20), 2)
    )
    return netlab.Network.from_pandas(edges=edges, nodes=nodes)


def test_edges_within_classes_score_one_and_edges_between_them_minus_one(two_camps):
    table = stability(two_camps, Settings(edges=["friend", "rival"]), ratios=[0.2, 0.5])
    by_type = table.set_index("edge_type").astype(float)
    scores = ["a_e", "a_n", "loo_accuracy"]
    assert by_type.loc["friend", [*scores, "test_accuracy"]].to_numpy() == pytest.approx(1)
    assert by_type.loc["rival", scores].drop_duplicates().to_numpy().tolist() == [[-1, -1, 0]]
    # Together they are a complete graph. With k known nodes, A_E is then −1 / (k − 1).
    assert by_type.loc["friend+rival", "a_e"].tolist() == pytest.approx([-1 / 3] * 5 + [-1 / 9] * 5)


def test_a_row_has_the_accuracy_of_wvrn_on_its_edge_type_and_split():
    network = netlab.load("department")
    table = stability(network, Settings(seed=3), ratios=[0.1])
    for edge_type in network.edges:
        expected = [
            netlab.classify(
                network, "wvrn-rl", edges=[edge_type], ratio=0.1, seed=3, run=run, runs=5
            )
            for run in range(5)
        ]
        found = table.loc[table["edge_type"] == edge_type, "test_accuracy"]
        assert found.tolist() == [result.scores.accuracy for result in expected]


def test_scores_and_accuracy_see_the_noise():
    network = netlab.load("department")
    noise = {"link_noise": 1, "label_noise": 0.2}
    row = stability(network, Settings(**noise), ratios=[0.5]).iloc[0]
    split = {"ratio": 0.5, "runs": 5, **noise}
    assert row["test_accuracy"] == netlab.classify(network, "wvrn-rl", **split).scores.accuracy
    assert row["a_e"] == netlab.score_edges(network, **split).at[0, "a_e"]


def test_there_is_no_accuracy_when_every_label_is_known(two_camps):
    assert stability(two_camps, Settings(), ratios=[1.0])["test_accuracy"].isna().all()


def test_a_large_network_has_one_run_at_each_ratio(two_camps, monkeypatch):
    monkeypatch.setattr(module, "_LARGE_NETWORK", len(two_camps))
    reports = []
    table = stability(two_camps, Settings(), [0.2, 0.5], lambda *report: reports.append(report))
    assert set(zip(table["ratio"], table["run"], strict=True)) == {(0.2, 0), (0.5, 0)}
    assert reports == [(0, 2), (1, 2)]
