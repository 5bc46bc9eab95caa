"""Edge lists between two kinds of thing, such as customers and products."""

import re
from dataclasses import replace

import pyarrow.compute as pc

from netlab._basics.errors import NetlabError
from netlab.io import cells, headings
from netlab.io.tables import Table, Tables

_SAME_KIND = re.compile(
    r"friend|follow|contact|neighbo|parent|child|manager|boss|cit(ed|ing)|partner|peer|other|"
    r"target|source|refer|recipient|receiver|sender|^to|^from|2"
)


def settle_bipartite(tables: Tables, two_kinds: bool | None) -> Tables:
    """Settle whether the edges lead to another kind of thing. If so, sources are the nodes.

    Where both kinds are numbered from 1, reading them as one would join strangers, so a header that
    suggests two kinds needs an answer.
    """
    if tables.nodes is None or two_kinds is False:
        return replace(tables, two_kinds=bool(two_kinds))
    key = str(tables.nodes.roles.id)
    edges = []
    for table in tables.edges:
        own, other = str(table.roles.source), str(table.roles.target)
        if other.casefold() == key.casefold():
            own, other = other, own
        if two_kinds:
            table = replace(table, roles=replace(table.roles, source=own, target=other))
            table = table.noting(f"nodes are joined through each {other!r} that they share")
        elif _suggests_two_kinds(key, own, other):
            table = _warn_or_ask(table, tables.nodes, own, other)
        edges.append(table)
    return replace(tables, edges=tuple(edges), two_kinds=bool(two_kinds))


def _suggests_two_kinds(key: str, own: str, other: str) -> bool:
    stem = re.sub(r"[\W_]*id$", "", key.casefold())
    generic = not stem or headings.called([key], headings.ID)
    named_alike = stem in other.casefold() or _SAME_KIND.search(other.casefold())
    return own.casefold() == key.casefold() and not generic and not named_alike


def _warn_or_ask(table: Table, nodes: Table, own: str, other: str) -> Table:
    """Add a note if no target is a node, and refuse the table if numbers leave that unclear."""
    things = pc.unique(table.text(other)).drop_null()
    if not pc.any(pc.is_in(things, nodes.text(nodes.roles.id))).as_py():
        return table.noting(
            f"no {other!r} is a listed node. Set two_kinds to join nodes through them"
        )
    if cells.matches(things, r"\d+").all():
        raise NetlabError(
            f"{table.file}: {own!r} and {other!r} share some numbers. If they are different kinds "
            "of thing, set two_kinds to true; if they are both nodes, to false."
        )
    return table
