"""What netlab saves with a network, so that it reads back the same.

It is TOML: the options of ``netlab.load``, and what the file's own format cannot say about the
columns. An archive holds it as ``netlab.toml``. GraphML and GEXF hold it in a processing
instruction, which other programs pass over.
"""

import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, NonNegativeInt, ValidationError

from netlab._basics.errors import NetlabError
from netlab.graph.originals import ColumnType
from netlab.io.files import SETTINGS_FILE, File

FORMAT_VERSION = 2
"""A file that states no version is of version 1, which has options only."""

SHEET = "netlab"
"""The name of the sheet in a workbook that netlab writes."""

RANKING_SHEET = "netlab ranking"
"""The sheet beside it that ranks the nodes for one class. It holds only guesses."""

NETLAB_PREFIX = "netlab_"
"""Put before the name of one of netlab's columns when the user has a column of that name."""

USER_PREFIX = "your_"
"""Put before the name of one of the user's columns when netlab needs that name for itself."""

_INSTRUCTION = re.compile(rb"<\?xml[^>]*>\s*<\?netlab\s([^>]*)\?>")


class SavedColumns(BaseModel):
    """About the columns of the nodes, or of the edges.

    Attributes:
        types: each column's type.
        added: those that a graph file has only for other programs, such as a layout.
        drawing: those that say how a node is drawn.
        renamed: the user's own name for each column that was written under another.
        insisted: the leaking ones that the user named as features.
        unlisted: how many of the last nodes were not in the user's node table.
        two_kinds: what the user said about whether the nodes are of two kinds.
        things: what the ids start with of the nodes that were read as things.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    types: dict[str, ColumnType] = {}
    added: tuple[str, ...] = ()
    drawing: tuple[str, ...] = ()
    renamed: dict[str, str] = {}
    insisted: tuple[str, ...] = ()
    unlisted: NonNegativeInt = 0
    two_kinds: bool | None = None
    things: tuple[str, ...] = ()


class Saved(BaseModel):
    """The ``options`` for reading a network, and facts about its columns."""

    model_config = ConfigDict(frozen=True)

    options: dict[str, Any] = {}
    nodes: SavedColumns = SavedColumns()
    edges: SavedColumns = SavedColumns()

    @property
    def is_from_netlab(self) -> bool:
        """Whether netlab wrote the options. It states them all, where a person states a few."""
        return {"id", "name", "features", "classes", "default_edges", "decimal"} <= set(
            self.options
        )

    @classmethod
    def among(cls, files: Sequence[File]) -> Self:
        """What is saved in a settings file, or else in a graph file that is the whole network."""
        for file in files:
            if file.base_name.lower() == SETTINGS_FILE:
                return cls._parse(file.data, file.name)
        embedded = cls.inside(files[0]) if len(files) == 1 else None
        return embedded or cls()

    @classmethod
    def inside(cls, file: File) -> Self | None:
        """What is saved in a graph file, or None if netlab did not write it."""
        instruction = _INSTRUCTION.match(file.data)
        return cls._parse(instruction[1], file.name) if instruction else None

    @classmethod
    def _parse(cls, data: bytes, file_name: str) -> Self:
        try:
            options = tomllib.loads(data.decode("utf-8-sig"))
        except ValueError as error:
            line = re.search(r"at line (\d+)", str(error))
            place = f"{file_name}, line {line[1]}" if line else file_name
            raise NetlabError(
                f"{place}: the saved options are not TOML in UTF-8. "
                'Write each of them once, on a line such as label = "topic".'
            ) from error
        if (version := options.pop("format_version", 1)) not in range(1, FORMAT_VERSION + 1):
            raise NetlabError(
                f"{file_name} is of format version {version}, and this netlab reads up to version "
                f"{FORMAT_VERSION}. Upgrade netlab."
            )
        nodes = options.pop("node_columns", {})
        edges = options.pop("edge_columns", {})
        try:
            return cls(options=options, nodes=nodes, edges=edges)
        except ValidationError as error:
            fault = error.errors()[0]
            part, *keys = map(str, fault["loc"])
            entry = ".".join([f"{part.removesuffix('s')}_columns", *keys])
            raise NetlabError(
                f"{file_name}: {entry} cannot be {fault['input']!r}. Correct or delete it."
            ) from error

    def as_toml(self) -> str:
        options = {name: value for name, value in self.options.items() if value is not None}
        sections = [_assignments({"format_version": FORMAT_VERSION, **options})]
        for title, columns in {"node_columns": self.nodes, "edge_columns": self.edges}.items():
            if facts := columns.model_dump(mode="json", exclude_defaults=True):
                sections.append(f"[{title}]\n{_assignments(facts)}")
        return "\n".join(sections)

    def as_instruction(self) -> str:
        """The text that follows an XML declaration."""
        return f"<?netlab\n{self.as_toml()}?>"


def _assignments(values: Mapping[str, Any]) -> str:
    return "".join(f"{name} = {_toml_value(value)}\n" for name, value in values.items())


def _toml_value(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{_toml_value(key)} = {_toml_value(item)}" for key, item in value.items())
        return f"{{ {', '.join(pairs)} }}"
    # JSON spells texts and lists as TOML does. A bare > could end the processing instruction.
    spelled = json.dumps(value, ensure_ascii=False)
    return spelled.replace(">", r"\u003e").replace("\x7f", r"\u007f")
