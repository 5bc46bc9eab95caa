"""Download buttons. A file is made only when its button is pressed."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from netlab import export
from netlab.analysis.flagging import Flagging
from netlab.experiment.result import Result
from netlab.export import networks, table_files

_TITLES = {
    ".csv": "CSV",
    ".xlsx": "Excel",
    ".parquet": "Parquet",
    ".graphml": "GraphML",
    ".gexf": "GEXF",
}


def download(
    content: export.Content, file_name: str, label: str = "Download CSV", **options: Any
) -> None:
    suffix = "." + file_name.rpartition(".")[2]
    download_made(partial(export.render, content, suffix), file_name, label, **options)


def download_made(
    make: Callable[[], bytes | str], file_name: str, label: str, **options: Any
) -> None:
    st.download_button(
        label,
        make,
        file_name,
        key=f"download {file_name}",
        on_click="ignore",
        icon=":material/download:",
        **options,
    )


def download_predictions(result: Result, flagging: Flagging | None) -> None:
    """A button a format, disabled where the network is too large for it."""
    network = result.trial.network
    edges = sum(map(len, network.edges.values()))
    small = len(network) <= networks.MOST_GRAPH_NODES and edges <= networks.MOST_GRAPH_EDGES
    fits = {".xlsx": len(network) <= table_files.EXCEL_ROWS, ".graphml": small, ".gexf": small}
    for suffix, title in _TITLES.items():
        fitting = fits.get(suffix, True)
        remarks = export.remarks(result, suffix) if suffix == ".xlsx" else ()
        about = " ".join(f"{each}." for each in remarks) or None
        why_not = "The network is too large for this format."
        download_made(
            partial(export.render, result, suffix, flagging),
            f"predictions{suffix}",
            title,
            disabled=not fitting,
            help=about if fitting else why_not,
        )
