"""A table's column as the user gave it, with the type that its format states or its cells show."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from netlab._basics.arrays import Floats
from netlab.graph.originals import Column, ColumnType
from netlab.io import cells
from netlab.io.cells import Texts
from netlab.io.tables import Table

_SAMPLE = 1000
_EXACT_IN_A_FLOAT = 2**53
# What a number would not keep: a leading zero or plus, a letter as in 12E3, or a 16th digit.
_CODE = r"-?0\d+([.,]\d*)?|\+\d+|\d\d+[eE]\d+|-?\d{16,}"
_NUMERIC = (ColumnType.INTEGER, ColumnType.NUMBER)


def original(table: Table, name: str) -> Column:
    """The column in the narrowest type that loses nothing of what its cells say."""
    texts = table.text(name)
    stated = table.types.get(name)
    sample = texts.drop_null()[:_SAMPLE]
    if stated is ColumnType.TEXT or not len(sample):
        return Column(texts.to_pandas(), stated or ColumnType.TEXT)
    if _all(texts, sample, "(?i)true|false"):
        return Column(texts.to_pandas(), ColumnType.BOOLEAN)
    if stated is ColumnType.DATE and _all(texts, sample, cells.DATE):
        return Column(texts.to_pandas(), ColumnType.DATE)
    if stated is not ColumnType.NUMBER and (whole := _integers(texts)) is not None:
        return whole
    decimal = "." if stated in _NUMERIC else table.decimal or "."
    if stated is ColumnType.NUMBER or not _has_codes(texts, sample):
        if (fractions := _fractions(texts, decimal)) is not None:
            if stated is ColumnType.NUMBER or not _merges(texts, fractions):
                return Column(pd.Series(fractions), ColumnType.NUMBER)
        elif _is_mostly_numbers(texts, sample):
            return Column(texts.to_pandas(), ColumnType.MIXED)
    return Column(texts.to_pandas(), ColumnType.TEXT)


def _all(texts: Texts, sample: Texts, pattern: str) -> bool:
    """Whether every filled cell is of the pattern. The sample rules most columns out quickly."""
    return bool(
        cells.matches(sample, pattern).all() and cells.matches(texts.drop_null(), pattern).all()
    )


def _integers(texts: Texts) -> Column | None:
    """The column, if every cell is a 64-bit integer that is written in the plain way."""
    try:
        texts[:_SAMPLE].cast(pa.int64())  # Arrow is slow to refuse a long column.
        values = texts.cast(pa.int64())
    except pa.ArrowInvalid:
        return None
    if not values.cast(pa.string()).equals(texts):
        return None
    least, greatest = pc.min_max(values).as_py().values()
    if max(-least, greatest) > _EXACT_IN_A_FLOAT:
        return Column(texts.to_pandas(), ColumnType.INTEGER)
    return Column(values.cast(pa.float64()).to_pandas(), ColumnType.INTEGER)


def _has_codes(texts: Texts, sample: Texts) -> bool:
    """Whether some cells are digits that a number would not keep."""
    return bool(cells.matches(sample, r".*\d.*").any() and cells.matches(texts, _CODE).any())


def _merges(texts: Texts, values: Floats) -> bool:
    """Whether cells that differ, such as 1.1 and 1.10, are the same as numbers."""
    read = np.isfinite(values)
    distinct = pd.unique(values[read].view(np.int64))  # By their bits, 0.0 and -0.0 differ.
    return bool(len(distinct) < pc.count_distinct(texts.filter(read)).as_py())


def _is_mostly_numbers(texts: Texts, sample: Texts) -> bool:
    if cells.matches(sample, cells.NUMBER).mean() <= 0.5:
        return False
    plain = texts.filter(cells.matches(texts, cells.NUMBER))
    return not _merges(plain, cells.numbers(plain, "."))


def _fractions(texts: Texts, decimal: str) -> Floats | None:
    """The cells as numbers, if each is nothing but a finite number."""
    if decimal == "," and pc.any(pc.match_substring(texts, ".")).as_py():
        return None  # Beside decimal commas, a point may group thousands.
    spelled = texts if decimal == "." else pc.replace_substring(texts, decimal, ".")
    with suppress(pa.ArrowInvalid):
        spelled.drop_null()[:_SAMPLE].cast(pa.float64())  # Arrow is slow to refuse a long column.
        values = np.asarray(spelled.cast(pa.float64()))
        if np.isfinite(values).sum() == len(texts) - texts.null_count:
            return values
    return None
