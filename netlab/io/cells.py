"""What the text of a cell means: a blank, a number, or a guarded formula."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from netlab._basics.arrays import Floats, Mask
from netlab.graph.labels import BLANKS, MISSING_WORDS

Texts: TypeAlias = pa.ChunkedArray

NUMBER = r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?"
DATE = r"(\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[./]\d\d?[./]\d{4})([ T].*)?"
_FORMULA = r"'*[=+\-@]"
_CURRENCY_OR_PERCENT = r"^(-?)\p{Sc} ?| ?(\p{Sc}|%)$"
_NO_TEXT = pa.scalar(None, pa.string())


def from_pandas(values: pd.Series | pd.Index) -> Texts:
    return pa.table({"text": values})["text"].cast(pa.string())


def matches(texts: Texts, pattern: str) -> Mask:
    """Which cells match the regular expression from start to end."""
    return np.asarray(pc.match_substring_regex(texts, f"^(?:{pattern})$").fill_null(False))


def has_fractions(texts: Texts) -> bool:
    """Whether the first cells are mostly numbers with decimals, as measurements are and ids are not."""
    first = texts[:1000]
    return bool(len(first) and matches(first, r"-?\d*[.,]\d*[1-9]\d*").mean() > 0.5)


def filled(texts: Texts) -> Mask:
    """The cells that are not null."""
    return np.asarray(texts.is_valid())


def trimmed(texts: Texts) -> Texts:
    """The cells without outer spaces, and null where nothing else is left."""
    stripped = pc.utf8_trim_whitespace(texts)
    return pc.if_else(pc.equal(stripped, ""), _NO_TEXT, stripped)


def stated(texts: Texts) -> Texts:
    """The trimmed cells, with null also for those that say a value is missing, such as ``NA``."""
    stripped = trimmed(texts)
    missing = pc.is_in(pc.ascii_lower(stripped), pa.array([*BLANKS, *MISSING_WORDS]))
    return pc.if_else(missing, _NO_TEXT, stripped)


def respelled(texts: Texts) -> Texts:
    """The cells in one spelling: composed accents, plain spaces, and 1.0 and 1e+05 as integers."""
    if not pc.all(pc.string_is_ascii(texts)).as_py():
        composed = texts.to_pandas().str.normalize("NFC").str.replace("\u00a0", " ")
        texts = from_pandas(composed)
    if pc.any(pc.ends_with(texts, ".0")).as_py() or pc.any(pc.ends_with(texts, ".00")).as_py():
        texts = pc.replace_substring_regex(texts, r"^(\s*-?\d+)\.00?$", r"\1")
    if pc.any(pc.match_substring(texts, "e+")).as_py():
        short = pc.unique(texts.filter(matches(texts, r"[1-9](\.\d{1,4})?e\+(0[5-9]|1[0-5])")))
        full = pa.array([f"{float(text):.0f}" for text in short.to_pylist()], pa.string())
        texts = pc.coalesce(full.take(pc.index_in(texts, short)), texts)
    return texts


def numbers(texts: Texts, decimal: str) -> Floats:
    """The cells as numbers with this decimal mark, thousands grouped or not; NaN for any other."""
    encoded = texts.combine_chunks().dictionary_encode()
    spelled = pc.replace_substring(pc.utf8_normalize(encoded.dictionary, "NFKC"), "−", "-")
    spelled = pc.replace_substring_regex(spelled, _CURRENCY_OR_PERCENT, r"\1")
    group = "[,' ]" if decimal == "." else "[.' ]"
    grouped = matches(spelled, rf"[+-]?[1-9]\d{{0,2}}({group}\d{{3}})+([{decimal}]\d*)?")
    plain = matches(spelled, NUMBER.replace(r"\.", f"[{decimal}]"))
    digits = pc.replace_substring_regex(pc.if_else(plain | grouped, spelled, _NO_TEXT), group, "")
    values = pc.replace_substring(digits, decimal, ".").cast(pa.float64())
    return np.asarray(values.take(encoded.indices))


def share_found(sought: pa.Array, among: Texts) -> float:
    """The share of the distinct texts in ``sought`` that are also in ``among``."""
    wanted = pc.unique(sought).drop_null()
    found = pc.unique(among.filter(pc.is_in(among, wanted)))
    return len(found) / max(len(wanted), 1)


def guard(cells: Any) -> pd.Series:
    """Put an apostrophe before each cell that a spreadsheet would run as a formula.

    Plain numbers are left alone. A cell that looks guarded already gets another apostrophe.
    netlab takes one off when it reads a CSV file, so every text reads back unchanged.

    Args:
        cells: the texts to write to a CSV file, as a list or a Series.

    Returns:
        A Series of the texts, safe to write.

    Examples:
        >>> guard(["=1+1", "-1", "@alice"]).tolist()
        ["'=1+1", '-1', "'@alice"]
    """
    texts = pd.Series(cells, dtype="str")
    formula = texts.str.match(_FORMULA) & ~texts.str.fullmatch(NUMBER)
    return texts.mask(formula, "'" + texts)


def unguard(texts: Texts) -> Texts:
    """Take off the apostrophes that ``guard`` puts on."""
    if not pc.any(pc.starts_with(texts, "'")).as_py():
        return texts
    return pc.replace_substring_regex(texts, f"^'({_FORMULA})", r"\1")


def joined(columns: Iterable[Texts]) -> Texts:
    """Several columns, one below the other."""
    return pa.chunked_array([chunk for column in columns for chunk in column.chunks], pa.string())


def strengths(texts: Texts, decimal: str) -> Floats:
    """The cells as the strengths of ties: 0 for a blank or a no, 1 for a yes, NaN for other words."""
    encoded = texts.combine_chunks().dictionary_encode()
    spelled = stated(pa.chunked_array([encoded.dictionary])).fill_null("0")
    values = np.where(matches(spelled, "(?i)true|yes|x"), 1, numbers(spelled, decimal))
    values = np.where(matches(spelled, "(?i)false|no|[-.]"), 0, values)
    return np.append(values, 0)[encoded.indices.fill_null(-1)]


def list_mark(texts: Texts) -> str | None:
    """The pattern that separates items in cells such as ``a; b`` or ``[1, 2]``. None if none does."""
    if not len(texts) or matches(texts, r"-?\d+(,\d+)?|[1-9]\d{0,2}([, ]\d{3})*(\.\d+)?").all():
        return None
    for mark in ("\t", ";", r"\|", ","):
        if pc.any(pc.match_substring_regex(texts, mark)).as_py():
            return rf" *{mark} *"
    return (
        r"\s+"
        if matches(texts, rf"\[?\s*({NUMBER}\s*)*\]?").all() and matches(texts, r"(?s).*\s.*").any()
        else None
    )


def split(texts: Texts, mark: str) -> pa.ChunkedArray:
    """Each cell's items, without any brackets or quotes that a program printed around them."""
    printed = pc.starts_with(texts, "[")
    bare = pc.if_else(printed, pc.replace_substring_regex(texts, r"""[\[\]'"]""", ""), texts)
    return pc.split_pattern_regex(trimmed(bare), mark)
