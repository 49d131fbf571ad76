"""A reply as bytes: the length of a JSON header, the header, then the arrays that it points to."""

import json
from typing import Any

import numpy as np

from playground.engine.arrays import Array

Json = dict[str, Any]
ALIGNMENT = 8  # a browser can view an array in place only if it starts at a multiple of this


def pack(reply: Json) -> bytes:
    """Each array in the reply becomes {"$": [type code, offset, length]}."""
    arrays = bytearray()

    def pointer(array: Array) -> Json:
        offset = len(arrays)
        arrays.extend(array.tobytes() + bytes(-array.nbytes % ALIGNMENT))
        return {"$": [array.dtype.char, offset, array.size]}

    header = json.dumps(reply, default=pointer, allow_nan=False, separators=(",", ":")).encode()
    header += b" " * (-(len(header) + 4) % ALIGNMENT)
    return len(header).to_bytes(4, "little") + header + arrays


def unpack(packed: bytes) -> Json:
    """What `wire.js` does in the browser, for Python clients such as the tests."""
    start = 4 + int.from_bytes(packed[:4], "little")

    def array(part: Json) -> Json | Array:
        if "$" not in part:
            return part
        code, offset, length = part["$"]
        return np.frombuffer(packed, code, length, start + offset)

    return json.loads(packed[4:start], object_hook=array)
