"""The unit of the weights changes no result."""

from dataclasses import replace
from functools import cache
from typing import get_args

import numpy as np
import pytest
from scipy import sparse

import netlab
from netlab.graph.edges import Edges
from netlab.methods import names
from netlab.methods.selection.nodes import SCORERS
from netlab.methods.validation import cross_validate
from netlab.settings import AggregateName, Similarity
from tests.networks import planted

FACTORS = (0.01, 1000, 1e-9, 1 / 3)
each_kind = pytest.mark.parametrize("kind", ["counts", "real", "cents"])

SETTINGS = [
    *[{"method": "nlb-rl", "aggregate": name} for name in get_args(AggregateName)],
    *[{"method": "ica-tree", "aggregate": name} for name in get_args(AggregateName)],
    *[{"method": "cdrn-ic", "similarity": name} for name in get_args(Similarity)],
    *[{"method": "nbc-rl", "node_selection": name, "node_threshold": 0.4} for name in SCORERS],
    *[{"method": "nbc-ic", "choose_edges": name} for name in ("a_e", "a_n", "loo", "search")],
    *[{"method": "nbc-rl", "edges": ("mail", name)} for name in ("to-same:calls", "nearest:3")],
    {"method": "nbc-gs", "link_noise": 0.5},
    {"method": "ica", "feature_share": 0.5, "cmn": True},
    {"method": "nbc-none", "tune": True},
]


@cache
def weighted(kind, factor):
    """A network of two edge types, with every weight multiplied by the factor."""
    network, known = planted(nodes=60, degree=6)
    (graph,) = network.layers().values()
    pairs = sparse.triu(graph, format="coo")
    rng = np.random.default_rng(0)
    weights = {
        "counts": 1 + rng.poisson(2, pairs.nnz),
        "real": pairs.data,
        "cents": np.ceil(rng.lognormal(8, 1, pairs.nnz)),
    }[kind]
    first = rng.random(pairs.nnz) < 0.6
    edges = {
        name: Edges.from_pairs(pairs.row[part], pairs.col[part], factor * weights[part], nodes=60)
        for name, part in (("calls", first), ("mail", ~first))
    }
    return replace(network, edges=edges, default_edges=tuple(edges)), known


def assert_free_of_unit(kind, **settings):
    network, known = weighted(kind, 1)
    expected = netlab.classify(network, known=known, **settings)
    for factor in FACTORS:
        result = netlab.classify(weighted(kind, factor)[0], known=known, **settings)
        assert result.probabilities == pytest.approx(expected.probabilities, abs=1e-5)
        assert (result.codes == expected.codes).all()
        assert (result.no_evidence == expected.no_evidence).all()
        assert (result.iterations, result.remarks) == (expected.iterations, expected.remarks)


@each_kind
@pytest.mark.parametrize("method", names.METHODS)
def test_every_method(method, kind):
    assert_free_of_unit(kind, method=method, iterations=10)


@each_kind
@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_every_setting_that_reads_or_changes_the_graph(settings, kind):
    assert_free_of_unit(kind, **settings)


@each_kind
def test_cross_validation(kind):
    def held_out(factor):
        network, known = weighted(kind, factor)
        result = netlab.classify(network, "nbc-ic", known=known)
        return cross_validate(result.trial.task, result.method, np.random.default_rng(0))

    assert held_out(0.01).probabilities == pytest.approx(held_out(1).probabilities, abs=1e-5)
