"""How well an edge type predicts the label, from the known labels alone.

The scores are those of Macskassy and Provost 2007 (M&P), section 5.3.6.
"""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import TypeAlias

import numpy as np
import pandas as pd

from netlab._basics.arrays import TIE, Floats, shares
from netlab.evaluation.metrics import error_reduction
from netlab.graph.task import Task

CRITERIA = ("a_e", "a_n", "loo_accuracy")

EdgeTypes: TypeAlias = tuple[str, ...]
"""The names of edge types that are used together."""


@dataclass(frozen=True)
class EdgeScores:
    """One graph's scores. None stands where one is undefined, as assortativity is for one class.

    Attributes:
        coverage: the share of nodes that have a neighbour to listen to.
        a_e: assortativity of the edge weight between known nodes.
        a_n: assortativity where each known node, not each edge, counts equally.
        loo_accuracy: leave-one-out accuracy. Each known node is predicted by the vote of its known
            neighbours, or as the largest class if it has none. Of the three scores, only this one
            suffers from low coverage.
    """

    edges: int
    coverage: float
    a_e: float | None
    a_n: float | None
    loo_accuracy: float
    base_rate: float
    loo_error_reduction: float | None


def assortativity(mixing: Floats, total: float | None = None) -> float | None:
    """Newman 2003: (trace e − a·b) / (1 − a·b), with a and b the row and column sums of e.

    e is the class × class ``mixing`` matrix divided by ``total``, which is its sum by default.
    """
    if not mixing.any():
        return None
    e = mixing / (total or mixing.sum())
    chance = e.sum(axis=1) @ e.sum(axis=0)
    return float((np.trace(e) - chance) / (1 - chance)) if chance < 1 - 1e-12 else None


def coverage(task: Task) -> float:
    """The share of nodes that have a neighbour to listen to."""
    return float(np.mean(np.diff(task.adjacency.indptr) > 0))


def edge_scores(task: Task) -> EdgeScores:
    """Score the task's graph."""
    vectors = task.class_vectors(task.known)
    normalised = shares(vectors)
    votes = np.argmax(normalised >= normalised.max(axis=1, keepdims=True) - TIE, axis=1)
    accuracy = float(np.mean(votes == task.labels[task.known]))
    base_rate = float(task.prior[0])
    return EdgeScores(
        edges=task.undirected.nnz // 2,
        coverage=coverage(task),
        a_e=assortativity(task.by_class(vectors)),
        a_n=assortativity(task.by_class(normalised)),
        loo_accuracy=accuracy,
        base_rate=base_rate,
        loo_error_reduction=error_reduction(accuracy, base_rate),
    )


def only(task: Task, names: Iterable[str]) -> Task:
    """The task with only some of its edge types."""
    return replace(task, layers={name: task.layers[name] for name in names})


def title(choice: EdgeTypes) -> str:
    """What tables and sentences call some edge types together."""
    return "+".join(choice)


def each_and_together(task: Task, chosen: Sequence[str] = ()) -> list[EdgeTypes]:
    """Each of the task's edge types alone, and then those ``chosen`` together, if they are several."""
    choices: list[EdgeTypes] = [(name,) for name in task.layers]
    if len(chosen) > 1:
        choices.append(tuple(chosen))
    return choices


def edge_table(task: Task, choices: Iterable[EdgeTypes]) -> pd.DataFrame:
    """One row of scores for each choice among the task's edge types."""
    rows = [
        {"edge_type": title(choice), **asdict(edge_scores(only(task, choice)))}
        for choice in choices
    ]
    names = ("edge_type", *EdgeScores.__annotations__)
    columns = {name: [row[name] for row in rows] for name in names}
    for name in ("a_e", "a_n", "loo_error_reduction"):  # These may be undefined.
        columns[name] = pd.array(columns[name], "Float64")
    return pd.DataFrame(columns)


def best_edge_type(table: pd.DataFrame, criterion: str = "loo_accuracy") -> str | None:
    """The row of an ``edge_table`` that is highest by the criterion, and then by coverage."""
    ranked = table.dropna(subset=criterion).sort_values([criterion, "coverage"], ascending=False)
    return str(ranked["edge_type"].iloc[0]) if len(ranked) else None


def a_n_as_published(task: Task) -> float | None:
    """The A_N of M&P's Table 20, whose matrix is divided by the number of all known nodes.

    It finds homophily in random labels, so it serves only to compare with that table.
    """
    return assortativity(task.by_class(shares(task.class_vectors(task.known))), len(task.known))


def forward_search(task: Task) -> dict[str, float]:
    """Keep adding the edge type that raises leave-one-out accuracy most, until none raises it.

    Returns the types in the order in which they were added, with the accuracy after each.
    """
    steps: dict[str, float] = {}
    while rest := [name for name in task.layers if name not in steps]:
        scores = {name: edge_scores(only(task, [*steps, name])) for name in rest}
        best = max(rest, key=lambda name: (scores[name].loo_accuracy, scores[name].coverage))
        if scores[best].loo_accuracy <= max(steps.values(), default=-1):
            break
        steps[best] = scores[best].loo_accuracy
    return steps


def choose_by_score(task: Task, by: str) -> EdgeTypes:
    """Those of the task's edge types that a criterion picks, or that a ``search`` does."""
    if by == "search":
        return tuple(forward_search(task))
    table = edge_table(task, each_and_together(task))
    criterion = "loo_accuracy" if by == "loo" else by
    best = best_edge_type(table, criterion) or best_edge_type(table)
    return (best,) if best else ()
