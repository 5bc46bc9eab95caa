"""From tables, of whatever format, to a Network."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from netlab._basics import limits
from netlab._basics.errors import NetlabError, counted, listing
from netlab.graph.derived import with_derived
from netlab.graph.features import Features
from netlab.graph.leaks import Background, is_code
from netlab.graph.network import Network, without_leaking_edges
from netlab.graph.originals import Originals
from netlab.io import cells
from netlab.io.build.edges import EdgeRows, edges_by_type, with_signed_names
from netlab.io.build.ids import ABSENT, Numbering, number
from netlab.io.build.label_columns import label_columns, label_rules
from netlab.io.build.nodes import NodeRows
from netlab.io.build.things import Things
from netlab.io.cells import Texts
from netlab.io.saved import Saved
from netlab.io.tables import Table, Tables


def assemble(tables: Tables) -> Network:
    """Make a network from tables whose roles are settled.

    Args:
        tables: the tables, as ``netlab.io.read`` returns them.

    Returns:
        The network. Its nodes are in the node table's order, followed by those that only the edges
        mention, and last by any things.

    Raises:
        NetlabError: if the tables do not fit together, or a cell cannot play its role.

    Examples:
        >>> from netlab.io import File, read
        >>> assemble(read(File("edges.csv", b"source,target\\na,b\\nb,c\\n"))).ids.tolist()
        ['a', 'b', 'c']
    """
    limits.require_at_most(sum(map(len, tables.edges)), limits.EDGES, "edges")
    numbering, edge_rows, things = _numbered(tables)
    if tables.signed:
        edge_rows = [replace(rows, signed=True) for rows in edge_rows]
        tables = with_signed_names(tables, edge_rows)
    ids = numbering.ids.append(things.ids)
    limits.require_at_most(len(ids), limits.NODES, "nodes")
    _require_sound_ids(tables, edge_rows, numbering)

    read = [table for table in (tables.nodes, *tables.edges) if table is not None]
    notes = [*tables.notes, *(note for table in read for note in table.notes)]
    notes += _notes_on_rows(edge_rows, numbering)
    described = {}
    if tables.nodes is not None:
        node_rows = NodeRows(tables.nodes, numbering.positions[0], len(ids))
        described = _describe(node_rows, tables, ids)
        notes += described.pop("notes")
    edges = edges_by_type(edge_rows, len(ids), tables.directions)
    # Not an error, since a saved direction outlives its type when another column gives the types.
    if absent := [name for name in tables.directions or () if name not in edges]:
        notes.append(f"A direction is set for {listing(absent)}, but there is no such edge type")
    network = Network(
        ids=ids,
        edges=edges,
        notes=tuple(notes),
        label_rules=label_rules(tables),
        read_from=tables.read_from,
        **described,
    )
    background = _background(network, tables, edge_rows, numbering.listed, things)
    network = with_derived(replace(network, background=background), *tables.default_edges)
    network = replace(network, default_edges=tables.default_edges)
    network.layers()  # Refuses a default edge type that is not there.
    return without_leaking_edges(network, _as_saved(network, tables.saved))


def _as_saved(network: Network, saved: Saved) -> Network:
    """The network with the label that netlab saved it with, and derived any edge types for."""
    if not saved.is_from_netlab:
        return network
    label = saved.options.get("label")
    return replace(network, label=label if label in network.label_columns else None)


def _background(
    network: Network, tables: Tables, edge_rows: Sequence[EdgeRows], listed: int, things: Things
) -> Background:
    """What only the tables tell, for the guard against leaks and for telling kinds apart."""
    to_things = [name for rows in edge_rows if rows.table.two_kinds for name, _ in rows.types()]
    first_thing = len(network) - len(things.ids)
    edge_codes = {
        edge_type: tuple(
            name
            for name, labels in network.label_columns.items()
            if is_code(network.edges[edge_type].adjacency[:, first_thing:], labels)
        )
        for edge_type in to_things
        if edge_type not in tables.default_edges
    }
    saved = tables.saved.nodes
    return Background(
        insisted=tuple(network.find_column(name) or name for name in tables.insisted),
        unlisted=len(network) - listed + saved.unlisted,
        edge_codes=edge_codes,
        two_kinds=saved.two_kinds if tables.two_kinds is None else tables.two_kinds,
        things=() if tables.two_kinds is False else (*saved.things, *things.prefixes),
    )


def _numbered(tables: Tables) -> tuple[Numbering, list[EdgeRows], Things]:
    """Number the nodes and then any things, and turn the ids in each edge table into those numbers."""
    no_ids = pa.chunked_array([], pa.string())
    listed = no_ids if tables.nodes is None else node_ids(tables.nodes)
    rosters = [table.roster for table in tables.edges if table.roster is not None]
    of_nodes = [
        table.text(end) for table in tables.edges for end in table.ends[: 2 - table.two_kinds]
    ]
    nodes = number(listed, of_nodes, rosters)
    things = Things.of(tables.edges, nodes.ids)
    ends = iter(nodes.positions[1:])
    rows = [
        EdgeRows(table, next(ends), things.positions[table] if table.two_kinds else next(ends))
        for table in tables.edges
    ]
    return nodes, rows, things


def node_ids(table: Table) -> Texts:
    """A node table's ids, of which every row needs one."""
    ids = table.text(table.roles.id)
    if not (given := cells.filled(ids)).all():
        table.fail(
            int(given.argmin()),
            f"the row has no id in column {table.roles.id!r}. Fill it in, or set id to another column",
        )
    return ids


