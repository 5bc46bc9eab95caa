import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from netlab.evaluation.splits import stratified
from netlab.experiment.trial import prepare
from netlab.settings import Settings
from tests.networks import from_edges

codes = st.lists(st.integers(-1, 4), min_size=1, max_size=200).map(np.array)
ratios = st.floats(0.001, 1)


def split(codes, ratio, run=0):
    return stratified(codes, ratio, np.random.default_rng(0), run)


@given(codes, ratios, st.integers(0, 9))
def test_each_class_shows_its_share_and_at_least_one_node(codes, ratio, run):
    known = split(codes, ratio, run)
    assert not known[codes < 0].any()
    for code in set(codes) - {-1}:
        shown, size = known[codes == code].sum(), (codes == code).sum()
        assert shown >= 1
        assert abs(shown - ratio * size) <= 1


@given(codes, ratios, ratios, st.integers(0, 9))
def test_a_higher_ratio_only_adds_known_nodes(codes, one, other, run):
    assert (split(codes, min(one, other), run) <= split(codes, max(one, other), run)).all()


@pytest.mark.parametrize(("ratio", "times_tested"), [(0.9, 1), (0.5, 5), (0.1, 9)])
def test_ten_runs_test_every_node_equally_often(ratio, times_tested):
    codes = np.repeat([0, 1, 2], [45, 13, 101])
    assert (sum(~split(codes, ratio, run) for run in range(10)) == times_tested).all()


def test_a_snowball_hides_one_patch_with_the_whole_network_s_class_shares():
    ring = [(i, (i + 1) % 600) for i in range(600)]
    labels = np.random.default_rng(0).choice(list("abc"), 640, p=[0.6, 0.3, 0.1])
    network = from_edges([*ring, (600, 601)], labels)
    half, quarter, other = (
        prepare(network, Settings(split="snowball", ratio=ratio, run=run)).test
        for ratio, run in [(0.5, 0), (0.75, 0), (0.5, 1)]
    )
    codes = network.labels.codes
    assert np.bincount(codes[half]) == pytest.approx(np.bincount(codes) * 300 / 640, abs=0.51)
    assert np.mean([half[i] == half[j] for i, j in ring]) > 0.9
    assert not half[600:].any()
    assert (quarter <= half).all()
    assert (half != other).any()


def test_with_no_large_component_the_split_is_random_and_says_so():
    trial = prepare(from_edges([], list("ab") * 20), Settings(split="snowball"))
    assert (trial.test.sum(), "the split is random" in trial.remarks[0]) == (20, True)
