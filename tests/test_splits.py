import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from netlab.splits import stratified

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
