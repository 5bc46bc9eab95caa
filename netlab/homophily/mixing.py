"""Who links to whom: the class mixing of a graph's known nodes, with every edge counting once."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np
import pandas as pd
import scipy
from numpy.random import Generator

from netlab._basics.arrays import Floats, Ints, row_of_entries, shares
from netlab.evaluation.metrics import confusion
from netlab.graph.labels import UNKNOWN
from netlab.graph.task import Task
from netlab.homophily.edge_scores import assortativity

Pattern = Literal["like", "unlike", "mixed", "weak", "none", "untold"]

SIGNIFICANT = 0.05
_FEWEST_EDGES = 10
_MARKED = 0.1
"""The adjusted homophily, of either sign, under which a pattern is called weak."""

_SHUFFLING_STEPS = 20_000_000
"""The work that a permutation test may take. A large graph gets fewer shuffles."""


@dataclass(frozen=True, eq=False)
class Mixing:
    """How the classes of linked known nodes go together. Classes are in the task's order.

    Attributes:
        pairs: 2 × edges, the endpoints of each edge between known nodes.
    """

    task: Task
    pairs: Ints

    @classmethod
    def of(cls, task: Task) -> Self:
        """Collect the task's edges between known nodes, whichever end listens."""
        one, other = row_of_entries(task.undirected), task.undirected.indices
        known = task.labels != UNKNOWN
        kept = (one < other) & known[one] & known[other]
        return cls(task, np.stack([one[kept], other[kept]]))

    @cached_property
    def counts(self) -> Ints:
        """The edges from each class to each class, with every edge counted in both directions."""
        return self._counts(self.task.labels)

    @property
    def lift(self) -> Floats:
        """The counts divided by what chance would give. NaN for a class with no edge."""
        class_degrees = self.counts.sum(axis=1)
        expected = np.outer(class_degrees, class_degrees) / max(1, class_degrees.sum())
        return _divided(self.counts, expected)

    @cached_property
    def crossing(self) -> Ints:
        """The edges between different classes, one pair a row."""
        one, other = self.task.labels[self.pairs]
        return self.pairs[:, one != other].T

    @cached_property
    def degrees(self) -> Ints:
        """Each known node's number of known neighbours."""
        return np.bincount(self.pairs.ravel(), minlength=len(self.task))

    @cached_property
    def node_homophily(self) -> Floats:
        """The share of each node's known neighbours that are of its class. NaN if there are none."""
        unlike = np.bincount(self.crossing.ravel(), minlength=len(self.task))
        return 1 - _divided(unlike, self.degrees)

    def measures(self) -> dict[str, float | None]:
        """The five measures that Platonov et al. 2023 compare. An undefined one is None."""
        linked = self.pairs.size > 0
        return {
            "edge_homophily": edge_homophily(self.counts),
            "node_homophily": float(np.nanmean(self.node_homophily)) if linked else None,
            "class_insensitive_homophily": class_insensitive_homophily(
                self.counts, self.task.prior
            ),
            "adjusted_homophily": assortativity(self.counts),
            "label_informativeness": label_informativeness(self.counts),
        }

    def by_class(self) -> pd.DataFrame:
        """The share of each class's edges that stay in it, beside the share that chance gives."""
        class_degrees = self.counts.sum(axis=1)
        table = {"homophily": np.diag(shares(self.counts)), "chance": shares(class_degrees)}
        return pd.DataFrame(table, index=self.task.classes)[class_degrees > 0]

    def by_degree(self) -> pd.DataFrame:
        """Mean node homophily, by the number of neighbours in ranges that double."""
        linked = self.degrees > 0
        power = np.log2(self.degrees[linked]).astype(int)
        table = (
            pd.Series(self.node_homophily[linked])
            .groupby(power)
            .agg(homophily="mean", nodes="size")
        )
        return table.rename(index=lambda k: f"{2**k:,}–{2 ** (k + 1) - 1:,}" if k else "1")

    def shuffled(self, rng: Generator) -> pd.DataFrame:
        """Adjusted homophily and label informativeness, one row for each shuffle of the labels."""
        steps_each = self.pairs.size + len(self.task) + self.counts.size
        shuffles = int(np.clip(_SHUFFLING_STEPS // steps_each, 39, 999))
        known = self.task.known
        labels = self.task.labels.copy()
        rows = []
        for _ in range(shuffles):
            labels[known] = rng.permutation(labels[known])
            counts = self._counts(labels)
            rows.append((assortativity(counts) or 0.0, label_informativeness(counts) or 0.0))
        return pd.DataFrame(rows, columns=["adjusted_homophily", "label_informativeness"])

    def _counts(self, labels: Ints) -> Ints:
        one, other = labels[self.pairs]
        counts = confusion(one, other, len(self.task.classes))
        return counts + counts.T


def edge_homophily(counts: Ints) -> float | None:
    """The share of edges that stay within a class."""
    return float(np.trace(counts) / counts.sum()) if counts.any() else None


def class_insensitive_homophily(counts: Ints, prior: Floats) -> float | None:
    """Σ_k max(0, h_k − prior_k) / (classes − 1), where h_k of class k's edges stay within it."""
    if not counts.any() or len(prior) < 2:
        return None
    excess = (np.diag(shares(counts)) - prior).clip(0)
    return float(excess.sum() / (len(prior) - 1))


def label_informativeness(counts: Ints) -> float | None:
    """The share of the doubt about a node's class that a neighbour's class removes.

    It is 2 − H(the classes at both ends of an edge) / H(the class at one end), with H the entropy.
    """
    both_ends = scipy.special.entr(shares(counts.ravel())).sum()
    one_end = scipy.special.entr(shares(counts.sum(axis=1))).sum()
    return float(2 - both_ends / one_end) if one_end > 0 else None


def _divided(numerators: Floats, denominators: Floats) -> Floats:
    """The quotients, with NaN where the denominator is 0."""
    quotients = np.full(denominators.shape, np.nan)
    return np.divide(numerators, denominators, out=quotients, where=denominators > 0)


@dataclass(frozen=True, eq=False)
class Verdict:
    """How the classes mix, by a permutation test. Which method that suits is not told by it.

    Attributes:
        pattern: whether ``like`` links to like or ``unlike`` to unlike, or the classes pair up in
            a ``mixed`` way that is neither. A pattern may also be real but ``weak``, or there may
            be ``none``. It is ``untold`` if there are too few edges or classes to judge.
        chance: the share of edges that would stay within a class if they were placed at random.
        measures: see ``Mixing.measures``.
        shuffled: see ``Mixing.shuffled``.
        p_values: for each shuffled measure, the chance of a value as far from 0 as the real one.
    """

    pattern: Pattern
    chance: float
    measures: dict[str, float | None]
    shuffled: pd.DataFrame
    p_values: dict[str, float]

    @classmethod
    def of(cls, mixing: Mixing, rng: Generator) -> Self:
        """Judge the mixing against shuffles of its labels."""
        measures = mixing.measures()
        shuffled = mixing.shuffled(rng)
        p_values = {name: _p_value(measures[name] or 0, shuffled[name]) for name in shuffled}
        homophily = measures["adjusted_homophily"]
        informativeness = measures["label_informativeness"]
        chance = float((shares(mixing.counts.sum(axis=1)) ** 2).sum())
        if homophily is None or informativeness is None or mixing.pairs.shape[1] < _FEWEST_EDGES:
            return cls("untold", chance, measures, shuffled, p_values)

        excess = informativeness - shuffled["label_informativeness"].mean()
        informative = excess >= 0.01 and p_values["label_informativeness"] <= SIGNIFICANT
        pattern: Pattern
        if p_values["adjusted_homophily"] > SIGNIFICANT:
            pattern = "mixed" if informative else "none"
        elif homophily <= -_MARKED or (homophily < 0 and informative):
            # Among many classes, homophily stays near 0 even if no edge joins two of a class.
            pattern = "unlike"
        elif informative and informativeness >= 2 * homophily:
            pattern = "mixed"  # Likeness accounts for little of what the links tell.
        else:
            pattern = "like" if homophily >= _MARKED else "weak"
        return cls(pattern, chance, measures, shuffled, p_values)

    @property
    def sentence(self) -> str:
        """The pattern, with the figures that show it."""
        return _SENTENCES[self.pattern].format(chance=self.chance, **self.measures)


def _p_value(observed: float, shuffled: pd.Series) -> float:
    """The two-sided p-value of a permutation test, counting the real labels as one shuffle."""
    as_extreme = (shuffled.abs() >= abs(observed) - 1e-12).sum()
    return (1 + as_extreme) / (1 + len(shuffled))


_WITHIN = "{edge_homophily:.0%} of edges stay within a class, against {chance:.0%} by chance"
_ADJUSTED = _WITHIN + ", an adjusted homophily of {adjusted_homophily:.2f}."
_SENTENCES = {
    "like": "Like links to like: " + _ADJUSTED,
    "unlike": "Unlike links to unlike: " + _ADJUSTED,
    "mixed": "Some classes link to certain others: "
    + _WITHIN
    + ", yet a neighbour's class removes {label_informativeness:.0%} of the doubt about a node's.",
    "weak": "The links follow the classes only weakly: " + _ADJUSTED,
    "none": "No pattern in these links stands out from chance: " + _ADJUSTED,
    "untold": "Too few edges join labelled nodes of two or more classes to tell what the links say.",
}
