"""``trees``: the boosted trees of ``auto``, as a method of their own."""

import scipy
from numpy.random import Generator

from netlab._basics import limits
from netlab.graph.task import Task
from netlab.methods.auto.columns import Columns
from netlab.methods.auto.ordering import in_canonical_order
from netlab.methods.auto.reliance import informed_nodes, reliance_of
from netlab.methods.auto.rounds import TREES, Round, as_expert
from netlab.methods.auto.trees import MOST_CLASSES, Trees
from netlab.methods.auto.views import Views
from netlab.methods.protocols import Beliefs, Estimate, Watcher


class BoostedTrees:
    """Trees on a node's features, its neighbours' features and labels, and its position.

    There is no collective inference: a label is seen from two links away at most.
    """

    reads_features = True

    def run(self, task: Task, rng: Generator, watch: Watcher) -> Estimate:
        limits.require_at_most(len(task.classes), MOST_CLASSES, "classes for boosted trees")
        return in_canonical_order(_predict, task, rng, watch)


def _predict(task: Task, rng: Generator, watch: Watcher) -> Estimate:
    trees = Trees(Views.whole(task), Columns.of(task, rng), rng)
    probabilities = scipy.special.softmax(trees.scores, axis=2)
    nodes = task.unknown(informed_nodes(task, by_position=True))
    beliefs = Beliefs(nodes, probabilities[nodes, 0])

    only = Round([as_expert(trees)], {TREES: 1}, trees.scores, probabilities)
    totals = {name: float(layer.sum()) for name, layer in task.layers.items() if layer.nnz}
    shares = {name: total / sum(totals.values()) for name, total in totals.items()}
    reliance = reliance_of(only, beliefs, trees, shares, dict.fromkeys(totals, 1))
    return Estimate(beliefs, reliance=reliance)
