"""Edits, slides and steps as Godot's nodes ask for them, and reports what a step changed."""

from typing import Annotated, Any

from rectphys._kernels.action.workers import lacks_slots
from rectphys._kernels.base.bindings import body_at, named_cell, node_of, say
from rectphys._kernels.broad_phase.family import rotation_due
from rectphys._kernels.broad_phase.roles import is_character
from rectphys._kernels.collision.events import id_of
from rectphys._kernels.entries.editing import edit
from rectphys._kernels.entries.scripting import check_slide, slide
from rectphys._kernels.entries.stand_in_asking import say_collision
from rectphys._kernels.entries.stepping import reported_flags, step
from rectphys._kernels.language import List, State, Table, entry, extend, fail, inline, kernel
from rectphys._state import constants as c
from rectphys._state import derived, event_kinds, ops, status
from rectphys._state import questions as q

Vectors = Annotated[Any, Table(q.VECTOR)]
Events = Annotated[Any, Table(derived.EVENT)]


@kernel
def _note(w: State, body: float, op: float, a: float, b: float, third: float) -> None:
    row = extend(w.journal)
    row.body, row.op, row.a, row.b, row.c = body, op, a, b, third


@entry
def translate_edits(w: State, targets: List, values: Vectors) -> int:
    """Leave rows in `node_edits`, without those of nodes that have no body, and count them."""
    w.node_edits.count = 0
    for index in range(min(targets.count, values.count)):
        node, op = targets[index] >> q.SLOT_SHIFT, targets[index] & (1 << q.BUTTON_SHIFT) - 1
        if body_at(w, node) == c.NOBODY:
            continue
        row = extend(w.node_edits)
        row.body, row.op = w.bindings[node].body, -1.0
        row.a, row.b = values[index].x, values[index].y
        row.c = (targets[index] & (1 << q.SLOT_SHIFT) - 1) >> q.BUTTON_SHIFT
        for allowed in ops.FROM_NODES:
            if op == allowed:
                row.op = op
    return w.node_edits.count


@inline
def _say_slide(w: State, slot: int, dx: int, dy: int, seconds: float) -> None:
    now, own = w.sliding, w.stand_ins[slot]
    for number in (seconds, dx / c.GRID, dy / c.GRID, now.last_x / c.GRID, now.last_y / c.GRID):
        say(w, number)
    for number in (
        now.platform_x,
        now.platform_y,
        own.floor_x,
        own.floor_y,
        own.wall_x,
        own.wall_y,
    ):
        say(w, number)
    for index in range(w.collisions.count):
        say_collision(w, w.collisions[index])


@entry
def slide_node(w: State, node: int, velocity_x: float, velocity_y: float, seconds: float) -> int:
    """Returns the outcome. `node_answers` is empty for a node that has no body."""
    slot, w.node_answers.count = body_at(w, node), 0
    if w.bridge.is_unsound:
        fail(status.UNSOUND)
    if slot == c.NOBODY:
        return 0
    check_slide(w, slot, velocity_x, velocity_y, seconds)
    body = w.bodies[slot]
    start_x, start_y = body.x, body.y
    w.bridge.is_unsound = True  # and so it stays, if the kernel fails half way
    outcome = slide(w, slot, velocity_x, velocity_y, seconds)
    if w.bridge.keeps_journal:
        _note(w, id_of(w, slot), q.SLIDE_OP, velocity_x, velocity_y, seconds)
    w.bridge.is_unsound = False
    flags = body.touching & 127 | max(w.bindings[node].looks, 0)
    for number in (body.x / c.GRID, body.y / c.GRID, body.velocity_x, body.velocity_y):
        say(w, number)
    say(w, flags)
    if is_character(w, slot):
        _say_slide(w, slot, body.x - start_x, body.y - start_y, seconds)
    return outcome


