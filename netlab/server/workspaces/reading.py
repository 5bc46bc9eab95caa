"""Read a visitor's files so that a failure still shows what can be corrected."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, fields
from typing import Any

from netlab import io
from netlab._basics.errors import NetlabError
from netlab.graph.network import Network
from netlab.io.questions import Answer
from netlab.io.reading import survey
from netlab.io.tables import file_of
from netlab.server.workspaces import previews
from netlab.server.workspaces.previews import Preview
from netlab.server.workspaces.workspace import KeptFile
from netlab.settings import split_list

_ROLES = {role.name for role in fields(io.Columns)} | {"not_features"}


@dataclass(frozen=True, eq=False)
class Reading:
    """A network or the reason why there is none, beside as much of its tables as could be read."""

    network: Network | None
    fault: NetlabError | None
    tables: list[Preview]

    @property
    def nbytes(self) -> int:
        return self.network.nbytes if self.network else 0


def read(kept: Sequence[KeptFile], options: Mapping[str, Any]) -> Reading:
    files = [file.read() for file in kept]
    tables = network = fault = None
    try:
        tables = io.read(*files, **options)
        network = io.assemble(tables)
    except NetlabError as error:
        fault = copy(error)  # The traceback would keep every table in memory.
    if tables is None:
        shown = _as_far_as_possible(files, options, fault)
    else:
        shown = previews.of_tables(tables, options)
    return Reading(network, fault, _in_order(shown, files))


def _in_order(tables: list[Preview], files: Sequence[io.File]) -> list[Preview]:
    """As the files were dropped, and an archive's by name, so that a correction moves none."""
    places = {file.name: place for place, file in enumerate(files)}

    def place(table: Preview) -> tuple[int, str]:
        file_name = file_of(table.name)
        return places.get(file_name, len(places)), file_name

    return sorted(tables, key=place)


def _as_far_as_possible(
    files: Sequence[io.File], options: Mapping[str, Any], fault: NetlabError | None
) -> list[Preview]:
    """The tables without the chosen roles, one of which may be the fault, or else each by itself."""
    if _ROLES & set(options) and not isinstance(fault, io.Question):
        with suppress(NetlabError):
            others = {name: options[name] for name in set(options) - _ROLES}
            return previews.of_tables(io.read(*files, **others), options)
    with suppress(NetlabError):
        return previews.of_survey(survey(*files, **options), options)
    return []


def answered(options: Mapping[str, Any], answer: Answer) -> dict[str, Any]:
    """The options with an answer in them. The shapes of other tables stay."""
    changed = {**options, **answer.options}
    if "shapes" in answer.options:
        changed["shapes"] = [*split_list(options.get("shapes", [])), *changed["shapes"]]
    return changed


def cause_of(fault: NetlabError) -> str:
    """What went wrong, without the options that a question would name."""
    return f"{fault.cause}." if isinstance(fault, io.Question) else str(fault)
