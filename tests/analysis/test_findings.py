import numpy as np
import pandas as pd
import pytest

import netlab
from netlab.analysis import findings


def test_a_label_hidden_by_hand_is_not_passed_off_as_a_test():
    network = netlab.Network.from_scipy(
        [[0, 1, 0, 0], [1, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 0]], ["a", "a", None, "b"]
    )
    assert findings.outcome(netlab.classify(network, "wvrn-rl", typed=["1="])) == (
        "From 2 known labels, wvRN-RL predicts the 2 nodes without one. "
        "Of the 1 that you hid, it gets 1 right."
    )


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
        "From 2 known labels, Gaussian field gets 50.0% right and wvRN-once, uniform 75.0%. "
        "The base rate is 50.0%. They disagree on 1 node."
    )


def test_the_caveats_count_the_nodes_without_evidence_and_say_if_it_converged(chain):
    assert findings.caveats(chain("wvrn-rl", iterations=2)) == [
        "Not yet converged after 2 iterations",
        "1 node had no evidence and got the class prior",
    ]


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
    return pd.DataFrame(rows, columns=columns.split()).assign(base_rate=0.25)


def test_a_comparison_passes_over_a_method_that_ran_on_fewer_networks():
    rows = study(
        "network method ratio accuracy",
        ("one", "wvrn-rl", 0.1, 0.6),
        ("two", "wvrn-rl", 0.1, 0.8),
        ("one", "nlb-ic", 0.1, 0.5),
        ("two", "nlb-ic", 0.1, 0.5),
        ("one", "ica", 0.1, 0.99),
    )
    assert findings.comparison(rows) == (
        "With 10% of the labels, wvRN-RL is best, at 70.0%. The base rate is 25.0%. "
        "These are means over the networks."
    )


def test_the_cost_of_noise_names_the_largest_fall_and_the_best_method_after_it():
    links = [("wvrn-rl", 0, 0.9), ("wvrn-rl", 0.4, 0.5), ("ica", 0, 0.8), ("ica", 0.4, 0.7)]
    labels = [("wvrn-rl", 0, 0.9), ("wvrn-rl", 0.4, 0.8)]
    studies = {
        "label_noise": study("method label_noise accuracy", *labels),
        "link_noise": study("method link_noise accuracy", *links),
    }
    assert findings.cost_of_noise(studies) == (
        "40% link noise costs most: wvRN-RL goes from 90.0% to 50.0%. ICA is then best, at 70.0%. "
        "The base rate is 25.0%."
    )


def test_the_strategies_are_ranked_once_all_labels_are_bought():
    bought = [("Random", 2, 0.9), ("Random", 20, 0.6), ("Suggested", 20, 0.7)]
    assert findings.labels_bought(study("strategy known accuracy", *bought)) == (
        "With 20 labels: suggested 70.0%, random 60.0%. The base rate is 25.0%."
    )
