"""Facts about labelled nodes that are two or more steps away."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import scipy

from netlab._basics.arrays import Floats, Ints, Sparse, shares
from netlab._basics.errors import joined
from netlab.experiment.reasons import records
from netlab.experiment.reasons.reason import Facts, Reason
from netlab.experiment.reasons.seen import MOST_NAMED, Seen, capital, pattern, percent, so_many
from netlab.graph.labels import UNKNOWN

_SECOND_HAND = 0.5
"""What a label is worth for having passed through another node."""

_MOST_LOOKED_AT = 50


@dataclass(frozen=True, eq=False)
class Surroundings:
    """The labels at the ends of two-step paths, and for a node that has none the nearest label.

    Attributes:
        learned: whether the method learns what a path to a class means.
        past_labels: whether it looks past a labelled neighbour. In collective inference, one passes
            on only its own label.
    """

    seen: Seen
    learned: bool
    past_labels: bool = False

    def facts(self, nodes: Ints, target: int) -> Iterator[Facts]:
        task = self.seen.task
        links = pattern(task.adjacency[nodes])
        degrees = np.diff(links.indptr)
        if not self.past_labels:
            links.data[task.labels[links.indices] != UNKNOWN] = 0
            links.eliminate_zeros()
        paths = links @ self._around
        if self.seen.is_list:  # The node itself is among the counted ones.
            paths[:, 1] -= self._returns[nodes]
        yield self._two_steps(links, paths, target, np.diff(links.indptr) / np.maximum(degrees, 1))
        near = (paths + self._around[nodes])[:, : len(task.classes)].any(axis=1)
        if (remote := ~near & task.reachable[nodes]).any():
            yield self._nearest(nodes, np.flatnonzero(remote), target)

    @cached_property
    def _around(self) -> Floats:
        """Each node's number of labelled neighbours of each class."""
        return np.asarray((pattern(self.seen.task.adjacency) @ self.seen.members).toarray())

    @cached_property
    def _returns(self) -> Floats:
        """How many of each node's two-step paths lead back to it."""
        task = self.seen.task
        both_ways = task.adjacency if task.symmetric else task.adjacency * task.listeners
        return np.diff(both_ways.indptr)

    @cached_property
    def _pairs(self) -> Floats:
        """How many two-step paths join a labelled node of each class to another of each."""
        task, members = self.seen.task, self.seen.members
        behind = self._around if task.symmetric else (pattern(task.listeners) @ members).toarray()
        return np.asarray(behind.T @ self._around - np.diag(self._returns @ members))

    def _two_steps(self, links: Sparse, paths: Floats, target: int, passing: Floats) -> Facts:
        """``passing`` is the share of each node's neighbours that the paths may go through."""
        seen = self.seen
        graph = seen.task.adjacency
        if self.learned:
            parts = paths * records.learned_worth(self._pairs, target)
        else:
            parts = paths * records.vote_worth(seen.task.prior, target)
        totals = paths.sum(axis=1)
        sums, codes = seen.cited(parts)
        evidence = _SECOND_HAND * passing * sums / (totals + 2)

        @cache
        def beyond(middle: int, code: int) -> list[int]:
            """A hub is on the paths of many nodes, and its links are read once."""
            others = graph.indices[slice(*graph.indptr[middle : middle + 2])]
            return list(others[seen.task.labels[others] == code][:_MOST_LOOKED_AT].tolist())

        def tell(row: int) -> Reason:
            supports = bool(evidence[row] > 0)
            code = int(codes[row])
            count, out_of = int(paths[row, code]), int(totals[row])
            middles = links.indices[slice(*links.indptr[row : row + 2])]
            around = self._around[middles]
            middle = int(middles[np.argmax(around[:, code] * shares(around)[:, code])])
            adjacent = set(middles.tolist())
            ends = np.array(sorted(beyond(middle, code), key=adjacent.__contains__)[:MOST_NAMED])
            names = joined(map(seen.network.name_of, ends.tolist()))
            to = "another node" if seen.is_list else "a labelled node"
            to += "" if self.past_labels else " via an unlabelled one"
            if out_of == 1:
                text = f"Its one two-step path to {to} ends"
            else:
                text = f"{so_many(count, out_of, 'its')} two-step paths to {to}"
                text += " ends" if count == 1 else " end"
            such_as = "such as " if count > len(ends) else ""
            through = seen.network.name_of(middle)
            text += f" at {seen.one_called(code)} ({such_as}{names}, through {through})"
            if supports != (code == target):
                share = shares(self._pairs[:, code])[target]
                text += (
                    f"; among labelled nodes, {percent(share)} of such paths to "
                    f"{seen.called(code)} start at {seen.called(target)}"
                    f"{seen.base_rate(share, target, supports=supports)}"
                )
            elif supports:
                text += seen.base_rate(count / out_of, target, supports=True)
            return Reason(
                "surroundings",
                capital(text),
                supports,
                seen.label(code),
                count,
                out_of,
                nodes=seen.ids(ends),
                through=seen.network.ids[middle],
            )

        return Facts.one_each(evidence, tell)

    @cached_property
    def _search(self) -> tuple[Floats, Ints, Ints]:
        """For each node, the steps to its nearest labelled node, the first of them, and that node."""
        task = self.seen.task
        steps, first, nearest = scipy.sparse.csgraph.dijkstra(
            task.listeners,
            indices=task.known,
            unweighted=True,
            min_only=True,
            return_predecessors=True,
        )
        return steps, first, nearest

    def _nearest(self, nodes: Ints, rows: Ints, target: int) -> Facts:
        seen = self.seen
        steps, first, nearest = (each[nodes[rows]] for each in self._search)
        codes = seen.task.labels[nearest]

        def tell(place: int) -> Reason:
            label = seen.label(codes[place])
            name, through = map(seen.network.name_of, (nearest[place], first[place]))
            return Reason(
                "surroundings",
                f"No {'listed' if seen.is_list else 'labelled'} node is nearer than {name}, which is "
                f"{seen.called(codes[place])} and {steps[place]:,.0f} steps away, through {through}",
                bool(codes[place] == target),
                label,
                1,
                1,
                nodes=seen.ids(nearest[[place]]),
                through=seen.network.ids[first[place]],
            )

        return Facts(rows, np.where(codes == target, 1, -1) / steps, tell)
