"""What every method promises."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import RandomForestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

import netlab
from netlab.graph.labels import Labels
from netlab.methods import names
from netlab.methods.part_registry import INFERENCE, LOCAL
from tests.networks import awkward_networks, from_edges, planted

each_method = pytest.mark.parametrize("method", names.METHODS)


def scrambled(network, known, seed=0):
    """The hidden labels replaced at random, one of them by a class that no known node has."""
    values = np.array(network.classes, object)[network.labels.codes]
    values[~known] = np.random.default_rng(seed).choice(network.classes, (~known).sum())
    values[np.flatnonzero(~known)[0]] = "zz"
    return replace(network, label_columns={network.label: Labels.from_values(values)})


@each_method
def test_scrambling_the_hidden_labels_changes_nothing(method):
    network, known = planted(nodes=60)
    honest = netlab.classify(network, method, known=known)
    other = netlab.classify(scrambled(network, known), method, known=known)
    assert (other.probabilities[:, :-1] == honest.probabilities).all()
    assert (other.labels == honest.labels).all()


@each_method
def test_it_beats_guessing_where_links_and_content_both_tell(method):
    network, known = planted(nodes=300, degree=8, homophily=0.85)
    scores = netlab.classify(network, method, known=known).scores
    assert scores.accuracy > scores.base_rate + 0.2


@given(awkward_networks(), st.sampled_from(names.METHODS), st.sampled_from([None, *LOCAL]))
def test_any_network_gets_probabilities_and_keeps_its_known_labels(network, method, lc):
    result = netlab.classify(network, method, lc=lc, iterations=20, burn_in=2, record=True)
    if result.association:
        assert np.isfinite(result.association.scores).all()
        assert np.isnan(result.confidence).tolist() == (~network.labelled).tolist()
        return
    assert result.probabilities.min() >= 0
    assert result.probabilities.sum(axis=1) == pytest.approx(1)
    assert result.confidence == pytest.approx(result.probabilities.max(axis=1), abs=1e-5)
    assert (result.codes == network.labels.codes)[network.labelled].all()
    assert result.history.probabilities[-1] == pytest.approx(result.probabilities, abs=1e-6)


@pytest.mark.parametrize("lc", LOCAL)
@pytest.mark.parametrize("method", names.TWELVE)
def test_every_local_classifier_combines_with_every_configuration(method, lc):
    network, known = planted(nodes=200, degree=8, homophily=0.9)
    result = netlab.classify(network, method, known=known, lc=lc, iterations=50, burn_in=10)
    assert result.scores.accuracy > 0.6


@pytest.mark.parametrize("method", names.TWELVE)
def test_a_node_with_no_path_to_a_label_gets_the_prior_and_a_mark(method):
    network = from_edges([(0, 1), (1, 2), (2, 3), (4, 5)], ["b", "b", "a", None, None, None, None])
    frame = netlab.classify(network, method).to_frame()
    assert frame["source"].tolist() == ["known"] * 3 + ["inferred"] + ["no evidence"] * 3
    assert frame["p_b"][4:].tolist() == pytest.approx([2 / 3] * 3)


def test_features_are_evidence_where_links_are_not():
    features = np.array([[1, 0], [1, 0], [0, 1], [0, 1], [0, 0]])
    network = from_edges([(0, 1)], ["a", "a", "b", None, None], features)
    result = netlab.classify(network, "cdi")
    assert result.labels[3] == "b"
    assert result.no_evidence.tolist() == [False] * 4 + [True]


@pytest.mark.parametrize("method", ["wvrn-rl", "wvrn-ic", "wvrn-none"])
def test_ties_go_to_the_larger_class_and_then_to_the_first_by_name(method):
    edges = [(0, 2), (1, 2)]
    assert netlab.classify(from_edges(edges, ["z", "a", None, "z"]), method).labels[2] == "z"
    assert netlab.classify(from_edges(edges, ["z", "a", None]), method).labels[2] == "a"


def test_a_seed_fixes_the_result_and_recording_does_not_change_it():
    network, known = planted()
    first, again, other = (
        netlab.classify(network, "nlb-gs", known=known, seed=seed, record=record).probabilities
        for seed, record in [(1, False), (1, True), (2, False)]
    )
    assert (first == again).all()
    assert (first != other).any()


def test_relaxation_reports_the_oscillation_that_damping_cures():
    network = from_edges([(0, 2, 0.01), (2, 3), (1, 4)], ["a", "b", None, None, None])
    start = np.array([[1, 0], [0, 1], [1, 0], [0, 1], [0, 1]])
    wild, damped = (
        netlab.classify(network, (start, "wvrn", "rl"), evidence=False, decay=decay)
        for decay in (1, 0.95)
    )
    assert (wild.converged, damped.converged) == (False, True)


def test_content_is_forgotten_unless_it_is_kept_as_evidence():
    network, known = planted(nodes=200, degree=8)
    plain, forgotten, kept = (
        netlab.classify(network, "wvrn-rl", known=known, **settings).probabilities
        for settings in ({}, {"lc": "logistic", "evidence": False}, {"lc": "logistic"})
    )
    assert np.abs(forgotten - plain).mean() < 0.002 < 0.05 < np.abs(kept - plain).mean()


def test_cdi_is_nbc_with_naive_bayes_as_evidence():
    network, known = planted()
    parts = netlab.classify(network, "nbc-rl", known=known, lc="naive-bayes", evidence=True)
    assert (netlab.classify(network, "cdi", known=known).probabilities == parts.probabilities).all()


@pytest.mark.parametrize(
    "estimator",
    [
        GaussianNB(),
        LinearSVC(),
        RandomForestClassifier(5),
        make_pipeline(StandardScaler(), LinearSVC()),
    ],
    ids=lambda estimator: type(estimator).__name__,
)
@pytest.mark.parametrize("inference", INFERENCE)
def test_any_scikit_learn_classifier_can_be_either_part(estimator, inference):
    network, known = planted(nodes=150, degree=8, homophily=0.9)
    method = netlab.assemble(estimator, estimator, inference, iterations=8, burn_in=2)
    first, again = (netlab.classify(network, method, known=known) for _ in range(2))
    assert first.scores.accuracy > 0.55
    assert (first.probabilities == again.probabilities).all()
    assert not hasattr(estimator, "classes_")


def test_a_relational_classifier_of_ones_own():
    class Contrary:
        reads_features = False

        def train(self, task, rng):
            return self

        def predict(self, class_vectors, nodes):
            return class_vectors[:, ::-1]

    network = from_edges([(0, 1), (1, 2), (3, 4)], ["a", None, None, "b", None])
    assert netlab.classify(network, ("none", Contrary(), "ic")).labels.tolist() == list("ababa")


@pytest.mark.parametrize("kind", ["binary", "counts", "measurements"])
def test_naive_bayes_suits_itself_to_the_features(kind):
    rng = np.random.default_rng(0)
    labels = np.arange(200) % 2
    typical = np.arange(20) % 2 == labels[:, None]
    features = {
        "binary": rng.random((200, 20)) < 0.2 + 0.5 * typical,
        "counts": rng.poisson(0.3 + 1.5 * typical),
        "measurements": rng.normal(-500 + typical) * np.geomspace(1e-3, 1e3, 20),
    }[kind]
    network = netlab.Network.from_scipy(np.zeros((200, 200)), labels, features)
    assert netlab.classify(network, "content", lc="naive-bayes", ratio=0.5).scores.accuracy > 0.9


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"method": "wvrn-xx"}, "no method 'wvrn-xx'"),
        ({"lc": "oracle"}, "no local classifier 'oracle'"),
        ({"method": "ica"}, "this network has none"),
        ({"method": GaussianNB()}, "GaussianNB is not a method"),
        ({"known": [1, 0, 0]}, "one True or False"),
        ({"known": np.ones(3, bool)}, "have no label: '2'"),
        ({"known": np.zeros(3, bool)}, "No label is known"),
        ({"known": np.ones(3, bool), "ratio": 0.5}, "not both"),
        ({"edges": "cites"}, "no edge type 'cites'"),
        ({"decay": 2}, "decay cannot be 2"),
        ({"dekay": 1}, "no setting 'dekay'"),
        ({"record": [9]}, "record takes"),
        ({"derive": "bogus:1"}, "no edge type"),
        ({"method": ("prior", GaussianNB, "rl")}, "not an instance"),
        ({"method": (np.ones((2, 2)), "wvrn", "rl")}, "one row a node"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(arguments, message):
    with pytest.raises(netlab.NetlabError, match=message):
        netlab.classify(from_edges([(0, 1), (1, 2)], ["a", "b", None]), **arguments)


def test_a_setting_that_the_method_has_no_use_for_is_pointed_out():
    network, known = planted()
    assert netlab.classify(network, known=known, decay=0.5).remarks == (
        "This method has no use for 'decay'",
    )
    assert netlab.classify(network, "wvrn-rl", known=known, decay=0.5).remarks == ()


def test_a_series_is_matched_by_id():
    labels = pd.Series({"c": "z", "b": None, "a": "x"})
    network = netlab.Network.from_scipy(np.zeros((3, 3)), labels, ids=list("abc"))
    assert netlab.classify(network, known=pd.Series({"c": True, "a": False})).labels.tolist() == [
        None,
        None,
        "z",
    ]
    assert network.labels.codes.tolist() == [0, -1, 1]


def test_naive_bayes_learns_from_few_examples_of_many_rare_words(benchmarks):
    assert netlab.classify(netlab.load("cora"), "cdi", ratio=0.1).scores.accuracy > 0.7
