"""Deciding a table's shape. The rules are tried in order, and the first that speaks decides."""

import re
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netlab.io import cells, headings
from netlab.io.questions import Question
from netlab.io.reshaping.matrices import Matrix
from netlab.io.reshaping.ties import tie_columns
from netlab.io.roles.endpoints import with_ends
from netlab.io.roles.evidence import Evidence
from netlab.io.shape import Shape
from netlab.io.values import Values

Verdict: TypeAlias = Shape | Question

_FEATURE = ("feature", "feat", "attribute", "word", "term", "token", "variable", "property")
_OF_EDGES = re.compile(r"(?i)edge.?(label|attr|feat)")
_MANY = 5
"""So many columns are more than an edge list usually has."""

_FEW = 10
"""So few different values are categories rather than ids."""


def shape_of(seen: Evidence, others_have_edges: bool) -> Verdict:
    """The table's shape, or the question that would settle it."""
    wants_edges = seen.hint is Shape.EDGES or not others_have_edges
    verdict = (
        _by_belonging_to_edges(seen)
        or _by_one_column(seen)
        or _by_uneven_lines(seen, wants_edges)
        or _by_being_square(seen)
        or _by_stated_ends(seen)
        or _by_membership(seen)
        or _by_references(seen, wants_edges)
        or _by_long_form(seen, wants_edges)
        or _by_shared_ids(seen)
        or seen.hint
        or _by_unique_rows(seen)
        or _by_names_of_ends(seen)
        or _by_kinds_of_values(seen)
    )
    return _edges_or_ties(seen) if verdict is Shape.EDGES else verdict


def _by_belonging_to_edges(seen: Evidence) -> Verdict | None:
    """Benchmarks describe their edges in further files, a line for each."""
    table = seen.table
    alongside = not table.headed and any(len(other) == len(table) for other in seen.others)
    return Shape.LEFT_OUT if alongside and _OF_EDGES.search(table.title) else None


def _by_one_column(seen: Evidence) -> Verdict | None:
    """Ids or labels, one a line. In a workbook, it may be a sheet of notes."""
    table = seen.table
    if len(table.names) > 1:
        return None
    (only,) = table.columns
    fits = only.is_few or seen.is_mentioned(only) or len(table) in map(len, seen.others)
    if table.is_sheet and seen.others and not (fits or seen.hint):
        return Shape.LEFT_OUT
    return Shape.NODES if len(table) else seen.hint or Shape.NODES


def _by_uneven_lines(seen: Evidence, wants_edges: bool) -> Verdict | None:
    table = seen.table
    if not table.lists:
        return None
    first, rest = table.columns
    lengths = np.asarray(pc.count_substring(rest.raw, "\t"))[2:]
    if len(lengths) > 1 and (np.diff(lengths) == 1).all():
        return Shape.MATRIX  # It is the lower half of one.
    linked = any(rest.items.share_in(key) > 0.3 for key in (first, *seen.keys))
    if first.is_key and linked and wants_edges:
        return Shape.NEIGHBOURS
    cause = "its lines differ in length, so it is no plain table"
    return table.question(cause, Shape.NEIGHBOURS, Shape.GROUPS, Shape.NODES)


def _by_being_square(seen: Evidence) -> Verdict | None:
    """A square of numbers is a matrix, if its names or its pattern rule out a coincidence."""
    table = seen.table
    if table.shape or len(table) > 2 * len(table.names):
        return None
    matrix = Matrix.of(table)
    if matrix.has_names_on_both_sides:
        return Shape.MATRIX
    if not matrix.is_square or seen.hint is Shape.NODES or np.isnan(values := matrix.values).any():
        return None
    bare = not (matrix.names or table.headed)
    if len(values) > _MANY and (bare or np.isin(values, (0, 1)).all()):
        return Shape.MATRIX
    least = _MANY if headings.endpoint_names(table.names) else 3
    patterned = not values.diagonal().any() or (values == values.T).all()
    return Shape.MATRIX if patterned and len(values) >= least else None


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
    described = len(table.names) > 2 and not headings.called(table.names, headings.WEIGHT)
    return (titled or Shape.NODES) if categories and most <= _FEW and described else Shape.EDGES


