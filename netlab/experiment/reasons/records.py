"""How far a group of labelled nodes, or of links, speaks for a class."""

import numpy as np
import scipy

from netlab._basics.arrays import Floats, shares

DOUBT = 1.5
"""A group must be this many standard errors from the rest to say anything."""

LINK_DOUBT = 2 * DOUBT
"""The links of one node go together, so a record of links is less sure than its size suggests."""

_ENOUGH_LINKS = 100

_IMAGINED_NODES = 2
"""Each group gets this many more nodes, which are of the class as often as all are."""

_IMAGINED_LINKS = 5
"""Each class gets this many more links, which lean towards its own kind."""


def clearness(hits: Floats, sizes: Floats, all_hits: float, everyone: float) -> Floats:
    """By about how many standard errors a group's share of hits differs from that of the rest.

    It is the root of the likelihood-ratio statistic, which holds for a rare class too.
    """

    def fit(hits: Floats | float, sizes: Floats | float) -> Floats:
        xlogy = scipy.special.xlogy
        misses = np.maximum(sizes - hits, 0)
        return np.asarray(xlogy(hits, hits) + xlogy(misses, misses) - xlogy(sizes, sizes))

    gain = fit(hits, sizes) + fit(all_hits - hits, everyone - sizes) - fit(all_hits, everyone)
    return np.sqrt(2 * np.maximum(gain, 0))


def lift(
    hits: Floats, sizes: Floats, all_hits: float, everyone: float, doubt: Floats | float
) -> Floats:
    """The log odds of a hit in a group, less those among all, and shrunk where chance may explain it.

    It is 0 unless the ``clearness`` is above ``doubt``.
    """
    if not 0 < all_hits < everyone:
        return np.zeros(np.shape(hits))
    base = all_hits / everyone
    rate = (hits + _IMAGINED_NODES * base) / (sizes + _IMAGINED_NODES)
    trust = 1 - doubt / np.maximum(clearness(hits, sizes, all_hits, everyone), doubt)
    return np.asarray(trust * (scipy.special.logit(rate) - scipy.special.logit(base)))


def learned_worth(pairs: Floats, target: int, *, one_way: bool = False) -> Floats:
    """What a link to each class is worth as evidence, whether like or unlike nodes are linked.

    ``pairs[c, d]`` counts the links from labelled nodes of class c to those of class d. If they
    are the links of ``one_way``, a class's links the other way count too: to have this kind may tell.
    """
    classes = len(pairs)
    imagined = _IMAGINED_LINKS * (np.eye(classes) + shares(pairs.sum(axis=0) + 1)) / 2
    if one_way:
        pairs, imagined = (np.column_stack([each, each.sum(axis=0)]) for each in (pairs, imagined))
    own = pairs[target]
    if (
        own.sum() >= _ENOUGH_LINKS
        and clearness(own, pairs.sum(axis=0), own.sum(), pairs.sum()).max() < LINK_DOUBT
    ):
        return np.zeros(classes)  # So many links would show it, if the class of a neighbour told.
    pairs = pairs + imagined
    return np.log(shares(pairs[target]) / shares(pairs.sum(axis=0) - pairs[target]))[:classes]


def vote_worth(prior: Floats, target: int) -> Floats:
    """The same for a method that takes it as given that like nodes are linked."""
    par = min(prior[target], 1 / len(prior))
    return np.where(np.arange(len(prior)) == target, 2 / par - 2, -2) * np.sqrt(par)
