"""auto and trees where the label follows a node's numbers, its position or its links' direction."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

import netlab
from netlab import Network
from netlab._basics.arrays import compact
from netlab._basics.errors import NetlabError
from netlab.datasets.synthetic import generate
from netlab.experiment.trial import prepare
from netlab.graph.task import Task
from netlab.methods.auto.measures import Measures
from netlab.methods.auto.views import Views
from netlab.methods.protocols import Source
from netlab.settings import Settings
from tests.networks import planted

SIZE = 600


def random_links(rng):
    """Directed links, of which some nodes send or get many more than others."""
    chances = rng.pareto(2, (2, SIZE)) + 0.3
    sources, targets = (rng.choice(SIZE, 5 * SIZE, p=each / each.sum()) for each in chances)
    links = sparse.csr_array((np.ones(5 * SIZE), (sources, targets)), shape=(SIZE, SIZE))
    return (links.toarray() > 0) & ~np.eye(SIZE, dtype=bool)


def two_columns_together(rng, links):
    values = rng.normal(size=(SIZE, 3))
    return (values[:, 0] > 0) ^ (values[:, 1] > 0), values


def a_band_of_a_skewed_amount(rng, links):
    amount = np.exp(rng.normal(0, 4, SIZE))
    return (amount > 0.1) & (amount < 10), amount[:, None]


def the_number_of_links(rng, links):
    degree = (links | links.T).sum(axis=1)
    return (degree > 4) & (degree < 10), None


def more_links_out_than_in(rng, links):
    return links.sum(axis=1) > links.sum(axis=0), None


def one_extreme_neighbour(rng, links):
    values = rng.random((SIZE, 2))
    return (links | links.T) @ (values[:, 0] > 0.92), values


@pytest.mark.parametrize("method", ["auto", "trees"])
@pytest.mark.parametrize(
    "rule",
    [
        two_columns_together,
        a_band_of_a_skewed_amount,
        the_number_of_links,
        more_links_out_than_in,
        one_extreme_neighbour,
    ],
)
def test_it_learns_a_label_that_follows(rule, method):
    rng = np.random.default_rng(0)
    links = random_links(rng)
    scores = netlab.classify(Network.from_scipy(links, *rule(rng, links)), method, ratio=0.6).scores
    assert scores.base_rate < 0.65
    assert scores.accuracy > 0.9


def test_a_blank_is_evidence():
    rng = np.random.default_rng(0)
    blank = rng.random(SIZE) < 0.4
    labels = np.where(blank ^ (rng.random(SIZE) < 0.15), "left", "stayed")
    income = np.where(blank, np.nan, rng.lognormal(10, 1, SIZE))
    nodes = pd.DataFrame({"id": range(SIZE), "income": income, "label": labels})
    edges = pd.DataFrame(rng.integers(SIZE, size=(SIZE, 2)), columns=["source", "target"])
    assert netlab.classify(Network.from_pandas(nodes, edges), ratio=0.5).scores.accuracy > 0.8


def test_what_the_other_neighbours_do_not_explain_is_put_down_to_the_node():
    rng = np.random.default_rng(0)
    ring = sum(np.roll(np.eye(SIZE), step, axis=1) for step in (-7, -1, 1, 7))
    labels = rng.random(SIZE) < 0.4
    network = Network.from_scipy(ring, labels, (ring @ labels)[:, None])
    assert netlab.classify(network, ratio=0.5).scores.accuracy > 0.95


def test_direction_counts_only_where_the_links_have_one():
    rng = np.random.default_rng(0)
    links = random_links(rng)
    labels, _ = more_links_out_than_in(rng, links)
    network = Network.from_scipy(links, labels, directed=False)
    assert netlab.classify(network, ratio=0.6).scores.accuracy < 0.85


def test_trees_that_add_nothing_are_left_out():
    result = netlab.classify(generate(1500, homophily=0.9, signal=None), ratio=0.1)
    assert "boosted trees" not in result.estimate.reliance.experts


def test_with_trees_the_own_estimate_is_still_honest():
    rng = np.random.default_rng(1)
    nodes = 3000
    values = rng.normal(size=(nodes, 3))
    labels = (np.abs(values[:, 0]) > 0.7) ^ (rng.random(nodes) < 0.2)
    links = generate(nodes, signal=None).edges["link"].adjacency
    result = netlab.classify(Network.from_scipy(links, labels, values), ratio=0.4)
    assert sum(w for name, w in result.estimate.reliance.experts.items() if "trees" in name) > 0.5
    assert result.estimate.outlook.accuracy == pytest.approx(result.scores.accuracy, abs=0.035)


def measures_of(task):
    return Measures(Views.whole(task), None, np.random.default_rng(0))


@given(st.integers(0, 1000), st.booleans())
def test_a_nodes_own_label_is_in_none_of_its_measures(seed, directed):
    network, known = planted(seed=seed, directed=directed)
    task = prepare(network, Settings(), known).task
    one, other = (task.known[task.labels[task.known] == code][0] for code in (0, 1))
    swapped = task.labels.copy()
    swapped[[one, other]] = swapped[[other, one]]
    # Only the other node's change may show, so it is cut off.
    alone = sparse.diags_array((np.arange(len(task)) != other).astype(float))
    task = replace(task, layers={"link": compact(alone @ task.layers["link"] @ alone)})
    before, after = (
        measures_of(each).around(np.array([one]), 0)
        for each in (task, replace(task, labels=swapped))
    )
    for source, values in before.items():
        assert after[source] == pytest.approx(values, abs=1e-3)


@given(st.integers(0, 1000))
def test_the_clustering_is_that_of_networkx(seed):
    network, _ = planted(seed=seed, degree=8)
    task = Task.of(network.layers(), network.labels)
    position = measures_of(task).fixed(np.arange(len(task)))[Source.POSITION]
    expected = nx.clustering(nx.from_scipy_sparse_array(task.adjacency))
    assert position[:, 4] == pytest.approx(list(expected.values()), abs=1e-5)


@pytest.mark.parametrize("method", ["auto", "trees"])
@settings(max_examples=4)
@given(st.integers(0, 1000), st.sampled_from([0.02, 0.5]), st.booleans())
def test_the_order_of_the_rows_changes_nothing(method, seed, ratio, directed):
    network, _ = planted(nodes=200, seed=seed, directed=directed)
    rng = np.random.default_rng(seed)
    labels = np.where(rng.random(200) < ratio, network.labels.codes, np.nan)
    labels[:2] = 0, 1
    links = network.edges["link"].links if directed else network.edges["link"].adjacency

    def probabilities(order):
        shuffled = Network.from_scipy(
            links[order][:, order], labels[order], network.features.values[order]
        )
        return netlab.classify(shuffled, method).probabilities[np.argsort(order)]

    assert probabilities(rng.permutation(200)) == pytest.approx(
        probabilities(np.arange(200)), abs=1e-6
    )


def test_trees_refuse_more_classes_than_they_can_fit_in_good_time():
    with pytest.raises(NetlabError, match="classes for boosted trees"):
        netlab.classify(generate(400, classes=70, signal=None), "trees", ratio=0.5)
