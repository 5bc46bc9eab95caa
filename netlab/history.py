"""Beliefs made whole, and the record of them over the iterations."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from netlab.arrays import Floats, Ints, Mask
from netlab.compiled import kernel
from netlab.labels import UNKNOWN
from netlab.methods.kernels import TIE
from netlab.methods.protocols import Beliefs
from netlab.task import Task

MOST_VALUES = 25_000_000
"""A history holds about this many probabilities at most; past it, later iterations are thinned."""

_ALWAYS_KEPT = 6


class Snapshot(NamedTuple):
    """Probabilities over the network's classes, the class chosen, and whether on any evidence."""

    probabilities: Floats
    codes: Ints
    informed: Mask


def snapshot(task: Task, beliefs: Beliefs, nodes: Ints, classes: int) -> Snapshot:
    """The state of ``nodes``: their known label, else their beliefs, else the prior."""
    slots = np.full(len(task), -1, np.int32)
    slots[beliefs.nodes] = np.arange(len(beliefs.nodes), dtype=np.int32)
    result = Snapshot(
        np.zeros((len(nodes), classes)), np.empty(len(nodes), np.int32), np.ones(len(nodes), bool)
    )
    scores = np.ascontiguousarray(beliefs.scores)
    held = np.empty(0, np.int32) if beliefs.labels is None else beliefs.labels
    _complete(nodes, task.labels, task.prior, task.positions, slots, scores, held, result)
    return result


@kernel
def _complete(
    nodes: Ints,
    labels: Ints,
    prior: Floats,
    positions: Ints,
    slots: Ints,
    scores: Floats,
    held: Ints,
    result: Snapshot,
) -> None:
    for row, i in enumerate(nodes):
        label, slot, mass, top = labels[i], slots[i], 0.0, 0.0
        if slot >= 0:
            for c in range(len(prior)):
                mass, top = mass + scores[slot, c], max(top, scores[slot, c])
        if label != UNKNOWN:
            result.probabilities[row, positions[label]] = 1
        elif mass > 0:
            for c in range(len(prior) - 1, -1, -1):
                result.probabilities[row, positions[c]] = scores[slot, c] / mass
                label = c if scores[slot, c] >= top - TIE * mass else label
            if len(held) and held[slot] != UNKNOWN:
                label = held[slot]
        else:
            for c in range(len(prior)):
                result.probabilities[row, positions[c]] = prior[c]
            label, result.informed[row] = 0, False
        result.codes[row] = positions[label]


@dataclass(frozen=True, eq=False)
class History:
    """Recorded iterations: ``probabilities[t, i]`` is ``nodes[i]`` after iteration ``steps[t]``."""

    nodes: Ints
    steps: Ints
    probabilities: Floats
    codes: Ints

    @property
    def confidence(self) -> Floats:
        """The probability of each node's class, at each step."""
        starts = np.arange(0, self.probabilities.size, self.probabilities.shape[2])
        return self.probabilities.ravel()[starts + self.codes.ravel()].reshape(self.codes.shape)


class Recorder:
    """Keeps the state of some nodes at each iteration, within a bound on memory."""

    def __init__(self, task: Task, nodes: Ints, classes: int) -> None:
        self._task, self._nodes, self._classes = task, nodes, classes
        self._most = max(2 * _ALWAYS_KEPT, MOST_VALUES // max(1, len(nodes) * classes))
        self._frames: dict[int, tuple[Floats, Ints]] = {}
        self._seen, self._stride = 0, 1

    def add(self, step: int, beliefs: Beliefs) -> None:
        self._seen += 1
        if self._seen % self._stride == 0:
            self._keep(step, beliefs)
        if len(self._frames) > self._most:
            for dropped in list(self._frames)[_ALWAYS_KEPT::2]:
                del self._frames[dropped]
            self._stride *= 2

    def finish(self, step: int, beliefs: Beliefs) -> History:
        """The history, ending in the final beliefs."""
        self._keep(step, beliefs)
        probabilities, codes = map(np.stack, zip(*self._frames.values(), strict=True))
        return History(self._nodes, np.array(list(self._frames)), probabilities, codes)

    def _keep(self, step: int, beliefs: Beliefs) -> None:
        state = snapshot(self._task, beliefs, self._nodes, self._classes)
        self._frames[step] = (state.probabilities.astype(np.float32), state.codes)
