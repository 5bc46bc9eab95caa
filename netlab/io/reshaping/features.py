"""Features that come in long form, or as a list of numbers in one cell, as a matrix."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from netlab._basics import limits
from netlab._basics.arrays import Floats, Ints
from netlab._basics.errors import NetlabError
from netlab.graph.features import Features
from netlab.io import cells
from netlab.io.cells import Texts
from netlab.io.options import Columns
from netlab.io.shape import Shape
from netlab.io.tables import Table
from netlab.io.values import Values


class Block(NamedTuple):
    """Some ``features``, with a row for each of the ``ids``."""

    ids: Texts
    features: Features


def long_features(table: Table) -> tuple[Table, list[Block]]:
    """Rows of a node, a feature and perhaps a value. Numbers make a matrix, and words columns."""
    if not 2 <= len(table.names) <= 3:
        raise NetlabError(f"{table.file} needs rows of a node, a feature and perhaps a value.")
    key, feature, *value = table.names
    table = table.where(cells.filled(table.text(key)) & cells.filled(table.text(feature)))
    rows, ids = pd.factorize(table.text(key).to_pandas())
    terms = table.text(feature)
    values = table.numbers(value[0]) if value else np.ones(len(table))
    given = cells.filled(cells.stated(table.cells[table.names[-1]]))
    columns, blocks = {key: cells.from_pandas(ids)}, []
    if np.isfinite(values[given]).all():
        features = _by_term(feature, rows[given], terms.filter(given), values[given], len(ids))
        blocks = [Block(columns[key], features)]
    else:
        limits.require_memory(
            16 * len(ids) * pc.count_distinct(terms).as_py(), f"Reading {table.file}"
        )
        texts = table.text(value[0]).to_pandas()
        listed = texts.dropna().groupby([pd.Series(rows), terms.to_pandas()]).agg("; ".join)
        wide = listed.unstack().reindex(range(len(ids)))
        columns = {str(name): cells.from_pandas(wide[name]) for name in wide} | columns
    first_rows = np.unique(rows, return_index=True)[1]
    nodes = replace(
        table,
        cells=pa.table(columns),
        locate=lambda node: table.locate(int(first_rows[node])),
        shape=Shape.NODES,
        roles=Columns(id=key),
        types={},
    )
    return nodes, blocks


def listed_features(table: Table, column: Values) -> Block | None:
    """A node table's column as a matrix, if each cell is a vector, or lists its features' numbers."""
    if column.items is column or not column.items.all(cells.NUMBER):
        return None
    mark = str(cells.list_mark(column.distinct))
    lists = cells.split(cells.stated(column.raw), mark).combine_chunks()
    rows, items = np.asarray(pc.list_parent_indices(lists)), pa.chunked_array([lists.flatten()])
    values = cells.numbers(items, ".")
    if not np.isfinite(values).all():
        return None
    lengths = np.unique(lists.value_lengths().drop_null())
    whole = bool(cells.matches(column.items.distinct, r"\d+").all())
    rising = (np.diff(values)[np.diff(rows) == 0] > 0).all()
    picked = ";" in mark and not pd.DataFrame({"row": rows, "item": values}).duplicated().any()
    if len(lengths) == 1 and not (whole and (rising or picked)):
        places = np.tile(np.arange(lengths[0]), len(rows) // lengths[0])
        matrix = sparse.coo_array((values, (rows, places)), shape=(len(table), lengths[0]))
        names = [f"{column.name} {place + 1}" for place in range(lengths[0])]
        features = Features.from_matrix(matrix, names)
    elif whole:
        features = _by_term(column.name, rows, items, np.ones(len(rows)), len(table))
    else:
        return None
    return Block(table.text(table.roles.id), features)


def _by_term(name: str, rows: Ints, terms: Texts, values: Floats, size: int) -> Features:
    """A column for each term. Where a row has a term twice, the first value counts."""
    places, distinct = pd.factorize(terms.to_pandas(), sort=True)
    first = np.unique(rows.astype(np.int64) * len(distinct) + places, return_index=True)[1]
    entries = (values[first], (rows[first], places[first]))
    matrix = sparse.coo_array(entries, shape=(size, len(distinct)))
    return Features.from_matrix(matrix, [f"{name}: {term}" for term in distinct])


def side_by_side(blocks: Sequence[Block], ids: Texts) -> Features | None:
    """The blocks as one matrix, with a row for each id. An id that a block lacks has zeros there."""
    parts = []
    for block in blocks:
        rows = pc.index_in(cells.respelled(ids), cells.respelled(block.ids))
        values = block.features.values.copy()
        values.resize(values.shape[0] + 1, values.shape[1])
        parts.append(replace(block.features, values=values[np.asarray(rows.fill_null(-1))]))
    return Features.join(parts)