def _by_membership(seen: Evidence) -> Verdict | None:
    """Rows list the members of classes, after a name that is no node or with no node twice."""
    table = seen.table
    first, second, *rest = table.columns
    named = (
        not rest and first.is_key and second.items is not second and not seen.is_mentioned(first)
    )
    if named and any(
        second.items.names_same_things(c) for other in seen.others for c in other.columns[:2]
    ):
        return Shape.GROUPS
    if table.headed or len(table.names) < 3 or not all(map(seen.is_mentioned, table.columns)):
        return None
    every = Values("", cells.joined(column.sample for column in table.columns))
    cause = "all its cells are nodes, and none comes twice"
    shapes = (Shape.GROUPS, Shape.NEIGHBOURS, Shape.EDGES)
    return table.question(cause, *shapes) if every.is_key else None


def _by_references(seen: Evidence, wants_edges: bool) -> Verdict | None:
    """Each row has an id of its own, and other cells that name nodes."""
    table, references = seen.table, seen.references
    if seen.key is None:
        return None
    two_ends = len(references) < 3 and not any(end.has_blanks for end in seen.pair)
    if two_ends and seen.links_listed_nodes:
        return seen.hint or Shape.EDGES
    if not references:
        return None
    in_series = len(references) > len({headings.stem(column.name) for column in references})
    # With no header, a full third column is more likely the weights.
    if in_series and (table.headed or len(references) > 2 or references[-1].has_blanks):
        return _of_series(seen, seen.key, wants_edges)
    second = next(column for column in table.columns if column is not seen.key)
    describes = len(table.names) > 2 and headings.called(table.names, headings.ID + headings.NAME)
    if second in references and second.items is second and not describes:
        numbered_classes = second.is_whole and second.is_few and not wants_edges
        return seen.hint or (Shape.NODES if numbered_classes else Shape.EDGES)
    return Shape.NEIGHBOURS if wants_edges and (table.headed or second in references) else None


def _of_series(seen: Evidence, key: Values, wants_edges: bool) -> Verdict:
    """Numbers under friend1 and friend2 look as those under exam1 and exam2 do, but for the gaps."""
    references = seen.references
    if not (seen.table.headed and references[0].is_whole):
        return Shape.NEIGHBOURS
    tapering = references[-1].has_blanks or references[-1].numbers[0] < min(1, key.numbers[0])
    if not wants_edges:
        bare = len(references) + 1 == len(seen.table.names)
        return Shape.NEIGHBOURS if bare and tapering else Shape.NODES
    if tapering and all(map(key.never_equals, references)):
        return Shape.NEIGHBOURS
    cause = (
        f"the numbers in {references[0].name!r} and the like could be ids, or facts about each row"
    )
    return seen.table.question(cause, Shape.NEIGHBOURS, Shape.NODES)


def _by_long_form(seen: Evidence, wants_edges: bool) -> Verdict | None:
    """Each node has several rows, each with a feature's name or number."""
    table = seen.table
    first, second, *rest = table.columns
    if seen.key is not None or len(rest) > 1 or not (first.may_be_ids and second.may_be_ids):
        return None
    said = (
        headings.called([headings.stem(second.name)], _FEATURE) or "features" in table.title.lower()
    )
    if said and (first.is_whole or not seen.shares_ids):
        return Shape.FEATURES
    foreign = not (second.is_whole or second.meets(first) or seen.is_mentioned(second))
    listed = seen.is_mentioned(first) and (not first.is_whole or first.may_be_numbering)
    if wants_edges or seen.hint or seen.options.two_kinds or not (foreign and listed):
        return None
    if headings.called([first.name], headings.ID):
        pairs = pa.table([first.sample, second.sample], ["id", "value"]).group_by(["id", "value"])
        return (
            Shape.FEATURES if len(pairs.aggregate([])) > 1.2 * len(first.distinct) else Shape.NODES
        )
    cause = f"no value of {second.name!r} is a node, and other tables have the edges"
    return table.question(cause, Shape.FEATURES, Shape.EDGES)


def _by_shared_ids(seen: Evidence) -> Verdict | None:
    """Two columns hold another table's ids, or each other's."""
    key = seen.key
    if key is None and seen.links_listed_nodes:
        return Shape.EDGES
    lists_nodes = key is not None and seen.is_mentioned(key)
    if not seen.shares_ids or headings.shape_in_title(seen.table.title):
        return None
    if seen.pair[0].never_equals(seen.pair[1]) and not (key and lists_nodes and not key.is_counter):
        return Shape.EDGES
    # Where someone lives and where they work are alike too, but often the same.
    settled = key is None or lists_nodes or seen.hint or seen.awaits_labels
    return None if settled else _ids_or_facts(seen)


