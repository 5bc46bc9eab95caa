"""One fact about the data that speaks for or against a node's having a class."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from netlab._basics.arrays import Floats, Ints

NONE_STANDS_OUT = "No single fact stands out in its favour."

_BASE_RATE = re.compile(r", against [\d.]+% of all (labelled )?nodes\.$")


@dataclass(frozen=True)
class Reason:
    """A fact that can be checked in the data. ``str`` gives it as a sentence.

    Attributes:
        about: ``"neighbours"``, ``"surroundings"``, ``"features"``, ``"nearby features"``,
            ``"position"`` or ``"class sizes"``.
        text: the fact, with no final full stop.
        supports: whether it speaks for the class, rather than against it.
        label: the class that it counts.
        count: how many of the neighbours, paths or labelled nodes in the text have that label.
        out_of: how many of them there are.
        nodes: the ids of the labelled nodes that it names.
        through: the id of the neighbour that leads to them, if they are further off.
        edge_type: the type of the links that it counts, or None if it counts all.
        direction: ``"out"`` or ``"in"``, or None if it counts both.
        column: the column or the measure of position that it is about.
        value: the node's value of that, as it is in the data.
        above: the labelled nodes that it counts have a value above this.
        at_most: and no greater than this.
    """

    about: str
    text: str
    supports: bool
    label: Any
    count: int
    out_of: int
    nodes: tuple[str, ...] = ()
    through: str | None = None
    edge_type: str | None = None
    direction: str | None = None
    column: str | None = None
    value: Any = None
    above: float | None = None
    at_most: float | None = None

    def __str__(self) -> str:
        if self.supports:
            return f"{self.text}."
        return f"Against: {self.text[0].lower()}{self.text[1:]}."


def sentences(reasons: Sequence[Reason]) -> list[str]:
    """What to say of a node that has evidence. The class's share of all nodes is said once."""
    said: list[str] = []
    for sentence in map(str, reasons):
        repeated = any(map(_BASE_RATE.search, said))
        said.append(_BASE_RATE.sub(".", sentence) if repeated else sentence)
    return said if any(reason.supports for reason in reasons) else [NONE_STANDS_OUT, *said]


class Facts(NamedTuple):
    """Facts about some nodes. They are weighed in bulk, and only the chosen are put into words.

    Attributes:
        rows: which of the nodes each is about.
        evidence: roughly the log odds that it gives the class. It is negative if it speaks against.
        tell: puts the fact at this place into words.
    """

    rows: Ints
    evidence: Floats
    tell: Callable[[int], Reason]

    @classmethod
    def one_each(cls, evidence: Floats, tell: Callable[[int], Reason]) -> "Facts":
        """A fact for each of the nodes."""
        return cls(np.arange(len(evidence)), evidence, tell)
