"""Finding netlab's predictions in a table, by evidence that a user's table cannot have by chance."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from netlab._basics.arrays import Floats, Mask
from netlab.io import cells, headings
from netlab.io.cells import Texts
from netlab.io.saved import NETLAB_PREFIX
from netlab.io.shape import Shape
from netlab.io.tables import Table

_SOURCES = "(?i)known|inferred|no evidence|ranked"
_PROBABILITY = re.compile("p[_ ](.+)")
_ROUNDING = 0.02
_LEAST_AGREEMENT = 0.8


@dataclass(frozen=True, eq=False)
class Guesses:
    """Where a table holds predictions.

    Attributes:
        classes: the columns of predicted classes: netlab's own, and then any copies.
        numbers: the columns of probabilities and of confidence.
        source: the column that says which nodes were known, if one is left.
        known: the rows that it calls known. Without it, those that have a certain class.
        untouched: whether all these columns are as netlab wrote them.
    """

    classes: list[str]
    numbers: list[str]
    source: str | None
    known: Mask
    untouched: bool = False


def guesses_in(table: Table) -> Guesses | None:
    """The table's predictions, if it has any."""
    if table.shape is Shape.EDGES or not len(table):
        return None
    found = _by_arithmetic(table) or _by_signature(table)
    if found and not table.shape and not found.untouched:
        ends = headings.endpoint_names([name for name in table.names if name != found.source])
        return None if ends else found
    return found


def plain_name(name: str) -> str:
    """A column's name in lower case, without any prefix that netlab gave it."""
    return re.sub(f"^({NETLAB_PREFIX})+", "", name.casefold())


def classes_in(table: Table, name: str) -> Texts:
    """A column's cells, with one spelling for each class."""
    return pc.utf8_lower(cells.respelled(table.text(name)))


def _by_arithmetic(table: Table) -> Guesses | None:
    """Find probabilities that sum to 1, beside a column that repeats what they say."""
    if not (columns := _summing_to_one(table)):
        return None
    probabilities = _shares(table, columns)
    best = probabilities.max(axis=1)
    source = _source(table, certain=best == 1)
    known = _known(table, source) if source else best == 1
    # The rows to judge a column by: the predicted ones, or all of them if every node was known.
    guessed = np.isfinite(best)
    if not known[guessed].all():
        guessed &= ~known
    agreement = {
        name: _names_likeliest(table, name, columns, probabilities)
        for name in table.names
        if name not in columns
    }
    copies = [
        name for name in _possible_copies(table) if agreement.get(name, ~guessed)[guessed].all()
    ]
    is_best = {
        name: np.isclose(_shares(table, [name])[:, 0], best, atol=_ROUNDING, equal_nan=True)
        for name in table.names
        if "confidence" in plain_name(name)
    }
    confidence = [name for name, rows in is_best.items() if rows.mean() >= _LEAST_AGREEMENT]
    if not (copies or confidence or source):
        return None

    def may_be_corrected(name: str) -> bool:
        """A person may have changed some of the classes, or their spelling."""
        alike = cells.filled(table.text(name)) if _is_for_classes(name) else agreement[name]
        return bool(alike[guessed].mean() > 0.5)

    # netlab writes its classes before the probabilities, and after any of the user's columns.
    before = table.names[: table.names.index(columns[0])]
    likely = [*reversed(before), *filter(_is_for_classes, agreement)]
    written = [name for name in likely if may_be_corrected(name)][:1]
    untouched = bool(
        source
        and cells.matches(table.text(source), _SOURCES).all()
        and (best[known] == 1).all()
        and all(is_best[name].all() for name in confidence)
        and any(agreement[name].all() for name in written)
    )
    classes = list(dict.fromkeys([*written, *copies]))
    return Guesses(classes, [*confidence, *columns], source, known, untouched)


