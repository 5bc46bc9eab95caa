"""What a lesson is made of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from netlab.settings import Settings


@dataclass(frozen=True)
class Dial:
    """A slider for a share. ``only_with`` is the one position of the switch that it applies to."""

    label: str
    default: float
    low: float
    high: float
    step: float = 0.01
    only_with: str | None = None

    def value(self, chosen: float | None) -> float:
        return self.default if chosen is None else min(self.high, max(self.low, chosen))


@dataclass(frozen=True)
class Switch:
    """A choice among a few values, each with its title. The first is the default."""

    label: str
    titles: Mapping[str, str]

    def value(self, chosen: str | None) -> str:
        return chosen if chosen is not None and chosen in self.titles else next(iter(self.titles))


class Choices(NamedTuple):
    """The values of a lesson's dial and switch, and the ids of the nodes whose label is given."""

    dial: float
    switch: str
    given: tuple[str, ...]


class Demonstration(NamedTuple):
    """One configuration, or two to play side by side, on the network of this name."""

    data: str
    configurations: tuple[Settings, ...]


@dataclass(frozen=True)
class Lesson:
    """One idea, and an experiment that shows it.

    Attributes:
        idea: what the lesson teaches, in a paragraph.
        question: something for the student to find out.
        demonstrate: gives the experiment for the student's choices.
        describe: takes each configuration's result, and says what they show.
        given: the nodes whose labels are given at first, if the student chooses them by clicking.
    """

    title: str
    idea: str
    question: str
    demonstrate: Callable[[Choices], Demonstration]
    describe: Callable[..., str]
    dial: Dial | None = None
    switch: Switch | None = None
    given: tuple[str, ...] = ()

    def choices(self, dial: float | None, switch: str | None, given: tuple[str, ...]) -> Choices:
        """The student's choices, with a default for any that is missing or is another lesson's."""
        return Choices(
            self.dial.value(dial) if self.dial else 0.0,
            self.switch.value(switch) if self.switch else "",
            given or self.given,
        )
