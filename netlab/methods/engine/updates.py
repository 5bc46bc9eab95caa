"""The two ways to apply a relational model to a graph: to all nodes at once, or to each in turn.

Built-in models run inside the kernels. Any other is asked for a batch of nodes at a time.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from netlab._basics.arrays import Floats, shares
from netlab._basics.compiled import THREADS
from netlab.graph.labels import UNKNOWN
from netlab.methods.engine import kernels
from netlab.methods.engine.kernels import Chain, Link
from netlab.methods.engine.models import Linear, aggregate_of
from netlab.methods.engine.simd import blank, padded
from netlab.methods.engine.subgraph import by_inner_degree, colour_classes, subgraph, transposed
from netlab.methods.protocols import Beliefs, Problem

_EDGES_A_THREAD = 150_000
_POOL = ThreadPoolExecutor(THREADS)


class Simultaneous:
    """Class distributions, all replaced at once from the last ones."""

    def __init__(self, problem: Problem) -> None:
        task, model, nodes, start = problem
        self._model, self._classes = model, len(task.classes)
        self._nodes = by_inner_degree(task, nodes)
        self._graph = subgraph(task, self._nodes, aggregate_of(model))
        self._state, self._before = _rows(start, self._nodes), blank(len(nodes), self._classes)
        self._plain_vote = False
        if isinstance(model, Linear):
            self._scorer = model.for_distributions().scorer(self._nodes)
            unweighed = model.link == Link.VOTE and model.evidence is None
            self._plain_vote = unweighed and start.ndim == 1 and bool(start.any())
            if model.likelihood is not None:
                fixed = padded(self._graph.fixed[:, : self._classes] @ model.matrix)
                self._graph = self._graph._replace(fixed=fixed)

        edges = int(self._graph.starts[-1])
        parts = min(THREADS, edges * self._state.shape[1] // 8 // _EDGES_A_THREAD)
        self._spans = [(0, len(nodes))]
        if parts > 1:
            work = self._graph.starts + 2 * np.arange(len(nodes) + 1)
            cuts = np.searchsorted(work, np.linspace(0, work[-1], parts + 1))
            self._spans = list(pairwise(cuts.tolist()))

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

    def step(self, beta: float) -> None:
        """new = β · estimate + (1 − β) · old"""
        graph, model, old, new = self._graph, self._model, self._state, self._before
        if self._plain_vote:
            self._in_parts(kernels.relax, graph, old, old, beta, new)
        elif isinstance(model, Linear):
            self._in_parts(kernels.relax, graph, model.says(old), old, 1.0, new)
            self._in_parts(self._estimate, new)
            self._in_parts(kernels.damp, new, old, beta)
        else:
            self._in_parts(kernels.relax, graph, old, old, 1.0, new)
            new[:, : self._classes] = shares(model.predict(new[:, : self._classes], self._nodes))
            self._in_parts(kernels.damp, new, old, beta)
        self._state, self._before = new, old

    def _estimate(self, rows: Floats, first: int, last: int) -> None:
        kernels.estimate_rows(self._scorer, rows, blank(2, self._classes), first, last)

    def _in_parts(self, loop: Callable[..., None], *arguments: object) -> None:
        others = [_POOL.submit(loop, *arguments, *span) for span in self._spans[1:]]
        loop(*arguments, *self._spans[0])
        for other in others:
            other.result()


class Sequential:
    """One label a node, each replaced in turn, in one random order.

    A model that is asked in batches gets the nodes of one colour of a graph colouring together.
    No two of them are linked, so that is the same as asking for each in turn.
    """

    def __init__(self, problem: Problem, rng: Generator, *, sample: bool) -> None:
        task, model, nodes, start = problem
        self._model, self._classes = model, len(task.classes)
        self._rng, self._sample = rng, sample
        self.nodes = rng.permutation(nodes)
        if isinstance(model, Linear):
            self._scorer = model.scorer(self.nodes)
        else:
            groups = colour_classes(task, self.nodes)
            self.nodes = np.concatenate(groups)
            self._spans = list(pairwise(np.cumsum([0, *map(len, groups)]).tolist()))
        self._graph = transposed(subgraph(task, self.nodes, aggregate_of(model)))
        mean_degree = self._graph.starts[-1] / max(1, len(nodes))
        ahead = int(
            np.clip(len(nodes) / (8 * mean_degree + 1), 1, 64)
        )  # So that few go stale again.
        self._scratch = blank(2, self._classes), np.empty(ahead, np.uint32)
        self.chain = Chain(
            labels=np.full(len(nodes), UNKNOWN, np.int32),
            vectors=self._graph.fixed.astype(np.float64),  # Added to and taken from many times.
            estimates=_rows(start, self.nodes),
            stale=np.ones(len(nodes), bool),
            counts=np.zeros(self._graph.fixed.shape, np.int32),
        )
        kernels.assign(self._graph, self.chain, self._draws(1)[0], 0, len(nodes))

    def sweep(self, times: int = 1) -> int:
        """Visit every node, ``times`` over. Returns how many labels changed."""
        batch, changes = max(1, 2**18 // max(1, len(self.nodes))), 0
        for done in range(0, times, batch):
            draws = self._draws(min(batch, times - done))
            if isinstance(self._model, Linear):
                changes += kernels.sweep(
                    self._graph, self._scorer, self.chain, draws, *self._scratch
                )
            else:
                changes += sum(self._visit(row, *span) for row in draws for span in self._spans)
        return changes

    def _visit(self, draws: Floats, first: int, last: int) -> int:
        chain = self.chain
        rows = first + np.flatnonzero(chain.stale[first:last])
        if len(rows):
            vectors = chain.vectors[rows, : self._classes].clip(0)
            estimates = self._model.predict(vectors, self.nodes[rows])
            made = estimates.any(axis=1)
            chain.estimates[rows[made], : self._classes] = shares(estimates[made])
            chain.stale[rows] = False
        return kernels.assign(self._graph, chain, draws, first, last)

    def _draws(self, sweeps: int) -> Floats:
        shape = (sweeps, len(self.nodes))
        if self._sample:
            return self._rng.random(shape, np.float32)
        return np.full(shape, -1, np.float32)


def _rows(start: Floats, nodes: np.ndarray) -> Floats:
    if start.ndim == 2:
        return padded(start[nodes])
    rows = blank(len(nodes), len(start))
    rows[:] = padded(start[None])
    return rows
