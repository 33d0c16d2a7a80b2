"""The requests that take a snapshot, and bring Godot's nodes back into line with one."""

from typing import Any

import numpy as np
import xxhash

from rectphys._bridge import nodes
from rectphys._bridge.dispatch import Session, request
from rectphys._bridge.linked_world import LinkedWorld, flags_of, linked_world
from rectphys._bridge.variant import Vector2
from rectphys._bridge.worlds import world_properties
from rectphys._nodes.descriptions import BodyNode
from rectphys._nodes.godot_values import BODY_PROPERTIES
from rectphys._nodes.tile_layer import WIDE_CELL


@request("snapshot")
def snapshot(session: Session, world: int) -> bytes:
    """The same bytes as `World.snapshot`."""
    linked = linked_world(session, world)
    saved = linked.world.snapshot()
    linked.snapshots.append(xxhash.xxh3_64_intdigest(saved))
    for history in linked.histories.values():
        history.keep()
    return saved


@request("restore")
def restore(session: Session, world: int, saved: bytes) -> dict[str, Any]:
    """Restore, and say which nodes must go, which must change, and which bodies have none."""
    linked = linked_world(session, world)
    before = {slot: layer.cells() for slot, layer in linked.builder.layers.items()}
    linked.world.restore(saved)
    gone = linked.drop_removed()
    corrections = _restore_layers(linked, before)
    gone = {slot: each for slot, each in gone.items() if slot not in corrections}
    linked.extras.forget_channels()
    if xxhash.xxh3_64_intdigest(saved) not in linked.snapshots:
        linked.edited = {slot: set(BODY_PROPERTIES) for slot in linked.bound_slots()}
    for slot, names in linked.edited.items():
        if slot in linked.builder and slot not in linked.builder.layers:
            corrections[slot] = linked.properties(slot, names)
            session.keep_alive()
    linked.orphans = {each: linked.world._body(each) for each in linked.unbound_ids()}
    return {
        "world": world_properties(linked),
        "gone": gone,
        "corrections": corrections,
        "orphans": [[each, body.name or ""] for each, body in linked.orphans.items()],
    }


@request("claim")
def claim(
    session: Session, world: int, slot: int, description: dict[str, Any], identifier: int
) -> None:
    """Give a restored body the node in this slot."""
    linked = linked_world(session, world)
    linked.check_free(slot)
    node = nodes.read_node(description)
    if identifier not in linked.orphans or not isinstance(node, BodyNode):
        session.refuse(slot, f"no body {identifier} waits; call claim from body_restored's handler")
        return
    linked.builder.adopt(slot, linked.orphans[identifier], node)
    linked.bind(slot, linked.orphans.pop(identifier))
    linked.edited[slot] = set(BODY_PROPERTIES)


@request("properties")
def properties(session: Session, world: int, slot: int) -> dict[str, Any] | None:
    """All of a body's properties, and its place, for the node that claimed it."""
    linked = linked_world(session, world)
    body = linked.body(slot)
    if body is None or slot in linked.builder.layers:
        return None
    place = [Vector2(*body.position), body.rotation, flags_of(body)]
    return {**linked.properties(slot, BODY_PROPERTIES), "place": place}


@request("finish_restore")
def finish_restore(session: Session, world: int) -> np.ndarray:
    """Remove the bodies that nobody claimed. Returns the slots of each sensor and body in it."""
    linked = linked_world(session, world)
    orphans, linked.orphans = linked.orphans, {}
    for body in orphans.values():
        if body.alive:
            body.remove()
    pairs = [[linked.slots.get(each, -1) for each in pair] for pair in linked.world._engine.pairs()]
    return np.array([pair for pair in pairs if min(pair) >= 0], np.float32).reshape(-1, 2)


def _restore_layers(
    linked: LinkedWorld, before: dict[int, np.ndarray]
) -> dict[int, dict[str, Any]]:
    """What each tile layer's node must change, given the cells that it had."""
    corrections: dict[int, dict[str, Any]] = {}
    for slot, history in linked.histories.items():
        if slot in linked.builder or not history.rebuilt:
            continue
        build = history.go_back()
        if build is None:
            corrections[slot] = {"solid": False}
            continue
        linked.builder.adopt_layer(slot, build.layer)
        linked.bind(slot, build.layer.map)
        corrections[slot] = {"solid": True, "revision": build.revision}
        before[slot] = np.empty(0, WIDE_CELL)
    for slot, layer in linked.builder.layers.items():
        corrections.setdefault(slot, {}).update(
            cells=layer.changed_since(before[slot]), place=Vector2(*layer.map.position)
        )
    return corrections
