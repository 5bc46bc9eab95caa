"""Unlabelled nodes whose features are unlike those of any labelled node.

Where whole groups were labelled, each labelled node has a near twin among the others, and a method
can score by finding it. Where only clear cases were labelled, none is like the unclear ones. Either
way, what the features do for hidden labels says nothing about the nodes to predict.
"""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from numpy.random import Generator

from netlab._basics.arrays import Floats, Ints, Sparse
from netlab.graph.task import Task

_COMPARED = 400
"""The most nodes of either kind whose distance is measured."""

_MOST_ENTRIES = 200_000
"""Distances are to as many known nodes as have this many feature values between them."""

_USUAL = 0.9
"""A node is novel if it is further from the known nodes than this share of those are themselves."""

_LEAST_SHARE = 0.25


@dataclass(frozen=True, eq=False)
class Novelty:
    """The ``share`` of the unlabelled nodes that are novel beyond chance, and ``examples`` of them."""

    share: float = 0.0
    examples: Ints = field(default_factory=lambda: np.zeros(0, int))

    @classmethod
    def of(cls, values: Sparse, known: Ints, others: Ints) -> Self:
        """Compare the known nodes and the others, both in random order, by their features."""
        entries = np.cumsum(np.diff(values.indptr)[known] + 20)
        among = known[: max(_COMPARED, np.searchsorted(entries, _MOST_ENTRIES))]
        known, others = known[:_COMPARED], others[:_COMPARED]
        ours, theirs = (_distance_to_nearest(values, nodes, among) for nodes in (known, others))
        novel = theirs > np.quantile(ours, _USUAL, method="higher") * 1.01 + 1e-4
        share = 1 - (1 - novel.mean()) / _USUAL
        # The quantile of a few known nodes is itself uncertain.
        if share < max(_LEAST_SHARE, 2 * np.sqrt(1 / len(known) + 1 / len(others))):
            return cls()
        return cls(float(share), others[novel])

    def disguised(self, task: Task, hidden: Ints, rng: Generator) -> tuple[Task, Ints]:
        """Give this share of the hidden nodes the features of novel ones, which say nothing of them.

        Also returns the node whose features each hidden node now has.
        """
        if not (self.share and task.features):
            return task, hidden
        chosen = hidden[rng.random(len(hidden)) < self.share]
        donors = np.arange(len(task))
        donors[chosen] = rng.choice(self.examples, len(chosen))
        features = replace(task.features, values=task.features.values[donors])
        return replace(task, features=features), donors[hidden]


def _distance_to_nearest(values: Sparse, nodes: Ints, among: Ints) -> Floats:
    """Each node's squared distance to the nearest of ``among`` that is not itself."""
    ours, theirs = (values[each].astype(np.float64) for each in (nodes, among))
    squares = (theirs * theirs).sum(axis=1) - 2 * (ours @ theirs.T).toarray()
    squares[nodes[:, None] == among] = np.inf
    return (ours * ours).sum(axis=1) + squares.min(axis=1)
