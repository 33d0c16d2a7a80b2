"""Numbers as Godot holds them."""

import math
import struct

_SINGLE = struct.Struct("<f")
_SINGLE_MAX = 3.4028234663852886e38


def single(value: float) -> float:
    """Round to 32 bits, as Godot holds a transform or a vector."""
    if abs(value) > _SINGLE_MAX:
        return math.inf if value > 0 else -math.inf
    rounded: float = _SINGLE.unpack(_SINGLE.pack(value))[0]
    return rounded
