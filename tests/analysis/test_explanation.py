import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

import netlab
from netlab.experiment.trial import Stream
from netlab.methods import names
from tests.analysis.printed import check_working, evaluate
from tests.methods.engine.test_kernels import CLASSIFIERS, each_classifier
from tests.networks import awkward_networks, from_edges, planted

each_inference = pytest.mark.parametrize("inference", ["rl", "ic", "gs", "none"])


def working(explanation):
    """The lines of the working, from the text as it is printed."""
    lines = re.findall(r"^  (.*)", str(explanation), flags=re.M)
    return lines[-sum(len(step.lines) for step in explanation.steps) :] if explanation.steps else []


def check(result, most=8):
    """Check the working of some inferred nodes, and return their explanations."""
    inferred = np.flatnonzero(~result.known & ~result.no_evidence)[:most]
    explanations = [netlab.explain(result, each) for each in result.trial.network.ids[inferred]]
    for node, explanation in zip(inferred, explanations, strict=True):
        check_working(working(explanation), result.confidence[node])
    return explanations


def test_a_neighbour_with_no_estimate_is_in_neither_sum():
    given = {"Ana", "Cy", "Hal", "Kim"}
    dozen = netlab.load("dozen")
    result = netlab.classify(dozen, "wvrn-none", lc="none", known=dozen.ids.isin(given))
    explanation = netlab.explain(result, "Dee")
    assert working(explanation) == ["2 + 1 + 1 = 4", "rowing: (2×1 + 1×1) / 4 = 0.75"]
    assert explanation.notes == ("Left out, for having no estimate at that step: 1 neighbour",)
    assert explanation.votes == {"rowing": 3, "tennis": 1}
    assert explanation.neighbours["id"].tolist() == ["Cy", "Ana", "Hal", "Gus"]
    assert explanation.neighbours["label"].isna().tolist() == [False, False, False, True]
    assert explanation.rows[-1].cells == ("Gus", "2", "none", "")


@each_classifier
@each_inference
@pytest.mark.parametrize(
    "settings",
    [{}, {"lc": "naive-bayes"}, {"lc": "none", "cmn": True}, {"iterations": 1, "damping": 0.4}],
    ids=str,
)
def test_every_printed_formula_gives_its_printed_answer(name, variant, inference, settings):
    network, known = planted(degree=6)
    result = netlab.classify(network, f"{name}-{inference}", known=known, **variant, **settings)
    assert len(check(result)) == 8


@each_classifier
@pytest.mark.parametrize("settings", [{}, {"lc": "logistic", "cmn": True}], ids=str)
def test_long_sums_are_cut_and_still_add_up(name, variant, settings):
    network, known = planted(nodes=120, classes=14, degree=30, homophily=0.25)
    result = netlab.classify(
        network, f"{name}-rl", known=known, iterations=2, **variant, **settings
    )
    for explanation in check(result, most=3):
        assert len(explanation.neighbours) > len(explanation.rows) == 9
        assert max(len(step.lines) for step in explanation.steps) <= 8
        assert any("Square brackets" in note for note in explanation.notes)


@pytest.mark.parametrize(
    ("method", "settings"),
    [
        *[(name, {}) for name in ("ica", "ica-nb", "ica-tree", "cdi", "harmonic", "harmonic-cmn")],
        ("auto", {}),
        ("ica", {"feature_share": 0.5, "node_threshold": 0.6}),
        ("nlb-rl", {"node_threshold": 0.6}),
        ("nbc-gs", {"chains": 3, "iterations": 7}),
        (("naive-bayes", DecisionTreeClassifier(max_depth=2), "rl"), {}),
        (("none", DecisionTreeClassifier(max_depth=2), "ic"), {"iterations": 1}),
    ],
    ids=str,
)
def test_so_do_those_of_the_other_methods(method, settings):
    network, known = planted(degree=6)
    assert len(check(netlab.classify(network, method, known=known, **settings), most=20)) > 10


@given(
    awkward_networks(),
    st.sampled_from(CLASSIFIERS),
    st.sampled_from(["rl", "ic", "gs", "none"]),
    st.sampled_from([None, "none", "uniform", "logistic"]),
    st.booleans(),
)
def test_the_working_adds_up_on_awkward_networks(network, classifier, inference, lc, cmn):
    name, variant = classifier
    check(netlab.classify(network, f"{name}-{inference}", lc=lc, cmn=cmn, iterations=3, **variant))


