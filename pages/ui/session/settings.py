"""Everything that a visitor can set, and its form in a URL."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Self

from pydantic import Field, PositiveInt

from netlab._basics.errors import NetlabError
from netlab.settings import Name, Ratio, Runs, Settings, Several, Split


class PageSettings(Settings):
    """An experiment, the network that it is on, and what of it is being looked at."""

    # None leaves these to the page.
    method: Name | None = None  # type: ignore[assignment]
    split: Split | None = None  # type: ignore[assignment]
    ratio: Ratio | None = None  # type: ignore[assignment]
    runs: Runs | None = None  # type: ignore[assignment]
    methods: Several[Name] | None = None
    ratios: Several[Ratio] | None = None

    data: str | None = None
    mending: str | None = None
    tabs: Several[str] = ()
    also: Several[str] = ()
    budget: Annotated[int, Field(ge=1, le=10_000)] = 50
    node: str | None = None
    demo: bool | None = None
    rank: str | None = None
    measure: str | None = None
    flag: PositiveInt | None = None
    versus: Name = ""
    versus_lc: Name | None = None
    present: bool = False

    lesson: PositiveInt = 1
    dial: float | None = None
    switch: str | None = None
    given: Several[str] = ()

    def experiment(self, **changes: Any) -> Settings:
        """Only what affects the result."""
        own = self.model_dump(include=set(Settings.model_fields), exclude_none=True)
        return Settings.parse(own | changes)


SHARED = {"data", "mending", "label", "edges", "derive", "choose_edges", "typed", "node", "seed"}
"""The settings that hold on every page."""

_OWNERS = ("explore", "compare", "noise")
"""Each page of studies has its own copy of the other settings. The rest use Explore's."""


def _owner(page: str) -> str:
    return page.lower() if page.lower() in _OWNERS else "explore"


@dataclass(frozen=True)
class AllSettings:
    """The settings of every page. A URL has its page's as they are, and others' as ``noise.runs``."""

    by_owner: Mapping[str, PageSettings] = field(
        default_factory=lambda: dict.fromkeys(_OWNERS, PageSettings())
    )

    def of(self, page: str) -> PageSettings:
        return self.by_owner[_owner(page)]

    def but(self, page: str, changes: Mapping[str, Any]) -> Self:
        """A copy with the changes that were made on one page."""
        shared = {name: value for name, value in changes.items() if name in SHARED}
        return type(self)(
            {
                owner: settings.but(**(changes if owner == _owner(page) else shared))
                for owner, settings in self.by_owner.items()
            }
        )

    def query(self, page: str) -> dict[str, str]:
        elsewhere = {
            f"{owner}.{name}": text
            for owner, settings in self.by_owner.items()
            for name, text in settings.texts().items()
            if owner != _owner(page) and name not in SHARED
        }
        return self.of(page).texts() | elsewhere

    @classmethod
    def from_query(cls, page: str, query: Mapping[str, str]) -> tuple[Self, list[str]]:
        """The settings in a page's URL, and why any value was left out."""
        settings = cls()
        faults = []
        for key, text in query.items():
            owner, _, name = key.replace("-", "_").rpartition(".")
            if name in PageSettings.model_fields and owner in ("", *_OWNERS):
                try:
                    settings = settings.but(owner or page, {name: text})
                except NetlabError as error:
                    faults.append(str(error))
        return settings, faults