def _require_sound_ids(tables: Tables, edge_rows: Sequence[EdgeRows], numbering: Numbering) -> None:
    if not len(numbering.ids):
        files = [table.file for table in (tables.nodes, *tables.edges) if table is not None]
        raise NetlabError(f"There are no rows in {' or '.join(files)}.")
    _require_one_line_ids(tables, edge_rows, numbering)


def _require_one_line_ids(
    tables: Tables, edge_rows: Sequence[EdgeRows], numbering: Numbering
) -> None:
    # The extra entry is for ABSENT, which is -1.
    broken = np.append(numbering.ids.str.contains("\n", regex=False), False)
    if not broken.any():
        return

    def refuse(table: Table, faulty: np.ndarray) -> None:
        if faulty.any():
            table.fail(int(faulty.argmax()), "a quote makes an id run over several lines")

    if tables.nodes is not None:
        refuse(tables.nodes, broken[numbering.positions[0]])
    for rows in edge_rows:
        faulty = broken[rows.sources]
        if not rows.table.two_kinds:
            faulty |= broken[rows.targets]
        refuse(rows.table, faulty)


def _notes_on_rows(edge_rows: Sequence[EdgeRows], numbering: Numbering) -> list[str]:
    ids, listed = numbering.ids, numbering.listed
    notes = []
    if numbering.respelled:
        notes.append(
            f"{counted(numbering.respelled, 'id')} respelled to match: 1.0 as 1; case, accents, spaces alike"
        )
    if numbering.missing:
        notes.append(
            f"{listing(numbering.missing)} at an edge's end read as blank, as no node table lists it"
        )
    if merged := len(numbering.positions[0]) - listed:
        notes.append(
            f"{counted(merged, 'row')} merged with an earlier row of the same id, "
            "keeping the first value in each column"
        )
    if 0 < listed < len(ids):
        notes.append(
            f"{counted(len(ids) - listed, 'node')} missing from the node table added with no "
            f"label: {listing(ids[listed:], most=5)}"
        )
    for rows in edge_rows:
        if lone := int((~rows.complete).sum()):
            notes.append(
                f"{rows.table.file}: {counted(lone, 'row')} with no target or no source read as "
                "a node with no edge"
            )
        if negative := int((rows.complete & rows.negative).sum()):
            notes.append(
                f"{rows.table.file}: {counted(negative, 'negative weight')} read by size, as edges "
                "of another type than the positive ones"
            )
        if blank := rows.unweighted:
            notes.append(f"{rows.table.file}: {counted(blank, 'blank weight')} read as 1")
    return notes


def _describe(rows: NodeRows, tables: Tables, ids: pd.Index) -> dict[str, Any]:
    """The fields of a Network that come from its node table."""
    table = rows.table
    roles = table.roles
    in_use = (roles.label, *(roles.features or ()))
    drawing = [name for name in table.names if name in table.drawing and name not in in_use]
    columns = [name for name in table.names if name not in (roles.id, roles.name, *drawing)]
    read = {name: rows.attribute(name) for name in columns}
    attributes = pd.DataFrame({name: values for name, (values, _) in read.items()})
    names = rows.per_node(table.text(roles.name).to_pandas())
    return {
        "label": roles.label or None,
        "label_columns": label_columns(rows, tables),
        "attributes": attributes,
        "originals": _originals(rows, attributes, drawing),
        "feature_columns": roles.features,
        "content": tables.content and _content(tables.content, rows),
        "names": pd.Index(names.fillna(pd.Series(ids))) if names.notna().any() else None,
        "notes": [note for _, notes in read.values() for note in notes],
    }


def _originals(rows: NodeRows, attributes: pd.DataFrame, drawing: list[str]) -> Originals:
    """Every column's type, and the cells of those that the attributes or names do not hold."""
    table = rows.table
    roles = table.roles
    types, kept = {}, {}
    for name in table.names:
        if name == roles.id:
            continue
        column = rows.original(name)
        types[name] = column.type
        if name == roles.name:
            held = not column.cells.hasnans
        else:
            held = name in attributes and column.cells.equals(attributes[name])
        if not held:
            kept[name] = column.cells
    return Originals(types, kept, roles.name or None, tuple(drawing), table.decimal or ".")


def _content(content: Features, rows: NodeRows) -> Features:
    """The matrix with one row a node. Those that the node table lacks come last, with none."""
    first = rows.first_rows(np.ones(len(rows.table), bool))
    values = content.values[first[first != ABSENT]]
    values.resize(rows.nodes, values.shape[1])
    return replace(content, values=values)
