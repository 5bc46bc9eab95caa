from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from netlab.evaluation.lift import Lift, heights
from netlab.evaluation.metrics import Validation
from netlab.evaluation.outlook import Outlook
from netlab.figures.lift_chart import lift_chart
from netlab.graph.labels import Labels
from netlab.graph.task import Task


def outlook_of(scores, member, unknown):
    truth = np.asarray(member, np.int32)
    task = Task.of({}, Labels(("ok", "fraud"), np.append(truth, np.full(unknown, -1, np.int32))))
    probabilities = np.column_stack([1 - scores, scores])
    rows = Validation(task.known, truth, truth, probabilities, np.ones(len(truth), bool))
    return Outlook.typical(task, rows)


def sample(rng, size, signal=2.0):
    member = rng.random(size) < 0.05
    return 1 / (1 + np.exp(-rng.normal(signal * member))), member


def test_the_top_of_many_unknown_nodes_is_the_same_share_of_the_hidden_ones():
    lift = Lift.of(outlook_of(np.linspace(1, 0, 1000), np.arange(1000) < 50, 20_000), 1, "fraud")
    assert lift.share == pytest.approx(0.05)
    assert lift.top(500).hits.expected == 500
    assert lift.top(2000).hits.expected == 1000
    assert lift.top(500).recall.expected == pytest.approx(0.5)
    assert lift.top(10**9).size == 20_000


def test_nodes_that_tie_are_ranked_by_chance_whatever_their_order():
    lift = Lift.of(outlook_of(np.full(200, 0.1), np.arange(200) < 20, 1000), 1, "fraud")
    assert lift.top(100).hits.expected == 10
    assert lift.average_precision.expected == pytest.approx(0.1)
    assert not lift.beats_chance


def test_the_weights_of_the_outlook_count():
    outlook = outlook_of(np.linspace(1, 0, 1000), np.arange(1000) < 100, 1000)
    weights = outlook.weights * np.where(np.arange(1000) < 100, 0.5, 0.95 / 0.9)
    lift = Lift.of(replace(outlook, weights=weights), 1, "fraud")
    assert lift.top(100).hits.expected == 50


def test_four_known_members_tell_nothing():
    assert Lift.of(outlook_of(np.linspace(1, 0, 99), np.arange(99) < 4, 500), 1, "fraud") is None


@pytest.mark.parametrize(("hidden", "unknown"), [(300, 10_000), (3000, 1000)])
def test_the_ranges_hold_what_fresh_nodes_give(hidden, unknown):
    rng = np.random.default_rng(0)
    held = []
    for _ in range(40):
        lift = Lift.of(outlook_of(*sample(rng, hidden), unknown), 1, "fraud")
        scores, member = sample(rng, unknown)
        hits = member[np.argsort(-scores)[:100]].sum()
        top = lift.top(100)
        pairs = [
            (hits, top.hits),
            (hits / member.sum(), top.recall),
            (average_precision_score(member, scores), lift.average_precision),
        ]
        held.append([said.low <= true <= said.high for true, said in pairs])
    assert np.mean(held, axis=0).min() >= 0.85


def test_a_random_ranking_seldom_beats_chance_and_a_good_one_does():
    rng = np.random.default_rng(0)
    outlooks = [outlook_of(*sample(rng, 400, signal), 100) for signal in [2] + [0] * 30]
    good, *random = (Lift.of(outlook, 1, "fraud").beats_chance for outlook in outlooks)
    assert good
    assert sum(random) <= 3


def test_heights_have_a_mean_of_one_with_ties_too():
    assert heights(np.array([3.0, 2, 2, 2, 1]), np.ones(5)).mean() == pytest.approx(1)


def test_the_chart_marks_the_flagged_nodes_and_keeps_the_class_as_text():
    lift = Lift.of(outlook_of(np.linspace(1, 0, 1000), np.arange(1000) < 50, 2000), 1, "<b>x")
    chart = lift_chart(lift, 50).to_dict()
    assert (chart["data"][-1]["x"], chart["data"][-1]["y"]) == ([50], [pytest.approx(0.5)])
    assert "<b>" not in chart["layout"]["yaxis"]["title"]["text"]
