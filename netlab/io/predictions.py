"""Reading one of netlab's own tables back: the known labels stay, and the guesses go."""

from dataclasses import replace
from itertools import takewhile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netlab.arrays import Mask
from netlab.errors import NetlabError, counted
from netlab.io import cells, headings, outputs
from netlab.io.cells import Texts
from netlab.io.outputs import Output, bare
from netlab.io.tables import Table


def output_kind(table: Table) -> Output | None:
    """Which of netlab's outputs the table is, if any."""
    kind = outputs.suggested_by(table.names)
    by_source = "source" in map(bare, table.names)
    if table.kind == "edges" or (kind is not Output.REPORT and by_source and not _source(table)):
        return None
    return kind


def without_guesses(table: Table, label: str | None = None) -> Table:
    """The table with only what netlab was told. Any table but its own output is left as it is.

    ``label`` is the column that the caller wants the labels from.
    """
    match output_kind(table):
        case Output.PREDICTIONS:
            return _without_predictions(table, table.find(label) if label else None)
        case Output.LISTING:
            names = set(map(bare, table.names))
            added = next(columns for columns in outputs.LISTINGS if columns <= names)
            table = table.without([name for name in table.names if bare(name) in added])
            return replace(table, kind="nodes").noting("netlab's guesses left out")
        case Output.REPORT:
            raise NetlabError(f"{table.file} is a report that netlab wrote, and not a network.")
    return table


def predicted_column(table: Table) -> str | None:
    """The column of classes in a table of predictions. It is written just before ``source``."""
    if output_kind(table) is not Output.PREDICTIONS:
        return None
    before = table.names[: table.names.index(str(_source(table)))]
    named = [name for name in table.names if bare(name) in ("label", "predicted")]
    # The first column holds the ids, and the user may have renamed or moved the classes.
    if before[1:] and (before[-1] in named or not named):
        return before[-1]
    return named[0] if named else None


def _source(table: Table) -> str | None:
    """The column that says how each node came by its label. A person may have edited a few."""
    for name in table.names:
        if bare(name) == "source":
            says_how = cells.matches(table.text(name)[:1000], outputs.SOURCE_WORDS)
            # A table with no rows has only its header to go by.
            fits = says_how.mean() >= 0.5 if len(table) else not headings.ends(table.names)
            if fits:
                return name
    return None


def _without_predictions(table: Table, wanted: str | None) -> Table:
    source, predicted = str(_source(table)), predicted_column(table)
    known = cells.matches(table.text(source), "(?i)known")
    guesses = table.text(predicted)
    table = replace(table, kind="nodes", drawing=(*table.drawing, *_layout(table, source)))
    table = table.without([source, *_probabilities(table, source, guesses, known)])
    if predicted is None:
        return table
    own = _own_labels(table, predicted, known)
    label = wanted if wanted in table.names else own or predicted
    if label == predicted:
        place = table.names.index(predicted)
        given = pc.if_else(pa.array(known), guesses, pa.scalar(None, pa.string()))
        table = replace(
            table,
            cells=table.cells.set_column(place, predicted, given),
            label_copies=(predicted, own) if own else (predicted,),
        )
        remark = f"the {counted(int(known.sum()), 'row')} whose source is 'known'"
    else:
        table = table.without([predicted])
        remark = f"column {label!r}"
    table = table.noting(f"netlab's predictions left out; the true labels are in {remark}")
    return _with_own_names(replace(table, roles=replace(table.roles, label=label)))


def _probabilities(table: Table, source: str, guesses: Texts, known: Mask) -> list[str]:
    """netlab's ``confidence`` and ``p_<class>``, but not a user's own ``p_value``."""
    expected = {"confidence", *(f"p_{name}".casefold() for name in pc.unique(guesses).to_pylist())}
    # In a graph file the user's columns keep their names, and netlab's get a prefix.
    users = {bare(name) for name in table.names if name.startswith(outputs.NETLAB_PREFIX)}
    by_name = [
        name for name in table.names if bare(name) in expected and name.casefold() not in users
    ]

    def is_probability(name: str) -> bool:
        """A class may never be predicted, or be renamed. Its chance is 0 or 1 at known nodes."""
        certain = cells.matches(table.text(name).filter(known), r"(0|1|100)([.,]0*)?%?").all()
        return name in by_name or (bare(name).startswith(("p_", "p ")) and bool(certain))

    by_place = takewhile(is_probability, table.names[table.names.index(source) + 1 :])
    return list(dict.fromkeys([*by_name, *by_place]))


def _layout(table: Table, source: str) -> list[str]:
    """The positions that follow the predictions in a graph file. They cluster by class."""
    after = table.names[table.names.index(source) :]
    of_a_graph = "predicted" in map(bare, table.names[: -len(after)])
    return [name for name in after if of_a_graph and bare(name) in ("x", "y")]


def _own_labels(table: Table, predicted: str, known: Mask) -> str | None:
    """The user's label column, which a workbook or a graph file has beside the predictions."""

    def at_known(name: str) -> Texts:
        return pc.utf8_lower(cells.respelled(table.text(name).filter(known)))

    labels = at_known(predicted)
    others = [name for name in table.names[1:] if name != predicted]
    agreeing = [name for name in others if known.any() and at_known(name).equals(labels)]
    # With few known labels a feature may agree by chance, but it is filled in for more nodes.
    return min(agreeing, key=lambda name: np.sum(cells.filled(table.text(name))), default=None)


def _with_own_names(table: Table) -> Table:
    """Give the user's columns their names back, where netlab's no longer have them."""
    free = {}
    for name in table.names:
        own = name.removeprefix(outputs.USER_PREFIX)
        if own.casefold() in ("label", "source", "confidence") and not table.find(own):
            free[name] = own
    return replace(
        table.named([free.get(name, name) for name in table.names]),
        roles=replace(table.roles, label=free.get(str(table.roles.label), table.roles.label)),
        types={free.get(name, name): kind for name, kind in table.types.items()},
    )
