"""JSON files: a graph, or a table as records, as columns or as an object keyed by id."""

import json
import re
from dataclasses import replace
from typing import Any

import pandas as pd

from netlab.io.files import File
from netlab.io.formats import json_graphs
from netlab.io.formats.failures import Malformed, reading
from netlab.io.formats.frames import cell_text, from_frame
from netlab.io.formats.graphs import graph_text
from netlab.io.options import Options
from netlab.io.tables import Table, position_name

_SPACE = re.compile(r"\s*")


def read(file: File, options: Options) -> list[Table]:
    with reading(file, "JSON"):
        data = _parse(graph_text(file, options))
        return json_graphs.tables(data, file) or [replace(_table(data, file), title=file.stem)]


def _parse(text: str) -> Any:
    """The file's value. Several of them, as in JSON Lines, make a list."""
    decoder = json.JSONDecoder()
    values = []
    place = 0
    while (space := _SPACE.match(text, place)) and space.end() < len(text):
        value, place = decoder.raw_decode(text, space.end())
        values.append(value)
    return values[0] if len(values) == 1 else values


def _table(data: Any, file: File) -> Table:
    if not isinstance(data, dict | list) or not data:
        raise Malformed("it holds no graph and no table")
    if isinstance(data, dict) and {"columns", "data"} <= set(data) <= {"columns", "index", "data"}:
        return from_frame(pd.DataFrame(**data, dtype=object), file.name)  # As pandas splits one.
    if isinstance(data, dict):
        inner = [value for value in data.values() if _all(value, dict)]
        if len(inner) != 1:
            return from_frame(_keyed(data, file.stem), file.name)
        data = inner[0]  # The records are wrapped, as in {"data": [...]}.
    if len(data) == 1 and _all(data, dict) and any(_all(v, dict) for v in data[0].values()):
        raise Malformed(
            "its records hold further records, so it is no table. A graph needs 'nodes'"
        )
    if _all(data, dict):
        return from_frame(_records(data), file.name)
    if any(isinstance(row, dict) for row in data):
        raise Malformed("its list mixes records with other values")
    rows = pd.DataFrame([row if isinstance(row, list) else [row] for row in data], dtype=object)
    return replace(from_frame(rows.rename(columns=position_name), file.name), headed=False)


def _keyed(data: dict[str, Any], stem: str) -> pd.DataFrame:
    """The table of an object, whose keys are ids unless they plainly name columns."""
    values = [value for value in data.values() if value is not None]
    if _are_columns(data):
        return pd.DataFrame(
            {name: pd.Series(cells, dtype=object) for name, cells in data.items()}
        ).reset_index(drop=True)
    if _all(values, dict):
        columns = _records([value or {} for value in data.values()])
        if "id" in columns and list(map(cell_text, columns["id"])) == list(data):
            del columns["id"]
    elif any(isinstance(value, dict) or _all(value, dict) for value in values):
        raise Malformed(
            "it holds no graph and no table. A graph needs 'nodes', and 'links' or 'edges'"
        )
    else:
        cells = [cell_text(cell) if isinstance(cell, list) else cell for cell in data.values()]
        columns = pd.DataFrame({stem: cells}, dtype=object)
    return pd.concat([pd.DataFrame({"id": list(data)}), columns], axis=1)


def _are_columns(data: dict[str, Any]) -> bool:
    """Whether each value is a column: a list of cells, or cells by row number as pandas has them."""
    values = list(data.values())
    if not (_all(values, list) or _all(values, dict)):
        return False
    if len(set(map(len, values))) > 1:
        return False
    if "id" in data or {"source", "target"} <= set(data) or {"from", "to"} <= set(data):
        return True
    rows = list(map(str, range(len(values[0]))))
    return len(rows) > len(values) and all(
        isinstance(value, dict) and list(value) == rows and not name.isdecimal()
        for name, value in data.items()
    )


def _records(records: list[dict[str, Any]]) -> pd.DataFrame:
    return pd.DataFrame(map(_flat, records), dtype=object)


def _flat(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """The record, with those inside it as columns such as ``address.town``."""
    flat: dict[str, Any] = {}
    for key, value in record.items():
        flat |= (
            _flat(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
        )
    return flat


def _all(items: Any, kind: type) -> bool:
    """Whether ``items`` is a filled list, with nothing but that kind in it."""
    return isinstance(items, list) and bool(items) and all(isinstance(item, kind) for item in items)