def _by_signature(table: Table) -> Guesses | None:
    """Find ranks, or predictions whose probabilities were deleted, by the columns that are left."""
    column = {plain_name(name): name for name in table.names}
    source = column.get("source")
    label = column.get("predicted", column.get("label"))
    if not (source and label and cells.matches(table.text(source), _SOURCES).all()):
        return None
    known = _known(table, source)
    classes = classes_in(table, label)
    if {"rank", "score"} <= set(column) and cells.matches(table.text(source), "known|ranked").all():
        return Guesses([label], [column["rank"], column["score"]], source, known)
    if known.all() or classes.null_count:
        return None
    confidence = column.get("confidence")
    sure = confidence and known.any() and (_shares(table, [confidence])[known] == 1).all()
    if not (sure or table.names[:3] == ["id", "label", "source"]):
        return None
    copies = [name for name in _possible_copies(table) if classes_in(table, name).equals(classes)]
    numbers = ["confidence", *(f"p_{name}" for name in pc.unique(classes).to_pylist())]
    present = [column[name] for name in numbers if name in column]
    return Guesses(list(dict.fromkeys([label, *copies])), present, source, known)


def _summing_to_one(table: Table) -> list[str]:
    """The first run of ``p_`` columns that sums to 1 in each row. A ``p_value`` may be beside it."""
    names = [name for name in table.names if _PROBABILITY.fullmatch(plain_name(name))]
    if len(names) < 2:
        return []
    shares = _shares(table, names)
    for start in range(len(names) - 1):
        sums = shares[np.isfinite(shares[:, start]), start:].cumsum(axis=1)
        errors = np.nan_to_num(np.abs(sums - 1), nan=1).max(axis=0, initial=0)[1:]
        if len(sums) and errors.min() <= _ROUNDING:
            # A class that is never predicted adds nothing, and belongs to the run all the same.
            return names[start : start + 2 + np.flatnonzero(errors == errors.min())[-1]]
    return []


def _shares(table: Table, names: list[str]) -> Floats:
    """The columns as numbers. A spreadsheet may have shown them as percentages."""
    table = replace(table, decimal=table.decimal or ".")
    scales = [np.where(cells.matches(table.text(name), ".*%"), 100, 1) for name in names]
    return np.column_stack(list(map(table.numbers, names))) / np.column_stack(scales)


def _names_likeliest(table: Table, name: str, columns: list[str], probabilities: Floats) -> Mask:
    """The rows in which a column names a class of the greatest probability."""
    classes = [plain_name(column)[len("p_") :] for column in columns]
    # Merging two runs in pandas puts _x and _y after the names.
    spellings = [*classes, *(re.sub("_[xy]$", "", each) for each in classes)]
    found = pc.index_in(classes_in(table, name), cells.respelled(pa.array(spellings)))
    places = np.asarray(found.fill_null(0)) % len(classes)
    likeliest: Mask = probabilities[np.arange(len(table)), places] == probabilities.max(axis=1)
    return cells.filled(found) & likeliest


def _source(table: Table, certain: Mask) -> str | None:
    """The column that says which nodes were known, whatever it is called now."""
    shares = {
        name: cells.matches(table.text(name), _SOURCES).mean()
        for name in sorted(table.names, key=lambda name: not name.startswith(NETLAB_PREFIX))
        if plain_name(name) == "source" or certain[_known(table, name)].all()
    }
    usable = [
        name
        for name, share in shares.items()
        if share == 1 or (share and _known(table, name).any())
    ]
    return max(usable, key=lambda name: (shares[name], plain_name(name) == "source"), default=None)


def _known(table: Table, source: str) -> Mask:
    return cells.matches(table.text(source), "(?i)known")


def _is_for_classes(name: str) -> bool:
    return plain_name(name) in ("label", "predicted")


def _possible_copies(table: Table) -> list[str]:
    """The columns that could be copies. In a graph file, those before netlab's are the user's."""
    names = list(map(plain_name, table.names))
    of_a_graph = table.shape is Shape.NODES and "predicted" in names
    return table.names[names.index("predicted") if of_a_graph else 0 :]
