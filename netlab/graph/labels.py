"""One label column: its classes, and the class of each node that has one."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from netlab._basics import limits
from netlab._basics.arrays import Ints
from netlab._basics.errors import NetlabError, counted, listing

UNKNOWN = -1
BLANKS = ("", "?")
MISSING_WORDS = ("na", "n/a", "nan", "null", "#n/a", "\\n", "<na>", "[null]", "(null)")


@dataclass(frozen=True, eq=False)
class Labels:
    """One label column.

    Attributes:
        classes: the classes, sorted.
        codes: each node's position in ``classes``, or ``UNKNOWN`` (-1).
        remarks: which spellings were merged, or read as unknown.
    """

    classes: tuple[Any, ...]
    codes: Ints
    remarks: tuple[str, ...] = ()

    @classmethod
    def from_values(cls, values: Any, declared: Collection[str] = ()) -> Self:
        """Read one label a node. Numbers and booleans keep their type; anything else is text.

        ``None``, NaN, an empty text and ``?`` mean unknown. So do ``NA``, ``N/A``, ``NaN`` and
        ``null``, unless they are ``declared`` as classes. Texts that differ only in case or outer
        spaces are one class, under the spelling that is used most.
        """
        codes, distinct = pd.factorize(pd.Series(values))
        distinct = pd.Index(distinct.tolist())
        remarks: tuple[str, ...] = ()
        if distinct.dtype.kind == "f" and (distinct % 1 == 0).all():
            distinct = distinct.astype(np.int64)
        elif distinct.dtype.kind not in "biuf":
            uses = np.bincount(codes[codes >= 0], minlength=len(distinct))
            distinct, remarks = _respell(distinct.astype(str), uses, declared)
        position, classes = pd.factorize(distinct, sort=True)
        limits.require_at_most(len(classes), limits.CLASSES, "classes")
        recoded = np.append(position, UNKNOWN).astype(np.int32)[codes]
        return cls(tuple(classes.tolist()), recoded, remarks)

    @classmethod
    def from_array(cls, values: Any) -> Self:
        """Read an array of shape (nodes,) or (nodes, 1), in which -1 may mean unknown.

        It does where it stands beside 0, 1, ... and nothing else is unknown, as in scikit-learn.
        """
        column = as_column(values)
        labels = cls.from_values(column)
        if not labels.may_mark_with_minus_one or isinstance(labels.classes[0], str):
            return labels
        # The classes are sorted, so -1 is the first, and its code becomes UNKNOWN.
        remark = f"{counted(int((labels.codes == 0).sum()), 'label')} of -1 read as unknown"
        return cls(labels.classes[1:], labels.codes - 1, (remark,))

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


def _respell(
    texts: pd.Index, uses: Ints, declared: Collection[str]
) -> tuple[pd.Index, tuple[str, ...]]:
    """Give each spelling its class's name, or NaN where it means unknown."""
    table = pd.DataFrame({"text": texts, "name": texts.str.strip(), "uses": uses})
    table["key"] = folded(table["name"])
    words = set(MISSING_WORDS) - {name.strip().casefold() for name in declared}
    missing = table["key"].isin(words)
    named = table[~missing & ~table["key"].isin(BLANKS)]
    ranked = named.sort_values(["uses", "name"], ascending=[False, True])
    names = table["key"].map(ranked.groupby("key")["name"].first())

    remarks = []
    if missing.any():
        remarks.append(
            f"{counted(int(uses[missing].sum()), 'label')} read as unknown: "
            f"{listing(texts[missing])}. To keep one as a class, name it in the classes setting"
        )
    if len(merged := named[named.duplicated("key", keep=False)]):
        spellings = listing(merged.sort_values(["key", "text"])["text"])
        remarks.append(f"Labels that differ only in case or outer spaces merged: {spellings}")
    return pd.Index(names), tuple(remarks)
