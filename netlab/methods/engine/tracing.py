"""The two ways of updating, each shadowed by a blind run for as long as ``Reach`` needs one."""

from copy import deepcopy

import numpy as np
from numpy.random import Generator

from netlab._basics.arrays import Floats, Ints
from netlab.methods.engine.reach import Reach, Runs
from netlab.methods.engine.updates import Sequential, Simultaneous
from netlab.methods.protocols import Problem


class TracedSimultaneous(Simultaneous):
    """Simultaneous updates that extend ``reach`` at each step."""

    def __init__(self, problem: Problem, reach: Reach) -> None:
        super().__init__(problem)
        self._reach = reach
        self._row_of = _rows(problem, self.beliefs.nodes)
        self._start = self.beliefs.scores[:1].copy()
        self._blind = None
        # A vote among nodes that all have the same start leaves it as it is, and need not be run.
        if reach.is_open and not self.is_plain_vote:
            self._blind = Simultaneous(problem, blind_like=reach.next_node)

    def step(self, beta: float) -> None:
        super().step(beta)
        if not self._reach.is_open:
            return
        before = now = self._start
        if self._blind:
            self._blind.step(beta)
            before = self._blind.previous.scores
            now = self._blind.beliefs.scores
        heard = Runs(self.previous.scores, before)
        self._reach.extend(self._row_of, heard, Runs(self.beliefs.scores, now), steps=1)


class TracedSequential(Sequential):
    """Sequential updates that extend ``reach``. The blind run has the same order and draws."""

    def __init__(self, problem: Problem, reach: Reach, rng: Generator, *, sample: bool) -> None:
        self._reach = reach
        self._blind = None
        if problem.content is None and not problem.start.any():
            reach.include_all()  # Each node waits for a label from a neighbour.
        if reach.is_open:
            self._blind = Sequential(
                problem, deepcopy(rng), sample=sample, blind_like=reach.next_node
            )
        super().__init__(problem, rng, sample=sample)
        self._row_of = _rows(problem, self.nodes)

    def sweep(self, times: int = 1) -> int:
        changes = super().sweep(times)
        if self._blind and self._reach.is_open:
            self._blind.sweep(times)
            runs = Runs(self._record(self), self._record(self._blind))
            gained = self._reach.extend(self._row_of, runs, runs, steps=times)
            while gained:  # One sweep can carry a label over many hops.
                gained = self._reach.extend(self._row_of, runs, runs, steps=0)
        return changes

    def reset_counts(self) -> None:
        super().reset_counts()
        if self._blind:
            self._blind.reset_counts()

    def _record(self, run: Sequential) -> Floats:
        """What to compare. Counts show a draw that differed in any sweep.

        Without draws, estimates show evidence for a label that the node would have had anyway.
        """
        return run.chain.counts if self._sample else run.chain.estimates


def _rows(problem: Problem, nodes: Ints) -> Ints:
    """Each node's position among ``nodes``."""
    rows = np.zeros(len(problem.task), np.int32)
    rows[nodes] = np.arange(len(nodes), dtype=np.int32)
    return rows
