"""The record of every node's probabilities over the iterations."""

from dataclasses import dataclass

import numpy as np

from netlab._basics.arrays import Floats, Ints
from netlab.graph.task import Task
from netlab.methods.protocols import Beliefs
from netlab.methods.snapshot import snapshot

MOST_VALUES = 25_000_000
"""A history holds about this many probabilities at most; past it, later iterations are thinned."""

_ALWAYS_KEPT, _MOST_FRAMES = 6, 1024


@dataclass(frozen=True, eq=False)
class History:
    """Recorded iterations: ``probabilities[t, i]`` is ``nodes[i]`` after iteration ``steps[t]``."""

    nodes: Ints
    steps: Ints
    probabilities: Floats
    codes: Ints
    confidence: Floats


class Recorder:
    """Keeps the state of some nodes at each iteration, within a bound on memory."""

    def __init__(self, task: Task, nodes: Ints, classes: int) -> None:
        self._task, self._nodes, self._classes = task, nodes, classes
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
        self._seen, self._stride = 0, 1
        self._row_starts = np.arange(len(nodes)) * classes

    def add(self, step: int, beliefs: Beliefs) -> None:
        self._seen += 1
        if self._seen % self._stride == 0:
            self._keep(step, beliefs)
        if len(self._steps) > self._most:
            kept = [*range(_ALWAYS_KEPT), *range(_ALWAYS_KEPT + 1, len(self._steps), 2)]
            for frames in self._frames:
                frames[: len(kept)] = frames[kept]
            self._steps, self._stride = [self._steps[frame] for frame in kept], 2 * self._stride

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
