import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as reference

from netlab.evaluation.metrics import score, sign_test, wilson_interval


def test_scores_are_those_of_scikit_learn():
    rng = np.random.default_rng(0)
    truth = rng.choice(3, 200, p=[0.6, 0.3, 0.1])
    votes = rng.integers(1, 4, (200, 3)) + np.eye(3)[truth]
    probabilities, predicted = votes / votes.sum(axis=1, keepdims=True), votes.argmax(axis=1)
    scores = score(truth, predicted, probabilities)
    assert scores.accuracy == pytest.approx(reference.accuracy_score(truth, predicted))
    assert scores.balanced_accuracy == pytest.approx(
        reference.balanced_accuracy_score(truth, predicted)
    )
    assert scores.macro_f1 == pytest.approx(reference.f1_score(truth, predicted, average="macro"))
    assert scores.auc == pytest.approx(
        reference.roc_auc_score(truth, probabilities, multi_class="ovr")
    )
    assert scores.error_reduction == pytest.approx(1 - (1 - scores.accuracy) / np.mean(truth != 0))


def test_one_true_class_leaves_auc_and_error_reduction_undefined():
    scores = score(np.zeros(3, int), np.array([0, 0, 1]), np.full((3, 2), 0.5))
    assert (scores.auc, scores.error_reduction, scores.base_rate) == (None, None, 1)


@pytest.mark.parametrize(("wins", "losses"), [(0, 1), (4, 0), (5, 0), (8, 2), (59, 41), (3, 900)])
def test_the_interval_and_the_sign_test_are_those_of_scipy_stats(wins, losses):
    trials = wins + losses
    interval = stats.binomtest(wins, trials).proportion_ci(method="wilson")
    assert wilson_interval(wins, trials) == pytest.approx(tuple(interval))
    p_value = stats.binomtest(wins, trials, alternative="greater").pvalue
    assert sign_test(wins, losses) == pytest.approx(p_value)


def test_rivals_that_never_differ_give_no_evidence():
    assert sign_test(0, 0) == 1
