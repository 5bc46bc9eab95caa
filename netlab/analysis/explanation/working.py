"""From a classifier's estimate, or a blend's experts, to the probability that a node was given."""

import numpy as np

from netlab._basics.arrays import Floats, shares
from netlab.analysis.explanation import classifiers
from netlab.analysis.explanation.classifiers import Question
from netlab.analysis.explanation.neighbourhood import Neighbourhood
from netlab.analysis.explanation.pencil import ONE, ZERO, exp, minus, over, times, total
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


def write_blend(sheet: Sheet, result: Result, node: int, parts: Floats) -> None:
    """Add up the experts' parts, and set their sum against the other classes'."""
    pencil = sheet.pencil
    terms = pencil.shortened([pencil.decimal(part) for part in parts])
    score = sheet.write("Score of c: the sum of the experts' parts", total(terms), pencil.decimal)

    others = np.delete(result.probabilities[node], result.codes[node]).sum()
    log_odds = np.log(result.confidence[node] / max(others, np.finfo(np.float32).tiny))
    against = pencil.decimal(parts.sum() - log_odds)
    title = "The other classes together: ln Σ exp(score)"
    against = sheet.write(title, against, pencil.decimal)
    probability = over(ONE, total([ONE, exp(minus(against, score))]))
    sheet.write("Estimate: 1 / (1 + exp(theirs − c's))", probability, pencil.decimal)
