"""The hidden TileMapLayers that the old TileMap node makes of its saved layers."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from rectphys._godot_files.tree import Node
from rectphys._nodes.transforms import typed

_LAYER = re.compile(r"layer_([0-9]{1,9})/")
#: Its `format` in every Godot 4.
_FORMAT = 2


def hidden_layers(node: Node, values: dict[str, Any]) -> Iterator[tuple[Node, dict[str, Any]]]:
    """Each with the values that a TileMapLayer would have. `Layer0` is the first."""
    if typed(node, values, "format", _FORMAT) != _FORMAT:
        raise node.place_of("format").error(
            "this TileMap is from Godot 3; open and save the scene in Godot 4"
        )
    count = 1 + max((int(found[1]) for found in map(_LAYER.match, values) if found), default=0)
    if count > len(values) + 1000:
        raise node.place_of().error(f"this TileMap has {count:,} layers; remove the empty ones")
    for index in range(count):
        layer = Node(f"Layer{index}", "TileMapLayer", node.sections, node, depth=node.depth + 1)
        own = {
            "tile_set": values["tile_set"],
            "tile_map_data": _cells(node, values, f"layer_{index}/tile_data"),
            "enabled": typed(node, values, f"layer_{index}/enabled", True),
            "use_kinematic_bodies": typed(node, values, "collision_animatable", False),
        }
        yield layer, own


def _cells(node: Node, values: dict[str, Any], name: str) -> bytes:
    numbers = typed(node, values, name, [])
    if not set(map(type, numbers)) <= {int}:
        raise node.place_of(name).error(f"{name} must be a PackedInt32Array of whole numbers")
    if len(numbers) % 3:
        raise node.place_of(name).error(f"{name} is cut short: a cell takes three numbers")
    return bytes(2) + np.array(numbers, np.int64).astype("<i4").tobytes()
