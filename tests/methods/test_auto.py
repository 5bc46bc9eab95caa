import numpy as np
import pytest

import netlab
from netlab._basics.arrays import compact
from netlab.analysis.assessment import assess
from netlab.analysis.explanation import explain
from netlab.datasets.synthetic import generate
from netlab.graph.labels import Labels
from netlab.graph.task import Task
from netlab.methods.auto import Auto
from netlab.methods.auto.algebra import Matrix, ridge
from netlab.methods.validation import self_validate
from tests.networks import from_edges, planted


def mean_accuracy(network, method, ratio, **settings):
    return np.mean(
        [
            netlab.classify(network, method, ratio=ratio, run=run, **settings).scores.accuracy
            for run in (0, 3, 6)
        ]
    )


@pytest.mark.parametrize(
    ("network", "ratio", "rival"),
    [
        ({"homophily": 0.8, "signal": None}, 0.1, "wvrn-rl"),
        ({"classes": 40, "nodes": 800, "signal": None}, 0.2, "wvrn-rl"),
        ({"classes": 5, "signal": None, "degree": 8}, 0.001, "wvrn-rl"),
        ({"classes": 2, "homophily": 0, "signal": None}, 0.2, "nlb-rl"),
        ({"classes": 2, "homophily": 0.5, "signal": 0.4}, 0.2, "content"),
    ],
    ids=["homophily", "forty classes", "one label a class", "opposites", "no homophily"],
)
def test_auto_keeps_up_with_the_method_that_suits_the_network(network, ratio, rival):
    network = generate(**network)
    assert mean_accuracy(network, None, ratio) > mean_accuracy(network, rival, ratio) - 0.02


def test_with_nothing_to_learn_it_guesses_the_largest_class_and_says_so():
    rng = np.random.default_rng(0)
    network = netlab.Network.from_scipy(
        generate().edges["link"].adjacency, rng.random(500) < 0.2, rng.random((500, 30))
    )
    result = netlab.classify(network, ratio=0.3)
    assert result.scores.accuracy > result.scores.base_rate - 0.02
    assert not assess(result).links_help


def test_it_weighs_edge_types_and_tells_what_it_relied_on():
    good = generate(homophily=0.9, degree=4, signal=None)
    useless = generate(homophily=0.9, degree=30, signal=None)
    shuffle = np.random.default_rng(0).permutation(500)
    layers = {
        "good": good.edges["link"].adjacency,
        "useless": useless.edges["link"].adjacency[shuffle][:, shuffle],
    }
    network = netlab.Network.from_scipy(layers, good.labels.codes)
    result = netlab.classify(network, ratio=0.2)
    assert result.estimate.reliance.edge_types["good"] > 0.8
    assert result.scores.accuracy > mean_accuracy(network, "wvrn-rl", 0.2, edges="good") - 0.02

    node = np.flatnonzero(~result.known)[0]
    score = result.estimate.reliance.scores[node].max()
    assert sum(explain(result, node).experts.values()) == pytest.approx(score, abs=1e-3)


def test_its_confidence_and_its_own_estimate_are_near_its_accuracy():
    result = netlab.classify(generate(4000, homophily=0.6, signal=0.15), ratio=0.25)
    assert result.confidence[result.trial.test].mean() == pytest.approx(
        result.scores.accuracy, abs=0.03
    )
    assert result.estimate.outlook.accuracy == pytest.approx(result.scores.accuracy, abs=0.04)


def test_auto_is_the_default_unless_a_local_classifier_is_named():
    network, known = planted()
    assert netlab.classify(network, known=known).trial.settings.method == "auto"
    assert netlab.classify(network, known=known, lc="logistic").trial.settings.method == "wvrn-rl"


@pytest.mark.parametrize("density", [0.05, 0.5])
def test_ridge_by_conjugate_gradients_is_the_closed_form_in_each_view(density):
    rng = np.random.default_rng(0)
    values = rng.random((30, 40)) * (rng.random((30, 40)) < density) / 2
    known = (rng.random((30, 3, 1)) < 0.5).astype(np.float32)
    targets = known * rng.normal(size=(30, 3, 5)).astype(np.float32)
    matrix = Matrix(compact(values))
    fitted = ridge(lambda scores: matrix @ (matrix.T @ scores), targets, known, 1)
    kernel = values @ values.T
    for view in range(3):
        seen = known[:, view, 0] > 0
        exact = kernel[:, seen] @ np.linalg.solve(
            kernel[seen][:, seen] + np.eye(seen.sum()), targets[seen, view]
        )
        assert fitted[:, view] == pytest.approx(exact, abs=0.06)


def test_far_along_a_chain_the_nearest_label_decides():
    network = from_edges([(i, i + 1) for i in range(999)], ["a", *[None] * 998, "b"])
    assert netlab.classify(network).labels.tolist() == ["a"] * 500 + ["b"] * 500


def test_its_own_folds_and_further_runs_predict_every_known_node_that_is_asked_for():
    network, known = planted(nodes=120)
    task = netlab.classify(network, known=known).trial.task
    labels = task.labels.copy()
    labels[task.known[0]] = 3  # A class's only node is in none of auto's own folds.
    task = Task.of(task.layers, Labels((*task.classes, "alone"), labels), task.features)
    rows = self_validate(task, Auto(), task.known, np.random.default_rng(0))
    assert rows.nodes.tolist() == task.known.tolist()
    assert not rows.right[0]
    assert rows.right.mean() > 0.6
