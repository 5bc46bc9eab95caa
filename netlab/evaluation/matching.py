"""Weigh one set of nodes so that it stands for another."""

import numpy as np
from scipy.spatial.distance import cdist

from netlab._basics.arrays import Floats, Ints


def matched(given: Floats, wanted: Floats, least: int) -> Floats:
    """A weight for each given row, such that the given rows resemble the wanted ones.

    The rows are points with few distinct values. Each wanted point shares its weight equally among
    the given ones within the smallest distance that holds ``least`` of them. The weights sum to 1.

    >>> matched(np.array([[0], [0], [5]]), np.array([[1], [4], [4], [9]]), least=1).tolist()
    [0.125, 0.125, 0.75]
    """
    cells, cell_of, sizes = np.unique(given, axis=0, return_inverse=True, return_counts=True)
    points, demand = np.unique(wanted, axis=0, return_counts=True)
    distances = cdist(points, cells, "cityblock")
    nearest_first = np.argsort(distances, axis=1)
    too_few = np.cumsum(sizes[nearest_first], axis=1) < min(least, len(given))
    last_needed = np.take_along_axis(nearest_first, too_few.sum(axis=1, keepdims=True), axis=1)
    within = distances <= np.take_along_axis(distances, last_needed, axis=1)
    return ((demand / (within @ sizes)) @ within)[cell_of] / len(wanted)


def with_class_shares(weights: Floats, classes: Ints, wanted: Floats) -> Floats:
    """Rescale weights, groups × nodes, to give the classes these shares of the total.

    Each group keeps its own total. This is raking (Deming and Stephan 1940), cut short, since a
    class that no group has enough of would otherwise get extreme weights.
    """
    totals = weights.sum(axis=1, keepdims=True)
    for _ in range(3):
        present = np.bincount(classes, weights.sum(axis=0), len(wanted))
        weights = weights * (wanted / present.clip(1e-12))[classes]
        weights *= totals / weights.sum(axis=1, keepdims=True).clip(1e-300)
    return weights
