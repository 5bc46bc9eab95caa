"""Hold the blend's confidence to what it achieved on hidden labels.

Let s be the class shares to expect among the unknown nodes. Bayes' rule first moves each node's
probabilities p from the known nodes' shares to those (Saerens, Latinne and Decaestecker 2002). Then
they become trust · p + (1 − trust) · s, so a trust of 1 changes nothing and one of 0 leaves a guess.
"""

from dataclasses import replace
from operator import itemgetter

import numpy as np

from netlab._basics.arrays import Floats, Ints, Mask, shares
from netlab.evaluation.metrics import Validation
from netlab.evaluation.outlook import Outlook, Zone
from netlab.methods.protocols import Beliefs

UNTRIED = 0.75
"""The trust in a blend that could not be tried. It counts for as much as ``_FEW`` hidden nodes."""

_FEW = 5
_LEAST = 0.05
"""With this much trust, nodes still rank as the blend ranks them."""

_LEAST_IN_NOVEL = 0.18
"""Features that are unlike the known ones may still tell, so they keep a say in the class."""

_WORTHLESS = 0.2
"""With less trust than this in nodes that only their features speak for, they have no evidence."""

_POWERS = (1, 1.25, 1.5)
"""Weights that suit nodes among the labels may be too timid elsewhere. These make them bolder."""


def tempered(beliefs: Beliefs, outlook: Outlook, prior: Floats) -> tuple[Beliefs, Outlook]:
    """The beliefs as far as they can be trusted, and the outlook for those."""
    guess = outlook.shares
    scores = shares(beliefs.scores * guess / prior)
    tried = shares(outlook.matched.probabilities * guess / prior)
    zone_of = outlook.node_zones[beliefs.nodes]
    power = np.ones(len(Zone))
    trust = np.ones(len(Zone))
    for zone in np.intersect1d(zone_of, np.flatnonzero(outlook.weights.any(axis=1))):
        power[zone], trust[zone] = _fit(outlook, zone, tried, scores[zone_of == zone])
    # A node with no evidence gets the prior, so that has to be about as good as the guess.
    if trust[Zone.CUT_OFF] < _WORTHLESS and np.abs(guess - prior).max() < 0.2:
        trust[Zone.CUT_OFF] = 0

    def temper(probabilities: Floats, zones: Ints) -> Floats:
        return mixed(shares(probabilities ** power[zones, None]), guess, trust[zones, None])

    at_random = mixed(outlook.at_random.probabilities, prior, trust[Zone.NEAR])
    rows = outlook.row_zones
    outlook = replace(
        outlook,
        at_random=_revised(outlook.at_random, at_random, True, prior),
        matched=_revised(outlook.matched, temper(tried, rows), trust[rows] > 0, prior),
    )
    kept = trust[zone_of] > 0
    return Beliefs(beliefs.nodes[kept], temper(scores, zone_of)[kept]), outlook


def mixed(probabilities: Floats, guess: Floats, trust: Floats | float) -> Floats:
    return trust * probabilities + (1 - trust) * guess


def _revised(
    rows: Validation, probabilities: Floats, trusted: Mask | bool, prior: Floats
) -> Validation:
    predicted = probabilities.argmax(axis=1)
    informed = rows.informed & trusted
    return Validation(rows.nodes, rows.truth, predicted, probabilities, informed).with_prior(prior)


def _fit(outlook: Outlook, zone: Zone, tried: Floats, claimed: Floats) -> tuple[float, float]:
    """The power and the trust that give a zone's hidden nodes the best Brier score.

    That trust is the slope of the truth on the probabilities, both less the shares. Far from the
    labels, the hidden nodes stand for the unknown ones only roughly. If the blend claims more for
    those than it did for these, the excess is taken to be empty.
    """
    weights = outlook.weights[zone]
    far = zone in (Zone.BEYOND, Zone.CUT_OFF)
    fits = []
    for power in _POWERS if outlook.differences and not far else _POWERS[:1]:
        leads = shares(tried**power) - outlook.shares
        of_truth = leads[np.arange(len(leads)), outlook.matched.truth] - leads @ outlook.shares
        skill = np.average(of_truth, weights=weights)
        claim = np.average((leads**2).sum(axis=1), weights=weights)
        if far:
            claim = max(claim, ((claimed - outlook.shares) ** 2).sum(axis=1).mean())
        slope = np.clip(skill / max(claim, 1e-12), 0, 1.1)
        gain = slope * (2 * skill - slope * claim)
        fits.append((gain, power, slope))
    _, power, slope = max(fits, key=itemgetter(0))
    untried = UNTRIED * (outlook.matched.informed[weights > 0].any() or not far)
    trust = np.average([slope, untried], weights=[outlook.size(weights), _FEW])
    least = max(_LEAST, _LEAST_IN_NOVEL * np.average(outlook.disguised, weights=weights))
    return power, float(np.clip(trust, least, 1))
