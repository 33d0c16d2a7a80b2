"""Checks and applies rows of edits: see `_state/ops.py`."""

from .._state import constants as c
from .._state import ops
from .._state.ops import Op
from .compiler import Rows, State, kernel
from .controllers import ticks_in
from .grid import is_attached, is_dynamic
from .lifecycle import (
    anchor,
    join_family,
    land_lifted,
    leave_family,
    lift,
    place_by_parent,
    place_family,
    release_outline,
    remove,
    stir,
)
from .maths import clamp, length, nearest, turned, within
from .tables import real_at
from .turn import turn


@kernel
def slot_of(w: State, body_id: float) -> int:
    """The slot of a living body, or NOBODY."""
    if not (0 < body_id < 2.0**53 and body_id == int(body_id)):
        return c.NOBODY
    slot = int(body_id) & c.SLOT_MASK
    alive = slot < w.bodies.count and w.bodies[slot].serial == int(body_id) >> c.SLOT_BITS
    return slot if alive and w.bodies[slot].kind != c.FREE else c.NOBODY


@kernel
def _may_adopt(w: State, slot: int, parent: int) -> bool:
    depth = 0
    while parent != c.NOBODY and parent != slot and depth < c.MAX_NESTING:
        parent = w.bodies[parent].parent
        depth += 1
    return parent == c.NOBODY


@kernel
def check_row(w: State, slot: int, op: float, a: float, b: float, third: float) -> int:
    """Why a row must be refused, or 0. `slot` is NOBODY for a body that is yet to be made."""
    if not (0 <= op < w.rules.capacity and op == int(op)):
        return ops.NO_SUCH_OP
    rule = w.rules[int(op)]
    fits = rule.low_a <= a <= rule.high_a and rule.low_b <= b <= rule.high_b
    if not (fits and rule.low_c <= third <= rule.high_c) or (rule.whole and a != int(a)):
        return ops.OUT_OF_RANGE
    if rule.is_speed and length(a, b) > c.MAX_SPEED * (1 + 1e-12):
        return ops.TOO_FAST
    code = int(op)
    if code == Op.PARENT and a != 0:
        parent = slot_of(w, a)
        if parent == c.NOBODY or not _may_adopt(w, slot, parent):
            return ops.BAD_PARENT
    if slot != c.NOBODY and w.bodies[slot].outline == c.TILE_MAP:
        turns = (code == Op.ROTATION or code == Op.LOCAL_ROTATION or code == Op.SENSOR) and a != 0
        if turns or code == Op.SIZE or (code == Op.KIND and a + 1 == c.DYNAMIC):
            return ops.NOT_FOR_MAPS
    return 0


@kernel
def use_extra(w: State, slot: int) -> None:
    if w.bodies[slot].flags & c.HAS_EXTRA == 0:
        w.bodies[slot].flags |= c.HAS_EXTRA
        w.extras[slot] = w.default_extra


@kernel
def mark_placed(w: State, slot: int) -> None:
    """Lift a body that is about to change its place or shape."""
    lift(w, slot)
    body = w.bodies[slot]
    body.flags = body.flags & ~c.CRUSHED | c.PLACED
    body.crusher, body.crush_x, body.crush_y = c.NOBODY, 0, 0


@kernel
def _teleport(w: State, slot: int, x: int, y: int) -> None:
    mark_placed(w, slot)
    body = w.bodies[slot]
    body.x, body.y = x, y
    body.flags &= ~c.HAS_TARGET
    body.target_x = body.target_y = 0
    body.spare_x = body.spare_y = 0.0
    if is_attached(body):
        anchor(w, slot)
    place_family(w, slot)


@kernel
def _move_to(w: State, slot: int, x: int, y: int) -> None:
    body = w.bodies[slot]
    if is_attached(body):
        parent = w.bodies[body.parent]
        x, y = turned(x - parent.x, y - parent.y, -parent.rotation)
        body.local_x, body.local_y = within(x, c.INT_MAX), within(y, c.INT_MAX)
    else:
        body.target_x, body.target_y = x, y
        body.flags |= c.HAS_TARGET


@kernel
def _place(w: State, slot: int, op: int, x: int, y: int) -> None:
    body = w.bodies[slot]
    glides = body.kind == c.KINEMATIC and body.flags & c.FRESH == 0
    if op == Op.LOCAL_POSITION and is_attached(body):
        body.local_x, body.local_y = x, y
        if not glides:
            place_by_parent(w, slot)
            place_family(w, slot)
    elif op == Op.MOVE_TO or (op != Op.TELEPORT and glides):
        _move_to(w, slot, x, y)
    else:
        _teleport(w, slot, x, y)


