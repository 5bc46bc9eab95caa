"""One label column: its classes, and the class of each node that has one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from netlab._basics import limits
from netlab._basics.arrays import Floats, Ints
from netlab._basics.errors import NetlabError, counted, listing
from netlab.graph import measurements

UNKNOWN = -1
BLANKS = ("", "?")
MISSING_WORDS = ("na", "n/a", "nan", "null", "#n/a", "\\n", "<na>", "[null]", "(null)", "unknown")


@dataclass(frozen=True)
class LabelRules:
    """What a caller says about the cells of label columns. ``netlab.io.OPTIONS`` describes each."""

    classes: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    bins: int | None = None


@dataclass(frozen=True, eq=False)
class Labels:
    """One label column.

    Attributes:
        classes: the classes, sorted.
        codes: each node's position in ``classes``, or ``UNKNOWN`` (-1).
        remarks: which spellings were merged, or read as unknown.
        markers: those of the caller's markers for an unknown label that the column has.
        binned: whether the classes are ranges, into which the column's numbers were cut.
        question: what must be settled before the column can be the label.
    """

    classes: tuple[Any, ...]
    codes: Ints
    remarks: tuple[str, ...] = ()
    markers: tuple[str, ...] = ()
    binned: bool = False
    question: NetlabError | None = None

    @classmethod
    def from_values(cls, values: Any, declared: Collection[str] = ()) -> Self:
        """Read one label a node. Numbers and booleans keep their type; anything else is text.

        ``None``, NaN, an empty text and ``?`` mean unknown. So do ``NA``, ``N/A``, ``NaN``,
        ``null`` and ``unknown``, unless they are ``declared`` as classes. Texts that differ only in
        case or outer spaces are one class, under the spelling that is used most.
        """
        labels = cls.of_any_size(values, LabelRules(tuple(declared)))
        limits.require_at_most(len(labels.classes), limits.CLASSES, "classes")
        return labels

    @classmethod
    def of_any_size(cls, values: Any, rules: LabelRules) -> Self:
        """As ``from_values``, with no limit on the classes, which may prove to be measurements."""
        codes, distinct = pd.factorize(pd.Series(values))
        distinct = pd.Index(distinct.tolist())
        remarks: tuple[str, ...] = ()
        markers: tuple[str, ...] = ()
        if distinct.dtype.kind == "f" and (distinct % 1 == 0).all():
            distinct = distinct.astype(np.int64)
        elif distinct.dtype.kind not in "biuf":
            uses = np.bincount(codes[codes >= 0], minlength=len(distinct))
            distinct, remarks, markers = _respell(distinct.astype(str), uses, rules)
        position, classes = pd.factorize(distinct, sort=True)
        position, names = _with_ranges_in_order(position, classes.tolist())
        recoded = np.append(position, UNKNOWN).astype(np.int32)[codes]
        return cls(names, recoded, remarks, markers)

    @classmethod
    def from_array(cls, values: Any) -> Self:
        """Read an array of shape (nodes,) or (nodes, 1), in which -1 may mean unknown.

        It does where it stands beside 0, 1, ... and nothing else is unknown, as in scikit-learn.
        """
        labels = cls.of_any_size(as_column(values), LabelRules())
        is_text = any(isinstance(name, str) for name in labels.classes[:1])
        if not is_text and labels.are_measurements:
            raise NetlabError(
                "The labels are measurements, and netlab predicts classes. They have "
                f"{counted(len(labels.classes), 'number')}, such as {listing(labels.classes[:3])}. "
                "Cut them into classes first, as pandas.qcut(labels, 4) does. "
                "If each value is a class, number the classes from 0."
            )
        limits.require_at_most(len(labels.classes), limits.CLASSES, "classes")
        if is_text or not labels.may_mark_with_minus_one:
            return labels
        # The classes are sorted, so -1 is the first, and its code becomes UNKNOWN.
        remark = f"{counted(int((labels.codes == 0).sum()), 'label')} of -1 read as unknown"
        return cls(labels.classes[1:], labels.codes - 1, (remark,))

    def cut(self, numbers: Floats, ranges: Sequence[Any]) -> Self:
        """The labels with each class, whose number is given, replaced by one of the ``ranges``."""
        places = np.append(measurements.range_of(numbers, ranges), UNKNOWN).astype(np.int32)
        return replace(self, classes=tuple(ranges), codes=places[self.codes], binned=True)

    @property
    def are_measurements(self) -> bool:
        """Whether the classes are numbers that plainly measure something."""
        numbers = pd.to_numeric(pd.Series([*self.classes, None]), errors="coerce").to_numpy(float)
        return measurements.are_measurements(numbers[self.codes])

    @property
    def may_mark_with_minus_one(self) -> bool:
        """Whether no label is unknown, and -1 stands beside classes that count from 0 or 1.

        The pair -1 and 1 is the usual way to write two classes.
        """
        names = set(map(str, self.classes))
        return (
            "-1" in names
            and names != {"-1", "1"}
            and all(name.isdecimal() for name in names - {"-1"})
            and not (self.codes == UNKNOWN).any()
        )


def as_column(values: Any) -> pd.Series:
    """An array of shape (nodes,) or (nodes, 1) as a Series."""
    if isinstance(values, pd.Series | dict):
        return pd.Series(values)
    # Told no type, NumPy would make text of a list's numbers and NaN if it also has text.
    array = np.asarray(values, None if hasattr(values, "shape") else object)
    if array.ndim == 0 or array.shape[1:] not in ((), (1,)):
        raise NetlabError(
            "labels must have one value a node, and None where unknown. "
            f"These have the shape {array.shape}."
        )
    index = values.index if isinstance(values, pd.DataFrame) else None
    return pd.Series(array.ravel(), index)


def folded(texts: pd.Series) -> pd.Series:
    """One form for texts that differ only in case, outer spaces or how their letters are encoded."""
    return texts.str.normalize("NFKC").str.casefold().str.strip()


def _with_ranges_in_order(position: Ints, classes: list[Any]) -> tuple[Ints, tuple[Any, ...]]:
    """Put classes such as ``5 to 9`` before ``10 to 14``, and both before any other class."""
    ends = [measurements.bounds(name) or (np.inf, np.inf) for name in classes]
    order = sorted(range(len(classes)), key=ends.__getitem__)
    return np.append(np.argsort(order), UNKNOWN)[position], tuple(classes[at] for at in order)


def _respell(
    texts: pd.Index, uses: Ints, rules: LabelRules
) -> tuple[pd.Index, tuple[str, ...], tuple[str, ...]]:
    """Give each spelling its class's name, or NaN where it means unknown.

    Remarks come second, and the markers that were found third.
    """
    table = pd.DataFrame({"text": texts, "name": texts.str.strip(), "uses": uses})
    table["key"] = folded(table["name"])
    words = set(MISSING_WORDS) - {name.strip().casefold() for name in rules.classes}
    markers = folded(pd.Series(rules.unknown, rules.unknown, dtype="str"))
    marked = table["key"].isin(markers)
    missing = table["key"].isin(words) & ~marked
    named = table[~missing & ~marked & ~table["key"].isin(BLANKS)]
    ranked = named.sort_values(["uses", "name"], ascending=[False, True])
    names = table["key"].map(ranked.groupby("key")["name"].first())

    remarks = []
    if missing.any():
        remarks.append(
            f"{counted(int(uses[missing].sum()), 'label')} read as unknown: "
            f"{listing(texts[missing])}. To keep one as a class, name it in the classes setting"
        )
    if marked.any():
        remarks.append(
            f"{counted(int(uses[marked].sum()), 'label')} read as unknown, as you asked: "
            f"{listing(texts[marked])}"
        )
    if len(merged := named[named.duplicated("key", keep=False)]):
        spellings = listing(merged.sort_values(["key", "text"])["text"])
        remarks.append(f"Labels that differ only in case or outer spaces merged: {spellings}")
    return pd.Index(names), tuple(remarks), tuple(markers.index[markers.isin(table["key"])])
