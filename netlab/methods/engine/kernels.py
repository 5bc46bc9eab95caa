"""The compiled loops of collective inference.

Every built-in relational classifier has one shape: sum the neighbours' messages into a class
vector, aggregate it, apply a matrix and a bias, and turn the scores into probabilities with a link
function. So ``estimate`` serves them all, and there are two loops around it: ``relax`` updates all
nodes at once and ``sweep`` one after another. A row of zeros is the papers' *null*: no estimate yet.

Indices are cast to unsigned integers, which spares numba a check for negative ones on each access.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from netlab._basics.arrays import TIE, Floats, Ints, Mask
from netlab._basics.compiled import inline, kernel
from netlab.graph.labels import UNKNOWN
from netlab.methods.engine.simd import (
    LANES,
    absolute,
    count_positive,
    exp,
    largest,
    load,
    prefetch,
    running_sum,
    splat,
    sqrt,
    store,
    total,
)

LOOKAHEAD = 32
"""How many edges ahead ``relax`` prefetches. Its index array is longer by this much."""


class Aggregate(IntEnum):
    """What is made of a node's class vector before it is scored."""

    NORMALISED = 0
    COUNT = 1
    MODE = 2
    EXISTS = 3


class Link(IntEnum):
    """How an aggregate x, a matrix M and a bias become probabilities, up to their sum."""

    VOTE = 0  # x × bias
    DOT = 1  # xM × bias
    L1 = 2  # (1 − the L1 distance from x to each column of M / 2) × bias
    L2 = 3  # (1 − the L2 distance / √2) × bias
    SOFTMAX = 4  # exp(xM + bias)


class Scorer(NamedTuple):
    """A ``models.Linear`` as the kernels take it. ``bias`` has one row, or one for each node."""

    aggregate: int
    link: int
    matrix: Floats
    bias: Floats
    waits: bool


class Subgraph(NamedTuple):
    """The edges among the nodes to infer, in CSR form.

    ``fixed`` is the part of each node's class vector that comes from its known neighbours.
    """

    starts: Ints
    neighbours: Ints
    weights: Floats
    fixed: Floats


@inline
def _row_total(rows: Floats, i: int) -> float:
    mass = absolute(load(rows, i, 0))
    for block in range(LANES, rows.shape[1], LANES):
        mass = mass + absolute(load(rows, i, block))
    return total(mass)


@inline
def _scale_into(target: Floats, t: int, source: Floats, s: int, factor: float) -> None:
    for block in range(0, source.shape[1], LANES):
        store(target, t, block, load(source, s, block) * factor)


@inline
def best_class(rows: Floats, i: int) -> int:
    """The first of the likeliest classes. A task orders its classes as ties should go."""
    top = rows[i, 0]
    for c in range(1, rows.shape[1]):
        top = max(top, rows[i, c])
    best = 0
    while rows[i, best] < top - TIE:
        best += 1
    return best


@inline
def _aggregate(kind: int, rows: Floats, i: int, mass: float) -> None:
    if kind == Aggregate.EXISTS:
        for c in range(rows.shape[1]):
            rows[i, c] = min(rows[i, c], 1)
    elif kind != Aggregate.COUNT:
        _scale_into(rows, i, rows, i, np.float32(1) / mass)
        if kind == Aggregate.MODE:
            mode = best_class(rows, i)
            _scale_into(rows, i, rows, i, 0)
            rows[i, mode] = 1


@kernel
def aggregate_rows(kind: int, rows: Floats) -> None:
    """Aggregate class vectors in place, as ``estimate`` does."""
    for i in range(len(rows)):
        mass = _row_total(rows, i)
        if mass > 0:
            _aggregate(kind, rows, i, mass)


