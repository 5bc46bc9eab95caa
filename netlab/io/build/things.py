"""The things that edges lead to with ``two_kinds``, as nodes whose ids are set apart."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from netlab._basics.arrays import Ints
from netlab.io import headings
from netlab.io.build.ids import ABSENT, number
from netlab.io.tables import Table


@dataclass(frozen=True, eq=False)
class Things:
    """The things of some edge tables. They come after the other nodes.

    Attributes:
        ids: each one's id, such as ``product: 1``.
        prefixes: what those ids start with, and no other does.
        positions: the thing in each row, for each table that has them.
    """

    ids: pd.Index
    prefixes: tuple[str, ...]
    positions: dict[Table, Ints]

    @classmethod
    def of(cls, tables: Sequence[Table], node_ids: pd.Index) -> "Things":
        """Tables share their things if they call them the same."""
        tables_by_prefix = defaultdict(list)
        for table in tables:
            if table.two_kinds:
                tables_by_prefix[_prefix(table, node_ids)].append(table)
        ids = node_ids[:0]
        positions = {}
        for prefix, alike in tables_by_prefix.items():
            mentions = [table.text(table.ends[1]) for table in alike]
            numbering = number(pa.chunked_array([], pa.string()), mentions)
            first = len(node_ids) + len(ids)
            for table, places in zip(alike, numbering.positions[1:], strict=True):
                positions[table] = np.where(places == ABSENT, ABSENT, first + places)
            ids = ids.append(prefix + numbering.ids)
        return cls(ids, tuple(tables_by_prefix), positions)


def _prefix(table: Table, node_ids: pd.Index) -> str:
    """What the header calls the things, or else their edge type."""
    is_named = table.headed and not headings.endpoint_names(table.ends)
    word = headings.stem(table.ends[1]).casefold() if is_named else table.edge_type or "thing"
    while node_ids.str.startswith(f"{word}: ").any():
        word = f"other {word}"
    return f"{word}: "
