"""The requests that open a world, and change its bodies and layers."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rectphys._bridge import nodes
from rectphys._bridge.dispatch import Session, request
from rectphys._bridge.layers import LayerHistory
from rectphys._bridge.linked_world import LinkedWorld, linked_world
from rectphys._bridge.messages import Int32s, ProtocolError, Rect2, Vector2
from rectphys._bridge.protocol import (
    BodyDescription,
    Correction,
    LayerDescription,
    LayerState,
    Placement,
)
from rectphys._nodes import godot_values
from rectphys._nodes.builder import SHAPE, WorldBuilder
from rectphys._nodes.shape import Shape
from rectphys._nodes.tile_layer import encode


@request("open")
def open_world(session: Session, world: int, scene: str, path: str, tick_rate: int) -> None:
    """Make an empty world for the RectWorld at `path` in `scene`."""
    if world in session.worlds:
        raise ProtocolError(f"world {world} is open already")
    linked = session.worlds[world] = LinkedWorld(WorldBuilder(None, tick_rate, session.project))
    if session.attach is not None:
        session.attach(world, linked.engine.store.address)
    if session.recordings is not None:
        from rectphys.replay import Recorder

        linked.recorder = Recorder._for_play_test(linked.world, session.recordings, scene, path)


@request("close")
def close_world(session: Session, world: int) -> None:
    """Forget a world, and finish its recording."""
    recorder = linked_world(session, world).recorder
    if session.attach is not None:
        session.attach(world, 0)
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
        session.refuse(error, Correction(-1, {name: kept[name]} if name in kept else {}))


@request("add_body")
def add_body(session: Session, world: int, slot: int, description: BodyDescription) -> None:
    """Add a body that has no template."""
    linked = linked_world(session, world)
    linked.check_free([slot])
    with _blaming(session, slot, is_refused=True):
        linked.builder.add(slot, nodes.read_body(description))
    if (body := linked.body(slot)) is not None:
        linked.bind(slot, body)
        if linked.recorder is not None and description.path:
            linked.recorder.name(body, description.path)


@request("add_layer")
def add_layer(session: Session, world: int, slot: int, description: LayerDescription) -> None:
    """Add a tile layer, which has a map only if it is solid."""
    linked = linked_world(session, world)
    linked.check_free([slot])
    with _blaming(session, slot, is_refused=True):
        linked.builder.add(slot, nodes.read_layer(description))
    if (body := linked.body(slot)) is not None:
        linked.bind(slot, body)
    history = linked.histories.setdefault(slot, LayerHistory())
    history.note(linked.builder.layers.get(slot), description.revision)


@request("replace_layer")
def replace_layer(session: Session, world: int, slot: int, description: LayerDescription) -> None:
    """Build a tile layer afresh, after its TileSet, scale or switches changed."""
    linked = linked_world(session, world)
    histories, layers = linked.histories, linked.builder.layers
    # The node does not show its open doors, and they must not be lost with the old map.
    hidden = layers[slot].hidden() if slot in layers and layers[slot].map.alive else None
    history = histories.get(slot, LayerHistory())
    history.rebuilt = True
    if slot in linked.builder and (body := linked.unbind([slot])[0]).alive:
        body.remove()
    histories[slot] = history
    add_layer(session, world, slot, description)
    if hidden is not None and len(hidden):
        cells = LayerState(None, None, None, encode(hidden))
        linked.corrections.append(Correction(slot, {}, layer=cells))
        paint(session, world, slot, cells.cells, False)


@request("set_property")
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
        session.refuse(error, Correction(slot, linked.properties(slot, [name])))


@request("halt")
def halt(session: Session, world: int, slots: Int32s, is_halted: bool) -> None:
    """Have the bodies of nodes that are not processing stand still, or go on."""
    linked = linked_world(session, world)
    for slot in filter(linked.builder.__contains__, slots.tolist()):
        linked.builder.halt(slot, is_halted)
        session.keep_alive()


@request("forget_finish")
def forget_finish(session: Session, world: int) -> None:
    """Let hazards and goals work again, once the finished level has left a world that lasts."""
    linked_world(session, world).engine.forget_finish()


@request("knock_back")
def knock_back(session: Session, world: int, slot: int, velocity: Vector2, duration: float) -> None:
    """Apart from the packed edits, because its duration needs 64 bits."""
    body = linked_world(session, world).body(slot)
    if body is not None:
        with _blaming(session, slot):
            body.knock_back(godot_values.pair("velocity", velocity), duration)


@request("set_exception")
def set_exception(session: Session, world: int, slot: int, other: int, wanted: bool) -> None:
    """Add or remove a collision exception."""
    linked = linked_world(session, world)
    one, two = linked.slots.id_at(slot), linked.slots.id_at(other)
    if one and two and one != two:
        linked.engine.set_exception(one, two, wanted)


@request("set_channel")
def set_channel(session: Session, world: int, name: str, value: int) -> None:
    """Give a channel a count."""
    linked = linked_world(session, world)
    linked.heard_channels = None
    linked.world.channels[name] = value


@request("place")
def place(session: Session, world: int, slot: int, placement: Placement, parts: int) -> None:
    """Follow a nested or scaled node to where its transforms now put it."""
    linked = linked_world(session, world)
    if linked.body(slot) is not None:
        with _blaming(session, slot):
            linked.builder.place(slot, *nodes.read_placement(placement), parts)
            if parts & SHAPE and slot not in linked.builder.layers:
                linked.edited.setdefault(slot, set()).update(Shape._fields)


@request("reparent")
def reparent(session: Session, world: int, slot: int, description: BodyDescription) -> None:
    """Attach or release a body, after its node moved in the tree or changed kind."""
    linked = linked_world(session, world)
    if linked.body(slot) is not None:
        with _blaming(session, slot):
            linked.builder.reparent(slot, nodes.read_body(description))
            linked.edited.setdefault(slot, set()).update(("kind", "sensor"))


@request("paint")
def paint(session: Session, world: int, slot: int, cells: bytes, whole: bool) -> None:
    """Set some of a layer's cells, or with `whole` all of them."""
    linked = linked_world(session, world)
    if slot in linked.builder.layers and linked.body(slot) is not None:
        with _blaming(session, slot):
            linked.builder.layers[slot].paint(cells, whole)


def world_properties(linked: LinkedWorld) -> dict[str, Any]:
    """The RectWorld's properties as the engine has them."""
    region = linked.world.active_region
    return {
        "gravity": Vector2(*linked.world.gravity),
        "max_floor_angle": linked.world.max_floor_angle,
        "respawn_time": linked.world.respawn_time,
        "wandering_seed": linked.world.seed,
        "active_region": Rect2(0, 0, 0, 0) if region is None else nodes.write_box(region),
    }


@contextmanager
def _blaming(session: Session, slot: int, is_refused: bool = False) -> Iterator[None]:
    """Report a refusal with the path of this slot's node."""
    try:
        yield
    except (ValueError, TypeError) as error:
        session.refuse(error, Correction(slot, {}, is_refused))
