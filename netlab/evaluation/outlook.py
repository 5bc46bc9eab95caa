"""What a method's record on hidden known labels says about the nodes that it has to predict."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Self

import numpy as np

from netlab._basics.arrays import Floats, Ints, Mask
from netlab.evaluation.metrics import LEVEL, Validation, sign_test, wilson_interval
from netlab.graph.hops import UNREACHED
from netlab.graph.task import Task

_UNSEEN = 0.04
"""The least by which an estimate from atypical labels may be out, for what they cannot show."""

_FEW = 10


class Zone(IntEnum):
    """How far a node is from the known labels. With typical labels, all nodes count as ``NEAR``."""

    NEAR = 0
    FURTHER = 1
    BEYOND = 2  # Further than any known node could be put from the others.
    CUT_OFF = 3


def zones(hops: Ints, reach: int) -> Ints:
    """The zone of nodes at these hops, where a check reached as far as ``reach``."""
    conditions = [hops == UNREACHED, hops > reach, hops > 1]
    return np.select(conditions, [Zone.CUT_OFF, Zone.BEYOND, Zone.FURTHER], Zone.NEAR)


@dataclass(frozen=True, eq=False)
class Outlook:
    """Predictions for hidden known nodes, weighted to stand for the nodes whose label is unknown.

    Attributes:
        at_random: the predictions from random folds.
        matched: the predictions that stand for the unknown nodes. A node may be in it twice. With
            typical labels it is ``at_random``.
        weights: zones × the rows of ``matched``. Each zone's sum is its share of the unknown nodes.
        units: for each of those rows, a number. Rows with the same one are not independent.
        row_zones: the zone that each row's node was in while it was hidden.
        node_zones: the zone of each node of the task.
        shares: the class shares to expect among the unknown nodes.
        unknown: the number of unknown nodes.
        differences: how the labelled nodes differ from those. See ``Typicality``.
        unchecked: the share of them that are beyond any check: further from the labels than a
            hidden node could be put, or outside the labelled nodes' range of degree or features.
        disguised: the rows that had another node's features, as they stand for novel nodes.
    """

    at_random: Validation
    matched: Validation
    weights: Floats
    units: Ints
    row_zones: Ints
    node_zones: Ints
    shares: Floats
    unknown: int
    disguised: Mask
    differences: tuple[str, ...] = ()
    unchecked: float = 0.0

    @classmethod
    def typical(cls, task: Task, at_random: Validation) -> Self:
        """The outlook where random folds are as the unknown nodes are."""
        rows = len(at_random.nodes)
        return cls(
            at_random,
            at_random,
            weights=np.outer(np.arange(len(Zone)) == Zone.NEAR, np.full(rows, 1 / rows)),
            units=at_random.nodes,
            row_zones=np.zeros(rows, np.int8),
            node_zones=np.zeros(len(task), np.int8),
            shares=task.prior,
            unknown=int(task.to_predict.sum()),
            disguised=np.zeros(rows, bool),
        )

    def share_of(self, marked: Mask) -> float:
        """The share of the unknown nodes that some rows of ``matched`` stand for."""
        return float(min(1, self.weights.sum(axis=0) @ marked))

    @property
    def accuracy(self) -> float:
        return self.share_of(self.matched.right)

    @property
    def far(self) -> float:
        """The share of the unknown nodes that are further from the labels than a check can reach."""
        return float(self.weights[Zone.BEYOND].sum())

    @property
    def interval(self) -> tuple[float, float]:
        """A range for the share of the unknown nodes that are predicted rightly.

        It is Wilson's 95% interval, for the chance in both the hidden nodes and the unknown ones.
        Its top allows for the errors that come of hiding one of a class's few labels. Where the
        labels are not typical it is widened in three more ways:

        - The correction for that may itself be out by a third.
        - Links and features may do better beyond the reach of the check than they are assumed to.
        - The unchecked nodes may be of other classes. That is the likelier, the fewer known nodes
          are outside the largest class.
        """
        accuracy = self.accuracy
        size = 1 / (1 / self.size(self.weights.sum(axis=0)) + 1 / (self.unknown or np.inf))
        low, high = wilson_interval(accuracy * size, size)
        high += (1 - high) * len(self.shares) / len(self.at_random.nodes)
        if self.differences:
            doubt = _UNSEEN + min(abs(self.at_random.right.mean() - accuracy), 0.5) / 3
            minority = np.count_nonzero(self.at_random.truth)
            foreign = self.unchecked * _FEW / (_FEW + minority)
            low = (accuracy - np.hypot(accuracy - low, doubt)) * (1 - foreign)
            untried = max(self.far, self.share_of(self.disguised))
            high = accuracy + np.hypot(high - accuracy, doubt) + untried * (1 - accuracy) / 2
        return float(np.clip(low, 0, accuracy)), float(np.clip(high, accuracy, 1))

    def beats(self, rival_right: Mask) -> bool:
        """Whether it is right more often than a rival on the same rows, by a weighted sign test."""
        lead = self.matched.right.astype(int) - rival_right
        by_unit = np.bincount(self._unit_of_row, self.weights.sum(axis=0) * lead)
        if by_unit.sum() <= (_UNSEEN if self.differences else 0):
            return False
        # Units count for as many equal ones as would be as steady. Equal ones count once each.
        counts = by_unit * np.abs(by_unit).sum() / (by_unit @ by_unit)
        return sign_test(counts.clip(min=0).sum(), -counts.clip(max=0).sum()) <= LEVEL

    def size(self, weights: Floats) -> float:
        """How many independent rows of equal weight these rows are worth (Kish 1965)."""
        by_unit = np.bincount(self._unit_of_row, weights)
        return float(by_unit.sum() ** 2 / (by_unit @ by_unit))

    @cached_property
    def _unit_of_row(self) -> Ints:
        return np.unique(self.units, return_inverse=True)[1]
