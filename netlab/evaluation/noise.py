"""Content, link and label noise (Senliol, Cataltepe and Sonmez, section 3).

Noise makes data, so it may read the true labels. With the same random generator, a higher level
keeps all the noise of a lower one and adds more.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy import sparse

from netlab._basics import limits
from netlab._basics.arrays import Ints, Mask, Sparse, compact, row_of_entries
from netlab.graph.features import Features
from netlab.graph.labels import UNKNOWN

_CELLS_AT_ONCE = 2**22


def noisy_content(features: Features, level: float, rng: Generator) -> Features:
    """Flip each binary feature with probability ``level``; others take a random node's value."""
    values = features.values
    nodes, width = values.shape
    limits.require_memory(24 * (values.nnz + level * nodes * width), "Content noise")
    # The columns of a categorical variable change together, taking one other node's values.
    _, variable_of, columns_in = np.unique(
        features.variable, return_inverse=True, return_counts=True
    )
    flips = features.binary & (columns_in[variable_of] == 1)
    copied = np.flatnonzero(~flips)
    copied_variables, donor_slot = np.unique(variable_of[copied], return_inverse=True)

    blocks = []
    block_rows = max(1, _CELLS_AT_ONCE // width)
    for first in range(0, nodes, block_rows):
        block = values[first : first + block_rows].toarray()
        hit = rng.random((len(block), len(columns_in)), np.float32) < level
        if len(columns_in) < width:
            hit = hit[:, variable_of]
        donors = rng.integers(nodes, size=(len(block), len(copied_variables)))
        rows, places = np.nonzero(hit[:, copied])
        if len(rows):
            columns = copied[places]
            block[rows, columns] = values[donors[rows, donor_slot[places]], columns]
        np.subtract(1, block, out=block, where=hit & flips)
        blocks.append(_sparse(block))
    return replace(features, values=compact(sparse.vstack(blocks), np.float32))


def _sparse(block: np.ndarray) -> Sparse:
    """The block as CSR. SciPy's conversion goes through COO, and takes several times as long."""
    filled = np.flatnonzero(block != 0)
    starts = np.searchsorted(filled, np.arange(len(block) + 1) * block.shape[1])
    return sparse.csr_array((block.ravel()[filled], filled % block.shape[1], starts), block.shape)


class NoisyLinks(NamedTuple):
    """An edge type with its noise, the pairs that it added, and how many were asked for.

    Each pair is a source and a target, in a random order, and has the ``weight``.
    """

    graph: Sparse
    pairs: Ints
    wanted: int
    weight: float = 1

    def added_to(self, links: Sparse) -> Sparse:
        """The directed links of the same edge type, with the same noise."""
        return compact(links + _links(self.pairs, self.weight, links)) if self.wanted else links


def noisy_links(graph: Sparse, codes: Ints, level: float, rng: Generator) -> NoisyLinks:
    """Add ``level`` × (the number of edges) new edges between labelled nodes of different classes.

    They have the median weight.
    """
    wanted = round(level * (graph.nnz // 2))
    if not wanted:
        return NoisyLinks(graph, np.empty((0, 2), np.int64), 0)
    pairs = np.column_stack(np.divmod(_new_pairs(graph, codes, wanted, rng), len(codes)))
    pairs = np.where(rng.random((len(pairs), 1)) < 0.5, pairs, pairs[:, ::-1])
    weight = float(np.median(graph.data))
    added = _links(pairs, weight, graph)
    return NoisyLinks(compact(graph + added + added.T), pairs, wanted, weight)


def _links(pairs: Ints, weight: float, like: Sparse) -> Sparse:
    return compact(sparse.coo_array((np.full(len(pairs), weight), pairs.T), like.shape))


def _new_pairs(graph: Sparse, codes: Ints, wanted: int, rng: Generator) -> Ints:
    """Random unlinked pairs of different classes, as ``smaller × nodes + larger``.

    The pairs of different classes are numbered, and drawn without replacement. How many are drawn
    does not depend on ``wanted``, and is enough to leave one new pair for each edge.
    """
    nodes = np.flatnonzero(codes != UNKNOWN)
    nodes = nodes[np.argsort(codes[nodes], kind="stable")]
    # Each node pairs with every node of a later class.
    next_class_start = np.searchsorted(codes[nodes], codes[nodes], side="right")
    pairs_so_far = np.cumsum(len(nodes) - next_class_start)
    possible = int(pairs_so_far[-1]) if len(nodes) else 0
    numbers = rng.choice(possible, min(possible, graph.nnz), replace=False)
    first = np.searchsorted(pairs_so_far, numbers, side="right")
    second = len(nodes) - (pairs_so_far[first] - numbers)
    one, other = nodes[first], nodes[second]
    keys = np.minimum(one, other) * len(codes) + np.maximum(one, other)
    linked = row_of_entries(graph).astype(np.int64) * len(codes) + graph.indices
    return keys[~np.isin(keys, linked, assume_unique=True)][:wanted]


def noisy_labels(codes: Ints, known: Mask, classes: int, level: float, rng: Generator) -> Ints:
    """Give ``level`` of the known nodes one of the other classes, at random."""
    if classes < 2:
        return codes
    order = rng.permutation(len(codes))
    shift = rng.integers(1, classes, len(codes))
    wrong = order[known[order]][: round(level * known.sum())]
    noisy = codes.copy()
    noisy[wrong] = (codes[wrong] + shift[wrong]) % classes
    return noisy
