"""Edge types recommended by cross-validation, and edge scores under noise."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import netlab
from netlab.analysis.assessment import assess
from netlab.analysis.edge_advice import advise_on_edges
from netlab.analysis.edge_report import score_all_types
from netlab.experiment.trial import prepare
from netlab.homophily.edge_scores import edge_scores
from netlab.settings import Settings, allowed_values
from tests.methods.test_contract import scrambled
from tests.networks import awkward_networks, from_edges

CRITERIA = allowed_values("choose_edges").choices
LABELS = list("ab") * 40


def with_types(**pairs):
    """Eighty nodes, the even ones of one class and the odd ones of the other."""
    layers = {
        name: from_edges(each, LABELS).edges["link"].adjacency for name, each in pairs.items()
    }
    return netlab.Network.from_scipy(layers, LABELS)


def chain(step, nodes=range(80)):
    return [(i, i + step) for i in nodes if i + step in nodes]


def advice(network, method="wvrn-rl", **settings):
    return advise_on_edges(network, Settings(method=method, **settings))


def test_the_recommendation_depends_on_the_method():
    network = with_types(unlike=chain(1), half=chain(2, range(40)))
    assert advice(network, "wvrn-rl").ranking.recommended == ("half",)
    assert advice(network, "nbc-ic").ranking.recommended == ("unlike",)


def test_types_that_are_clearly_better_together_are_recommended_together():
    network = with_types(left=chain(2, range(40)), wrong=chain(1), right=chain(2, range(40, 80)))
    found = advice(network, edges=["wrong"])
    assert found.ranking.tied == (("left", "right"),)
    assert found.sentences() == [
        "Cross-validating wvRN-RL on 80 labels recommends left+right (100%)",
        f"Clearly behind is wrong ({found.ranking.accuracy['wrong',]:.0%})",
        "Guessing the largest class gets 50% of the 80 known labels",
    ]


def test_a_lead_within_noise_is_called_a_tie_and_the_simpler_choice_wins():
    network = with_types(most=chain(2, range(76)), rest=chain(2, range(74, 80)))
    found = advice(network, edges=["rest"])
    assert found.ranking.accuracy["most", "rest"] > found.ranking.accuracy["most",]
    assert found.ranking.recommended == ("most",)
    assert "a tie, within noise, between most (98%) and most+rest (100%)" in found.sentences()[0]
    assert found.sentences()[1] == "The simplest is most"


def test_the_advice_leaves_the_types_in_use_only_for_some_that_clearly_beat_them():
    network = netlab.load("citations")
    found = [advice(network, edges=["cites"], ratio=0.05, seed=seed) for seed in (0, 6)]
    assert [each.ranking.recommended for each in found] == [("same author",)] * 2
    assert [each.recommended for each in found] == [("cites",), ("cites", "same author")]
    assert found[0].sentences()[1] == "Keep cites"


def test_fewer_of_the_types_in_use_are_only_offered_on_a_tie():
    network = with_types(most=chain(2, range(76)), rest=chain(2, range(74, 80)))
    found = advice(network, edges=["most", "rest"])
    assert (found.recommended, found.simpler) == (("most", "rest"), ("most",))
    assert found.sentences()[1] == "Keep most+rest, or simplify to most"


def test_one_label_a_class_tells_nothing_and_the_widest_type_is_taken():
    found = advice(with_types(few=chain(2, range(6)), many=chain(2)), ratio=0.001)
    assert "cannot tell the edge types apart" in found.sentences()[0]
    assert found.ranking.recommended == ("many",)


def test_advice_does_not_see_hidden_labels():
    network = netlab.load("citations")
    known = netlab.classify(network, "wvrn-rl", ratio=0.2).known
    honest, other = (
        netlab.score_edges(each, known=known, method="wvrn-rl")
        for each in (network, scrambled(network, known))
    )
    assert honest.equals(other)


def test_the_page_the_command_and_the_setting_agree(run):
    network = netlab.load("aarhus")
    settings = {"method": "nbc-ic", "ratio": 0.5, "link_noise": 0.2}
    words = ["--method", "nbc-ic", "--ratio", 0.5, "--set", "link_noise=0.2"]
    table = run("homophily", "aarhus", *words).table()
    chosen = tuple(netlab.classify(network, choose_edges="cv", **settings).trial.task.layers)
    assert table.loc[table["recommended"], "edge_type"].tolist() == ["+".join(chosen)]
    assert advice(network, edges=chosen, **settings).ranking.recommended == chosen


def test_edges_are_chosen_for_a_method_that_is_given_as_an_object():
    network = with_types(half=chain(2, range(40)), unlike=chain(1))
    result = netlab.classify(network, netlab.assemble("none", "nbc", "ic"), choose_edges="cv")
    assert list(result.trial.task.layers) == ["unlike"]


@pytest.mark.parametrize("criterion", CRITERIA)
def test_a_choice_sees_the_noise_and_can_be_assessed(criterion):
    network = netlab.load("department")
    settings = {"ratio": 0.3, "link_noise": 0.3}
    result = netlab.classify(network, "wvrn-rl", choose_edges=criterion, **settings)
    for name, layer in result.trial.candidates.items():
        alone = prepare(network, Settings(edges=[name], **settings)).task.adjacency
        assert layer.nnz > network.edges[name].adjacency.nnz
        assert (layer != alone).nnz == 0
    assert assess(result).accuracy > 0.6


def test_each_row_of_scores_is_that_of_the_run_with_those_edges():
    network = netlab.load("citations")
    noisy = Settings(ratio=0.5, link_noise=1, label_noise=0.1, edges=["cites", "same venue"])
    table = score_all_types(prepare(network, noisy)).set_index("edge_type")
    assert len(table) == 4
    for name, a_e in table["a_e"].items():
        assert a_e == edge_scores(prepare(network, noisy.but(edges=name.split("+"))).task).a_e
    clean = netlab.score_edges(network, ratio=0.5, label_noise=0.1)
    assert table.at["cites", "a_e"] < clean.at[0, "a_e"] - 0.3


@given(awkward_networks(), st.sampled_from(["wvrn-rl", "nlb-ic"]))
def test_any_network_gets_one_recommendation(network, method):
    graph = network.edges["link"].adjacency
    labels = np.array([*network.classes, None], object)[network.labels.codes]
    both = netlab.Network.from_scipy({"one": graph, "other": graph}, labels)
    assert netlab.score_edges(both, method=method)["recommended"].sum() == 1


@pytest.mark.parametrize(
    ("name", "edges", "best"),
    [("netkit/imdb", "actors,prodco", "prodco"), ("netkit/cora", "author", "cite")],
)
def test_the_case_studys_edges_are_found_with_a_tenth_of_the_labels(benchmarks, name, edges, best):
    assert advice(netlab.load(name), edges=edges, ratio=0.1).ranking.recommended == (best,)
