"""Whether the order of an edge's ends has a meaning, where nothing says so.

An undirected list often gives each pair once, with the earlier node first. Taking that for a
direction would let the order of the rows, or the spelling of the ids, act as evidence.
"""

from collections.abc import Callable

import pandas as pd

from netlab._basics.arrays import Ints, Mask, row_of_entries
from netlab.graph.edges import Edges

_GLANCE = 1000
"""So many links are looked at first. They nearly always show that a list is not sorted."""


def has_direction(edges: Edges, ids: pd.Index) -> bool:
    """Whether the edges are stated to be directed, or are neither mirrored nor sorted by their ends."""
    if edges.directed is not None:
        return edges.directed
    if edges.links.nnz > len(edges):  # Some pair is listed both ways, so the ends are not sorted.
        return not edges.mirrored
    sources, targets = row_of_entries(edges.links), edges.links.indices
    return not any(
        _all_alike(comes_first(ids, sources[:_GLANCE], targets[:_GLANCE]))
        and _all_alike(comes_first(ids, sources, targets))
        for comes_first in _ORDERS
    )


def _all_alike(answers: Mask) -> bool:
    return bool(answers.all() or not answers.any())


def _by_position(ids: pd.Index, one: Ints, other: Ints) -> Mask:
    return one < other


def _by_text(ids: pd.Index, one: Ints, other: Ints) -> Mask:
    return ids[one] < ids[other]


def _by_number(ids: pd.Index, one: Ints, other: Ints) -> Mask:
    """A shorter id comes first, as 9 does before 10, and n9 before n10."""
    longer_by = ids[one].str.len() - ids[other].str.len()
    return (longer_by < 0) | ((longer_by == 0) & _by_text(ids, one, other))


_ORDERS: tuple[Callable[[pd.Index, Ints, Ints], Mask], ...] = (_by_position, _by_number, _by_text)
