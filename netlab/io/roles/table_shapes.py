"""Deciding a table's shape. The rules are tried in order, and the first that speaks decides."""

import re
from typing import TypeAlias

import numpy as np

from netlab.io import cells, headings
from netlab.io.questions import Question
from netlab.io.reshaping.lists import tie_columns
from netlab.io.reshaping.matrices import Matrix
from netlab.io.roles.endpoints import with_ends
from netlab.io.roles.evidence import Evidence
from netlab.io.shape import Shape
from netlab.io.values import Values

Verdict: TypeAlias = Shape | Question

_FEATURE = re.compile(r"(?i)feat|attr|word|term|token|variable|property")
_MANY_COLUMNS = 5


def shape_of(seen: Evidence, others_have_edges: bool) -> Verdict:
    """The table's shape, or the question that would settle it."""
    wants_edges = seen.hint is Shape.EDGES or not others_have_edges
    verdict = (
        _by_uneven_lines(seen, wants_edges)
        or _by_being_square(seen)
        or _by_stated_ends(seen)
        or _by_references(seen, wants_edges)
        or _by_repeating_ids(seen)
        or seen.hint
        or (_of_measures_or_pairs(seen) if seen.key is None else _of_unique_rows(seen, seen.key))
    )
    return _edges_or_ties(seen) if verdict is Shape.EDGES else verdict


def _by_uneven_lines(seen: Evidence, wants_edges: bool) -> Verdict | None:
    table = seen.table
    if len(table.names) == 1:  # Ids or labels, one a line, or else an empty file.
        return Shape.NODES if len(table) else seen.hint or Shape.NODES
    if not table.lists:
        return None
    first, rest = table.columns
    linked = any(rest.items.share_in(key) > 0.3 for key in (first, *seen.keys))
    if first.is_key and linked and wants_edges:
        return Shape.NEIGHBOURS
    cause = "its lines differ in length, so it is no plain table"
    return table.question(cause, Shape.NEIGHBOURS, Shape.GROUPS, Shape.NODES)


def _by_being_square(seen: Evidence) -> Verdict | None:
    """A square of numbers is a matrix, if its names or its pattern rule out a coincidence."""
    table = seen.table
    if (
        table.shape
        or len(table) > len(table.names) + 1
        or not (matrix := Matrix.of(table)).is_square
    ):
        return None
    if matrix.has_names_on_both_sides:
        return Shape.MATRIX
    values = matrix.values
    patterned = len(values) > 2 and (not values.diagonal().any() or (values == values.T).all())
    plain = len(values) > 5 and (
        np.isin(values, (0, 1)).all() or not (matrix.names or table.headed)
    )
    doubtful = seen.hint is Shape.NODES or (
        len(values) < 5 and headings.endpoint_names(table.names)
    )
    return (
        Shape.MATRIX
        if (patterned or plain) and np.isfinite(values).all() and not doubtful
        else None
    )


def _by_stated_ends(seen: Evidence) -> Verdict | None:
    """Two columns are named as ends, and are not a sales lead's source and a target to predict."""
    table, chosen = seen.table, seen.chosen
    titled = headings.shape_in_title(table.title)
    if table.shape:
        return table.shape
    if table.find(chosen.source or "") and table.find(chosen.target or ""):
        return titled or Shape.EDGES
    named = headings.endpoint_names(table.names)
    if not named or table.find(chosen.label or "") in named:
        return None
    if not headings.called(table.names, headings.ID):
        return Shape.EDGES
    source, target = map(table.values, named)
    few = max(len(source.distinct), len(target.distinct)) <= len(source.sample) / 4
    return titled or (Shape.NODES if few and not source.share_in(target) else Shape.EDGES)


