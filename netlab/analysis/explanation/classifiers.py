"""The working of each relational classifier, from the neighbours to its estimate."""

from dataclasses import dataclass

import numpy as np

from netlab._basics.arrays import Floats, Ints, shares
from netlab.analysis.explanation.pencil import (
    ONE,
    WRITTEN_OUT,
    ZERO,
    Term,
    absolute,
    at_least_zero,
    at_most_one,
    ln,
    minus,
    number,
    over,
    root,
    squared,
    times,
    total,
)
from netlab.analysis.explanation.sheet import ByClass, Sheet
from netlab.methods.engine.kernels import Aggregate, Link
from netlab.methods.engine.models import Linear, WithEvidence, aggregate_of, inputs
from netlab.methods.estimators import IMPOSSIBLE
from netlab.methods.protocols import RelationalModel

_TWO = number("2")
_SCALED = "Estimate: scaled so that the classes sum to 1"


@dataclass(frozen=True, eq=False)
class Question:
    """What a classifier was asked about one node. Classes are in the order of the task's.

    Attributes:
        weights: of the edges to the neighbours that have an estimate.
        distributions: those neighbours × classes.
        order: the classes in the order to print them, which starts with the predicted one.
    """

    model: RelationalModel
    node: int
    weights: Floats
    distributions: Floats
    order: Ints

    @property
    def class_vector(self) -> Floats:
        return self.weights @ self.distributions

    def answer(self, model: RelationalModel) -> Floats:
        """A model's own probabilities, which are all 0 if it gives no estimate."""
        vector = self.class_vector
        if isinstance(model, Linear):
            vector = self.weights @ model.messages(self.distributions)[:, : len(vector)]
            model = model.for_distributions()
        if aggregate_of(model) in (Aggregate.NORMALISED, Aggregate.MODE):
            vector = shares(vector)
        return shares(model.predict(vector[None], np.array([self.node]))[0])


def estimate(sheet: Sheet, question: Question) -> tuple[str, ByClass] | None:
    """Write the classifier's steps but the last, and return that one's title and formulas.

    Returns None, having written nothing, if the classifier gives no estimate.
    """
    model = question.model
    if not question.answer(model).any():
        return None
    if isinstance(model, Linear) and model.link == Link.SOFTMAX:
        return _from_log_scores(sheet, question, model)

    title, scores = _scores(sheet, question)
    if getattr(model, "evidence", None) is not None:
        scores = sheet.write_by_class(title, scores, sheet.pencil.decimal)
        factors = _content_factors(question)
        scores = {c: times(score, sheet.pencil.size(factors[c])) for c, score in scores.items()}
        title = "Content: × P(c | features) / P(c)"
        return _SCALED, sheet.scaled(sheet.write_by_class(title, scores, sheet.pencil.size))
    if isinstance(model, Linear) and model.link != Link.VOTE:
        return _SCALED, sheet.scaled(sheet.write_by_class(title, scores, sheet.pencil.decimal))
    return title, scores


def _scores(sheet: Sheet, question: Question) -> tuple[str, ByClass]:
    """The title and formulas of scores that are in proportion to probabilities."""
    model = question.model
    if not isinstance(model, Linear):
        _aggregate(sheet, question)
        given = question.answer(model.model if isinstance(model, WithEvidence) else model)
        scores = {c: sheet.pencil.decimal(given[c]) for c in question.order.tolist()}
        return "What the trained classifier answers, which is no short formula", scores
    if model.link == Link.VOTE:
        return "wvRN: Σ w·p(c) / Σ w", _shares_of_weight(sheet, question, question.order)

    vector = _aggregate(sheet, question)
    references = {c: model.matrix[:, c] for c in _possible(question, model)}
    if model.link == Link.DOT:
        title = "cdRN: CV·RV(c), where RV(c) is the typical CV of a known node of c"
        if not np.allclose([reference.sum() for reference in references.values()], 1):
            title += ", scaled to length 1"
        return title, {c: total(_dot(sheet, vector, rv)) for c, rv in references.items()}
    distance = "Σ |CV − RV(c)| / 2" if model.link == Link.L1 else "√(Σ (CV − RV(c))² / 2)"
    title = f"cdRN: 1 − {distance}, where RV(c) is the typical CV of a known node of c"
    return title, {c: _closeness(sheet, vector, rv, model.link) for c, rv in references.items()}


def _from_log_scores(sheet: Sheet, question: Question, model: Linear) -> tuple[str, ByClass]:
    """nBC and logistic regression."""
    pencil = sheet.pencil
    possible = _possible(question, model)
    bias = _bias(question, model)
    if model.likelihood is not None:
        title = "nBC: ln P(c) + Σ w·ln P(neighbour's class | c)"
        terms = _log_likelihoods(sheet, question, model.likelihood)
        terms = {c: [ln(pencil.size(np.exp(bias[c]))), *terms[c]] for c in possible}
    else:
        own = "intercept" if model.waits else "score of its features"
        title = f"Regression: {own} + Σ CV·coefficient"
        vector = _aggregate(sheet, question)
        terms = {
            c: [pencil.decimal(bias[c]), *_dot(sheet, vector, model.matrix[:, c])] for c in possible
        }
    if model.evidence is not None:
        title += " + ln(P(c | features) / P(c))"
        for c in possible:
            terms[c].append(ln(pencil.size(np.exp(model.evidence[question.node, c]))))
    if not all(bias[c] or model.matrix[:, c].any() or model.evidence is not None for c in possible):
        title += ". One class is the baseline, at 0"
    scores = sheet.write_by_class(title, {c: total(terms[c]) for c in possible}, pencil.decimal)
    return "Estimate: exp(score), scaled so that the classes sum to 1", sheet.softmax(scores)


