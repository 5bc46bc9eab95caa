"""The two ways to apply a relational model to a graph: to all nodes at once, or to each in turn.

Built-in models run inside the kernels. Any other is asked for a batch of nodes at a time.

Either can be run blind, to show what the labels are not needed for (see ``reach.py``). Then every
node, known or not, has the features and the start of the one node ``blind_like``.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from netlab._basics.arrays import Floats, Ints, shares
from netlab._basics.compiled import THREADS
from netlab.graph.labels import UNKNOWN
from netlab.methods.engine import kernels
from netlab.methods.engine.kernels import Chain, Link, Subgraph
from netlab.methods.engine.models import Linear, aggregate_of
from netlab.methods.engine.simd import LANES, blank, padded
from netlab.methods.engine.subgraph import by_inner_degree, colour_classes, subgraph, transposed
from netlab.methods.protocols import Beliefs, Problem

_EDGES_A_THREAD = 150_000
_DRAWS_AT_ONCE = 2**18
_POOL = ThreadPoolExecutor(THREADS)


class Simultaneous:
    """Class distributions, all replaced at once from the last ones.

    Attributes:
        is_plain_vote: whether a step is only a weighted mean. It is for wvRN, if there is no
            evidence and all nodes have one start that is not null.
    """

    def __init__(self, problem: Problem, blind_like: int | None = None) -> None:
        task, model, nodes, start, _ = problem
        self._model = model
        self._classes = len(task.classes)
        self._nodes = by_inner_degree(task, nodes)
        self._identities = _identities(self._nodes, blind_like)
        self._graph = subgraph(task, self._nodes, aggregate_of(model))
        self._state = _starting_rows(start, self._identities)
        self._before = blank(len(nodes), self._classes)
        self.is_plain_vote = False
        fixed = self._graph.fixed
        if blind_like is not None:
            said = padded(_said_blindly(problem, blind_like))
            said = model.messages(said) if isinstance(model, Linear) else said
            fixed[:] = fixed.sum(axis=1, keepdims=True) * said
        elif isinstance(model, Linear) and model.likelihood is not None:
            fixed[:, : self._classes] = fixed[:, : self._classes] @ model.matrix
        if isinstance(model, Linear):
            self._scorer = model.for_distributions().scorer(self._identities)
            vote_alone = model.link == Link.VOTE and model.evidence is None
            self.is_plain_vote = vote_alone and start.ndim == 1 and bool(start.any())
        self._estimated = np.full(len(nodes), self.is_plain_vote)
        self._spans = _spans_for_threads(self._graph)

    @property
    def beliefs(self) -> Beliefs:
        return Beliefs(self._nodes, self._state)

    @property
    def previous(self) -> Beliefs:
        return Beliefs(self._nodes, self._before)

    @property
    def change(self) -> float:
        """The most that any probability moved in the last step."""
        moved = self._state - self._before
        return float(max(moved.max(initial=0), -moved.min(initial=0)))

    def estimated(self) -> Ints:
        """The nodes for which the model has given an estimate."""
        return self._nodes[self._estimated]

    def step(self, beta: float) -> None:
        """new = β · estimate + (1 − β) · old"""
        graph = self._graph
        model = self._model
        old, new = self._state, self._before  # The older state's memory is used again.
        if self.is_plain_vote:
            self._in_parts(kernels.relax, graph, old, old, beta, new)
        elif isinstance(model, Linear):
            self._in_parts(kernels.relax, graph, model.messages(old), old, 1.0, new)
            self._in_parts(self._estimate, new)
            self._in_parts(kernels.damp, new, old, beta, self._estimated)
        else:
            self._in_parts(kernels.relax, graph, old, old, 1.0, new)
            vectors = new[:, : self._classes]
            vectors[:] = shares(model.predict(vectors, self._identities))
            self._in_parts(kernels.damp, new, old, beta, self._estimated)
        self._state, self._before = new, old

    def _estimate(self, rows: Floats, first: int, last: int) -> None:
        kernels.estimate_rows(self._scorer, rows, blank(2, self._classes), first, last)

    def _in_parts(self, loop: Callable[..., None], *arguments: object) -> None:
        """Run the loop on each span of rows, each in a thread of its own."""
        others = [_POOL.submit(loop, *arguments, *span) for span in self._spans[1:]]
        loop(*arguments, *self._spans[0])
        for other in others:
            other.result()


class Sequential:
    """One label a node, each replaced in turn, in one random order.

    A model that is asked in batches gets the nodes of one colour of a graph colouring together.
    No two of them are linked, so that is the same as asking for each in turn.
    """

    def __init__(
        self, problem: Problem, rng: Generator, *, sample: bool, blind_like: int | None = None
    ) -> None:
        task, model, nodes, start, _ = problem
        self._model = model
        self._classes = len(task.classes)
        self._rng = rng
        self._sample = sample
        self._has_start = bool(start.any())
        self.nodes = rng.permutation(nodes)
        if isinstance(model, Linear):
            self._scorer = model.scorer(_identities(self.nodes, blind_like))
        else:
            groups = colour_classes(task, self.nodes)
            self.nodes = np.concatenate(groups)
            self._spans = list(pairwise(np.cumsum([0, *map(len, groups)]).tolist()))
        self._graph = transposed(subgraph(task, self.nodes, aggregate_of(model)))
        self._identities = _identities(self.nodes, blind_like)
        fixed = self._graph.fixed
        if blind_like is not None:
            fixed[:] = fixed.sum(axis=1, keepdims=True) * padded(_said_blindly(problem, blind_like))
        mean_degree = self._graph.starts[-1] / max(1, len(nodes))
        # The kernel estimates this many nodes ahead: so few that they are seldom neighbours.
        ahead = int(np.clip(len(nodes) / (8 * mean_degree + 1), 1, 64))
        self._work = blank(2, self._classes)
        self._batch = np.empty(ahead, np.uint32)
        self.chain = Chain(
            labels=np.full(len(nodes), UNKNOWN, np.int32),
            vectors=fixed.astype(np.float64),  # Added to and taken from many times.
            estimates=_starting_rows(start, self._identities),
            stale=np.ones(len(nodes), bool),
            counts=np.zeros(fixed.shape, np.int32),
        )
        kernels.assign(self._graph, self.chain, self._draws(1)[0], 0, len(nodes))

    def sweep(self, times: int = 1) -> int:
        """Visit every node, ``times`` over. Returns how many labels changed."""
        at_once = max(1, _DRAWS_AT_ONCE // max(1, len(self.nodes)))
        changes = 0
        for done in range(0, times, at_once):
            draws = self._draws(min(at_once, times - done))
            if isinstance(self._model, Linear):
                changes += kernels.sweep(
                    self._graph, self._scorer, self.chain, draws, self._work, self._batch
                )
            else:
                changes += sum(self._visit(row, *span) for row in draws for span in self._spans)
        return changes

    def counts(self) -> Ints:
        """For how many sweeps each node has had each label, in the order of the problem's nodes."""
        return self.chain.counts[self._ascending, : self._classes]

    def estimated(self) -> Ints:
        """The nodes for which the model has an estimate, given the present labels."""
        if not self._has_start:
            return self.nodes[self.chain.labels != UNKNOWN]
        vectors = self.chain.vectors[:, : self._classes].clip(0)
        return self.nodes[self._model.predict(vectors, self._identities).any(axis=1)]

    def reset_counts(self) -> None:
        self.chain.counts[:] = 0

    @cached_property
    def _ascending(self) -> Ints:
        return np.argsort(self.nodes)

    def _visit(self, draws: Floats, first: int, last: int) -> int:
        """Estimate and label the nodes of one colour. Returns how many labels changed."""
        chain = self.chain
        rows = first + np.flatnonzero(chain.stale[first:last])
        if len(rows):
            vectors = chain.vectors[rows, : self._classes].clip(0)
            estimates = self._model.predict(vectors, self._identities[rows])
            made = estimates.any(axis=1)
            chain.estimates[rows[made], : self._classes] = shares(estimates[made])
            chain.stale[rows] = False
        return kernels.assign(self._graph, chain, draws, first, last)

    def _draws(self, sweeps: int) -> Floats:
        """A random number for each visit, or -1 to take the likeliest label."""
        shape = (sweeps, len(self.nodes))
        if self._sample:
            return self._rng.random(shape, np.float32)
        return np.full(shape, -1, np.float32)


