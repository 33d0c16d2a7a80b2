"""The requests that open, change and step a world."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from rectphys._bridge import nodes
from rectphys._bridge.dispatch import Session, request
from rectphys._bridge.layers import LayerHistory
from rectphys._bridge.linked_world import LinkedWorld, linked_world
from rectphys._bridge.variant import ProtocolError, Rect2, Vector2
from rectphys._nodes import godot_values
from rectphys._nodes.builder import SHAPE, WorldBuilder
from rectphys._nodes.descriptions import BodyNode
from rectphys._nodes.shape import Shape
from rectphys._nodes.tile_layer import encode

#: Over four hours of play in one call; more is taken for a mistake.
MAX_TICKS = 1_000_000


@request("open")
def open_world(session: Session, world: int, scene: str, path: str, tick_rate: int) -> None:
    """Make an empty world for the RectWorld at `path` in `scene`."""
    if world in session.worlds:
        raise ProtocolError(f"world {world} is open already")
    linked = session.worlds[world] = LinkedWorld(WorldBuilder(None, tick_rate, session.project))
    if session.recordings is not None:
        from rectphys.replay import Recorder

        linked.recorder = Recorder._for_play_test(linked.world, session.recordings, scene, path)


@request("close")
def close_world(session: Session, world: int) -> None:
    """Forget a world, and finish its recording."""
    recorder = linked_world(session, world).recorder
    del session.worlds[world]
    if recorder is not None:
        recorder.close()


@request("configure")
def configure(session: Session, world: int, name: str, value: Any) -> None:
    """Set one of the world's properties."""
    linked = linked_world(session, world)
    try:
        linked.builder.configure(name, value)
    except (ValueError, TypeError) as error:
        kept = world_properties(linked)
        session.refuse(-1, error, {name: kept[name]} if name in kept else {})


@request("add")
def add(session: Session, world: int, slot: int, description: dict[str, Any]) -> None:
    """Add a body or a tile layer."""
    linked = linked_world(session, world)
    linked.check_free(slot)
    with _blaming(session, slot, refused=True):
        linked.builder.add(slot, nodes.read_node(description))
    if (body := linked.body(slot)) is not None:
        linked.bind(slot, body)
        if linked.recorder is not None and "path" in description:
            linked.recorder.name(body, nodes.field(description, "path", str))
    if "revision" in description:
        history = linked.histories.setdefault(slot, LayerHistory())
        history.note(linked.builder.layers.get(slot), nodes.field(description, "revision", int))


@request("replace")
def replace(session: Session, world: int, slot: int, description: dict[str, Any]) -> None:
    """Build a tile layer afresh, after its TileSet, scale or switches changed."""
    linked = linked_world(session, world)
    histories, layers = linked.histories, linked.builder.layers
    # The node does not show its open doors, and they must not be lost with the old map.
    hidden = layers[slot].hidden() if slot in layers and layers[slot].map.alive else None
    history = histories.get(slot, LayerHistory())
    history.rebuilt = True
    if slot in linked.builder and (body := linked.unbind(slot)).alive:
        body.remove()
    histories[slot] = history
    add(session, world, slot, description)
    if hidden is not None and len(hidden):
        linked.extras.add("cells", [slot, encode(hidden)])
        paint(session, world, slot, encode(hidden), False)


@request("edit")
def edit(session: Session, world: int, targets: np.ndarray, values: np.ndarray) -> None:
    """Apply a batch of changes to bodies' motion."""
    linked_world(session, world).edit(session, targets, values)


@request("set")
def set_property(session: Session, world: int, slot: int, name: str, value: Any) -> None:
    """Change any other property of a body."""
    linked = linked_world(session, world)
    if name not in godot_values.BODY_PROPERTIES:
        raise ProtocolError(f"a body has no property {name[:80]!r}")
    if linked.body(slot) is None:
        return
    try:
        linked.builder.set(slot, name, nodes.read_property(name, value))
        linked.edited.setdefault(slot, set()).add(name)
    except (ValueError, TypeError) as error:
        session.refuse(
            slot, error, {name: nodes.write_property(name, linked.builder.get(slot, name))}
        )


@request("knock_back")
def knock_back(
    session: Session, world: int, slot: int, velocity: tuple[float, ...], duration: float
) -> None:
    """Apart from the packed edits, because its duration needs 64 bits."""
    body = linked_world(session, world).body(slot)
    if body is not None:
        with _blaming(session, slot):
            body.knock_back(godot_values.pair("velocity", velocity), duration)


@request("except")
def set_exception(session: Session, world: int, slot: int, other: int, wanted: bool) -> None:
    """Add or remove a collision exception."""
    linked = linked_world(session, world)
    if linked.id_at(slot) and linked.id_at(other) and slot != other:
        linked.world._engine.set_exception(linked.id_at(slot), linked.id_at(other), wanted)


@request("set_channel")
def set_channel(session: Session, world: int, name: str, value: int) -> None:
    """Give a channel a count."""
    linked = linked_world(session, world)
    linked.extras.forget_channels()
    linked.world.channels[name] = value


@request("finished")
def finished(session: Session, world: int) -> bool:
    """Whether a hero has reached a goal."""
    return linked_world(session, world).world.finished


@request("place")
def place(session: Session, world: int, slot: int, description: dict[str, Any], parts: int) -> None:
    """Follow a nested or scaled node to where its transforms now put it."""
    linked = linked_world(session, world)
    if linked.body(slot) is not None:
        with _blaming(session, slot):
            linked.builder.place(slot, *nodes.read_placement(description), parts)
            if parts & SHAPE and slot not in linked.builder.layers:
                linked.edited.setdefault(slot, set()).update(Shape._fields)


@request("reparent")
def reparent(session: Session, world: int, slot: int, description: dict[str, Any]) -> None:
    """Attach or release a body, after its node moved in the tree or changed kind."""
    linked = linked_world(session, world)
    node = nodes.read_node(description)
    if linked.body(slot) is not None and isinstance(node, BodyNode):
        with _blaming(session, slot):
            linked.builder.reparent(slot, node)
            linked.edited.setdefault(slot, set()).update(("kind", "sensor"))


@request("paint")
def paint(session: Session, world: int, slot: int, cells: bytes, whole: bool) -> None:
    """Set some of a layer's cells, or with `whole` all of them."""
    linked = linked_world(session, world)
    if slot in linked.builder.layers and linked.body(slot) is not None:
        with _blaming(session, slot):
            linked.builder.layers[slot].paint(cells, whole)


@request("step")
def step(session: Session, world: int, ticks: int) -> list[Any]:
    """Run ticks, or none, and report what changed."""
    if not 0 <= ticks <= MAX_TICKS:
        raise ValueError(f"ticks must be from 0 to {MAX_TICKS:,}, got {ticks}")
    return linked_world(session, world).step(session, ticks)


def world_properties(linked: LinkedWorld) -> dict[str, Any]:
    """The RectWorld's properties as the engine has them."""
    region = linked.world.active_region
    return {
        "gravity": Vector2(*linked.world.gravity),
        "max_floor_angle": linked.world.max_floor_angle,
        "respawn_time": linked.world.respawn_time,
        "active_region": Rect2(0, 0, 0, 0) if region is None else nodes.write_box(region),
    }


@contextmanager
def _blaming(session: Session, slot: int, **corrections: Any) -> Iterator[None]:
    """Report a refusal with the path of this slot's node."""
    try:
        yield
    except (ValueError, TypeError) as error:
        session.refuse(slot, error, corrections)
