"""The one rule for a tie."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from netlab.analysis.leads import TALLY, Accuracy, tally


def accuracy(right):
    """From runs × nodes: whether each node was right."""
    truth = np.zeros(right.shape[1], int)
    rows = [
        {"run": run, "accuracy": own.mean(), TALLY: tally(truth, 1 - own, truth == 0)}
        for run, own in enumerate(right.astype(int))
    ]
    return Accuracy.of(pd.DataFrame(rows).assign(network="n"))


def test_one_run_on_few_nodes_is_the_paired_t_test_over_them():
    one, other = np.random.default_rng(0).random((2, 1, 60)) < [[[0.8]], [[0.6]]]
    expected = stats.ttest_rel(1.0 * one[0], 1.0 * other[0], alternative="greater").pvalue
    assert (accuracy(one) - accuracy(other)).p_value == pytest.approx(expected)


def test_a_lead_on_the_same_two_nodes_in_every_run_is_a_tie():
    right = np.tile(np.arange(80), (10, 1))
    assert not accuracy(right < 42).beats(accuracy(right < 40))
    assert accuracy(right < 55).beats(accuracy(right < 40))


def test_equally_good_methods_seldom_beat_each_other_though_their_runs_agree():
    rng = np.random.default_rng(0)

    def method():
        easy = rng.random(1000) < 0.7
        return accuracy(easy ^ (rng.random((10, 1000)) < 0.02))

    assert sum(method().beats(method()) for _ in range(100)) <= 8


def test_a_tally_does_not_grow_with_the_network():
    truth = np.arange(50_000) % 5 // 2
    counts = np.array(tally(truth, np.full(50_000, 2), truth >= 1))
    assert counts.shape == (3, 100)
    assert counts.sum(axis=1).tolist() == [30_000, 10_000, 20_000]