def _by_references(seen: Evidence, wants_edges: bool) -> Verdict | None:
    """Each row has an id of its own, and other cells that name nodes."""
    table, references = seen.table, seen.references
    if seen.key is None or (not references and table.headed):
        return None
    every = Values("", cells.joined(column.sample for column in table.columns))
    if len(table.names) > 2 and every.is_key and all(map(seen.is_mentioned, table.columns)):
        cause = "each of its cells names another node"
        return table.question(cause, Shape.GROUPS, Shape.NEIGHBOURS, Shape.EDGES)
    if not references:
        return None
    second = next(column for column in table.columns if column is not seen.key)
    if seen.links_listed_nodes and not references[-1].has_blanks and len(references) < 3:
        return Shape.NODES if seen.hint is Shape.NODES else Shape.EDGES
    in_series = len(references) > len({headings.stem(column.name) for column in references})
    if in_series and (table.headed or len(references) > 2 or references[-1].has_blanks):
        return Shape.NEIGHBOURS
    describes = len(table.names) > 2 and headings.called(table.names, headings.ID + headings.NAME)
    if second in references and second.items is second and not describes:
        classes = second.is_whole and second.is_few and not wants_edges
        return seen.hint or (Shape.NODES if classes else Shape.EDGES)
    return Shape.NEIGHBOURS if wants_edges and table.headed else None


def _by_repeating_ids(seen: Evidence) -> Verdict | None:
    """Rows name their nodes again and again: beside one feature each, or beside another node."""
    table = seen.table
    first, second, *rest = table.columns
    if seen.key is None:
        said = _FEATURE.search(f"{table.title} {second.name}")
        if said and len(rest) < 2 and first.may_be_ids and not seen.shares_names:
            return Shape.FEATURES
        linked = seen.links_listed_nodes or (seen.shares_names and seen.hint is not Shape.NODES)
    else:
        own_id = seen.key.is_counter or not seen.is_mentioned(seen.key)
        linked = seen.shares_names and own_id and seen.hint is not Shape.NODES
    return Shape.EDGES if linked else None


def _of_unique_rows(seen: Evidence, key: Values) -> Verdict:
    table = seen.table
    described = table.columns[1].is_few or not seen.pair or len(table.names) >= _MANY_COLUMNS
    return Shape.NODES if table.headed or described or seen.is_mentioned(key) else Shape.EDGES


def _of_measures_or_pairs(seen: Evidence) -> Verdict:
    """With no ids of their own, rows are edges or else things that were measured."""
    table = seen.table
    if not seen.pair:
        return Shape.NODES
    source, target = seen.pair
    further = [column for column in table.all_columns if column not in seen.pair]
    worded = any(not column.all(cells.NUMBER) for column in further)
    named = len(headings.id_like([source.name, target.name])) == 2
    listed = not source.is_whole and any(map(source.meets, seen.keys))
    if named or listed or headings.called(table.names, headings.WEIGHT[:3]):
        return Shape.EDGES
    if source.is_whole and len(further) + 2 >= _MANY_COLUMNS:
        if worded or seen.others:
            return Shape.NODES
        cause = (
            f"it has {len(table.names):,} columns of numbers, and nothing shows that two hold ids"
        )
        return table.question(cause, Shape.NODES, Shape.MATRIX, Shape.EDGES)
    if not (further and table.headed):
        return Shape.EDGES
    if not seen.others and any(column.has_blanks and column.is_few for column in further):
        return Shape.NODES
    if source.names_same_things(target):
        if not source.is_whole or source.order_against(target).all():
            return Shape.EDGES  # Two measurements would be equal now and then.
    elif worded if source.is_whole else min(len(source.distinct), len(target.distinct)) <= 10:
        return Shape.NODES
    cause = f"{source.name!r} and {target.name!r} could be ids, or facts about each row"
    return table.question(cause, Shape.EDGES, Shape.NODES)


def _edges_or_ties(seen: Evidence) -> Verdict:
    """Where every pair is listed, it is a column that says which pairs are tied."""
    if len(seen.table.names) < 3 or seen.chosen.weight is not None:
        return Shape.EDGES
    table = with_ends(seen.table, seen.chosen, seen.keys)
    ties = tie_columns(table, of_all_pairs=True)
    weights = headings.called(table.names, headings.WEIGHT)
    if not ties or set(weights) & set(ties):
        return Shape.EDGES
    cause = f"every pair of nodes is listed, and {ties[0]!r} may say which are tied"
    return table.question(cause, Shape.TIES, Shape.EDGES) if weights else Shape.TIES
