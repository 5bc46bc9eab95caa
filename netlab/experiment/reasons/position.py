"""Facts about a node's place in the graph, whatever the labels around it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from netlab._basics.arrays import Floats, Ints, Sparse
from netlab.experiment.reasons.ranges import Ranges, Wording
from netlab.experiment.reasons.reason import Facts
from netlab.experiment.reasons.seen import Seen, pattern

_MOST_TYPES = 8
_MOST_PATHS = 20_000_000
"""In a graph with more two-step paths than this, the links among neighbours are not counted."""


class Measure(NamedTuple):
    """Every node's value of something, and the words around a value.

    Attributes:
        noun: what it counts. It follows the value, and takes an s unless that is 1.
    """

    name: str
    values: Floats
    before: str
    noun: str = ""
    after: str = ""

    def clause(self, value: str) -> str:
        noun = self.noun if value == "1" or not self.noun else f"{self.noun}s"
        return " ".join(filter(None, [self.before, value, noun, self.after]))


@dataclass(frozen=True, eq=False)
class Position:
    """Numbers of links: in all, by direction, type and weight, and those of the neighbours."""

    seen: Seen

    def facts(self, nodes: Ints, target: int) -> Iterator[Facts]:
        measures = self._measures
        names = [measure.name for measure in measures]
        wording = Wording("position", names, lambda at, value: measures[at].clause(value))
        yield self._ranges.facts([measure.values[nodes] for measure in measures], target, wording)

    @cached_property
    def _ranges(self) -> Ranges:
        return Ranges(self.seen, (each.values[self.seen.counted] for each in self._measures))

    @cached_property
    def _measures(self) -> list[Measure]:
        return [*self._own_links(), *self._neighbours_links()]

    def _own_links(self) -> Iterator[Measure]:
        task = self.seen.task
        yield Measure("neighbours", _degrees(task.adjacency), "It has", "neighbour")
        if (links := task.out_links) is not None:
            incoming = np.bincount(links.indices, minlength=len(task)).astype(float)
            yield Measure("links out", _degrees(links), "It links to", "node")
            yield Measure("links in", incoming, "It is linked to by", "node")
        for name, layer in task.layers.items():
            if 1 < len(task.layers) <= _MOST_TYPES:
                by_type = f"by “{name}”"
                yield Measure(
                    f"neighbours {by_type}", _degrees(layer), "It has", "neighbour", by_type
                )
            elif len(task.layers) == 1 and layer.nnz and layer.data.std() > layer.data.mean() / 2:
                yield Measure("weight", layer.sum(axis=1), "Its links weigh", after="in all")

    def _neighbours_links(self) -> Iterator[Measure]:
        task = self.seen.task
        graph = pattern(task.adjacency)
        degrees = _degrees(graph)
        theirs = graph @ degrees / np.where(degrees > 0, degrees, np.nan)
        yield Measure(
            "neighbours' neighbours", theirs, "Its neighbours have", "neighbour", "on average"
        )
        if task.symmetric and degrees @ degrees <= _MOST_PATHS:
            pairs = np.where(degrees > 1, degrees * (degrees - 1), np.nan)
            linked = ((graph @ graph) * graph).sum(axis=1) / pairs
            yield Measure(
                "clustering", linked, "The share of its pairs of neighbours that are linked is"
            )


def _degrees(graph: Sparse) -> Floats:
    return np.diff(graph.indptr).astype(float)
