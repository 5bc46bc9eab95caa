"""Lay the unknown nodes out for the kernels: renumbered, with their known neighbours folded in."""

import numpy as np
from scipy import sparse

from netlab._basics.arrays import Floats, Ints
from netlab._basics.compiled import kernel
from netlab.graph.task import Task
from netlab.methods.engine.kernels import LOOKAHEAD, Aggregate, Subgraph
from netlab.methods.engine.simd import blank


def subgraph(task: Task, nodes: Ints, aggregate: Aggregate) -> Subgraph:
    """The edges among ``nodes``, whose rows are in that order.

    Where the aggregate does not depend on scale, each node's weights are made to sum to 1, which
    also brings weights of any size within reach of float32.
    """
    graph = task.listening_to(nodes)
    # One number tells what a neighbour is: its row in the subgraph, or -2 - c if it is known to be
    # of class c, or -1 if it is neither.
    role = -2 - task.labels
    role[nodes] = np.arange(len(nodes), dtype=np.int32)
    result = Subgraph(
        np.zeros(len(nodes) + 1, np.uint32),
        np.zeros(graph.nnz + LOOKAHEAD + 1, np.uint32),
        np.empty(graph.nnz + 1, np.float32),
        blank(len(nodes), len(task.classes)),
    )
    weights = np.ones(graph.nnz) if aggregate == Aggregate.EXISTS else graph.data
    normalise = aggregate in (Aggregate.NORMALISED, Aggregate.MODE)
    _fold(graph.indptr, graph.indices, weights, nodes, role, normalise, result)
    return result


def transposed(graph: Subgraph) -> Subgraph:
    """The same subgraph, where a row holds the weights that the node has for its neighbours."""
    size = len(graph.fixed)
    edges = graph.starts[-1]
    parts = (graph.weights[:edges], graph.neighbours[:edges], graph.starts)
    flipped = sparse.csc_array(parts, shape=(size, size)).tocsr()
    starts, neighbours = flipped.indptr.astype(np.uint32), flipped.indices.astype(np.uint32)
    return Subgraph(starts, neighbours, flipped.data, graph.fixed)


def by_inner_degree(task: Task, nodes: Ints) -> Ints:
    """Sort the nodes by their number of unknown neighbours, so that loop lengths are predictable."""
    degrees = np.empty(len(nodes), np.uint8)
    _count_unknown(task.adjacency.indptr, task.adjacency.indices, task.labels < 0, nodes, degrees)
    return nodes[np.argsort(degrees, kind="stable")]


def colour_classes(task: Task, nodes: Ints) -> list[Ints]:
    """Split the nodes into groups without an edge inside, greedily in the order given."""
    colours = np.full(len(task), -1, np.int32)
    taken = np.full(len(task) + 1, -1, np.int64)
    _colour(task.undirected.indptr, task.undirected.indices, nodes, colours, taken)
    ordered = nodes[np.argsort(colours[nodes], kind="stable")]
    return np.split(ordered, np.flatnonzero(np.diff(colours[ordered])) + 1)


@kernel
def _fold(
    starts: Ints,
    neighbours: Ints,
    weights: Floats,
    nodes: Ints,
    role: Ints,
    normalise: bool,
    result: Subgraph,
) -> None:
    """Copy the edges among ``nodes`` into ``result``, and sum those to known nodes by class."""
    kept = 0
    for row, i in enumerate(nodes):
        strength = 1e-300
        for edge in range(starts[i], starts[i + 1]):
            strength += weights[edge]
        scale = 1 / strength if normalise else min(1.0, 1e30 / strength)
        for edge in range(starts[i], starts[i + 1]):
            other = role[neighbours[edge]]
            weight = weights[edge] * scale
            # To spare a branch, every edge is written, and the next overwrites one that is not kept.
            result.neighbours[kept] = max(other, 0)
            result.weights[kept] = weight
            kept += other >= 0
            if other < -1:
                result.fixed[row, -2 - other] += weight
        result.starts[row + 1] = kept


@kernel
def _count_unknown(starts: Ints, neighbours: Ints, unknown: Ints, nodes: Ints, out: Ints) -> None:
    for row, i in enumerate(nodes):
        count = 0
        for edge in range(starts[i], starts[i + 1]):
            count += unknown[neighbours[edge]]
        out[row] = min(count, 255)


@kernel
def _colour(starts: Ints, neighbours: Ints, nodes: Ints, colours: Ints, taken: Ints) -> None:
    """Give each node the first colour that no neighbour has. ``taken[colour] == i`` if one has."""
    for i in nodes:
        for edge in range(starts[i], starts[i + 1]):
            taken[colours[neighbours[edge]]] = i
        colour = 0
        while taken[colour] == i:
            colour += 1
        colours[i] = colour
