"""One label column: its classes, and the class of each node that has one."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from netlab._basics import limits
from netlab._basics.arrays import Ints
from netlab._basics.errors import counted, listing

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
