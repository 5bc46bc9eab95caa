"""Edge types made from what a network has already: its links, its columns or its features.

A derived type is named by its kind and its argument, as in ``to-same:cites``.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy import sparse

from netlab._basics import limits
from netlab._basics.arrays import Sparse, compact
from netlab._basics.errors import NetlabError, listing
from netlab._basics.importing import IMPORTING
from netlab.graph.edges import Edges, Side
from netlab.graph.features import indicators, listed_values
from netlab.graph.network import Network
from netlab.graph.task import combined
from netlab.graph.units import unit_of

MOST_NEAREST = 100_000
"""The most nodes to find nearest neighbours among. The time grows with its square."""


def linking_to_same(network: Network, edge_type: str) -> Edges:
    """Co-citation: nodes that link to the same node are joined by the product of their weights.

    See Macskassy and Provost 2007, section 5.1.3.
    """
    return _projected(_links(network, edge_type))


def linked_from_same(network: Network, edge_type: str) -> Edges:
    """Nodes that the same node links to are joined by the product of their weights."""
    return _projected(compact(_links(network, edge_type).T))


def reciprocal(network: Network, edge_type: str) -> Edges:
    """Only the links that are returned, with the weight that they have in the edge type."""
    links = _links(network, edge_type)
    return _undirected(network.edges[edge_type].adjacency * ((links > 0) * (links.T > 0)))


def one_side(network: Network, edge_type: str, *, outward: bool) -> Edges:
    """A node listens only to the nodes that it links to, or only to those that link to it."""
    links = _links(network, edge_type)
    if edge_type not in network.directed_types:
        raise NetlabError(
            f"The edge type {edge_type!r} has no direction, so it has no sides. If the order of "
            "its edges' ends has a meaning, name it in the directed setting."
        )
    side = Side(edge_type, outward)
    heard = side.of(links)
    return Edges(heard, heard, directed=False, side=side)


def sharing(network: Network, column: str) -> Edges:
    """Nodes are joined once for each value that they share. A cell may list several: ``a; b``."""
    if (found := network.find_column(column)) is None:
        raise NetlabError(
            f"There is no column {column!r}. There are {listing(network.attributes)}."
        )
    if found == network.label:
        raise NetlabError(f"Edges made from the label {found!r} would give the hidden labels away.")
    if leak := network.withheld.get(found):
        raise NetlabError(
            f"No edges are made from the column {found!r}, as it is {leak}. "
            "To use it anyway, name it in the features setting."
        )
    values = listed_values(network.attributes[found].reset_index(drop=True))
    return _projected(compact(indicators(values, len(network), most=None)[0]))


def nearest(network: Network, count: str) -> Edges:
    """Each node is joined to its nearest by features: by cosine if they are all binary."""
    with IMPORTING:  # scikit-learn is slow to import, and loading a network does not need it.
        from sklearn.neighbors import kneighbors_graph

    if not count.isdecimal() or not 1 <= int(count) <= 100:
        raise NetlabError(f"nearest takes a number of neighbours from 1 to 100, not {count!r}.")
    if (features := network.features) is None:
        raise NetlabError("Nearest neighbours need node features, and this network has none.")
    nodes = np.flatnonzero(features.described)
    limits.require_at_most(len(nodes), MOST_NEAREST, "nodes for nearest neighbours")
    if len(nodes) < 2:
        return Edges.from_pairs([], [], nodes=len(network))
    points = features.scaled[nodes]
    points = points.toarray() if points.shape[1] <= 200 else points
    metric = "cosine" if features.binary.all() else "euclidean"
    near = kneighbors_graph(points, min(int(count), len(nodes) - 1), metric=metric).tocoo()
    shape = (len(network), len(network))
    links = compact(sparse.coo_array((near.data, (nodes[near.row], nodes[near.col])), shape))
    return Edges(compact(links.maximum(links.T)), links, directed=False)


@dataclass(frozen=True)
class Kind:
    """A way to derive edges, with what its ``argument`` after the colon is called.

    ``power`` is the number of given weights that are multiplied in one derived weight.
    """

    title: str
    argument: str
    derive: Callable[[Network, str], Edges]
    power: int = 0


DIRECTED = "directed edge type"

DERIVATIONS = {
    "to-same": Kind("Link to the same node (co-citation)", "edge type", linking_to_same, 2),
    "from-same": Kind("Are linked from the same node", "edge type", linked_from_same, 2),
    "mutual": Kind("Link to each other", "edge type", reciprocal, 1),
    "out": Kind(
        "Link: only the source listens (out-links)", DIRECTED, partial(one_side, outward=True), 1
    ),
    "in": Kind(
        "Link: only the target listens (in-links)", DIRECTED, partial(one_side, outward=False), 1
    ),
    "shares": Kind("Share a value of a column", "column", sharing),
    "nearest": Kind("Are nearest by features", "number", nearest),
}


def with_derived(network: Network, *names: str) -> Network:
    """The network with those of the named edge types that it lacks. Its defaults stay.

    >>> import netlab
    >>> "to-same:cites" in with_derived(netlab.load("citations"), "to-same:cites").edges
    True
    """
    for name in names:
        kind, _, argument = name.partition(":")
        if name not in network.edges and kind in DERIVATIONS:
            made = _in_given_unit(DERIVATIONS[kind], network, argument.strip())
            edges = {**network.edges, name: replace(made, derived=True)}
            network = replace(network, edges=edges, default_edges=tuple(network.layers()))
    return network


def _in_given_unit(kind: Kind, network: Network, argument: str) -> Edges:
    """Derive edges whose weights grow as the given ones do, so that the two can be added."""
    made = kind.derive(network, argument)
    given = {name: each.adjacency for name, each in network.edges.items() if not each.derived}
    factor = unit_of(combined(given, len(network)).data) ** (1 - kind.power)
    if factor == 1:
        return made
    return replace(made, adjacency=made.adjacency * factor, links=made.links * factor)


def _links(network: Network, edge_type: str) -> Sparse:
    if not edge_type:
        raise NetlabError(f"Name one of {listing(network.edges)} after the colon.")
    network.layers([edge_type])  # Refuses a name that is not there.
    return network.edges[edge_type].links


def _projected(memberships: Sparse) -> Edges:
    """The bipartite projection: rows are joined through the columns that they have in common.

    One hub makes the result quadratic in size, so the size is checked first.
    """
    sizes = np.bincount(memberships.indices, minlength=1).astype(float)
    nodes = memberships.shape[0]
    pairs = min(sizes @ (sizes - 1), nodes * (nodes - 1.0)) / 2
    if pairs > limits.EDGES:
        raise NetlabError(
            f"That edge type would have up to {pairs:,.0f} edges, past netlab's limit of "
            f"{limits.EDGES:,} edges: one value or node alone joins {sizes.max():,.0f} nodes."
        )
    limits.require_memory(100 * pairs, "That edge type")
    return _undirected(memberships @ memberships.T)


def _undirected(weights: Sparse) -> Edges:
    upper = sparse.triu(weights, 1, format="csr")
    upper.eliminate_zeros()
    upper.data = upper.data.clip(max=1e300)
    adjacency = compact(upper + upper.T)
    adjacency.sort_indices()
    return Edges(adjacency, adjacency, directed=False)