def _spans_for_threads(graph: Subgraph) -> list[tuple[int, int]]:
    """Cut the rows into spans of about equal work, one for each thread that is worth starting."""
    nodes, width = graph.fixed.shape
    edges = int(graph.starts[-1])
    threads = min(THREADS, edges * width // LANES // _EDGES_A_THREAD)
    if threads < 2:
        return [(0, nodes)]
    work = graph.starts + 2 * np.arange(nodes + 1)  # A node costs about as much as two edges.
    cuts = np.searchsorted(work, np.linspace(0, work[-1], threads + 1))
    return list(pairwise(cuts.tolist()))


def _identities(nodes: Ints, blind_like: int | None) -> Ints:
    """For each row, the node whose features and start it has."""
    return nodes if blind_like is None else np.full_like(nodes, blind_like)


def _said_blindly(problem: Problem, blind_like: int) -> Floats:
    """The one row that a known node gives in place of its label: the start, or else the prior."""
    start = problem.start[blind_like] if problem.start.ndim == 2 else problem.start
    return (start if start.any() else problem.task.prior)[None]


def _starting_rows(start: Floats, nodes: Ints) -> Floats:
    """The local classifier's estimates for these nodes, padded for the kernels."""
    if start.ndim == 2:
        return padded(start[nodes])
    rows = blank(len(nodes), len(start))
    rows[:] = padded(start[None])
    return rows
