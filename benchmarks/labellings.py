"""Networks whose known labels were chosen as people choose them: seldom at random."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order, connected_components

import netlab
from netlab import Network
from netlab._basics.arrays import Ints, Mask, Sparse
from netlab.datasets.synthetic import generate
from netlab.graph.task import combined

SHARE = 0.1


def graph_of(network: Network) -> Sparse:
    return combined(network.layers(), len(network))


def first(network: Network, order: Ints) -> Mask:
    """The first tenth of the nodes in this order, among those that have a label."""
    known = np.zeros(len(network), bool)
    known[order[network.labelled[order]][: round(SHARE * len(network))]] = True
    return known


def at_random(network: Network, rng: Generator) -> Mask:
    return first(network, rng.permutation(len(network)))


def crawled(network: Network, rng: Generator) -> Mask | None:
    graph = graph_of(network)
    component = connected_components(graph)[1]
    largest = np.flatnonzero(component == np.bincount(component).argmax())
    if len(largest) < 2 * SHARE * len(network):
        return None
    return first(network, breadth_first_order(graph, rng.choice(largest))[0])


def by_degree(network: Network, rng: Generator) -> Mask:
    degrees = np.diff(graph_of(network).indptr)
    return first(network, np.argsort(rng.random(len(network)) - degrees))


def whole_components(network: Network, rng: Generator) -> Mask | None:
    """Small components, one after another. None if they hold too few of the nodes."""
    count, component = connected_components(graph_of(network))
    small = np.flatnonzero(np.bincount(component)[component] < SHARE * len(network) / 2)
    if len(small) < SHARE * len(network) / 2:
        return None
    return first(network, small[np.argsort(rng.permutation(count)[component[small]])])


LABELLINGS = {
    "random": at_random,
    "crawled": crawled,
    "high-degree": by_degree,
    "whole components": whole_components,
}


def grid(rng: Generator, side: int = 100, patch: int = 25) -> Network:
    """A lattice whose square patches each have one of two classes."""
    line = sparse.eye_array(side, k=1)
    same = sparse.eye_array(side)
    patches = rng.permutation(np.arange((side // patch) ** 2) % 2).reshape(side // patch, -1)
    labels = np.kron(patches, np.ones((patch, patch), int))
    return Network.from_scipy(sparse.kron(line, same) + sparse.kron(same, line), labels.ravel())


def chain(rng: Generator, nodes: int = 2000, stretch: int = 50) -> Network:
    """A path on which the class changes now and then."""
    labels = np.cumsum(rng.random(nodes) < 1 / stretch) % 2
    return Network.from_scipy(sparse.eye_array(nodes, k=1), labels)


def households(rng: Generator, count: int = 600, signal: float | None = None) -> Network:
    """Cliques of five, each of one class. ``signal`` is how far a feature tells the classes apart."""
    labels = np.repeat(rng.integers(3, size=count), 5)
    cliques = sparse.kron(sparse.eye_array(count), np.triu(np.ones((5, 5)), 1))
    features = None if signal is None else rng.normal(signal * labels)[:, None]
    return Network.from_scipy(cliques, labels, features)


def half_isolated(rng: Generator, signal: float | None = None) -> Network:
    """A network with strong homophily, in which the second half of the nodes has no edge."""
    whole = generate(3000, 3, 24, 0.9, signal, int(rng.integers(2**32)))
    linked = sparse.diags_array((np.arange(3000) < 1500).astype(float))
    features = whole.features and whole.features.values
    return Network.from_scipy(linked @ graph_of(whole) @ linked, whole.labels.codes, features)


def rings(rng: Generator, nodes: int = 5000) -> Network:
    """A network with hubs, in which the 3% of nodes that are of a rare class keep together."""
    rare = rng.random(nodes) < 0.03
    activity = rng.lognormal(size=nodes)
    sources, targets = rng.choice(nodes, (2, 4 * nodes), p=activity / activity.sum())
    inside = rare[sources] & (rng.random(len(sources)) < 0.7)
    targets[inside] = rng.choice(np.flatnonzero(rare), inside.sum())
    links = sparse.coo_array((np.ones(len(sources)), (sources, targets)), shape=(nodes, nodes))
    return Network.from_scipy(links, rare)


def communities(rng: Generator, **arguments: float | None) -> Network:
    return generate(3000, seed=int(rng.integers(2**32)), **arguments)


GENERATED: dict[str, Callable[[Generator], Network]] = {
    "grid": grid,
    "chain": chain,
    "households": households,
    "households, useless feature": partial(households, signal=0),
    "households, useful feature": partial(households, signal=1),
    "half isolated": half_isolated,
    "half isolated, words": partial(half_isolated, signal=0.3),
    "communities": partial(communities, classes=5, degree=5, homophily=0.85, signal=None),
    "communities, words": partial(communities, classes=4, degree=4, homophily=0.7, signal=0.2),
    "rare class": rings,
    "nothing to learn": partial(communities, classes=2, homophily=0.5, signal=0),
}


def public() -> Iterator[tuple[str, Network]]:
    """The networks in ``NETLAB_DATA``'s folder ``networks``."""
    for path in sorted(Path(os.environ.get("NETLAB_DATA", ""), "networks").glob("*.npz")):
        yield path.stem, netlab.load(path)


def cases(seed: int) -> Iterator[tuple[str, str, Network, Mask]]:
    """Each network under each labelling that it allows."""
    rng = np.random.default_rng(seed)
    generated = [(name, make(rng)) for name, make in GENERATED.items()]
    for name, network in (*generated, *public()):
        for labelling, choose in LABELLINGS.items():
            if (known := choose(network, rng)) is not None:
                yield name, labelling, network, known
