"""Rank columns by what they say about the labels. Ties go to the earlier column.

Each selector takes examples × columns, the examples' labels and a count, and returns at most that
many columns, best first. A smaller count gives the start of the same list.
"""

import warnings
from collections.abc import Callable
from functools import partial

import numpy as np

from netlab._basics import limits
from netlab._basics.arrays import Ints, Sparse, compact
from netlab._basics.importing import IMPORTING
from netlab.methods.selection.information import Variables

MOST_COMPARISONS = 10**12
"""Columns × those to pick × examples, for mRMR and FCBF. It is about a minute of work."""

_RFE_KEPT = 0.8


def mrmr(values: Sparse, labels: Ints, count: int, *, quotient: bool = False) -> Ints:
    """Minimum redundancy, maximum relevance (Peng, Long and Ding 2005).

    Each pick is the column x with the highest I(x; class) − mean I(x; s), where s runs over the
    columns already picked. With ``quotient``, the first term is divided by the second.
    """
    columns, classes = _variables(values, labels, count)
    relevance = columns.information(classes)
    redundancy = np.zeros(len(columns))
    scores = relevance
    picked = []
    for size in range(1, count + 1):
        picked.append(int(scores.argmax()))
        redundancy += columns.information(columns, picked[-1])
        mean = redundancy / size
        scores = relevance / (mean + 1e-4) if quotient else relevance - mean
        scores = scores.round(10)  # So that rounding errors do not break ties.
        scores[picked] = -np.inf
    return np.array(picked)


def fcbf(values: Sparse, labels: Ints, count: int) -> Ints:
    """The fast correlation-based filter (Yu and Liu 2003), which may keep fewer than ``count``.

    In order of symmetrical uncertainty with the class, each column that is left removes those that
    are more like it than they are like the class.
    """
    columns, classes = _variables(values, labels, count)
    relevance = columns.symmetrical_uncertainty(classes)
    waiting = np.argsort(-relevance, kind="stable")
    picked: list[int] = []
    while len(waiting) and len(picked) < count:
        best, rest = waiting[0], waiting[1:]
        picked.append(best)
        likeness = columns.symmetrical_uncertainty(columns, best)
        waiting = rest[likeness[rest] < relevance[rest]]
    return np.array(picked)


def svm_rfe(values: Sparse, labels: Ints, count: int) -> Ints:
    """Recursive elimination (Guyon et al. 2002): drop the fifth that a linear SVM weighs least."""
    with IMPORTING:  # scikit-learn is slow to import, and most methods do without it.
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.svm import LinearSVC

    ranking = np.arange(values.shape[1])
    kept = values.shape[1]
    while kept > 1 and np.ptp(labels) > 0:
        columns = np.sort(ranking[:kept])
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            model = LinearSVC(C=0.01, dual=True, tol=0.01, random_state=0)
            weights = model.fit(compact(values[:, columns]), labels).coef_
        ranking[:kept] = columns[np.argsort(-(weights**2).sum(axis=0), kind="stable")]
        kept = int(kept * _RFE_KEPT)
    return ranking[:count]


SELECTORS: dict[str, Callable[[Sparse, Ints, int], Ints]] = {
    "mrmr": mrmr,
    "mrmr-quotient": partial(mrmr, quotient=True),
    "fcbf": fcbf,
    "svm-rfe": svm_rfe,
}


def _variables(values: Sparse, labels: Ints, count: int) -> tuple[Variables, Variables]:
    """The columns and the class as discrete variables, unless the job is too large."""
    examples, width = values.shape
    limits.require_at_most(
        width * count * max(examples, 2000), MOST_COMPARISONS, "comparisons in mRMR or FCBF"
    )
    limits.require_memory(examples * (2 * width + 8192), "Selection")
    return Variables.of_columns(values), Variables.of_states(labels[None], int(labels.max()) + 1)
