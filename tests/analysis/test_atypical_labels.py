"""The estimate and auto's confidence, where random folds would promise far too much."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import netlab
from benchmarks import labellings
from netlab import Network
from netlab.datasets.synthetic import generate
from tests.networks import awkward_networks


def whole_households(rng, signal=None):
    return labellings.households(rng, signal=signal), np.arange(3000) < 600


def corner(rng):
    rows, columns = np.divmod(np.arange(3600), 60)
    graph = labellings.graph_of(labellings.grid(rng, side=60, patch=10))
    network = netlab.Network.from_scipy(graph, (rows // 12 + columns // 12) % 2)
    return network, (rows < 17) & (columns < 17)


def linked_nodes_only(rng):
    return labellings.half_isolated(rng), (np.arange(3000) < 1500) & (rng.random(3000) < 0.3)


def oldest(rng):
    """Only the old are labelled, and the class goes with age."""
    age = rng.normal(45, 15, 3000)
    graph = labellings.graph_of(generate(3000, 2, 6, 0.5, None))
    retired = age + rng.normal(0, 8, 3000) > 55
    return netlab.Network.from_scipy(graph, retired, age[:, None]), age > 62


CASES = {
    "households": whole_households,
    "households with a useless feature": lambda rng: whole_households(rng, signal=0),
    "a corner": corner,
    "half isolated": linked_nodes_only,
}


def assert_honest(result, within):
    check = netlab.assess(result)
    low, high = check.interval
    assert not check.typical
    assert check.outlook.at_random.right.mean() > result.scores.accuracy + 0.1
    assert check.accuracy == pytest.approx(result.scores.accuracy, abs=within)
    assert low < result.scores.accuracy < high


def assert_calibrated(result):
    confidence = result.confidence[result.trial.test]
    right = (result.codes == result.trial.network.labels.codes)[result.trial.test]
    assert confidence.mean() == pytest.approx(right.mean(), abs=0.1)
    assert right[confidence > 0.9].sum() >= 0.8 * (confidence > 0.9).sum()


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("method", ["auto", "wvrn-rl"])
def test_the_estimate_holds(case, method):
    network, known = CASES[case](np.random.default_rng(0))
    result = netlab.classify(network, method, known=known)
    assert_honest(result, within=0.1)
    if method == "auto":
        assert_calibrated(result)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "labelling"), [("facebook", "crawled"), ("wiki", "high-degree")])
def test_it_holds_on_public_networks(shared, name, labelling):
    network = netlab.load(shared / "data" / "networks" / f"{name}.npz")
    known = labellings.LABELLINGS[labelling](network, np.random.default_rng(0))
    result = netlab.classify(network, known=known)
    assert_honest(result, within=0.2)
    assert_calibrated(result)


def test_a_useless_feature_is_no_evidence_and_a_useful_one_is():
    useless, useful = (
        netlab.classify(network, known=known)
        for network, known in (whole_households(np.random.default_rng(0), s) for s in (0, 1))
    )
    assert useless.no_evidence.sum() == 2400
    assert not netlab.assess(useless).links_help
    assert not useful.no_evidence.any()
    assert useful.scores.accuracy > 0.7


def test_it_says_how_the_labelled_nodes_differ_and_what_is_beyond_any_check():
    network, known = corner(np.random.default_rng(0))
    check = netlab.assess(netlab.classify(network, "wvrn-rl", known=known))
    assert "they lie close together" in str(check)
    assert check.unchecked > 0.8
    assert f"{check.unchecked:.0%} of the nodes to predict lie beyond any check" in str(check)


def test_features_are_compared_even_for_a_method_that_reads_none():
    network, known = oldest(np.random.default_rng(0))
    result = netlab.classify(network, "wvrn-rl", known=known)
    check = netlab.assess(result)
    assert "differ in their features, most in 'feature 1'" in check.basis()
    assert check.outlook.at_random.right.mean() > 0.9
    assert check.accuracy < 0.6
    assert "overstates" in check.overconfidence()


def test_auto_follows_a_strong_trend_beyond_the_labelled_range():
    network, known = oldest(np.random.default_rng(0))
    assert netlab.classify(network, known=known).scores.accuracy > 0.7


@pytest.mark.parametrize("seed", range(4))
def test_labels_that_are_pure_noise_leave_auto_unsure(seed):
    rng = np.random.default_rng(seed)
    network = generate(3000, seed=seed)
    noise = rng.integers(2, size=3000)
    network = netlab.Network.from_scipy(
        labellings.graph_of(network), noise, network.features.values
    )
    result = netlab.classify(network, ratio=0.05)
    assert_calibrated(result)
    assert result.confidence[result.trial.test].max() < 0.9


@pytest.mark.parametrize("method", ["auto", "wvrn-rl"])
def test_one_known_class_gets_no_accuracy(method):
    network = generate(300)
    check = netlab.assess(netlab.classify(network, method, known=network.labels.codes == 0))
    assert (check.accuracy, check.interval, check.links_help) == (None, None, False)
    assert "members of the list are hidden" in str(check)


@pytest.mark.parametrize("method", ["auto", "nlb-rl"])
def test_the_labels_to_predict_do_not_reach_the_estimate(method):
    network, known = linked_nodes_only(np.random.default_rng(0))
    codes = network.labels.codes
    scrambled = netlab.Network.from_scipy(
        labellings.graph_of(network), np.where(known, codes, np.roll(codes, 1))
    )
    one, other = (
        netlab.assess(netlab.classify(each, method, known=known)) for each in (network, scrambled)
    )
    assert (one.accuracy, one.interval, str(one)) == (other.accuracy, other.interval, str(other))


@given(awkward_networks(), st.sampled_from(["auto", "wvrn-rl", "nbc-ic"]))
def test_any_network_gets_an_estimate_within_its_interval_or_a_reason(network, method):
    check = netlab.assess(netlab.classify(network, method))
    if check.accuracy is None:
        assert check.rare is not None or "cannot be estimated" in str(check)
    else:
        assert 0 <= check.interval[0] <= check.accuracy + 1e-9
        assert check.accuracy - 1e-9 <= check.interval[1] <= 1


def families(rng, columns):
    """120 whole families of 600 are labelled, and the edges have nothing to do with them."""
    family = np.repeat(np.arange(600), 5)
    truth = rng.integers(3, size=600)[family]
    known = np.isin(family, rng.choice(600, 120, replace=False))
    nodes = pd.DataFrame({"id": range(3000), "label": np.where(known, truth, None)})
    edges = pd.DataFrame(rng.integers(3000, size=(6000, 2)), columns=["source", "target"])
    return Network.from_pandas(nodes.assign(**columns(family)), edges, "label"), truth, known


@pytest.mark.parametrize(
    "columns",
    [
        lambda family: {"surname": [f"name{each}" for each in family]},
        lambda family: {
            f"v{seed}": np.random.default_rng(seed).normal(size=600)[family] for seed in range(12)
        },
    ],
    ids=["a name", "numbers"],
)
def test_features_that_only_find_a_twin_promise_nothing(columns):
    network, truth, known = families(np.random.default_rng(0), columns)
    result = netlab.classify(network)
    accuracy = np.mean(result.labels[~known] == truth[~known])
    assert netlab.assess(result).accuracy == pytest.approx(accuracy, abs=0.12)
    assert result.confidence[~known].mean() < accuracy + 0.15


def test_labels_on_the_clear_cases_alone_are_not_typical():
    rng = np.random.default_rng(0)
    truth = rng.normal(size=1000)
    sign = truth + rng.normal(size=1000)
    labels = np.where(abs(sign) > 1.8, truth > 0, None)
    network = Network.from_scipy(np.zeros((1000, 1000)), labels, sign[:, None])
    check = netlab.assess(netlab.classify(network, "content"))
    assert (check.typical, check.unchecked > 0.9, check.accuracy < 0.75) == (False, True, True)


def test_whether_labels_are_typical_does_not_depend_on_the_method():
    network = netlab.load("department")
    for seed in range(5):
        results = [netlab.classify(network, m, ratio=0.3, seed=seed) for m in ("auto", "wvrn-rl")]
        assert len({netlab.assess(result).typical for result in results}) == 1


def test_there_is_no_estimate_from_two_labels_a_class():
    check = netlab.assess(netlab.classify(netlab.load("aarhus"), ratio=0.3))
    assert (check.accuracy, check.interval) == (None, None)
    assert "fewer than 3 labels a class" in str(check)


def test_auto_only_guesses_at_the_far_end_of_a_chain():
    network = Network.from_scipy(np.eye(500, k=1), [*"aaaaaabbbb", *[None] * 490])
    result = netlab.classify(network)
    assert result.confidence[499] < 0.6 < result.confidence[10]
