import numpy as np
import pytest

import netlab
from netlab.analysis.explanation import explain
from tests.methods.engine.test_kernels import each_classifier
from tests.networks import from_edges, planted


def test_the_vote_is_shown_with_its_numbers():
    network = from_edges([(0, 3, 3), (1, 3), (2, 3)], ["a", "b", "b", None])
    explanation = explain(netlab.classify(network, "wvrn-ic"), 3)
    assert explanation.steps == (("wvRN: Σ w·p(c) / Σ w", "(3×1.00 + 1×0.00 + 1×0.00) / 5 = 0.60"),)
    assert explanation.votes.tolist() == [3, 2]
    assert explanation.neighbours["node"].tolist() == [0, 1, 2]


@each_classifier
@pytest.mark.parametrize("inference", ["rl", "ic", "none"])
@pytest.mark.parametrize("lc", [None, "naive-bayes"])
def test_the_working_ends_at_the_probability_that_the_node_got(name, variant, inference, lc):
    network, known = planted(degree=6)
    result = netlab.classify(network, f"{name}-{inference}", known=known, lc=lc, **variant)
    for node in np.flatnonzero(~known & result.trial.task.reachable)[:8]:
        working = explain(result, node).steps[-1][1]
        assert float(working.split()[-1]) == pytest.approx(result.confidence[node], abs=0.006)
