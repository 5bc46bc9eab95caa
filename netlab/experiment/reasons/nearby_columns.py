"""Facts about the numbers, categories and words of a node's neighbours."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from netlab._basics.arrays import Floats, Ints, Sparse
from netlab.experiment.reasons import records
from netlab.experiment.reasons.columns import Columns
from netlab.experiment.reasons.flags import Tally, matches
from netlab.experiment.reasons.ranges import Ranges, Wording
from netlab.experiment.reasons.reason import Facts, Reason
from netlab.experiment.reasons.seen import (
    capital,
    misleads,
    pattern,
    percent,
    so_many,
    some_of,
)


@dataclass(frozen=True, eq=False)
class NearbyColumns:
    """The neighbours' mean of each number, and how many of them have each flag."""

    columns: Columns

    def facts(self, nodes: Ints, target: int) -> Iterator[Facts]:
        if len(self.columns.numbers):
            yield self._numbers(nodes, target)
        if len(self.columns.flags):
            yield self._flags(nodes, target)

    def _links(self, nodes: Ints) -> tuple[Sparse, Ints]:
        """The nodes' links, with a column for each node that one leads to, and those nodes."""
        links = pattern(self.columns.seen.task.adjacency[nodes])
        others = np.flatnonzero(np.bincount(links.indices))
        return links[:, others], others

    def _means(self, nodes: Ints) -> list[Floats]:
        """Over the neighbours that have a value. It is NaN if none has."""
        links, others = self._links(nodes)
        degrees = np.diff(links.indptr)
        means = []
        for values in self.columns.values(others):
            blank = np.isnan(values)
            given = links @ ~blank if blank.any() else degrees
            means.append(links @ np.where(blank, 0, values) / np.where(given > 0, given, np.nan))
        return means

    @cached_property
    def _ranges(self) -> Ranges:
        seen = self.columns.seen
        return Ranges(seen, self._means(seen.counted))

    def _numbers(self, nodes: Ints, target: int) -> Facts:
        names = self.columns.number_names

        def clause(column: int, mean: str) -> str:
            return f"Its neighbours' mean {names[column]} is {mean}"

        return self._ranges.facts(
            self._means(nodes), target, Wording("nearby features", names, clause)
        )

    @cached_property
    def _tally(self) -> Tally:
        """The links of the labelled nodes, by their class and by the flags at the other end."""
        seen = self.columns.seen
        links, others = self._links(seen.counted)
        held = self.columns.held(others)
        by_class = seen.members[seen.counted].T @ links
        holders = links.sum(axis=0) @ held
        return Tally((by_class @ held).toarray(), holders, by_class.sum(axis=1), links.nnz)

    def _flags(self, nodes: Ints, target: int) -> Facts:
        columns, seen, tally = self.columns, self.columns.seen, self._tally
        links, others = self._links(nodes)
        found = matches(
            links @ columns.held(others), tally, target, columns.stands_alone, records.LINK_DOUBT
        )
        degrees = np.diff(links.indptr)[found.rows]
        alike = np.where(found.held > 0, found.held, degrees) / np.maximum(degrees, 1)
        more_than_usual = np.maximum(alike - found.sizes / max(tally.size, 1), 0)

        def tell(place: int) -> Reason:
            feature = columns.flags[found.flags[place]]
            column, word, category = columns.flag(feature)
            what = f"{column} {'= 1' if columns.features.binary[feature] else 'other than 0'}"
            if word or category:
                what = f"the word “{word}” in {column}" if word else f"{column} = {category}"
            have, degree = int(found.held[place]), int(degrees[place])
            who = f"{so_many(have, degree, 'its')} neighbours {'have' if have > 1 else 'has'}"
            if degree == 1:
                who = f"its one neighbour {'has' if have else 'does not have'}"
            count, out_of = int(found.hits[place]), int(found.sizes[place])
            supports = bool(found.lift[place] > 0)
            which = f"from a {seen.labelled}node to a node {'with' if have else 'without'} it"
            origin = f"from {seen.one_called(target)}"
            record = some_of(count, out_of, "the", "link", which, origin)
            if misleads(count / out_of, supports=supports):
                record += f", against {percent(tally.class_sizes[target] / tally.size)} of all"
            return Reason(
                "nearby features",
                f"{capital(who)} {what}; {record}",
                supports,
                seen.label(target),
                count,
                out_of,
                column=column,
                value=word or category,
            )

        return Facts(found.rows, more_than_usual * found.lift, tell)