@each_classifier
@pytest.mark.parametrize("factor", [0.01, 1000])
def test_the_printed_weights_are_those_that_the_classifier_took(name, variant, factor):
    network, known = planted(degree=6)
    adjacency = factor * sum(network.layers().values())
    scaled = netlab.Network.from_scipy(adjacency, np.array(network.classes)[network.labels.codes])
    given, rescaled = (
        check(netlab.classify(each, f"{name}-rl", known=known, iterations=3, **variant))
        for each in (network, scaled)
    )
    assert list(map(working, rescaled)) == list(map(working, given))
    if variant.get("aggregate") != "exists":
        first = rescaled[0]
        unit = float(re.search(r"divided by (\S+),", str(first))[1])
        in_data = adjacency[int(first.name), int(first.neighbours["id"].iloc[0])]
        assert float(first.rows[0].cells[1]) == pytest.approx(in_data / unit, rel=0.005)


def test_a_working_that_misses_the_method_s_answer_adds_up_and_says_so():
    result = netlab.classify(from_edges([(0, 2, 3), (1, 2)], ["a", "b", None]), "wvrn-ic")
    drifted = replace(result, probabilities=np.array([[1, 0], [0, 1], [0.77, 0.23]]))
    explanation = netlab.explain(drifted, 2)
    check_working(working(explanation), 0.75)
    assert explanation.notes[0].endswith("gave 0.77")


def test_each_step_takes_the_printed_answers_of_the_one_before():
    network, known = planted(degree=6)
    for explanation in check(netlab.classify(network, "nlb-rl", known=known)):
        whole, vector, scores, estimate, damping = (step.lines for step in explanation.steps)
        assert all(line.formula.endswith(f" / {whole[0].answer}") for line in vector)
        assert all(f"{line.answer}×" in scores[0].formula for line in vector if line.value > 0.01)
        assert all(f"exp({line.answer})" in estimate[0].formula for line in scores)
        assert f"×{estimate[0].answer} + " in damping[0].formula


def test_the_list_of_neighbours_has_the_numbers_of_the_vote():
    network, known = planted(nodes=60, degree=20)
    for explanation in check(netlab.classify(network, "wvrn-none", lc="none", known=known)):
        voting = [row.cells for row in explanation.rows if row.cells[2] != "none"]
        whole, vote = (step.lines[0].formula for step in explanation.steps)
        assert whole == " + ".join(weight for _, weight, _, _ in voting)
        votes = sum(evaluate(cells[3]) for cells in voting)
        assert votes == pytest.approx(evaluate(vote.split(" / ")[0]), rel=0.005)


@each_classifier
def test_class_mass_normalisation_prints_the_same_factors_for_every_node(name, variant):
    network, known = planted(classes=2, degree=6)
    result = netlab.classify(network, f"{name}-none-cmn", known=known, **variant)
    ratios = []
    for explanation in check(result):
        _, *others = explanation.steps[-1].lines[0].formula.rstrip(")").split(" + ")
        factors = [float(term.split("×")[1]) for term in others]
        ratios += [factor if explanation.label == "c00" else 1 / factor for factor in factors]
    assert len(ratios) > 3
    assert ratios == pytest.approx([ratios[0]] * len(ratios), rel=0.01)


def test_between_two_classes_the_experts_take_from_one_what_they_give_the_other():
    network, known = planted(classes=2, degree=6)
    for explanation in check(netlab.classify(network, "auto", known=known)):
        score, against, *_ = (step.lines[0].value for step in explanation.steps)
        assert against == pytest.approx(-score, abs=0.05)


def test_a_blend_s_estimate_comes_from_its_scores_and_not_from_its_answer():
    network, known = planted(degree=6)
    result = netlab.classify(network, "auto", known=known)
    rounds = []
    result.method.run(
        result.trial.task,
        Stream.METHOD.generator(result.trial.settings),
        lambda step, most, beliefs: rounds.append(beliefs),
    )
    untempered = rounds[-1]
    flattened = replace(result, probabilities=(result.probabilities + 1 / 3) / 2)
    for node, scores in zip(untempered.nodes[:8], untempered.scores, strict=False):
        expected = scores[result.trial.task.positions == result.codes[node]].item()
        for each in (result, flattened):
            estimate = netlab.explain(each, node).steps[-2].lines[0]
            assert estimate.value == pytest.approx(expected, abs=0.015)


