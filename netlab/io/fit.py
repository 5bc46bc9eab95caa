"""Checks that the tables fit together as they were read. A failed check is a question."""

from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from netlab._basics.errors import counted, listing
from netlab.io import cells, headings
from netlab.io.options import Options
from netlab.io.questions import Answer, Question
from netlab.io.shape import Shape
from netlab.io.tables import Table
from netlab.io.values import Values

_ENOUGH_IDS = 20


def require_edges(table: Table) -> None:
    """Ask about an edge table that gives no edge, or loses most of its rows or columns."""
    if not len(table):
        cause = f"{table.file} should hold edges, but is empty"
        raise Question(cause, Answer("it has none to give", table.answer(Shape.LEFT_OUT).options))
    spare = [column for column in table.columns if column.name not in table.ends]
    numeric = sum(
        cells.matches(column.sample, cells.NUMBER).sum() > len(column.sample) / 2
        for column in spare
    )
    if numeric > 2 and not table.headed and is_mere_guess(table):
        cause = f"as edges, it would leave {numeric} columns of numbers that have no names"
        raise table.question(cause, Shape.MATRIX, Shape.NODES, Shape.EDGES)
    if all(table.ends):
        source, target = (table.values(end).sample for end in table.ends)
        if 2 * pc.sum(pc.not_equal(source, target), min_count=0).as_py() >= len(source) > 0:
            return
    if not pc.any(pc.not_equal(*map(table.text, table.ends))).as_py():
        raise table.question("no row of it joins two nodes", Shape.EDGES, Shape.NODES)
    if table.roster is None and not headings.endpoint_names(table.names):
        cause = f"in most rows, {table.ends[0]!r} and {table.ends[1]!r} are blank or the same"
        raise table.question(cause, Shape.EDGES, Shape.NODES)


def require_one_row_a_node(table: Table) -> None:
    """Ask about a node table of which most rows would be merged into others."""
    ids = table.ids
    if not ids.is_key and (count := pc.count_distinct(ids.texts).as_py()) < len(table) / 2:
        cause = f"its {len(table):,} rows would be merged into {count:,} by column {ids.name!r}"
        raise table.question(cause, Shape.NODES, Shape.FEATURES, Shape.EDGES)


def with_ids_in_all_rows(table: Table, options: Options) -> Table:
    """Ask about a node table's rows that have no id, or skip them if that is the answer."""
    given = cells.filled(table.ids.texts)
    if given.all():
        return table
    rows = counted(int((~given).sum()), "row")
    if options.skip_blank_ids:
        return table.where(given).noting(f"{rows} with no id skipped")
    raise Question(
        f"{table.locate(int(given.argmin()))}: the row has no id in column {table.ids.name!r} "
        f"({rows} in all)",
        Answer("such rows are notes or headings", {"skip_blank_ids": True}),
    )


def those_about(nodes: Table, edges: Sequence[Table]) -> list[Table]:
    """The edge tables that are about these nodes.

    In any other, most ends are unlisted while most listed nodes have no edge. It is left out if
    nothing but a guess made edges of it and other tables fit. Otherwise it is a question.
    """
    if not len(nodes):
        return list(edges)
    ids = nodes.ids
    fitting = [
        each for each in edges if not len(each.mentions.distinct) or each.mentions.meets(ids)
    ]
    together = Values("", cells.joined(table.mentions.raw for table in edges))
    for table in edges:
        if table in fitting:
            continue
        shared = table.mentions.share_in(ids)
        if shared and together.meets(ids):
            fitting.append(table)
        elif shared or not (fitting and is_mere_guess(table)):
            raise _about_other_ids(nodes, table)
    return [table for table in edges if table in fitting]


def _about_other_ids(nodes: Table, edges: Table) -> Question:
    ids, used = nodes.ids, edges.mentions
    unlisted = used.distinct.filter(pc.invert(pc.is_in(used.distinct, ids.texts)))
    return Question(
        f"{'Hardly an' if used.share_in(ids) else 'No'} id in {edges.file} matches one in column "
        f"{ids.name!r} of {nodes.file}. The edges have {listing(unlisted, most=5)}; the nodes have "
        f"{listing(ids.distinct, most=5)}",
        Answer("those are other nodes", {"match_by": ids.name}),
        edges.answer(Shape.LEFT_OUT),
    )


