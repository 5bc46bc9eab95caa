"""Data for the player as bytes: a JSON header, then arrays that the browser uses in place."""

import hashlib
import json
from typing import Any, NamedTuple

import numpy as np

_ALIGNMENT = 8


class Packet(NamedTuple):
    """Bytes for ``packets.js``. ``id`` is a digest of the content, and is in the header too."""

    id: str
    data: bytes


def pack(**content: Any) -> Packet:
    """Pack JSON values, with NumPy arrays anywhere among them."""
    body = bytearray()

    def append_array(array: Any) -> Any:
        """Move an array into the body, and return what stands for it in the header."""
        if isinstance(array, np.generic):
            return array.item()
        reference = {"$array": array.dtype.name, "offset": len(body), "length": array.size}
        body.extend(np.ascontiguousarray(array).data.cast("B") if array.size else b"")
        body.extend(bytes(-len(body) % _ALIGNMENT))
        return reference

    text = json.dumps(
        content, default=append_array, separators=(",", ":"), allow_nan=False
    ).encode()
    digest = hashlib.sha256(text)
    digest.update(body)
    packet_id = digest.hexdigest()[:16]
    header = b'{"id":"%s",%s' % (packet_id.encode(), text.removeprefix(b"{"))
    header += b" " * (-len(header) % _ALIGNMENT)
    header_length = len(header).to_bytes(_ALIGNMENT, "little")
    return Packet(packet_id, b"".join([header_length, header, body]))
