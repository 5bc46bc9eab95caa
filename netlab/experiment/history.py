"""The record of every node's probabilities over the iterations."""

from dataclasses import dataclass

import numpy as np

from netlab._basics.arrays import Floats, Ints
from netlab.graph.task import Task
from netlab.methods.protocols import Beliefs
from netlab.methods.snapshot import snapshot

MOST_VALUES = 25_000_000
"""A history holds about this many probabilities at most; past it, later iterations are thinned."""

_ALWAYS_KEPT = 6
_MOST_FRAMES = 1024


@dataclass(frozen=True, eq=False)
class History:
    """The state of some nodes at each recorded iteration. Ask for one with ``record=True``.

    Attributes:
        nodes: the positions of the recorded nodes in the network.
        steps: the number of each recorded iteration. Of a long run, some later ones are left out.
        probabilities: steps × nodes × classes.
        codes: steps × nodes, the position of each node's class.
        confidence: steps × nodes, the probability of that class.

    Examples:
        >>> import netlab
        >>> result = netlab.classify(netlab.load("karate"), "wvrn-rl", ratio=0.2, record=True)
        >>> result.history.probabilities.shape
        (100, 34, 2)
    """

    nodes: Ints
    steps: Ints
    probabilities: Floats
    codes: Ints
    confidence: Floats


class Recorder:
    """Keeps the state of some nodes at each iteration, within a bound on memory."""

    def __init__(self, task: Task, nodes: Ints, classes: int) -> None:
        self._task = task
        self._nodes = nodes
        self._classes = classes
        self._most = int(
            np.clip(MOST_VALUES // max(1, len(nodes) * classes), 2 * _ALWAYS_KEPT, _MOST_FRAMES)
        )
        shape = (self._most + 1, len(nodes))  # Memory that is never written to costs nothing.
        self._frames = (
            np.empty((*shape, classes), np.float32),
            np.empty(shape, np.int32),
            np.empty(shape, np.float32),
        )
        self._steps: list[int] = []
        self._seen = 0
        self._stride = 1
        self._row_starts = np.arange(len(nodes)) * classes

    def add(self, step: int, beliefs: Beliefs) -> None:
        """Record an iteration. When the record is full, every second one is dropped."""
        self._seen += 1
        if self._seen % self._stride == 0:
            self._keep(step, beliefs)
        if len(self._steps) > self._most:
            kept = [*range(_ALWAYS_KEPT), *range(_ALWAYS_KEPT + 1, len(self._steps), 2)]
            for frames in self._frames:
                frames[: len(kept)] = frames[kept]
            self._steps = [self._steps[frame] for frame in kept]
            self._stride = 2 * self._stride

    def finish(self, step: int, beliefs: Beliefs) -> History:
        """The history, ending in the final beliefs."""
        self._keep(step, beliefs)
        return History(
            self._nodes,
            np.array(self._steps),
            *(frames[: len(self._steps)] for frames in self._frames),
        )

    def _keep(self, step: int, beliefs: Beliefs) -> None:
        if step not in self._steps[-1:]:
            self._steps.append(step)
        probabilities, codes, _ = snapshot(self._task, beliefs, self._nodes, self._classes)
        confidence = probabilities.ravel()[self._row_starts + codes]
        for frames, state in zip(self._frames, (probabilities, codes, confidence), strict=True):
            frames[len(self._steps) - 1] = state
