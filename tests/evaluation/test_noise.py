import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from netlab.evaluation.noise import noisy_content
from netlab.experiment.trial import prepare
from netlab.graph.features import Features, encode
from netlab.settings import Settings
from tests.networks import awkward_networks, from_edges, planted


def trial(network, **settings):
    return prepare(network, Settings(**settings))


def test_content_noise_flips_at_the_rate_asked_and_more_only_adds():
    network, _ = planted(nodes=400, width=100)
    clean = network.features.values.toarray()
    low, high = (
        trial(network, content_noise=level).task.features.values.toarray() != clean
        for level in (0.1, 0.3)
    )
    assert (low.mean(), high.mean()) == pytest.approx((0.1, 0.3), abs=0.01)
    assert (low <= high).all()


def test_other_features_take_the_value_of_a_random_node():
    age, town = pd.Series(np.arange(2000.0) + 2), pd.Series(list("abcd") * 500)
    clean = Features.join([encode(age), encode(town)])
    noisy = noisy_content(clean, 0.4, np.random.default_rng(0)).values.toarray()
    assert (noisy[:, 0] != age).mean() == pytest.approx(0.4, abs=0.03)
    assert np.isin(noisy[:, 0], age).all()
    assert (noisy[:, 1:].sum(axis=1) == 1).all()
    assert (noisy[:, 1:].argmax(axis=1) != np.arange(2000) % 4).mean() == pytest.approx(
        0.3, abs=0.03
    )


@given(awkward_networks(), st.floats(0, 1))
def test_link_noise_adds_only_new_edges_between_labelled_nodes_of_different_classes(network, level):
    clean, noisy = network.edges["link"].adjacency.toarray(), trial(network, link_noise=level)
    codes, added = network.labels.codes, noisy.task.layers["link"].toarray() - clean
    allowed = (clean == 0) & (codes[:, None] != codes) & (np.minimum.outer(codes, codes) >= 0)
    wanted = round(level * np.count_nonzero(clean) / 2)
    assert not added[~allowed].any()
    assert np.count_nonzero(added) / 2 == len(noisy.noise_edges) == min(wanted, allowed.sum() / 2)
    assert bool(noisy.remarks) == (wanted > allowed.sum() / 2)


def test_link_noise_has_the_median_weight_and_more_only_adds():
    network, _ = planted(nodes=200)
    low, high = (trial(network, link_noise=level) for level in (0.1, 0.2))
    assert (high.noise_edges[: len(low.noise_edges)] == low.noise_edges).all()
    median = np.median(network.edges["link"].adjacency.data)
    assert (high.task.layers["link"][*high.noise_edges.T] == median).all()


def test_label_noise_makes_a_share_of_the_known_labels_wrong_and_more_only_adds():
    network = from_edges([], list("abcd") * 50)
    truth = np.array(network.classes)[network.labels.codes]
    wrong = []
    for level in (0.1, 0.3):
        task = trial(network, ratio=0.4, label_noise=level).task
        wrong.append(
            set(task.known[np.array(task.classes)[task.labels[task.known]] != truth[task.known]])
        )
    assert list(map(len, wrong)) == [8, 24]
    assert wrong[0] < wrong[1]
