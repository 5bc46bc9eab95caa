"""Which files a table was made from, so that saving the table cannot replace them.

A data frame's ``attrs`` follow it through sorting and selecting, but they are also written into
Parquet files and sent to browsers. So they hold only a random key, and the paths stay here.
"""

import secrets
from pathlib import Path

import pandas as pd

_ATTRIBUTE = "netlab_inputs"
_KEYS: dict[tuple[Path, ...], str] = {}


def made_from(table: pd.DataFrame, paths: tuple[Path, ...]) -> pd.DataFrame:
    """The table, marked as made from these files."""
    if paths:
        table.attrs[_ATTRIBUTE] = _KEYS.setdefault(paths, secrets.token_hex(8))
    return table


def inputs_of(table: pd.DataFrame) -> tuple[Path, ...]:
    """The files that the table is marked as made from."""
    wanted = table.attrs.get(_ATTRIBUTE)
    return next((paths for paths, key in _KEYS.copy().items() if key == wanted), ())
