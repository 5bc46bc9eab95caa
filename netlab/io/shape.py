"""The ways in which a table can describe a network."""

from enum import StrEnum


class Shape(StrEnum):
    """What a table's rows are. The values are those of the ``shapes`` option."""

    NODES = "nodes"
    EDGES = "edges"
    MATRIX = "matrix"
    NEIGHBOURS = "neighbours"
    TIES = "ties"
    GROUPS = "groups"
    LIST = "list"
    FEATURES = "features"
    LEFT_OUT = "left out"

    @property
    def meaning(self) -> str:
        """Words to follow "If", for a table of this shape."""
        return _MEANINGS[self]

    @property
    def gives_edges(self) -> bool:
        return self in (Shape.EDGES, Shape.MATRIX, Shape.NEIGHBOURS, Shape.TIES)


_MEANINGS = {
    Shape.NODES: "each row is a node",
    Shape.EDGES: "each row is an edge",
    Shape.MATRIX: "it is an adjacency matrix",
    Shape.NEIGHBOURS: "each row is a node and its neighbours",
    Shape.TIES: "each row is a pair, with a column for each kind of tie",
    Shape.GROUPS: "each row lists the members of a class",
    Shape.LIST: "it lists the known members of one class",
    Shape.FEATURES: "each row is a node and one of its features",
    Shape.LEFT_OUT: "it is no part of the network",
}
