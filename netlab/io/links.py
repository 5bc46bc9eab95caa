"""Edge tables, their ends numbered, as edges by type."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from scipy import sparse

from netlab import limits
from netlab.arrays import Floats, Ints, Mask, compact
from netlab.derived import projected
from netlab.edges import Edges
from netlab.io import cells, headings
from netlab.io.ids import ABSENT
from netlab.io.tables import Table
from netlab.labels import MISSING_WORDS, Labels
from netlab.network import DEFAULT_EDGE_TYPE


@dataclass(frozen=True, eq=False)
class EdgeRows:
    """An edge table, and the positions of the two nodes in each row."""

    table: Table
    sources: Ints
    targets: Ints

    @property
    def complete(self) -> Mask:
        return (self.sources != ABSENT) & (self.targets != ABSENT)

    @property
    def unweighted(self) -> int:
        """The number of edges whose cell in the weight column is blank."""
        if not self.table.roles.weight:
            return 0
        return int((self.complete & ~cells.filled(self.table.text(self.table.roles.weight))).sum())

    @property
    def directed(self) -> bool:
        """False if the format, or Gephi's Type column throughout, says undirected."""
        return self.table.directed and not any(
            cells.matches(pc.unique(self.table.text(name)), "(?i)undirected").all()
            for name in headings.called(self.table.names, ("type",))
        )

    def weights(self) -> Floats:
        """One weight a row: 1 where none is given."""
        if not (column := self.table.roles.weight):
            return np.ones(len(self.table))
        given, weights = cells.filled(self.table.text(column)), self.table.numbers(column)
        self.table.refuse(given & np.isnan(weights), column, "is not a number, as a weight must be")
        self.table.refuse(np.isinf(weights), column, "is an infinite weight")
        self.table.refuse(weights < 0, column, "is a negative weight")
        return np.where(given, weights, 1)

    def types(self) -> Iterator[tuple[str, Ints]]:
        """Each edge type and its rows, in the order of first use."""
        untyped, rows = self.table.edge_type or DEFAULT_EDGE_TYPE, np.flatnonzero(self.complete)
        if not self.table.roles.edge_type or not len(rows):
            yield untyped, rows
            return
        texts = self.table.text(self.table.roles.edge_type)
        limits.require_at_most(pc.count_distinct(texts).as_py(), limits.CLASSES, "edge types")
        # Types are spelled as loosely as classes are, so the same rules merge them.
        types = Labels.from_values(texts.to_pandas(), declared=MISSING_WORDS)
        codes = types.codes[rows]
        for code in pd.unique(codes):
            yield (*types.classes, untyped)[code], rows[codes == code]


def edges_by_type(
    tables: Sequence[EdgeRows], nodes: int, things: int | None = None
) -> dict[str, Edges]:
    """Rows of one type make one set of edges, whichever tables they are in.

    If the targets are so many ``things``, nodes are joined through those that they share.
    """
    parts: dict[str, list[tuple[Ints, Ints, Floats]]] = defaultdict(list)
    directed: set[str] = set()
    for table in tables:
        weights, has_direction = table.weights(), table.directed
        for name, rows in table.types():
            parts[name].append((table.sources[rows], table.targets[rows], weights[rows]))
            if has_direction:
                directed.add(name)
    limits.require_memory(8 * nodes * len(parts), f"Holding {len(parts):,} edge types")
    edges = {}
    for name in list(parts):
        sources, targets, weights = map(np.concatenate, zip(*parts.pop(name), strict=True))
        if things is None:
            edges[name] = Edges.from_pairs(
                sources, targets, weights, nodes=nodes, directed=name in directed
            )
        else:
            edges[name] = projected(
                compact(sparse.coo_array((weights, (sources, targets)), (nodes, things)))
            )
    return edges or {DEFAULT_EDGE_TYPE: Edges.from_pairs([], [], nodes=nodes)}
