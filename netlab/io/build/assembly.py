"""From tables, of whatever format, to a Network."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from netlab._basics import limits
from netlab._basics.errors import NetlabError, counted, listing
from netlab.graph.features import Features
from netlab.graph.network import Network
from netlab.graph.originals import Originals
from netlab.io import cells
from netlab.io.build.ids import ABSENT, Numbering, number
from netlab.io.build.links import EdgeRows, edges_by_type
from netlab.io.build.nodes import NodeRows
from netlab.io.cells import Texts, share_found
from netlab.io.roles.columns import label_candidates
from netlab.io.tables import Table, Tables


def assemble(tables: Tables) -> Network:
    """The network of tables whose roles are settled. Nodes keep the node table's order."""
    limits.require_at_most(sum(map(len, tables.edges)), limits.EDGES, "edges")
    numbering, links, things = _numbered(tables)
    ids, node_of_row = numbering.ids, numbering.positions[0]
    limits.require_at_most(len(ids), limits.NODES, "nodes")
    _require_sound_ids(tables, links, numbering)

    read = [table for table in (tables.nodes, *tables.edges) if table is not None]
    notes = [*tables.notes, *(note for table in read for note in table.notes)]
    notes += _tallies(links, numbering)
    described = {}
    if tables.nodes is not None:
        described = _describe(NodeRows(tables.nodes, node_of_row, len(ids)), tables, ids)
        notes += described.pop("notes")
    edges = edges_by_type(links, len(ids), things, tables.directions)
    # Not an error, since a saved direction outlives its type when another column gives the types.
    if absent := [name for name in tables.directions or () if name not in edges]:
        notes.append(f"A direction is set for {listing(absent)}, but there is no such edge type")
    network = Network(
        ids=ids,
        edges=edges,
        default_edges=tables.default_edges,
        notes=tuple(notes),
        read_from=tables.read_from,
        **described,
    )
    network.layers()  # Refuses a default edge type that is not there.
    return network


def _numbered(tables: Tables) -> tuple[Numbering, list[EdgeRows], int | None]:
    """The nodes' positions, the edge rows in those, and the number of things if targets are such."""
    nothing = pa.chunked_array([], pa.string())
    listed = nothing if tables.nodes is None else node_ids(tables.nodes)
    ends = [
        table.text(end)
        for table in tables.edges
        for end in (table.roles.source, table.roles.target)
    ]
    if tables.two_kinds:
        nodes, things = number(listed, ends[::2]), number(nothing, ends[1::2])
        return (
            nodes,
            list(map(EdgeRows, tables.edges, nodes.positions[1:], things.positions[1:])),
            len(things.ids),
        )
    nodes = number(listed, ends)
    return (
        nodes,
        list(map(EdgeRows, tables.edges, nodes.positions[1::2], nodes.positions[2::2])),
        None,
    )


def node_ids(table: Table) -> Texts:
    """A node table's ids, of which every row needs one."""
    ids = table.text(table.roles.id)
    if not (given := cells.filled(ids)).all():
        table.fail(int(given.argmin()), f"the row has no id in column {table.roles.id!r}")
    return ids


def _require_sound_ids(tables: Tables, links: Sequence[EdgeRows], numbering: Numbering) -> None:
    ids, listed = numbering.ids, numbering.listed
    if not len(ids):
        files = [table.file for table in (tables.nodes, *tables.edges) if table is not None]
        raise NetlabError(f"There are no rows in {' or '.join(files)}.")
    if (broken := np.append(ids.str.contains("\n", regex=False), False)).any():
        faults = [
            (
                rows.table,
                broken[rows.sources] | broken[rows.sources if tables.two_kinds else rows.targets],
            )
            for rows in links
        ]
        if tables.nodes is not None:
            faults.insert(0, (tables.nodes, broken[numbering.positions[0]]))
        table, faulty = next(fault for fault in faults if fault[1].any())
        table.fail(int(faulty.argmax()), "a quote makes an id run over several lines")
    matched = any(((end != ABSENT) & (end < listed)).any() for end in numbering.positions[1:])
    if tables.nodes is not None and 0 < listed < len(ids) and not matched:
        raise NetlabError(
            f"No id in {' or '.join(table.file for table in tables.edges)} matches one in column "
            f"{tables.nodes.roles.id!r} of {tables.nodes.file}. The edges have "
            f"{listing(ids[listed:], most=5)}; the nodes have {listing(ids[:listed], most=5)}."
            + _likelier_id(tables.nodes, ids[listed:])
        )


def _likelier_id(nodes: Table, strangers: pd.Index) -> str:
    sought = pa.array(strangers[:1000].tolist(), pa.string())
    fitting = [name for name in nodes.names if share_found(sought, nodes.text(name)) > 0.5]
    return f" They match the column {fitting[0]!r}: set id to that." if fitting else ""


def _tallies(links: Sequence[EdgeRows], numbering: Numbering) -> list[str]:
    ids, listed = numbering.ids, numbering.listed
    notes = []
    if numbering.respelled:
        notes.append(
            f"{counted(numbering.respelled, 'id')} respelled to match: 1.0 as 1, accents and spaces alike"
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
        if twins := int(ids[listed:].str.lower().isin(ids[:listed].str.lower()).sum()):
            notes.append(f"{twins:,} of those differ from a listed id only in letter case")
    for rows in links:
        if lone := int((~rows.complete).sum()):
            notes.append(
                f"{rows.table.file}: {counted(lone, 'row')} with no target or no source read as "
                "a node with no edge"
            )
        if blank := rows.unweighted:
            notes.append(f"{rows.table.file}: {counted(blank, 'blank weight')} read as 1")
    return notes


def _describe(rows: NodeRows, tables: Tables, ids: pd.Index) -> dict[str, Any]:
    """The fields of a Network that come from its node table."""
    table, roles = rows.table, rows.table.roles
    in_use = (roles.label, *(roles.features or ()))
    drawing = [name for name in table.names if name in table.drawing and name not in in_use]
    columns = [name for name in table.names if name not in (roles.id, roles.name, *drawing)]
    read = {name: rows.attribute(name) for name in columns}
    attributes = pd.DataFrame({name: values for name, (values, _) in read.items()})
    names = rows.per_node(table.text(roles.name).to_pandas())
    return {
        "label": roles.label or None,
        "label_columns": {
            name: rows.labels(name, tables.classes, strict=roles.label in (None, name))
            for name in label_candidates(table)
        },
        "attributes": attributes,
        "originals": _originals(rows, attributes, drawing),
        "feature_columns": roles.features,
        "content": tables.content and _content(tables.content, rows),
        "names": pd.Index(names.fillna(pd.Series(ids))) if names.notna().any() else None,
        "notes": [note for _, notes in read.values() for note in notes],
    }


def _originals(rows: NodeRows, attributes: pd.DataFrame, drawing: list[str]) -> Originals:
    """Every column's type, and the cells of those that the attributes or names do not hold."""
    table, roles = rows.table, rows.table.roles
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
