"""How far each test node pulls a score from its mean, which shows how much the score owes to chance.

These are the scores' influence functions. The squares of the pulls add up to a score's variance over
other samples of nodes.
"""

import numpy as np

from netlab._basics.arrays import Floats, Ints, Mask
from netlab.evaluation.metrics import confusion, minorities


def pulls(truth: Ints, predicted: Ints, probabilities: Floats) -> dict[str, Floats]:
    """Each node's pull on each of the ``Scores`` but the accuracy. They are of two classes or more."""
    counts = confusion(truth, predicted, probabilities.shape[1])
    actual, involved = counts.sum(axis=1), counts.sum(axis=1) + counts.sum(axis=0)
    present = np.flatnonzero(actual)
    recall = np.diag(counts) / actual.clip(1)
    f1 = 2 * np.diag(counts) / involved.clip(1)
    right = truth == predicted
    misguessed = truth != actual.argmax()
    errors_left = (~right).sum() / misguessed.sum()

    sought = minorities(truth)
    on_auc, on_precision = np.zeros((2, len(truth)))
    for code in present:
        _, level = np.unique(-probabilities[:, code], return_inverse=True)
        on_auc += _on_auc(level, truth == code)
        if code in sought:
            on_precision += _on_average_precision(level, truth == code)
    on_f1 = sum((right - f1[each]) / involved[each] for each in (truth, predicted))
    return {
        "error_reduction": (errors_left * misguessed - ~right) / misguessed.sum(),
        "balanced_accuracy": (right - recall[truth]) / actual[truth] / len(present),
        "macro_f1": np.asarray(on_f1) / np.count_nonzero(involved),
        "auc": on_auc / len(present),
        "average_precision": on_precision / len(sought),
    }


def _on_auc(level: Ints, member: Mask) -> Floats:
    """``level`` is each node's place among the distinct scores, from the highest."""
    members, others = (np.bincount(level, side) / side.sum() for side in (member, ~member))
    outranking = 1 - np.cumsum(others) + others / 2
    outranked = np.cumsum(members) - members / 2
    area = members @ outranking
    return np.where(
        member,
        (outranking[level] - area) / member.sum(),
        (outranked[level] - area) / (~member).sum(),
    )


def _on_average_precision(level: Ints, member: Mask) -> Floats:
    """A node changes the precision at every member below it, and a member also adds its own."""
    members = np.bincount(level, member)
    depth = np.cumsum(np.bincount(level))
    precision = np.cumsum(members) / depth
    mean = members @ precision / member.sum()

    def from_here_down(values: Floats) -> Floats:
        return np.cumsum((members * values / depth)[::-1])[::-1]

    as_member = precision - mean + from_here_down(1 - precision)
    return np.where(member, as_member[level], -from_here_down(precision)[level]) / member.sum()
