"""Where nodes stand in a graph, as seen from its known labels."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from netlab._basics.arrays import Floats, Ints
from netlab.graph.hops import UNREACHED
from netlab.graph.labels import UNKNOWN
from netlab.graph.task import Task

NO_PATH = 12
"""The ``remoteness`` of a node that has edges, but no path to a known node."""

_STEPS = 6
_GOING_ON = 0.7
"""The chance that the random walk of ``exposure`` takes another step."""


@dataclass(frozen=True, eq=False)
class Placement:
    """The place of some nodes whose label is not known. Each array has one value a node.

    Attributes:
        degree: its number of neighbours.
        hops: the number of edges to the nearest known node, or ``UNREACHED``.
        exposure: the chance that a short random walk from it meets a known node.
    """

    degree: Ints
    hops: Ints
    exposure: Floats

    @classmethod
    def of(cls, task: Task, nodes: Ints) -> Self:
        graph = task.adjacency
        known = task.labels != UNKNOWN
        strength = graph.sum(axis=1)
        going_on = np.divide(_GOING_ON, strength, out=np.zeros(len(task)), where=strength > 0)
        exposure = known.astype(float)
        for _ in range(_STEPS):
            exposure = np.where(known, 1, going_on * (graph @ exposure))
        return cls(np.diff(graph.indptr)[nodes], task.hops[nodes], exposure[nodes])

    @classmethod
    def join(cls, parts: list[Self]) -> Self:
        names = [field.name for field in fields(cls)]
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in names))

    def __getitem__(self, rows: Ints | slice) -> Self:
        return type(self)(self.degree[rows], self.hops[rows], self.exposure[rows])

    # Nodes are matched on these scales. One unit on any of them is a like difference in place.

    @property
    def remoteness(self) -> Floats:
        """The hops on a log scale. Nodes that no path reaches come after all, and isolated ones last."""
        of_reached = np.minimum(9, np.ceil(1.5 * np.log2(self.hops)))
        return np.select(
            [self.hops != UNREACHED, self.degree > 0], [of_reached, NO_PATH], NO_PATH + 2
        )

    @property
    def obscurity(self) -> Floats:
        """How many times the exposure is halved, up to eight."""
        return np.round(-np.log2(self.exposure.clip(2**-8)))

    @property
    def prominence(self) -> Floats:
        """How many times the degree is doubled."""
        return np.round(np.log2(self.degree + 1))
