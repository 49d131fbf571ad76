"""A reply as deflated bytes: the length of a JSON header, the header, then the arrays in it."""

import json
import zlib
from typing import Any, NamedTuple

import numpy as np
from pydantic_core import to_json

from playground.engine.arrays import Array

Json = dict[str, Any]
PICTURE_TYPES = "b", "h"
ALIGNMENT = 8  # a browser can view an array in place only if it starts at a multiple of this


class PackedFrames(NamedTuple):
    """A reply that many students may get."""

    content: bytes
    frames: int
    is_computed: bool = True  # for this student


def pack(reply: Json) -> bytes:
    """Each array in the reply becomes {"$": [type code, offset, length]}.

    A picture, which is an array of int8 or int16, travels as its difference from the last one of
    its type and size. From one frame to the next, that is mostly zeros.
    """
    arrays = bytearray()
    pictures: dict[tuple[str, int], Array] = {}

    def pointer(array: Array) -> Json:
        code, offset, size = array.dtype.char, len(arrays), array.size
        if code in PICTURE_TYPES:
            picture = array.ravel()
            array = picture - pictures[code, size] if (code, size) in pictures else picture
            pictures[code, size] = picture
        arrays.extend(array.tobytes() + bytes(-array.nbytes % ALIGNMENT))
        return {"$": [code, offset, size]}

    header = to_json(reply, fallback=pointer, inf_nan_mode="null")
    header += b" " * (-(len(header) + 4) % ALIGNMENT)
    deflating = zlib.compressobj(level=1, strategy=zlib.Z_RLE)  # twice as quick on noisy pictures
    return (
        deflating.compress(len(header).to_bytes(4, "little") + header + arrays) + deflating.flush()
    )


def unpack(deflated: bytes) -> Json:
    """What `wire.js` does in the browser, for Python clients such as the tests."""
    packed = zlib.decompress(deflated)
    start = 4 + int.from_bytes(packed[:4], "little")
    pictures: dict[tuple[str, int], Array] = {}

    def array(part: Json) -> Json | Array:
        if "$" not in part:
            return part
        code, offset, size = part["$"]
        values = np.frombuffer(packed, code, size, start + offset)
        if code in PICTURE_TYPES:
            values = pictures[code, size] = values + pictures.get((code, size), 0)
        return values

    return json.loads(packed[4:start], object_hook=array)
