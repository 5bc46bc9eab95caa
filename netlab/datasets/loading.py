"""Load a network by name, or from files."""

import os
from typing import Any

from netlab._basics.errors import NetlabError, listing
from netlab._basics.progress import Progress
from netlab.datasets.catalogue import DATASETS
from netlab.datasets.generated import GeneratedNetwork
from netlab.graph.network import Network
from netlab.io.build.assembly import assemble
from netlab.io.reading import read
from netlab.io.sources import Source


def load(
    *sources: Source, label: str | None = None, progress: Progress | None = None, **options: Any
) -> Network:
    """Load a network by name, or from files, a folder or an archive.

    >>> load("karate").classes
    ('Mr. Hi', 'Officer')

    Args:
        sources: one name from the catalogue, or paths and ``File`` objects.
        label: the column to predict, in any letter case. By default it is guessed.
        progress: told the bytes done and their total while a benchmark downloads.
        options: other columns' roles (``id``, ``name``, ``features``, ``source``, ``target``,
            ``weight``, ``edge_type``), and ``encoding``, ``delimiter``, ``decimal``, ``header``,
            ``two_kinds``, ``classes``, ``default_edges``, ``directed``, ``undirected`` and
            ``schema``. See docs/data.md.

    Raises:
        NetlabError: if the input cannot be used, naming the file, the line and the cause.
    """
    if len(sources) == 1 and isinstance(name := sources[0], str):
        if recipe := GeneratedNetwork.from_name(name):
            return recipe.generate().with_label(label)
        if name in DATASETS:
            return DATASETS[name].load(progress, label=label, **options)
        if not os.path.exists(os.path.expanduser(name)):  # noqa: PTH110, PTH111 (Path("") is ".")
            raise NetlabError(
                f"{name!r} is neither a file nor the name of a data set. "
                f"The names are {listing(DATASETS, most=len(DATASETS))}."
            )
    return assemble(read(*sources, label=label, **options))
