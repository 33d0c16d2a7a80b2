"""The requests that take a snapshot, and bring Godot's nodes back into line with one."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import xxhash

from rectphys.bridge import nodes
from rectphys.bridge.dispatch import Session, request
from rectphys.bridge.mirror import Mirror, flags_of, mirror_of
from rectphys.bridge.variant import Vector2
from rectphys.bridge.worlds import world_properties
from rectphys.levels.descriptions import BodyNode
from rectphys.levels.godot_values import BODY_PROPERTIES
from rectphys.levels.tile_layer import CELL


@request("snapshot")
def snapshot(session: Session, world: int) -> bytes:
    """The same bytes as `World.snapshot`."""
    mirror = mirror_of(session, world)
    saved = mirror.world.snapshot()
    mirror.snapshots.append(xxhash.xxh3_64_intdigest(saved))
    for history in mirror.histories.values():
        history.keep()
    return saved


@request("restore")
def restore(session: Session, world: int, saved: bytes) -> dict[str, Any]:
    """Restore, and say which nodes must go, which must change, and which bodies have none."""
    mirror = mirror_of(session, world)
    before = {slot: layer.cells() for slot, layer in mirror.stage.layers.items()}
    mirror.world.restore(saved)
    gone = mirror.drop_removed()
    corrections = _restore_layers(mirror, before)
    gone = [slot for slot in gone if slot not in corrections]
    if xxhash.xxh3_64_intdigest(saved) not in mirror.snapshots:
        mirror.edited = {slot: set(BODY_PROPERTIES) for slot in mirror.bound_slots()}
    for slot, names in mirror.edited.items():
        if slot in mirror.stage and slot not in mirror.stage.layers:
            corrections[slot] = _properties(mirror, slot, names)
            session.keep_alive()
    mirror.orphans = {each: mirror.world._body(each) for each in mirror.unbound_ids()}
    return {
        "world": world_properties(mirror),
        "gone": gone,
        "corrections": corrections,
        "orphans": [[each, body.name or ""] for each, body in mirror.orphans.items()],
    }


@request("claim")
def claim(
    session: Session, world: int, slot: int, description: dict[str, Any], identifier: int
) -> None:
    """Give a restored body the node in this slot."""
    mirror = mirror_of(session, world)
    mirror.check_free(slot)
    node = nodes.read_node(description)
    if identifier not in mirror.orphans or not isinstance(node, BodyNode):
        session.refuse(slot, f"no body {identifier} waits; call claim from body_restored's handler")
        return
    mirror.stage.adopt(slot, mirror.orphans[identifier], node)
    mirror.bind(slot, mirror.orphans.pop(identifier))
    mirror.edited[slot] = set(BODY_PROPERTIES)


@request("properties")
def properties(session: Session, world: int, slot: int) -> dict[str, Any] | None:
    """All of a body's properties, and its place, for the node that claimed it."""
    mirror = mirror_of(session, world)
    body = mirror.body(slot)
    if body is None or slot in mirror.stage.layers:
        return None
    place = [Vector2(*body.position), body.rotation, flags_of(body)]
    return {**_properties(mirror, slot, BODY_PROPERTIES), "place": place}


@request("finish_restore")
def finish_restore(session: Session, world: int) -> np.ndarray:
    """Remove the bodies that nobody claimed. Returns the slots of each sensor and body in it."""
    mirror = mirror_of(session, world)
    orphans, mirror.orphans = mirror.orphans, {}
    for body in orphans.values():
        if body.alive:
            body.remove()
    pairs = [[mirror.slots.get(each, -1) for each in pair] for pair in mirror.world._engine.pairs()]
    return np.array([pair for pair in pairs if min(pair) >= 0], np.float32).reshape(-1, 2)


def _restore_layers(mirror: Mirror, before: dict[int, np.ndarray]) -> dict[int, dict[str, Any]]:
    """What each tile layer's node must change, given the cells that it had."""
    corrections: dict[int, dict[str, Any]] = {}
    for slot, history in mirror.histories.items():
        if slot in mirror.stage or not history.rebuilt:
            continue
        build = history.go_back()
        if build is None:
            corrections[slot] = {"solid": False}
            continue
        mirror.stage.adopt_layer(slot, build.layer)
        mirror.bind(slot, build.layer.map)
        corrections[slot] = {"solid": True, "revision": build.revision}
        before[slot] = np.empty(0, CELL)
    for slot, layer in mirror.stage.layers.items():
        corrections.setdefault(slot, {}).update(
            cells=layer.changed_since(before[slot]), place=Vector2(*layer.map.position)
        )
    return corrections


def _properties(mirror: Mirror, slot: int, names: Iterable[str]) -> dict[str, Any]:
    return {name: nodes.write_property(name, mirror.stage.get(slot, name)) for name in names}