def is_mere_guess(edges: Table) -> bool:
    """Whether neither the caller, the format, the header nor the name says that a table has edges."""
    said = headings.endpoint_names(edges.names) or headings.shape_in_title(edges.title)
    return edges.guessed and edges.roster is None and not said


def require_one_kind(table: Table, key: str) -> None:
    """Ask whether two columns of numbers name two kinds of thing, unless the numbers say not.

    Where customers and products are both numbered from 1, reading them as one joins strangers.
    ``key`` is the name of the node table's column of ids.
    """
    if not _may_count_two_kinds(table, key):
        return
    source, target = table.ends
    raise Question(
        f"{table.file}: {source!r} and {target!r} share some numbers, but may count "
        "different kinds of thing",
        Answer("they do, as with customers and products", {"two_kinds": True}),
        Answer("a number means the same node in both", {"two_kinds": False}),
        table.answer(Shape.FEATURES),
    )


def joins_like_things(table: Table, key: str) -> bool:
    """Whether an edge table's ends are plainly of one kind."""
    return (
        all(table.ends)
        and Values.meets(*map(table.values, table.ends))
        and not _may_count_two_kinds(table, key)
    )


def lists_both_kinds(nodes: Sequence[Table], edges: Table) -> bool:
    """Whether both ends of the edges are listed nodes, whose ids tell the two kinds apart already.

    Numbers do not, as product 7 may well be the number of a customer who bought nothing.
    """
    if not (nodes and all(edges.ends)):
        return False
    listed = cells.joined(table.ids.texts for table in nodes)
    source, target = map(edges.values, edges.ends)
    return (
        not (source.is_whole and target.is_whole)
        and all(pc.all(pc.is_in(end.distinct, listed)).as_py() for end in (source, target))
        and not pc.any(pc.is_in(source.distinct, target.distinct)).as_py()
    )


def _may_count_two_kinds(table: Table, key: str) -> bool:
    if table.two_kinds or not all(table.ends):
        return table.two_kinds
    source, target = map(table.values, table.ends)
    if not (source.is_whole and target.is_whole) or (table.headed and _are_named_alike(table)):
        return False
    overlapping = source.share_in(target) or target.share_in(source) or key in table.ends
    return bool(overlapping) and not _is_one_kind(table, source, target, key)


def _are_named_alike(table: Table) -> bool:
    """Whether the ends are called source and target, ``user`` and ``other user``, or payer and payee."""
    shorter, longer = sorted((headings.stem(end).casefold() for end in table.ends), key=len)
    related = len(shorter) > 4 and shorter[:-1] == longer[:-1]
    return shorter in longer or related or headings.endpoint_names(table.names) is not None


def _is_one_kind(table: Table, source: Values, target: Values, key: str) -> bool:
    """One kind has one range of numbers, and seldom joins a number to itself."""
    if not table.headed:  # A crawl has few sources too, so only a few low targets stand out.
        low = target.is_few and target.numbers[-1] <= source.numbers[-1] / 3
        return not low or len(source.distinct) < _ENOUGH_IDS / 2
    if source.is_paired_in_order(target):
        return True
    names = [source.name, target.name]
    if not (key in names or len(headings.id_like(names)) == 2):
        return source.spans(target) and (source.never_equals(target) or not table.guessed)
    pairs = np.column_stack([cells.numbers(column.sample, ".") for column in (source, target)])
    mutual = set(map(tuple, pairs)) == set(map(tuple, pairs[:, ::-1]))
    looped = pc.any(pc.equal(source.texts, target.texts)).as_py()
    enough = len(source.distinct) >= _ENOUGH_IDS and source.spans(target, slack=0.05)
    return not looped and (mutual or enough)
