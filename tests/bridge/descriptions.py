"""What the addon would send, for tests that run with no Godot."""

import struct

import numpy as np

from rectphys._bridge.messages import Rect2, Vector2, Vector2i
from rectphys._bridge.protocol import BodyDescription, LayerDescription, Placement, TileOutline

TRIANGLE = np.float32([[-8, 8], [8, -8], [8, 8]])
CELLS = bytes(2) + struct.pack("<hhHHHH", 0, 2, 0, 0, 0, 0)
_AT_ORIGIN = Placement(np.float32([0, 0, 0, 1, 1, 0]), np.float32([]))
_ZERO = Vector2(0, 0)


def body(name, properties=None, parent=None):
    return BodyDescription(name, _AT_ORIGIN, properties or {}, parent, None, {}, "")


def layer():
    tiles = {Rect2(0, 0, 0, 0): [TileOutline(TRIANGLE, False, 1, _ZERO, 0.0, [], False, _ZERO)]}
    return LayerDescription(
        "Map", _AT_ORIGIN, CELLS, tiles, Vector2i(16, 16), 0, Vector2i(0, 0), True, 0
    )


def question(kind, *numbers, world=1):
    return struct.pack(f"<qq{len(numbers)}d", kind << 8 | 255, world, *numbers)
