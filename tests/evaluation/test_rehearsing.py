"""The parts of an estimate from atypical labels: the test, the holdouts and the weights."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import netlab
from benchmarks import labellings
from netlab.datasets.synthetic import generate
from netlab.evaluation import holdouts
from netlab.evaluation.matching import matched, with_class_shares
from netlab.evaluation.metrics import Validation
from netlab.evaluation.outlook import Outlook
from netlab.evaluation.placement import Placement
from netlab.evaluation.typicality import Typicality, clear_separation
from netlab.experiment.trial import prepare
from tests.networks import from_edges


def task_of(network, known):
    return prepare(network, netlab.settings.Settings(), known).task


def test_random_labels_are_seldom_called_atypical():
    network = generate(600)
    rng = np.random.default_rng(0)
    tasks = (task_of(network, rng.random(600) < 0.1) for _ in range(100))
    assert sum(bool(Typicality.of(task).differences) for task in tasks) <= 3


def test_a_trait_differs_when_scipy_finds_it_three_errors_from_chance():
    rng = np.random.default_rng(0)
    verdicts = []
    for shift in np.linspace(0, 1.5, 40):
        ours, theirs = rng.poisson(2 + shift, 60), rng.poisson(2, 200)
        z = stats.norm.isf(stats.mannwhitneyu(ours, theirs, use_continuity=False).pvalue / 2)
        if abs(z - 3) > 0.02:
            verdicts.append(z > 3)
            assert (clear_separation(ours, theirs) > 0) == (z > 3)
    assert 5 < sum(verdicts) < 35


def test_exposure_is_the_chance_that_a_walk_meets_a_label():
    network = from_edges([(0, 1, 3), (1, 2, 1)], ["a", None, None, None])
    place = Placement.of(task_of(network, None), np.array([1, 2, 3]))
    first = 0.7 * 0.75 / (1 - 0.7**2 * 0.25)
    assert place.exposure == pytest.approx([first, 0.7 * first, 0], abs=0.002)


def test_thinning_gives_hubs_the_degrees_of_the_unlabelled_nodes():
    rng = np.random.default_rng(0)
    network = labellings.rings(rng)
    task = task_of(network, labellings.by_degree(network, rng))
    degrees = np.diff(task.adjacency.indptr)
    folds = list(holdouts.thinned_folds(task, rng))
    thinned = np.concatenate([Placement.of(*fold).degree for fold in folds])
    assert sorted(np.concatenate([fold.nodes for fold in folds])) == task.known.tolist()
    assert degrees[task.known].mean() > 4 * degrees[task.labels < 0].mean()
    assert thinned.mean() == pytest.approx(degrees[task.labels < 0].mean(), rel=0.25)
    assert all((fold.task.adjacency != fold.task.adjacency.T).nnz == 0 for fold in folds)


def test_patches_hide_small_components_whole():
    rng = np.random.default_rng(0)
    task = task_of(labellings.households(rng), np.arange(3000) < 600)
    folds = list(holdouts.patch_folds(task, rng))
    assert [len(fold.nodes) for fold in folds] == [150] * 4
    assert not any(fold.task.reachable[fold.nodes].any() for fold in folds)


POINTS = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1, max_size=30)


@given(POINTS, POINTS, st.integers(1, 8))
def test_matching_is_its_slow_definition(given_points, wanted, least):
    given_points, wanted = np.array(given_points), np.array(wanted)
    expected = np.zeros(len(given_points))
    for point in wanted:
        distances = np.abs(given_points - point).sum(axis=1)
        within = distances <= np.sort(distances)[:least][-1]
        expected += within / within.sum() / len(wanted)
    assert matched(given_points, wanted, least) == pytest.approx(expected)


def test_raking_meets_the_class_shares_and_keeps_each_groups_total():
    weights = np.array([[0.3, 0.3, 0.1, 0], [0, 0.2, 0, 0.1]])
    classes = np.array([0, 0, 1, 1])
    raked = with_class_shares(weights, classes, np.array([0.5, 0.5]))
    assert raked.sum(axis=1) == pytest.approx([0.7, 0.3])
    assert np.bincount(classes, raked.sum(axis=0)) == pytest.approx([0.5, 0.5], abs=0.01)


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=40))
def test_with_typical_labels_the_weighted_sign_test_is_the_plain_one(pairs):
    ours, rivals = np.array(pairs).T
    task = task_of(from_edges([], ["a"] * len(pairs)), None)
    rows = Validation(task.known, task.labels, (~ours).astype(int), np.ones((len(pairs), 1)), ours)
    assert Outlook.typical(task, rows).beats(rivals) == rows.beats(rivals)
