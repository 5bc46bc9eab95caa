"""Each table's shape: as the caller chose, as its format says, or as its content shows."""

from collections.abc import Sequence
from dataclasses import replace

from netlab._basics.errors import NetlabError, listing
from netlab.io.options import Options
from netlab.io.own_outputs.predictions import lists_nodes
from netlab.io.questions import Question
from netlab.io.reshaping.exports import unpacked
from netlab.io.roles.evidence import Evidence
from netlab.io.roles.first_rows import (
    with_tags_if_ids,
    with_unknown_header,
    without_line_of_counts,
    without_title_of_list,
)
from netlab.io.roles.table_shapes import shape_of
from netlab.io.shape import Shape
from netlab.io.tables import Table


def with_shapes(tables: Sequence[Table], options: Options) -> tuple[list[Table], list[Question]]:
    """The tables with their shapes, and a question about each whose shape stays None."""
    tables = [_as_chosen(part, options) for table in tables for part in unpacked(table)]
    tables = [with_tags_if_ids(table, others_than(table, tables)) for table in tables]
    if options.header is None:
        tables = [without_title_of_list(table, others_than(table, tables)) for table in tables]
        tables = [with_unknown_header(table, others_than(table, tables)) for table in tables]
        tables = list(map(without_line_of_counts, tables))
    evidence = [Evidence(table, others_than(table, tables), options) for table in tables]
    for others_have_edges in (True, False):
        shapes = [
            shape_of(each, others_have_edges) if each.table.guessed else each.table.shape
            for each in evidence
        ]
        if any(isinstance(shape, Shape) and shape.gives_edges for shape in shapes):
            break
    questions = [shape for shape in shapes if isinstance(shape, Question)]
    shaped = [
        replace(table, shape=None if isinstance(shape, Question) else shape)
        for table, shape in zip(tables, shapes, strict=True)
    ]
    return shaped, questions


def others_than(table: Table, tables: Sequence[Table]) -> list[Table]:
    return [
        other
        for other in tables
        if other is not table and other.names and other.shape is not Shape.LEFT_OUT
    ]


def require_named_tables(names: Sequence[str], tables: Sequence[Table]) -> None:
    """Refuse a name in an option that is no table's."""
    if absent := [name for name in names if not any(table.is_called(name) for table in tables)]:
        present = dict.fromkeys(table.short_name for table in tables)
        raise NetlabError(f"There is no table {listing(absent)}. There are {listing(present)}.")


def chosen_shape(table: Table, options: Options) -> Shape | None:
    """The shape that the caller gave a table. The last word on it counts."""
    chosen = [shape for name, shape in options.shapes if table.is_called(name)]
    if chosen:
        return chosen[-1]
    if options.edge_tables is not None and table.guessed:
        return Shape.EDGES if any(map(table.is_called, options.edge_tables)) else Shape.NODES
    return None


def _as_chosen(table: Table, options: Options) -> Table:
    shape = chosen_shape(table, options)
    if table.shape and not table.guessed and shape is not Shape.LEFT_OUT:
        return table
    if lists_nodes(table):
        shape = shape or Shape.NODES
    if options.saved.is_from_netlab and table.title in (Shape.NODES, Shape.EDGES):
        shape = shape or Shape(table.title)
    return replace(table, shape=shape, guessed=False) if shape else table
