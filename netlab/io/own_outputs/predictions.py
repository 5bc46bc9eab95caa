"""Reading one of netlab's own tables back: the known labels stay, and the guesses go."""

from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from netlab._basics.errors import NetlabError, counted, listing
from netlab.io.own_outputs import signatures
from netlab.io.own_outputs.recognition import Guesses, classes_in, guesses_in, plain_name
from netlab.io.saved import USER_PREFIX
from netlab.io.tables import Table


def lists_nodes(table: Table) -> bool:
    """Whether the table is surely netlab's, with a row a node, whatever its header suggests."""
    guesses = guesses_in(table)
    return bool(signatures.listing_columns(table) or (guesses and guesses.source))


def refuse_report(table: Table) -> None:
    if signatures.report_columns(table):
        raise NetlabError(f"{table.file} is a report that netlab wrote, and not a network.")


def without_guesses(table: Table, label: str | None = None) -> Table:
    """A node table with only what netlab was told. One with no guesses is left as it is.

    ``label`` is the column that the caller wants the labels from.
    """
    if written := signatures.listing_columns(table):
        guessed = [name for name in written if name not in ("id", "name", "label")]
        return table.without(guessed).noting("netlab's guesses left out")
    if reasons := signatures.reason_columns(table):
        table = table.without(reasons).noting("netlab's reasons left out")
    while guesses := guesses_in(table):  # Several runs may have been merged.
        table = _without_predictions(table, guesses, label)
    return table


def layout_columns(table: Table) -> list[str]:
    """The positions that follow the predictions in a graph file. They cluster by class."""
    names = list(map(plain_name, table.names))
    after = table.names[names.index("predicted") :] if "predicted" in names else []
    return [name for name in after if plain_name(name) in ("x", "y")]


def _without_predictions(table: Table, guesses: Guesses, wanted: str | None) -> Table:
    table = replace(table, drawing=(*table.drawing, *layout_columns(table)))
    table = table.without([*guesses.numbers, *filter(None, [guesses.source])])
    if not guesses.classes:
        return table.noting("netlab's predictions left out")
    own = _own_labels(table, guesses)
    label = table.find(wanted or "") or own or guesses.classes[0]
    if label not in guesses.classes:
        table = table.without(guesses.classes)
        remark = f"column {label!r}"
    elif guesses.source:
        table = _known_only(table, guesses)
        table = replace(table, label_copies=(*guesses.classes, *filter(None, [own])))
        remark = f"the {counted(int(guesses.known.sum()), 'row')} whose source is 'known'"
    elif wanted and not table.find(wanted):
        return table.without(guesses.classes).noting("netlab's predictions left out")
    else:
        raise NetlabError(
            f"{table.file}: column {label!r} holds predictions, and no source column says which "
            "rows were known. Set label to a column of true labels. To use the predictions as "
            f"labels, delete the columns {listing(guesses.numbers)}."
        )
    table = table.noting(f"netlab's predictions left out; the true labels are in {remark}")
    return _with_own_names(replace(table, roles=replace(table.roles, label=label)))


def _known_only(table: Table, guesses: Guesses) -> Table:
    """The table with its predicted classes blank, but for those of the known nodes."""
    cells = table.cells
    for name in guesses.classes:
        given = pc.if_else(pa.array(guesses.known), table.text(name), pa.scalar(None, pa.string()))
        cells = cells.set_column(table.names.index(name), name, given)
    return replace(table, cells=cells)


def _own_labels(table: Table, guesses: Guesses) -> str | None:
    """The user's label column, which a workbook or a graph file has beside the predictions."""
    known = table.where(guesses.known)
    labels = classes_in(known, guesses.classes[0])
    others = [name for name in table.names[1:] if name not in guesses.classes]
    agreeing = [name for name in others if len(known) and classes_in(known, name).equals(labels)]
    # With few known labels a feature may agree by chance, but it is filled in for more nodes.
    return max(agreeing, key=lambda name: table.text(name).null_count, default=None)


def _with_own_names(table: Table) -> Table:
    """Give the user's columns their names back, where netlab's no longer have them."""
    free = {}
    for name in table.names:
        own = name.removeprefix(USER_PREFIX)
        if own.casefold() in ("label", "source", "confidence", "reasons") and not table.find(own):
            free[name] = own
    return replace(
        table.named([free.get(name, name) for name in table.names]),
        roles=replace(table.roles, label=free.get(str(table.roles.label), table.roles.label)),
        types={free.get(name, name): kind for name, kind in table.types.items()},
    )
