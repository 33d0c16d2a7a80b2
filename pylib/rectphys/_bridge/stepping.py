"""The requests that edit and step a world, and the update that tells Godot what changed."""

from typing import Any

import numpy as np

from rectphys._bridge.copying import new_copies
from rectphys._bridge.dispatch import Session, request
from rectphys._bridge.linked_world import LinkedWorld, linked_world
from rectphys._bridge.messages import Int64s, Points, ProtocolError, Vector2, Vector2i
from rectphys._bridge.protocol import Correction, LayerState, Sent, Update
from rectphys._engine.errors import LimitError
from rectphys._nodes.shape import Shape
from rectphys._state import constants as c
from rectphys._state import event_kinds as kinds
from rectphys.body import Body

#: Over four hours of play in one call; more is taken for a mistake.
MAX_TICKS = 1_000_000
_TILE_EVENTS = (
    *(kinds.PICKUP, kinds.STOMP, kinds.DEFEAT),
    *(kinds.OPEN, kinds.CLOSE, kinds.CRUMBLE, kinds.REGROW),
)


@request("edit")
def edit(session: Session, world: int, targets: Int64s, values: Points) -> None:
    """Apply the queued edits of bodies' motion: see `_state/questions.py`."""
    linked = linked_world(session, world)
    if len(values) != len(targets):
        raise ProtocolError("each edit needs a target and a value")
    store, arrays = linked.engine.store, (np.array(targets), np.array(values, np.float32))
    count = linked.engine.kernels.translate_edits(store.address, *arrays)
    linked.apply(session, np.frombuffer(store.read("node_edits", count)).reshape(-1, 5))


@request("step")
def step(session: Session, world: int, ticks: int) -> Update:
    """Run ticks, or none, and report what changed."""
    if not 0 <= ticks <= MAX_TICKS:
        raise ValueError(f"ticks must be from 0 to {MAX_TICKS:,}, got {ticks}")
    linked = linked_world(session, world)
    engine, store = linked.engine, linked.engine.store
    population, has_rare_events, batches = engine.population, 0, []
    store.set_count("node_events", 0)
    for _ in range(ticks):
        try:
            rows = linked.world.step()._rows
        except LimitError as error:
            rows = error.events._rows
            session.refuse(error)
        if len(rows):
            has_rare_events |= engine.kernels.gather_events(store.address, rows)
            batches.append(rows)
        if ticks > 1:
            session.keep_alive()
    if ticks:
        linked.count_step()
    seen = engine.kernels.report_nodes(store.address)
    may_have_lost = bool(ticks and (linked.builder.behaviours or population != engine.population))
    update = _update(linked, bool(has_rare_events), bool(seen & c.REPORT_RESIZED), may_have_lost)
    if may_have_lost and engine.has_templates:
        update = update._replace(copies=new_copies(linked, batches))
    return update if session.is_inside else update._replace(report=linked.reporter.report(seen))


@request("finish_step")
def finish_step(session: Session, world: int, ticks: int) -> Update:
    """Do what is left of a step that Godot ran through the kernels alone."""
    linked = linked_world(session, world)
    population = linked.engine.population
    linked.engine.take_turnover()
    if ticks and (limits_met := linked.engine.limits_met.item()):
        session.refuse(LimitError(limits_met, None))
    update = _update(linked, True, True, population != linked.engine.population)
    if population == linked.engine.population or not linked.engine.has_templates:
        return update
    rows = linked.engine.store.in_use("events").copy()
    return update._replace(copies=new_copies(linked, [rows]))


def _update(linked: LinkedWorld, has_events: bool, has_resized: bool, has_lost: bool) -> Update:
    names = _follow_events(linked) if has_events else {}
    sent = _sent(linked) if linked.builder.behaviours is not None else []
    removed = linked.drop_removed() if has_lost else {}
    corrections, linked.corrections = linked.corrections, []
    for slot, layer in linked.builder.layers.items():
        if layer.stale and layer.map.alive:
            cells = LayerState(None, None, None, layer.take_changed_cells())
            corrections.append(Correction(slot, {}, layer=cells))
    if has_resized:
        shown = linked.engine.store.in_use("shown")
        for slot in shown["slot"][shown["flags"] & c.REPORT_RESIZED != 0].tolist():
            corrections.append(Correction(slot, linked.properties(slot, Shape._fields)))
    channels = _channels(linked)
    return Update(linked.world.tick, None, removed, channels, names, corrections, sent, [])


def _follow_events(linked: LinkedWorld) -> dict[int, str]:
    """Note what the events did to bodies and tiles, and name their channels by key."""
    events, layers, names = linked.engine.store.in_use("node_events"), linked.builder.layers, {}
    for row in events[events["kind"] >= kinds.ESCAPE].tolist():
        kind, body, other, _, x, y, key, _ = map(int, row)
        if kind == kinds.ESCAPE:
            linked.edited.setdefault(body, set()).add("simulated")
        if kind >= kinds.DEATH and key:
            names[key] = linked.engine.channel_names.name(key) or ""
        slot = body if kind == kinds.DEFEAT or other < 0 else other
        if kind in _TILE_EVENTS and slot in layers:
            layers[slot].stale.add((x, y))
    return names


def _sent(linked: LinkedWorld) -> list[Sent]:
    def written(value: Any) -> Any:
        if isinstance(value, Body):
            return Vector2i(linked.slots.slot_of(value._id), 0)
        if isinstance(value, dict):
            return {written(key): written(item) for key, item in value.items()}
        if not isinstance(value, list | tuple):
            return value
        items = tuple(map(written, value))
        is_pair = isinstance(value, tuple) and len(value) == 2
        if is_pair and all(type(n) in (int, float) and abs(n) < 1e38 for n in items):
            return Vector2(*items)
        return items

    messages = linked.builder.behaviours.take_messages() if linked.builder.behaviours else ()
    return [Sent(written(each.body).x, each.name, written(each.value)) for each in messages]


def _channels(linked: LinkedWorld) -> dict[str, int] | None:
    now = linked.channels_now()
    if now == linked.heard_channels:
        return None
    linked.heard_channels = now
    return dict(linked.world.channels)
