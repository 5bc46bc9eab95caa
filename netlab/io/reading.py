"""From sources to tables with settled roles: the steps of reading, in their order."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import pyarrow as pa

from netlab._basics.errors import NetlabError, listing
from netlab.io.combining import combine
from netlab.io.files import SETTINGS_FILE, WORKSPACE_FILE, File, origins
from netlab.io.formats import registry
from netlab.io.formats.registry import ColumnFormat, NetworkFormat, TableFormat, format_of
from netlab.io.one_column import spaced_lines, unsplit_if_ids
from netlab.io.options import Options
from netlab.io.own_outputs import leftovers, own_classes, signatures
from netlab.io.roles.columns import guess_roles, without_features
from netlab.io.shape import Shape
from netlab.io.shaping import chosen_shape, require_named_tables, with_shapes
from netlab.io.sources import Source, gather
from netlab.io.tables import Table, Tables


def read(*sources: Source, **options: Any) -> Tables:
    """Read files as tables, without making a network of them yet.

    Args:
        sources: paths of files, folders or archives, and ``File`` objects.
        options: the reading options, as for ``netlab.load``.

    Returns:
        The node table, if any, in ``nodes``, and the edge tables in ``edges``. Each has its
        columns' ``roles``, as chosen or guessed. ``assemble`` makes the network.

    Raises:
        NetlabError: if a file cannot be read, or an option has a bad value.

    Examples:
        >>> tables = read(File("people.csv", b"id,team\\nal,red\\nbo,blue\\ncy,red\\n"))
        >>> tables.nodes.roles.label
        'team'
    """
    given = gather(sources)
    settings_files = [file for file in given if file.base_name.lower() == SETTINGS_FILE]
    files = [file for file in dict.fromkeys(given) if file not in settings_files]
    asked = Options.of(options, settings_files)
    unread = {
        file: _unread(file)
        for file in files
        if chosen_shape(_unread(file), asked) is Shape.LEFT_OUT
    }
    files = [file for file in files if file not in unread]
    if unread and not files:
        raise NetlabError("Every file is left out.")
    _require_data(files)

    def parse(chosen: list[File]) -> tuple[Tables, Options]:
        settings = Options.of(options, [*settings_files, *chosen])
        settings = own_classes.as_in_version_1(settings, chosen)
        return _read_together(chosen, list(unread.values()), settings), settings

    # An earlier output among the files is read only if it has something that the others lack.
    outputs = _outputs_among(files, asked)
    inputs = [file for file in files if file not in outputs]
    tables, settings = parse(inputs) if inputs else (Tables(None, ()), Options())
    skipped = [file for file in outputs if leftovers.is_leftover(outputs[file], tables)]
    if len(skipped) == len(files):
        skipped = []  # The reader will say what is wrong with them.
    if len(skipped) < len(outputs):
        tables, settings = parse([file for file in files if file not in skipped])

    # In a folder, a leftover is passed over without a remark, like any file that is not data.
    reported = [file for file in given if file not in skipped or not file.in_folder]
    notes = [leftovers.remark(file) for file in skipped if file in reported]
    read_from = tuple(dict.fromkeys([*origins(reported), *tables.read_from]))
    return settle(replace(tables, notes=(*notes, *tables.notes), read_from=read_from), settings)


def survey(*sources: Source, **options: Any) -> list[Table]:
    """Each table with its shape, or None where that is unclear, for when ``read`` has failed.

    A file that cannot be read by itself is a table with no cells.
    """
    given = gather(sources)
    settings = Options.of(options, given)
    files = [file for file in given if file.base_name.lower() != SETTINGS_FILE]

    def if_readable(file: File, options: Options) -> list[Table]:
        with suppress(NetlabError):
            if isinstance(format_of(file.name), TableFormat):
                return tables_of(file, options)
        return [_unread(file)]

    found = _tables_by_file(files, settings, if_readable)
    return with_shapes([table for file in files for table in found[file]], settings)[0]


def _tables_by_file(
    files: Sequence[File], options: Options, reader: Callable[[File, Options], list[Table]]
) -> dict[File, list[Table]]:
    """Each file's tables. Those with spaces come last, as the others show whether those separate."""
    spaced = {}
    for file in files:
        with suppress(NetlabError):  # The reader will say what is wrong with it.
            spaced[file] = spaced_lines(file, options)
    found = {file: reader(file, options) for file in files if not spaced.get(file)}
    columns = [c for tables in found.values() for table in tables for c in table.columns[:3]]
    for file in files:
        if file not in found:
            found[file] = reader(file, unsplit_if_ids(spaced[file], columns, options))
    return found


