"""The requests that take a snapshot, and bring Godot's nodes back into line with one."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import compress

import numpy as np

from rectphys._bridge import nodes
from rectphys._bridge.copying import copies_among
from rectphys._bridge.dispatch import Session, request
from rectphys._bridge.linked_world import LinkedWorld, linked_world
from rectphys._bridge.messages import Int32s, Vector2
from rectphys._bridge.mirrored import Mirrored
from rectphys._bridge.protocol import (
    BodyDescription,
    Correction,
    LastSlide,
    LayerState,
    Orphan,
    Restored,
    Sensed,
)
from rectphys._bridge.worlds import world_properties
from rectphys._engine.identities import Keys
from rectphys._nodes.godot_values import BODY_PROPERTIES
from rectphys._nodes.tile_layer import Mark, encode
from rectphys._state import constants as c
from rectphys._state import stand_ins
from rectphys.body import Body


@request("identify")
def identify(session: Session, world: int, slots: Int32s, keys: list[str], is_level: bool) -> None:
    """Say what identifies some nodes. With `is_level`, they are among those that it begins with."""
    linked = linked_world(session, world)
    linked.keys.update(zip(slots.tolist(), ((key, is_level) for key in keys), strict=True))
    linked.keys_made_from = None
    if is_level:
        with _saving(linked):
            linked.world._saves.begin_level()


def _update_keys(linked: LinkedWorld) -> None:
    """Give the engine each living node's key, unless none has come or gone."""
    identities, ids = linked.engine.identities, linked.slots.living_ids()
    templates = {
        key: linked.builder[node]._id
        for node, key in linked.template_keys.items()
        if node in linked.builder and linked.builder[node].alive
    }
    if linked.keys_made_from == (ids.tobytes(), templates, identities.keys):
        return
    keys, listed = Keys(dict(identities.keys.level), {}), ids.tolist()
    for slot, (key, is_level) in linked.keys.items():
        if key and 0 <= slot < len(listed) and listed[slot]:
            (keys.level if is_level or key in keys.level else keys.later)[key] = listed[slot]
    for key, body_id in templates.items():
        is_level = key in keys.level or identities.start is None
        (keys.level if is_level else keys.later)[key] = body_id
    identities.keys = keys
    linked.keys_made_from = ids.tobytes(), templates, identities.keys


@contextmanager
def _saving(linked: LinkedWorld) -> Iterator[None]:
    """Bring the keys up to date. A snapshot from a pause menu must not hold the pause."""
    _update_keys(linked)
    halted = list(linked.builder.halted)
    for slot in halted:
        linked.builder.halt(slot, False)
    try:
        yield
    finally:
        for slot in filter(linked.builder.__contains__, halted):
            linked.builder.halt(slot, True)


@request("snapshot")
def snapshot(session: Session, world: int) -> bytes:
    """The same bytes as `World.snapshot`."""
    linked = linked_world(session, world)
    with _saving(linked):
        saved = linked.world.snapshot()
    for history in linked.histories.values():
        history.keep()
    return saved


@request("restore")
def restore(session: Session, world: int, saved: bytes) -> Restored:
    """Restore, and say which nodes must go, which must change, and which bodies have none."""
    linked = linked_world(session, world)
    before = {slot: layer.mark() for slot, layer in linked.builder.layers.items()}
    every = linked.slots.in_use().tolist() if not linked.world._saves.is_own(saved) else []
    slots = list({*linked.edited, *every})
    ids = linked.slots.living_ids()[slots]
    with _saving(linked):
        settings = Mirrored(linked.engine, ids)
        missing = linked.world._saves.restore(saved)
        restored = Mirrored(linked.engine, ids)
    gone = linked.drop_removed()
    layers = _restore_layers(linked, before)
    gone = {slot: each for slot, each in gone.items() if slot not in layers}
    corrections = [Correction(slot, {}, layer=state) for slot, state in layers.items()]
    linked.heard_channels = None
    changed = [
        slot for slot in compress(slots, restored.differ(settings)) if slot in linked.builder
    ]
    if every:  # a snapshot from elsewhere may differ in anything
        linked.edited |= {slot: set(BODY_PROPERTIES) for slot in changed}
    due = {slot: linked.edited[slot] for slot in changed}
    for body_id in linked.engine.ids(restored.differ_in_acceleration(settings)).tolist():
        slot = linked.slots.slot_of(body_id)
        due[slot] = {*due.get(slot, ()), "acceleration"}
    for slot, names in due.items():
        if slot in linked.builder and slot not in linked.builder.layers:
            corrections.append(Correction(slot, linked.properties(slot, names)))
            session.keep_alive()
    unbound = map(linked.world._body, linked.slots.unbound_ids())
    linked.orphans = {body._id: body for body in unbound if not _is_of_scene(linked, body)}
    orphans = [
        Orphan(each, body.name or "", missing.get(each, ""))
        for each, body in linked.orphans.items()
    ]
    copies = copies_among(linked, list(linked.orphans)) if linked.engine.has_templates else []
    return Restored(world_properties(linked), gone, corrections, orphans, copies)


