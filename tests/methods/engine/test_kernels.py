"""Each compiled loop against the paper's pseudo-code, and against closed forms."""

import itertools

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import netlab
from netlab.experiment.trial import Stream
from netlab.methods.engine import updates
from netlab.methods.part_registry import LOCAL
from tests.methods import literal
from tests.networks import from_edges, planted

CLASSIFIERS = [
    ("wvrn", {}),
    ("nbc", {}),
    *[("cdrn", {"similarity": name}) for name in ("dot", "cosine", "l1", "l2")],
    *[("nlb", {"aggregate": name}) for name in ("normalised", "count", "mode", "exists")],
]
each_classifier = pytest.mark.parametrize(("name", "variant"), CLASSIFIERS, ids=str)
each_start = pytest.mark.parametrize(
    ("lc", "classes"), [("none", 3), ("prior", 11), ("logistic", 2)]
)
each_side = pytest.mark.parametrize("edges", ["link", "out:link", "in:link"])


def run_both_ways(name, variant, inference, lc, classes, **settings):
    directed = settings["edges"] != "link"
    network, known = planted(nodes=30 + 3 * classes, classes=classes, degree=5, directed=directed)
    result = netlab.classify(
        network, f"{name}-{inference}", known=known, lc=lc, **variant, **settings
    )
    task = result.trial.task
    rng = Stream.METHOD.generator(result.trial.settings)
    local = LOCAL[lc].build(None).estimate(task, rng)
    local = np.broadcast_to(local, (len(task), classes))
    nodes = np.flatnonzero(~known & (task.reachable | (lc == "logistic")))
    start = {i: local[i] if local[i].any() else None for i in nodes}
    evidence = local / task.prior if lc == "logistic" else np.ones_like(local)
    return result, (task, getattr(literal, name)(task, **variant), start, evidence), nodes, rng


def assert_same(result, expected):
    task = result.trial.task
    assert result.no_evidence[list(expected)].mean() < 0.25
    for node, probabilities in expected.items():
        wanted = task.prior if probabilities is None or result.no_evidence[node] else probabilities
        assert result.probabilities[node, task.positions] == pytest.approx(wanted, abs=2e-4)


@each_classifier
@each_start
@each_side
def test_relaxation_labeling_follows_table_4(name, variant, lc, classes, edges):
    settings = {"iterations": 6, "damping": 0.2, "decay": 0.9, "edges": edges}
    result, given, _, _ = run_both_ways(name, variant, "rl", lc, classes, **settings)
    assert_same(result, literal.relaxation_labeling(*given, steps=6, beta=0.8, decay=0.9))


@each_classifier
@each_start
@each_side
def test_iterative_classification_follows_table_5(name, variant, lc, classes, edges):
    result, given, nodes, rng = run_both_ways(
        name, variant, "ic", lc, classes, iterations=30, edges=edges
    )
    estimates, sweeps = literal.iterative_classification(*given, rng.permutation(nodes), 30)
    assert result.iterations == sweeps
    assert_same(result, estimates)


@each_classifier
@each_start
@each_side
def test_gibbs_sampling_follows_table_3(name, variant, lc, classes, edges):
    result, given, nodes, rng = run_both_ways(
        name, variant, "gs", lc, classes, iterations=6, burn_in=2, edges=edges
    )
    assert_same(result, literal.gibbs_sampling(*given, rng.permutation(nodes), rng, 2, 6))


@pytest.mark.parametrize("name", ["wvrn", "nbc"])
def test_gibbs_reaches_the_stationary_distribution_of_its_sweep(name):
    among_known = [(0, 1), (2, 3), (1, 3, 0.3)]
    edges = [*among_known, (0, 4, 2), (4, 5), (5, 6), (4, 6, 0.5), (6, 2, 1.5), (5, 1)]
    network = from_edges(edges, ["a", "a", "b", "b", None, None, None])
    result = netlab.classify(network, f"{name}-gs", iterations=100_000)
    task = result.trial.task
    free = [4, 5, 6]
    classifier = getattr(literal, name)(task)
    one_hot = np.eye(2)
    states = list(itertools.product(range(2), repeat=3))
    sweep = np.eye(8)
    for node in Stream.METHOD.generator(result.trial.settings).permutation(free):
        step = np.zeros((8, 8))
        for row, labels in enumerate(states):
            state = literal.known_state(task) | dict(zip(free, one_hot[list(labels)], strict=True))
            for c, p in enumerate(literal.apply(classifier, task, state, node, np.ones((7, 2)))):
                after = tuple(
                    c if i == node else label for i, label in zip(free, labels, strict=True)
                )
                step[row, states.index(after)] = p
        sweep = sweep @ step
    stationary = np.linalg.matrix_power(sweep, 4096)[0]
    assert result.probabilities[free, 1] == pytest.approx(stationary @ states, abs=0.01)
    assert result.converged


def test_several_chains_pool_their_counts():
    network, known = planted()
    one = netlab.classify(network, "wvrn-gs", known=known, iterations=6000)
    three = netlab.classify(network, "wvrn-gs", known=known, chains=3, record=True)
    assert three.iterations == 6600
    assert three.probabilities == pytest.approx(one.probabilities, abs=0.08)
    assert three.history.probabilities[-2] == pytest.approx(three.probabilities, abs=0.03)


@pytest.mark.parametrize("method", ["wvrn-rl", "nbc-rl"])
def test_threads_do_not_change_the_result(method, monkeypatch):
    network, known = planted(nodes=300)
    alone = netlab.classify(network, method, known=known)
    monkeypatch.setattr(updates, "_EDGES_A_THREAD", 10)
    monkeypatch.setattr(updates, "THREADS", 3)
    threaded = netlab.classify(network, method, known=known)
    assert (threaded.probabilities == alone.probabilities).all()


def test_an_estimator_in_batches_equals_the_same_model_in_the_kernel():
    network, known = planted(nodes=80)
    compiled = netlab.classify(network, "nlb-rl", known=known, lc="naive-bayes")
    parts = ("naive-bayes", LogisticRegression(C=10, max_iter=500), "rl")
    batched = netlab.classify(network, parts, known=known)
    assert batched.probabilities == pytest.approx(compiled.probabilities, abs=1e-3)


def test_batches_of_one_colour_end_at_a_fixed_point_of_the_classifier():
    network, known = planted(nodes=80)
    result = netlab.classify(
        network, ("none", LogisticRegression(C=10, max_iter=500), "ic"), known=known
    )
    task = result.trial.task
    state = dict(enumerate(np.eye(3)[result.codes][:, task.positions]))
    classifier = literal.nlb(task, "normalised")
    inferred = np.flatnonzero(~known & task.reachable)
    assert result.converged
    assert_same(result, {i: classifier(literal.heard(task, state, i)) for i in inferred})
