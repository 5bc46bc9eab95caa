"""Which reader takes which files. A format is a function from files to tables, and a line here."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from netlab._basics.errors import NetlabError, listing
from netlab.io.files import SETTINGS_FILE, WORKSPACE_FILE, File, Source, gather, origins
from netlab.io.formats import linqs, netkit, npz
from netlab.io.options import Options
from netlab.io.own_outputs import leftovers
from netlab.io.roles import table_kinds
from netlab.io.roles.bipartite import with_kinds
from netlab.io.roles.columns import guess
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
    settings_files = [file for file in given if file.base_name.lower() == SETTINGS_FILE]
    files = [file for file in dict.fromkeys(given) if file not in settings_files]
    if not files:
        raise NetlabError("Give the name of a data set, or files, a folder or an archive.")
    for file in files:
        if file.base_name == WORKSPACE_FILE:
            raise NetlabError(
                "This is a saved workspace, which may hold several networks. Drop it on the app's "
                "Data page, or unzip it and give one of its folders."
            )
        if file.suffix in _OTHER_FORMATS:
            raise NetlabError(f"{file.name}: netlab does not read this format. Save it as CSV.")

    def parse(chosen: list[File]) -> tuple[Tables, Options]:
        settings = Options.of(options, [*settings_files, *chosen])
        readers = [_READERS[file.suffix] for file in chosen if file.suffix in _READERS]
        return next(iter(readers), table_kinds.read)(chosen, settings), settings

    # An earlier output among the files is read only if it has something that the others lack.
    outputs = leftovers.outputs_among(files, Options.of(options, settings_files))
    inputs = [file for file in files if file not in outputs]
    tables, settings = parse(inputs) if inputs else (Tables(None, ()), Options())
    skipped = [file for file in outputs if leftovers.is_leftover(outputs[file], tables)]
    if len(skipped) == len(files):
        skipped = []  # The reader will say what is wrong with them.
    if len(skipped) < len(outputs):
        tables, settings = parse([file for file in files if file not in skipped])

    # In a folder, a leftover is passed over like any file that is not data.
    heeded = [file for file in given if file not in skipped or not file.in_folder]
    notes = [leftovers.remark(file) for file in skipped if file in heeded]
    read_from = tuple(dict.fromkeys([*origins(heeded), *tables.read_from]))
    return settle(replace(tables, notes=tuple(notes), read_from=read_from), settings)


def settle(tables: Tables, options: Options) -> Tables:
    """Apply the caller's options to a reader's tables, and guess what they leave open."""
    return replace(
        with_kinds(guess(tables, options.columns), options.two_kinds),
        classes=tables.classes + options.classes,
        default_edges=options.default_edges or tables.default_edges,
        directions=_directions(options),
    )


def _directions(options: Options) -> dict[str, bool] | None:
    if options.directed is None and options.undirected is None:
        return None
    directed, undirected = options.directed or (), options.undirected or ()
    if both := [name for name in directed if name in undirected]:
        raise NetlabError(f"{listing(both)} cannot be both directed and undirected.")
    return dict.fromkeys(directed, True) | dict.fromkeys(undirected, False)
