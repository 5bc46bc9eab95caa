"""``auto``: many cheap experts, weighted by how each predicts known labels that it did not see.

The first round's experts learn from the known labels. Those of later rounds also learn from the
last round's estimates for all other nodes, which is what makes the method collective.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from netlab._basics import limits
from netlab._basics.arrays import Floats, Sparse
from netlab.evaluation.metrics import Validation
from netlab.graph.task import Task, combined
from netlab.methods.auto.algebra import comparable
from netlab.methods.auto.content import Content
from netlab.methods.auto.links import Links
from netlab.methods.auto.stacking import fit_weights, unseen_probabilities
from netlab.methods.auto.views import Views
from netlab.methods.estimators import ONE_THREAD, softmax
from netlab.methods.protocols import Beliefs, Estimate, Reliance, Watcher

ROUNDS = 6
_MOST_TYPES_APART = 4
_SETTLED = 0.02


class Expert(NamedTuple):
    """``start`` is its weight before any label is seen. ``scores`` are logs of odds at weight 1."""

    name: str
    start: float
    scores: Floats


class Auto:
    """See the module's description. It uses features if there are any, and weighs the edge types."""

    reads_features = True
    needs_features = False

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        views = Views.of(task, rng)
        size = 4 * views.known.size * len(task.classes)
        limits.require_memory(28 * size + 100 * task.adjacency.nnz, "The method auto")
        informed = task.reachable | (task.features.described if task.features else False)
        nodes = task.unknown(informed)
        watch(0, ROUNDS, Beliefs(nodes[:0], np.zeros((0, len(task.classes)))))

        with ONE_THREAD:
            panel = Panel(views)
            experts = first = list(panel.from_labels())
            estimates = views.prior
            for step in range(1, ROUNDS + 1):
                if step > 1:
                    experts = [*first, *panel.from_estimates(estimates)]
                weights = fit_weights(*_held_out(views, experts))
                before, estimates = estimates, softmax(_blend(experts, weights))
                watch(step, ROUNDS, beliefs := Beliefs(nodes, estimates[nodes, 0]))
            validation = _validation(views, experts, informed)

        moved = np.abs(estimates[nodes, 0] - before[nodes, 0]).sum() / 2 / max(1, len(nodes))
        chosen = (np.arange(len(task)), 0, estimates[:, 0].argmax(axis=1))
        support = np.column_stack(
            [np.float32(w) * e.scores[chosen] for e, w in zip(experts, weights, strict=True)]
        )
        reliance = Reliance(
            dict(zip([e.name for e in experts], weights.tolist(), strict=True)),
            panel.type_shares,
            panel.type_factors,
            support,
        )
        return Estimate(
            beliefs, ROUNDS, bool(moved < _SETTLED), reliance=reliance, validation=validation
        )


