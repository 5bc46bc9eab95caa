"""Results in plain sentences, for the pages and the command line alike."""

from netlab.errors import counted
from netlab.methods import names
from netlab.result import Result


def outcome(result: Result) -> str:
    """How many labels were known, and how well the hidden ones were predicted."""
    method, known = names.title(result.trial.settings.method), int(result.known.sum())
    start, unknown = f"From {counted(known, 'known label')}, {method}", len(result.known) - known
    if scores := result.scores:
        return (
            f"{start} gets {scores.accuracy:.1%} of the {scores.tested:,} hidden ones right. "
            f"The base rate, from guessing the largest class, is {scores.base_rate:.1%}."
        )
    if unknown:
        return f"{start} predicts the {counted(unknown, 'node')} without one."
    return "Every label is known, so there is nothing to predict. Lower the ratio to hide some."


def caveats(result: Result) -> list[str]:
    """What else a reader of the outcome should know."""
    iterations = counted(result.iterations, "iteration")
    sentences = []
    if result.iterations > 1:
        sentences.append(
            f"{'Converged within' if result.converged else 'Not yet converged after'} {iterations}"
        )
    if blank := int(result.no_evidence.sum()):
        sentences.append(f"{counted(blank, 'node')} had no evidence and got the class prior")
    return [*sentences, *result.remarks]
