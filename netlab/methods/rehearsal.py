"""Try a method on known nodes that are placed like the nodes that it has to predict.

People label a region, a crawl, whole households or the prominent nodes, and random folds then
flatter a method. Spatial statistics answers this by matching the folds to the points to predict
(Linnenbrink, Milà, Ludwig and Meyer 2024). Here the hidden nodes are matched by their distance from
the labels, by their features and by the method's confidence, and then by class.
"""

from itertools import chain

import numpy as np
from numpy.random import Generator

from netlab._basics.arrays import Floats, Ints
from netlab._basics.progress import Progress
from netlab.evaluation import holdouts
from netlab.evaluation.matching import matched, with_class_shares
from netlab.evaluation.metrics import Validation
from netlab.evaluation.outlook import Outlook, Zone, zones
from netlab.evaluation.placement import NO_PATH, Placement
from netlab.evaluation.typicality import SAMPLE, Typicality
from netlab.graph.hops import UNREACHED
from netlab.graph.task import Task
from netlab.methods.class_shares import expected_shares
from netlab.methods.protocols import Beliefs, Method
from netlab.methods.snapshot import snapshot
from netlab.methods.validation import predict_hidden

_LEAST = 20
"""The fewest hidden nodes that may stand for an unknown one."""

_MOST_HOLDOUTS = 9


def rehearse(
    task: Task,
    method: Method,
    beliefs: Beliefs,
    at_random: Validation,
    rng: Generator,
    progress: Progress | None = None,
) -> Outlook:
    """The outlook for a method's ``beliefs`` about a task, given its record in random folds."""
    typicality = Typicality.of(task)
    if not typicality.differences:
        return Outlook.typical(task, at_random)

    predictions: list[Validation] = []
    places = []
    donors = []
    for rest, hidden in chain(holdouts.thinned_folds(task, rng), holdouts.patch_folds(task, rng)):
        if progress:
            progress(len(predictions), _MOST_HOLDOUTS)
        places.append(Placement.of(rest, hidden))
        disguised, looks_like = typicality.novelty.disguised(rest, hidden, rng)
        donors.append(looks_like)
        predictions.append(predict_hidden(task, holdouts.Holdout(disguised, hidden), method, rng))
    rows = Validation.join(predictions).with_prior(task.prior)
    row_places = Placement.join(places)
    row_donors = np.concatenate(donors)

    unknown = np.flatnonzero(task.to_predict)
    sample = rng.permutation(unknown)[:SAMPLE]
    lean = typicality.lean
    reach = _reach(row_places.hops)
    node_zones = zones(task.hops, reach)
    probabilities = snapshot(task, beliefs, sample, task.positions.max() + 1).probabilities
    weights = _weights_by_zone(
        given=_coordinates(row_places, lean[row_donors], rows.probabilities),
        wanted=_coordinates(Placement.of(task, sample), lean[sample], probabilities),
        wanted_zones=node_zones[sample],
    )
    beyond = node_zones[sample] == Zone.BEYOND
    class_shares = expected_shares(task, typicality, float(beyond.mean()))
    unchecked = np.mean(beyond | typicality.outside[sample])
    return Outlook(
        at_random,
        rows,
        with_class_shares(weights, rows.truth, class_shares),
        units=holdouts.independent_units(task)[rows.nodes],
        row_zones=zones(row_places.hops, reach),
        node_zones=node_zones,
        shares=class_shares,
        unknown=len(unknown),
        differences=typicality.differences,
        unchecked=float(max(unchecked, typicality.novelty.share)),
        disguised=(row_donors != rows.nodes) & method.reads_features,
    )


def _reach(hops: Ints) -> int:
    """One hop more than enough of the hidden nodes were from the labels."""
    furthest = np.sort(hops[hops != UNREACHED])[-max(_LEAST, len(hops) // 20) :]
    return int(furthest[0]) + 1 if len(furthest) else 1


def _coordinates(place: Placement, lean: Floats, probabilities: Floats) -> Floats:
    sureness = np.floor(5 * probabilities.max(axis=1)).clip(max=4)
    return np.column_stack([place.remoteness, place.obscurity, lean.round(), sureness])


def _weights_by_zone(given: Floats, wanted: Floats, wanted_zones: Ints) -> Floats:
    """Zones × the given rows. For nodes beyond any check, the most remote rows have to stand.

    The method's confidence about such nodes has been tried nowhere, so it is not matched.
    """
    weights = np.zeros((len(Zone), len(given)))
    for zone in np.unique(wanted_zones):
        within = wanted_zones == zone
        if zone == Zone.BEYOND:
            cut_off = int(np.sum(given[:, 0] >= NO_PATH))
            in_zone = matched(given[:, :1], np.array([[NO_PATH]]), min(_LEAST, cut_off or _LEAST))
        else:
            in_zone = matched(given, wanted[within], _LEAST)
        weights[zone] = within.mean() * in_zone
    return weights
