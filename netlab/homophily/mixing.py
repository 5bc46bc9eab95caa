"""Who links to whom: the class mixing of a graph's known nodes, with every edge counting once."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np
import pandas as pd
from numpy.random import Generator

from netlab._basics.arrays import Floats, Ints, row_of_entries, shares
from netlab.evaluation.metrics import confusion
from netlab.graph.labels import UNKNOWN
from netlab.graph.task import Task
from netlab.homophily.edge_scores import assortativity

Pattern = Literal["like", "unlike", "none", "untold"]

SIGNIFICANT = 0.05
_FEWEST_EDGES = 10


@dataclass(frozen=True, eq=False)
class Mixing:
    """``pairs`` are the edges between known nodes, each once. Classes are in the task's order."""

    task: Task
    pairs: Ints

    @classmethod
    def of(cls, task: Task) -> Self:
        one, other, known = (
            row_of_entries(task.adjacency),
            task.adjacency.indices,
            task.labels != UNKNOWN,
        )
        kept = (one < other) & known[one] & known[other]
        return cls(task, np.stack([one[kept], other[kept]]))

    @cached_property
    def counts(self) -> Ints:
        """Class × class: the ends of edges, so each edge counts in both directions."""
        return self._counts(self.task.labels)

    @property
    def lift(self) -> Floats:
        """The counts over those to expect if edges ignored class. NaN for a class with none."""
        ends = self.counts.sum(axis=1)
        expected = np.outer(ends, ends) / max(1, ends.sum())
        return np.divide(
            self.counts, expected, out=np.full(expected.shape, np.nan), where=expected > 0
        )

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
    def own(self) -> Floats:
        """The share of each node's known neighbours that are of its class. NaN if there are none."""
        unlike = np.bincount(self.crossing.ravel(), minlength=len(self.task))
        return 1 - np.divide(
            unlike, self.degrees, out=np.full(len(unlike), np.nan), where=self.degrees > 0
        )

    def measures(self) -> dict[str, float | None]:
        """The five of Platonov et al. 2023. None stands where one is undefined."""
        linked, classes = self.pairs.size > 0, len(self.task.classes)
        excess = (np.diag(shares(self.counts)) - self.task.prior).clip(0).sum()
        return {
            "edge_homophily": float(np.trace(self.counts) / self.counts.sum()) if linked else None,
            "node_homophily": float(np.nanmean(self.own)) if linked else None,
            "class_insensitive_homophily": float(excess / (classes - 1))
            if linked and classes > 1
            else None,
            "adjusted_homophily": assortativity(self.counts),
            "label_informativeness": informativeness(self.counts),
        }

    def by_class(self) -> pd.DataFrame:
        """The share of each class's edges that stay in it, beside the share that chance gives."""
        ends = self.counts.sum(axis=1)
        table = {"homophily": np.diag(shares(self.counts)), "chance": shares(ends)}
        return pd.DataFrame(table, index=self.task.classes)[ends > 0]

    def by_degree(self) -> pd.DataFrame:
        """Mean node homophily, by the number of neighbours in ranges that double."""
        linked = self.degrees > 0
        power = np.log2(self.degrees[linked]).astype(int)
        table = pd.Series(self.own[linked]).groupby(power).agg(homophily="mean", nodes="size")
        return table.rename(index=lambda k: f"{2**k:,}–{2 ** (k + 1) - 1:,}" if k else "1")

    def shuffled(self, rng: Generator) -> pd.DataFrame:
        """Adjusted homophily and informativeness with the known labels dealt out again, many times."""
        times = int(
            np.clip(20_000_000 // (self.pairs.size + len(self.task) + self.counts.size), 39, 999)
        )
        labels, known, rows = self.task.labels.copy(), self.task.known, []
        for _ in range(times):
            labels[known] = rng.permutation(labels[known])
            counts = self._counts(labels)
            rows.append((assortativity(counts) or 0.0, informativeness(counts) or 0.0))
        return pd.DataFrame(rows, columns=["adjusted_homophily", "label_informativeness"])

    def _counts(self, labels: Ints) -> Ints:
        one, other = labels[self.pairs]
        counts = confusion(one, other, len(self.task.classes))
        return counts + counts.T


def informativeness(counts: Ints) -> float | None:
    """2 − H(c) / H(p): the share of doubt about a node's class that a neighbour's class removes."""
    joint, single = _entropy(counts.ravel()), _entropy(counts.sum(axis=1))
    return 2 - joint / single if single > 0 else None


def _entropy(counts: Ints) -> float:
    p = shares(counts[counts > 0])
    return float(-(p * np.log(p)).sum())


@dataclass(frozen=True, eq=False)
class Verdict:
    """What the links say, judged against shuffled labels."""

    pattern: Pattern
    measures: dict[str, float | None]
    shuffled: pd.DataFrame
    p_values: dict[str, float]

    @classmethod
    def of(cls, mixing: Mixing, rng: Generator) -> Self:
        """A pattern has to be both significant and large enough to be of use."""
        measures, shuffled = mixing.measures(), mixing.shuffled(rng)
        p = {
            name: (1 + (values.abs() >= abs(measures[name] or 0) - 1e-12).sum()) / (1 + len(values))
            for name, values in shuffled.items()
        }
        adjusted, informative = measures["adjusted_homophily"], measures["label_informativeness"]
        pattern: Pattern = "none"
        if adjusted is None or informative is None or mixing.pairs.shape[1] < _FEWEST_EDGES:
            pattern = "untold"
        elif (
            adjusted >= 0.1
            and p["adjusted_homophily"] <= SIGNIFICANT
            and informative < 2 * adjusted
        ):
            pattern = "like"
        elif (
            informative - shuffled["label_informativeness"].mean() >= 0.01
            and p["label_informativeness"] <= SIGNIFICANT
        ):
            pattern = "unlike"
        return cls(pattern, measures, shuffled, p)

    @property
    def sentence(self) -> str:
        return _SENTENCES[self.pattern].format(**self.measures)

    @property
    def advice(self) -> str:
        return _ADVICE[self.pattern]


_SENTENCES = {
    "like": "Like links to like: {edge_homophily:.0%} of edges stay within a class, an adjusted "
    "homophily of {adjusted_homophily:.2f}.",
    "unlike": "Unlike links to unlike, in a way that can be learned: {edge_homophily:.0%} of edges "
    "stay within a class, yet a neighbour's class removes {label_informativeness:.0%} of the doubt "
    "about a node's.",
    "none": "These links say next to nothing about the label: adjusted homophily is "
    "{adjusted_homophily:.2f}, and a neighbour's class removes {label_informativeness:.0%} of the "
    "doubt about a node's.",
    "untold": "Too few edges join labelled nodes of two or more classes to tell what the links say.",
}
_ADVICE = {
    "like": "A vote suits this: wvRN-RL or cdRN-RL with few labels, and nLB with many.",
    "unlike": "A vote will mislead. Use a method that learns the pattern (nLB, nBC or cdRN), or "
    "derive co-citation edges, which join nodes that link alike.",
    "none": "Use the features (content only, or ICA), or try another edge type.",
    "untold": "Label more nodes, above all neighbours of those that have a label.",
}
