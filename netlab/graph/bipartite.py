"""Which nodes are of another kind than the labelled ones, as films are beside users.

They carry evidence, but have no label to predict. Taking a node for one wrongly would cost it its
prediction, so the links have to show it beyond chance, unless a file or an option says it.
"""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from netlab._basics.arrays import Mask
from netlab._basics.errors import counted, listing
from netlab.graph.sides import Sides, edges_among, find_sides

if TYPE_CHECKING:
    from netlab.graph.network import Network

_KIND_COLUMNS = ("kind", "type", "node_type", "nodetype", "node type", "bipartite", "mode")

_TOLERATED = 0.01
"""So small a share of the edges or the labels may be slips, and does not speak against two kinds."""


class Kinds(NamedTuple):
    """The nodes of the ``other`` kind, and the ``doubtful`` ones, which are predicted all the same."""

    other: Mask
    doubtful: Mask


def find_kinds(network: "Network") -> Kinds:
    """Mark the nodes that the chosen label does not apply to. None of them has a label."""
    background = network.background
    other, doubtful = np.zeros((2, len(network)), bool)
    if background.things:
        other |= network.ids.str.startswith(background.things)
    if network.label is None:
        return Kinds(other, doubtful)
    labelled = network.labelled
    if background.two_kinds is False or labelled.all() or not labelled.any():
        return Kinds(other & ~labelled, doubtful)

    given = [edges for edges in network.edges.values() if len(edges) and not edges.derived]

    def links_among(nodes: Mask) -> int:
        return sum(edges_among(edges.adjacency, nodes) for edges in given)

    far_sides = []
    for sides in filter(None, (find_sides(edges, labelled) for edges in given)):
        far = _without_listed_strays(network, sides.far)
        if not _are_two_kinds(network, sides):
            doubtful |= far
            continue
        far_sides.append(far)
        if links_among(far) <= max(sides.strays, _TOLERATED * sides.edges):
            other |= far
    for named in _named_apart(network):
        if (given and not links_among(named)) or any((named & far).any() for far in far_sides):
            other |= named
    return Kinds(other & ~labelled, doubtful & ~other & ~labelled)


def remarks(network: "Network", kinds: Kinds) -> list[str]:
    """Say which nodes are not predicted or perhaps should not be, and how to change a guess."""
    if network.label is None:
        return []

    def some(nodes: Mask) -> str:
        ids = network.ids[nodes]
        return f"{counted(len(ids), 'node')}, such as {listing(ids[:3])}"

    found = []
    if kinds.other.any():
        stated = network.background.two_kinds or network.background.things
        found.append(
            f"Not predicted, being of another kind than the labelled nodes: {some(kinds.other)}"
            + ("" if stated else ". To predict all, set two_kinds to false")
        )
    # If no other node is left to predict, these are surely the ones that the user asks about.
    if kinds.doubtful.any() and not (network.labelled | kinds.other | kinds.doubtful).all():
        found.append(
            f"Predicted, but perhaps of another kind than the labelled nodes: "
            f"{some(kinds.doubtful)}. To leave them out, set two_kinds to true"
        )
    return found


def _named_apart(network: "Network") -> list[Mask]:
    """For each column such as ``kind`` with one value for the labelled nodes, those with another."""
    found = []
    for name in filter(None, map(network.find_column, _KIND_COLUMNS)):
        values = network.attributes[name].reset_index(drop=True)
        own = values[network.labelled].unique()
        if name != network.label and len(own) == 1 and values[network.labelled].notna().all():
            found.append((values.notna() & (values != own[0])).to_numpy())
    return found


def _are_two_kinds(network: "Network", sides: Sides) -> bool:
    if network.background.two_kinds:
        return True
    if not sides.misfit and _only_one_side_is_listed(network, sides):
        return True
    return sides.misfit <= _TOLERATED and sides.beyond_chance


def _listed(network: "Network") -> Mask:
    return np.arange(len(network)) < len(network) - network.background.unlisted


def _only_one_side_is_listed(network: "Network", sides: Sides) -> bool:
    """Whether the node table has just the near side, with its unlabelled nodes too."""
    listed, near = _listed(network), sides.near
    return bool(
        listed[near].all() and not listed[sides.far].any() and not network.labelled[near].all()
    )


def _without_listed_strays(network: "Network", far: Mask) -> Mask:
    """A user whose only edge is a stray seems a film, but for being in a table that has no films."""
    listed = _listed(network)
    return far & ~listed if listed[far].mean() <= _TOLERATED else far
