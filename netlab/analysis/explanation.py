"""Why a node got its label: its neighbours' votes, and the classifier's formula in numbers."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pandas as pd

from netlab._basics.arrays import Floats, Ints, shares
from netlab.experiment.result import Result
from netlab.graph.labels import UNKNOWN
from netlab.graph.task import Task
from netlab.methods.engine.kernels import Aggregate, Link
from netlab.methods.engine.models import Linear, aggregate_of, inputs
from netlab.methods.protocols import LastStep, Reliance
from netlab.methods.selection.selected import reduced
from netlab.methods.snapshot import snapshot

_TERMS_SHOWN = 6

Step: TypeAlias = tuple[str, str]
"""What is computed, and the same with its numbers."""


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
    steps: tuple[Step, ...]
    experts: dict[str, float]
    edge_types: dict[str, float]


def explain(result: Result, node: int) -> Explanation:
    """Repeat the last step of inference for one node."""
    estimate = result.estimate
    task = result.trial.task
    if estimate.selection:
        task = reduced(task, estimate.selection)
    edges = slice(*task.adjacency.indptr[node : node + 2])
    others = task.adjacency.indices[edges].astype(np.int64)
    weights = task.adjacency.data[edges]
    if aggregate_of(estimate.model) == Aggregate.EXISTS:
        weights = np.ones_like(weights)
    distributions, codes = _state_at_last_step(result, task, others)

    p_predicted = distributions[:, result.codes[node]]
    order = np.lexsort((-weights, -weights * p_predicted))
    columns = {
        "node": others,
        "weight": weights,
        "code": codes,
        "known": result.known[others],
        "p": p_predicted,
    }
    neighbours = pd.DataFrame(columns).iloc[order]

    inferred = not (result.known[node] or result.no_evidence[node])
    steps: list[Step] = []
    if inferred and estimate.last_step:
        in_task_order = distributions[order][:, task.positions]
        steps = _steps(result, estimate.last_step, node, weights[order], in_task_order)
    experts: dict[str, float] = {}
    edge_types: dict[str, float] = {}
    if inferred and (reliance := estimate.reliance):
        experts = dict(zip(reliance.experts, reliance.support[node].tolist(), strict=True))
        edge_types = _edge_type_shares(task, reliance, node)
    return Explanation(neighbours, weights @ distributions, tuple(steps), experts, edge_types)


def _state_at_last_step(result: Result, task: Task, nodes: Ints) -> tuple[Floats, Ints]:
    """These nodes' class distributions and classes, as the last step of inference saw them."""
    estimate = result.estimate
    beliefs = estimate.last_step.inputs if estimate.last_step else estimate.beliefs
    distributions, codes, informed = snapshot(task, beliefs, nodes, len(result.classes))
    if beliefs.labels is not None:  # Neighbours saw each other's labels, not their probabilities.
        distributions = (codes[:, None] == np.arange(len(result.classes))).astype(float)
    distributions[~informed] = 0
    return distributions, np.where(informed, codes, UNKNOWN)


def _edge_type_shares(task: Task, reliance: Reliance, node: int) -> dict[str, float]:
    factors = reliance.edge_factors
    weights = [factor * task.layers[name][[node]].sum() for name, factor in factors.items()]
    return dict(zip(factors, shares(np.array(weights)).tolist(), strict=True))


def _steps(
    result: Result, last: LastStep, node: int, weights: Floats, distributions: Floats
) -> list[Step]:
    """From the neighbours' distributions to the node's probability of its predicted class c."""
    model = result.estimate.model
    assert model is not None
    c = int(np.flatnonzero(result.trial.task.positions == result.codes[node])[0])
    vector = weights @ distributions
    steps = []
    if isinstance(model, Linear):
        if vector.any() or not model.waits:
            steps.append(_classifier_step(model, node, c, weights, distributions))
        vector = weights @ model.messages(distributions)[:, : len(vector)]
        model = model.for_distributions()
    if aggregate_of(model) in (Aggregate.NORMALISED, Aggregate.MODE):
        vector = shares(vector)
    probabilities = model.predict(vector[None], np.array([node]))[0]
    if not probabilities.any():
        start = f"{result.confidence[node]:.2f}"
        return [("The neighbours give no estimate, so its start stands", start)]

    evidence = getattr(model, "evidence", None)
    if evidence is not None:
        steps.append(("Content: × P(c | features) / P(c)", f"× {np.exp(evidence[node, c]):.3g}"))
    plain_vote = isinstance(model, Linear) and model.link == Link.VOTE and evidence is None
    if not plain_vote:
        steps.append(("Estimate, with the classes scaled to sum 1", f"{probabilities[c]:.2f}"))
    return steps + _inference_steps(result, last, node, probabilities[c])


