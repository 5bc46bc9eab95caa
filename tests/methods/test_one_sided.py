"""`out:TYPE` and `in:TYPE`, against plain loops over the links."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import netlab
from netlab import NetlabError, Network
from netlab.analysis.summary import edge_summary
from netlab.experiment.trial import prepare
from netlab.figures.scene import Scene
from netlab.graph.derived import with_derived
from netlab.graph.hops import UNREACHED
from netlab.graph.symmetry import is_symmetric
from netlab.homophily.edge_scores import edge_scores
from netlab.methods import names
from netlab.methods.belief import compatibility, edge_strengths
from netlab.methods.engine.subgraph import colour_classes
from netlab.settings import Settings
from tests.methods import literal
from tests.networks import planted

each_side = pytest.mark.parametrize("side", ["out:link", "in:link"])


@st.composite
def one_sided(draw):
    """A small network with dead ends and returned links, one of its sides, and who hears whom."""
    size = draw(st.integers(3, 9))
    node = st.integers(0, size - 1)
    links = np.zeros((size, size))
    for i, j, weight in draw(st.lists(st.tuples(node, node, st.integers(1, 3)), max_size=20)):
        links[i, j] = weight * (i != j)
    rest = st.lists(st.sampled_from([None, None, *"abc"]), min_size=size - 2, max_size=size - 2)
    labels = draw(st.permutations(["a", "b", *draw(rest)]))
    side = draw(st.sampled_from(["out:link", "in:link"]))
    network = Network.from_scipy(links, labels, directed=True)
    return network, side, links if side == "out:link" else links.T


def task_of(network, side, **settings):
    return prepare(network, Settings(edges=[side], **settings)).task


def hops_by_hand(hears, known):
    hops = dict.fromkeys(known, 0)
    for step in range(1, len(hears)):
        hops |= {i: step for i in range(len(hears)) if i not in hops and hears[i, list(hops)].any()}
    return [hops.get(i, UNREACHED) for i in range(len(hears))]


@given(one_sided())
def test_labels_travel_only_toward_the_listener(case):
    network, side, hears = case
    task = task_of(network, side)
    assert (task.layers[side].toarray() == hears).all()
    assert task.symmetric == (hears == hears.T).all()
    assert is_symmetric(sparse.csr_array(hears + hears.T))
    assert task.hops.tolist() == hops_by_hand(hears, task.known)
    assert (task.reachable == (task.hops != UNREACHED)).all()
    for group in colour_classes(task, np.arange(len(task))):
        assert not hears[np.ix_(group, group)].any()


@given(one_sided(), st.sampled_from(["wvrn", "nbc"]), st.integers(1, 9))
def test_relaxation_leaves_out_the_nodes_that_no_label_reaches(case, name, steps):
    network, side, _ = case
    result = netlab.classify(network, f"{name}-rl", edges=side, iterations=steps, decay=1)
    task = result.trial.task
    start = dict.fromkeys(task.unknown(task.reachable), task.prior)
    evidence = np.ones((len(task), len(task.classes)))
    classifier = getattr(literal, name)(task)
    expected = literal.relaxation_labeling(task, classifier, start, evidence, steps, 1, 1)
    assert result.no_evidence[task.hops > steps].all()
    assert not result.no_evidence[task.hops == 1].any()
    for node in task.unknown(~result.no_evidence):
        assert result.probabilities[node, task.positions] == pytest.approx(expected[node], abs=1e-3)


@given(one_sided())
def test_the_harmonic_field_is_the_mean_of_the_nodes_that_are_heard(case):
    network, side, hears = case
    result = netlab.classify(network, "harmonic", edges=side)
    reached = result.trial.task.reachable
    assert result.converged
    assert (result.no_evidence == ~reached).all()
    for node in np.flatnonzero(reached & ~result.known):
        mean = np.average(result.probabilities, axis=0, weights=hears[node] * reached)
        assert result.probabilities[node] == pytest.approx(mean, abs=1e-5)


def test_the_harmonic_field_follows_a_long_chain():
    labels = ["a", *[None] * 298, "b"]
    network = Network.from_scipy(sparse.eye_array(300, k=1), labels, directed=True)
    for side, expected in (("out:link", "b"), ("in:link", "a")):
        result = netlab.classify(network, "harmonic", edges=side)
        assert result.converged
        assert set(result.labels[1:-1]) == {expected}


@given(one_sided())
def test_belief_propagation_sends_messages_only_to_listeners(case):
    network, side, _ = case
    result = netlab.classify(network, "belief", edges=side, iterations=4)
    task = result.trial.task
    psi, strengths = compatibility(task), edge_strengths(task).todok()
    assert task.prior @ psi == pytest.approx(1)
    logs = {
        (i, j): np.log1p(s * (psi[task.labels[j]] - 1)) * (task.labels[j] >= 0)
        for (i, j), s in strengths.items()
    }

    def belief(node, without=None):
        heard = sum(log for (i, j), log in logs.items() if i == node and j != without)
        return task.prior * np.exp(heard) / (task.prior @ np.exp(heard + 0 * task.prior))

    for _ in range(result.iterations - 1):
        logs |= {
            (i, j): 0.3 * logs[i, j] + 0.7 * np.log1p(s * (belief(j, without=i) @ psi - 1))
            for (i, j), s in strengths.items()
            if task.labels[j] < 0
        }
    for node in task.unknown(~result.no_evidence):
        assert result.probabilities[node, task.positions] == pytest.approx(belief(node), abs=1e-3)


@given(one_sided())
def test_edge_scores_count_only_the_nodes_that_are_heard(case):
    network, side, hears = case
    task = task_of(network, side)
    by_edge, by_node = np.zeros((2, len(task.classes), len(task.classes)))
    right = 0
    for i in task.known:
        votes = np.bincount(task.labels[task.known], hears[i, task.known])
        right += votes.argmax() == task.labels[i]
        by_edge[task.labels[i]] += votes
        by_node[task.labels[i]] += votes / max(1, votes.sum())

    def assortativity(counts):
        e = counts / max(1, counts.sum())
        chance = e.sum(axis=0) @ e.sum(axis=1)
        return (
            pytest.approx((e.trace() - chance) / (1 - chance)) if e.any() and chance < 1 else None
        )

    scores = edge_scores(task)
    assert (scores.a_e, scores.a_n) == (assortativity(by_edge), assortativity(by_node))
    assert scores.loo_accuracy == right / len(task.known)
    assert scores.coverage == hears.any(axis=1).mean()
    assert (
        scores.edges == len(network.edges["link"]) == len(with_derived(network, side).edges[side])
    )


def test_a_cut_counts_each_link_at_both_ends_and_says_so():
    links = [[0, 0, 0, 0], [1, 0, 0, 0], [0, 5, 0, 0], [0, 0, 0, 0]]
    network = Network.from_scipy(links, ["a", None, "b", None], directed=True)
    result = netlab.classify(network, "mincut", edges="out:link")
    assert result.labels[1] == "b"
    assert result.remarks == ("A cut has no sides, so each link counts at both ends",)


@each_side
@pytest.mark.parametrize("method", ["wvrn-gs", "cdrn-ic", "nlb-rl", *names.WHOLE])
def test_every_method_runs_and_is_explained(method, side):
    network, known = planted(nodes=90, degree=3, directed=True)
    result = netlab.classify(network, method, known=known, edges=side)
    assert result.scores.accuracy > result.scores.base_rate
    hears = result.trial.task.adjacency.toarray()
    for node in np.flatnonzero(~known)[:10]:
        listed = netlab.explain(result, str(node)).neighbours["id"].astype(int)
        assert hears[node, listed].all()


def test_an_explanation_says_who_is_heard():
    network = Network.from_scipy(np.eye(4, k=1), ["a", None, "b", None], directed=True)
    result = netlab.classify(network, "wvrn-rl", edges="out:link")
    assert "listens only to the nodes that it links to" in str(netlab.explain(result, "1"))
    assert "going only to nodes that are listened to" in str(netlab.explain(result, "3"))


@each_side
def test_a_side_is_assessed_and_gets_suggestions(side):
    network, known = planted(nodes=300, directed=True)
    result = netlab.classify(network, "wvrn-rl", known=known, edges=side)
    assert netlab.assess(result).accuracy == pytest.approx(result.scores.accuracy, abs=0.12)
    assert len(netlab.suggest(result, 5)) == 5


@pytest.mark.parametrize("split", ["random", "snowball"])
def test_the_sides_share_the_noise_and_the_split_of_their_type(split):
    network, _ = planted(directed=True)
    whole, both, inward = (
        prepare(network, Settings(edges=edges, link_noise=0.5, ratio=0.5, split=split))
        for edges in (["link"], ["out:link", "in:link"], ["in:link"])
    )
    assert (both.task.layers["out:link"] != whole.task.directions["link"]).nnz == 0
    assert both.task.adjacency.toarray() == pytest.approx(whole.task.adjacency.toarray())
    assert (both.noise_edges == whole.noise_edges).all()
    assert (inward.test == whole.test).all()


def test_a_type_without_direction_has_no_sides():
    with pytest.raises(NetlabError, match=r"'link' has no direction.*directed setting"):
        netlab.classify(netlab.load("karate"), "wvrn-rl", edges="out:link")


@each_side
def test_a_side_is_drawn_and_summed_up_as_its_type(side):
    network = with_derived(planted(directed=True)[0], side)
    links = network.edges["link"].links.toarray()
    for scene in (Scene.of(network, [side]), Scene.of(network, ["link"])):
        arrows = {
            (pair[1 - end], pair[end])
            for pair, heads in zip(scene.edges, scene.heads, strict=True)
            for end in np.flatnonzero(heads)
        }
        assert arrows == set(zip(*links.nonzero(), strict=True))
    assert len(edge_summary(network).drop(columns="edge_type").drop_duplicates()) == 1
    assert not Scene.of(netlab.load("karate")).heads.any()


@each_side
@pytest.mark.parametrize("suffix", ["zip", "graphml", "gexf"])
def test_a_saved_network_keeps_listening_to_one_side(side, suffix, tmp_path):
    network = with_derived(planted(directed=True)[0], side).with_default_edges([side])
    netlab.save(network, tmp_path / f"saved.{suffix}")
    again = netlab.load(tmp_path / f"saved.{suffix}").layers()
    assert again[side].toarray() == pytest.approx(network.layers()[side].toarray())


def test_a_result_on_one_side_is_written_with_each_link_once(tmp_path):
    network, known = planted(directed=True)
    result = netlab.classify(network, "wvrn-rl", known=known, edges="in:link")
    netlab.save(result, tmp_path / "result.graphml")
    graph = nx.read_graphml(tmp_path / "result.graphml", node_type=int)
    assert sorted(graph.edges) == sorted(zip(*network.edges["link"].links.nonzero(), strict=True))
