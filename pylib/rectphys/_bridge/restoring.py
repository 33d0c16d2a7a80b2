"""The requests that take a snapshot, and bring Godot's nodes back into line with one."""

from collections.abc import Iterator
from contextlib import contextmanager

from rectphys._bridge import nodes
from rectphys._bridge.copying import copies_among
from rectphys._bridge.dispatch import Session, request
from rectphys._bridge.linked_world import LinkedWorld, linked_world
from rectphys._bridge.messages import Int32s, Vector2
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
    if is_level:
        with _saving(linked):
            linked.world._saves.begin_level()


@contextmanager
def _saving(linked: LinkedWorld) -> Iterator[None]:
    """Bring the keys up to date. A snapshot from a pause menu must not hold the pause."""
    keys, halted = Keys(dict(linked.engine.identities.keys.level), {}), list(linked.builder.halted)
    ids = linked.slots.living_ids()
    for slot, (key, is_level) in linked.keys.items():
        if key and 0 <= slot < len(ids) and ids[slot]:
            (keys.level if is_level or key in keys.level else keys.later)[key] = ids[slot]
    for node, key in linked.template_keys.items():
        if node in linked.builder and linked.builder[node].alive:
            is_level = key in keys.level or linked.engine.identities.start is None
            (keys.level if is_level else keys.later)[key] = linked.builder[node]._id
    linked.engine.identities.keys = keys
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
    with _saving(linked):
        missing = linked.world._saves.restore(saved)
    gone = linked.drop_removed()
    layers = _restore_layers(linked, before)
    gone = {slot: each for slot, each in gone.items() if slot not in layers}
    corrections = [Correction(slot, {}, layer=state) for slot, state in layers.items()]
    linked.heard_channels = None
    if not linked.world._saves.is_own(saved):
        linked.edited = {slot: set(BODY_PROPERTIES) for slot in linked.slots.in_use().tolist()}
    for slot in linked.slots.accelerated():
        linked.edited.setdefault(slot, set()).add("acceleration")
    for slot, names in linked.edited.items():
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
    for slot in linked.slots.in_use().tolist():
        body = linked.body(slot)
        if body is None or not body._record()["flags"] & c.HAS_STAND_IN:
            continue
        own = linked.engine.store.stand_ins[body._slot()]
        if own["stands_for"] == stand_ins.CHARACTER:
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
