import numpy as np
import pytest
from sklearn.metrics import average_precision_score

import netlab
from benchmarks.labellings import rings
from netlab.analysis import findings, leads
from netlab.analysis.measures import MEASURES
from netlab.analysis.rare import usual_measure
from netlab.evaluation import influence, metrics
from netlab.figures import comparison_report
from netlab.figures.curves import curves
from netlab.settings import Settings
from netlab.studies import design, statistics


def sample(rng, size=1500):
    truth = rng.choice(3, size, p=[0.7, 0.2, 0.1])
    scores = np.exp(rng.normal(1.3 * np.eye(3)[truth]).round(1))
    return truth, scores.argmax(axis=1), scores


@pytest.fixture(scope="module")
def rows():
    networks = {"rings": rings(np.random.default_rng(0), 1500)}
    methods = ["wvrn-none", "wvrn-rl"]
    jobs = design.grid(networks, methods, Settings(runs=4), design.Comparison, ratio=[0.3, 0.6])
    return design.as_frame([row for job in jobs for row in job.rows()], tallies=True)


def test_average_precision_is_scikit_learn_s_for_all_but_the_largest_class():
    truth, predicted, scores = sample(np.random.default_rng(0))
    expected = np.mean([average_precision_score(truth == c, scores[:, c]) for c in (1, 2)])
    assert metrics.score(truth, predicted, scores).average_precision == pytest.approx(expected)


def test_the_pulls_give_each_score_s_spread_over_samples():
    rng = np.random.default_rng(0)
    scores = [metrics.score(*sample(rng)) for _ in range(300)]
    for name, pulls in influence.pulls(*sample(rng)).items():
        spread = np.std([getattr(each, name) for each in scores])
        assert np.sqrt(pulls @ pulls) == pytest.approx(spread, rel=0.2), name


@pytest.mark.parametrize("measure", MEASURES)
def test_every_measure_is_charted_ranked_and_tested(rows, measure):
    means = rows.groupby("method")[measure].mean()
    best = means.min() if MEASURES[measure].is_cost else means.max()
    assert statistics.ranked(rows, measure)["overall"].iloc[0] == pytest.approx(best)
    assert leads.Lead.of(rows, measure=measure).means.iloc[0] == pytest.approx(best)
    assert statistics.paired_tests(rows, measure).notna().all(axis=None)
    chart = curves(rows, "ratio", measure=measure).to_dict()
    assert chart["layout"]["yaxis"]["title"]["text"] == MEASURES[measure].heading


def test_guessing_gets_the_chance_level_of_every_score():
    truth, *_ = sample(np.random.default_rng(0))
    guess = np.zeros_like(truth), np.tile([0.7, 0.2, 0.1], (len(truth), 1))
    scores = metrics.score(truth, *guess)
    for name, (chance, _) in leads.spreads(truth, *guess, truth >= 0).items():
        assert chance == pytest.approx(getattr(scores, name)), name


def test_the_best_has_the_highest_score_or_the_lowest_cost(rows):
    assert "wvRN-RL is best" in findings.comparison(rows, "auc")
    assert "wvRN-RL" not in findings.comparison(rows, "iterations")
    assert statistics.wins(rows, measure="iterations")["total"].tolist() == [8, 0]
    assert "AUC by label ratio" in comparison_report.html(rows, "auc")


def test_a_rare_class_makes_average_precision_the_usual_measure():
    assert usual_measure([rings(np.random.default_rng(0), 500)]) == "average_precision"
    assert usual_measure([netlab.load("karate")]) == "accuracy"
