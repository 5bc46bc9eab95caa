"""What a caller may say about the files, in place of netlab's guesses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from netlab._basics import limits
from netlab._basics.errors import NetlabError, listing
from netlab.io.files import File
from netlab.io.saved import Saved
from netlab.io.shape import Shape
from netlab.settings import split_list


@dataclass(frozen=True)
class Columns:
    """Which column of a table plays which role. ``Options`` describes the roles.

    None leaves a role to be guessed, and "" says that no column plays it.

    Examples:
        >>> from netlab.io import File, read
        >>> roles = read(File("calls.csv", b"from,to,count\\na,b,2\\n")).edges[0].roles
        >>> roles.source, roles.weight, roles.edge_type
        ('from', 'count', '')
    """

    id: str | None = None
    name: str | None = None
    label: str | None = None
    features: tuple[str, ...] | None = None
    source: str | None = None
    target: str | None = None
    weight: str | None = None
    edge_type: str | None = None


# Any option may come as text, as it does from a command line. These give it its own type.


def _as_names(value: Any) -> tuple[str, ...]:
    items = value if isinstance(value, list | tuple | set) else split_list(str(value))
    names = (str(item).strip() for item in items)
    return tuple(name for name in names if name)


def _as_flag(value: Any) -> bool | str:
    return {"true": True, "false": False}.get(str(value).lower(), str(value))


def _as_shapes(value: Any) -> list[tuple[str, str]]:
    pairs = (
        value.items()
        if isinstance(value, Mapping)
        else (item.rpartition("=")[::2] for item in _as_names(value))
    )
    return [(str(name), str(shape).strip().lower()) for name, shape in pairs]


def _as_delimiter(value: Any) -> str:
    return "\t" if value in ("tab", r"\t") else str(value)


Text: TypeAlias = Annotated[str, BeforeValidator(str)]
Names: TypeAlias = Annotated[tuple[str, ...], BeforeValidator(_as_names)]
Shapes: TypeAlias = Annotated[tuple[tuple[str, Shape], ...], BeforeValidator(_as_shapes)]
Flag: TypeAlias = Annotated[bool, Field(strict=True), BeforeValidator(_as_flag)]
Bins: TypeAlias = Annotated[int, Field(ge=0, le=0)] | Annotated[int, Field(ge=2, le=limits.CLASSES)]
Delimiter: TypeAlias = Annotated[
    str, Field(pattern=r"^[\t !#$%&*+,\-./:;=@^_|~]$"), BeforeValidator(_as_delimiter)
]

# How the message for a bad value starts. The other options accept anything.
_RULES = {
    "delimiter": "The delimiter is one mark or 'tab'",
    "decimal": "The decimal setting is '.' or ','",
    "header": "The header setting is true or false",
    "bins": f"The bins setting is 0, or a whole number from 2 to {limits.CLASSES:,}",
    "skip_blank_ids": "The skip_blank_ids setting is true or false",
    "signed": "The signed setting is true or false",
    "shapes": f"Each of the shapes is a table's name, = and one of {listing(Shape)}",
    "two_kinds": "The two_kinds setting is true or false",
}


def _option(description: str, default: Any = None, alias: str | None = None) -> Any:
    return Field(default, description=description, alias=alias)


class Options(BaseModel):
    """The options of ``netlab.load``. None leaves an option to be guessed.

    Two fields are not options. ``saved`` holds what netlab saved with the files about their
    columns, and ``insisted`` the features that a person named, and not netlab.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    id: Text | None = _option("The column of node ids.")
    name: Text | None = _option("The column of names to show for the nodes.")
    label: Text | None = _option("The column of classes to predict.")
    features: Names | None = _option(
        "The columns to use as node features, even if they give the label away."
    )
    not_features: Names = _option("The columns to leave out of the features.", ())
    source: Text | None = _option("The column of the nodes that edges start from.")
    target: Text | None = _option("The column of the nodes that edges lead to.")
    weight: Text | None = _option("The column of edge weights.")
    edge_type: Text | None = _option("The column of edge types.")

    encoding: Text | None = _option("The encoding of every text file, such as cp1251.")
    delimiter: Delimiter | None = _option("The mark between cells, or the word tab.")
    decimal: Literal[".", ","] | None = _option("The decimal mark: a point or a comma.")
    header: Flag | None = _option("Whether every table starts with a row of column names.")
    two_kinds: Flag | None = _option(
        "Whether edges lead to another kind of thing, such as from customers to products."
    )
    # A pydantic model already has a method called schema.
    schema_name: Text | None = _option("Which of several NetKit schemas to read.", alias="schema")
    classes: Names = _option("Words such as NA that are classes, and not unknown labels.", ())
    unknown: Names = _option("Other labels that mean unknown, such as -1 or TBD.", ())
    bins: Bins | None = _option(
        "How many classes of equal size to cut a label's numbers into. 0 makes each value a class."
    )
    signed: Flag = _option(
        "Whether positive and negative weights are edge types of their own.", False
    )
    default_edges: Names = _option(
        "The edge types to use when none is chosen. Otherwise all are used.", ()
    )
    shapes: Shapes = _option(
        "The shapes of some files or sheets, such as friends.csv=matrix, About=left out.", ()
    )
    skip_blank_ids: Flag = _option(
        "Whether to skip the rows of a node table that have no id.", False
    )
    match_by: Text | None = _option(
        "The column of the node table that the edges refer to, or: rows from 0, rows from 1."
    )
    edge_tables: Names | None = _option(
        "The files, without their suffix, or the sheets that hold edges."
    )
    directed: Names | None = _option(
        "The edge types that have a direction, whatever the files say."
    )
    undirected: Names | None = _option(
        "The edge types that have no direction, whatever the files say."
    )

    saved: Saved = Saved()
    insisted: tuple[str, ...] = ()

    @classmethod
    def of(cls, given: Mapping[str, Any], files: Sequence[File] = ()) -> Self:
        """The ``given`` options, and for the rest those that are saved in ``files``.

        Raises:
            NetlabError: if an option does not exist or has a bad value.
        """
        saved = Saved.among(files)
        stated = {name: value for name, value in given.items() if value is not None}
        values = saved.options | stated
        by_hand = stated if saved.is_from_netlab else values
        insisted = _as_names(by_hand.get("features", saved.nodes.insisted))
        for name in values:
            if name not in OPTIONS:
                raise NetlabError(
                    f"There is no option {name!r}. There are {listing(OPTIONS, most=len(OPTIONS))}."
                )
        try:
            return cls(saved=saved, insisted=insisted, **values)
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
            rule = _RULES.get(name, f"The {name} setting needs another value")
            raise NetlabError(f"{rule}, not {values[name]!r}.") from None

    @property
    def columns(self) -> Columns:
        """The options that give columns their roles."""
        return Columns(**{role.name: getattr(self, role.name) for role in fields(Columns)})

    def but(self, **changes: Any) -> Self:
        """A copy with some values changed by netlab itself, and so not checked."""
        return self.model_copy(update=changes)


OPTIONS: dict[str, str] = {
    field.alias or name: field.description
    for name, field in Options.model_fields.items()
    if field.description
}
"""The description of each option, by the name under which a caller gives it."""
