"""The requests that only look at a world."""

from typing import Any

import numpy as np

from rectphys._bridge import nodes, quick  # noqa: F401
from rectphys._bridge.dispatch import Session, request
from rectphys._bridge.linked_world import LinkedWorld, flags_of, linked_world
from rectphys._bridge.variant import ProtocolError, Rect2, Vector2, Vector2i
from rectphys._nodes import godot_values
from rectphys.shapes import Polygon, Rect

_Pair = tuple[float, ...]


@request("state_hash")
def state_hash(session: Session, world: int) -> str:
    """The world's hash."""
    return linked_world(session, world).world.state_hash()


@request("tick")
def tick(session: Session, world: int) -> int:
    """How many ticks have run. Godot asks this to send what it has queued."""
    return linked_world(session, world).world.tick


@request("flags")
def flags(session: Session, world: int, slot: int) -> int | None:
    """What a body touches, as in a tick's update."""
    body = linked_world(session, world).body(slot)
    return None if body is None else flags_of(body)


@request("floor_normal")
def floor_normal(session: Session, world: int, slot: int) -> Vector2 | None:
    """The normal of a body's floor."""
    body = linked_world(session, world).body(slot)
    return None if body is None or body.floor_normal is None else Vector2(*body.floor_normal)


@request("real_velocity")
def real_velocity(session: Session, world: int, slot: int) -> Vector2 | None:
    """How fast a body really went."""
    body = linked_world(session, world).body(slot)
    return None if body is None else Vector2(*body.get_real_velocity())


@request("sensed")
def sensed(session: Session, world: int, slot: int) -> list[int] | None:
    """The slots of all that is in a sensor."""
    linked = linked_world(session, world)
    body = linked.body(slot)
    return None if body is None else list(map(linked.slot_of, body._sensed()))


@request("exceptions")
def exceptions(session: Session, world: int, slot: int) -> list[int] | None:
    """The slots of a body's collision exceptions."""
    linked = linked_world(session, world)
    body = linked.body(slot)
    return None if body is None else list(map(linked.slot_of, body.get_collision_exceptions()))


@request("bounds")
def bounds(session: Session, world: int, slot: int) -> Rect2 | None:
    """A body's bounding box."""
    body = linked_world(session, world).body(slot)
    return None if body is None else nodes.write_box(body.bounds)


@request("query_point")
def query_point(
    session: Session, world: int, point: _Pair, mask: int, exclude: np.ndarray, sensors: bool
) -> list[Any]:
    """[slot, cell] of each thing at a point."""
    linked = linked_world(session, world)
    options = {"mask": mask, "exclude": _bodies(linked, exclude), "sensors": sensors}
    found = linked.world.query_point(godot_values.pair("point", point), **options)
    return [_overlap(linked, each) for each in found]


@request("query_shape")
def query_shape(
    session: Session, world: int, shape: Any, mask: int, exclude: np.ndarray, sensors: bool
) -> list[Any]:
    """[slot, cell] of each thing that overlaps a shape."""
    linked = linked_world(session, world)
    options = {"mask": mask, "exclude": _bodies(linked, exclude), "sensors": sensors}
    return [_overlap(linked, each) for each in linked.world.query_shape(_shape(shape), **options)]


@request("cast_shape")
def cast_shape(
    session: Session,
    world: int,
    shape: Any,
    motion: _Pair,
    mask: int,
    exclude: np.ndarray,
    sensors: bool,
) -> list[Any] | None:
    """The first hit of a moving shape."""
    linked = linked_world(session, world)
    options = {"mask": mask, "exclude": _bodies(linked, exclude), "sensors": sensors}
    move = godot_values.pair("motion", motion)
    return _hit(linked, linked.world.cast_shape(_shape(shape), move, **options))


@request("test_move")
def try_move(
    session: Session, world: int, slot: int, motion: _Pair, mask: int, exclude: np.ndarray
) -> list[Any] | None:
    """The first hit of a body's trial move. A mask of -1 is the body's own."""
    linked = linked_world(session, world)
    body = linked.body(slot)
    if body is None:
        return None
    options = {"mask": None if mask == -1 else mask, "exclude": _bodies(linked, exclude)}
    return _hit(linked, body.test_move(godot_values.pair("motion", motion), **options))


def _bodies(linked: LinkedWorld, slots: np.ndarray) -> Any:
    if slots.dtype != np.int32:
        raise ProtocolError("the bodies to exclude must be a PackedInt32Array")
    return [body for slot in slots.tolist() if (body := linked.body(slot)) is not None]


def _shape(shape: Any) -> Rect | Polygon:
    if isinstance(shape, np.ndarray):
        return Polygon(tuple(godot_values.points("shape", shape)))
    if isinstance(shape, tuple) and len(shape) == 4:
        x, y, width, height = shape
        return Rect((x + width / 2, y + height / 2), (width, height))
    raise TypeError(f"shape must be a Rect2 or a PackedVector2Array, got {shape!s:.80}")


def _overlap(linked: LinkedWorld, found: Any) -> list[Any]:
    return [linked.slot_of(found.body), Vector2i(*(found.cell or (0, 0)))]


def _hit(linked: LinkedWorld, hit: Any) -> list[Any] | None:
    if hit is None:
        return None
    return [*_overlap(linked, hit), Vector2(*hit.position), Vector2(*hit.normal), hit.fraction]
