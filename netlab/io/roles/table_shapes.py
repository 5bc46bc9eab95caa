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
    lengths = [len(line.split()) for line in rest.raw[:_MANY_COLUMNS].to_pylist()]
    if lengths == list(range(_MANY_COLUMNS)) and not first.is_key:
        return Shape.MATRIX  # Its lower half.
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
        or len(table) > len(table.names) + 2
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
    source, target = map(table.values, named)
    most = max(len(source.distinct), len(target.distinct))
    categories = most <= len(source.sample) / 4 and not source.share_in(target)
    if headings.called(table.names, headings.ID):
        return titled or (Shape.NODES if categories else Shape.EDGES)
    plain = categories and most <= 10 and not headings.called(table.names, headings.WEIGHT)
    return (
        Shape.NODES if plain and len(table.names) > 2 and titled is not Shape.EDGES else Shape.EDGES
    )


def _by_references(seen: Evidence, wants_edges: bool) -> Verdict | None:
    """Each row has an id of its own, and other cells that name nodes."""
    table, references = seen.table, seen.references
    if seen.key is None:
        return None
    every = Values("", cells.joined(column.sample for column in table.columns))
    members = not table.headed and len(table.names) > 2 and every.is_key
    if members and all(map(seen.is_mentioned, table.columns)):
        cause = "each of its cells names another node"
        return table.question(cause, Shape.GROUPS, Shape.NEIGHBOURS, Shape.EDGES)
    if (
        seen.links_listed_nodes
        and len(references) < 3
        and not any(end.has_blanks for end in seen.pair)
    ):
        return seen.hint or Shape.EDGES
    if not references:
        return None
    in_series = len(references) > len({headings.stem(column.name) for column in references})
    if in_series and (table.headed or len(references) > 2 or references[-1].has_blanks):
        return Shape.NEIGHBOURS
    second = next(column for column in table.columns if column is not seen.key)
    describes = len(table.names) > 2 and headings.called(table.names, headings.ID + headings.NAME)
    if second in references and second.items is second and not describes:
        classes = second.is_whole and second.is_few and not wants_edges
        return seen.hint or (Shape.NODES if classes else Shape.EDGES)
    return Shape.NEIGHBOURS if wants_edges and (table.headed or second in references) else None


def _by_repeating_ids(seen: Evidence) -> Verdict | None:
    """Rows name their nodes again and again: beside one feature each, or beside another node."""
    table = seen.table
    first, second, *rest = table.columns
    said = len(rest) < 2 and _FEATURE.search(f"{table.title} {second.name}")
    if said and seen.key is None and first.may_be_ids and (first.is_whole or not seen.shares_ids):
        return Shape.FEATURES
    if seen.key is None and seen.links_listed_nodes:
        return Shape.EDGES
    describes_nodes = (
        seen.key is not None and seen.is_mentioned(seen.key) and not seen.key.is_counter
    )
    if not seen.shares_ids or describes_nodes or headings.shape_in_title(table.title):
        return None
    if seen.pair[0].never_equals(seen.pair[1]):
        return Shape.EDGES
    if seen.key is None or seen.hint or seen.awaits_labels or seen.is_mentioned(seen.key):
        return None
    return _ids_or_facts(seen)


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
    listed = any(
        source.names_same_things(key)
        for key in seen.keys
        if not source.is_whole or key.name == source.name
    )
    if named or listed or headings.called(table.names, headings.WEIGHT[:3]):
        return Shape.EDGES
    if source.is_whole and len(further) + 2 >= _MANY_COLUMNS and not worded:
        cause = (
            f"it has {len(table.names):,} columns of numbers, and nothing shows that two hold ids"
        )
        return (
            Shape.NODES
            if seen.others
            else table.question(cause, Shape.NODES, Shape.MATRIX, Shape.EDGES)
        )
    if source.names_same_things(target):
        if not (further and table.headed and source.is_whole) or (
            source.never_equals(target) and not seen.awaits_labels
        ):
            return Shape.EDGES
        return Shape.NODES if seen.awaits_labels else _ids_or_facts(seen)
    fewest = min(len(source.distinct), len(target.distinct))
    numbers = [column for column in seen.pair if column.is_whole]
    measured = not all(column.may_be_numbering for column in numbers)
    categories = fewest <= 10 and (further or len(numbers) == 1)
    if table.headed and (measured or categories or seen.awaits_labels or (worded and numbers)):
        return Shape.NODES
    return (
        _ids_or_facts(seen) if further and (table.headed or (worded and numbers)) else Shape.EDGES
    )


def _ids_or_facts(seen: Evidence) -> Question:
    source, target = seen.pair
    cause = f"{source.name!r} and {target.name!r} could be ids, or facts about each row"
    return seen.table.question(cause, Shape.EDGES, Shape.NODES)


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
