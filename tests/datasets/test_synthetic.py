import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from netlab import NetlabError
from netlab.datasets.synthetic import WORDS_PER_CLASS, generate


def mixing(network):
    members = np.eye(len(network.classes))[network.labels.codes]
    return members.T @ network.edges["link"].adjacency @ members


@given(st.integers(100, 301), st.integers(2, 12), st.floats(0, 1), st.integers(0, 99))
def test_size_degree_and_homophily_are_as_asked(nodes, classes, homophily, seed):
    network = generate(nodes, classes, 6, homophily, None, seed)
    weights = mixing(network)
    assert (len(network), len(network.classes), network.features) == (nodes, classes, None)
    assert np.ptp(np.bincount(network.labels.codes)) <= 1
    assert weights.sum() == 6 * nodes
    assert np.trace(weights) / weights.sum() == pytest.approx(homophily, abs=1 / nodes)


def test_with_no_homophily_each_class_links_to_its_two_neighbours_on_a_ring():
    ring = np.roll(np.eye(5, dtype=bool), 1, axis=1)
    assert np.array_equal(mixing(generate(500, 5, 6, 0)) > 0, ring | ring.T)


@pytest.mark.parametrize("signal", [0, 0.5, 1])
def test_signal_is_the_share_of_words_from_a_node_s_own_class(signal):
    network = generate(2000, 4, signal=signal)
    nodes, words = network.features.values.nonzero()
    own = words // WORDS_PER_CLASS == network.labels.codes[nodes]
    assert network.features.binary.all()
    assert own.mean() == pytest.approx(signal + (1 - signal) / 4, abs=0.04)


def test_the_seed_decides_the_network():
    assert (
        generate(seed=1).fingerprint == generate(seed=1).fingerprint != generate(seed=2).fingerprint
    )


@pytest.mark.parametrize(
    "settings", [{"classes": 1}, {"degree": -1}, {"homophily": 1.1}, {"nodes": 10**8}]
)
def test_impossible_settings_are_refused(settings):
    with pytest.raises(NetlabError):
        generate(**settings)
