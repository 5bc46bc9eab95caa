"""For words, categories and other flags: what having or lacking each says about a class."""

from typing import NamedTuple

import numpy as np

from netlab._basics.arrays import Floats, Ints, Mask, Sparse, row_of_entries
from netlab.experiment.reasons import records
from netlab.experiment.reasons.seen import Seen

_MOST_LACKED = 5
"""A node lacks most flags, so only those are looked at whose lack says most."""


class Tally(NamedTuple):
    """Some labelled nodes, or their links, counted by class and by flag.

    Attributes:
        by_class: classes × flags, those that have the flag.
        holders: the same for all classes together.
        class_sizes: those of each class, whatever their flags.
        size: all of them.
    """

    by_class: Floats
    holders: Floats
    class_sizes: Floats
    size: int

    @classmethod
    def of(cls, seen: Seen, held: Sparse) -> "Tally":
        """``held`` has the flags of each node in ``seen.counted``."""
        by_class = (seen.members[seen.counted].T @ held).toarray()
        return cls(by_class, held.sum(axis=0), seen.sizes, len(seen.counted))


class Matches(NamedTuple):
    """Pairs of a node and a flag, each with the record of those that are like the node in that.

    Attributes:
        held: the node's entry for the flag, which is 0 if it lacks it.
        hits: how many of the ``sizes`` that are like it are of the class.
        lift: the evidence that this gives.
    """

    rows: Ints
    flags: Ints
    held: Floats
    hits: Floats
    sizes: Floats
    lift: Floats


def matches(held: Sparse, tally: Tally, target: int, may_lack: Mask, doubt: float) -> Matches:
    """Each flag that a row of ``held`` has, and the most telling of those that it lacks."""
    whole = (float(tally.class_sizes[target]), tally.size)
    # Row 0 is of those that lack each flag, and row 1 of those that have it.
    hits = np.stack([whole[0] - tally.by_class[target], tally.by_class[target]])
    sizes = np.stack([whole[1] - tally.holders, tally.holders])
    lift = records.lift(hits, sizes, *whole, doubt)
    lift[0] *= may_lack

    telling = np.argsort(-np.abs(lift[0]), kind="stable")[:_MOST_LACKED]
    lacking, which = np.nonzero(held[:, telling].toarray() == 0)
    rows = np.concatenate([row_of_entries(held), lacking])
    flags = np.concatenate([held.indices, telling[which]])
    entries = np.concatenate([held.data, np.zeros(len(lacking))])
    cells = ((entries > 0).astype(int), flags)
    return Matches(rows, flags, entries, hits[cells], sizes[cells], lift[cells])
