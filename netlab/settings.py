"""The one description of an experiment, from which URLs, command lines and cache keys all come."""

import csv
import io
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, TypeAlias, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from netlab._basics.errors import NetlabError, listing


def split_list(value: Any) -> Any:
    """The items of a comma-separated text. Anything else is a list already."""
    if not isinstance(value, str):
        return value
    rows = csv.reader(io.StringIO(value, newline=""), skipinitialspace=True)
    return [item for row in rows for item in row]


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


Item = TypeVar("Item")
Several: TypeAlias = Annotated[tuple[Item, ...], BeforeValidator(split_list)]
Name: TypeAlias = Annotated[str, BeforeValidator(_lower)]
Share: TypeAlias = Annotated[float, Field(ge=0, le=1)]
Ratio: TypeAlias = Annotated[float, Field(gt=0, le=1)]
Runs: TypeAlias = Annotated[int, Field(ge=1, le=1000)]
Split: TypeAlias = Literal["random", "snowball"]
Similarity: TypeAlias = Literal["dot", "cosine", "l1", "l2"]
AggregateName: TypeAlias = Literal["normalised", "count", "mode", "exists"]


class Settings(BaseModel):
    """Everything but the network that fixes a result. None means the method's own default."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    label: str | None = None
    edges: Several[str] = ()
    derive: Several[str] = ()
    choose_edges: Literal["a_e", "a_n", "loo", "search"] | None = None

    method: Name = "auto"
    lc: Name | None = None
    evidence: bool | None = None
    cmn: bool = False
    similarity: Similarity = "dot"
    aggregate: AggregateName | None = None
    iterations: Annotated[int, Field(ge=1, le=100_000)] | None = None
    damping: Annotated[float, Field(ge=0, lt=1)] = 0.0
    decay: Ratio = 0.99
    burn_in: Annotated[int, Field(ge=0, le=100_000)] = 200
    chains: Annotated[int, Field(ge=1, le=100)] = 1

    feature_selection: Literal["mrmr", "mrmr-quotient", "fcbf", "svm-rfe"] = "mrmr"
    feature_share: Ratio = 1.0
    node_selection: Literal["consistency", "degree", "mrmr"] = "consistency"
    node_threshold: Share = 0.0
    tune: bool = False

    ratio: Ratio | None = None
    split: Split = "random"
    protocol: Literal["all", "paper"] = "all"
    typed: Several[str] = ()
    content_noise: Share = 0.0
    link_noise: Share = 0.0
    label_noise: Share = 0.0
    seed: Annotated[int, Field(ge=0, lt=2**53)] = 0
    run: Annotated[int, Field(ge=0, lt=1000)] = 0
    runs: Runs = 10

    @classmethod
    def parse(cls, values: Mapping[str, Any]) -> Self:
        """Settings from values or their texts, as in a URL. ``link-noise`` is ``link_noise``."""
        try:
            return cls(**{name.replace("-", "_"): value for name, value in values.items()})
        except ValidationError as error:
            fault = error.errors()[0]
            name = fault["loc"][0]
            if fault["type"] == "extra_forbidden":
                names = listing(cls.model_fields, most=100)
                raise NetlabError(f"There is no setting {name!r}. There are {names}.") from None
            raise NetlabError(f"{name} cannot be {fault['input']!r}. {fault['msg']}.") from None

    def but(self, **changes: Any) -> Self:
        """A copy with some settings changed."""
        return self.parse({**dict(self), **changes})

    def changed(self) -> dict[str, Any]:
        """The settings that are not at their default."""
        return self.model_dump(exclude_defaults=True)

    def texts(self, *also: str) -> dict[str, str]:
        """The changed settings, and those named, as texts that ``parse`` reads back."""
        values = self.changed() | {name: getattr(self, name) for name in also}
        return {name: as_text(value) for name, value in values.items()}


def as_text(value: Any) -> str:
    """A setting as it is written in a URL or after ``--set``."""
    if isinstance(value, tuple | list):
        line = io.StringIO()
        csv.writer(line).writerow(value)
        return line.getvalue().removesuffix("\r\n")
    return str(value).lower() if isinstance(value, bool) else str(value)
