"""The working of a score that is a sum of named parts: a blend's experts, or a node's features."""

from typing import NamedTuple

import numpy as np

from netlab._basics.arrays import Floats
from netlab.analysis.explanation.pencil import WRITTEN_OUT, Pencil, Term, total
from netlab.analysis.explanation.sheet import Sheet
from netlab.experiment.result import Result
from netlab.graph.task import Task
from netlab.methods.harmonic import MassNormalised


class Parts(NamedTuple):
    """What the score of a node's class c is made of.

    Attributes:
        kind: ``"expert"`` or ``"feature"``.
        values: each one's part, the largest in size first.
        c: the class, as a position in the task's classes.
        scores: that of every class, as the method computed it.
        tempered: the probability of c, if the method changed the one that the scores give.
    """

    kind: str
    values: dict[str, float]
    c: int
    scores: Floats
    tempered: float | None

    def printed(self, pencil: Pencil) -> list[tuple[str, Term]]:
        """The largest parts, and then the others as one. The list and the formula both use these."""
        parts = [(name, value) for name, value in self.values.items() if value]
        terms = [(name, pencil.decimal(value)) for name, value in parts[:WRITTEN_OUT]]
        if others := [value for _, value in parts[WRITTEN_OUT:]]:
            rest = pencil.decimal(sum(others))
            terms.append((f"{len(others):,} more", Term(f"[{rest.text}]", rest.value)))
        return [(name, term) for name, term in terms if term.value]


def parts_of(result: Result, task: Task, node: int) -> Parts | None:
    """After class mass normalisation there are none, as they may be those of another class."""
    if isinstance(result.method, MassNormalised):
        return None
    c = int(np.argmax(task.positions == result.codes[node]))
    if reliance := result.estimate.reliance:
        values = {name: float(part[node]) for name, part in reliance.support.items()}
        confidence = float(result.confidence[node])
        return Parts("expert", _by_size(values), c, reliance.scores[node], confidence)
    if (fitted := result.estimate.feature_weights) and task.features:
        own = task.features.scaled[[node]]
        terms = np.vstack([fitted.intercepts, own.data[:, None] * fitted.weights[own.indices]])
        # A shift of all classes changes no probability. This one makes 0 the neutral part.
        terms -= terms.mean(axis=1, keepdims=True)
        names = ["(intercept)", *(task.features.names[column] for column in own.indices)]
        values = {}
        for name, part in zip(names, terms[:, c].tolist(), strict=True):
            values[name] = values.get(name, 0) + part  # Two features may have one name.
        return Parts("feature", _by_size(values), c, terms.sum(axis=0), None)
    return None


def _by_size(values: dict[str, float]) -> dict[str, float]:
    return dict(sorted(values.items(), key=lambda part: -abs(part[1])))


def write_parts(sheet: Sheet, parts: Parts) -> None:
    """Add up the parts, and set their sum against the other classes' scores."""
    decimal = sheet.pencil.decimal
    c = parts.c
    terms = [term for _, term in parts.printed(sheet.pencil)]
    score = sheet.write(f"Score of c: the sum of the {parts.kind}s' parts", total(terms), decimal)

    order = np.argsort(-parts.scores, kind="stable").tolist()
    others = {other: decimal(float(parts.scores[other])) for other in order if other != c}
    others = sheet.write_by_class("The other classes' scores, summed likewise", others, decimal)
    title = "Estimate: exp(score), scaled so that the classes sum to 1"
    estimate = sheet.write(title, sheet.softmax({c: score} | others)[c], decimal)
    sheet.checks.append(estimate.value)
    if parts.tempered is not None:
        title = "After tempering by how the blend did on hidden labels, which is no short formula"
        sheet.write(title, decimal(parts.tempered), decimal)
