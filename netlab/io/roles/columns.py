"""Guessing which column plays which role. A caller's choice comes first, then a format's."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from netlab._basics import limits
from netlab._basics.errors import NetlabError, listing
from netlab.graph.features import column_kind
from netlab.graph.split_masks import split_masks
from netlab.io import cells, headings
from netlab.io.options import Columns
from netlab.io.reshaping.lists import columns_of_ends
from netlab.io.roles.endpoints import is_layer, with_ends
from netlab.io.tables import Table, Tables, position_name

_DIRECTIONS = "(?i)directed|undirected|mixed|mutual"
_NUMERAL = r"[+\-−]?[\d.,]+([eE][+-]?\d+)?"
_EDGE_ROLES = ("source", "target", "weight", "edge_type")
_FEW_CLASSES = 20
_NUMBERED_COLUMNS = 10


def guess_roles(tables: Tables, chosen: Columns) -> Tables:
    """The tables, with each one's ``roles`` filled in. The label stays None if it is unclear."""
    if tables.nodes is None and chosen.label:
        raise NetlabError(f"There is no node table to take the label {chosen.label!r} from.")
    for role in _EDGE_ROLES:
        column = getattr(chosen, role)
        if column and tables.edges and not any(table.find(column) for table in tables.edges):
            tables.edges[0].require(column, role.replace("_", " "))
    if chosen.features and tables.content:
        of_matrix = set(tables.content.names)
        of_table = tuple(name for name in chosen.features if name not in of_matrix)
        chosen = replace(chosen, features=of_table)
    nodes = None if tables.nodes is None else _node_roles(tables.nodes, chosen)
    return replace(
        tables,
        nodes=nodes,
        edges=tuple(_edge_roles(table, chosen) for table in tables.edges),
    )


def without_features(tables: Tables, names: Sequence[str]) -> Tables:
    """The tables, with these columns of the node table or of the matrix no longer features."""
    if tables.nodes is None or not names:
        return tables
    table, content = tables.nodes, tables.content
    of_matrix = set(content.names if content else ())
    unwanted = [table.require(name, "one to leave out") for name in names if name not in of_matrix]
    features = tuple(name for name in table.roles.features or () if name not in unwanted)
    return replace(
        tables,
        nodes=replace(table, roles=replace(table.roles, features=features)),
        content=content and content.without(names),
    )


def label_candidates(table: Table) -> list[str]:
    """The columns that could hold classes: the label, and those with a few repeating values."""
    roles = table.roles
    free = [
        name
        for name in table.names
        if name not in (roles.id, roles.name, *table.drawing, *table.vectors)
    ]
    counts = {name: _count_distinct(table, name) for name in free}
    usable = [name for name in free if 0 < counts[name] <= limits.CLASSES]
    worded, numbered = [], []
    for name in usable:
        values = pc.unique(cells.stated(table.cells[name])).drop_null()
        if cells.matches(values, _NUMERAL).mean() > 0.5:
            few = counts[name] <= min(_FEW_CLASSES, len(table) / 2)
            if (few or len(free) == 1) and cells.matches(values, r"-?\d+(\.0+)?").all():
                numbered.append(name)
        elif (len(free) == 1 and counts[name] <= _FEW_CLASSES) or not (
            _is_nearly_unique(table, name) or _is_prose(table, name)
        ):
            worded.append(name)
    named = [roles.label]
    # A column with a label's name is kept even with too many classes, so that the error names it.
    for name in headings.called(free, headings.LABEL):
        measured = cells.has_fractions(table.values(name).distinct)
        if name in usable or measured or (counts[name] and not _is_nearly_unique(table, name)):
            named.append(name)
    # Many columns of small numbers are pixels or word counts.
    if len(numbered) > _NUMBERED_COLUMNS and (worded or any(named)):
        numbered = []
    return [name for name in free if name in (*named, *worded, *numbered)]


def _node_roles(table: Table, chosen: Columns) -> Table:
    roles = replace(table.roles, **_chosen_columns(table, chosen, ("name", "label")))
    if roles.label and roles.label == roles.id:
        raise NetlabError(f"{table.file}: {roles.id!r} is the id, so it cannot be the label.")
    if roles.name is None or roles.name == roles.label:
        roles = replace(roles, name=_name_column(table, roles))
    if roles.label is None:
        roles = replace(roles, label=_label_column(replace(table, roles=roles)))
    roles = replace(roles, features=_feature_columns(table, roles, chosen))
    used = {roles.id, roles.name, roles.label, *(roles.features or ()), *table.vectors}
    if chosen.features is None and (
        unused := [c.name for c in table.all_columns if c.name not in used and len(c.distinct)]
    ):
        table = table.noting(
            f"not features, being ids, copies or part of a drawing: {listing(unused)}"
        )
    return _with_roles(table, roles, ("id", "name", "label"))


def _label_column(table: Table) -> str | None:
    """The likeliest label column, or None if several are equally likely."""
    candidates = label_candidates(table)
    if len(candidates) > 1:
        masks = split_masks(
            pd.DataFrame({name: table.text(name).to_pandas() for name in candidates})
        )
        candidates = [name for name in candidates if name not in masks]
    varied = [
        name
        for name in candidates
        if _count_distinct(table, name) > 1 or cells.stated(table.cells[name]).null_count
    ]
    likely = headings.called(varied or candidates, headings.LABEL) or varied or candidates
    return likely[0] if len(likely) == 1 else None


