"""``trees``: the boosted trees of ``auto``, as a method of their own."""

from dataclasses import replace

from numpy.random import Generator

from netlab._basics import limits
from netlab.graph.task import Task
from netlab.methods.auto.columns import Columns
from netlab.methods.auto.ordering import in_canonical_order
from netlab.methods.auto.reliance import informed_nodes, reliance_of
from netlab.methods.auto.rounds import Round, as_expert, fitted_weights
from netlab.methods.auto.trees import MOST_CLASSES, trees_for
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
    columns = Columns.of(task, rng)
    # Where there are two sets of trees, one fold is enough to weigh them.
    views = Views.with_one_fold(task, rng) if columns and columns.are_a_table else Views.whole(task)
    trees = trees_for(views, columns, rng)
    experts = [replace(as_expert(each), start=1 / len(trees)) for each in trees.values()]
    weights = fitted_weights(views, experts) if len(trees) > 1 else dict.fromkeys(trees, 1.0)
    only = Round.of(experts, weights)
    nodes = task.unknown(informed_nodes(task, only.weights))
    beliefs = Beliefs(nodes, only.estimates[nodes, 0])

    totals = {name: float(layer.sum()) for name, layer in task.layers.items() if layer.nnz}
    shares = {name: total / sum(totals.values()) for name, total in totals.items()}
    reliance = reliance_of(only, beliefs, trees, shares, dict.fromkeys(totals, 1))
    return Estimate(beliefs, reliance=reliance)
