"""Run a method so that its answer does not depend on the order of the rows."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from netlab._basics.arrays import Ints
from netlab._basics.blas import ONE_THREAD
from netlab.evaluation.outlook import Outlook
from netlab.graph.canonical import canonical_order, reordered
from netlab.graph.task import Task
from netlab.methods.protocols import Beliefs, Estimate, Reliance, Watcher


def in_canonical_order(
    run: Callable[[Task, Generator, Watcher], Estimate], task: Task, rng: Generator, watch: Watcher
) -> Estimate:
    """Its folds, its samples and the order of its sums are then those of the network itself."""
    order = canonical_order(task)
    places = np.argsort(order)

    def restored(beliefs: Beliefs) -> Beliefs:
        return beliefs._replace(nodes=order[beliefs.nodes])

    with ONE_THREAD:
        estimate = run(
            reordered(task, order), rng, lambda step, most, now: watch(step, most, restored(now))
        )
    return replace(
        estimate,
        beliefs=restored(estimate.beliefs),
        reliance=estimate.reliance and _restored_reliance(estimate.reliance, places),
        outlook=estimate.outlook and _restored_outlook(estimate.outlook, order, places),
    )


def _restored_reliance(reliance: Reliance, places: Ints) -> Reliance:
    support = {name: part[places] for name, part in reliance.support.items()}
    return reliance._replace(support=support, scores=reliance.scores[places])


def _restored_outlook(outlook: Outlook, order: Ints, places: Ints) -> Outlook:
    return replace(
        outlook,
        at_random=replace(outlook.at_random, nodes=order[outlook.at_random.nodes]),
        matched=replace(outlook.matched, nodes=order[outlook.matched.nodes]),
        node_zones=outlook.node_zones[places],
    )
