"""Why a node got its label: its neighbours' votes, and the classifier's formula in numbers."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from netlab._basics.arrays import Floats, shares
from netlab.experiment.result import Result
from netlab.graph.labels import UNKNOWN
from netlab.methods.engine.kernels import Aggregate, Link
from netlab.methods.engine.models import Linear, aggregate_of, inputs
from netlab.methods.protocols import Beliefs, LastStep
from netlab.methods.selection.selected import reduced
from netlab.methods.snapshot import snapshot

_TERMS_SHOWN = 6


@dataclass(frozen=True, eq=False)
class Explanation:
    """One node's prediction, taken apart.

    Attributes:
        neighbours: ``node``, ``weight``, ``code`` (its class, or UNKNOWN), ``known``, and ``p``,
            its probability of the predicted class; the largest votes for that class first.
        votes: the class vector, over the network's classes.
        steps: what is computed and its numbers, in order, for the predicted class c.
        experts: for a blend, each expert's part in the log odds of c.
        edge_types: for a blend, each type's share of the node's edge weight, as the blend weighs it.
    """

    neighbours: pd.DataFrame
    votes: Floats
    steps: tuple[tuple[str, str], ...]
    experts: dict[str, float]
    edge_types: dict[str, float]


def explain(result: Result, node: int) -> Explanation:
    """Repeat the last step of inference for one node."""
    task, estimate, code = result.trial.task, result.estimate, result.codes[node]
    task = reduced(task, estimate.selection) if estimate.selection else task
    edges = slice(*task.adjacency.indptr[node : node + 2])
    others, weights = task.adjacency.indices[edges].astype(np.int64), task.adjacency.data[edges]
    if aggregate_of(estimate.model) == Aggregate.EXISTS:
        weights = np.ones_like(weights)
    state = estimate.last_step.inputs if estimate.last_step else estimate.beliefs
    said, codes, informed = snapshot(task, state, others, len(result.classes))
    if state.labels is not None:
        said = (codes[:, None] == np.arange(len(result.classes))).astype(float)
    said[~informed] = 0

    order = np.lexsort((-weights, -weights * said[:, code]))
    neighbours = pd.DataFrame(
        {
            "node": others,
            "weight": weights,
            "code": np.where(informed, codes, UNKNOWN),
            "known": result.known[others],
            "p": said[:, code],
        }
    ).iloc[order]
    steps: list[tuple[str, str]] = []
    if estimate.last_step and not (result.known[node] or result.no_evidence[node]):
        said_by_task = said[order][:, task.positions]
        steps = _steps(result, estimate.last_step, node, weights[order], said_by_task)
    experts, edge_types = {}, {}
    if (relied := estimate.reliance) and not (result.known[node] or result.no_evidence[node]):
        experts = dict(zip(relied.experts, relied.support[node].tolist(), strict=True))
        own = [
            factor * task.layers[name][[node]].sum() for name, factor in relied.edge_factors.items()
        ]
        edge_types = dict(zip(relied.edge_factors, shares(np.array(own)).tolist(), strict=True))
    return Explanation(neighbours, weights @ said, tuple(steps), experts, edge_types)


def _steps(
    result: Result, last: LastStep, node: int, weights: Floats, said: Floats
) -> list[tuple[str, str]]:
    task, model = result.trial.task, result.estimate.model
    c = int(np.flatnonzero(task.positions == result.codes[node])[0])
    vector, nodes, steps = weights @ said, np.array([node]), []
    if isinstance(model, Linear):
        steps = _score(model, node, c, weights, said)
        vector = weights @ model.says(said)[:, : len(vector)]
        model = model.for_distributions()
    if aggregate_of(model) in (Aggregate.NORMALISED, Aggregate.MODE):
        vector = shares(vector)
    assert model is not None
    probabilities = model.predict(vector[None], nodes)[0]
    if not probabilities.any():
        return [
            (
                "The neighbours give no estimate, so its start stands",
                f"{result.confidence[node]:.2f}",
            )
        ]

    weighed = getattr(model, "evidence", None)
    if weighed is not None:
        steps.append(("Content: × P(c | features) / P(c)", f"× {np.exp(weighed[node, c]):.3g}"))
    if not (isinstance(model, Linear) and model.link == Link.VOTE and weighed is None):
        steps.append(("Estimate, with the classes scaled to sum 1", f"{probabilities[c]:.2f}"))
    if last.beta is None:
        sampled = _chance(result, last.inputs, node)[0]
        steps.append(
            ("That is with the neighbours' average labels. Samples of c", f"{sampled:.0%}")
        )
    elif last.beta < 1:
        beta, (before, had) = last.beta, _chance(result, last.inputs, node)
        final = beta * probabilities[c] + (1 - beta) * before
        blend = f"{beta:.2f}×{probabilities[c]:.2f} + {1 - beta:.2f}×{before:.2f} = {final:.2f}"
        steps += [("Damping: β·estimate + (1 − β)·old", blend)] if had else []
    if last.rescaled:
        steps.append(("After class mass normalisation", f"{result.confidence[node]:.2f}"))
    return steps


def _chance(result: Result, beliefs: Beliefs, node: int) -> tuple[float, bool]:
    """What the beliefs give the node's predicted class, and whether they have an estimate for it."""
    state = snapshot(result.trial.task, beliefs, np.array([node]), len(result.classes))
    return state.probabilities[0, result.codes[node]], state.informed[0]


