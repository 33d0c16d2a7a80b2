"""Turns the descriptions of nodes that `describe.gd` sends into those that the builder takes."""

from typing import Any

import numpy as np

from rectphys._bridge import protocol
from rectphys._bridge.dispatch import Session
from rectphys._bridge.messages import ProtocolError, Rect2, Vector2, read, reader
from rectphys._bridge.protocol import Settings
from rectphys._bridge.variant import decode
from rectphys._nodes import godot_values
from rectphys._nodes.builder import WorldBuilder
from rectphys._nodes.descriptions import (
    BodyNode,
    Chain,
    ControllerResource,
    PartResource,
    TileLayerNode,
    TileShape,
)
from rectphys._nodes.placement import Transform
from rectphys.shapes import Rect


def read_body(body: protocol.BodyDescription) -> BodyNode:
    chain, origin = read_placement(body.placement)
    properties = {name: read_property(name, value) for name, value in body.properties.items()}
    return BodyNode(body.name, chain, properties, body.parent, origin, body.identity, body.links)


def read_layer(layer: protocol.LayerDescription) -> TileLayerNode:
    chain, origin = read_placement(layer.placement)
    return TileLayerNode(
        layer.name,
        chain,
        cells=layer.cells,
        tiles={tile: list(map(_read_outline, shapes)) for tile, shapes in layer.tiles.items()},
        tile_size=tuple(layer.tile_size),  # type: ignore[arg-type]
        tile_shape=layer.tile_shape,
        tile_layout=layer.arrangement.x,
        tile_offset_axis=int(layer.arrangement.y == 1),
        solid=layer.solid,
        use_kinematic_bodies=layer.use_kinematic_bodies,
        origin=origin,
    )


def read_node(node: protocol.NodeDescription) -> BodyNode | TileLayerNode:
    if node.body is not None:
        return read_body(node.body)
    if node.layer is None:
        raise ProtocolError("a node must be a body or a layer")
    return read_layer(node.layer)


def build_world(
    level: protocol.LevelDescription, session: Session
) -> tuple[WorldBuilder, dict[int, str]]:
    """A world, and why each node that is not in it was refused."""
    tick_rate = read(int, level.properties.get("tick_rate"))
    builder, problems = WorldBuilder(level.properties, tick_rate, session.project), {}
    for node in level.nodes:
        try:
            builder.add(node.key, read_node(node))
        except (ValueError, TypeError) as error:
            problems[node.key] = str(error)
        session.keep_alive()
    return builder, problems


def read_placement(placement: protocol.Placement) -> tuple[Chain, Chain]:
    """The chain and the origin that `placement.compose` takes."""
    width = len(Transform._fields)
    if len(placement.chain) % width or len(placement.origin) % width:
        raise ProtocolError(f"a chain of transforms must hold {width} numbers for each")
    chain, origin = (numbers.reshape(-1, width).tolist() for numbers in placement)
    return chain, origin or ()


def read_property(name: str, value: Any) -> Any:
    """A RectBody property as `WorldBuilder` takes it."""
    if name == "controller" and value is not None:
        return ControllerResource(*read(Settings, value))
    if name == "parts":
        return [PartResource(*each) for each in reader(list[Settings])(value)]
    # Users fill this one, so it is packed apart: a value that cannot be read spoils one body only.
    if name == "behaviour_parameters" and isinstance(value, bytes):
        return _listed(decode(value))
    return value


def write_property(name: str, value: Any) -> Any:
    """The reverse of `read_property`."""
    if isinstance(value, ControllerResource):
        return _settings(value)
    if name == "parts":
        return list(map(_settings, value))
    if name in godot_values.POINT_LISTS:
        return np.array(value, np.float32).reshape(-1, 2)
    return Vector2(*value) if name in godot_values.PAIRS else value


def write_box(box: Rect) -> Rect2:
    """An upright rectangle as Godot's."""
    (x, y), (width, height) = box.position, box.size
    return Rect2(x - width / 2, y - height / 2, width, height)


def _listed(value: Any) -> Any:
    """Packed arrays as lists, which is how the scene reader gives them."""
    if isinstance(value, np.ndarray):
        return value.tolist() if value.ndim == 1 else list(map(tuple, value.tolist()))
    if isinstance(value, dict):
        return {key: _listed(item) for key, item in value.items()}
    return list(map(_listed, value)) if isinstance(value, list) else value


def _settings(resource: ControllerResource | PartResource) -> Settings:
    values = resource.properties.items()
    return Settings(
        resource.type, {k: Vector2(*v) if isinstance(v, tuple) else v for k, v in values}
    )


def _read_outline(outline: protocol.TileOutline) -> TileShape:
    parts = [PartResource(*each) for each in outline.parts]
    return TileShape(*outline[:5], parts, *outline[6:])
