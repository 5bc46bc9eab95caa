"""What a caller may say about the files, in place of netlab's guesses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Self

from netlab._basics.errors import NetlabError, listing
from netlab.io.files import File
from netlab.io.saved import Saved
from netlab.settings import split_list


@dataclass(frozen=True)
class Columns:
    """Which column plays which role. None leaves a role to be guessed; "" says that none does."""

    id: str | None = None
    name: str | None = None
    label: str | None = None
    features: tuple[str, ...] | None = None
    source: str | None = None
    target: str | None = None
    weight: str | None = None
    edge_type: str | None = None


@dataclass(frozen=True)
class Options:
    """The options of ``netlab.load``, which docs/data.md describes."""

    columns: Columns = field(default_factory=Columns)
    encoding: str | None = None
    delimiter: str | None = None
    decimal: str | None = None
    header: bool | None = None
    two_kinds: bool | None = None
    schema: str | None = None
    classes: tuple[str, ...] = ()
    default_edges: tuple[str, ...] = ()
    edge_tables: tuple[str, ...] | None = None
    directed: tuple[str, ...] | None = None
    undirected: tuple[str, ...] | None = None
    saved: Saved = field(default_factory=Saved)

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise NetlabError(f"The decimal setting is '.' or ',', not {self.decimal!r}.")
        if self.delimiter not in (None, *"\t !#$%&*+,-./:;=@^_|~"):
            raise NetlabError(f"The delimiter is one mark or 'tab', not {self.delimiter!r}.")

    @classmethod
    def of(cls, given: Mapping[str, Any], files: Sequence[File] = ()) -> Self:
        """The ``given`` options, over those that are saved in ``files``."""
        stated = {name: value for name, value in given.items() if value is not None}
        saved = Saved.among(files)
        values = {name: _value(name, value) for name, value in (saved.options | stated).items()}
        roles = {name: values.pop(name) for name in _ROLES if name in values}
        return cls(Columns(**roles), saved=saved, **values)


_ROLES = tuple(role.name for role in fields(Columns))
_GROUPS = ("columns", "saved")
_LISTS = ("features", "classes", "default_edges", "edge_tables", "directed", "undirected")
OPTIONS = (*_ROLES, *(option.name for option in fields(Options) if option.name not in _GROUPS))


def _value(name: str, value: Any) -> Any:
    """An option in its own type. Any option may come as text, as from a command line."""
    if name not in OPTIONS:
        raise NetlabError(f"There is no option {name!r}. There are {listing(OPTIONS, most=20)}.")
    if name in _LISTS:
        items = value if isinstance(value, list | tuple | set) else split_list(str(value))
        return tuple(text for item in items if (text := str(item).strip()))
    if name in ("header", "two_kinds"):
        if str(value).lower() not in ("true", "false"):
            raise NetlabError(f"The {name} setting is true or false, not {value!r}.")
        return str(value).lower() == "true"
    return "\t" if name == "delimiter" and value in ("tab", r"\t") else str(value)
