"""The one description of an experiment, from which URLs, command lines and cache keys all come."""

import csv
import io
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeAlias, TypeVar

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


def _default_ratio(earlier: Mapping[str, Any]) -> float:
    """Every label is shown, unless a snowball is asked for. That hides half, as in its paper."""
    return 0.5 if earlier.get("split") == "snowball" else 1.0


class Settings(BaseModel):
    """Everything but the network that fixes a result. ``descriptions.py`` says what each means.

    A parameter of a method is None until it is chosen. The method then uses its own default.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    label: str | None = None
    edges: Several[str] = ()
    derive: Several[str] = ()
    choose_edges: Literal["cv", "a_e", "a_n", "loo", "search"] | None = None

    method: Name = "auto"
    lc: Name | None = None
    evidence: bool | None = None
    cmn: bool = False
    similarity: Similarity | None = None
    aggregate: AggregateName | None = None
    iterations: Annotated[int, Field(ge=1, le=100_000)] | None = None
    damping: Annotated[float, Field(ge=0, lt=1)] | None = None
    decay: Ratio | None = None
    burn_in: Annotated[int, Field(ge=0, le=100_000)] | None = None
    chains: Annotated[int, Field(ge=1, le=100)] | None = None

    feature_selection: Literal["mrmr", "mrmr-quotient", "fcbf", "svm-rfe"] = "mrmr"
    feature_share: Ratio = 1.0
    node_selection: Literal["consistency", "degree", "mrmr"] = "consistency"
    node_threshold: Share = 0.0
    tune: bool = False

    split: Split = "random"
    ratio: Ratio = Field(default_factory=_default_ratio)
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
        """Settings from values or their texts, as in a URL. None leaves one at its default."""
        given = {name.replace("-", "_"): value for name, value in values.items()}
        if unknown := [name for name in given if name not in cls.model_fields]:
            names = listing(cls.model_fields, most=100)
            raise NetlabError(f"There is no setting {unknown[0]!r}. There are {names}.")
        try:
            return cls(**{name: value for name, value in given.items() if value is not None})
        except ValidationError as error:
            fault = error.errors()[0]
            name = fault["loc"][0]
            raise NetlabError(f"{name} cannot be {fault['input']!r}. {fault['msg']}.") from None

    def but(self, **changes: Any) -> Self:
        """A copy with some settings changed."""
        return self.parse({**dict(self), **changes})

    def changed(self) -> dict[str, Any]:
        """The settings that are not at their default."""
        values = dict(self)
        return {
            name: values[name]
            for name, field in type(self).model_fields.items()
            if values[name] != field.get_default(call_default_factory=True, validated_data=values)
        }

    def texts(self, *also: str) -> dict[str, str]:
        """The changed settings, and those named, as texts that ``parse`` reads back."""
        values = self.changed() | {name: getattr(self, name) for name in also}
        return {name: as_text(value) for name, value in values.items()}


class Allowed(NamedTuple):
    """The values of a setting: its type, and any choices or bounds. Fractions go by hundredths."""

    kind: type
    choices: tuple[str, ...] = ()
    low: float | None = None
    high: float | None = None


_TYPES = {"boolean": bool, "integer": int, "number": float, "string": str}


@cache
def allowed_values(name: str, model: type[Settings] = Settings) -> Allowed:
    """What a control for this setting should offer."""
    schema = model.model_json_schema()["properties"][name]
    schema = schema.get("anyOf", [schema])[0]  # The second alternative is None.
    kind = _TYPES[schema["type"]]
    step = 1 if kind is int else 0.01

    def bound(word: str, inwards: float) -> float | None:
        if word.lower() in schema:
            return kind(schema[word.lower()])
        return kind(schema[f"exclusive{word}"] + inwards) if f"exclusive{word}" in schema else None

    choices = tuple(schema.get("enum", ()))
    return Allowed(kind, choices, bound("Minimum", step), bound("Maximum", -step))


def as_text(value: Any) -> str:
    """A setting as it is written in a URL or after ``--set``."""
    if isinstance(value, tuple | list):
        line = io.StringIO()
        csv.writer(line).writerow(value)
        return line.getvalue().removesuffix("\r\n")
    return str(value).lower() if isinstance(value, bool) else str(value)
