"""Which nodes the labels have reached. Inference gives the others an answer too, but from nothing.

A node that is far from every label keeps the prior, or drifts to whatever the classifier makes of
neighbours that have only the prior. To tell that from evidence, inference is shadowed by a *blind*
run, in which the known nodes say no more than the others start with. The labels have reached a node
once it, or what it hears from its neighbours, differs between the two runs.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from netlab._basics.arrays import TIE, Floats, Ints
from netlab._basics.compiled import inline, kernel
from netlab.methods.protocols import Beliefs, Problem

FAINT = 10 * TIE
"""An influence on probabilities that is no larger than this cannot be told from their rounding."""


class Status(IntEnum):
    """How near the evidence has come to a node."""

    LEFT_OUT = 0  # It is not to be inferred.
    FAR = 1  # No neighbour has been reached.
    NEXT = 2  # It is in the queue of those to look at.
    REACHED = 3
    SOURCE = 4  # It has a label, or features that the method reads.


class Runs(NamedTuple):
    """The same rows of the real run and of the blind one, which may have one row for all."""

    real: Floats
    blind: Floats


class Reach:
    """The nodes that the labels, or any features, have reached so far.

    Attributes:
        waiting: the number of nodes to infer that they have not reached.
    """

    def __init__(self, problem: Problem) -> None:
        self._task = task = problem.task
        self._status = np.zeros(len(task), np.int8)
        self._status[problem.nodes] = Status.FAR
        self._status[task.known] = Status.SOURCE
        if problem.content is not None:
            self._status[problem.content] = Status.SOURCE
        self.waiting = int(np.count_nonzero(self._status == Status.FAR.value))
        self._queue = np.empty(self.waiting, np.int32)
        self._queued = 0
        if self.waiting:
            graph = task.listeners
            self._queued = _begin(graph.indptr, graph.indices, self._status, self._queue)
        self._steps = self._last_gain = 0

    @property
    def next_node(self) -> int:
        """Some node that is waiting, and so has no features."""
        return int(self._queue[0])

    @property
    def is_open(self) -> bool:
        """Whether any node is left that could be reached."""
        return self._queued > 0

    @property
    def is_spreading(self) -> bool:
        """Whether some nodes are waiting, and others were reached in the later half of the steps.

        The labels spread ever more slowly, so the last step alone would not show it.
        """
        return self.is_open and 2 * self._last_gain > self._steps

    def extend(self, row_of: Ints, heard: Runs, now: Runs, steps: int) -> bool:
        """Go one hop further, where the two runs differ. Returns whether any node was reached.

        Args:
            row_of: each node's row in the runs.
            heard: the states from which the last estimates were made.
            now: the states since then.
            steps: the number of iterations since the last call.
        """
        graph = self._task.adjacency
        edges = (graph.indptr, graph.indices, graph.data)
        listeners = (self._task.listeners.indptr, self._task.listeners.indices)
        self._queued, reached = _extend(
            *edges, *listeners, row_of, heard, now, self._status, self._queue, self._queued
        )
        self.waiting -= reached
        self._steps += steps
        if reached:
            self._last_gain = self._steps
        return reached > 0

    def include_all(self) -> None:
        """Take every node as reached, for a run in which only evidence can give an estimate."""
        self._status.clip(Status.REACHED.value, None, out=self._status)
        self._queued = self.waiting = 0

    def so_far(self, beliefs: Beliefs) -> Beliefs:
        """The beliefs to show to a watcher, which has none for the nodes that are waiting.

        Their rows are put down to a known node, whose label overrules them. That spares a copy of
        all the scores at each iteration.
        """
        if not self.waiting:
            return beliefs
        reached = self._status.take(beliefs.nodes) >= Status.REACHED.value
        nodes = np.where(reached, beliefs.nodes, self._task.known[0])
        return Beliefs(nodes, beliefs.scores, beliefs.labels)

    def supported(self, beliefs: Beliefs, estimated: Ints) -> Beliefs:
        """The final beliefs, with no estimate for a node without evidence.

        ``estimated`` lists the nodes that the classifier had an answer for. Any other has only its
        start, which is evidence only if it came from the node's features.
        """
        informed = self._status == Status.SOURCE.value
        informed[estimated] = self._status.take(estimated) >= Status.REACHED.value
        kept = informed.take(beliefs.nodes)
        if kept.all():
            return beliefs
        return beliefs._replace(scores=beliefs.scores * kept[:, None])


@inline
def _difference(runs: Runs, row: int) -> float:
    blind_row = row if len(runs.blind) > 1 else 0
    difference = 0.0
    for c in range(runs.real.shape[1]):
        difference += abs(runs.real[row, c] - runs.blind[blind_row, c])
    return difference


@inline
def _enqueue(neighbours: Ints, status: Ints, queue: Ints, queued: int) -> int:
    """Add those of the nodes that were far to the queue. Returns its new length."""
    for j in neighbours:
        if status[j] == Status.FAR:
            status[j] = Status.NEXT
            queue[queued] = j
            queued += 1
    return queued


@kernel
def _begin(starts: Ints, listeners: Ints, status: Ints, queue: Ints) -> int:
    """Queue the nodes that listen to a source. Returns how many there are."""
    queued = 0
    for i in range(len(status)):
        if status[i] == Status.SOURCE:
            queued = _enqueue(listeners[starts[i] : starts[i + 1]], status, queue, queued)
    return queued


@inline
def _hears(neighbours: Ints, weights: Floats, row_of: Ints, heard: Runs, status: Ints) -> bool:
    """Whether the labels have moved these neighbours, on average by weight."""
    strength = influence = 0.0
    for edge, j in enumerate(neighbours):
        strength += weights[edge]
        if status[j] == Status.SOURCE:
            influence += weights[edge]
        elif status[j] == Status.REACHED:
            influence += weights[edge] * _difference(heard, row_of[j])
    return influence > FAINT * strength


@kernel
def _extend(
    starts: Ints,
    neighbours: Ints,
    weights: Floats,
    listener_starts: Ints,
    listeners: Ints,
    row_of: Ints,
    heard: Runs,
    now: Runs,
    status: Ints,
    queue: Ints,
    queued: int,
) -> tuple[int, int]:
    """Look at each node in the queue. Returns the queue's new length, and how many were reached.

    What a node hears counts besides its own state, since labels that cancel out are evidence too.
    """
    kept = 0
    end = queued
    for place in range(queued):
        i = queue[place]
        edges = slice(starts[i], starts[i + 1])
        moved = _difference(now, row_of[i]) > FAINT
        if moved or _hears(neighbours[edges], weights[edges], row_of, heard, status):
            status[i] = Status.REACHED
            end = _enqueue(
                listeners[listener_starts[i] : listener_starts[i + 1]], status, queue, end
            )
        else:
            queue[kept] = i
            kept += 1
    reached = queued - kept
    for place in range(queued, end):
        queue[kept] = queue[place]
        kept += 1
    return kept, reached
