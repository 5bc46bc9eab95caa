"""Load a network by name, or from files."""

import os
from typing import Any

from netlab._basics.errors import NetlabError, listing
from netlab._basics.progress import Progress
from netlab.datasets.catalogue import DATASETS
from netlab.datasets.generated_names import GeneratedNetwork
from netlab.graph.network import Network
from netlab.io.build.assembly import assemble
from netlab.io.reading import read
from netlab.io.sources import Source


def load(
    *sources: Source, label: str | None = None, progress: Progress | None = None, **options: Any
) -> Network:
    """Load a network by name, or from files, a folder or an archive.

    Args:
        sources: the name of one data set, such as ``"cora"``, or any number of paths and
            ``netlab.io.File`` objects. A name wins over a folder of the same name.
        label: the column to predict, in any letter case. By default it is guessed.
        progress: called with the bytes done and their total while a benchmark downloads.
        options: the roles of other columns, such as ``weight="calls"``, and how the files are
            written, such as ``encoding="cp1251"``. ``netlab.io.OPTIONS`` describes each.

    Returns:
        The network. Its ``remarks`` say what was guessed, merged or dropped.

    Raises:
        NetlabError: if the input cannot be used, naming the file, the line and the cause.

    Examples:
        >>> load("karate").classes
        ('Mr. Hi', 'Officer')
        >>> load("aarhus", label="role").label
        'role'
    """
    if len(sources) == 1 and isinstance(name := sources[0], str):
        if generated := GeneratedNetwork.from_name(name):
            return generated.generate().with_label(label)
        if name in DATASETS:
            return DATASETS[name].load(progress, label=label, **options)
        # pathlib would take an empty name for the current folder.
        if not os.path.exists(os.path.expanduser(name)):  # noqa: PTH110, PTH111
            raise NetlabError(
                f"{name!r} is neither a file nor the name of a data set. "
                f"The names are {listing(DATASETS, most=len(DATASETS))}."
            )
    return assemble(read(*sources, label=label, **options))
