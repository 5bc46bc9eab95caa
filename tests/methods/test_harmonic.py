import numpy as np
import pytest

import netlab
from tests.networks import from_edges, planted


def test_the_gaussian_field_is_wvrn_run_to_convergence():
    network, known = planted(nodes=200)
    relaxed = netlab.classify(network, "wvrn-rl", known=known, decay=1, iterations=5000)
    exact = netlab.classify(network, "harmonic", known=known)
    assert (relaxed.converged, exact.converged) == (True, True)
    assert exact.probabilities == pytest.approx(relaxed.probabilities, abs=1e-5)


def test_along_a_long_path_the_field_is_linear():
    network = from_edges([(i, i + 1) for i in range(500)], ["a", *[None] * 499, "b"])
    assert netlab.classify(network, "harmonic").probabilities[:, 1] == pytest.approx(
        np.linspace(0, 1, 501)
    )


@pytest.mark.parametrize(
    "method", ["wvrn-rl", "cdrn-rl", "nbc-rl", "nlb-rl", "content", "identifiers", "harmonic"]
)
def test_mass_normalisation_gives_the_inferred_nodes_the_prior_s_totals(method):
    network, known = planted(nodes=200)
    result = netlab.classify(network, method, known=known, cmn=True)
    task = result.trial.task
    inferred = result.probabilities[~known & ~result.no_evidence]
    assert inferred.mean(axis=0)[task.positions] == pytest.approx(task.prior, abs=1e-3)


def test_identifiers_learn_from_neighbours_that_have_no_label():
    hubs = [(node, 6 + node // 3) for node in range(6)]
    network = from_edges(hubs, ["a", "a", None, "b", "b", None, None, None])
    result = netlab.classify(network, "identifiers")
    assert (result.labels[[2, 5]].tolist(), result.no_evidence[6:].all()) == (["a", "b"], True)
