"""Learn what tells a list's members from the other nodes, and check it on hidden members.

The others include members that nobody listed. If the listed ones are a random part of all members,
that changes the chances but not their order. So there is a ranking, and there
are no probabilities.

Every node is dealt into a fold, and is described as it looks with that fold's members hidden. A
hidden member then looks as an unlisted one does. Three learners are fitted to those descriptions.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from netlab._basics import limits
from netlab._basics.arrays import Floats, Ints, Mask, compact
from netlab._basics.blas import ONE_THREAD, one_openmp_thread
from netlab._basics.importing import IMPORTING
from netlab._basics.progress import Progress
from netlab.evaluation.lift import LEAST_MEMBERS
from netlab.evaluation.splits import folds
from netlab.graph.canonical import canonical_order, reordered
from netlab.graph.labels import UNKNOWN
from netlab.graph.task import Task
from netlab.methods.association import signals
from netlab.methods.association.signals import Walk
from netlab.methods.protocols import Source

_FOLDS = 5
_MOST_EXAMPLES = 20_000
"""The learners see at most this many members, and this many other nodes."""

_CHUNK = 100_000


class Association(NamedTuple):
    """How like each node is to a list's members.

    Attributes:
        scores: higher for a node that is more like them. Only their order has a meaning.
        tried: each node's score while its fold's members were hidden. None if there are too few.
        support: each source's part in the scores of the regressions. The trees' have no such parts.
    """

    scores: Floats
    tried: Floats | None
    support: dict[Source, Floats]


def associate(task: Task, rng: Generator, progress: Progress | None = None) -> Association:
    """Score the nodes by their likeness to the known ones, alike in any order of the rows."""
    limits.require_memory(1500 * len(task) + 60 * task.adjacency.nnz, "Ranking by a list")
    order = canonical_order(task)
    with ONE_THREAD:
        scores, tried, support = _associate(
            reordered(task, order), task.to_predict[order], rng, progress
        )
    back = np.argsort(order)
    support = {source: part[back] for source, part in support.items()}
    return Association(scores[back], None if tried is None else tried[back], support)


def _associate(
    task: Task, candidates: Mask, rng: Generator, progress: Progress | None
) -> Association:
    listed = task.labels != UNKNOWN
    walk = Walk(task.adjacency)
    if min(listed.sum(), candidates.sum()) < LEAST_MEMBERS:
        # There are too few to learn from, or to hide.
        source, pagerank = next(signals.nearness(walk, [], _seeds(listed[:, None])))
        return Association(pagerank[:, 0], None, {source: np.ones(len(task))})

    fold = np.empty(len(task), int)
    for number, part in enumerate(folds(candidates + 2 * listed, _FOLDS, rng)):
        fold[part] = number
    hidden, whole = _descriptions(task, walk, fold, listed | candidates, rng)
    examples = np.concatenate(
        [rng.permutation(np.flatnonzero(side))[:_MOST_EXAMPLES] for side in (listed, candidates)]
    )
    scores, tried = np.zeros((2, len(task)))
    slopes = np.zeros(len(whole.sources), np.float32)
    for number in range(_FOLDS):
        if progress:
            progress(number, _FOLDS)
        rows = examples[fold[examples] != number]
        own = np.flatnonzero(fold == number)
        for judge, own_slopes in _fitted(hidden, rows, listed[rows], rng):
            tried[own] += judge(hidden, own)
            scores += judge(whole, np.arange(len(task))) / _FOLDS
            slopes[: len(own_slopes)] += own_slopes / _FOLDS
    return Association(scores, tried, whole.parts(slopes))


class _Description(NamedTuple):
    """Each node's signals, in standard units. Its ``ties`` are all but the features themselves."""

    ties: Floats
    content: Floats
    sources: list[Source]

    def rows(self, nodes: Ints, *, with_content: bool) -> Floats:
        return np.hstack([self.ties[nodes], self.content[nodes]][: 1 + with_content])

    def parts(self, slopes: Floats) -> dict[Source, Floats]:
        """Each source's part in a linear score, which has a slope for each of the ``sources``."""
        parts = {}
        for source in dict.fromkeys(self.sources):
            own = slopes * np.array([each is source for each in self.sources])
            of_ties, of_content = np.split(own, [self.ties.shape[1]])
            parts[source] = self.ties @ of_ties + self.content @ of_content
        return parts