def _inference_steps(result: Result, last: LastStep, node: int, estimate: float) -> list[Step]:
    """What inference made of the classifier's estimate: sampling, damping or rescaling."""
    state = snapshot(result.trial.task, last.inputs, np.array([node]), len(result.classes))
    old = state.probabilities[0, result.codes[node]]
    beta = last.beta
    steps = []
    if beta is None:
        steps.append(("That is with the neighbours' average labels. Samples of c", f"{old:.0%}"))
    elif beta < 1 and state.informed[0]:
        new = beta * estimate + (1 - beta) * old
        numbers = f"{beta:.2f}×{estimate:.2f} + {1 - beta:.2f}×{old:.2f} = {new:.2f}"
        steps.append(("Damping: β·estimate + (1 − β)·old", numbers))
    if last.rescaled:
        steps.append(("After class mass normalisation", f"{result.confidence[node]:.2f}"))
    return steps


def _classifier_step(
    model: Linear, node: int, c: int, weights: Floats, distributions: Floats
) -> Step:
    """The relational classifier's score for class c."""
    vector = weights @ distributions
    bias = model.bias[node, c] if model.bias.ndim == 2 else model.bias[c]
    if model.link == Link.VOTE:
        quotient = f"({_sum(weights, distributions[:, c])}) / {vector.sum():.3g}"
        return "wvRN: Σ w·p(c) / Σ w", f"{quotient} = {vector[c] / vector.sum():.2f}"
    if model.likelihood is not None:
        logs = model.messages(distributions)[:, c]
        numbers = f"{bias:.2f} + {_sum(weights, logs)} = {bias + weights @ logs:.2f}"
        return "nBC: log P(c) + Σ w·log P(neighbour's class | c)", numbers

    aggregate = inputs(vector[None], model.aggregate, None, np.array([node]))[0]
    largest_first = np.argsort(-aggregate, kind="stable")
    x = aggregate[largest_first]
    column = model.matrix[largest_first, c]
    if model.link == Link.SOFTMAX:
        own = "intercept" if model.waits else "score of its features"
        formula = f"Log odds: {own} + Σ (neighbours' {model.aggregate.name.lower()})·coefficient"
        return formula, f"{bias:.2f} + {_sum(x, column)} = {bias + x @ column:.2f}"
    if model.link == Link.DOT:
        return "cdRN: CV·RV(c)", f"{_sum(x, column)} = {x @ column:.2f}"
    return _distance_step(x - column, norm=1 if model.link == Link.L1 else 2)


def _distance_step(gaps: Floats, norm: int) -> Step:
    """cdRN's similarity by the L1 or L2 distance, which is at most 2 or √2."""
    most = "2" if norm == 1 else "√2"
    similarity = 1 - np.linalg.norm(gaps, norm) / 2 ** (1 / norm)
    listed = ", ".join(_first_few(f"{gap:.2f}" for gap in gaps))
    formula = f"cdRN: 1 − L{norm} distance(CV, RV(c)) / {most}"
    return formula, f"1 − ‖({listed})‖ / {most} = {similarity:.2f}"


def _sum(factors: Floats, values: Floats) -> str:
    """The sum of the products, written out, without the terms whose factor is negligible."""
    terms = (
        f"{round(a, 2) or a:.3g}×" + (f"{b:.2f}" if b >= 0 else f"({b:.2f})")
        for a, b in zip(factors, values, strict=True)
        if a >= 0.005 * factors.max() > 0
    )
    return " + ".join(_first_few(terms)) or "0"


def _first_few(terms: Iterable[str]) -> list[str]:
    every = list(terms)
    return every if len(every) <= _TERMS_SHOWN else [*every[:_TERMS_SHOWN], "…"]
