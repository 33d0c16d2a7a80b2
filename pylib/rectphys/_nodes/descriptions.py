"""Plain descriptions of Godot nodes, as the bridge receives them and the scene reader finds them.

Properties go by their Godot names and hold Godot's values: an enum is its index, a Vector2 is a
pair, and a PackedVector2Array is a sequence of pairs. Those left at their default may be omitted.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rectphys._nodes.placement import Pair

#: The `placement.Transform` of each Node2D from just below the world down to the node itself.
Chain = Sequence[Sequence[float]]
#: A tile in a TileSet: source, atlas x, atlas y and alternative (without the flip flags).
TileId = tuple[int, int, int, int]


class ControllerResource(NamedTuple):
    """The value of a body's `controller`. The builder ignores the properties that concern input."""

    type: str  # such as "RectPlatformer"
    properties: Mapping[str, Any]


class PartResource(NamedTuple):
    """One of the `parts` of a body or a tile. A node is named by its `BodyNode.identity`."""

    type: str  # such as "RectHazard"
    properties: Mapping[str, Any]


@dataclass
class BodyNode:
    """A RectBody. Its position, rotation and scale are the last link of `chain`."""

    name: str
    chain: Chain
    properties: Mapping[str, Any] = field(default_factory=dict)
    #: The key of the nearest RectBody above it in `chain`.
    parent: Hashable | None = None
    #: See `placement.compose`.
    origin: Chain = ()
    #: What other nodes call it, if not its key. Unlike a key, it is never used again for another.
    identity: Hashable | None = None
    #: The identity of the node that each NodePath among the behaviour's parameters leads to.
    links: Mapping[str, Hashable] = field(default_factory=dict)


class TileShape(NamedTuple):
    """One collision polygon of a tile, with the settings of its physics layer and its custom data.

    A tile that has parts and no polygon has one of these with no points, which fills its cell.
    """

    points: Sequence[Sequence[float]]  # from the tile's centre
    one_way: bool = False
    collision_layer: int = 1
    linear_velocity: Pair = (0.0, 0.0)
    grip: float = 0.0  # the custom data layer "grip"; 0 is unset
    parts: Sequence[PartResource] = ()
    sensor: bool = False  # the layer "sensor"; False leaves it to the parts
    one_way_direction: Pair = (0.0, 0.0)  # the layer of that name; zero is unset


@dataclass
class TileLayerNode:
    """A TileMapLayer and what its TileSet says about collision."""

    name: str
    chain: Chain
    cells: bytes  # `tile_map_data`
    tiles: Mapping[TileId, Sequence[TileShape]]
    tile_size: Pair = (16, 16)
    tile_shape: int = 0  # TileSet.TileShape
    solid: bool = True  # `enabled` and `collision_enabled`
    origin: Chain = ()
    tile_layout: int = 0  # TileSet.TileLayout
    tile_offset_axis: int = 0  # TileSet.TileOffsetAxis
    use_kinematic_bodies: bool = False
