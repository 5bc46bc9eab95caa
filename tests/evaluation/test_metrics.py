import numpy as np
import pytest
from sklearn import metrics as reference

from netlab.evaluation.metrics import score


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
