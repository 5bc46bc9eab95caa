import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from netlab.graph.edges import Edges
from netlab.graph.task import Task
from netlab.graph.units import unit_of
from tests.networks import from_edges

counts = st.lists(st.integers(1, 10), max_size=15).map(lambda rest: np.array([1.0, *rest]))


@given(counts, st.sampled_from([1, 0.01, 1000, 1e-9, 1 / 3]))
def test_small_counts_are_found_in_any_unit(weights, factor):
    assert unit_of(weights * factor) == pytest.approx(factor)


@pytest.mark.parametrize("stray", [1e-9, 0.01, 0.5, 0.37, 1e9])
@pytest.mark.parametrize("weights", [[1] * 30, [1, 2, 3, 3, 4, 7] * 5], ids=["ones", "counts"])
def test_a_stray_weight_does_not_change_the_unit(weights, stray):
    assert unit_of(np.array([*weights, stray], float)) == 1


def test_amounts_and_real_numbers_are_measured_by_the_median():
    amounts = np.random.default_rng(0).lognormal(8, 1, 501)
    for weights in (amounts, np.ceil(amounts)):
        assert unit_of(weights) == np.median(weights)


def test_a_task_has_counts_for_methods_and_keeps_the_given_weights():
    network = from_edges([(0, 1, 0.1), (1, 2, 0.3), (2, 3, 0.7)], ["a", None, None, "b"])
    task = Task.of(network.layers(), network.labels)
    (given,) = task.layers.values()
    assert task.unit == pytest.approx(0.1)
    assert task.adjacency.diagonal(1).tolist() == [1, 3, 7]
    assert given.diagonal(1).tolist() == [0.1, 0.3, 0.7]


def test_rounding_does_not_hide_that_a_list_has_both_directions():
    edges = Edges.from_pairs([0, 0, 1], [1, 1, 0], [0.1, 0.2, 0.3], nodes=2)
    assert edges.adjacency[0, 1] == edges.adjacency[1, 0] == pytest.approx(0.3)
