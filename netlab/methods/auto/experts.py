"""What an expert is, and the kinds that there are."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from netlab._basics.arrays import Floats
from netlab.methods.auto.algebra import comparable
from netlab.methods.protocols import Source


class Kind(NamedTuple):
    """What some experts have in common.

    Attributes:
        source: what they read, or None if that is everything.
        family: the experts of a family tend to be right on the same networks.
        in_log_odds: whether their scores have a scale of their own.
    """

    source: Source | None
    family: str
    in_log_odds: bool = False


SIZES = Kind(Source.CLASS_SIZES, "class sizes", in_log_odds=True)
VOTE = Kind(Source.NEIGHBOURS, "homophily")
SPREAD = Kind(Source.SURROUNDINGS, "homophily")
PATTERN = Kind(Source.NEIGHBOURS, "patterns of links")
SHARED_LINKS = Kind(Source.SURROUNDINGS, "patterns of links")
OWN = Kind(Source.FEATURES, "features")
NEARBY = Kind(Source.NEARBY_FEATURES, "nearby features")
EVERYTHING = Kind(None, "trees", in_log_odds=True)


@dataclass(frozen=True, eq=False)
class Expert:
    """One opinion on every node's class. It is worked out only if it is asked for.

    Attributes:
        start: its weight before any label is seen.
        opinion: gives scores, nodes × views × classes, from the ``inputs``.
    """

    name: str
    kind: Kind
    start: float
    opinion: Callable[..., Floats]
    inputs: Floats | None = None

    @cached_property
    def scores(self) -> Floats:
        """The opinion, as log odds at a weight of 1."""
        scores = self.opinion() if self.inputs is None else self.opinion(self.inputs)
        return scores if self.kind.in_log_odds else comparable(scores)
