"""Two sides that nearly every edge of a type joins, with the labels on one of them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy
from scipy.sparse.csgraph import connected_components

from netlab._basics.arrays import Floats, Ints, Mask, Sparse
from netlab.graph.coincidences import CHANCE
from netlab.graph.edges import Edges
from netlab.graph.hops import hops_from

_MOST_MISFITS = 0.05
"""With a greater share of the edges within a side, or of the labels on the far one, there are none."""

_VOTES = 3


@dataclass(frozen=True, eq=False)
class Sides:
    """The ``near`` side has the labels, and the ``far`` one next to none.

    With ``by_column``, one side is the sources of the edges and the other their targets.
    """

    graph: Sparse
    labelled: Mask
    near: Mask
    far: Mask
    by_column: bool

    @cached_property
    def edges(self) -> int:
        return int(np.diff(self.graph.indptr)[self.near | self.far].sum()) // 2

    @cached_property
    def strays(self) -> int:
        """How many edges stay within a side."""
        return edges_among(self.graph, self.near) + edges_among(self.graph, self.far)

    @property
    def misfit(self) -> float:
        """The share of the edges that are strays, or of the labels that are far, if that is more."""
        far_labels = self.labelled[self.far].sum() / self.labelled[self.near | self.far].sum()
        return max(self.strays / self.edges, float(far_labels))

    @property
    def beyond_chance(self) -> bool:
        """Whether a network of one kind would hardly have such sides.

        A grid has two sides too. So the labels must keep to one, or the edges' columns tell them apart.
        """
        if self._chance_of_so_few_strays() >= CHANCE:
            return False
        count, component = connected_components(self.graph, directed=False)
        # Each edge that closes a cycle could have closed an odd one. Stars have no such edge.
        cycles = self.graph.nnz // 2 - len(component) + count - self.strays
        # Where all the near nodes are known, the far ones may just be their contacts.
        if self.by_column and 0.5**cycles < CHANCE and not self.labelled[self.near].all():
            return True
        return bool(self._log_chance_of_labels(count, component) < np.log(CHANCE))

    def _chance_of_so_few_strays(self) -> float:
        """The chance that near nodes would be linked to so seldom, if as likely to be as far ones.

        How often far nodes are met again shows that rate. The contacts of a few known people are
        seldom shared, so it is no surprise that those people are not among them.
        """
        met_again = np.diff(self.graph.indptr)[self.far].mean() - 1
        return float(scipy.special.pdtr(self.strays, met_again * self.near.sum()))

    def _log_chance_of_labels(self, count: int, component: Ints) -> float:
        """The chance that random labels would all be on one side of each component, as of a tree."""
        labels, ours, theirs = (
            np.bincount(component[nodes], minlength=count)
            for nodes in (self.labelled & self.near, self.near, self.far)
        )
        on_one_side = np.logaddexp(_log_choices(ours, labels), _log_choices(theirs, labels))
        return float((on_one_side - _log_choices(ours + theirs, labels))[labels > 0].sum())


def find_sides(edges: Edges, labelled: Mask) -> Sides | None:
    """The two sides of an edge type, if it has them."""
    graph = edges.adjacency
    label_ends = np.diff(graph.indptr)[labelled].sum()
    if not label_ends or edges_among(graph, labelled) > _MOST_MISFITS * label_ends:
        return None
    for split in (_by_column, _by_hops):
        sides = split(edges, labelled)
        if sides.far.any() and sides.misfit <= _MOST_MISFITS:
            return sides
    return None


def edges_among(graph: Sparse, nodes: Mask) -> int:
    """How many edges join two of the nodes."""
    return int(nodes[graph[np.flatnonzero(nodes)].indices].sum()) // 2


def _by_column(edges: Edges, labelled: Mask) -> Sides:
    """Each node is on the side of the column in which it mostly stands, or else on the near one."""
    links = edges.links
    outward = np.diff(links.indptr) - np.bincount(links.indices, minlength=len(labelled))
    far = outward < 0 if np.sign(outward[labelled]).sum() >= 0 else outward > 0
    linked = np.diff(edges.adjacency.indptr) > 0
    return Sides(edges.adjacency, labelled, linked & ~far, far, by_column=True)


def _by_hops(edges: Edges, labelled: Mask) -> Sides:
    """The sides alternate from one node of each component that has a label.

    From all the labels at once, any tree would seem to have them on one side.
    """
    graph = edges.adjacency
    degrees = np.diff(graph.indptr)
    count, component = connected_components(graph, directed=False)
    by_degree = np.argsort(-degrees, kind="stable")
    hubs = by_degree[np.unique(component[by_degree], return_index=True)[1]]
    side = np.where(hops_from(graph, hubs) % 2, -1, 1)
    # A stray edge is a short cut to the wrong side, which a node's other edges outvote.
    pattern = graph.astype(bool)
    for _ in range(_VOTES):
        side = np.where(side * (pattern @ side) > 0, -side, side)
    leaning = np.bincount(component[labelled], side[labelled], count)
    reached = np.isin(component, component[labelled]) & (degrees > 0)
    far = reached & (side != np.where(leaning < 0, -1, 1)[component])
    return Sides(graph, labelled, reached & ~far, far, by_column=False)


def _log_choices(among: Ints, chosen: Ints) -> Floats:
    """The log of the binomial coefficient, which is −∞ where there are too few to choose from."""
    log_gamma = scipy.special.gammaln
    return log_gamma(among + 1) - log_gamma(chosen + 1) - log_gamma(among - chosen + 1)
