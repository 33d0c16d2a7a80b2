"""Checks the descriptions of nodes that `describe.gd` sends, and gives them their types."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rectphys._bridge.dispatch import Session
from rectphys._bridge.variant import ProtocolError, Rect2, Vector2, decode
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


def read_node(description: Any) -> BodyNode | TileLayerNode:
    """One result of `Describe.body_or_layer`."""
    name = field(description, "name", str)
    chain, origin = read_placement(description)
    if "cells" not in description:
        properties = field(description, "properties", dict)
        properties = {key: read_property(key, value) for key, value in properties.items()}
        parent = field(description, "parent", int) if "parent" in description else None
        identity = field(description, "identity", int) if "identity" in description else None
        links = field(description, "links", dict) if "links" in description else {}
        return BodyNode(name, chain, properties, parent, origin, identity, links)
    tiles = field(description, "tiles", dict)
    return TileLayerNode(
        name,
        chain,
        cells=field(description, "cells", bytes),
        tiles={tile: _read_shapes(shapes) for tile, shapes in tiles.items()},
        tile_size=field(description, "tile_size", tuple),
        tile_shape=field(description, "tile_shape", int),
        tile_layout=field(description, "tile_layout", int) if "tile_layout" in description else 0,
        tile_offset_axis=int(description.get("tile_offset_axis") == 1),
        solid=field(description, "solid", bool),
        origin=origin,
    )


def build_world(level: Any, session: Session) -> tuple[WorldBuilder, dict[int, str]]:
    """A world from `Describe.level`, and why each node that is not in it was refused."""
    properties = field(level, "properties", dict)
    builder = WorldBuilder(properties, field(properties, "tick_rate", int), session.project)
    problems = {}
    for description in field(level, "nodes", list):
        key = field(description, "key", int)
        try:
            builder.add(key, read_node(description))
        except (ValueError, TypeError) as error:
            problems[key] = str(error)
        session.keep_alive()
    return builder, problems


def read_placement(description: Any) -> tuple[Chain, Chain]:
    """The chain and the origin that `placement.compose` takes."""
    chain = _read_chain(field(description, "chain", np.ndarray))
    return chain, _read_chain(description["origin"]) if "origin" in description else ()


def _read_chain(numbers: Any) -> Chain:
    """Transforms laid end to end in a PackedFloat32Array."""
    width = len(Transform._fields)
    if not isinstance(numbers, np.ndarray) or numbers.ndim != 1 or len(numbers) % width:
        raise ProtocolError(f"a chain of transforms must hold {width} numbers for each")
    chain: Chain = numbers.reshape(-1, width).tolist()
    return chain


def read_property(name: Any, value: Any) -> Any:
    """A RectBody property as `WorldBuilder` takes it."""
    if name == "controller" and value is not None:
        return ControllerResource(field(value, "type", str), field(value, "properties", dict))
    if name == "parts":
        return _read_parts(value)
    # Users fill this one, so it is packed apart: a value that cannot be read spoils one body only.
    if name == "behaviour_parameters" and isinstance(value, bytes):
        return _listed(decode(value))
    return value


def _listed(value: Any) -> Any:
    """Packed arrays as lists, which is how the scene reader gives them."""
    if isinstance(value, np.ndarray):
        return value.tolist() if value.ndim == 1 else list(map(tuple, value.tolist()))
    if isinstance(value, dict):
        return {key: _listed(item) for key, item in value.items()}
    return list(map(_listed, value)) if isinstance(value, list) else value


def write_property(name: str, value: Any) -> Any:
    """The reverse of `read_property`."""
    if isinstance(value, ControllerResource):
        return value._asdict()
    if name == "parts":
        return [{"type": part.type, "properties": _with_vectors(part.properties)} for part in value]
    if name in godot_values.POINT_LISTS:
        return np.array(value, np.float32).reshape(-1, 2)
    return Vector2(*value) if name in godot_values.PAIRS else value


def write_box(box: Rect) -> Rect2:
    """An upright rectangle as Godot's."""
    (x, y), (width, height) = box.position, box.size
    return Rect2(x - width / 2, y - height / 2, width, height)


def field(record: Any, name: str, kind: type) -> Any:
    """A dictionary's entry, which must be there and of the given type."""
    if not isinstance(record, dict) or not isinstance(record.get(name), kind):
        raise ProtocolError(f"a description needs {name!r}, of type {kind.__name__}")
    return record[name]


def _read_parts(parts: Any) -> list[PartResource]:
    if not isinstance(parts, list):
        raise ProtocolError("parts must be a list")
    return [
        PartResource(field(part, "type", str), field(part, "properties", dict)) for part in parts
    ]


def _with_vectors(properties: Mapping[str, Any]) -> dict[str, Any]:
    return {k: Vector2(*v) if isinstance(v, tuple) else v for k, v in properties.items()}


def _read_shapes(shapes: Any) -> list[TileShape]:
    if not isinstance(shapes, list):
        raise ProtocolError("a tile's shapes must be a list")
    return [
        TileShape(
            field(shape, "points", np.ndarray),
            field(shape, "one_way", bool),
            field(shape, "collision_layer", int),
            field(shape, "linear_velocity", tuple),
            field(shape, "grip", float),
            _read_parts(shape.get("parts", [])),
            shape.get("sensor") is True,
            shape.get("one_way_direction", (0.0, 0.0)),
        )
        for shape in shapes
    ]
