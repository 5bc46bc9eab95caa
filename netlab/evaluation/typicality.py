"""Whether the labelled nodes are typical of those to predict, in their place and their features.

Half of the known labels are hidden. If the labelled nodes were picked at random, nothing could tell
those in that half from the unlabelled ones. A rank-sum test looks for what does.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Self

import numpy as np

from netlab._basics.arrays import Floats, Ints, Mask, shares
from netlab.evaluation.matching import matched
from netlab.evaluation.metrics import auc
from netlab.evaluation.novelty import Novelty
from netlab.evaluation.placement import Placement
from netlab.graph.features import Features
from netlab.graph.task import Task

SAMPLE = 5_000
"""The most nodes of either kind that are compared."""

_CLEAR = 3.0
"""The standard errors by which a difference must exceed chance. Four tests then err once in 100."""

_SLIGHT = 0.04
"""An area under the ROC curve that is nearer than this to one half is too slight to matter."""

_TOGETHER = "lie close together"
_APART = "lie unusually far from one another"


@dataclass(frozen=True, eq=False)
class Typicality:
    """How the labelled nodes compare with the others.

    Attributes:
        differences: a phrase for each way in which they differ, to follow "The labelled nodes".
        separation: from 0 to 1, how well the clearest of those tells the two kinds apart.
        shares: the class shares among the labelled nodes that are most like the others.
        lean: if the features differ, each node's place on the line from the unlabelled nodes' mean
            to the labelled ones', in standard deviations. Otherwise it is all 0.
        outside: the nodes whose degree or lean is outside the range of the labelled nodes'.
        novelty: the unlabelled nodes whose features are unlike any labelled node's.
    """

    differences: tuple[str, ...]
    separation: float
    shares: Floats
    lean: Floats
    outside: Mask
    novelty: Novelty = field(default_factory=Novelty)

    @classmethod
    def of(cls, task: Task) -> Self:
        rng = np.random.default_rng(0)  # The verdict is about the labels, whichever method asks.
        known = rng.permutation(task.known)
        others = rng.permutation(np.flatnonzero(task.to_predict))[:SAMPLE]
        typical = cls((), 0, task.prior, np.zeros(len(task)), np.zeros(len(task), bool))
        if min(len(known), len(others)) < 4:
            return typical

        hidden, shown = np.array_split(known, 2)
        ours, theirs = _places(task, hidden, others)
        other_half = cache(lambda: _places(task, shown, others))
        found = dict(_difference_in_degree(task, theirs))
        if gathering := _gathering(ours, theirs):
            # Neighbours' places are not independent, so the other half has to confirm it.
            again = _gathering(*other_half())
            if gathering * again > 0:
                found[_TOGETHER if gathering > 0 else _APART] = abs(gathering)
        lean, novelty = typical.lean, typical.novelty
        if task.features:
            scores = _lean(task.features, (hidden, shown), np.array_split(others, 2))
            # Only one half is tested, since each half's scores depend on the other half.
            if apart := clear_separation(scores[hidden], scores[others[: len(others) // 2]]):
                found[_feature_difference(task.features, known, others)] = apart
                lean = scores / scores[np.concatenate([known, others])].std()
            novelty = Novelty.of(task.features.scaled, known, others)
            if novelty.share:
                found[f"have no features like those of {novelty.share:.0%} of the others"] = 0
        if not found:
            return typical

        ours = Placement.join([ours, other_half()[0]])
        sample = np.concatenate([hidden[:SAMPLE], shown[:SAMPLE]])
        weights = matched(
            np.column_stack([ours.obscurity, ours.prominence, lean[sample].round()]),
            np.column_stack([theirs.obscurity, theirs.prominence, lean[others].round()]),
            least=max(30, len(sample) // 20),
        )
        # One more node with the known shares keeps every class possible.
        counts = np.bincount(task.labels[sample], weights, len(task.classes))
        class_shares = shares(counts + task.prior / 30)
        outside = _outside(np.diff(task.adjacency.indptr), known) | _outside(lean, known)
        return cls(tuple(found), max(found.values()), class_shares, lean, outside, novelty)


def _outside(values: Floats, known: Ints) -> Mask:
    return (values < values[known].min()) | (values > values[known].max())


def clear_separation(ours: Floats, theirs: Floats) -> float:
    """|2 · AUC − 1| if a trait differs clearly between two groups (Mann and Whitney 1947), else 0."""
    values = np.concatenate([ours, theirs])
    gap = abs(_area(ours, theirs) - 0.5)
    tied = np.unique(values, return_counts=True)[1] / len(values)
    variance = (1 - (tied**3).sum()) * (1 / len(ours) + 1 / len(theirs)) / 12
    return 2 * gap if gap > max(_SLIGHT, _CLEAR * np.sqrt(variance)) else 0.0


def _area(ours: Floats, theirs: Floats) -> float:
    """The chance that one of our values is greater than one of theirs."""
    return auc(np.concatenate([ours, theirs]), np.arange(len(ours) + len(theirs)) < len(ours))


def _places(task: Task, hidden: Ints, others: Ints) -> tuple[Placement, Placement]:
    """The places of some known nodes and of unlabelled ones, while the former are hidden."""
    both = Placement.of(task.hiding(hidden), np.concatenate([hidden[:SAMPLE], others]))
    return both[: -len(others)], both[-len(others) :]


def _difference_in_degree(task: Task, theirs: Placement) -> Iterator[tuple[str, float]]:
    degrees = np.diff(task.adjacency.indptr)
    labelled = degrees[task.known]
    if apart := clear_separation(labelled, theirs.degree):
        more = "more" if labelled.mean() > theirs.degree.mean() else "fewer"
        yield (
            f"have {more} edges ({labelled.mean():,.1f} on average, against {theirs.degree.mean():,.1f})",
            apart,
        )


def _gathering(ours: Placement, theirs: Placement) -> float:
    """How clearly our nodes are nearer to the labels than theirs. It is negative if further."""
    nearness = [(ours.exposure, theirs.exposure), (-ours.hops, -theirs.hops)]
    return max(
        (clear_separation(*pair) * np.sign(_area(*pair) - 0.5) for pair in nearness), key=abs
    )


def _lean(features: Features, known: tuple[Ints, Ints], others: list[Ints]) -> Floats:
    """Each node's features times the difference between the labelled nodes' mean and the others'.

    The nodes come in halves. Those of the first halves are scored by the means of the second, and
    all other nodes by those of the first, so that no node leans its own way by being in the mean.
    """
    values = features.scaled
    by_first, by_second = (
        values @ (values[ours].mean(axis=0) - values[theirs].mean(axis=0))
        for ours, theirs in zip(known, others, strict=True)
    )
    first_halves = np.concatenate([known[0], others[0]])
    scores = by_first - by_first.mean()
    scores[first_halves] = (by_second - by_second.mean())[first_halves]
    return scores


def _feature_difference(features: Features, known: Ints, others: Ints) -> str:
    gaps = features.scaled[known].mean(axis=0) - features.scaled[others].mean(axis=0)
    column = int(np.abs(gaps).argmax())
    form = "{:.0%}" if features.binary[column] else "{:,.3g}"
    ours, theirs = (
        form.format(features.values[:, [column]][nodes].mean()) for nodes in (known, others)
    )
    name = features.names[column]
    return f"differ in their features, most in {name!r} ({ours} on average, against {theirs})"