def _descriptions(
    task: Task, walk: Walk, fold: Ints, comparable: Mask, rng: Generator
) -> tuple[_Description, _Description]:
    """The nodes as they look with their own fold's members hidden, and with none hidden."""
    listed = task.labels != UNKNOWN
    nodes = np.arange(len(task))
    links = task.out_links
    sides = [] if links is None else [Walk(links), Walk(compact(links.T))]
    shown = fold[:, None] != np.arange(_FOLDS + 1)  # The last view hides nothing.
    sources: list[Source] = []

    def noted(found: Iterable[signals.Signal], *, by_view: bool = False) -> Iterator[Floats]:
        """Pass the values on, and note the source of each column that they will become."""
        for source, values in found:
            sources.extend([source] * (1 if by_view else values.shape[1]))
            yield values

    hidden, whole = [], []
    for views in noted(
        signals.nearness(walk, sides, _seeds(shown & listed[:, None])), by_view=True
    ):
        hidden.append(views[nodes, fold])
        whole.append(views[:, -1].copy())
    # A regression that was trained on a node has learned that it is not listed, so none is used.
    trained = shown[:, :-1] & comparable[:, None]
    regressions = noted(signals.likeness(walk, task.features, listed, trained, rng), by_view=True)
    same = [*(views[nodes, fold] for views in regressions), *noted(signals.place(walk, sides))]
    ties = np.column_stack([*hidden, *same])
    described = noted(signals.content(walk, task.features, rng)) if task.features else ()
    content = np.hstack([ties[:, :0], *(_standard(each, each[comparable]) for each in described)])
    return (
        _Description(_standard(ties, ties[comparable]), content, sources),
        _Description(
            _standard(np.column_stack([*whole, *same]), ties[comparable]), content, sources
        ),
    )


def _seeds(members: Mask) -> Floats:
    return (members / members.mean(axis=0)).astype(np.float32)


def _standard(values: Floats, like: Floats) -> Floats:
    """Standard units, in which an outlier counts for little more than any other high value."""
    spread = like.std(axis=0, dtype=float)
    units = (values - like.mean(axis=0, dtype=float)) / np.where(spread > 1e-6, spread, np.inf)
    return (5 * np.arcsinh(units / 5)).astype(np.float32)


def _fitted(
    hidden: _Description, rows: Ints, listed: Mask, rng: Generator
) -> Iterator[tuple[Callable[[_Description, Ints], Floats], Floats]]:
    """Judges whose scores add up, each with any slopes: two logistic regressions and boosted trees."""
    with IMPORTING:
        from sklearn.ensemble import HistGradientBoostingClassifier
        from sklearn.linear_model import LogisticRegression

    trees = HistGradientBoostingClassifier(
        max_iter=50,
        learning_rate=0.08,
        max_leaf_nodes=8,
        min_samples_leaf=40,
        l2_regularization=10,
        max_features=0.3,
        max_bins=63,
        early_stopping=False,
        random_state=int(rng.integers(2**31)),
    )
    learners = [
        (LogisticRegression(C=0.1, max_iter=500), False),
        (LogisticRegression(C=0.03, max_iter=500), True),
        (trees, True),
    ]
    for learner, with_content in learners:
        with one_openmp_thread():
            learner.fit(hidden.rows(rows, with_content=with_content), listed)
        judge = partial(_judged, learner, with_content, 1 / len(learners), float(listed.mean()))
        yield judge, np.empty(0) if learner is trees else learner.coef_[0] / len(learners)


def _judged(
    learner: Any, with_content: bool, weight: float, share: float, seen: _Description, nodes: Ints
) -> Floats:
    """The weighted log odds of being listed, less those of the average example."""
    with one_openmp_thread():
        odds = [
            learner.decision_function(seen.rows(part, with_content=with_content))
            for part in np.array_split(nodes, len(nodes) // _CHUNK + 1)
        ]
    return weight * (np.concatenate(odds) - np.log(share / (1 - share)))
