"""A node that the labels never reached has no evidence, whatever the method."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.tree import DecisionTreeClassifier

import netlab
from netlab.graph.hops import hops_from
from netlab.methods import harmonic, names
from tests.methods import literal
from tests.methods.engine.test_kernels import CLASSIFIERS
from tests.networks import from_edges, planted

RELATIONAL = ("wvrn", "cdrn", "nbc", "nlb")
FADING = [f"{name}-{inference}" for name in RELATIONAL for inference in ("rl", "gs", "none")]


def chain(nodes=2000, labels="aaaabbb", features=None):
    """Labels at one end of a chain."""
    values = [*labels, *[None] * (nodes - len(labels))]
    return netlab.Network.from_scipy(sparse.eye_array(nodes, k=1), values, features)


def inferred(result):
    return np.flatnonzero(~result.known & ~result.no_evidence)


@pytest.mark.parametrize(
    ("method", "lc"),
    [
        *[(name, None) for name in (*FADING, "belief", "identifiers", "wvrn-rl-cmn", "nbc-rl-cmn")],
        *[(f"{name}-ic", "prior") for name in RELATIONAL],
        *[(f"{name}-rl", lc) for name in RELATIONAL for lc in ("none", "uniform")],
    ],
)
def test_the_far_end_of_a_chain_gets_the_prior_in_the_result_and_every_frame(method, lc):
    result = netlab.classify(chain(600), method, lc=lc, record=True)
    assert inferred(result)[0] == 7
    assert result.no_evidence[300:].all()
    frames = result.history.probabilities
    assert np.abs(frames[:, result.no_evidence] - [4 / 7, 3 / 7]).max() < 1e-6
    assert frames[-1] == pytest.approx(result.probabilities, abs=1e-6)


@pytest.mark.parametrize("method", ["wvrn-rl", "belief"])
def test_no_inferred_node_of_a_chain_has_the_bare_prior(method):
    result = netlab.classify(chain(), method)
    assert np.abs(result.probabilities[inferred(result), 0] - 4 / 7).min() > 1e-6


@pytest.mark.parametrize("method", ["cdrn-rl", "nbc-rl", "nlb-rl"])
def test_a_class_that_comes_from_the_prior_alone_is_not_inferred(method):
    result = netlab.classify(chain(), method)
    state = result.estimate.last_step.inputs
    drifted = state.scores[state.nodes == 1000][0, 0]
    assert abs(drifted - 4 / 7) > 0.05
    assert inferred(result).max() < 30  # Far fewer hops than there are steps.


@pytest.mark.parametrize(
    ("method", "iterations"), [("wvrn-rl", 99), ("wvrn-ic", 50), ("belief", 5)]
)
def test_it_has_not_converged_while_the_labels_are_spreading(method, iterations):
    result = netlab.classify(chain(), method, iterations=iterations)
    longer = netlab.classify(chain(), method, iterations=3 * iterations)
    assert len(inferred(longer)) > len(inferred(result))
    assert not result.converged


def test_it_has_converged_once_their_influence_has_died_out():
    result = netlab.classify(chain(), "cdrn-rl")
    longer = netlab.classify(chain(), "cdrn-rl", iterations=300)
    assert result.converged
    assert (longer.no_evidence == result.no_evidence).all()


@pytest.mark.slow
@given(st.integers(0, 1000), st.integers(1, 4), st.sampled_from(CLASSIFIERS))
def test_relaxation_reaches_what_the_labels_moved_and_no_more_hops_than_steps(
    seed, steps, classifier
):
    name, variant = classifier
    network, known = planted(nodes=60, classes=2, degree=2.5, seed=seed)
    known[30:] = False
    result = netlab.classify(network, f"{name}-rl", known=known, iterations=steps, **variant)
    task = result.trial.task
    assert result.no_evidence[hops_from(task.adjacency, task.known) > steps].all()
    if len({label for _, label in literal.examples(task)}) < 2:
        return

    model = getattr(literal, name)(task, **variant)
    evidence = np.ones((60, 2))
    start = dict.fromkeys(task.unknown(task.reachable), task.prior)
    real, blind = (
        literal.relaxation_labeling(task, model, start, evidence, steps, 1, 0.99, known_say=say)
        for say in (None, task.prior)
    )
    moved = [i for i in start if np.abs(real[i] - blind[i]).sum() > 1e-3]
    assert not result.no_evidence[moved].any()


@pytest.mark.parametrize("method", ["wvrn-rl", "nbc-rl", "wvrn-gs", "belief", "harmonic", "mincut"])
def test_labels_that_cancel_out_are_evidence(method):
    result = netlab.classify(
        from_edges([(i, i + 1) for i in range(6)], ["a", "a", None, None, None, "b", "b"]), method
    )
    assert not result.no_evidence.any()


@pytest.mark.parametrize("method", ["wvrn-rl", "nbc-rl", "wvrn-gs", "belief", "identifiers"])
def test_an_edge_too_light_to_be_felt_brings_no_evidence(method):
    edges = [(0, 1), (2, 3), (3, 4, 1e-30), (4, 5), (5, 6), (4, 6)]
    result = netlab.classify(from_edges(edges, [*"aabb", None, None, None]), method)
    assert result.no_evidence[4:].all()


@pytest.mark.parametrize("method", ["cdi", "ica", "ica-tree"])
def test_features_are_evidence_far_from_the_labels_and_spread_to_neighbours(method):
    features = np.zeros((600, 2))
    features[[0, 1, 2, 3], 0] = features[[4, 5, 6, 300], 1] = 1
    result = netlab.classify(chain(600, features=features), method)
    assert not result.no_evidence[299:302].any()
    assert result.no_evidence[500:].all()


@pytest.mark.parametrize("relational", ["cdrn", "nlb", DecisionTreeClassifier()], ids=str)
@pytest.mark.parametrize("inference", ["rl", "ic", "gs", "none"])
@pytest.mark.parametrize("taught", [[], [(0, 1)]], ids=["no class", "one class"])
def test_a_classifier_that_could_not_learn_gives_no_evidence(relational, inference, taught):
    network = from_edges([*taught, (1, 3), (2, 4), (3, 4)], ["a", "a", "b", None, None])
    result = netlab.classify(network, ("prior", relational, inference), iterations=20)
    assert result.no_evidence[3:].all()


def test_the_gaussian_field_owns_up_when_its_steps_run_out(monkeypatch):
    assert not netlab.classify(chain(200), "harmonic").no_evidence.any()
    monkeypatch.setattr(harmonic, "_MOST_STEPS", 50)
    result = netlab.classify(chain(200), "harmonic")
    assert (result.converged, inferred(result).max()) == (False, 56)


def test_a_node_that_no_cut_wins_has_no_evidence():
    star = from_edges([(node, 9) for node in range(9)], [*"abcdefghi", None])
    assert netlab.classify(star, "mincut").no_evidence[9]


@pytest.mark.parametrize("method", names.METHODS)
def test_one_known_class_is_no_evidence(method):
    network, known = planted()
    result = netlab.classify(network, method, known=known & (network.labels.codes == 0))
    assert (result.no_evidence == ~result.known).all()
