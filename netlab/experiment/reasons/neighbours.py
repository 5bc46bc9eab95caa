"""Facts about the labels of the nodes that a node is linked to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from netlab._basics.arrays import Floats, Ints, Sparse, compact, shares
from netlab.experiment.reasons import records
from netlab.experiment.reasons.reason import Facts, Reason
from netlab.experiment.reasons.seen import Seen, capital, pattern, percent, some_of

_WHICH = {None: "", "out": "that it links to", "in": "that link to it"}
_HABITS = {
    None: "{share} of the neighbours of {label} are {target}",
    "out": "{share} of the links to {label} come from {target}",
    "in": "{share} of the links from {label} go to {target}",
}
_LOPSIDED = 0.1
"""Direction matters if this share of the links between labelled nodes has none to balance it."""


@dataclass(frozen=True, eq=False)
class Neighbours:
    """The labelled neighbours along some of the links.

    Attributes:
        graph: those links. A node's row holds its neighbours.
        learned: whether the method learns what a link to a class means, rather than take it as a vote.
    """

    seen: Seen
    graph: Sparse
    learned: bool
    edge_type: str | None = None
    direction: str | None = None

    @cached_property
    def pairs(self) -> Floats:
        """How many links join a labelled node of each class to a labelled neighbour of each."""
        members, counted = self.seen.members, self.seen.counted
        return np.asarray((members[counted].T @ (pattern(self.graph[counted]) @ members)).toarray())

    def facts(self, nodes: Ints, target: int) -> Iterator[Facts]:
        seen = self.seen
        links = self.graph[nodes]
        counts = (pattern(links) @ seen.members).toarray()
        weights = shares((links @ seen.members).toarray())
        if self.learned:
            parts = weights * records.learned_worth(
                self.pairs, target, one_way=bool(self.direction)
            )
        else:
            parts = weights * records.vote_worth(seen.task.prior, target)
        totals = counts.sum(axis=1)
        sums, codes = seen.cited(parts)
        evidence = sums * totals / (totals + 1)

        def tell(row: int) -> Reason:
            supports = bool(evidence[row] > 0)
            code = int(codes[row])
            count, out_of = int(counts[row, code]), int(totals[row])
            own = slice(*links.indptr[row : row + 2])
            others = links.indices[own][np.argsort(-links.data[own], kind="stable")]
            others = others[seen.task.labels[others] == code]
            which = f"{_WHICH[self.direction]} {self._by_type}".strip()
            whose = "the" if self.direction else "its"
            text = some_of(
                count, out_of, whose, f"{seen.labelled}neighbour", which, seen.called(code)
            )
            text += f" ({seen.names(others, count)})"
            if abs(weights[row, code] - count / out_of) > 0.05:
                text += f", with {percent(weights[row, code])} of the weight"
            if supports != (code == target):
                text += self._habit(code, target, supports=supports)
            elif supports:
                text += seen.base_rate(weights[row, code], target, supports=True)
            return Reason(
                "neighbours",
                capital(text),
                supports,
                seen.label(code),
                count,
                out_of,
                nodes=seen.ids(others),
                edge_type=self.edge_type,
                direction=self.direction,
            )

        yield Facts.one_each(evidence, tell)

    @property
    def _by_type(self) -> str:
        return f"by “{self.edge_type}”" if self.edge_type else ""

    def _habit(self, code: int, target: int, *, supports: bool) -> str:
        """Why an unlike neighbour speaks for the class, or a like one against it."""
        seen = self.seen
        share = shares(self.pairs[:, code])[target]
        habit = _HABITS[self.direction].format(
            share=percent(share), label=seen.called(code), target=seen.called(target)
        )
        return f"; among labelled nodes, {habit}{seen.base_rate(share, target, supports=supports)}"


def as_one_graph(seen: Seen, *, learned: bool) -> list[Neighbours]:
    """For a method that adds up the edge types, and reads no direction."""
    only, *more = seen.task.layers or [None]
    named = not more and _needs_naming(seen, only)
    return [Neighbours(seen, seen.task.adjacency, learned, only if named else None)]


def by_type_and_direction(seen: Seen) -> Iterator[Neighbours]:
    """Each edge type apart, and its two directions too if they join different classes."""
    task = seen.task
    for name, layer in task.layers.items():
        edge_type = name if _needs_naming(seen, name) else None
        both = Neighbours(seen, layer, True, edge_type)
        links = replace(task, layers={name: layer}).out_links
        out = None if links is None else replace(both, graph=links, direction="out")
        if out and _is_lopsided(out.pairs):
            yield out
            yield replace(both, graph=compact(out.graph.T), direction="in")
        else:
            yield both


def _needs_naming(seen: Seen, edge_type: str | None) -> bool:
    return list(seen.network.edges) != [edge_type]


def _is_lopsided(pairs: Floats) -> bool:
    """Whether links run from one class to another more than back, and by more than chance."""
    excess = np.abs(pairs - pairs.T)
    clear = excess > 3 * np.sqrt(pairs + pairs.T)
    return bool(excess[clear].sum() / 2 > _LOPSIDED * pairs.sum())
