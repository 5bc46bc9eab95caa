"""A digest of nested data. It follows every field, so a new one cannot be forgotten."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

NOT_CONTENT = {"content": False}
"""The ``metadata`` of a dataclass field that the digest leaves out."""


def digest(value: Any) -> str:
    """The SHA-256 of dataclasses, mappings, tuples, tables and arrays, by their content."""
    running = hashlib.sha256()
    for part in _parts(value):
        data = memoryview(part)
        running.update(data.nbytes.to_bytes(8))  # So that one part cannot run into the next.
        running.update(data)
    return running.hexdigest()


def _parts(value: Any) -> Iterator[Any]:
    if is_dataclass(value):
        content = [field.name for field in fields(value) if field.metadata != NOT_CONTENT]
        yield from _parts({name: getattr(value, name) for name in content})
    elif isinstance(value, Mapping | pd.DataFrame):
        yield repr(list(value)).encode()
        for _, item in value.items():
            yield from _parts(item)
    elif isinstance(value, tuple) and any(map(is_dataclass, value)):
        yield from _parts(dict(enumerate(value)))
    elif sparse.issparse(value):
        yield from _parts({"shape": value.shape, "rows": value.indptr})
        yield from _parts({"columns": value.indices, "data": value.data})
    elif isinstance(value, pd.Series | pd.Index) and value.dtype.kind not in "biuf":
        yield from _text_parts(value)
    elif isinstance(value, pd.Series | pd.Index | np.ndarray):
        yield str(value.dtype).encode()
        yield np.ascontiguousarray(value).view(np.uint8)
    else:
        yield repr(value).encode()


def _text_parts(values: pd.Series | pd.Index) -> Iterator[Any]:
    """Each text's length, and then all the texts end to end."""
    texts = pa.table({"text": values.astype("str")})["text"].cast(pa.large_string())
    yield np.asarray(pc.binary_length(texts).fill_null(-1)).view(np.uint8)
    stated = texts.drop_null().combine_chunks()
    together = pa.LargeListArray.from_arrays([0, len(stated)], stated)
    yield pc.binary_join(together, pa.scalar("", pa.large_string()))[0].as_buffer()
