"""When a class is rare, accuracy says nothing. These are the sentences on its ranking instead."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from netlab._basics.arrays import Ints
from netlab._basics.errors import NetlabError, counted
from netlab.analysis.flagging import ranks
from netlab.analysis.measures import ACCURACY
from netlab.evaluation.lift import LEAST_MEMBERS, Lift, Range
from netlab.evaluation.metrics import average_precision
from netlab.experiment.result import Result
from netlab.graph.network import Network
from netlab.graph.task import Task

_DOMINANT = 0.75
"""Once guessing the largest class is right this often, the other classes are rare."""

_LEAST_KNOWN = 20
"""Fewer labels do not show that a class is rare."""


class OneClass(NetlabError):
    """Something that compares classes was asked of a list."""


def require_two_classes(task: Task) -> None:
    """Refuse a list, on which no method can be scored and no homophily measured."""
    if len(task.classes) == 1:
        raise OneClass(
            f"Only one class is known, {task.classes[0]!r}, and this takes labels of two. "
            "To rank the other nodes by their likeness to that list, use Predict or "
            "the command netlab classify."
        )


def rare_class(task: Task) -> Any | None:
    """The class that a finding should rank for: the only one known, or else a rare one.

    Of several rare classes, it is the rarest that has enough labels to be checked.
    """
    if len(task.classes) == 1:
        return task.classes[0]
    if task.prior[0] < _DOMINANT or len(task.known) < _LEAST_KNOWN:
        return None
    checkable = np.count_nonzero(np.bincount(task.labels[task.known]) >= LEAST_MEMBERS)
    return task.classes[max(1, int(checkable) - 1)]


def usual_target(task: Task) -> Any:
    """The class to rank for if none is chosen: the rare one, or else the smallest."""
    rare = rare_class(task)
    return task.classes[-1] if rare is None else rare


def usual_measure(networks: Iterable[Network]) -> str:
    """What to compare methods by: the average precision if every network has a rare class."""
    tasks = (Task.of({}, network.labels) for network in networks)
    return ACCURACY if any(rare_class(task) is None for task in tasks) else "average_precision"


def outcome(result: Result, target: Any, method: str) -> str:
    """What was ranked by the method of this title, and how the top did if labels were hidden."""
    known = int(result.known.sum())
    start = f"From {counted(known, 'known label')}, {method}"
    if result.association:
        start = f"From {counted(known, 'node')} listed as {target!r}, netlab"
    nodes = result.ranked(target)
    tested = nodes[result.trial.test[nodes]]
    code = result.classes.index(target)
    member = result.trial.network.labels.codes[tested] == code
    if min(member.sum(), (~member).sum()) < LEAST_MEMBERS:
        if result.association:
            others = counted(len(nodes), "node")
            ranked = f"{start} ranks the other {others} by their likeness to those."
            places = ranks(result, target)[tested[member]]
            return f"{ranked} {_on_hidden_members(places)}" if len(places) else ranked
        members = int(np.sum(result.codes[result.known] == code))
        return (
            f"Of the {known:,} known labels, {members:,} ({_share(members / known)}) "
            f"{'is' if members == 1 else 'are'} {target!r}. With {method}, netlab ranks the "
            f"{counted(len(nodes), 'unlabelled node')} by how likely each is to be {target!r}."
        )
    size = min(100, member.sum())
    scores = result.merit(target)[tested]
    return (
        f"{start} ranks the {len(tested):,} hidden ones for {target!r}: "
        f"{member[:size].sum():,} of the top {size:,} have that label, "
        f"against {about(size * member.mean())} by chance. "
        f"The average precision is {average_precision(scores, member):.2f}."
    )


def _on_hidden_members(places: Ints) -> str:
    """Where the members of a list came back, from their ranks in ascending order."""
    if len(places) == 1:
        return f"The one hidden member is number {places[0]:,}."
    return (
        f"The {len(places):,} hidden members rank from {places[0]:,} to {places[-1]:,}, "
        f"and half are in the top {places[(len(places) - 1) // 2]:,}."
    )


def from_own_folds(result: Result, target: Any) -> str:
    """What the top should hold, if the method has checked itself. Otherwise it is empty."""
    outlook = result.estimate.outlook
    classes = result.trial.task.classes
    if outlook is None or result.trial.settings.choose_edges or target not in classes:
        return ""
    lift = Lift.of(outlook, classes.index(target), target)
    return f"{expectation(lift)} {quality(lift)}" if lift else ""


def expectation(lift: Lift, size: int | None = None) -> str:
    """What the top of the ranking should hold, against chance."""
    top = lift.top(size)
    of_all = f"the top {top.size:,} of {counted(lift.unknown, 'node')}"
    if top.hits is None or lift.share is None:
        return (
            f"When members of the list are hidden, {_shares(top.recall)} of them come back in "
            f"{of_all}, against {_share(top.size / lift.unknown)} by chance."
        )
    expected, low, high = top.hits
    return (
        f"Expect about {expected:,} of {of_all} to be {lift.target!r} ({low:,} to {high:,}), "
        f"against {about(lift.share * top.size)} by chance."
    )


def at_threshold(lift: Lift, size: int | None = None) -> str:
    """The precision and the recall of flagging the top of the ranking."""
    top = lift.top(size)
    if top.precision is None:
        return "A list alone cannot tell how many of these belong on it."
    said = (
        f"That is a precision of {_shares(top.precision)}, and a recall of {_shares(top.recall)}."
    )
    if top.size < lift.finest:
        said += f" There are too few labels to tell it from the top {lift.finest:,}."
    return said


def quality(lift: Lift) -> str:
    """The average precision, and whether the ranking can be told from chance."""
    sentences = []
    if lift.average_precision and lift.share:
        expected, low, high = lift.average_precision
        sentences.append(
            f"The average precision is {expected:.2f} ({low:.2f} to {high:.2f}), "
            f"against {lift.share:.2g} by chance."
        )
    if not lift.beats_chance:
        sentences.append(
            f"The {lift.members:,} hidden nodes of this class do not rank clearly above chance."
        )
    return " ".join(sentences)


def about(count: float) -> str:
    """A number of nodes to expect, with a decimal where a whole number would mislead.

    >>> about(0.04), about(2.46), about(1234.5)
    ('0.04', '2.5', '1,234')
    """
    return f"{count:,.0f}" if count >= 10 else _digits(count, 2 if count >= 1 else 1)


def _share(share: float) -> str:
    return f"{share:.0%}" if share >= 0.01 else f"{_digits(100 * share, 1)}%"


def _shares(shares: Range) -> str:
    return f"{_share(shares.expected)} ({_share(shares.low)} to {_share(shares.high)})"


def _digits(value: float, count: int) -> str:
    return np.format_float_positional(round(value, 6), count, fractional=False, trim="-")
