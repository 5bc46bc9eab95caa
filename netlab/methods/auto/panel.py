"""The experts that ``auto`` consults, and the share of the graph that each edge type gets."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from netlab._basics.arrays import Floats
from netlab.graph.task import combined
from netlab.methods.auto.algebra import comparable
from netlab.methods.auto.content import Content
from netlab.methods.auto.links import Links
from netlab.methods.auto.stacking import fit_weights
from netlab.methods.auto.views import Views
from netlab.methods.protocols import Source

_MOST_TYPES_APART = 4

SOURCES = {
    "class sizes": Source.CLASS_SIZES,
    "wvRN-RL": Source.SURROUNDINGS,
    "balanced wvRN-RL": Source.SURROUNDINGS,
    "diffusion of labels": Source.SURROUNDINGS,
    "which nodes it links to": Source.SURROUNDINGS,
    "nearest label, from afar": Source.SURROUNDINGS,
    "wider surroundings": Source.SURROUNDINGS,
    "nodes that link alike": Source.SURROUNDINGS,
    "regression on features": Source.FEATURES,
    "naive Bayes": Source.FEATURES,
    "class means of features": Source.FEATURES,
    "retrained naive Bayes": Source.FEATURES,
    "regression on smoothed features": Source.NEARBY_FEATURES,
    "nearby features": Source.NEARBY_FEATURES,
    "neighbours' features' pattern": Source.NEARBY_FEATURES,
}


class Expert(NamedTuple):
    """One opinion on every node's class.

    Attributes:
        start: its weight before any label is seen.
        scores: nodes × views × classes, which are log odds at a weight of 1.
    """

    name: str
    start: float
    scores: Floats


def _expert(name: str, start: float, scores: Floats) -> Expert:
    """An expert whose scores may be on any scale."""
    return Expert(name, start, comparable(scores))


class EdgeMix(NamedTuple):
    """Each edge type's share of the graph, and the types that also get an expert each."""

    shares: dict[str, float]
    apart: tuple[str, ...] = ()


class Panel:
    """The experts that a task allows. The mix of edge types is learned, unless it is given."""

    def __init__(self, views: Views, edge_mix: EdgeMix | None = None) -> None:
        self._views = views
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
        self._content = Content(task.features, views) if task.features else None

    def from_labels(self) -> Iterator[Expert]:
        """The experts that learn from the known labels alone."""
        views = self._views
        links = self._links
        content = self._content
        taught = self._taught
        log_prior = np.log(views.prior) - np.log(views.prior).mean()
        yield Expert("class sizes", 0.8, np.broadcast_to(log_prior, views.labels.shape))
        if links:
            yield _expert("known neighbours' vote", 0.1, links.vote())
            yield _expert("known neighbours' pattern", 0.1, links.learned_vote())
            yield _expert("wvRN-RL", 0.1, links.relaxation())
            yield _expert("balanced wvRN-RL", 0.4, links.balanced_relaxation())
            yield _expert("diffusion of labels", 0.4, links.diffusion())
            yield _expert("which nodes it links to", 0.4, links.identifiers())
            if (nearest := links.nearest_label()) is not None:
                yield _expert("nearest label, from afar", 1.0, nearest)
        if content:
            yield _expert("regression on features", 0.3 * taught, content.regression())
            if content.counts_words:
                yield _expert("naive Bayes", 0.1 * taught, content.naive_bayes(views.labels))
            if links:
                smoothed = content.regression(self._smoothed)
                yield _expert("regression on smoothed features", 0.5 * taught, smoothed)

    def from_estimates(self, estimates: Floats) -> Iterator[Expert]:
        """The experts that also learn from the last round's estimates for the other nodes."""
        links = self._links
        content = self._content
        memberships = self._views.clamped(estimates)
        guesses = memberships - memberships.mean(axis=0)
        if links:
            yield _expert("all neighbours' vote", 0.2, links.neighbours(guesses))
            yield _expert("all neighbours' pattern", 0.2, links.learned_neighbours(guesses))
            yield _expert("wider surroundings", 0.2, links.surroundings(guesses))
            yield _expert("nodes that link alike", 0.2, links.peers(guesses))
        for name, apart in self._apart.items():
            yield _expert(f"pattern of {name}", 0.1, apart.learned_neighbours(guesses))
        if content:
            nearness = comparable(content.centroids(memberships))
            yield Expert("class means of features", 0.2, nearness)
            if content.counts_words:
                retrained = content.naive_bayes(memberships)
                yield _expert("retrained naive Bayes", 0.2 * self._taught, retrained)
            if links:
                yield _expert("nearby features", 0.3, self._smoothed(nearness))
                pattern = self._views.regressed(links.mean @ nearness)
                yield _expert("neighbours' features' pattern", 0.1, pattern)

    def alike(self, scores: Floats) -> Floats:
        """Multiply by the similarity of nodes, in their surroundings and in the features there."""
        links = self._links
        scores = links.smoothed(scores, 0.95, 6) if links else scores
        scores = self._content.alike(scores) if self._content else scores
        return links.smoothed(scores, 0.95, 6) if links else scores

    def _smoothed(self, scores: Floats) -> Floats:
        assert self._links is not None
        return np.float32(0.3) * self._links.smoothed(scores, 0.8, 4)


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
        np.stack(scores, axis=2).astype(float), views.task.labels[views.held_out], start
    )
    diffusing, learning = weights.reshape(-1, 2).T
    shares = (diffusing + 0.02) / (diffusing + 0.02).sum()
    most_telling = np.argsort(-diffusing - learning, kind="stable")[:_MOST_TYPES_APART]
    apart = tuple(names[place] for place in most_telling)
    return EdgeMix(dict(zip(names, shares.tolist(), strict=True)), apart)