def _is_of_scene(linked: LinkedWorld, body: Body) -> bool:
    """Whether it is in a template that has no nodes in the tree."""
    return body._is_template() and linked.builder.identity_of_template(body) is not None


@request("claim")
def claim(session: Session, world: int, slot: int, node: BodyDescription, body_id: int) -> None:
    """Give a restored body the node in this slot."""
    linked = linked_world(session, world)
    linked.check_free([slot])
    if body_id not in linked.orphans:
        problem = f"no body {body_id} waits; call claim from body_restored's handler"
        session.refuse(problem, Correction(slot, {}))
        return
    linked.builder.adopt(slot, linked.orphans[body_id], nodes.read_body(node))
    linked.bind(slot, linked.orphans.pop(body_id))
    linked.edited[slot] = set(BODY_PROPERTIES)


@request("claimed")
def claimed(session: Session, world: int, slot: int) -> Correction | None:
    """All of a body's properties, and its pose, for the node that claimed it."""
    linked = linked_world(session, world)
    if linked.body(slot) is None or slot in linked.builder.layers:
        return None
    return Correction(slot, linked.properties(slot, BODY_PROPERTIES), pose=linked.pose(slot))


@request("finish_restore")
def finish_restore(session: Session, world: int) -> list[Sensed]:
    """Remove the bodies that nobody claimed, and say what is in each sensor."""
    linked = linked_world(session, world)
    orphans, linked.orphans = linked.orphans, {}
    for body in orphans.values():
        if body.alive:
            body.remove()
    pairs = (Sensed(*map(linked.slots.slot_of, pair)) for pair in linked.engine.pairs())
    return [pair for pair in pairs if min(pair) >= 0]


@request("last_slides")
def last_slides(session: Session, world: int) -> list[LastSlide]:
    """A character's node keeps these itself, and needs them anew after a restore."""
    linked, found = linked_world(session, world), []
    store, ids = linked.engine.store, linked.slots.living_ids()
    places = (ids & c.SLOT_MASK).astype(np.intp)
    is_character = (ids != 0) & (store.bodies["flags"][places] & c.HAS_STAND_IN != 0)
    is_character &= store.stand_ins["stands_for"][places] == stand_ins.CHARACTER
    for slot in np.flatnonzero(is_character).tolist():
        own = store.stand_ins[places[slot]]
        floor = Vector2(float(own["floor_x"]), float(own["floor_y"]))
        wall = Vector2(float(own["wall_x"]), float(own["wall_y"]))
        found.append(LastSlide(slot, int(own["surfaces"]), floor, wall))
    return found


def _restore_layers(linked: LinkedWorld, before: dict[int, Mark]) -> dict[int, LayerState]:
    """What each tile layer's node must change, given how it was."""
    states = {}
    for slot, history in linked.histories.items():
        if slot in linked.builder or not history.rebuilt:
            continue
        build = history.go_back()
        states[slot] = LayerState(build is not None, build and build.revision, None, b"")
        if build is not None:
            linked.builder.adopt_layer(slot, build.layer)
            linked.bind(slot, build.layer.map)
            before.pop(slot, None)
    for slot, layer in linked.builder.layers.items():
        position = Vector2(*layer.map.position)
        cells = layer.changed_since(before[slot]) if slot in before else encode(layer.cells())
        states[slot] = LayerState(*states.get(slot, (None, None))[:2], position, cells)
    return states
