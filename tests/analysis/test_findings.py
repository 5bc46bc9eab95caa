import numpy as np
import pandas as pd
import pytest

import netlab
from netlab.analysis import findings
from netlab.analysis.leads import TALLY, tally
from tests.networks import from_edges


def test_a_label_hidden_by_hand_is_not_passed_off_as_a_test():
    network = netlab.Network.from_scipy(
        [[0, 1, 0, 0], [1, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 0]], ["a", "a", None, "b"]
    )
    assert findings.outcome(netlab.classify(network, "wvrn-rl", typed=["1="])) == (
        "From 2 known labels, wvRN-RL predicts the 2 nodes without one. "
        "Of the 1 that you hid, it gets 1 right."
    )
    pair = [netlab.classify(network, method, typed=["1="]) for method in ("wvrn-rl", "wvrn-ic")]
    assert findings.outcome(*pair).endswith("Of the 1 that you hid, they get 1 and 1 right.")


@pytest.fixture
def chain():
    """a - a - a - b - b, and one b alone. Only the two ends of the chain are shown."""
    network = netlab.Network.from_scipy(np.diag([1, 1, 3, 1, 0], k=1), list("aaabbb"))
    known = np.array([True, False, False, False, True, False])
    return lambda method, **settings: netlab.classify(network, method, known=known, **settings)


def test_the_outcome_has_the_accuracy_beside_the_base_rate(chain):
    assert findings.outcome(chain("harmonic")) == (
        "From 2 known labels, Gaussian field gets 50.0% of the 4 hidden ones right. "
        "The base rate is 50.0%."
    )


def test_a_rival_is_named_with_what_sets_it_apart(chain):
    assert findings.outcome(chain("harmonic"), chain("wvrn-none", lc="uniform")) == (
        "From 2 known labels, Gaussian field gets 50.0% right and "
        "wvRN-once (local classifier: Uniform) 75.0%. "
        "The base rate is 50.0%. They disagree on 1 node."
    )


def test_the_caveats_count_the_nodes_without_evidence_and_say_if_it_converged(chain):
    assert findings.caveats(chain("wvrn-rl", iterations=2)) == [
        "Not yet converged after 2 iterations",
        "1 node had no evidence and got the class prior",
    ]


def test_a_run_that_converged_needs_no_caveat(chain):
    assert findings.caveats(chain("wvrn-rl")) == ["1 node had no evidence and got the class prior"]


def test_each_of_a_pair_has_its_own_caveats(chain):
    assert findings.caveats(chain("wvrn-rl", iterations=2), chain("wvrn-rl", iterations=3)) == [
        "1 node had no evidence and got the class prior",
        "wvRN-RL (iterations 2): Not yet converged after 2 iterations",
        "wvRN-RL (iterations 3): Not yet converged after 3 iterations",
    ]


def test_a_classifier_that_learns_says_when_it_had_nothing_to_learn_from(chain):
    assert findings.caveats(chain("nlb-ic"))[0].startswith("No two known nodes are linked")


@pytest.mark.parametrize("method", ["nlb-rl", "nbc-ic", "cdrn-gs", "wvrn-rl"])
def test_a_classifier_that_learns_says_when_it_had_one_class_to_learn_from(method):
    network = from_edges([(0, 1), (1, 2), (2, 3)], ["a", "a", None, "b"])
    said = " ".join(findings.caveats(netlab.classify(network, method)))
    assert ("Only known nodes of 'a' have a known neighbour" in said) == (method != "wvrn-rl")


def test_the_overview_counts_nodes_edges_classes_and_features():
    nodes = pd.DataFrame({"id": list("abc"), "class": ["x", "y", None], "age": [1.5, 2.5, 4.0]})
    edges = pd.DataFrame({"source": ["a", "b"], "target": ["b", "c"], "type": ["mail", "call"]})
    network = netlab.Network.from_pandas(nodes, edges)
    assert findings.overview(network) == (
        "3 nodes and 2 edges of 2 types. The label 'class' has 2 classes; "
        "2 nodes have it and 1 do not."
    )
    assert findings.feature_overview(network) == "1 feature, from the numeric 'age'."


def study(columns, *rows):
    """Each row ends with its accuracy in each run."""
    table = pd.DataFrame(rows, columns=[*columns.split(), "accuracy"]).explode("accuracy")
    run = table.groupby(level=0).cumcount()
    table = table.astype({"accuracy": float}).assign(run=run, base_rate=0.25)
    truth = np.arange(10_000) % 4
    predictions = (
        np.where(np.arange(10_000) < 10_000 * each, truth, -1) for each in table["accuracy"]
    )
    table[TALLY] = [tally(truth, predicted, truth >= 0) for predicted in predictions]
    return table.assign(network=table.get("network", "n")).reset_index(drop=True)


