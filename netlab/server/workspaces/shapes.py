"""The shapes that a visitor gave to tables, as the option ``shapes`` of ``netlab.load``."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from netlab._basics.errors import NetlabError
from netlab.io.files import File
from netlab.io.options import Options
from netlab.io.reading import survey
from netlab.io.shape import Shape
from netlab.io.shaping import chosen_shape
from netlab.io.tables import Table

OPTIONS = ("shapes", "edge_tables")
"""The options that name tables. Only the first is written."""


def chosen(tables: Sequence[Table], options: Mapping[str, Any]) -> dict[str, Shape]:
    """The shapes that these tables have because the options say so, by the tables' full names."""
    settings = Options.of({name: options.get(name) for name in OPTIONS})
    return {
        table.file: table.shape
        for table in tables
        if table.shape and table.shape is chosen_shape(replace(table, guessed=True), settings)
    }


def chosen_in(files: Sequence[File], options: Mapping[str, Any]) -> dict[str, Shape]:
    """The same for the tables of some files. A name that is no table's is passed over."""
    try:
        return chosen(survey(*files, **options), options)
    except NetlabError:
        return {}


def as_options(shapes: Mapping[str, Shape | None]) -> dict[str, Any]:
    """The corrections after which these tables have these shapes, and any other is guessed."""
    texts = [f"{table}={shape}" for table, shape in shapes.items() if shape]
    return dict.fromkeys(OPTIONS) | {"shapes": texts or None}
