"""From a classifier's estimate to the probability that a node was given."""

import numpy as np

from netlab._basics.arrays import Floats, shares
from netlab.analysis.explanation import classifiers
from netlab.analysis.explanation.classifiers import Question
from netlab.analysis.explanation.neighbourhood import Neighbourhood
from netlab.analysis.explanation.pencil import ZERO, over, times, total
from netlab.analysis.explanation.sheet import ByClass, Sheet
from netlab.experiment.result import Result
from netlab.methods.protocols import LastStep


def write_inference(sheet: Sheet, result: Result, node: int, around: Neighbourhood) -> None:
    """Repeat the last step of inference for one node."""
    last = result.estimate.last_step
    assert last is not None
    question = _question(result, node, around)
    order = question.order
    # Class mass normalisation needs every class. Otherwise the predicted one is enough.
    wanted = order.tolist() if last.rescaled else [int(order[0])]
    old = _scores_before(last, node, len(order))
    pencil = sheet.pencil

    def write(title: str, formulas: ByClass) -> ByClass:
        chosen = {c: formulas.get(c, ZERO) for c in wanted}
        answers = sheet.write_by_class(title, chosen, pencil.decimal)
        sheet.checks.append(answers[wanted[0]].value)
        return answers

    estimate = classifiers.estimate(sheet, question)
    exact = question.answer(question.model)
    if estimate:
        probabilities = write(*estimate)
    if last.beta is None:
        draws = pencil.size(old.sum())
        counted = {c: over(pencil.size(old[c]), draws) for c in wanted}
        probabilities = write("Gibbs sampling: draws of the class / all draws", counted)
        exact = shares(old)
    elif not estimate:
        kept = {c: pencil.decimal(shares(old)[c]) for c in wanted}
        probabilities = write("The classifier gives no estimate, so the earlier one stands", kept)
        exact = shares(old)
    elif last.beta < 1 and old.any():
        damped = _damped(sheet, last.beta, probabilities, shares(old))
        probabilities = write("Damping: β·estimate + (1 − β)·its estimate before", damped)
        exact = last.beta * exact + (1 - last.beta) * shares(old)
    if last.rescaled:
        final = result.probabilities[node, result.trial.task.positions]
        _write_normalisation(sheet, probabilities, exact, final)


def _question(result: Result, node: int, around: Neighbourhood) -> Question:
    model = result.estimate.model
    assert model is not None
    positions = result.trial.task.positions
    order = np.lexsort((-result.probabilities[node, positions], positions != result.codes[node]))
    distributions = around.distributions[around.voting][:, positions]
    return Question(model, node, around.weights[around.voting], distributions, order)


def _scores_before(last: LastStep, node: int, classes: int) -> Floats:
    """The node's own row among the last step's inputs. For sampling, that is its count of draws."""
    rows = last.inputs.scores[last.inputs.nodes == node, :classes]
    return rows.sum(axis=0, dtype=float)


def _damped(sheet: Sheet, beta: float, estimates: ByClass, old: Floats) -> ByClass:
    pencil = sheet.pencil
    new_share = pencil.decimal(beta)
    old_share = pencil.decimal(1 - new_share.value)
    return {
        c: total([times(new_share, estimate), times(old_share, pencil.decimal(old[c]))])
        for c, estimate in estimates.items()
    }


def _write_normalisation(sheet: Sheet, rounded: ByClass, before: Floats, after: Floats) -> None:
    """Every node's probabilities were multiplied by the same factors, so any node's give them."""
    pencil = sheet.pencil
    predicted = next(iter(rounded))
    factors = np.divide(after, before, out=np.zeros_like(after), where=before > 0)
    factors /= factors[predicted] or 1
    products = {c: times(p, pencil.size(factors[c])) for c, p in rounded.items()}
    title = "Class mass normalisation: × a factor for each class, scaled to sum 1"
    sheet.write_by_class(title, {predicted: sheet.scaled(products)[predicted]}, pencil.decimal)