@inline
def estimate(scorer: Scorer, work: Floats, node: int, out: Floats, row: int) -> bool:
    """Turn the class vector in ``work[0]`` into probabilities in ``out[row]``.

    ``work[1]`` is scratch space. Returns False, and leaves ``out`` alone, if there is no estimate.
    """
    matrix = scorer.matrix
    link = scorer.link
    width = work.shape[1]
    mass = _row_total(work, 0)
    if not mass > 1e-37:
        if scorer.waits:
            return False
    elif scorer.aggregate != Aggregate.NORMALISED or link > Link.DOT:
        # A vote or a dot product need not be normalised first, since the scale cancels out.
        _aggregate(scorer.aggregate, work, 0, mass)

    # The link functions are written out here: a function of their own slows sampling by about 3%.
    bias_row = np.int64(node) if len(scorer.bias) > 1 else 0
    top = splat(-np.inf)
    for block in range(0, width, LANES):
        bias = load(scorer.bias, bias_row, block)
        score = splat(0)
        if link == Link.VOTE:
            score = load(work, 0, block)
        elif link == Link.L1 or link == Link.L2:
            for b in range(len(matrix)):
                gap = load(matrix, b, block) - work[0, b]
                score = score + (absolute(gap) if link == Link.L1 else gap * gap)
            distance = score * 0.5 if link == Link.L1 else sqrt(score * 0.5)
            score = np.maximum(splat(1) - distance, 0)
        else:
            for b in range(len(matrix)):
                score = score + load(matrix, b, block) * work[0, b]
        score = score + bias if link == Link.SOFTMAX else score * bias
        top = np.maximum(top, score)
        store(work, 1, block, score)
    if link == Link.SOFTMAX:
        peak = largest(top)
        for block in range(0, width, LANES):
            store(work, 1, block, exp(load(work, 1, block) - peak))

    mass = _row_total(work, 1)
    if not mass > 1e-37:
        return False
    _scale_into(out, row, work, 1, np.float32(1) / mass)
    return True


@kernel
def relax(
    graph: Subgraph, messages: Floats, old: Floats, beta: float, new: Floats, first: int, last: int
) -> None:
    """``new = β · (Σ weight · neighbour's message) + (1 − β) · old``, for rows ``first`` to ``last``.

    With weights that sum to 1 this is a whole step of wvRN. With β = 1 it gives class vectors.
    """
    starts, neighbours, weights, fixed = graph
    share, rest = np.float32(beta), np.float32(1 - beta)
    for i in range(np.uint64(first), np.uint64(last)):
        for block in range(0, new.shape[1], LANES):
            vector = load(fixed, i, block)
            for edge in range(starts[i], starts[i + np.uint64(1)]):
                prefetch(messages, neighbours[edge + np.uint64(LOOKAHEAD)], block)
                vector = vector + load(messages, neighbours[edge], block) * weights[edge]
            store(new, i, block, vector * share + load(old, i, block) * rest)


@kernel
def estimate_rows(scorer: Scorer, rows: Floats, work: Floats, first: int, last: int) -> None:
    """Replace class vectors by their estimates, or by null where there is none."""
    for i in range(first, last):
        _scale_into(work, 0, rows, i, 1)
        if not estimate(scorer, work, i, rows, i):
            _scale_into(rows, i, rows, i, 0)


@kernel
def damp(new: Floats, old: Floats, beta: float, estimated: Mask, first: int, last: int) -> None:
    """``new = β · new + (1 − β) · old``, or whichever of the two is not null.

    The rows of ``new`` that are not null are marked in ``estimated``.
    """
    for i in range(first, last):
        is_null = _row_total(new, i) == 0
        estimated[i] |= not is_null
        if is_null:
            share = 0.0
        elif _row_total(old, i) == 0:
            share = 1.0
        else:
            share = beta
        for block in range(0, new.shape[1], LANES):
            blend = load(new, i, block) * share + load(old, i, block) * (1 - share)
            store(new, i, block, blend)


class Chain(NamedTuple):
    """The state of sequential inference, one row for each node to infer.

    Attributes:
        labels: the node's present label, or ``UNKNOWN``.
        vectors: its class vector, which is kept up to date as its neighbours' labels change.
        estimates: its probabilities, when they were last computed.
        stale: whether its class vector has changed since then.
        counts: for how many sweeps it has had each label.
    """

    labels: Ints
    vectors: Floats
    estimates: Floats
    stale: Mask
    counts: Ints


