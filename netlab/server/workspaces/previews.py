"""What the Data page shows of each file or sheet: its top, its shape and its columns' roles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import pyarrow as pa

from netlab.io.reshaping.lists import in_columns
from netlab.io.shape import Shape
from netlab.io.tables import Table, Tables
from netlab.server.workspaces import shapes

_ROWS = 5
_COLUMNS = 40
_EDGE_ROLES: dict[Shape | None, tuple[str, ...]] = {
    Shape.EDGES: ("source", "target", "weight", "edge_type"),
    Shape.TIES: ("source", "target"),
    Shape.MATRIX: ("weight",),
}


class Role(NamedTuple):
    """The column that plays a role, or None if that is not settled, and those that could."""

    column: str | None
    columns: list[str]


@dataclass(frozen=True, eq=False)
class Preview:
    """One table as its file has it.

    Attributes:
        name: what messages and the option ``shapes`` call it.
        title: the name of its sheet, or else of its file.
        width: the number of its columns, or None if its lines differ in length.
        shape: what it was read as, or None if that is unclear.
        chosen: whether the visitor said so.
        possible: the shapes that it can be given. A graph file can only be left out.
        roles: by the names of their options. Node tables are joined, and one of them has the
            roles of the whole.
        features: the columns that are features, on the node table that has the roles.
    """

    name: str
    title: str
    rows: int
    width: int | None
    head: pa.Table
    shape: Shape | None
    chosen: bool
    possible: tuple[Shape, ...]
    roles: dict[str, Role]
    features: tuple[str, ...] | None


def of_tables(tables: Tables, options: Mapping[str, Any]) -> list[Preview]:
    """The previews of tables that were read to the end."""
    if tables.given:
        return _previews(tables.given, tables.nodes, tables.edges, options)
    # A format such as NetKit's is read as a whole, so it has no shapes to choose.
    parts = [replace(table, shape=Shape.EDGES) for table in tables.edges]
    if tables.nodes is not None:
        parts.insert(0, replace(tables.nodes, shape=Shape.NODES))
    previews = _previews(parts, tables.nodes, tables.edges, options)
    return [replace(preview, possible=()) for preview in previews]


def of_survey(given: Sequence[Table], options: Mapping[str, Any]) -> list[Preview]:
    """The previews of tables that could not be put together. Their roles are not settled."""
    return _previews(given, None, (), options)


def _previews(
    given: Sequence[Table], nodes: Table | None, edges: Sequence[Table], options: Mapping[str, Any]
) -> list[Preview]:
    chosen = shapes.chosen(given, options)
    listing = [table for table in given if _lists_nodes(table, nodes)]
    label = (nodes.roles.label if nodes else options.get("label")) or ""
    main = max(listing, key=lambda table: bool(table.find(label)), default=None)
    previews = []
    for table in given:
        roles = _edge_roles(table, edges)
        features = None
        if table in listing and table.shape is Shape.NODES:
            roles["id"] = Role(_id_column(table, nodes), table.names)
        if table is main:
            whole = table if nodes is None else nodes
            roles["name"] = Role(whole.roles.name, whole.names)
            roles["label"] = Role(whole.roles.label, whole.names)
            features = whole.roles.features
        previews.append(
            Preview(
                name=table.file,
                title=table.short_name,
                rows=len(table),
                width=None if table.lists else len(table.names),
                head=_head(table),
                shape=table.shape,
                chosen=table.file in chosen,
                possible=_possible(table, chosen.get(table.file)),
                roles={name: role for name, role in roles.items() if role.columns},
                features=features,
            )
        )
    return previews


def _possible(table: Table, chosen: Shape | None) -> tuple[Shape, ...]:
    if not table.guessed and chosen in (None, Shape.LEFT_OUT):
        return (Shape.LEFT_OUT,)
    return tuple(shape for shape in Shape if len(table.names) > 1 or not shape.gives_edges)


def _head(table: Table) -> pa.Table:
    """A copy of the first cells, which does not keep the rest in memory."""
    rows = pa.array(range(min(len(table), _ROWS)), pa.int32())
    top = in_columns(replace(table, cells=table.cells.select(table.names[:_COLUMNS]).take(rows)))
    return top.cells.select(top.names[:_COLUMNS])


def _lists_nodes(table: Table, nodes: Table | None) -> bool:
    """Whether a table is a part of the node table. A matrix with further columns is one, too."""
    if nodes is None or table.shape in (Shape.NODES, Shape.EDGES, Shape.LEFT_OUT):
        return table.shape is Shape.NODES
    return f" and {table.file} and " in f" and {nodes.file} and "


def _id_column(table: Table, nodes: Table | None) -> str | None:
    """A table's own name for its ids, which the joined node table may have replaced."""
    if nodes is None:
        return table.roles.id
    renamed = (
        column.name
        for column in table.columns
        if not nodes.find(column.name) and column.is_key and column.meets(nodes.ids)
    )
    return table.find(nodes.roles.id or "") or next(renamed, None)


def _edge_roles(table: Table, edges: Sequence[Table]) -> dict[str, Role]:
    settled = next((each for each in edges if each.file == table.file), None)
    if settled is None and table.shape is Shape.MATRIX:
        return {}
    read = table if settled is None else settled
    columns = ["weight"] if table.shape is Shape.MATRIX else read.names
    return {
        role: Role(getattr(read.roles, role), columns) for role in _EDGE_ROLES.get(table.shape, ())
    }
