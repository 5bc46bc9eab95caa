import numpy as np
import pytest

import netlab
from benchmarks.labellings import graph_of, rings
from netlab import NetlabError
from netlab.analysis import findings
from netlab.analysis.explanation import explain_at
from netlab.analysis.flagging import Flagging
from netlab.settings import Settings
from netlab.studies import design
from netlab.studies.selection import Gain, GridComparison


@pytest.fixture(scope="module")
def network():
    return rings(np.random.default_rng(0), 3000)


@pytest.fixture(scope="module")
def result(network):
    return netlab.classify(network, "wvrn-rl", ratio=0.4)


def test_with_a_rare_class_the_estimate_is_about_the_top_of_its_ranking(result):
    check = netlab.assess(result)
    top = check.lift().top()
    first = result.trial.network.ids.get_indexer(result.ranking(True)["id"][: top.size])
    assert check.rare is True
    assert top.hits.low <= result.trial.network.labels.codes[first].sum() <= top.hits.high
    assert f"about {top.hits.expected} of the top {top.size} of 1,800 nodes" in check.estimate()
    assert "average precision" in str(check)
    assert "to be right" not in str(check)
    assert check.links_help


def test_three_known_members_cannot_tell_how_good_the_ranking_is(network):
    known = (np.arange(3000) < 500) & (network.labels.codes == 0)
    known[np.flatnonzero(network.labels.codes)[:3]] = True
    check = netlab.assess(netlab.classify(network, "wvrn-rl", known=known))
    assert check.lift() is None
    assert "cannot be told" in check.estimate()
    assert (check.links_help, check.verdict()) == (False, "")


def test_even_classes_keep_their_accuracy_and_have_a_lift_on_request():
    check = netlab.assess(netlab.classify(netlab.load("citations"), "wvrn-rl", ratio=0.3))
    assert check.rare is None
    assert "to be right" in check.estimate()
    assert check.lift(check.trial.task.classes[0]).beats_chance
    with pytest.raises(NetlabError, match="no class 'x'"):
        check.lift("x")


def test_with_hidden_labels_the_outcome_counts_the_hits_at_the_top(result):
    top = result.trial.network.labels.codes[result.ranked(True)]
    size = top.sum()
    assert f"{top[:size].sum()} of the top {size} have that label" in findings.outcome(result)
    assert "base rate" not in findings.outcome(result)


def test_a_flagged_node_has_its_rank_and_the_reasons_for_the_ranked_class(result):
    ranked = result.ranked(True)
    place = int(np.flatnonzero(result.codes[ranked] == 0)[0])
    node = ranked[place]
    flagged = explain_at(result, node, Flagging(True, place + 1))
    assert f"flagged, as one of the top {place + 1}: it is number {place + 1} " in str(flagged)
    assert " ".join(flagged.sentences) == result.ranking(True)["reasons"][place]
    below = explain_at(result, node, Flagging(True, place))
    assert "not flagged" in below.standing
    assert below.reasons == explain_at(result, node).reasons != flagged.reasons


def test_a_list_says_where_its_hidden_members_rank_and_shows_no_votes(network):
    members = np.flatnonzero(network.labels.codes)
    labels = np.where(network.labels.codes, "fraud", None)
    listed = netlab.Network.from_scipy(graph_of(network), labels)
    result = netlab.classify(listed, "wvrn-rl", ratio=0.5)
    ranked = result.ranked("fraud")
    places = np.flatnonzero(np.isin(ranked, members)) + 1
    said = f"The {len(places)} hidden members rank from {places[0]} to {places[-1]:,}, and half"
    assert said in findings.outcome(result)
    assert "p(c)" not in str(explain_at(result, ranked[0]))


def test_the_cost_of_noise_and_the_gain_of_selection_go_by_the_measure(network):
    measure = "average_precision"

    def study(kind, **axes):
        settings = Settings(ratio=0.5, runs=2)
        jobs = design.grid({"rings": network}, ["wvrn-rl"], settings, kind, **axes)
        return design.as_frame((row for job in jobs for row in job.rows()), tallies=True)

    rows = study(design.Comparison, link_noise=[0, 0.5])
    clean, noisy = rows.groupby("link_noise")[measure].mean()
    said = findings.cost_of_noise({"link_noise": rows}, measure)
    assert f"wvRN-RL's average precision goes from {clean:.3f} to {noisy:.3f}" in said
    assert f"chance level of {1 - rows['base_rate'].mean():.3f}" in said
    grid = study(GridComparison)
    assert f"against {clean:.3f} with no selection" in str(Gain.of(grid, grid["tuned"], measure))