@inline
def _sampled(estimates: Floats, i: int, held: int, draw: float) -> int:
    """The class at which the cumulative probability passes ``draw``, or ``held`` if none does."""
    # Just under the draw, so that rounding cannot carry it past the last possible class.
    left = draw * np.float32(1 - 4e-6)
    for block in range(0, estimates.shape[1], LANES):
        probabilities = load(estimates, i, block)
        beyond = count_positive(running_sum(probabilities) - left)
        if beyond:
            return block + LANES - beyond
        left = max(left - total(probabilities), np.float32(0))
    return held


@inline
def _likeliest(estimates: Floats, i: int, held: int) -> int:
    """The likeliest class. A node keeps the label it ``held`` on a tie, or with no estimate."""
    best = best_class(estimates, i)
    keeps = held != UNKNOWN and estimates[i, held] >= estimates[i, best] - TIE
    return held if keeps or estimates[i, best] == 0 else best


@inline
def _visit(graph: Subgraph, chain: Chain, i: int, draw: float, turns_left: int) -> bool:
    """Label node i, and update its neighbours' class vectors. Returns whether the label changed.

    A draw in [0, 1) samples the label, and a negative one takes the likeliest.
    """
    held = chain.labels[i]
    vectors, estimates = chain.vectors, chain.estimates
    label = _likeliest(estimates, i, held) if draw < 0 else _sampled(estimates, i, held, draw)
    if label == held:
        return False
    chain.labels[i] = label
    before, after = np.uint64(max(held, 0)), np.uint64(label)
    counted = held != UNKNOWN  # A factor of 0 or 1, to keep a branch out of the loop.
    chain.counts[i, before] -= turns_left * counted
    chain.counts[i, after] += turns_left
    for edge in range(graph.starts[i], graph.starts[i + np.uint64(1)]):
        j, weight = graph.neighbours[edge], graph.weights[edge]
        vectors[j, before] -= weight * counted
        vectors[j, after] += weight
        chain.stale[j] = True
    return True


@inline
def _count_ahead(chain: Chain, turns: int, first: int, last: int) -> None:
    """Count each label for all coming turns, so that only a change has to touch the counts."""
    for i in range(first, last):
        if chain.labels[i] != UNKNOWN:
            chain.counts[i, chain.labels[i]] += turns


@kernel
def assign(graph: Subgraph, chain: Chain, draws: Floats, first: int, last: int) -> int:
    """Label rows ``first`` to ``last`` from the estimates that they have. Returns the changes."""
    _count_ahead(chain, 1, first, last)
    changes = 0
    for i in range(np.uint64(first), np.uint64(last)):
        changes += _visit(graph, chain, i, draws[i], 1)
    return changes


@inline
def _refresh(scorer: Scorer, chain: Chain, work: Floats, i: int) -> None:
    """Compute node i's estimate from its present class vector."""
    chain.stale[i] = False
    for block in range(0, work.shape[1], LANES):
        store(work, 0, block, np.maximum(load(chain.vectors, i, block), 0))
    estimate(scorer, work, i, chain.estimates, i)


@kernel
def sweep(
    graph: Subgraph, scorer: Scorer, chain: Chain, draws: Floats, work: Floats, batch: Ints
) -> int:
    """Estimate and label each node in turn, once for each row of draws. Returns the changes.

    The next few nodes are estimated ahead, back to back, where the processor can overlap them.
    The few whose neighbour changes before their turn are estimated again.
    """
    turns, nodes = draws.shape
    _count_ahead(chain, turns, 0, nodes)
    changes = 0
    for turn in range(turns):
        for first in range(0, nodes, len(batch)):
            last = min(nodes, first + len(batch))
            upcoming = range(np.uint64(first), np.uint64(last))
            waiting = 0
            for i in upcoming:
                batch[waiting] = i
                waiting += chain.stale[i]
            for place in range(waiting):
                _refresh(scorer, chain, work, np.uint64(batch[place]))
            for i in upcoming:
                if chain.stale[i]:
                    _refresh(scorer, chain, work, i)
                changes += _visit(graph, chain, i, draws[turn, i], turns - turn)
    return changes
