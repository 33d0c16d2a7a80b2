"""The requests that open, change and step a world."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from rectphys.bridge import nodes
from rectphys.bridge.dispatch import Session, request
from rectphys.bridge.layers import LayerHistory
from rectphys.bridge.mirror import Mirror, mirror_of
from rectphys.bridge.variant import ProtocolError, Rect2, Vector2
from rectphys.levels import godot_values
from rectphys.levels.descriptions import BodyNode
from rectphys.levels.stage import SHAPE, Stage

#: Over four hours of play in one call; more is taken for a mistake.
MAX_TICKS = 1_000_000


@request("open")
def open_world(session: Session, world: int, scene: str, path: str) -> None:
    """Make an empty world for the RectWorld at `path` in `scene`."""
    if world in session.worlds:
        raise ProtocolError(f"world {world} is open already")
    mirror = session.worlds[world] = Mirror(Stage(project_root=session.project))
    if session.recordings is not None:
        from rectphys.replay import Recorder

        mirror.recorder = Recorder._for_play_test(mirror.world, session.recordings, scene, path)


@request("close")
def close_world(session: Session, world: int) -> None:
    """Forget a world, and finish its recording."""
    recorder = mirror_of(session, world).recorder
    del session.worlds[world]
    if recorder is not None:
        recorder.close()


@request("configure")
def configure(session: Session, world: int, name: str, value: Any) -> None:
    """Set one of the world's properties."""
    mirror = mirror_of(session, world)
    try:
        mirror.stage.configure(name, value)
    except (ValueError, TypeError) as error:
        kept = world_properties(mirror)
        session.refuse(-1, error, {name: kept[name]} if name in kept else {})


@request("add")
def add(session: Session, world: int, slot: int, description: dict[str, Any]) -> None:
    """Add a body or a tile layer."""
    mirror = mirror_of(session, world)
    mirror.check_free(slot)
    with _blaming(session, slot, refused=True):
        body = mirror.stage.add(slot, nodes.read_node(description))
        if body is not None:
            mirror.bind(slot, body)
            if mirror.recorder is not None and "path" in description:
                mirror.recorder.name(body, nodes.field(description, "path", str))
    if "revision" in description:
        history = mirror.histories.setdefault(slot, LayerHistory())
        history.note(mirror.stage.layers.get(slot), nodes.field(description, "revision", int))


@request("remove")
def remove(session: Session, world: int, slot: int) -> None:
    """Remove a body or a tile layer, if the slot has one."""
    mirror = mirror_of(session, world)
    mirror.histories.pop(slot, None)
    if slot in mirror.stage and (body := mirror.unbind(slot)).alive:
        body.remove()


@request("replace")
def replace(session: Session, world: int, slot: int, description: dict[str, Any]) -> None:
    """Build a tile layer afresh, after its TileSet, scale or switches changed."""
    histories = mirror_of(session, world).histories
    history = histories.get(slot, LayerHistory())
    history.rebuilt = True
    remove(session, world, slot)
    histories[slot] = history
    add(session, world, slot, description)


@request("edit")
def edit(session: Session, world: int, targets: np.ndarray, values: np.ndarray) -> None:
    """Apply a batch of changes to bodies' motion."""
    mirror_of(session, world).edit(session, targets, values)


@request("set")
def set_property(session: Session, world: int, slot: int, name: str, value: Any) -> None:
    """Change any other property of a body."""
    mirror = mirror_of(session, world)
    if name not in godot_values.BODY_PROPERTIES:
        raise ProtocolError(f"a body has no property {name[:80]!r}")
    if mirror.body(slot) is None:
        return
    try:
        mirror.stage.set(slot, name, nodes.read_property(name, value))
        mirror.edited.setdefault(slot, set()).add(name)
    except (ValueError, TypeError) as error:
        session.refuse(
            slot, error, {name: nodes.write_property(name, mirror.stage.get(slot, name))}
        )


@request("knock_back")
def knock_back(
    session: Session, world: int, slot: int, velocity: tuple[float, ...], duration: float
) -> None:
    """Apart from the packed edits, because its duration needs 64 bits."""
    body = mirror_of(session, world).body(slot)
    if body is not None:
        with _blaming(session, slot):
            body.knock_back(godot_values.pair("velocity", velocity), duration)


@request("place")
def place(session: Session, world: int, slot: int, description: dict[str, Any], parts: int) -> None:
    """Follow a nested or scaled node to where its transforms now put it."""
    mirror = mirror_of(session, world)
    if mirror.body(slot) is not None:
        with _blaming(session, slot):
            mirror.stage.place(slot, *nodes.read_placement(description), parts)
            if parts & SHAPE and slot not in mirror.stage.layers:
                mirror.edited.setdefault(slot, set()).update(("size", "polygon"))


@request("reparent")
def reparent(session: Session, world: int, slot: int, description: dict[str, Any]) -> None:
    """Attach or release a body, after its node moved in the tree or changed kind."""
    mirror = mirror_of(session, world)
    node = nodes.read_node(description)
    if mirror.body(slot) is not None and isinstance(node, BodyNode):
        with _blaming(session, slot):
            mirror.stage.reparent(slot, node)
            mirror.edited.setdefault(slot, set()).update(("kind", "sensor"))


@request("paint")
def paint(session: Session, world: int, slot: int, cells: bytes, whole: bool) -> None:
    """Set some of a layer's cells, or with `whole` all of them."""
    mirror = mirror_of(session, world)
    if slot in mirror.stage.layers and mirror.body(slot) is not None:
        with _blaming(session, slot):
            mirror.stage.layers[slot].paint(cells, whole)


@request("step")
def step(session: Session, world: int, ticks: int) -> list[Any]:
    """Run ticks, or none, and report what changed."""
    if not 0 <= ticks <= MAX_TICKS:
        raise ValueError(f"ticks must be from 0 to {MAX_TICKS:,}, got {ticks}")
    return mirror_of(session, world).step(session, ticks)


def world_properties(mirror: Mirror) -> dict[str, Any]:
    """The RectWorld's properties as the engine has them."""
    region = mirror.world.active_region
    return {
        "gravity": Vector2(*mirror.world.gravity),
        "max_floor_angle": mirror.world.max_floor_angle,
        "active_region": Rect2(0, 0, 0, 0) if region is None else nodes.write_box(region),
    }


@contextmanager
def _blaming(session: Session, slot: int, **corrections: Any) -> Iterator[None]:
    """Report a refusal with the path of this slot's node."""
    try:
        yield
    except (ValueError, TypeError) as error:
        session.refuse(slot, error, corrections)
