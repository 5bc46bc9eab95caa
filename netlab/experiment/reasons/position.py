"""Facts about a node's place in the graph, whatever the labels around it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from netlab._basics.arrays import Floats, Ints, Sparse
from netlab._basics.errors import counted
from netlab.experiment.reasons.ranges import Ranges, opening
from netlab.experiment.reasons.reason import Facts, Reason
from netlab.experiment.reasons.seen import Seen, figure, pattern

_MOST_TYPES = 8


class Measure(NamedTuple):
    """Its name, every node's value, and the words for a value."""

    name: str
    values: Floats
    words: Callable[[float], str]


@dataclass(frozen=True, eq=False)
class Position:
    """Numbers of links: in all, by direction, by type, by weight, and those of the neighbours."""

    seen: Seen

    def facts(self, nodes: Ints, target: int) -> Iterator[Facts]:
        measures = self._measures
        values = [measure.values[nodes] for measure in measures]

        def say(row: int, column: int) -> Reason:
            name, _, words = measures[column]
            return opening("position", words(values[column][row]), name, values[column][row])

        yield self._ranges.facts(values, target, say)

    @cached_property
    def _ranges(self) -> Ranges:
        return Ranges(self.seen, (each.values[self.seen.counted] for each in self._measures))

    @cached_property
    def _measures(self) -> list[Measure]:
        task = self.seen.task
        graph = task.adjacency
        degrees = _degrees(graph)
        measures = [_count("neighbours", degrees, "It has {}", "neighbour")]
        if (links := task.out_links) is not None:
            incoming = np.bincount(links.indices, minlength=len(task)).astype(float)
            measures.append(_count("links out", _degrees(links), "It links to {}", "node"))
            measures.append(_count("links in", incoming, "It is linked to by {}", "node"))
        if 1 < len(task.layers) <= _MOST_TYPES:
            measures += [
                _count(f"neighbours by {name}", _degrees(layer), "It has {}", "neighbour", name)
                for name, layer in task.layers.items()
            ]
        if len(task.layers) == 1 and graph.nnz and graph.data.std() > graph.data.mean() / 2:
            (layer,) = task.layers.values()
            measures.append(_amount("weight", layer.sum(axis=1), "Its links weigh {} in all"))
        theirs = pattern(graph) @ degrees / np.where(degrees > 0, degrees, np.nan)
        words = "Its neighbours have {} neighbours on average"
        return [*measures, _amount("neighbours' neighbours", theirs, words)]


def _degrees(graph: Sparse) -> Floats:
    return np.diff(graph.indptr).astype(float)


def _count(name: str, values: Floats, words: str, noun: str, edge_type: str = "") -> Measure:
    by_type = f" by “{edge_type}”" if edge_type else ""
    return Measure(name, values, lambda value: words.format(counted(int(value), noun)) + by_type)


def _amount(name: str, values: Floats, words: str) -> Measure:
    return Measure(name, values, lambda value: words.format(figure(value, 4)))
