"""The experts that ``auto`` consults, and the share of the graph that each edge type gets."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial
from typing import NamedTuple

import numpy as np

from netlab._basics.arrays import Floats, compact
from netlab.graph.task import combined
from netlab.methods.auto.algebra import comparable
from netlab.methods.auto.columns import Columns
from netlab.methods.auto.content import Content
from netlab.methods.auto.experts import (
    NEARBY,
    OWN,
    PATTERN,
    SHARED_LINKS,
    SIZES,
    SPREAD,
    VOTE,
    Expert,
)
from netlab.methods.auto.links import Links
from netlab.methods.auto.nearby import Nearby
from netlab.methods.auto.stacking import Prior, fit_weights
from netlab.methods.auto.views import Views

_MOST_TYPES_APART = 4


class EdgeMix(NamedTuple):
    """Each edge type's share of the graph, and the types that also get an expert each."""

    shares: dict[str, float]
    apart: tuple[str, ...] = ()


class Panel:
    """The experts that a task allows. The mix of edge types is learned, unless it is given."""

    def __init__(
        self, views: Views, columns: Columns | None, edge_mix: EdgeMix | None = None
    ) -> None:
        self.views = views
        self.columns = columns
        task = views.task
        layers = {name: layer for name, layer in task.layers.items() if layer.nnz}
        links_of = cache(lambda name: Links(layers[name], views))
        self.edge_mix = edge_mix or _weigh_edge_types(list(layers), links_of, views)
        self._apart = {name: links_of(name) for name in self.edge_mix.apart if name in layers}
        # A type's share is of the total weight, whatever its units and its number of edges.
        self.type_factors = {
            name: self.edge_mix.shares[name] / layer.sum() for name, layer in layers.items()
        }
        scaled = {name: layer * self.type_factors[name] for name, layer in layers.items()}
        self._links = Links(combined(scaled, len(task)), views) if layers else None
        # Features teach little from one or two examples of a class, so their experts start lighter.
        self._taught = len(task.known) / (len(task.known) + 3 * len(task.classes))
        self._content = columns and Content(columns, views)
        self._nearby = columns and self._links and Nearby(columns, self._links, views)

    def from_labels(self) -> Iterator[Expert]:
        """The experts that learn from the known labels alone."""
        views = self.views
        taught = self._taught
        log_prior = np.log(views.prior) - np.log(views.prior).mean()
        sizes = partial(np.broadcast_to, log_prior, views.labels.shape)
        yield Expert("class sizes", SIZES, 0.8, sizes)
        if links := self._links:
            yield Expert("known neighbours' vote", VOTE, 0.1, links.vote)
            yield Expert("known neighbours' pattern", PATTERN, 0.1, links.learned_vote)
            yield Expert("balanced wvRN-RL", SPREAD, 0.4, links.balanced_relaxation)
            yield Expert("diffusion of labels", SPREAD, 0.4, links.diffusion)
            yield Expert("which nodes it links to", SHARED_LINKS, 0.4, links.identifiers)
            if links.has_far_nodes:
                yield Expert("nearest label, from afar", SPREAD, 1, links.nearest_label)
        if content := self._content:
            yield Expert("regression on features", OWN, 0.3 * taught, content.regression)
            if content.counts_words:
                yield Expert("naive Bayes", OWN, 0.1 * taught, content.naive_bayes, views.labels)
        if nearby := self._nearby:
            yield Expert("regression on smoothed features", NEARBY, 0.5 * taught, nearby.regression)

    def from_estimates(self, estimates: Floats) -> Iterator[Expert]:
        """The experts that also learn from the last round's estimates for the other nodes."""
        memberships = self.views.clamped(estimates)
        guesses = memberships - memberships.mean(axis=0)
        if links := self._links:
            yield Expert("all neighbours' vote", VOTE, 0.2, links.neighbours, guesses)
            yield Expert("all neighbours' pattern", PATTERN, 0.2, links.pattern, guesses)
            yield Expert("wider surroundings", SPREAD, 0.2, links.surroundings, guesses)
            yield Expert("nodes that link alike", SHARED_LINKS, 0.2, links.peers, guesses)
        for name, apart in self._apart.items():
            yield Expert(f"pattern of {name}", PATTERN, 0.1, apart.pattern, guesses)
        for name, side in self._sides.items():
            yield Expert(f"pattern of its {name}", PATTERN, 0, side.pattern, guesses)
        if not (content := self._content):
            return
        means = Expert("class means of features", OWN, 0.3, content.centroids, memberships)
        yield means
        if content.counts_words:
            start = 0.3 * self._taught
            yield Expert("retrained naive Bayes", OWN, start, content.naive_bayes, memberships)
        if nearby := self._nearby:
            yield Expert("nearby features", NEARBY, 0.3, lambda: nearby.spread(means.scores))
            yield Expert(
                "nearby features' pattern", NEARBY, 0.1, lambda: nearby.pattern(means.scores)
            )
            yield Expert("retrained regression", NEARBY, 0.6, nearby.retrained, guesses)
            yield Expert("what is left unexplained", NEARBY, 0, nearby.unexplained, memberships)

    @cached_property
    def _sides(self) -> dict[str, Links]:
        """Each direction of the directed links. Their experts start with no weight."""
        if (links := self.views.task.out_links) is None:
            return {}
        sides = {"out-links": links, "in-links": compact(links.T)}
        return {name: Links(side, self.views) for name, side in sides.items()}

    def alike(self, scores: Floats) -> Floats:
        """Multiply by the similarity of nodes, in their surroundings and in the features there."""
        links = self._links
        scores = links.smoothed(scores, 0.95, 6) if links else scores
        scores = self._content.alike(scores) if self._content else scores
        return links.smoothed(scores, 0.95, 6) if links else scores


def _weigh_edge_types(names: list[str], links_of: Callable[[str], Links], views: Views) -> EdgeMix:
    """Each type's share of the graph, by how well labels diffuse along it.

    A type that joins unlike nodes gets a small share, so the most telling also get an expert each.
    """
    if len(names) < 2:
        return EdgeMix(dict.fromkeys(names, 1.0))
    scores = [
        views.out_of_fold(comparable(expert()))
        for links in map(links_of, names)
        for expert in (links.diffusion, links.learned_vote)
    ]
    start = np.tile([0.6 / len(names), 0], len(names))
    weights = fit_weights(
        np.stack(scores, axis=2).astype(float),
        views.task.labels[views.held_out],
        Prior.loose(start),
    )
    diffusing, learning = weights.reshape(-1, 2).T
    shares = (diffusing + 0.02) / (diffusing + 0.02).sum()
    most_telling = np.argsort(-diffusing - learning, kind="stable")[:_MOST_TYPES_APART]
    apart = tuple(names[place] for place in most_telling)
    return EdgeMix(dict(zip(names, shares.tolist(), strict=True)), apart)
