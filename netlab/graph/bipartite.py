"""Which nodes are of another kind than the labelled ones, as films are beside users.

They carry evidence, but have no label to predict. Taking a node for one wrongly would cost it its
prediction, so the links have to show it beyond chance, unless a file or an option says it.
"""

from typing import TYPE_CHECKING

import numpy as np
import scipy
from scipy.sparse.csgraph import connected_components

from netlab._basics.arrays import Floats, Ints, Mask, Sparse, row_of_entries
from netlab._basics.errors import counted, listing
from netlab.graph.coincidences import CHANCE
from netlab.graph.edges import Edges
from netlab.graph.hops import UNREACHED, hops_from

if TYPE_CHECKING:
    from netlab.graph.network import Network

_KIND_COLUMNS = ("kind", "type", "node_type", "nodetype", "node type", "bipartite", "mode")


def other_kind(network: "Network") -> Mask:
    """Mark the nodes that the chosen label does not apply to. None of them has a label."""
    background = network.background
    other = np.zeros(len(network), bool)
    if background.things:
        other |= network.ids.str.startswith(background.things)
    if network.label is None:
        return other
    labelled = network.labelled
    if background.two_kinds is False or labelled.all() or not labelled.any():
        return other & ~labelled

    given = [edges for edges in network.edges.values() if len(edges) and not edges.derived]

    def keep_apart(nodes: Mask) -> bool:
        return bool(given) and not any(_link_up(edges.adjacency, nodes) for edges in given)

    sides = [_far_side(network, edges) for edges in given]
    for side in sides:
        if side.any() and keep_apart(side):
            other |= side
    for named in _named_apart(network):
        if keep_apart(named) or any((named & side).any() for side in sides):
            other |= named
    return other & ~labelled


def remarks(network: "Network") -> list[str]:
    """Say which nodes are not predicted, and how to change that if it was a guess."""
    if network.label is None or not network.other_kind.any():
        return []
    others = network.ids[network.other_kind]
    remark = (
        f"Not predicted, being of another kind than the labelled nodes: "
        f"{counted(len(others), 'node')}, such as {listing(others[:3])}"
    )
    if network.background.two_kinds or network.background.things:
        return [remark]
    return [f"{remark}. To predict all, set two_kinds to false"]


def _link_up(graph: Sparse, nodes: Mask) -> bool:
    """Whether any two of the nodes are joined."""
    return bool(nodes[graph[np.flatnonzero(nodes)].indices].any())


def _named_apart(network: "Network") -> list[Mask]:
    """For each column such as ``kind`` with one value for the labelled nodes, those with another."""
    found = []
    for name in filter(None, map(network.find_column, _KIND_COLUMNS)):
        values = network.attributes[name].reset_index(drop=True)
        own = values[network.labelled].unique()
        if name != network.label and len(own) == 1 and values[network.labelled].notna().all():
            found.append((values.notna() & (values != own[0])).to_numpy())
    return found


def _far_side(network: "Network", edges: Edges) -> Mask:
    """The side without labels, if every edge joins two sides and all the labels are on one."""
    graph, labelled = edges.adjacency, network.labelled
    nobody = np.zeros(len(network), bool)
    if _link_up(graph, labelled):
        return nobody
    hops = hops_from(graph, np.flatnonzero(labelled))
    reached = (hops != UNREACHED) & (np.diff(graph.indptr) > 0)
    far = reached & (hops % 2 == 1)
    near = reached & ~far
    if not far.any() or _link_up(graph, far) or _link_up(graph, near):
        return nobody
    certain = (
        network.background.two_kinds
        or _only_one_side_is_listed(network, near, far)
        or max(
            _log_chance_of_labels(graph, labelled, near, far),
            _log_chance_of_sides(graph, near, far),
        )
        < np.log(CHANCE)
    )
    return _with_same_end(edges.links, far) if certain else nobody


def _only_one_side_is_listed(network: "Network", near: Mask, far: Mask) -> bool:
    """Whether the node table has just the near side, with its unlabelled nodes too."""
    listed = np.arange(len(network)) < len(network) - network.background.unlisted
    return bool(listed[near].all() and not listed[far].any() and not network.labelled[near].all())


def _log_chance_of_labels(graph: Sparse, labelled: Mask, near: Mask, far: Mask) -> float:
    """The chance that random labels would all be on one side of each component, as of a tree."""
    count, component = connected_components(graph, directed=False)
    labels, ours, theirs = (
        np.bincount(component[nodes], minlength=count) for nodes in (labelled & near, near, far)
    )
    on_one_side = np.logaddexp(_log_choices(ours, labels), _log_choices(theirs, labels))
    return float((on_one_side - _log_choices(ours + theirs, labels))[labels > 0].sum())


def _log_choices(among: Ints, chosen: Ints) -> Floats:
    """The log of the binomial coefficient, which is −∞ where there are too few to choose from."""
    log_gamma = scipy.special.gammaln
    return log_gamma(among + 1) - log_gamma(chosen + 1) - log_gamma(among - chosen + 1)


def _log_chance_of_sides(graph: Sparse, near: Mask, far: Mask) -> float:
    """The chance that no near node would be linked to, if it were as likely to be as a far one.

    How often far nodes are met again shows that rate. The contacts of a few known people are
    seldom shared, so it is no surprise that those people are not among them.
    """
    met_again = np.diff(graph.indptr)[far].mean() - 1
    return float(-met_again * near.sum())


def _with_same_end(links: Sparse, far: Mask) -> Mask:
    """The far nodes, with any that no label reaches but that stand in the same column of the edges."""
    sources, targets = np.zeros((2, len(far)), bool)
    sources[row_of_entries(links)] = True
    targets[links.indices] = True
    for end, opposite in ((targets, sources), (sources, targets)):
        if end[far].all() and not (end & opposite).any():
            return end
    return far
