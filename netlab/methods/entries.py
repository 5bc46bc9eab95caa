"""What the registry knows about a method, or about a part of one."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from netlab.settings import Settings

Part = TypeVar("Part", covariant=True)


@dataclass(frozen=True)
class Entry(Generic[Part]):
    """One name in the registry. The pages, the commands and the remarks all go by this.

    Attributes:
        title: the name as the papers write it.
        summary: a line about it, for a tooltip.
        make: a class or a function that makes it.
        parameters: the settings that it uses. Each is a keyword of ``make``, which has its default.
        needs_features: whether it cannot run on a network without features.
    """

    title: str
    summary: str
    make: Callable[..., Part]
    parameters: tuple[str, ...] = ()
    needs_features: bool = False

    @cached_property
    def defaults(self) -> dict[str, Any]:
        """Each of its parameters, with the value that it has unless a setting gives another."""
        return {
            name: inspect.signature(self.make).parameters[name].default for name in self.parameters
        }

    def build(self, settings: Settings) -> Part:
        values = {name: getattr(settings, name) for name in self.parameters}
        return self.make(**{name: value for name, value in values.items() if value is not None})
