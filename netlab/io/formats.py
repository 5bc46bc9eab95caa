"""Which reader takes which files. A format is a function from files to tables, and a line here."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from netlab.errors import NetlabError
from netlab.io import linqs, netkit, npz, plain
from netlab.io.files import SETTINGS_FILE, File, Source, gather, origins
from netlab.io.kinds import with_kinds
from netlab.io.options import Options
from netlab.io.roles import guess
from netlab.io.tables import Tables

Reader = Callable[[Sequence[File], Options], Tables]

_READERS: dict[str, Reader] = {
    ".arff": netkit.read,
    ".content": linqs.read,
    ".cites": linqs.read,
    ".npz": npz.read,
}

# Some of these are text, and would be misread as a table.
_OTHER_FORMATS = (
    ".npy",
    ".mat",
    ".mtx",
    ".pkl",
    ".pickle",
    ".gpickle",
    ".pt",
    ".dot",
    ".html",
    ".pdf",
)


def read(*sources: Source, **options: Any) -> Tables:
    """The sources as tables, each with the guessed roles of its columns in ``roles``."""
    given = gather(sources)
    settings = Options.of(options, given)
    files = [file for file in dict.fromkeys(given) if file.base_name.lower() != SETTINGS_FILE]
    if not files:
        raise NetlabError("Give the name of a data set, or files, a folder or an archive.")
    for file in files:
        if file.suffix in _OTHER_FORMATS:
            raise NetlabError(f"{file.name}: netlab does not read this format. Save it as CSV.")
    reader = next((_READERS[file.suffix] for file in files if file.suffix in _READERS), plain.read)
    tables = reader(files, settings)
    read_from = tuple(dict.fromkeys([*origins(given), *tables.read_from]))
    return settle(replace(tables, read_from=read_from), settings)


def settle(tables: Tables, options: Options) -> Tables:
    """Apply the caller's options to a reader's tables, and guess what they leave open."""
    return replace(
        with_kinds(guess(tables, options.columns), options.two_kinds),
        classes=tables.classes + options.classes,
        default_edges=options.default_edges or tables.default_edges,
    )