@entry
def gather_events(w: State, events: Events) -> int:
    """Add to `node_events`. Returns whether Python must look at any."""
    is_rare = False
    for index in range(events.count):
        event, row = events[index], extend(w.node_events)
        body, other = node_of(w, event.body), node_of(w, event.other)
        row.kind, row.body, row.other = event.kind, body, other
        row.against = node_of(w, event.against)
        across, down = event.cell_x, event.cell_y
        if event.has_cell:  # one of the two is a layer, and any other leaves a cell as it is
            across, down = named_cell(w, body, across, down)
            across, down = named_cell(w, other, across, down)
        row.cell_x, row.cell_y = across, down
        row.normal_x, row.normal_y = event.normal_x, event.normal_y
        if event.kind >= event_kinds.DEATH:
            row.normal_x, row.normal_y = event.channel, event.value
        is_rare |= event.kind >= event_kinds.DEATH or event.kind == event_kinds.ESCAPE
    return int(is_rare)


@inline
def _carried(w: State, slot: int, node: int) -> int:
    body, known = w.bodies[slot], w.bindings[node]
    is_same = body.parent == known.parent and body.parent != c.NOBODY
    known.parent = body.parent
    if body.parent != c.NOBODY:
        is_same &= body.local_x == known.local_x and body.local_y == known.local_y
        is_same &= body.local_rotation == known.local_rotation
        known.local_x, known.local_y = body.local_x, body.local_y
        known.local_rotation = body.local_rotation
    return q.CARRIED if is_same else 0


@entry
def report_nodes(w: State) -> int:
    """Empty `changed` into `shown`. Returns the flags that any of them has."""
    w.shown.count = seen = 0
    for index in range(w.changed.count):
        slot = w.changed[index]
        body = w.bodies[slot]
        node = q.NO_NODE if body.kind == c.FREE else node_of(w, id_of(w, slot))
        if node >= 0 and w.bindings[node].body == id_of(w, slot):
            row, known = extend(w.shown), w.bindings[node]
            flags, rotation = (
                reported_flags(w, slot) | _carried(w, slot, node),
                rotation_due(w, slot),
            )
            flags |= q.TURNED if rotation != known.rotation else 0
            flags |= q.RESTYLED if flags & q.LOOKS != known.looks else 0
            known.rotation, known.looks = rotation, flags & q.LOOKS
            row.slot, row.flags, row.rotation = node, flags, rotation
            row.x, row.y = body.x / c.GRID, body.y / c.GRID
            row.velocity_x, row.velocity_y = body.velocity_x, body.velocity_y
            seen |= flags
        w.links[slot].report = 0
    w.changed.count = 0
    return seen


@kernel
def _channels_changed(w: State) -> bool:
    digest = 0.0
    for index in range(w.channels.count):
        digest += (int(w.channels[index].key) % 1000003 + 1) * w.channels[index].value * (index + 1)
    has_changed, w.bridge.channels = digest != w.bridge.channels, digest
    return has_changed


@entry
def step_nodes(w: State, targets: List, values: Vectors, ticks: int) -> int:
    """Apply edits, run a tick or none, and report. Returns one of `STEP_RESULTS`."""
    bridge = w.bridge
    needs_python = bridge.needs_python or lacks_slots(w)
    if bridge.is_unsound or bridge.has_news or not 0 <= ticks <= (0 if needs_python else 1):
        return q.STEP_IN_PYTHON
    bridge.is_unsound = True
    if translate_edits(w, targets, values) > 0:
        if edit(w, w.node_edits) > ops.HAS_REMOVALS:
            bridge.is_unsound = False
            return q.STEP_IN_PYTHON
        if bridge.keeps_journal:
            for index in range(w.node_edits.count):
                row = w.node_edits[index]
                _note(w, row.body, row.op, row.a, row.b, row.c)
            _note(w, 0.0, q.EDITS_END, 0.0, 0.0, 0.0)
    w.node_events.count, is_rare = 0, False
    if ticks > 0:
        step(w, ticks)
        is_rare = gather_events(w, w.events) + w.work.limits_met > 0
        is_rare |= _channels_changed(w)
        bridge.steps += 1
        if bridge.keeps_journal:
            digest = w.work.digest
            _note(w, 0.0, q.TICK_OP, digest >> 32 & 0xFFFFFFFF, digest & 0xFFFFFFFF, 0.0)
    is_rare |= report_nodes(w) & c.REPORT_RESIZED != 0
    bridge.is_unsound = False
    return q.FINISH_IN_PYTHON if is_rare or w.removed.count + w.released.count else q.STEPPED
