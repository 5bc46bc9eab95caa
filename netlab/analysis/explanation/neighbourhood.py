"""A node's neighbours, as they were when the node got its last estimate."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from netlab._basics.arrays import Floats, Ints, Mask
from netlab.experiment.result import Result
from netlab.experiment.trial import Stream
from netlab.graph.labels import UNKNOWN
from netlab.graph.task import Task
from netlab.methods.collective import run
from netlab.methods.engine.kernels import Aggregate
from netlab.methods.engine.models import aggregate_of
from netlab.methods.protocols import Beliefs
from netlab.methods.snapshot import snapshot

_EARLIER_LABELS: WeakKeyDictionary[Result, Ints] = WeakKeyDictionary()


class Neighbourhood(NamedTuple):
    """The neighbours of one node, those that give most to its class first.

    Attributes:
        nodes: their positions in the network.
        weights: the weights of its edges to them, as the classifier took them.
        distributions: neighbours × the network's classes, all 0 for one with no estimate.
        codes: each one's class, or UNKNOWN if it has no estimate. Those come last.
    """

    nodes: Ints
    weights: Floats
    distributions: Floats
    codes: Ints

    @property
    def voting(self) -> Mask:
        """The neighbours that have an estimate. The classifier ignores the others."""
        return self.codes != UNKNOWN


def neighbourhood(result: Result, task: Task, node: int) -> Neighbourhood:
    """``task`` is the one that the method ran on, after any selection. One that ignores links saw none."""
    edges = slice(*task.adjacency.indptr[node : node + 2])
    if not result.estimate.reads_links:
        edges = slice(0)
    others = task.adjacency.indices[edges].astype(np.int64)
    weights = task.adjacency.data[edges]
    if aggregate_of(result.estimate.model) == Aggregate.EXISTS:
        weights = np.ones_like(weights)

    classes = len(result.classes)
    beliefs = _seen_by(result, node)
    distributions, codes, informed = snapshot(task, beliefs, others, classes)
    if beliefs.labels is not None:  # Neighbours saw each other's labels, not their probabilities.
        labelled = np.isin(others, beliefs.nodes[beliefs.labels != UNKNOWN])
        informed = labelled | result.known[others]
        distributions = (codes[:, None] == np.arange(classes)).astype(float)
    distributions[~informed] = 0
    codes = np.where(informed, codes, UNKNOWN)

    votes = weights * distributions[:, result.codes[node]]
    order = np.lexsort((-weights, -votes, ~informed))
    return Neighbourhood(others[order], weights[order], distributions[order], codes[order])


def _seen_by(result: Result, node: int) -> Beliefs:
    """What the node's last estimate was computed from.

    If labels still changed in the last sweep of iterative classification, the nodes whose turn came
    after this one's had their labels of the sweep before.
    """
    last = result.estimate.last_step
    if last is None:
        return result.estimate.beliefs
    beliefs = last.inputs
    if beliefs.labels is None or result.converged or node not in beliefs.nodes:
        return beliefs
    turn = int(np.argmax(beliefs.nodes == node))
    earlier = _earlier_labels(result, beliefs.labels)
    return beliefs._replace(labels=np.concatenate([beliefs.labels[:turn], earlier[turn:]]))


def _earlier_labels(result: Result, final: Ints) -> Ints:
    """The labels before the last sweep. The seed fixes the run, so it is repeated to see them."""
    earlier = final.copy()

    def watch(step: int, most: int, beliefs: Beliefs) -> None:
        if step == result.iterations - 1 and beliefs.labels is not None:
            earlier[:] = beliefs.labels

    if result not in _EARLIER_LABELS:
        trial = result.trial
        run(result.method, trial.task, Stream.METHOD.generator(trial.settings), watch)
        _EARLIER_LABELS[result] = earlier
    return _EARLIER_LABELS[result]
