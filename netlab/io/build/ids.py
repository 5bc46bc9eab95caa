"""Matching the ids of several tables, so that each node gets one position."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from netlab._basics.arrays import Ints, Mask
from netlab.io import cells
from netlab.io.cells import Texts

ABSENT = -1

_NO_VALUE = ["NA", "N/A", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "\\N"]


@dataclass(frozen=True, eq=False)
class Numbering:
    """The nodes of several tables, each with one position.

    Attributes:
        ids: the distinct ids, starting with those of the node table.
        listed: how many of them the node table lists.
        positions: the node in each row: of the node table first, and then of each other column.
        respelled: how many spellings were changed to match another.
        missing: the words, such as NA, that were read as blank.
    """

    ids: pd.Index
    listed: int
    positions: Sequence[Ints]
    respelled: int
    missing: tuple[str, ...]


def number(listed: Texts, mentions: Sequence[Texts], rosters: Sequence[Texts] = ()) -> Numbering:
    """Number the nodes of a node table's ids, then those of any rosters, then all other mentions.

    Ids are text. ``1.0`` is ``1``, and accents match however they are encoded, unless the node
    table itself tells such spellings apart. A blank is at the position ``ABSENT``.
    """
    columns = [listed, *rosters, *mentions]
    spellings, codes = _encode(cells.joined(columns))
    count = int(codes[: len(listed)].max(initial=ABSENT)) + 1
    named = int(codes[: len(listed) + sum(map(len, rosters))].max(initial=ABSENT)) + 1
    ids = spellings
    changed = 0
    missing = _missing(spellings, named)
    keys = _keys(spellings, count)
    if missing.any() or keys is not spellings:
        ids, merged = _encode(pc.if_else(pa.array(missing), pa.scalar(None, pa.string()), keys))
        codes = np.append(merged, np.int32(ABSENT))[codes]
        # Beside "1.5", "1.0" is more likely a name than a spreadsheet's whole number.
        if cells.matches(ids, r"\d+\.\d+").any():
            kept = np.flatnonzero(~missing)
            ids = spellings.take(kept[np.unique(merged[kept], return_index=True)[1]])
        changed = (
            pc.sum(pc.not_equal(ids.take(pa.array(merged, mask=missing)), spellings)).as_py() or 0
        )
    positions = np.split(codes, np.cumsum([len(column) for column in columns[:-1]]).astype(int))
    del positions[1 : 1 + len(rosters)]
    words = tuple(spellings.filter(missing).to_pylist())
    return Numbering(pd.Index(ids.to_pandas(), dtype="str"), count, positions, changed, words)


def _missing(spellings: Texts, named: int) -> Mask:
    """The unlisted ids that programs write for no value. Among codes such as NZ, NA is one too."""
    missing = np.asarray(pc.is_in(spellings, pa.array(_NO_VALUE))) & (
        np.arange(len(spellings)) >= named
    )
    return missing & (missing.any() and not cells.matches(spellings, "[A-Z][A-Z]").all())


def _keys(spellings: Texts, count: int) -> Texts:
    """One spelling for each id, or ``spellings`` itself if no two are of the same node.

    The first ``count`` are listed. Another takes a listed one's letter case, if most others could.
    """
    keys = cells.respelled(spellings)
    if not keys.equals(spellings) and pc.count_distinct(keys[:count]).as_py() < count:
        keys = spellings
    if 0 < count < len(keys):
        lower = pc.utf8_lower(keys)
        twins = pc.index_in(lower[count:], lower[:count])
        if twins.null_count <= len(twins) / 2 and pc.count_distinct(lower[:count]).as_py() == count:
            keys = cells.joined([keys[:count], pc.coalesce(keys.take(twins), keys[count:])])
    merges = not keys.equals(spellings) and pc.count_distinct(keys).as_py() < len(keys)
    return keys if merges else spellings


def _encode(texts: Texts) -> tuple[Texts, Ints]:
    """The distinct texts in the order of their first use, and each text's place among them."""
    encoded = texts.dictionary_encode().combine_chunks()
    return pa.chunked_array([encoded.dictionary]), np.asarray(encoded.indices.fill_null(ABSENT))
