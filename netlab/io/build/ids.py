"""Matching the ids of several tables, so that each node gets one position."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from netlab._basics.arrays import Ints
from netlab.io import cells
from netlab.io.cells import Texts

ABSENT = -1


@dataclass(frozen=True, eq=False)
class Numbering:
    """The nodes of several tables, each with one position.

    Attributes:
        ids: the distinct ids, starting with those of the node table.
        listed: how many of them the node table lists.
        positions: the node in each row: of the node table first, and then of each other column.
        respelled: how many spellings were changed to match another.
    """

    ids: pd.Index
    listed: int
    positions: Sequence[Ints]
    respelled: int


def number(listed: Texts, mentions: Sequence[Texts]) -> Numbering:
    """Number the nodes of a node table's ids, then those that only other columns mention.

    Ids are text. ``1.0`` is ``1``, and accents match however they are encoded, unless the node
    table itself tells such spellings apart. A blank is at the position ``ABSENT``.
    """
    columns = [listed, *mentions]
    chunks = [chunk for column in columns for chunk in column.chunks]
    spellings, codes = _encode(pa.chunked_array(chunks, pa.string()))
    count = int(codes[: len(listed)].max(initial=ABSENT)) + 1
    ids = spellings
    changed = 0
    keys = cells.respelled(spellings)
    has_variants = not keys.equals(spellings) and pc.count_distinct(keys).as_py() < len(keys)
    if has_variants and pc.count_distinct(keys[:count]).as_py() == count:
        ids, merged = _encode(keys)
        codes = np.append(merged, np.int32(ABSENT))[codes]
        # Beside "1.5", "1.0" is more likely a name than a spreadsheet's whole number.
        if cells.matches(ids, r"\d+\.\d+").any():
            ids = spellings.take(np.unique(merged, return_index=True)[1])
        changed = int(np.sum(pc.not_equal(ids.take(merged), spellings).to_numpy()))
    positions = np.split(codes, np.cumsum([len(column) for column in columns[:-1]]).astype(int))
    return Numbering(pd.Index(ids.to_pandas(), dtype="str"), count, positions, changed)


def _encode(texts: Texts) -> tuple[Texts, Ints]:
    """The distinct texts in the order of their first use, and each text's place among them."""
    encoded = texts.dictionary_encode().combine_chunks()
    return pa.chunked_array([encoded.dictionary]), np.asarray(encoded.indices.fill_null(ABSENT))