def _unread(file: File) -> Table:
    return Table(file.name, pa.table({}), str, title=file.stem)


def tables_of(file: File, options: Options) -> list[Table]:
    """The tables in one file, before anything is decided about them."""
    if signatures.may_be_output(file):
        tables = registry.read_tables(file, signatures.reading_options(file, options))
        return list(map(own_classes.with_predicted_classes, tables))
    return registry.read_tables(file, options)


def settle(tables: Tables, options: Options) -> Tables:
    """Apply the caller's options to a reader's tables, and guess what they leave open."""
    tables = guess_roles(tables, options.columns)
    tables = without_features(tables, options.not_features)
    return replace(
        tables,
        classes=tables.classes + options.classes,
        unknown=options.unknown,
        bins=options.bins,
        signed=options.signed,
        default_edges=options.default_edges or tables.default_edges,
        directions=_directions(options),
        two_kinds=options.two_kinds,
        insisted=options.insisted,
        saved=options.saved,
    )


def _require_data(files: Sequence[File]) -> None:
    if not files:
        raise NetlabError("Give the name of a data set, or files, a folder or an archive.")
    for file in files:
        if file.base_name == WORKSPACE_FILE:
            raise NetlabError(
                "This is a saved workspace, which may hold several networks. Drop it on the app's "
                "Data page, or unzip it and give one of its folders."
            )
        registry.require_readable(file)


def _outputs_among(files: Sequence[File], options: Options) -> dict[File, list[Table]]:
    """Those of several files that netlab wrote, each with its tables."""
    if len(files) == 1:
        return {}
    likely = {file: tables_of(file, options) for file in files if signatures.may_be_output(file)}
    return {file: tables for file, tables in likely.items() if leftovers.is_output(tables)}


def _read_together(files: Sequence[File], unread: list[Table], options: Options) -> Tables:
    """Read the files of one network, each in the way that its format declares."""
    column_files: dict[File, ColumnFormat] = {}
    for file in files:
        entry = format_of(file.name)
        if isinstance(entry, NetworkFormat) and not (entry.is_binary and len(files) > 1):
            return entry.read(files, options)
        if isinstance(entry, ColumnFormat):
            column_files[file] = entry

    tables = []
    of_tables = [file for file in files if file not in column_files]
    by_file = _tables_by_file(of_tables, options, tables_of)
    for file in of_tables:
        found = by_file[file]
        for column_file, entry in column_files.items():
            if entry.belongs_to == file.suffix:
                found[0] = entry.read(found[0], column_file, options)
        tables += found
    for column_file, entry in column_files.items():
        if not any(file.suffix == entry.belongs_to for file in files):
            raise NetlabError(
                f"{column_file.name} needs the {entry.title} {entry.belongs_to} file that it "
                "belongs to."
            )
    require_named_tables([*dict(options.shapes), *(options.edge_tables or ())], [*tables, *unread])
    return combine([*tables, *unread], options)


def _directions(options: Options) -> dict[str, bool] | None:
    """Whether each edge type is directed, or None if the caller says nothing about any."""
    if options.directed is None and options.undirected is None:
        return None
    directed = options.directed or ()
    undirected = options.undirected or ()
    if both := [name for name in directed if name in undirected]:
        raise NetlabError(f"{listing(both)} cannot be both directed and undirected.")
    return dict.fromkeys(directed, True) | dict.fromkeys(undirected, False)