def test_a_comparison_passes_over_a_method_that_ran_on_fewer_networks():
    rows = study(
        "network method ratio",
        ("one", "wvrn-rl", 0.1, [0.59, 0.6, 0.61]),
        ("two", "wvrn-rl", 0.1, [0.8, 0.8, 0.8]),
        ("one", "nlb-ic", 0.1, [0.5, 0.5, 0.5]),
        ("two", "nlb-ic", 0.1, [0.5, 0.5, 0.5]),
        ("one", "ica", 0.1, [0.99, 0.99, 0.99]),
    )
    assert findings.comparison(rows) == (
        "With 10% of the labels, wvRN-RL is best of these, at 70.0%, against a base rate of 25.0%. "
        "These are means over the networks."
    )


@pytest.mark.parametrize(
    ("vote", "learned", "said"),
    [
        (
            [0.6, 0.7, 0.8],
            [0.7, 0.6, 0.77],
            "wvRN-RL (70.0%) and nLB-IC (69.0%) tie for best of these",
        ),
        ([0.6, 0.7, 0.8], [0.59, 0.689, 0.791], "wvRN-RL is best of these, at 70.0%"),
        ([0.7, 0.7], [0.7, 0.7], "wvRN-RL (70.0%) and nLB-IC (70.0%) tie for best of these"),
    ],
)
def test_a_method_is_best_only_if_its_lead_holds_from_run_to_run(vote, learned, said):
    rows = study("method", ("wvrn-rl", vote), ("nlb-ic", learned)).assign(ratio=0.1)
    assert findings.comparison(rows) == (
        f"With 10% of the labels, {said}, against a base rate of 25.0%."
    )


def test_no_method_is_best_under_the_base_rate_and_each_ratio_has_its_own():
    rows = study(
        "method ratio",
        ("wvrn-rl", 0.1, [0.2]),
        ("nlb-ic", 0.1, [0.1]),
        ("wvrn-rl", 0.9, [0.8]),
        ("nlb-ic", 0.9, [0.5]),
    )
    rows.loc[rows["ratio"] == 0.9, "base_rate"] = 0.3
    assert findings.comparison(rows) == (
        "With 10% of the labels, none of these clearly beats the base rate of 25.0%: "
        "wvRN-RL gets most, 20.0%. "
        "With 90% of the labels, wvRN-RL is best of these, at 80.0%, against a base rate of 30.0%. "
        "One run cannot show how other splits would differ."
    )


def noise_studies(after_links, after_labels):
    clean = ("wvrn-rl", 0, [0.9] * 3)
    steady = [("ica", 0, [0.7] * 3), ("ica", 0.4, [0.7] * 3)]
    return {
        "label_noise": study("method label_noise", clean, ("wvrn-rl", 0.4, after_labels)),
        "link_noise": study("method link_noise", clean, ("wvrn-rl", 0.4, after_links), *steady),
    }


def test_the_cost_of_noise_names_the_largest_fall_and_the_best_method_after_it():
    assert findings.cost_of_noise(noise_studies([0.49, 0.5, 0.51], [0.8] * 3)) == (
        "40% link noise costs most: wvRN-RL goes from 90.0% to 50.0%. "
        "With that noise, ICA is best of these, at 70.0%, against a base rate of 25.0%."
    )


def test_no_noise_costs_most_on_a_difference_within_the_spread_of_the_runs():
    close = findings.cost_of_noise(noise_studies([0.45, 0.5, 0.55], [0.55, 0.5, 0.48]))
    assert close.startswith("The runs cannot tell which of 40% link noise and 40% label noise")
    slight = findings.cost_of_noise(noise_studies([0.95, 0.8, 0.9], [0.9] * 3))
    assert slight.startswith("Even the largest fall may be chance")


def test_the_strategies_are_ranked_once_all_labels_are_bought():
    early = ("Random", 2, [0.9, 0.9])
    bought = [early, ("Random", 20, [0.59, 0.61]), ("Suggested", 20, [0.69, 0.71])]
    assert findings.labels_bought(study("strategy known", *bought)) == (
        "With 20 labels, suggested is best of these, at 70.0%, against a base rate of 25.0%. "
        "Clearly behind: random (60.0%)."
    )
