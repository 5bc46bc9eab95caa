"""Rows that list nodes: neighbours, a class's members or two ends with their classes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from netlab._basics import limits
from netlab._basics.arrays import Ints
from netlab._basics.errors import counted, listing
from netlab.io import cells, headings
from netlab.io.cells import Texts
from netlab.io.options import Columns
from netlab.io.shape import Shape
from netlab.io.tables import Table, position_name
from netlab.io.values import Values


def neighbour_tables(table: Table, key: Values, columns: Sequence[Values]) -> list[Table]:
    """An edge for each node that the columns name, and a node table of any other columns.

    Columns such as ``friend 1`` and ``friend 2`` are one edge type.
    """
    parts = [_items(column) for column in columns]
    rows = np.concatenate([rows for rows, _ in parts])
    targets = cells.joined(items for _, items in parts)
    pairs = {"source": key.texts.take(rows), "target": targets}
    kinds = [headings.stem(column.name) for column in columns]
    if len(set(kinds)) > 1:
        pairs["type"] = pa.array(np.repeat(kinds, [len(rows) for rows, _ in parts]), pa.string())
    edges = replace(
        table,
        cells=pa.table(pairs),
        locate=lambda edge: table.locate(int(rows[edge])),
        headed=True,
        lists=False,
        shape=Shape.EDGES,
        roles=Columns(source="source", target="target"),
        roster=key.texts,
    )
    # Surveys fill an unused nomination with 0, a negative code, a dash or a word.
    filler = cells.matches(targets, r"(?i)0|-\d+|[-–—.]+|none|nobody|no.?one") & ~np.asarray(
        pc.is_in(targets, key.texts)
    )
    if filler.any():
        edges = edges.where(~filler).noting(
            f"{counted(int(filler.sum()), 'cell')} such as 0 or none read as blank"
        )
    rest = table.without([column.name for column in columns])
    if len(rest.names) < 2:
        return [edges]
    roles = Columns(id=key.name if key is table.columns[0] else None)
    return [edges, replace(rest, shape=Shape.NODES, roles=roles, notes=())]


def group_table(table: Table) -> Table:
    """A node table whose class is the line that lists the node, or unknown if several lines do.

    If one cell lists the members, the cell before it names the class. Otherwise lines are numbered.
    """
    columns = table.all_columns
    names = np.arange(1, len(table) + 1).astype(str)
    if len(columns) == 2 and not table.lists and columns[1].items is not columns[1]:
        names = np.asarray(columns.pop(0).texts)
    parts = [_items(column) for column in columns]
    members = pd.DataFrame(
        {
            "id": cells.joined(items for _, items in parts).to_pandas(),
            "row": np.concatenate([rows for rows, _ in parts]),
        }
    ).drop_duplicates()
    several = members.duplicated("id", keep=False)
    members["class"] = pd.Series(names[members["row"]], members.index, dtype="str").mask(several)
    members = members.sort_values("row", kind="stable").drop_duplicates("id")
    nodes = replace(
        table,
        cells=pa.table({name: cells.from_pandas(members[name]) for name in ("id", "class")}),
        locate=lambda node: table.locate(int(members["row"].iloc[node])),
        headed=True,
        lists=False,
        shape=Shape.NODES,
        roles=Columns(id="id", label="class"),
    )
    if unclear := int(members["class"].isna().sum()):
        return nodes.noting(f"{counted(unclear, 'node')} in several groups left with no label")
    return nodes


def columns_of_ends(edges: Table) -> list[str]:
    """Two columns of an edge table that say the same about each end, such as its class. Or none."""
    spare = [c for c in edges.columns if c.name not in edges.ends and c.is_few and not c.is_whole]
    for pair in combinations(spare[:6], 2):
        if all(edges.ends) and pair[0].meets(pair[1]) and not pair[0].copies(pair[1]):
            ids = cells.joined(edges.values(end).sample for end in edges.ends)
            said = pa.table({"id": ids, "value": cells.joined(column.sample for column in pair)})
            if len(said.group_by(["id", "value"]).aggregate([])) == len(pc.unique(ids)) < len(ids):
                return [column.name for column in pair]
    return []


def without_columns_of_ends(edges: Table) -> tuple[list[Table], list[Table]]:
    """An edge table, and a node table of any ``columns_of_ends`` that it had."""
    if not (pair := columns_of_ends(edges)) or {edges.roles.edge_type, edges.roles.weight} & set(
        pair
    ):
        return [edges], []
    name = pair[0] if edges.headed else "label"
    # Both ends of each row in turn, so that the nodes keep their order.
    turns = np.arange(2 * len(edges)).reshape(2, -1).T.ravel()
    ids, values = (cells.joined(map(edges.text, names)).take(turns) for names in (edges.ends, pair))
    rows = pa.table({"id": ids, name: values}).filter(ids.is_valid())
    described = rows.group_by(rows.column_names, use_threads=False).aggregate([])
    nodes = Table(edges.file, described, lambda row: edges.file, roles=Columns(id="id"))
    return [edges.without(pair)], [nodes.noting(f"{listing(pair)} read as a column of the nodes")]


def in_columns(table: Table) -> Table:
    """A table of ``lists`` with a column for each place in them, and blanks after a short line."""
    if not table.lists:
        return table
    first, rest = table.cells.columns
    items = pc.split_pattern(rest.fill_null(""), "\t").combine_chunks()
    lengths, starts = np.asarray(items.value_lengths()), np.asarray(items.offsets[:-1])
    limits.require_memory(16 * len(table) * lengths.max(), f"Reading {table.file}")
    later = [
        items.values.take(pa.array(starts + place, mask=place >= lengths))
        for place in range(lengths.max())
    ]
    names = list(map(position_name, range(len(later) + 1)))
    return replace(table, cells=pa.table([first, *later], names), lists=False)


def _items(column: Values) -> tuple[Ints, Texts]:
    """Each thing that a column's cells name or list, and its row."""
    texts = cells.stated(column.raw)
    if mark := cells.list_mark(texts.drop_null()):
        lists = cells.split(texts, mark).combine_chunks()
        rows, texts = (
            np.asarray(pc.list_parent_indices(lists)),
            cells.stated(pa.chunked_array([lists.flatten()])),
        )
    else:
        rows = np.arange(len(texts))
    return rows[cells.filled(texts)], texts.drop_null()
