"""Belief propagation and minimum cuts, against enumeration."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import netlab
from netlab.methods import belief, mincut
from tests.networks import from_edges, planted


@given(st.integers(0, 1000))
def test_beliefs_on_a_tree_are_the_exact_marginals(seed):
    rng = np.random.default_rng(seed)
    tree = [(node, rng.integers(node), rng.choice([0.5, 1, 3])) for node in range(1, 11)]
    result = netlab.classify(from_edges(tree, rng.permutation([*"aabbc", *[None] * 6])), "belief")
    task, unknown = result.trial.task, np.flatnonzero(~result.known)
    psi, strengths = belief.compatibility(task), belief.edge_strengths(task)
    states = np.tile(task.labels, (3**6, 1))
    states[:, unknown] = list(itertools.product(range(3), repeat=6))
    odds = task.prior[states].prod(axis=1)
    for i, j, _ in tree:
        odds *= 1 + strengths[i, j] * (psi[states[:, i], states[:, j]] - 1)
    exact = [np.bincount(states[:, node], odds) / odds.sum() for node in unknown]
    assert result.converged
    assert result.probabilities[unknown][:, task.positions] == pytest.approx(
        np.array(exact), abs=2e-4
    )


def test_belief_propagation_learns_that_opposites_attract():
    network, known = planted(nodes=200, classes=2, homophily=0.05)
    assert netlab.classify(network, "belief", known=known).scores.accuracy > 0.9


@given(st.integers(0, 1000), st.integers(0, 2))
def test_the_cut_is_the_lightest_of_all(seed, c):
    rng = np.random.default_rng(seed)
    ends = np.array([pair for pair in itertools.combinations(range(9), 2) if rng.random() < 0.5]).T
    weights, labels = rng.uniform(0.1, 5, ends.shape[1]), np.array([0, 1, 2, 0, *[-1] * 5])

    def weight(side):
        return weights[side[ends[0]] != side[ends[1]]].sum()

    side = mincut.source_side(ends, weights, labels, c)
    every = [
        np.array([*(labels[:4] == c), *rest]) for rest in itertools.product([False, True], repeat=5)
    ]
    assert (side[:4] == (labels[:4] == c)).all()
    assert weight(side) == pytest.approx(min(map(weight, every)))


def test_random_weights_share_a_tied_node_between_the_classes():
    result = netlab.classify(
        from_edges([(0, 1), (1, 2), (2, 3, 9)], ["a", None, None, "b"]), "mincut", iterations=200
    )
    assert result.probabilities[1:3, 1] == pytest.approx([0.5, 1], abs=0.1)


def test_too_large_a_cut_is_refused(monkeypatch):
    monkeypatch.setattr(mincut, "MOST_WORK", 100)
    with pytest.raises(netlab.NetlabError, match="limit of 100 edges × classes"):
        netlab.classify(planted()[0], "mincut")
