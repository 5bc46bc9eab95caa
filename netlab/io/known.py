"""A file of ``id,label`` rows that says which nodes are known."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from netlab._basics.arrays import Ints, Mask
from netlab._basics.errors import NetlabError, counted
from netlab.graph import measurements
from netlab.graph.labels import UNKNOWN, LabelRules, Labels
from netlab.graph.network import Network, without_leaking_edges
from netlab.io import cells
from netlab.io.build.assembly import node_ids
from netlab.io.build.ids import number
from netlab.io.build.label_columns import class_numbers, read_labels
from netlab.io.build.nodes import NodeRows
from netlab.io.files import File, origins
from netlab.io.joining import with_id
from netlab.io.listed import as_class, class_columns, named_labels
from netlab.io.one_column import spaced_lines, unsplit_if_ids
from netlab.io.options import Columns, Options
from netlab.io.own_outputs import signatures
from netlab.io.own_outputs.predictions import refuse_report, without_guesses
from netlab.io.own_outputs.recognition import guesses_in
from netlab.io.reading import tables_of
from netlab.io.sources import Source, gather
from netlab.io.tables import Table
from netlab.io.values import Values


def with_known(
    network: Network,
    source: Source,
    *,
    encoding: str | None = None,
    unknown: Any = None,
    classes: Any = None,
    bins: int | str | None = None,
) -> tuple[Network, Mask]:
    """Take the known labels from a file of ``id,label`` rows.

    The other nodes keep their labels, so that predictions can be scored against them.

    Args:
        network: the network whose nodes the file lists.
        source: the path of one file, or a ``File``. It may or may not have a header. With
            only ids, or dates, amounts or notes beside them, it lists one class, which is named
            after the file.
        encoding: the file's encoding, if it is not UTF-8, UTF-16 or Windows-1252.
        unknown: the labels that mean unknown, beside those that the network was read with.
        classes: the same for words such as NA, or -1, that are classes.
        bins: how many classes to cut measurements into, if the network has no such classes yet.

    Returns:
        The network with the file's labels in place of those nodes' own, and a boolean array
        that marks those nodes.

    Raises:
        NetlabError: if the file gives no label, names a node that the network lacks, or has
            labels that need one of the options.

    Examples:
        >>> import netlab
        >>> network = netlab.load(File("edges.csv", b"source,target\\na,b\\nb,c\\n"))
        >>> network, known = with_known(network, File("known.csv", b"id,label\\na,x\\nc,y\\n"))
        >>> network.classes, known.tolist()
        (('x', 'y'), [True, False, True])
    """
    # Only a network with no label at all may take the file's as a new column.
    old = network.labels if network.label_columns else Labels((), np.full(len(network), UNKNOWN))
    files = gather([source])
    options = Options.of(
        {"encoding": encoding, "unknown": unknown, "classes": classes, "bins": bins}
    )
    table = _read(files, network, options)
    column = _label_column(table, network, old, options)
    if column is None:
        table, column = as_class(table), "label"
    table = replace(table, roles=replace(table.roles, label=column))
    rows = NodeRows(table, _node_of_row(table, network), len(network))
    rules = _rules(network.label_rules, options)
    given = _given(rows, column, old, rules)
    known = given.codes != UNKNOWN
    if not known.any():
        raise NetlabError(f"{table.file} gives no node a label.")
    label = network.label or "label"
    labels, changed = _overlay(old, given)
    notes = [*table.notes]
    if changed:
        notes.append(f"{table.file}: {counted(changed, 'label')} of the network's replaced")
    relabelled = replace(
        network,
        label=label,
        label_columns={**network.label_columns, label: labels},
        label_rules=rules,
        notes=(*network.notes, *notes),
        read_from=tuple(dict.fromkeys([*network.read_from, *origins(files)])),
    )
    # Only who is in the file counts, as its few labels may match a good feature by luck.
    in_the_file = Labels(("known",), np.where(known, 0, UNKNOWN))
    return without_leaking_edges(_guarded(relabelled, old, in_the_file), network), known


def _rules(own: LabelRules, options: Options) -> LabelRules:
    return LabelRules(
        classes=tuple(dict.fromkeys([*own.classes, *options.classes])),
        unknown=tuple(dict.fromkeys([*own.unknown, *options.unknown])),
        bins=own.bins if options.bins is None else options.bins,
    )


def _given(rows: NodeRows, column: str, old: Labels, rules: LabelRules) -> Labels:
    """The file's labels. Its numbers go into the network's ranges, if the classes are such."""
    rules = replace(rules, classes=(*rules.classes, *map(str, old.classes)))
    if any(map(measurements.bounds, old.classes)):
        given = rows.labels(column, rules)
        if np.isfinite(numbers := class_numbers(rows, column, given)).all():
            return given.cut(numbers, old.classes)
    given = read_labels(rows, column, rules)
    if given.question:
        raise given.question
    return given


def _guarded(network: Network, *sources: Labels) -> Network:
    """The network, also withholding the columns that leak the labels that its own were made from."""
    label = str(network.label)
    earlier = network.background.label_sources
    every_source = {**earlier, label: (*earlier.get(label, ()), *sources)}
    guarded = replace(network, background=replace(network.background, label_sources=every_source))
    return network if guarded.leaks == network.leaks else guarded


def _node_of_row(table: Table, network: Network) -> Ints:
    nodes = number(cells.from_pandas(network.ids), [node_ids(table)]).positions[1]
    absent = nodes >= len(network)
    cause = f"is not a node of the network ({counted(int(absent.sum()), 'such row')} in all)"
    table.refuse(absent, str(table.roles.id), cause)
    return nodes


def _read(files: list[File], network: Network, options: Options) -> Table:
    file, *others = files
    if others:
        raise NetlabError(f"The known labels are one file, but there are {len(others) + 1}.")
    ids = Values("", cells.from_pandas(network.ids))
    table = tables_of(file, unsplit_if_ids(spaced_lines(file, options), [ids], options))[0]
    refuse_report(table)
    if signatures.listing_columns(table) and not table.find(network.label or "label"):
        raise NetlabError(
            f"{table.file} lists netlab's guesses. Add the true labels to it, in a column called "
            f"{network.label or 'label'!r}."
        )
    guesses = guesses_in(table)
    # The user's own column may also have labels that were hidden from the method.
    shown = None
    if guesses and guesses.source and guesses.classes:
        shown = guesses.classes[0]
    table = without_guesses(table, shown)
    if not table.headed and len(table) > 1 and len(table.names) > 1:
        first = table.row(0)
        if first[1].casefold() == str(network.label).casefold() and first[0] not in network.ids:
            table = table.under_first_row()
    if len(table.names) == 1:
        if not table.headed and len(table) > 1 and table.row(0)[0] not in network.ids:
            table = table.under_first_row().noting("first row taken as the header")
        table = as_class(table.named(["id"]).where(cells.filled(table.text(table.names[0]))))
    if len(table.names) < 2:
        raise NetlabError(f"{table.file} needs rows of an id and a label.")
    if not table.headed:
        table = table.named(["id", "label", *table.names[2:]])
    keyed = with_id(table, options.columns, [ids])
    return keyed if keyed.roles.id else with_id(table, Columns(id=table.names[0]))


def _label_column(table: Table, network: Network, old: Labels, options: Options) -> str | None:
    """The column of classes. None if there are only dates, amounts or notes, as a list may have."""
    free = [name for name in table.names if name != table.roles.id]
    own = table.find(network.label or "")
    named = [table.roles.label, own if own != "label" else None, *named_labels(table)]
    classes = Values("", cells.from_pandas(pd.Index(map(str, old.classes), dtype="str")))
    familiar = [name for name in free if table.values(name).share_in(classes) > 0.5]
    takes_numbers = options.bins is not None or any(map(measurements.bounds, old.classes))
    likely = [*named, *familiar, *(free if takes_numbers else class_columns(table))]
    return next((name for name in likely if name in free), None)


def _overlay(old: Labels, given: Labels) -> tuple[Labels, int]:
    """The old labels with the given ones in their place, and how many of them changed.

    A given class takes the spelling and type that it has among the old.
    """
    spelling = {str(name).casefold(): name for name in old.classes}
    names = [spelling.get(name.casefold(), name) for name in given.classes]
    before = np.array([*old.classes, None], object)[old.codes]
    after = np.where(given.codes == UNKNOWN, before, np.array([*names, None], object)[given.codes])
    labels = Labels.from_values(pd.Series(after), declared=list(map(str, [*old.classes, *names])))
    changed = int(((before != after) & (old.codes != UNKNOWN)).sum())
    remarks = old.remarks + given.remarks
    markers = old.markers + given.markers
    return replace(labels, remarks=remarks, markers=markers, binned=old.binned), changed
