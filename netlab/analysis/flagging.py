"""The top of one class's ranking, which the user has flagged for a closer look."""

from typing import Any, NamedTuple

import numpy as np

from netlab._basics.arrays import Ints
from netlab.experiment.result import Result


class Flagging(NamedTuple):
    """The class that the nodes are ranked for, and how many are flagged from the top."""

    target: Any
    size: int

    def holds(self, rank: int) -> bool:
        return 0 < rank <= self.size


def ranks(result: Result, target: Any) -> Ints:
    """Each node's place in the ranking for a class, from 1. It is 0 for a node that is not ranked."""
    ranked = result.ranked(target)
    places = np.zeros(len(result.known), int)
    places[ranked] = np.arange(len(ranked)) + 1
    return places
