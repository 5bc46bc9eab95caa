"""Probabilities for every node, known ones included, from a method's beliefs about the others."""

from typing import NamedTuple

import numpy as np

from netlab._basics.arrays import TIE, Floats, Ints, Mask
from netlab._basics.compiled import kernel
from netlab.graph.labels import UNKNOWN
from netlab.graph.task import Task
from netlab.methods.protocols import Beliefs


class Snapshot(NamedTuple):
    """The predictions for some nodes, in the network's classes.

    Attributes:
        probabilities: nodes × classes.
        codes: the class chosen for each node.
        informed: False for a node with no evidence, which was given the prior.
    """

    probabilities: Floats
    codes: Ints
    informed: Mask


def snapshot(task: Task, beliefs: Beliefs, nodes: Ints, classes: int) -> Snapshot:
    """The state of ``nodes``: their known label, else their beliefs, else the prior."""
    assert task.positions.max() < classes  # The kernel does not check its bounds.
    slots = np.full(len(task), -1, np.int32)
    slots[beliefs.nodes] = np.arange(len(beliefs.nodes), dtype=np.int32)
    result = Snapshot(
        np.zeros((len(nodes), classes)), np.empty(len(nodes), np.int32), np.ones(len(nodes), bool)
    )
    scores = np.ascontiguousarray(beliefs.scores)
    chosen = np.empty(0, np.int32) if beliefs.labels is None else beliefs.labels
    _complete(nodes, task.labels, task.prior, task.positions, slots, scores, chosen, result)
    return result


@kernel
def _complete(
    nodes: Ints,
    labels: Ints,
    prior: Floats,
    positions: Ints,
    slots: Ints,
    scores: Floats,
    chosen: Ints,
    result: Snapshot,
) -> None:
    """Fill ``result``. ``slots[i]`` is node i's row in ``scores`` and ``chosen``, or -1."""
    for row, i in enumerate(nodes):
        label = labels[i]
        slot = slots[i]
        mass = top = 0.0
        if slot >= 0:
            for c in range(len(prior)):
                mass += scores[slot, c]
                top = max(top, scores[slot, c])
        if label != UNKNOWN:
            result.probabilities[row, positions[label]] = 1
        elif mass > 0:
            for c in range(len(prior) - 1, -1, -1):  # Backwards, so that a tie goes to the first.
                result.probabilities[row, positions[c]] = scores[slot, c] / mass
                label = c if scores[slot, c] >= top - TIE * mass else label
            if len(chosen) and chosen[slot] != UNKNOWN:
                label = chosen[slot]
        else:
            for c in range(len(prior)):
                result.probabilities[row, positions[c]] = prior[c]
            label = 0
            result.informed[row] = False
        result.codes[row] = positions[label]