def _log_likelihoods(sheet: Sheet, question: Question, likelihood: Floats) -> dict[int, list[Term]]:
    """For each class, nBC's term for each neighbour."""

    def as_log(value: float) -> Term:
        return ln(sheet.pencil.size(np.exp(value)))

    logs = np.log(question.distributions @ likelihood)
    return {
        c: sheet.pencil.products(question.weights, logs[:, c], as_log)
        for c in range(len(likelihood))
    }


def _aggregate(sheet: Sheet, question: Question) -> ByClass:
    """Write the class vector as the model sees it, for the classes that are in it."""
    pencil = sheet.pencil
    kind = aggregate_of(question.model)
    vector = question.class_vector
    present = np.argsort(-vector, kind="stable")[: np.count_nonzero(vector)]
    if not len(present):
        return {}
    if kind == Aggregate.COUNT:
        counts = {c: _vote(sheet, question, c) for c in present.tolist()}
        return sheet.write_by_class("CV, the neighbours' classes: Σ w·p", counts, pencil.size)
    if kind == Aggregate.EXISTS:
        found = {c: at_most_one(_vote(sheet, question, c)) for c in present.tolist()}
        title = "CV, whether a neighbour has the class: Σ p, and at most 1"
        return sheet.write_by_class(title, found, pencil.decimal)

    fractions = _shares_of_weight(sheet, question, present)
    if kind == Aggregate.NORMALISED:
        title = "CV, the neighbours' classes: Σ w·p / Σ w"
        return sheet.write_by_class(title, fractions, pencil.decimal)
    sheet.write_by_class("The neighbours' classes: Σ w·p / Σ w", fractions, pencil.decimal)
    mode = int(inputs(vector[None], kind, None, np.array([question.node])).argmax())
    title = "CV: 1 for the commonest, and 0 for the others"
    return sheet.write_by_class(title, {mode: ONE}, pencil.decimal)


def _shares_of_weight(sheet: Sheet, question: Question, classes: Ints) -> ByClass:
    """Write Σ w, and return the formulas of Σ w·p / Σ w."""
    pencil = sheet.pencil
    weights = question.weights
    terms = [*map(pencil.size, weights[:WRITTEN_OUT]), pencil.rest(weights[WRITTEN_OUT:].sum())]
    whole = sheet.write("Σ w, the weight that votes", total(terms), pencil.total_size)
    return {c: over(_vote(sheet, question, c), whole) for c in classes.tolist()}


def _vote(sheet: Sheet, question: Question, c: int) -> Term:
    pencil = sheet.pencil
    return total(pencil.products(question.weights, question.distributions[:, c], pencil.decimal))


def _dot(sheet: Sheet, vector: ByClass, column: Floats) -> list[Term]:
    pencil = sheet.pencil
    return pencil.shortened([times(x, pencil.decimal(column[b])) for b, x in vector.items()])


def _closeness(sheet: Sheet, vector: ByClass, reference: Floats, link: Link) -> Term:
    """1 − the distance between the two, as a share of the largest that it can be."""
    pencil = sheet.pencil
    classes = dict.fromkeys([*vector, *np.flatnonzero(reference).tolist()])
    gaps = [minus(vector.get(b, ZERO), pencil.decimal(reference[b])) for b in classes]
    sizes = [absolute(gap) if link == Link.L1 else squared(gap) for gap in gaps]
    half = over(total(pencil.shortened(sizes)), _TWO)
    return at_least_zero(minus(ONE, half if link == Link.L1 else root(half)))


def _content_factors(question: Question) -> Floats:
    """P(c | features) / P(c). The kernels put a floor under those that are tiny."""
    model = question.model
    assert isinstance(model, Linear | WithEvidence)
    assert model.evidence is not None
    factors = np.exp(model.evidence[question.node])
    if isinstance(model, WithEvidence):
        return factors
    relative = model.scorer(np.array([question.node])).bias[0, : len(factors)].astype(float)
    return relative * factors[relative.argmax()] / relative.max()


def _bias(question: Question, model: Linear) -> Floats:
    return model.bias[question.node] if model.bias.ndim == 2 else model.bias


def _possible(question: Question, model: Linear) -> list[int]:
    """The classes that the model had an example of, in the order to print them."""
    bias = _bias(question, model)
    return [c for c in question.order.tolist() if bias[c] > IMPOSSIBLE / 2]
