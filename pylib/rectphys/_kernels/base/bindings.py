"""Translates between Godot's slots and the engine's bodies: see `_state/questions.py`."""

from rectphys._kernels.language import State, extend, inline, kernel
from rectphys._state import constants as c
from rectphys._state import questions as q


@kernel
def body_at(w: State, node: float) -> int:
    """The engine's slot for one of Godot's, or NOBODY unless that has a living body."""
    if not 0 <= node < w.bindings.capacity:
        return c.NOBODY
    body_id = w.bindings[int(node)].body
    slot = body_id & c.SLOT_MASK
    if body_id == 0 or slot >= w.bodies.count or w.bodies[slot].kind == c.FREE:
        return c.NOBODY
    return slot if w.bodies[slot].serial == body_id >> c.SLOT_BITS else c.NOBODY


@inline
def node_of(w: State, body_id: int) -> int:
    slot = body_id & c.SLOT_MASK
    if body_id == 0 or slot >= w.node_slots.capacity:
        return q.NO_NODE
    known = w.node_slots[slot]
    if known.body == body_id:
        return known.slot
    is_recent = known.old_body == body_id and known.old_step == w.bridge.steps
    return known.old_slot if is_recent else q.NO_NODE


@inline
def named_cell(w: State, node: int, column: int, row: int) -> tuple[int, int]:
    """A cell as its layer names it."""
    if node < 0:
        return column, row
    layer = w.bindings[node]
    across = layer.across_x * column + layer.across_y * row
    return across >> 1, (layer.down_x * column + layer.down_y * row) >> 1


@inline
def say(w: State, number: float) -> None:
    extend(w.node_answers)
    w.node_answers[w.node_answers.count - 1] = number


@kernel
def say_answer(w: State, index: int) -> None:
    """Pass on one of `answers` as a row."""
    found = w.answers[index]
    node = node_of(w, found.body)
    across, down = named_cell(w, node, found.cell_x, found.cell_y)
    for number in (float(node), float(across), float(down), found.x, found.y):
        say(w, number)
    for number in (found.normal_x, found.normal_y, found.fraction):
        say(w, number)