@pytest.mark.parametrize("method", ["auto", "content"])
def test_the_list_of_parts_has_the_numbers_of_their_sum(method):
    for explanation in check(netlab.classify(netlab.load("department"), method, ratio=0.3)):
        listed = [term.text for _, term in explanation.parts]
        assert explanation.steps[0].lines[0].formula == " + ".join(listed).replace("+ −", "− ")
        assert explanation.parts[-1][0].endswith(" more")


@pytest.mark.parametrize("settings", [{}, {"feature_share": 0.2}], ids=str)
def test_content_only_is_worked_out_from_the_node_s_own_features(settings):
    network = netlab.load("department")
    result = netlab.classify(network, "content", ratio=0.3, **settings)
    inferred = np.flatnonzero(~result.known & ~result.no_evidence)
    for node, explanation in zip(inferred, check(result), strict=False):
        own = network.features.values[[node]].indices
        names = {network.features.names[column] for column in own}
        assert {"(intercept)"} < set(explanation.features) <= {"(intercept)", *names}
        assert explanation.notes[-2] == "This method ignores the links"


@pytest.mark.parametrize("method", ["content", "content-nb", "content-tree"])
def test_a_method_that_ignores_links_shows_features_and_no_votes(method):
    result = netlab.classify(netlab.load("department"), method, ratio=0.3)
    explanation = netlab.explain(result, result.trial.network.ids[~result.known][0])
    assert explanation.neighbours.empty
    assert not any(explanation.votes.values())
    assert any(name in str(explanation) for name in result.trial.network.features.names)
    assert "neighbour" not in str(explanation).lower()


@pytest.mark.parametrize(
    ("name", "method", "node", "reason"),
    [
        ("aarhus", "mincut", "U1", "no class won it in any cut"),
        ("dozen", "nlb-ic", "Dee", "the classifier learned too little to give an estimate"),
    ],
)
def test_a_node_with_known_neighbours_is_told_why_it_has_no_evidence(name, method, node, reason):
    explanation = netlab.explain(netlab.classify(netlab.load(name), method, ratio=0.35), node)
    assert explanation.neighbours["known"].any()
    assert f"no evidence, because {reason}." in explanation.verdict()


def test_a_level_prior_is_led_by_no_class_and_is_not_called_right():
    network = from_edges([(0, 1)], ["a", "b", "a"])
    result = netlab.classify(network, "wvrn-rl", known=np.array([True, True, False]))
    assert netlab.explain(result, 2).verdict() == (
        "is marked no evidence, because no path leads from it to a known label. It gets the class "
        "prior, in which a and b are level. The tie goes to a. Its true class is a."
    )


def test_the_weights_of_several_edge_types_add_up():
    nodes = pd.DataFrame({"id": list("abc"), "class": ["x", "y", None]})
    edges = pd.DataFrame(
        {"source": list("aab"), "target": list("ccc"), "type": ["mail", "call", "mail"]}
    )
    network = netlab.Network.from_pandas(nodes, edges)
    (explanation,) = check(netlab.classify(network, "wvrn-ic", edges=["mail", "call"]))
    assert working(explanation) == ["2 + 1 = 3", "x: 2×1 / 3 = 0.67"]
    assert "the sum over the edge types" in str(explanation)


def test_a_classifier_that_learned_one_class_says_so_and_prints_no_formula_of_zeros():
    network = from_edges([(0, 1), (1, 2), (2, 3)], ["a", "a", None, "b"])
    text = str(netlab.explain(netlab.classify(network, "nlb-ic"), 2))
    assert "had the links of one class to learn from" in text
    assert "×0" not in text


@pytest.mark.parametrize("method", [name for name in names.WHOLE if name != "auto"])
def test_every_node_of_every_whole_method_has_an_explanation(method):
    network, known = planted(nodes=20, degree=2)
    result = netlab.classify(network, method, known=known)
    for node_id, source in result.to_frame()[["id", "source"]].to_numpy():
        explanation = netlab.explain(result, node_id)
        assert explanation.source == source
        assert str(explanation).startswith(f"{node_id} ")
        if source == "inferred":
            assert bool(explanation.steps) != ("is no formula" in str(explanation))


def test_a_node_is_named_by_its_id_and_an_unknown_id_is_refused():
    result = netlab.classify(netlab.load("karate"), "wvrn-rl", ratio=0.5)
    assert netlab.explain(result, 33).name == netlab.explain(result, "33").name == "33"
    with pytest.raises(netlab.NetlabError, match="No node has the id '34'"):
        netlab.explain(result, 34)
    with pytest.raises(netlab.NetlabError, match="takes a Result"):
        netlab.explain(result.trial.network, 33)
