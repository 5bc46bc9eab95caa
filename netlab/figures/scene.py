"""The still part of the picture: which nodes and edges are drawn, and where."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyvis.network
from scipy.sparse.csgraph import breadth_first_order

from netlab._basics.arrays import Floats, Ints, Mask, Sparse, compact, row_of_entries
from netlab.figures.packets import Packet, pack
from netlab.graph.layout import by_component, layout
from netlab.graph.network import Network
from netlab.graph.symmetry import undirected
from netlab.graph.task import combined

MOST_NODES = 20_000
MOST_EDGES = 100_000
MOST_SCORES = 2_000_000
"""The most nodes × classes in one frame. With many classes, fewer nodes are drawn."""

SPACING = 40
"""The layout's unit, in the drawing's own coordinates."""

_OPTIONS = {
    "physics": False,
    "layout": {"improvedLayout": False},
    "nodes": {"shape": "custom", "size": SPACING * 0.4},
    "interaction": {"hideNodesOnDrag": True, "selectConnectedEdges": False, "zoomSpeed": 0.8},
}


@dataclass(frozen=True, eq=False)
class Scene:
    """A network, or a sample of it, laid out for drawing.

    Attributes:
        network: The whole network.
        nodes: The drawn nodes' positions in the network, in ascending order.
        points: The drawn nodes' coordinates.
        edges: The drawn edges, the strongest first, as pairs of positions in ``nodes``.
        weights: The drawn edges' weights.
        heads: For each drawn edge, whether a link points at its first node, and at its second.
        remark: A sentence on what was left out, if anything was.
    """

    network: Network
    nodes: Ints
    points: Floats
    edges: Ints
    weights: Floats
    heads: Mask
    remark: str | None

    @classmethod
    def of(
        cls, network: Network, edge_types: Sequence[str] = (), most_nodes: int | None = None
    ) -> "Scene":
        """Lay out the network on these edge types, or a connected sample if it is too large."""
        whole = undirected(combined(network.layers(edge_types), len(network)))
        classes = len(network.classes) if network.label else 1
        nodes = _connected_sample(
            whole, min(most_nodes or MOST_NODES, MOST_SCORES // max(1, classes))
        )
        graph = whole if len(nodes) == len(network) else compact(whole[nodes][:, nodes])
        edges, weights = _strongest_first(graph)

        remark = None
        if len(nodes) < len(network):
            remark = f"Drawn: a connected sample of {len(nodes):,} of the {len(network):,} nodes"
        elif len(edges) > MOST_EDGES:
            remark = f"Drawn: the strongest {MOST_EDGES:,} of the {len(edges):,} edges"
        edges, weights = edges[:MOST_EDGES], weights[:MOST_EDGES]
        heads = _heads(network, edge_types, nodes[edges])
        return cls(network, nodes, layout(graph), edges, weights, heads, remark)

    def among_drawn(self, pairs: Ints) -> Ints:
        """Those pairs of network nodes that are both drawn, as positions in ``nodes``."""
        places = np.searchsorted(self.nodes, pairs).clip(max=len(self.nodes) - 1)
        drawn = places[(self.nodes[places] == pairs).all(axis=1)]
        # The player may draw only the start of the list. Shuffled, that is a fair sample.
        return np.random.default_rng(0).permutation(drawn)[:MOST_EDGES]

    @property
    def nbytes(self) -> int:
        """An estimate of its size, for the app's cache."""
        return 2 * len(self.packet.data)

    @cached_property
    def packet(self) -> Packet:
        """The pyvis graph, with fixed positions, and the edges for the player to paint."""
        graph = pyvis.network.Network()
        graph.options = _OPTIONS
        # Network.add_node searches all earlier nodes, which takes minutes on a large graph.
        graph.nodes = [
            pyvis.node.Node(place, "custom", "", x=x, y=y).options
            for place, (x, y) in enumerate(np.round(self.points * SPACING).astype(int).tolist())
        ]
        nodes, *_, options = graph.get_network_data()
        names = self.network.names
        typical_weight = np.median(self.weights) if len(self.edges) else 1
        return pack(
            nodes=nodes,
            options=options,
            spacing=SPACING,
            ids=self.network.ids[self.nodes].tolist(),
            names=None if names is None else names[self.nodes].fillna("").tolist(),
            edges=self.edges.astype(np.uint32),
            heads=self.heads.astype(np.uint8) if self.heads.any() else None,
            weights=(self.weights / typical_weight).clip(max=100).astype(np.float32),
        )


def _heads(network: Network, edge_types: Sequence[str], pairs: Ints) -> Mask:
    """Which ends of these pairs a directed link points at. A side has the arrows of its type."""
    heads = np.zeros(pairs.shape, bool)
    for name in map(network.origin_of, network.layers(edge_types)):
        if name in network.directed_types and len(pairs):
            heads |= (
                network.edges[name].links[pairs[:, ::-1].ravel(), pairs.ravel()].reshape(-1, 2) > 0
            )
    return heads


def _connected_sample(graph: Sparse, size: int) -> Ints:
    """All nodes if they fit; else the largest components, the last cut short breadth-first."""
    if graph.shape[0] <= size:
        return np.arange(graph.shape[0])
    order, bounds = by_component(graph)
    in_whole_components = bounds[bounds <= size][-1]
    next_component = breadth_first_order(
        graph, order[in_whole_components], return_predecessors=False
    )
    rest = next_component[: size - in_whole_components]
    return np.sort(np.concatenate([order[:in_whole_components], rest]))


def _strongest_first(graph: Sparse) -> tuple[Ints, Floats]:
    """Every node's heaviest edge, then every node's second, and so on.

    So hiding the end of the list thins the crowded places, and leaves no node looking unlinked.
    """
    rows = row_of_entries(graph)
    tie_breaks = np.random.default_rng(0).random(graph.nnz)
    heaviest_first = np.lexsort((tie_breaks, -graph.data, rows))
    rank_in_row = graph.copy()
    rank_in_row.data[heaviest_first] = 1 + np.arange(graph.nnz) - graph.indptr[rows]
    # An edge has a rank at each of its two ends, and the better one counts.
    rank = np.minimum(rank_in_row.data, rank_in_row.T.tocsr().data)
    upper_triangle = np.flatnonzero(rows < graph.indices)
    order = upper_triangle[np.lexsort((-graph.data[upper_triangle], rank[upper_triangle]))]
    return np.column_stack([rows[order], graph.indices[order]]), graph.data[order]
