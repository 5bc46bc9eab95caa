"""Predictions pooled over runs, and their scores by class."""

import numpy as np
import pytest

import netlab
from netlab.settings import Settings
from netlab.studies import detail

# Five test nodes. The third is an "a" that was taken for a "b", and none is a "c".
P_OF_A = np.array([0.9, 0.8, 0.3, 0.4, 0.1])
FIVE = detail.Pooled(
    truth=np.array([0, 0, 0, 1, 1]),
    predicted=np.array([0, 0, 1, 1, 1]),
    probabilities=np.column_stack([P_OF_A, 1 - P_OF_A, np.zeros(5)]),
)


def test_scores_by_class_leave_out_a_class_that_no_test_node_has():
    table = FIVE.by_class(["a", "b", "c"]).set_index("class")
    assert table.to_dict("index") == {
        "a": pytest.approx({"precision": 1, "recall": 2 / 3, "f1": 0.8, "auc": 5 / 6}),
        "b": pytest.approx({"precision": 2 / 3, "recall": 1, "f1": 0.8, "auc": 5 / 6}),
    }


def test_the_roc_curve_takes_the_nodes_in_order_of_probability():
    false_rate, true_rate = FIVE.roc(0)
    corners = set(zip(false_rate.round(2), true_rate.round(2), strict=True))
    assert corners - {(0, 0.33)} == {(0, 0), (0, 0.67), (0.5, 0.67), (0.5, 1), (1, 1)}


def test_a_class_that_no_test_node_has_or_that_all_have_gets_no_roc_curve():
    assert FIVE.roc(2) is None
    assert detail.Pooled(np.zeros(5, int), FIVE.predicted, FIVE.probabilities).roc(0) is None


def test_a_long_roc_curve_is_thinned_and_keeps_its_area():
    rng = np.random.default_rng(0)
    scores = rng.random(20_000)
    truth = (rng.random(20_000) < scores).astype(int)
    false_rate, true_rate = detail.Pooled(truth, truth, np.c_[1 - scores, scores]).roc(1, points=50)
    assert len(false_rate) == 50
    # The classes' scores have densities 2x and 2(1 − x), for which the area is 5/6.
    assert np.trapezoid(true_rate, false_rate) == pytest.approx(5 / 6, abs=0.01)


@pytest.mark.parametrize(("most_predictions", "runs"), [(1000, 3), (2 * 34, 2), (1, 1)])
def test_the_pool_has_the_test_nodes_of_as_many_runs_as_fit(monkeypatch, most_predictions, runs):
    monkeypatch.setattr(detail, "_MOST_PREDICTIONS", most_predictions)
    karate = netlab.load("karate")
    pool = detail.pooled(karate, Settings(method="wvrn-rl", ratio=0.2, runs=3))

    results = [
        netlab.classify(karate, "wvrn-rl", ratio=0.2, run=run, runs=3) for run in range(runs)
    ]
    probabilities = np.vstack([result.probabilities[~result.known] for result in results])
    accuracy = np.mean([result.scores.accuracy for result in results])
    np.testing.assert_array_equal(pool.probabilities, probabilities)
    assert np.mean(pool.truth == pool.predicted) == pytest.approx(accuracy, abs=0.002)