def _score(
    model: Linear, node: int, c: int, weights: Floats, said: Floats
) -> list[tuple[str, str]]:
    """The relational classifier's score for class c."""
    vector, column = weights @ said, model.matrix[:, c]
    bias = model.bias[node, c] if model.bias.ndim == 2 else model.bias[c]
    if not vector.any() and model.waits:
        return []
    if model.link == Link.VOTE:
        quotient = f"({_sum(weights, said[:, c])}) / {vector.sum():.3g}"
        return [("wvRN: Σ w·p(c) / Σ w", f"{quotient} = {vector[c] / vector.sum():.2f}")]
    if model.likelihood is not None:
        logs = model.says(said)[:, c]
        numbers = f"{bias:.2f} + {_sum(weights, logs)} = {bias + weights @ logs:.2f}"
        return [("nBC: log P(c) + Σ w·log P(neighbour's class | c)", numbers)]

    x = inputs(vector[None], model.aggregate, None, np.array([node]))[0]
    order = np.argsort(-x, kind="stable")
    x, column = x[order], column[order]
    if model.link == Link.SOFTMAX:
        own = "intercept" if model.waits else "score of its features"
        formula = f"Log odds: {own} + Σ (neighbours' {model.aggregate.name.lower()})·coefficient"
        return [(formula, f"{bias:.2f} + {_sum(x, column)} = {bias + x @ column:.2f}")]
    if model.link == Link.DOT:
        return [("cdRN: CV·RV(c)", f"{_sum(x, column)} = {x @ column:.2f}")]
    norm, scale, most = (1, "2", 2) if model.link == Link.L1 else (2, "√2", np.sqrt(2))
    gaps, distance = _listed(f"{gap:.2f}" for gap in x - column), np.linalg.norm(x - column, norm)
    numbers = f"1 − ‖({', '.join(gaps)})‖ / {scale} = {1 - distance / most:.2f}"
    return [(f"cdRN: 1 − L{norm} distance(CV, RV(c)) / {scale}", numbers)]


def _sum(factors: Floats, values: Floats) -> str:
    terms = (
        f"{round(a, 2) or a:.3g}×" + (f"{b:.2f}" if b >= 0 else f"({b:.2f})")
        for a, b in zip(factors, values, strict=True)
        if a >= 0.005 * factors.max() > 0
    )
    return " + ".join(_listed(terms)) or "0"


def _listed(terms: Iterable[str]) -> list[str]:
    every = list(terms)
    return every if len(every) <= _TERMS_SHOWN else [*every[:_TERMS_SHOWN], "…"]
