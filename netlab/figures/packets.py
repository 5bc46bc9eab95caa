"""Data for the player as bytes: a JSON header, then arrays that the browser uses in place."""

import hashlib
import json
from typing import Any, NamedTuple

import numpy as np

_ALIGNMENT = 8


class Packet(NamedTuple):
    """``id`` is a digest of the content, and is in the header too. ``packets.js`` reads it."""

    id: str
    data: bytes


def pack(**content: Any) -> Packet:
    """Pack JSON values, with NumPy arrays anywhere among them."""
    body = bytearray()

    def place(array: Any) -> Any:
        if isinstance(array, np.generic):
            return array.item()
        reference = {"$array": array.dtype.name, "offset": len(body), "length": array.size}
        body.extend(np.ascontiguousarray(array).data.cast("B") if array.size else b"")
        body.extend(bytes(-len(body) % _ALIGNMENT))
        return reference

    described = json.dumps(content, default=place, separators=(",", ":"), allow_nan=False).encode()
    digest = hashlib.sha256(described)
    digest.update(body)
    name = digest.hexdigest()[:16]
    header = b'{"id":"%s",%s' % (name.encode(), described[1:])
    header += b" " * (-len(header) % _ALIGNMENT)
    return Packet(name, b"".join([len(header).to_bytes(_ALIGNMENT, "little"), header, body]))
