"""The figures by which a person can tell that a network was read correctly."""

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components

from netlab._basics.arrays import Sparse
from netlab.graph.network import Network
from netlab.graph.symmetry import undirected

_MOST_STEPS = 20_000_000
"""The number of two-edge paths that ``clustering`` may follow."""


def edge_summary(network: Network) -> pd.DataFrame:
    """One row for each edge type: its size, degrees, components and clustering."""
    return pd.DataFrame(
        {"edge_type": name, **_statistics(undirected(edges.adjacency))}
        for name, edges in network.edges.items()
    )


def class_sizes(network: Network) -> pd.Series:
    """The number of nodes in each class."""
    counts = np.bincount(network.labels.codes + 1, minlength=len(network.classes) + 1)
    return pd.Series(counts[1:], index=network.classes)


def clustering(graph: Sparse) -> float:
    """The share of a node's pairs of neighbours that are linked, averaged over all nodes.

    Where that is too much work, it is averaged over a random sample of them.
    """
    linked = (graph > 0).astype(np.float32)
    degrees = np.diff(graph.indptr).astype(float)
    order = np.random.default_rng(0).permutation(len(degrees))
    steps = np.cumsum((linked @ degrees)[order])
    nodes = order[: max(1, np.searchsorted(steps, _MOST_STEPS, side="right"))]
    linked_pairs = ((linked[nodes] @ linked) * linked[nodes]).sum(axis=1)
    all_pairs = np.maximum(1, degrees * (degrees - 1))[nodes]
    return float(np.mean(linked_pairs / all_pairs))


def _statistics(graph: Sparse) -> dict[str, float]:
    degrees = np.diff(graph.indptr)
    components, component = connected_components(graph, directed=False)
    return {
        "edges": graph.nnz // 2,
        "unlinked_nodes": np.count_nonzero(degrees == 0),
        "mean_degree": degrees.mean(),
        "median_degree": np.median(degrees),
        "largest_degree": degrees.max(),
        "components": components,
        "largest_component": np.bincount(component).max(),
        "clustering": clustering(graph),
    }
