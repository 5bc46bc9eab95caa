"""Seeded random networks with a chosen homophily and feature signal."""

import numpy as np
import pandas as pd
from scipy import sparse

from netlab._basics import limits
from netlab._basics.arrays import Ints
from netlab._basics.errors import NetlabError
from netlab.graph.edges import Edges
from netlab.graph.features import Features
from netlab.graph.labels import Labels
from netlab.graph.network import DEFAULT_EDGE_TYPE, Network

WORDS_PER_CLASS = 20
WORDS_PER_NODE = 8


def generate(
    nodes: int = 500,
    classes: int = 3,
    degree: float = 6,
    homophily: float = 0.8,
    signal: float | None = 0.3,
    seed: int = 0,
) -> Network:
    """A network with classes of equal size, in time and memory linear in its edges.

    Args:
        nodes: how many nodes; at least two a class.
        classes: how many classes; at least two.
        degree: the mean weighted degree. A pair that is drawn twice is one edge of weight 2.
        homophily: the share of edges within a class. The others join a class to the next one,
            around a ring, so that a low value gives a pattern that can be learned, not noise.
        signal: the share of a node's words that come from its class's own vocabulary; the rest
            come from everyone's. None gives no features.
        seed: the same seed gives the same network, and the same edges whatever the signal.
    """
    check(nodes, classes, degree, homophily, signal, seed)
    for_order, for_edges, for_words = np.random.default_rng(seed).spawn(3)
    # Nodes are dealt into classes by a hidden rank, so that their order says nothing.
    node_of_rank = for_order.permutation(nodes)
    codes = np.empty(nodes, np.int32)
    codes[node_of_rank] = np.arange(nodes) % classes
    ranks = _pairs(nodes, classes, round(nodes * degree / 2), homophily, for_edges)
    sources, targets = node_of_rank[ranks[0]], node_of_rank[ranks[1]]
    edges = Edges.from_pairs(
        np.minimum(sources, targets), np.maximum(sources, targets), nodes=nodes, directed=False
    )
    names = tuple(f"class {code + 1:0{len(str(classes))}}" for code in range(classes))
    return Network(
        ids=pd.RangeIndex(nodes).astype(str),
        edges={DEFAULT_EDGE_TYPE: edges},
        label_columns={"class": Labels(names, codes)},
        label="class",
        content=None if signal is None else _words(codes, classes, signal, for_words),
    )


def check(
    nodes: int, classes: int, degree: float, homophily: float, signal: float | None, seed: int
) -> None:
    """Refuse arguments of ``generate`` that no network can be made from."""
    if classes < 2 or nodes < 2 * classes:
        raise NetlabError("A generated network needs at least two classes, and two nodes a class.")
    if not 0 <= degree < nodes:
        raise NetlabError(f"The degree must be from 0 to {nodes - 1:,}, not {degree}.")
    for name, share in (("homophily", homophily), ("signal", signal or 0)):
        if not 0 <= share <= 1:
            raise NetlabError(f"The {name} must be from 0 to 1, not {share}.")
    if seed < 0:
        raise NetlabError(f"The seed must not be negative, as {seed} is.")
    limits.require_at_most(nodes, limits.NODES, "nodes")
    limits.require_at_most(classes, limits.CLASSES, "classes")
    limits.require_at_most(nodes * degree / 2, limits.EDGES, "edges")
    limits.require_memory(nodes * (400 + 70 * degree), "Generating the network")


def _pairs(
    nodes: int, classes: int, edges: int, homophily: float, rng: np.random.Generator
) -> tuple[Ints, Ints]:
    """The ranks of each edge's ends. Rank r is member r // classes of class r % classes."""
    sources = rng.integers(nodes, size=edges)
    within = np.arange(edges) < round(homophily * edges)
    target_class = np.where(within, sources, sources + 1) % classes
    size = (nodes - target_class + classes - 1) // classes
    # Within a class, stepping at least one member on rules out a self-loop.
    member = (sources // classes + rng.integers(within, size)) % size
    return sources, member * classes + target_class


def _words(codes: Ints, classes: int, signal: float, rng: np.random.Generator) -> Features:
    holders = np.repeat(np.arange(len(codes)), WORDS_PER_NODE)
    own = rng.random(len(holders)) < signal
    vocabulary = np.where(own, codes[holders], rng.integers(classes, size=len(holders)))
    words = vocabulary * WORDS_PER_CLASS + rng.integers(WORDS_PER_CLASS, size=len(holders))
    shape = (len(codes), classes * WORDS_PER_CLASS)
    used = sparse.csr_array((np.ones(len(words), bool), (holders, words)), shape=shape)
    return Features.from_matrix(used, [f"word {word + 1}" for word in range(shape[1])])
