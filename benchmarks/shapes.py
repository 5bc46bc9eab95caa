"""Networks of awkward shapes, each made to about a given number of edges."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from netlab import Network
from netlab.datasets.synthetic import generate


def _network(
    nodes: int, one: np.ndarray, other: np.ndarray, weights: object = 1.0, features: object = None
) -> Network:
    graph = sparse.coo_array(
        (np.broadcast_to(weights, len(one)), (one, other)), shape=(nodes, nodes)
    )
    return Network.from_scipy(graph, np.arange(nodes) % 5, features)


def _partners(rng: np.random.Generator, one: np.ndarray, ranks: np.ndarray) -> np.ndarray:
    """Nodes of these ranks, four times in five of the same class."""
    return 5 * ranks + np.where(rng.random(len(one)) < 0.8, one % 5, rng.integers(5, size=len(one)))


def hubs(edges: int) -> Network:
    rng, nodes = np.random.default_rng(0), edges // 25 * 5
    one = rng.integers(nodes, size=edges)
    return _network(
        nodes, one, _partners(rng, one, (nodes / 5 * rng.random(edges) ** 6).astype(int))
    )


def dense(edges: int) -> Network:
    rng, nodes = np.random.default_rng(0), int(2 * np.sqrt(edges)) // 5 * 5
    one = rng.integers(nodes, size=edges)
    return _network(
        nodes,
        one,
        _partners(rng, one, rng.integers(nodes // 5, size=edges)),
        rng.lognormal(0, 2, edges),
    )


def components(edges: int) -> Network:
    rng, nodes = np.random.default_rng(0), edges // 40 * 20
    one = rng.integers(nodes, size=edges)
    return _network(nodes, one, _partners(rng, one, one // 20 * 4 + rng.integers(4, size=edges)))


def wide_features(edges: int) -> Network:
    rng, nodes = np.random.default_rng(0), edges // 25 * 5
    one, holders = rng.integers(nodes, size=edges), np.repeat(np.arange(nodes), 20)
    words = _partners(rng, holders, (20_000 * rng.random(len(holders)) ** 4).astype(int))
    features = sparse.csr_array(
        (np.ones(len(words), bool), (holders, words)), shape=(nodes, 100_000)
    )
    return _network(
        nodes, one, _partners(rng, one, rng.integers(nodes // 5, size=edges)), features=features
    )


SHAPES: dict[str, Callable[[int], Network]] = {
    "hubs": hubs,
    "forty classes": lambda edges: generate(edges // 5, 40, 10, 0.7, None),
    "dense and weighted": dense,
    "thousands of components": components,
    "wide sparse features": wide_features,
}
