"""Write a run's settings into its row, and read them back."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from netlab.experiment.trial import edge_types
from netlab.graph.network import Network
from netlab.settings import Settings, as_text

_ALWAYS_SHOWN = (
    "label",
    "edges",
    "split",
    "protocol",
    "seed",
    "ratio",
    "run",
    "runs",
    "content_noise",
    "link_noise",
    "label_noise",
    "feature_selection",
    "feature_share",
    "node_selection",
    "node_threshold",
    "tune",
)
"""The settings that every row has. Any other has a column only if it was changed."""

_COLUMNS = {name: name for name in Settings.model_fields} | {"iterations": "max_iterations"}
"""The column of each setting. ``iterations`` is already the number of iterations that were run."""


def columns(network: Network, settings: Settings) -> dict[str, Any]:
    """The settings as cells of a row, with the network's own label and edge types spelled out.

    With ``choose_edges``, ``edges`` lists the candidates, and the run fills in ``chosen_edges``.
    """
    values = {name: getattr(settings, name) for name in _ALWAYS_SHOWN} | settings.changed()
    values["label"] = settings.label or network.label
    values["edges"] = edge_types(network, settings)
    cells = {
        _COLUMNS[name]: as_text(value) if isinstance(value, tuple) else value
        for name, value in values.items()
    }
    if settings.choose_edges:
        cells["chosen_edges"] = ""
    return cells


def settings_of(row: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords with which ``netlab.classify`` repeats the run that gave a study's row.

    Args:
        row: A row of a study's table, as a dictionary or a pandas Series. Empty cells, and columns
            that are not settings, are ignored.

    Returns:
        The value of each setting that the row holds, by the setting's name.

    Raises:
        NetlabError: If a cell is not a valid value of its setting.

    Examples:
        >>> settings_of({"method": "wvrn-rl", "max_iterations": 7, "accuracy": 0.9})
        {'method': 'wvrn-rl', 'iterations': 7}
    """
    texts = {
        name: as_text(row[column])
        for name, column in _COLUMNS.items()
        if column in row and not pd.isna(row[column]) and row[column] != ""
    }
    return Settings.parse(texts).model_dump(exclude_unset=True)
