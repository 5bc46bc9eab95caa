import numpy as np
import pytest
from scipy import stats

import netlab
from netlab.analysis.explanation import explain
from netlab.methods.selection.features import SELECTORS
from netlab.methods.selection.nodes import SCORERS
from netlab.settings import Settings
from netlab.studies import design
from netlab.studies.runner.dispatch import Runner
from netlab.studies.selection import Gain, GridJob
from tests.methods.test_contract import scrambled
from tests.networks import from_edges, planted


@pytest.mark.parametrize(
    "settings",
    [
        *({"feature_selection": name, "feature_share": 0.3} for name in SELECTORS),
        *({"node_selection": name, "node_threshold": 0.6} for name in SCORERS),
        {"tune": True},
    ],
    ids=str,
)
def test_no_selector_and_no_tuning_sees_a_hidden_label(settings):
    network, known = planted(nodes=90, degree=8)
    honest, other = (
        netlab.classify(each, "ica", known=known, **settings)
        for each in (network, scrambled(network, known))
    )
    assert (other.probabilities[:, :-1] == honest.probabilities).all()
    assert repr(other.estimate.selection) == repr(honest.estimate.selection)
    if "tune" not in settings:
        unselected = netlab.classify(network, "ica", known=known)
        assert (honest.probabilities != unselected.probabilities).any()


def test_an_inconsistent_node_loses_its_edges_and_nodes_that_cannot_be_judged_stay():
    network = from_edges([(0, 1), (1, 2), (2, 3, 9), (0, 3), (4, 3)], ["a", "a", "b", None, "a"])
    result = netlab.classify(network, "wvrn-rl", node_threshold=0.5)
    assert (result.estimate.selection.removed.tolist(), result.labels[3]) == ([2], "a")
    assert explain(result, 3).neighbours["id"].tolist() == ["0", "4"]


def test_by_degree_the_least_linked_go_first():
    network = from_edges([(0, 1), (0, 2), (0, 3), (1, 2)], list("abab"))
    result = netlab.classify(network, "wvrn-rl", node_selection="degree", node_threshold=0.5)
    assert result.estimate.selection.removed.tolist() == [3]


def test_tuning_drops_features_that_are_only_noise():
    rng = np.random.default_rng(0)
    labels = np.arange(300) % 2
    features = np.column_stack([labels ^ (rng.random(300) < 0.1), rng.random((300, 400)) < 0.5])
    result = netlab.classify(from_edges([], labels, features), "content", ratio=0.3, tune=True)
    assert result.estimate.selection.share <= 0.05
    assert result.estimate.selection.features[0] == 0


@pytest.mark.slow
def test_a_cell_of_the_grid_is_what_classify_gives_and_the_t_test_is_scipy_s():
    network, _ = planted(nodes=120, width=60)
    settings = Settings(ratio=0.5, runs=3, content_noise=0.2)
    rows = Runner(1).table(design.grid({"n": network}, ["ica"], settings, GridJob))
    cell = (rows["feature_share"] == 0.1) & (rows["node_threshold"] == 0.5)
    alone = settings.but(method="ica", run=2)
    selected = netlab.classify(network, **dict(alone.but(feature_share=0.1, node_threshold=0.5)))
    tuned = netlab.classify(network, **dict(alone.but(tune=True)))
    assert rows[cell]["accuracy"].iloc[2] == selected.scores.accuracy
    assert rows[rows["tuned"]]["accuracy"].iloc[2] == tuned.scores.accuracy
    expected = stats.ttest_rel(rows[cell]["accuracy"], rows["accuracy"][::36]).pvalue
    assert Gain.of(rows, cell).p_value == pytest.approx(expected)
