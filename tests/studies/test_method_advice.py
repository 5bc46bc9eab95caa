"""Which method suits a network, by measurement."""

import numpy as np
import pytest

import netlab
from benchmarks.labellings import rings
from netlab._basics.errors import NetlabError
from netlab.analysis import findings
from netlab.analysis.leads import Lead
from netlab.methods.auto import Auto
from netlab.settings import Settings
from netlab.studies import design, method_advice, statistics
from netlab.studies.method_advice import advise_on_methods
from tests.networks import from_edges, planted


def advice(network, ratio=0.3, runs=4, **settings):
    return advise_on_methods(network, Settings(ratio=ratio, runs=runs, **settings))


def test_the_figures_are_those_of_compare():
    network = netlab.load("department")
    settings = Settings(edges="hyperlink", seed=2, runs=3)
    found = advise_on_methods(network, settings.but(ratio=0.1))
    methods = list(found.accuracy)
    jobs = design.grid({"department": network}, methods, settings, ratio=[0.1])
    rows = design.as_frame(row for job in jobs for row in job.rows())
    expected = rows.groupby("method")["accuracy"].mean().to_dict()
    assert len(methods) == 6
    assert found.accuracy == pytest.approx(expected)
    assert found.base_rate == pytest.approx(rows["base_rate"].mean())
    assert "A vote does not clearly beat the base rate" in found.evidence()


def test_the_ties_are_those_of_compare_s_headline_and_of_its_paired_tests():
    network = netlab.load("department")
    found = advice(network, ratio=0.7, runs=10)
    jobs = design.grid({"department": network}, found.accuracy, Settings(runs=10), ratio=[0.7])
    rows = design.as_frame((row for job in jobs for row in job.rows()), tallies=True)
    assert 1 < len(found.tied) < len(found.accuracy)
    assert set(Lead.of(rows).leaders) == set(found.tied)
    assert "tie for best" in findings.comparison(rows)

    p_values = statistics.paired_tests(rows)[0.7]
    assert max(found.accuracy, key=found.accuracy.get) == "auto"
    for name in set(found.accuracy) - {"auto"}:
        assert (-0.05 < p_values[f"{name} v auto"] <= 0) == (name not in found.tied)


def test_a_tie_is_called_one_and_goes_to_the_vote():
    cliques = [(i, j) for i in range(40) for j in range(i) if (i - j) % 2 == 0]
    verdict = advice(from_edges(cliques, list("ab") * 20)).verdict()
    assert verdict.startswith("With 30% of the labels, use a vote (wvRN-RL), at 100.0%: it ties")
    assert verdict.count(" and ") == 2  # One ends the list, and one starts "and is simpler".
    assert verdict.endswith("The base rate is 50.0%.")


def test_random_labels_get_no_method():
    network, _ = planted(nodes=200)
    labels = np.random.default_rng(0).choice(["a", "b"], 200)
    found = advice(netlab.Network.from_scipy(network.edges["link"].adjacency, labels))
    assert "no method clearly beats the base rate" in found.verdict()


def test_without_edges_the_features_are_recommended():
    labels = np.arange(60) % 2
    found = advice(from_edges([], labels, np.eye(2)[labels]))
    assert "use the features alone" in found.verdict()
    assert "No vote or learned method clearly beats" in found.evidence()[-1]


@pytest.mark.parametrize("labels", [["a"] * 4, ["a", "b", None, None]])
def test_one_class_or_one_label_a_class_cannot_be_compared(labels):
    found = advice(from_edges([(0, 1), (2, 3)], labels))
    assert "cannot be compared" in found.verdict()
    assert found.evidence() == []


def test_a_large_network_gets_fewer_runs(monkeypatch):
    monkeypatch.setattr(method_advice, "_WORK", 100)
    found = advice(netlab.load("karate"))
    assert found.runs == 1
    assert "wvrn-rl" in found.beat_guessing


def test_a_method_that_fails_is_named_and_the_rest_are_compared(monkeypatch):
    def refuse(*arguments):
        raise NetlabError("Too little memory.")

    monkeypatch.setattr(Auto, "run", refuse)
    found = advice(netlab.load("karate"))
    assert "auto" not in found.accuracy
    assert found.evidence()[-1] == "auto failed: Too little memory."
    assert "use a vote" in found.verdict()


def test_with_a_rare_class_the_advice_goes_by_average_precision():
    network = rings(np.random.default_rng(0), 1500)
    found = advice(network, runs=2)
    jobs = design.grid({"rings": network}, ["wvrn-rl"], Settings(runs=2), ratio=[0.3])
    rows = design.as_frame(row for job in jobs for row in job.rows())
    assert found.accuracy["wvrn-rl"] == pytest.approx(rows["average_precision"].mean())
    assert found.base_rate == pytest.approx(1 - rows["base_rate"].mean())
    assert found.verdict().startswith("By average precision, with 30% of the labels, use")
    assert "base rate" not in " ".join([found.verdict(), *found.evidence()])