def _by_unique_rows(seen: Evidence) -> Verdict | None:
    """Rows with ids of their own are nodes, unless they are a few bare pairs."""
    table = seen.table
    if not seen.pair:
        return Shape.NODES
    if seen.key is None:
        return None
    named = headings.id_like(table.names) or headings.called(table.names, headings.NAME)
    if table.headed and len(table.names) == 2 and not (named or seen.others):
        source, target = seen.pair
        if (
            source is seen.key
            and not target.is_whole
            and not (target.is_few and len(target.distinct) <= _FEW)
        ):
            return _ids_or_facts(seen)
    described = table.headed or table.columns[1].is_few or len(table.names) >= _MANY
    return Shape.NODES if described or seen.is_mentioned(seen.key) else Shape.EDGES


def _by_names_of_ends(seen: Evidence) -> Verdict | None:
    """The likely ends are called ids, or stand beside a weight, or start from listed nodes."""
    source, target = seen.pair
    keys = [key for key in seen.keys if not source.is_whole or key.name == source.name]
    named = len(headings.id_like([source.name, target.name])) == 2
    weighted = len(seen.table.names) < _MANY and headings.called(
        seen.table.names[2:], headings.WEIGHT[:3]
    )
    return Shape.EDGES if named or weighted or any(map(source.names_same_things, keys)) else None


def _by_kinds_of_values(seen: Evidence) -> Verdict:
    """With nothing else to go on, ask whether the likely ends are not just facts about each row."""
    table = seen.table
    source, target = seen.pair
    further = [column for column in table.all_columns if column not in seen.pair]
    worded = any(not column.all(cells.NUMBER) for column in further)
    numbers = [column for column in seen.pair if column.is_whole]
    if source.is_whole and len(table.names) >= _MANY and not worded:
        cause = f"nothing shows that two of its {len(table.names):,} columns of numbers hold ids"
        question = table.question(cause, Shape.NODES, Shape.MATRIX, Shape.EDGES)
        leading = table.columns[:2] == seen.pair
        plain = not leading or (table.headed and not source.names_same_things(target))
        return Shape.NODES if plain or seen.others else question
    if source.names_same_things(target) or source.is_paired_in_order(target):
        if not (further and table.headed and numbers):
            return Shape.EDGES
        if seen.awaits_labels:
            return Shape.NODES
        return Shape.EDGES if source.never_equals(target) else _ids_or_facts(seen)
    measures = not all(column.may_be_numbering for column in numbers)
    few = min(len(source.distinct), len(target.distinct)) <= _FEW
    categories = few and (further or len(numbers) == 1)
    if table.headed and (measures or categories or seen.awaits_labels or (worded and numbers)):
        return Shape.NODES
    if table.headed:
        doubtful = bool(further or numbers)
    else:
        doubtful = bool(worded and numbers) or len(table.names) >= _MANY
    doubtful &= bool(further or not seen.others)
    return _ids_or_facts(seen) if doubtful else Shape.EDGES


def _ids_or_facts(seen: Evidence) -> Question:
    source, target = seen.pair
    cause = f"{source.name!r} and {target.name!r} could be ids, or facts about each row"
    return seen.table.question(cause, Shape.EDGES, Shape.NODES)


def _edges_or_ties(seen: Evidence) -> Verdict:
    """Where every pair is listed, it is a column that says which pairs are tied."""
    if len(seen.table.names) < 3 or seen.chosen.weight is not None:
        return Shape.EDGES
    table = with_ends(seen.table, seen.chosen, seen.keys)
    ties = tie_columns(table)
    weights = headings.called(table.names, headings.WEIGHT)
    if not ties or set(weights) & set(ties):
        return Shape.EDGES
    flags = all(table.values(name).all("(?i)[01]|true|false|yes|no|x") for name in ties)
    cause = f"every pair of nodes is listed, and {ties[0]!r} may say which are tied"
    return Shape.TIES if flags and not weights else table.question(cause, Shape.TIES, Shape.EDGES)