class Panel:
    """The experts that a task allows, with their starting weights."""

    def __init__(self, views: Views) -> None:
        task, self._views = views.task, views
        layers = {name: layer for name, layer in task.layers.items() if layer.nnz}
        self.type_shares, self._apart = _weigh_edge_types(layers, views)
        # A type's share is of the total weight, whatever its units and its number of edges.
        self.type_factors = {
            name: share / layers[name].sum() for name, share in self.type_shares.items()
        }
        mixed = combined(
            {name: layer * self.type_factors[name] for name, layer in layers.items()}, len(task)
        )
        self._links = Links(mixed, views) if layers else None
        # One or two examples a class teach little about features, which then start lighter.
        self._taught = len(task.known) / (len(task.known) + 3 * len(task.classes))
        self._content = Content(task.features, views) if task.features else None

    def from_labels(self) -> Iterator[Expert]:
        views, links, content = self._views, self._links, self._content
        taught = self._taught
        log_prior = np.log(views.prior) - np.log(views.prior).mean()
        yield Expert("class sizes", 0.8, np.broadcast_to(log_prior, views.labels.shape))
        if links:
            yield Expert("known neighbours' vote", 0.1, comparable(links.vote()))
            yield Expert("known neighbours' pattern", 0.1, comparable(links.learned_vote()))
            yield Expert("wvRN-RL", 0.1, comparable(links.relaxation()))
            yield Expert("balanced wvRN-RL", 0.4, comparable(links.balanced_relaxation()))
            yield Expert("diffusion of labels", 0.4, comparable(links.diffusion()))
            yield Expert("which nodes it links to", 0.4, comparable(links.identifiers()))
            if (nearest := links.nearest_label()) is not None:
                yield Expert("nearest label, from afar", 1.0, comparable(nearest))
        if content:
            yield Expert("regression on features", 0.3 * taught, comparable(content.regression()))
            if content.counts_words:
                yield Expert(
                    "naive Bayes", 0.1 * taught, comparable(content.naive_bayes(views.labels))
                )
            if links:
                yield Expert(
                    "regression on smoothed features",
                    0.5 * taught,
                    comparable(content.regression(self._smoothed)),
                )

    def from_estimates(self, estimates: Floats) -> Iterator[Expert]:
        links, content = self._links, self._content
        memberships = self._views.clamped(estimates)
        guesses = memberships - memberships.mean(axis=0)
        if links:
            yield Expert("all neighbours' vote", 0.2, comparable(links.neighbours(guesses)))
            yield Expert(
                "all neighbours' pattern", 0.2, comparable(links.learned_neighbours(guesses))
            )
            yield Expert("wider surroundings", 0.2, comparable(links.surroundings(guesses)))
            yield Expert("nodes that link alike", 0.2, comparable(links.peers(guesses)))
        for name, apart in self._apart.items():
            yield Expert(f"pattern of {name}", 0.1, comparable(apart.learned_neighbours(guesses)))
        if content:
            nearness = comparable(content.centroids(memberships))
            yield Expert("class means of features", 0.2, nearness)
            if content.counts_words:
                yield Expert(
                    "retrained naive Bayes",
                    0.2 * self._taught,
                    comparable(content.naive_bayes(memberships)),
                )
            if links:
                yield Expert("nearby features", 0.3, comparable(self._smoothed(nearness)))
                yield Expert(
                    "neighbours' features' pattern",
                    0.1,
                    comparable(self._views.regressed(links.mean @ nearness)),
                )

    def alike(self, scores: Floats) -> Floats:
        """Multiply by the similarity of nodes, in their surroundings and in the features there."""
        links = self._links
        scores = links.smoothed(scores, 0.95, 6) if links else scores
        scores = self._content.alike(scores) if self._content else scores
        return links.smoothed(scores, 0.95, 6) if links else scores

    def _smoothed(self, scores: Floats) -> Floats:
        assert self._links is not None
        return np.float32(0.3) * self._links.smoothed(scores, 0.8, 4)


def _weigh_edge_types(
    layers: Mapping[str, Sparse], views: Views
) -> tuple[dict[str, float], dict[str, Links]]:
    """Each type's share of the graph, by how well labels diffuse along it.

    A type that joins unlike nodes gets a small share, so the most telling also get an expert each.
    """
    if len(layers) < 2:
        return dict.fromkeys(layers, 1.0), {}
    each = {name: Links(layer, views) for name, layer in layers.items()}
    scores = [
        views.out_of_fold(comparable(expert()))
        for links in each.values()
        for expert in (links.diffusion, links.learned_vote)
    ]
    start = np.tile([0.6 / len(each), 0], len(each))
    weights = fit_weights(
        np.stack(scores, axis=2).astype(float), views.task.labels[views.held_out], start
    )
    diffusing, learning = weights.reshape(-1, 2).T
    shares = (diffusing + 0.02) / (diffusing + 0.02).sum()
    telling = [list(each)[place] for place in np.argsort(-diffusing - learning, kind="stable")]
    return dict(zip(each, shares.tolist(), strict=True)), {
        name: each[name] for name in telling[:_MOST_TYPES_APART]
    }


def _held_out(views: Views, experts: list[Expert]) -> tuple[Floats, Floats, Floats]:
    """What ``fit_weights`` takes. With hardly a node to check on, the start is more modest."""
    scores = np.stack([views.out_of_fold(expert.scores) for expert in experts], axis=2).astype(
        float
    )
    boldness = 0.5 + 0.5 * len(scores) / (len(scores) + 10)
    return (
        scores,
        views.task.labels[views.held_out],
        boldness * np.array([expert.start for expert in experts]),
    )


def _blend(experts: list[Expert], weights: Floats) -> Floats:
    total = np.zeros(experts[0].scores.shape, np.float32)
    for expert, weight in zip(experts, weights, strict=True):
        if weight:
            total += np.float32(weight) * expert.scores
    return total


def _validation(views: Views, experts: list[Expert], informed: Floats) -> Validation | None:
    """None unless most known nodes could be held out."""
    labels = views.task.labels
    if (
        not len(views.held_out)
        or np.mean(np.bincount(labels[views.task.known])[labels[views.task.known]] > 1) < 0.9
    ):
        return None
    probabilities = unseen_probabilities(*_held_out(views, experts))
    nodes = views.held_out
    return Validation(
        nodes, labels[nodes], probabilities.argmax(axis=1), probabilities, informed[nodes]
    )
