"""What a GraphML or GEXF file holds: a network's columns, any predictions, and positions."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from netlab._basics import limits
from netlab._basics.arrays import Mask
from netlab._basics.errors import listing
from netlab.experiment.result import Result
from netlab.export import columns, networks
from netlab.export.columns import Columns, free_name
from netlab.graph.layout import layout
from netlab.graph.network import Network
from netlab.graph.originals import Column
from netlab.graph.symmetry import undirected
from netlab.graph.task import combined
from netlab.io.saved import Saved

_POINTS_APART = 30


@dataclass(frozen=True, eq=False)
class Graph:
    """The content of a graph file.

    Attributes:
        nodes: the user's columns, and then any predictions.
        edges: the ends, weight and type of each edge, and the user's other columns.
        directed: which of the edges have a direction.
        position: x and y, which are the user's own if there are any.
        options: those under which the file reads back as the network.
        renamed_nodes: the user's name for each column of the nodes that was given another.
        renamed_edges: the same for the edges.
    """

    network: Network
    nodes: Columns
    edges: Columns
    directed: Mask
    position: tuple[Column, Column]
    options: dict[str, Any]
    renamed_nodes: dict[str, str] = field(default_factory=dict)
    renamed_edges: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, content: Network | Result) -> Self:
        network = _written_network(content)
        limits.require_at_most(len(network), networks.MOST_GRAPH_NODES, "nodes in GraphML or GEXF")
        size = sum(len(each) for each in network.edges.values() if not each.side)
        limits.require_at_most(size, networks.MOST_GRAPH_EDGES, "edges in GraphML or GEXF")
        nodes = columns.own_columns(network) | columns.matrix_columns(network)
        if isinstance(content, Result):
            added = content.to_frame().drop(columns="id").rename(columns={"label": "predicted"})
            added = added.astype({"predicted": object}).reindex(range(len(network)))
            nodes |= {free_name(name, nodes): Column.of(added[name]) for name in added}
        edges = columns.edge_columns(network)
        directed_types = [name for name, each in network.edges.items() if columns.is_directed(each)]
        return cls(
            network,
            nodes,
            edges,
            directed=edges["edge_type"].cells.isin(directed_types).to_numpy(),
            position=own_position(nodes) or _layout(content),
            options=networks.reading_options(network),
        )

    def avoiding(self, node_names: Mapping[str, str], edge_names: Mapping[str, str]) -> Self:
        """The graph with the columns renamed whose names a format reserves.

        Each argument maps a reserved name to the name to try instead.
        """
        nodes, renamed_nodes = _renamed(self.nodes, node_names)
        edges, renamed_edges = _renamed(self.edges, edge_names)
        return replace(
            self, nodes=nodes, edges=edges, renamed_nodes=renamed_nodes, renamed_edges=renamed_edges
        )

    def saved(self, nodes: Columns, edges: Columns) -> Saved:
        """What netlab needs to read back a file that has these attributes."""
        more_nodes = [name for name in nodes if name not in self.nodes]
        more_edges = [name for name in edges if name not in self.edges]
        return Saved(
            options=self.options,
            nodes=networks.saved_node_columns(
                self.nodes, self.network, added=more_nodes, renamed=self.renamed_nodes
            ),
            edges=networks.saved_columns(
                self.edge_attributes, added=more_edges, renamed=self.renamed_edges
            ),
        )

    @property
    def edge_attributes(self) -> Columns:
        return {name: self.edges[name] for name in self.edges if name not in ("source", "target")}


def remarks(content: Network | Result) -> tuple[str, ...]:
    """What a user should be told about the content as a graph file."""
    guessed = [
        name
        for name, edges in _written_network(content).edges.items()
        if len(edges) and not columns.is_directed(edges) and not columns.is_symmetric(edges)
    ]
    if not guessed:
        return ()
    return (
        f"Written as undirected, as nothing says otherwise: {listing(guessed)}. "
        "If an edge type has a direction, name it in the directed setting",
    )


def own_position(nodes: Columns) -> tuple[Column, Column] | None:
    """The user's x and y. A drawing's coordinates win over attributes of the same names."""
    numeric = {name.casefold(): column for name, column in nodes.items() if not column.is_text}
    for x, y in (("viz x", "viz y"), ("x", "y")):
        if x in numeric and y in numeric:
            return numeric[x], numeric[y]
    return None


def _written_network(content: Network | Result) -> Network:
    """The network, less the derived edge types that were only scored."""
    network = columns.network_of(content)
    used = content.trial.task.layers if isinstance(content, Result) else network.layers()
    edges = {name: each for name, each in network.edges.items() if name in used or not each.derived}
    for name in used:
        if side := edges[name].side:  # The file holds a side as the direction of its type.
            edges[side.edge_type] = replace(edges[side.edge_type], directed=True)
    return replace(network, edges=edges)


def _layout(content: Network | Result) -> tuple[Column, Column]:
    if isinstance(content, Result):
        drawn = content.trial.task.adjacency
    else:
        drawn = combined(content.layers(), len(content))
    x, y = np.round(layout(undirected(drawn)) * _POINTS_APART, 1).T
    return Column.of(x), Column.of(y)


def _renamed(table: Columns, reserved: Mapping[str, str]) -> tuple[Columns, dict[str, str]]:
    """The columns under their new names, and the old name for each new one."""
    new = {name: free_name(reserved[name], table) for name in table if name in reserved}
    renamed = {new.get(name, name): column for name, column in table.items()}
    return renamed, {written: own for own, written in new.items()}