@kernel
def _rotate(w: State, slot: int, angle: float, is_local: bool) -> None:
    body = w.bodies[slot]
    if is_attached(body):
        parent_angle = w.bodies[body.parent].rotation
        body.local_rotation = angle if is_local else angle - parent_angle
        angle = clamp(parent_angle + angle, 1e6) if is_local else angle
    if angle == body.rotation or body.outline == c.TILE_MAP:
        return
    if is_dynamic(body) and body.flags & c.FRESH == 0:
        land_lifted(w)
        lift(w, slot)
        turn(w, slot, angle)
    else:
        mark_placed(w, slot)
        body.rotation = angle
    place_family(w, slot)


@kernel
def _change_role(w: State, slot: int, op: int, a: float) -> None:
    body = w.bodies[slot]
    parent = slot_of(w, a) if op == Op.PARENT else body.parent
    if op == Op.PARENT and not _may_adopt(w, slot, parent):
        return  # earlier rows of the batch have made it a cycle
    leave_family(w, slot)
    body.parent = parent
    if op == Op.KIND:
        body.kind = int(a) + 1
    elif op == Op.SENSOR:
        body.flags = body.flags & ~c.SENSOR | (c.SENSOR if a != 0 else 0)
    body.flags |= c.PLACED
    join_family(w, slot)


@kernel
def _push(w: State, slot: int, op: int, a: float, b: float, third: float) -> None:
    body = w.bodies[slot]
    if op == Op.VELOCITY:
        body.velocity_x, body.velocity_y = a, b
    elif op == Op.ADD_VELOCITY:
        body.added_x = clamp(body.added_x + a, 2.0 * c.MAX_SPEED)
        body.added_y = clamp(body.added_y + b, 2.0 * c.MAX_SPEED)
        body.flags |= c.HAS_ADDED
    elif op == Op.IMPULSE:
        body.impulse_x, body.impulse_y = a, b
        body.flags |= c.HAS_IMPULSE
    elif op == Op.IMPULSE_DECAY:
        body.decay_x, body.decay_y = a, b
    elif op == Op.RESET_X:
        body.reset_x = a
        body.flags |= c.HAS_RESET_X
    elif op == Op.RESET_Y:
        body.reset_y = a
        body.flags |= c.HAS_RESET_Y
    elif op == Op.DROP_THROUGH:
        body.flags |= c.DROPPING
    elif op == Op.KNOCK_BACK:
        body.velocity_x, body.velocity_y = a, b
        if body.flags & c.HAS_EXTRA and w.extras[slot].controller != c.NO_CONTROLLER:
            w.extras[slot].stun_left, w.extras[slot].rising = ticks_in(w, third), False
    else:
        use_extra(w, slot)
        extra = w.extras[slot]
        extra.input_x, extra.input_y, extra.input_jump = a, b, third


@kernel
def _store(w: State, slot: int, op: int, a: float, b: float) -> None:
    rule, body = w.rules[op], w.bodies[slot]
    if rule.disturbs:
        lift(w, slot)
    if rule.store == ops.AS_FLAG:
        body.flags = body.flags & ~rule.offset_a | (rule.offset_a if a != 0 else 0)
    elif rule.store == ops.IN_BODY:
        real_at(body, rule.offset_a)[0] = a
        if rule.offset_b >= 0:
            real_at(body, rule.offset_b)[0] = b
    else:
        use_extra(w, slot)
        real_at(w.extras[slot], rule.offset_a)[0] = a
        if rule.offset_b >= 0:
            real_at(w.extras[slot], rule.offset_b)[0] = b


@kernel
def _apply_row(w: State, slot: int, op: int, a: float, b: float, third: float) -> None:
    body = w.bodies[slot]
    if op == Op.REMOVE:
        remove(w, slot)
        return
    if Op.VELOCITY <= op <= Op.CONTROL and op != Op.ACCELERATION:
        _push(w, slot, op, a, b, third)
    elif op <= Op.LOCAL_POSITION:
        _place(w, slot, op, nearest(a * c.GRID), nearest(b * c.GRID))
    elif op <= Op.LOCAL_ROTATION:
        _rotate(w, slot, a, op == Op.LOCAL_ROTATION)
    elif op == Op.SIZE:
        mark_placed(w, slot)
        release_outline(w, slot)
        body.half_x, body.half_y = nearest(a * c.GRID / 2), nearest(b * c.GRID / 2)
    elif op == Op.KIND or op == Op.PARENT or op == Op.SENSOR:
        _change_role(w, slot, op, a)
    elif op == Op.COLLISION_LAYER:
        lift(w, slot)
        body.layer = int(a)
    elif op == Op.COLLISION_MASK:
        mark_placed(w, slot)
        body.mask = int(a)
    else:
        _store(w, slot, op, a, b)
    stir(w, slot)


@kernel
def apply_rows(w: State, rows: Rows) -> None:
    for index in range(len(rows)):
        slot = slot_of(w, rows[index, 0])
        if slot != c.NOBODY:  # else an earlier row removed it
            # Adding zero turns -0.0 into 0.0, which would hash differently.
            a, b, third = rows[index, 2] + 0.0, rows[index, 3] + 0.0, rows[index, 4] + 0.0
            _apply_row(w, slot, int(rows[index, 1]), a, b, third)
    land_lifted(w)
