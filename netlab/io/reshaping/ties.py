"""A list of all pairs, whose columns say which pairs are tied, as an edge table for each column."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from netlab._basics.arrays import Floats
from netlab._basics.errors import NetlabError, counted
from netlab.io import cells
from netlab.io.shape import Shape
from netlab.io.tables import Table


def tie_columns(table: Table) -> list[str]:
    """The columns of strengths that are 0 somewhere, if each group of nodes has all its pairs listed."""
    ties = [
        name
        for name, values in _sampled_strengths(table).items()
        if not values.all() and len(table.values(name).distinct)
    ]
    complete = ties and _lists_all_pairs(_around_one_node(table)) and _lists_all_pairs(table)
    return ties if complete else []


def _sampled_strengths(table: Table) -> dict[str, Floats]:
    """The columns of an edge table that give each pair a strength, such as 0 or 1."""
    found = {}
    for column in table.columns:
        values = cells.strengths(column.sample, table.decimal or ".")
        numbers_rows = column.is_counter and len(column) > 2
        if np.isfinite(values).all() and not numbers_rows and column.name not in table.ends:
            found[column.name] = values
    return found


def _around_one_node(table: Table) -> Table:
    """The rows among a busy node and its partners. In most networks, they lack many pairs."""
    sources, targets = (table.cells[end] for end in table.ends)
    node = sources[:1000].fill_null("").to_pandas().mode()[0]
    own = table.where(
        np.asarray(pc.or_(pc.equal(sources, node), pc.equal(targets, node)).fill_null(False))
    )
    near = pc.unique(own.mentions.raw)
    return table.where(np.asarray(pc.and_(pc.is_in(sources, near), pc.is_in(targets, near))))


def _lists_all_pairs(table: Table) -> bool:
    ends = cells.joined(map(table.text, table.ends))
    encoded = ends.fill_null("").combine_chunks().dictionary_encode()
    sources, targets = np.sort(np.asarray(encoded.indices).reshape(2, -1), axis=0)
    size = len(encoded.dictionary)
    graph = sparse.csr_array((sources < targets, (sources, targets)), shape=(size, size))
    groups = np.bincount(connected_components(graph, directed=False)[1])
    return bool(
        groups.max(initial=0) > 3 and graph.count_nonzero() >= 0.9 * (groups @ (groups - 1)) / 2
    )


def tie_tables(table: Table) -> list[Table]:
    """An edge table for each column of ties, with the pairs that have that tie."""
    ties = tie_columns(table) or list(_sampled_strengths(table))
    if not ties:
        raise NetlabError(f"{table.file} has no column of numbers to say which pairs are tied.")
    roster = pa.chunked_array([pc.unique(table.mentions.texts).drop_null()])
    tables = []
    for name in ties:
        strengths = cells.strengths(table.cells[name], table.decimal or ".")
        table.refuse(np.isnan(strengths), name, "is not a number, as a tie's strength must be")
        weights = pa.chunked_array([pa.array(strengths).cast(pa.string())])
        part = table.without([other for other in ties if other != name]).with_columns(
            {name: weights}
        )
        roles = replace(table.roles, weight=name, edge_type="")
        part = replace(
            part, shape=Shape.EDGES, roles=roles, edge_type=name, roster=roster, decimal="."
        )
        tied = counted(int(np.count_nonzero(strengths)), "row")
        tables.append(
            part.where(strengths != 0).noting(f"{name!r} is a tie in {tied} of {len(table):,}")
        )
    return tables
