"""The class shares to expect among the unknown nodes, when the labelled ones are not typical."""

import numpy as np
import scipy

from netlab._basics.arrays import Floats, Ints, shares
from netlab.evaluation.typicality import Typicality, clear_separation
from netlab.graph.task import Task
from netlab.homophily.edge_scores import edge_scores
from netlab.methods.estimators import logistic_regression

_MOST_EVENING = 0.75
"""How far the shares are evened out, on a log scale, if classes cluster and the kinds do not overlap."""

_STRONG = 0.5
"""The separation from which a trend is carried on. A weaker one is seldom the same further out."""


def expected_shares(task: Task, typicality: Typicality, far: float) -> Floats:
    """Start from the labelled nodes that are most like the others, and allow for what those miss.

    Where classes cluster in the graph, the labelled part may have missed most of a class. So the
    shares are evened out: the more, the less the two kinds of node overlap, and the more of the
    unknown ones are ``far``.
    """
    # The known nodes of a crawl are mostly of one class, which makes their assortativity look low.
    clustering = np.clip(3 * (edge_scores(task).a_n or 0), 0, 1)
    kept = (1 - _MOST_EVENING * clustering * typicality.separation) * (1 - clustering * far)
    return shares(_following_trends(task, typicality) ** kept)


def _following_trends(task: Task, typicality: Typicality) -> Floats:
    """If the class changes strongly with degree or features, carry that on outside the labelled range."""
    labels = task.labels[task.known]
    unknown = task.to_predict
    outside = typicality.outside & unknown
    traits = [
        trait / trait.std()
        for trait in (np.log1p(np.diff(task.adjacency.indptr)), typicality.lean)
        if _sets_class_apart(trait[task.known], labels)
    ]
    if not traits or not outside.any():
        return typicality.shares
    inputs = np.column_stack(traits)
    weights, bias = logistic_regression(inputs[task.known], labels, len(task.classes), c=1)
    trend = scipy.special.softmax(inputs[outside] @ weights + bias, axis=1).mean(axis=0)
    inside = 1 - outside.sum() / unknown.sum()
    # A trend may not go on as it began, so the matched shares always keep a part.
    return np.average([typicality.shares, trend], axis=0, weights=[inside + 0.25, 1 - inside])


def _sets_class_apart(trait: Floats, labels: Ints) -> bool:
    """Whether a trait tells the largest class from the others."""
    return bool(labels.any()) and clear_separation(trait[labels == 0], trait[labels > 0]) >= _STRONG