def _feature_columns(table: Table, roles: Columns, chosen: Columns) -> tuple[str, ...]:
    excluded = [roles.id, roles.name, *table.label_copies, *table.vectors]
    if table.headed:
        excluded.append(position_name(0))  # A first column with no name is a row number.
    if chosen.features is None:
        other_ids = [name for name in headings.id_like(table.names) if name != roles.id]
        excluded += [name for name in other_ids if _is_nearly_unique(table, name)]
        excluded += table.drawing
        features = [name for name in table.names if _has_values(table, name)]
    else:
        features = [table.require(name, "feature") for name in chosen.features]
    return tuple(name for name in features if name not in excluded)


def _name_column(table: Table, roles: Columns) -> str:
    free = [name for name in table.names if name not in (roles.id, roles.label)]
    for name in headings.called(free, (*headings.NAME, "label")):
        if cells.has_fractions(table.values(name).distinct):
            continue
        if headings.called([name], ("label",)):
            # Gephi's Label holds names, however few of the nodes have one.
            gephi = {"Id", "Label"} <= set(table.names) and len(free) > 1
            once_each = _count_distinct(table, name) == len(table.text(name).drop_null())
            if (gephi and once_each) or _is_nearly_unique(table, name):
                return name
        # A title that many nodes share is a job title.
        elif not headings.called([name], ("title",)) or _is_nearly_unique(table, name):
            return name
    return ""


def _edge_roles(table: Table, chosen: Columns) -> Table:
    if table.roles.source is None:
        table = with_ends(table, chosen, ())
    roles = replace(table.roles, **_chosen_columns(table, chosen, _EDGE_ROLES[2:], required=False))
    free = [
        name for name in table.names if name not in (*table.ends, roles.weight, roles.edge_type)
    ]
    if table.headed:
        weights = headings.called(free, headings.WEIGHT)
        types = headings.called(free, headings.EDGE_TYPE)
    else:
        before = table.names[: table.names.index(table.ends[0])] if all(table.ends) else []
        later = [name for name in free if name not in before]
        weights = [name for name in later if _may_be_weights(_first_rows(table).numbers(name))]
        layers = (
            before
            if len(before) == 1 and before[0] in free and is_layer(*table.columns[:3])
            else []
        )
        worded = [name for name in free if _is_worded(table, name)]
        types = [*layers, *(name for name in worded if name not in columns_of_ends(table))]
    types = [name for name in types if not states_direction(table, name)]
    roles = replace(
        roles,
        weight=next(iter(weights), "") if roles.weight is None else roles.weight,
        edge_type=next(iter(types), "") if roles.edge_type is None else roles.edge_type,
    )
    # The edges of a matrix or of lists have columns of netlab's own making.
    table = (
        _with_roles(table, roles, _EDGE_ROLES)
        if table.roster is None
        else replace(table, roles=roles)
    )
    unused = [name for name in table.names if name not in asdict(roles).values()]
    return table.noting(f"not used: {listing(unused)}") if unused else table


def _may_be_weights(numbers: np.ndarray) -> bool:
    """Numbers, unless they are all whole, large and close together, as years and times are."""
    given = numbers[np.isfinite(numbers)]
    return bool(len(given)) and not ((given % 1 == 0) & (given >= max(1000, given.max() / 3))).all()


def states_direction(table: Table, name: str) -> bool:
    """Whether a column is Gephi's Type, which says Directed or Undirected."""
    values = pc.unique(table.text(name)).drop_null()
    return bool(cells.matches(values, _DIRECTIONS).all())


def _chosen_columns(
    table: Table, chosen: Columns, roles: tuple[str, ...], required: bool = True
) -> dict[str, Any]:
    """The columns that the caller chose for these roles, as the table spells them.

    Unless they are ``required``, those that the table lacks are left out.
    """
    wanted = {role: name for role in roles if (name := getattr(chosen, role)) is not None}
    return {
        role: name and table.require(name, role)
        for role, name in wanted.items()
        if required or not name or table.find(name)
    }


def _with_roles(table: Table, roles: Columns, shown: tuple[str, ...]) -> Table:
    told = [
        f"{role.replace('_', ' ')} {name!r}" for role in shown if (name := getattr(roles, role))
    ]
    return replace(table, roles=roles).noting(f"columns read as {', '.join(told)}")


def _first_rows(table: Table) -> Table:
    return replace(table, cells=table.cells.slice(0, 1000), decimal=table.decimal or ".")


def _is_prose(table: Table, name: str) -> bool:
    many = _count_distinct(table, name) > _FEW_CLASSES
    return many and column_kind(table.text(name).to_pandas()) == "text"


def _is_worded(table: Table, name: str) -> bool:
    return bool(cells.matches(_first_rows(table).text(name).drop_null(), r"\pL.*").all())


def _count_distinct(table: Table, name: str) -> int:
    return int(pc.count_distinct(cells.stated(table.cells[name])).as_py())


def _has_values(table: Table, name: str) -> bool:
    return bool(cells.filled(table.text(name)).any())


def _is_nearly_unique(table: Table, name: str) -> bool:
    """Whether nearly every node has a value of its own, as with names and unlike with classes."""
    nodes = _count_distinct(table, table.roles.id or name)
    return _count_distinct(table, name) > max(3, nodes / 2, min(nodes - 1, 10))
