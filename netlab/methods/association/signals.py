"""What may tie a node to a list: its nearness to the members, its place and its features.

``seeds`` are nodes × views. A view's column is 0 but for the members that it knows, and has mean 1.
"""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from numpy.random import Generator
from scipy import sparse

from netlab._basics.arrays import Floats, Mask, Sparse, divided_rows
from netlab.graph.features import Features
from netlab.methods.auto.algebra import Kernel, Matrix, principal_axes, ridge
from netlab.methods.protocols import Source

Signal: TypeAlias = tuple[Source, Floats]
"""What a signal rests on, and its values."""

_REACH = 0.85
"""The chance that a walk goes on, as in PageRank."""

_STEPS = 20
_WIDE = 32
"""More features than this are also regressed on, and reach the learners as this many axes."""


class Walk:
    """A random walk on a graph."""

    def __init__(self, graph: Sparse) -> None:
        # In single precision, weights of very different sizes would overflow.
        graph = self.graph = graph / (np.median(graph.data) if graph.nnz else 1)
        graph.data = graph.data.clip(1e-9, 1e9)
        self.strength = graph.sum(axis=1).astype(np.float32)[:, None]
        self.mean = Matrix(divided_rows(graph, self.strength[:, 0]))

    def diffused(self, seeds: Floats) -> Floats:
        """Personalised PageRank from the seeds, for each unit of a node's degree."""
        spread = seeds
        for _ in range(_STEPS):
            spread = (1 - _REACH) * seeds + _REACH * (self.mean @ spread)
        return self.mean @ spread

    def evenly(self, seeds: Floats) -> Floats:
        """The seeds, weighted so that a hub spreads no more in all than any other member."""
        shared = seeds / np.where(self.strength > 0, self.strength, np.inf)
        return shared / shared.mean(axis=0).clip(1e-30)


def nearness(walk: Walk, sides: list[Walk], seeds: Floats) -> Iterator[Signal]:
    """Signals that depend on the list, each nodes × views. The first is personalised PageRank."""
    even = walk.diffused(walk.evenly(seeds))
    yield Source.SURROUNDINGS, _logged(even * walk.strength / walk.strength.mean().clip(1e-30))
    yield Source.SURROUNDINGS, _logged(even)
    yield Source.SURROUNDINGS, _logged(walk.diffused(seeds))
    neighbours = walk.mean @ seeds
    yield Source.NEIGHBOURS, _logged(neighbours)
    yield Source.NEIGHBOURS, (neighbours - 1) * np.sqrt(walk.strength)
    yield Source.SURROUNDINGS, _logged(walk.mean @ neighbours)
    for side in sides:
        yield Source.NEIGHBOURS, _logged(side.mean @ seeds)


def likeness(
    walk: Walk, features: Features | None, listed: Mask, trained: Mask, rng: Generator
) -> Iterator[Signal]:
    """Ridge regressions of the list against the rest, each nodes × views.

    They read which nodes a node links to, and any wide features. ``trained`` marks each view's nodes.
    """
    linked_to = np.bincount(walk.graph.indices, minlength=len(listed)).clip(1)
    kernels = [_inner_products(walk.graph @ sparse.diags_array(np.log1p(len(listed) / linked_to)))]
    if features and len(features.names) > _WIDE:
        own = _inner_products(features.scaled)
        mean = walk.mean
        kernels += [own, lambda scores: mean @ (mean @ own(mean.T @ (mean.T @ scores)))]
    known = trained.astype(np.float32)[:, :, None]
    members = known * listed[:, None, None]
    targets = members - known * members.sum(axis=0) / known.sum(axis=0)
    sources = (Source.SURROUNDINGS, Source.FEATURES, Source.NEARBY_FEATURES)
    for source, kernel in zip(sources, kernels, strict=False):
        probe = rng.standard_normal((len(listed), 4, 1), np.float32)
        diagonal = max(float((probe * kernel(probe)).mean()), 1e-9)
        # The fewer the members, the more a fit to them has to be held back.
        yield source, ridge(kernel, targets, known, 0.5 * diagonal / listed.mean())[:, :, 0]


def place(walk: Walk, sides: list[Walk]) -> Iterator[Signal]:
    """A node's degree, its neighbours' and that of each side, each nodes × 1."""
    degree = np.log1p(walk.strength)
    for values in (degree, walk.mean @ degree, *(np.log1p(side.strength) for side in sides)):
        yield Source.POSITION, values


def content(walk: Walk, features: Features, rng: Generator) -> Iterator[Signal]:
    """A node's features, and their means one hop away. Few features also have them for two hops."""
    wide = len(features.names) > _WIDE
    values = features.scaled
    own = values @ principal_axes(values, _WIDE, rng) if wide else values.toarray()
    nearby = walk.mean @ own
    yield Source.FEATURES, own
    yield Source.NEARBY_FEATURES, nearby
    if not wide:
        yield Source.NEARBY_FEATURES, walk.mean @ nearby


def _inner_products(rows: Sparse) -> Kernel:
    """Multiplies by the centred cosines between the rows."""
    unit = Matrix(divided_rows(rows, np.sqrt(rows.power(2).sum(axis=1))))
    return lambda scores: _centred(unit @ (unit.T @ _centred(scores)))


def _centred(scores: Floats) -> Floats:
    return scores - scores.mean(axis=0)


def _logged(ratios: Floats) -> Floats:
    """The log of ratios to the average, where all below a tenth are much alike."""
    return np.log(ratios + np.float32(0.1))
