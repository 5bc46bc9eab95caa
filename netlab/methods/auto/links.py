"""The experts that read a graph. Each gives scores, nodes × views × classes, on any scale."""

from functools import cached_property, partial

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from netlab._basics.arrays import Floats, Sparse, divided_rows
from netlab.graph.hops import UNREACHED
from netlab.methods.auto.algebra import Matrix, ridge, standardised
from netlab.methods.auto.views import Views
from netlab.methods.identifiers import identifier_rows

_REACH = 15
"""The number of hops from a known node within which the other experts have something to say."""

_LARGE = 2_000_000


class Links:
    """One graph, in the normalisations that the experts need."""

    def __init__(self, adjacency: Sparse, views: Views) -> None:
        self._views = views
        self._graph = adjacency / np.median(adjacency.data)
        self._graph.data = self._graph.data.clip(1e-12, 1e12)
        strength = self._graph.sum(axis=1)
        self._strength = strength.astype(np.float32)[:, None, None]
        self.mean = Matrix(divided_rows(self._graph, strength))

    def smoothed(self, scores: Floats, reach: float, steps: int) -> Floats:
        """Personalised PageRank: Σ_t (reach · S)^t · scores, with S normalised on both sides."""
        spread = scores
        for _ in range(steps):
            spread = scores + np.float32(reach) * (self._symmetric @ spread)
        return spread

    def vote(self) -> Floats:
        """The known neighbours' weight in each class, as evidence against the prior."""
        return np.log1p(self._class_vectors / self._views.prior)

    def learned_vote(self) -> Floats:
        """What those weights go with among the known nodes, which may be another class."""
        total = self._class_vectors.sum(axis=2, keepdims=True)
        return self._views.regressed(
            (self._class_vectors - total * self._views.prior) / (total + 1)
        )

    def balanced_relaxation(self) -> Floats:
        """wvRN-RL with every class's mass alike: with few labels, one would swamp the rest."""
        views = self._views
        alone = (self._strength == 0) * views.prior
        state = views.clamped(views.prior)
        for _ in range(90 if state.size < _LARGE else 30):
            state = views.clamped(
                np.float32(0.9) * (self.mean @ state + alone) + np.float32(0.1) * state
            )
        return standardised(self.mean @ state + alone)

    def diffusion(self) -> Floats:
        """Centred labels spread as in Poisson learning (Calder et al. 2020), faint signals raised."""
        spread = self.mean @ self.smoothed(self._views.centred, 0.9, 20)
        return spread / (np.sqrt(np.linalg.norm(spread, axis=2, keepdims=True)) + np.float32(1e-9))

    @property
    def has_far_nodes(self) -> bool:
        """Whether some nodes have a path to a known one, but none within ``_REACH``."""
        hops = self._views.task.hops
        return bool((hops[hops != UNREACHED] > _REACH).any())

    def nearest_label(self) -> Floats:
        """The class of the nearest known node, for nodes beyond ``_REACH``."""
        views = self._views
        search = partial(dijkstra, self._graph.T, unweighted=True, min_only=True)
        scores = np.zeros_like(views.labels)
        for view, known in enumerate(views.known[..., 0].T):
            hops, _, source = search(indices=np.flatnonzero(known), return_predecessors=True)
            far = np.isfinite(hops) & (hops > _REACH)
            scores[far, view] = views.labels[source[far], view]
        return scores

    def identifiers(self) -> Floats:
        """Ridge regression on which nodes a node links to."""
        return ridge(self._alike, self._views.centred, self._views.known, 1)

    # The rest read ``guesses``: every node's label or estimate, less the mean.

    def neighbours(self, guesses: Floats) -> Floats:
        """Their sum over the neighbours, scaled so that many neighbours count more, but not linearly."""
        return (self.mean @ guesses) * np.sqrt(self._strength)

    def pattern(self, guesses: Floats) -> Floats:
        """What that sum goes with among the known nodes, which may be another class."""
        return self._views.regressed(self.neighbours(guesses))

    def surroundings(self, guesses: Floats) -> Floats:
        """Their weighted sum over the nodes within a few hops."""
        return standardised(self.mean @ self.smoothed(guesses, 0.8, 6))

    def peers(self, guesses: Floats) -> Floats:
        """Their sum over the other nodes that link to the same ones."""
        return standardised(self._alike(guesses) - guesses * (self._strength > 0))

    def _alike(self, scores: Floats) -> Floats:
        return self._identifiers @ (self._identifiers.T @ scores)

    @cached_property
    def _identifiers(self) -> Matrix:
        return Matrix(identifier_rows(self._graph))

    @cached_property
    def _class_vectors(self) -> Floats:
        return (self.mean @ self._views.labels) * self._strength

    @cached_property
    def _symmetric(self) -> Matrix:
        scale = sparse.diags_array((self._strength.ravel() + 1) ** -0.5)
        return Matrix(scale @ (self._graph + sparse.eye_array(self._graph.shape[0])) @ scale)
