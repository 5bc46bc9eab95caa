"""What a method saw, and the words for counting it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from netlab._basics.arrays import Floats, Ints, Sparse
from netlab._basics.errors import joined
from netlab.graph.labels import UNKNOWN
from netlab.graph.network import Network
from netlab.graph.task import Task

MOST_NAMED = 3


@dataclass(frozen=True, eq=False)
class Seen:
    """Every label in a reason comes from ``task``. The network only lends names and spellings.

    Classes are positions in ``task.classes``. If there is one, its nodes are a list, and all the
    others count as a second class, which no reason names.

    Attributes:
        noisy: whether noise changed the features, so that they are not those of the node table.
    """

    network: Network
    task: Task
    noisy: bool

    @property
    def is_list(self) -> bool:
        return len(self.task.classes) == 1

    @property
    def labelled(self) -> str:
        """The word before a noun that says which nodes are counted."""
        return "" if self.is_list else "labelled "

    @cached_property
    def counted(self) -> Ints:
        """The nodes that a record such as "31 of the 40" is taken over."""
        return np.arange(len(self.task)) if self.is_list else self.task.known

    @cached_property
    def members(self) -> Sparse:
        """Nodes × classes, 1 for the class of a counted node."""
        task = self.task
        codes = np.where(task.labels == UNKNOWN, 1, task.labels)[self.counted]
        shape = (len(task), max(2, len(task.classes)))
        return sparse.csr_array((np.ones(len(codes)), (self.counted, codes)), shape=shape)

    def cited(self, parts: Floats) -> tuple[Floats, Ints]:
        """Sum each row of evidence by class, and find the class that gives most to that sum."""
        sums = parts.sum(axis=1)
        codes = (parts * np.sign(sums)[:, None]).argmax(axis=1)
        if self.is_list:
            sums = np.where(codes == 0, sums.clip(0), 0)
        return sums, codes

    @cached_property
    def sizes(self) -> Floats:
        """How many of the counted nodes are of each class."""
        return self.members.sum(axis=0)

    def share(self, target: int) -> float:
        return float(self.sizes[target] / len(self.counted))

    def label(self, code: int) -> Any:
        return self.task.classes[code]

    def called(self, code: int) -> str:
        """A class in a sentence, where a bare number would be taken for a count."""
        name = str(self.label(code))
        name = f"class {name}" if name.lstrip("-")[:1].isdigit() else name
        return f"listed as {name}" if self.is_list else name

    def one_called(self, code: int) -> str:
        """The same after a word such as "at" or "from"."""
        return f"one {self.called(code)}" if self.is_list else self.called(code)

    def ids(self, nodes: Ints) -> tuple[str, ...]:
        return tuple(self.network.ids[node] for node in nodes[:MOST_NAMED].tolist())

    def names(self, nodes: Ints, among: int) -> str:
        """The first few of ``among`` nodes, as in "Ana, Bo, Cy and 2 more"."""
        names = [self.network.name_of(node) for node in nodes[:MOST_NAMED].tolist()]
        return joined([*names, f"{among - len(names):,} more"] if among > len(names) else names)

    def record(self, count: int, out_of: int, which: str, target: int, *, supports: bool) -> str:
        """As in "31 of the 40 labelled nodes above 5,000 are fraud"."""
        clause = some_of(count, out_of, "the", f"{self.labelled}node", which, self.called(target))
        return clause + self.base_rate(count / out_of, target, supports=supports)

    def base_rate(self, share: float, target: int, *, supports: bool) -> str:
        """The class's share of all, where a group's share ``misleads`` without it."""
        if not misleads(share, supports=supports):
            return ""
        return f", against {percent(self.share(target))} of all {self.labelled}nodes"


def misleads(share: float, *, supports: bool) -> bool:
    """Whether a share alone would seem to say the opposite, as 30% does for a rare class."""
    return share <= 0.5 if supports else share >= 0.5


def some_of(count: int, out_of: int, whose: str, noun: str, which: str, label: str) -> str:
    """As in "3 of its 4 neighbours by mail are spam", with the grammar for none, one and all."""
    which = f" {which}" if which else ""
    if out_of == 1:
        return f"{whose} one {noun}{which} is {'' if count else 'not '}{label}"
    verb = "are" if count > 1 else "is"
    return f"{so_many(count, out_of, whose)} {noun}s{which} {verb} {label}"


def so_many(count: int, out_of: int, whose: str) -> str:
    """As in "3 of its 4", "none of the 9" and "both of its"."""
    if count == out_of == 2:
        return f"both of {whose}"
    some = {0: "none", out_of: "all"}.get(count, f"{count:,}")
    return f"{some} of {whose} {out_of:,}"


def capital(text: str) -> str:
    """``str.capitalize`` would put the user's names in lower case."""
    return text[0].upper() + text[1:]


def percent(share: float) -> str:
    """With as many digits as keep it from looking like none or all."""
    margin = min(share, 1 - share)
    decimals = max(0, int(np.ceil(-np.log10(margin))) - 2) if margin > 0 else 0
    return f"{share:.{decimals}%}"


def figure(value: Any, digits: int | None = None) -> str:
    """A number in full, or to some significant digits. A whole number is never rounded."""
    if digits:
        digits = max(digits, len(f"{abs(value):.0f}"))
    text = np.format_float_positional(value + 0, digits, fractional=False, trim="-")
    whole, point, decimals = text.lstrip("-").partition(".")
    may_be_a_year = 1900 <= value <= 2100 and not decimals
    whole = whole if may_be_a_year else f"{int(whole):,}"
    return f"{'-' if value < 0 else ''}{whole}{point}{decimals}"


def pattern(graph: Sparse) -> Sparse:
    """The graph with 1 for every link, whatever its weight."""
    return sparse.csr_array((np.ones(graph.nnz), graph.indices, graph.indptr), shape=graph.shape)
