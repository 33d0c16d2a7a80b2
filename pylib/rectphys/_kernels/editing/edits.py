"""Checks and applies rows of edits: see `_state/ops.py`."""

from rectphys._kernels.base.maths import clamp, length, nearest, turned, within
from rectphys._kernels.broad_phase.family import rotation_due
from rectphys._kernels.broad_phase.grid import is_attached, is_dynamic
from rectphys._kernels.broad_phase.lag import note_lag
from rectphys._kernels.broad_phase.owners import own_kinds, slot_of
from rectphys._kernels.broad_phase.roles import is_character
from rectphys._kernels.control.inputs import PRESSED, ticks_in
from rectphys._kernels.control.launch import interrupt, launch, note_push, note_velocity
from rectphys._kernels.editing.home import keep_home
from rectphys._kernels.editing.lifecycle import (
    anchor,
    join_family,
    land_lifted,
    leave_family,
    lift,
    lift_family,
    place_by_parent,
    place_family,
    release_outline,
    remove,
    stir,
)
from rectphys._kernels.editing.parts import forget_crouch, order_death, set_health, set_kinds
from rectphys._kernels.editing.turn import turn
from rectphys._kernels.editing.workers import leave_room
from rectphys._kernels.language import State, copy_item, kernel, real_at, word_at
from rectphys._state import constants as c
from rectphys._state import ops, parts, setting, tables
from rectphys._state.ops import Op

_NUDGE = 2 * c.GRID


@kernel
def _may_adopt(w: State, slot: int, parent: int) -> bool:
    depth = 0
    while parent != c.NOBODY and parent != slot and depth < c.MAX_NESTING:
        parent = w.bodies[parent].parent
        depth += 1
    return parent == c.NOBODY


@kernel
def check_row(w: State, slot: int, op: float, a: float, b: float, third: float) -> int:
    """Why a row must be refused, or -1. `slot` is NOBODY for a body that is yet to be made."""
    if not (0 <= op < w.rules.capacity and op == int(op)):
        return ops.NO_SUCH_OP
    rule = w.rules[int(op)]
    if rule.category == ops.UNKNOWN:
        return ops.NO_SUCH_OP
    fits = rule.low_a <= a <= rule.high_a and rule.low_b <= b <= rule.high_b
    if not (fits and rule.low_c <= third <= rule.high_c) or (rule.whole and a != int(a)):
        return ops.OUT_OF_RANGE
    if rule.is_speed and length(a, b) > c.MAX_SPEED * (1 + 1e-12):
        return ops.TOO_FAST
    code = int(op)
    if code == Op.ONE_WAY_DIRECTION and length(a, b) == 0:
        return ops.NO_DIRECTION
    if code == Op.PARENT and a != 0:
        parent = slot_of(w, a)
        if parent == c.NOBODY or not _may_adopt(w, slot, parent):
            return ops.BAD_PARENT
    if slot != c.NOBODY and w.bodies[slot].outline == c.TILE_MAP:
        is_form = rule.table == tables.FORMS and code != Op.ONE_WAY_DIRECTION
        turns = (rule.category == ops.TURNING or code == Op.SENSOR) and a != 0
        turns |= is_form and (a != 0 or b != 0)
        if turns or code == Op.SIZE or (code == Op.KIND and a + 1 == c.DYNAMIC):
            return ops.NOT_FOR_MAPS
    return -1


@kernel
def use_record(w: State, slot: int, table: int) -> None:
    """Give a body its row of an optional table, unless it has one."""
    body, flag = w.bodies[slot], tables.SAVED_FLAGS[table]
    if body.flags & flag != flag:
        body.flags |= flag
        copy_item(w, tables.SAVED_ROWS[table], slot, tables.BLANK_ROWS[table], 0)


@kernel
def mark_placed(w: State, slot: int) -> None:
    """Lift a body that is about to change its place or shape."""
    keep_home(w, slot)
    lift(w, slot)
    body = w.bodies[slot]
    body.flags = body.flags & ~c.CRUSHED | c.PLACED
    body.crusher, body.crush_x, body.crush_y = c.NOBODY, 0, 0


@kernel
def _teleport(w: State, slot: int, x: int, y: int) -> None:
    mark_placed(w, slot)
    body = w.bodies[slot]
    if body.flags & c.HAS_STAND_IN:  # a script that nudges a character nudges where it hovers
        own = w.stand_ins[slot]
        own.hover_x = own.hover_x if abs(x - body.x) <= _NUDGE else 0.0
        own.hover_y = own.hover_y if abs(y - body.y) <= _NUDGE else 0.0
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
def _order_turn(w: State, slot: int, angle: float, is_local: bool) -> None:
    """Have the next tick sweep a body round."""
    body = w.bodies[slot]
    now = body.rotation
    if is_attached(body):
        now = body.local_rotation
        angle = angle if is_local else angle - rotation_due(w, body.parent)
    if angle != now or body.flags & c.HAS_FORM:
        use_record(w, slot, tables.FORMS)
        form = w.forms[slot]
        form.has_turn = angle != now or form.angular_velocity != 0
        form.turn_to = angle if form.has_turn else 0.0


@kernel
def _rotate(w: State, slot: int, angle: float, is_local: bool, at_once: bool) -> None:
    body = w.bodies[slot]
    is_lone_sensor = body.flags & c.SENSOR != 0 and w.links[slot].child == c.NOBODY
    is_lone_sensor &= own_kinds(w, slot) & parts.RAFT == 0
    glides = body.kind == c.KINEMATIC and body.flags & c.FRESH == 0 and not is_lone_sensor
    if glides and not at_once and body.outline != c.TILE_MAP:
        _order_turn(w, slot, angle, is_local)
        return
    if body.flags & c.HAS_FORM:
        w.forms[slot].has_turn, w.forms[slot].turn_to = False, 0.0
    if is_attached(body):
        parent_angle = w.bodies[body.parent].rotation
        body.local_rotation = angle if is_local else angle - parent_angle
        angle = clamp(parent_angle + angle, c.MAX_ANGLE) if is_local else angle
    if angle == body.rotation or body.outline == c.TILE_MAP:
        return
    if is_dynamic(body) and body.flags & c.FRESH == 0 and not is_character(w, slot):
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
    if body.flags & c.HAS_FORM and w.forms[slot].has_turn:
        _rotate(w, slot, clamp(w.forms[slot].turn_to, c.MAX_ANGLE), True, True)
    was_dynamic = is_dynamic(body)
    leave_family(w, slot)
    body.parent = parent
    if op == Op.KIND:
        body.kind = int(a) + 1
    elif op == Op.SENSOR:
        body.flags = body.flags & ~c.SENSOR | (c.SENSOR if a != 0 else 0)
    if is_dynamic(body) != was_dynamic and body.flags & c.HAS_FORM:
        w.forms[slot].has_home = False
    body.flags |= c.PLACED
    join_family(w, slot)


@kernel
def _order(w: State, slot: int, op: int, a: float, b: float, third: float) -> None:
    body = w.bodies[slot]
    if op == Op.VELOCITY:
        note_velocity(w, slot, a, b)
        body.velocity_x, body.velocity_y = a, b
    elif op == Op.ADD_VELOCITY:
        note_push(w, slot, a, b)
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
    elif op == Op.ENTERED_AT and is_character(w, slot):
        own = w.stand_ins[slot]
        own.was_seen, own.seen_x, own.seen_y = True, a * c.GRID, b * c.GRID
    elif op == Op.DROP_THROUGH:
        body.flags |= c.DROPPING
    elif op == Op.KNOCK_BACK:
        body.velocity_x, body.velocity_y = a, b
        controller = w.controllers[slot]
        if body.flags & c.HAS_CONTROLLER and controller.controller != c.NO_CONTROLLER:
            controller.stun_left = ticks_in(w, third)
            interrupt(controller)
    elif op == Op.CONTROL:
        use_record(w, slot, tables.CONTROLLERS)
        controller = w.controllers[slot]
        controller.input_x, controller.input_y, controller.input_buttons = a, b, int(third)
        controller.press_is_spent &= abs(b) > PRESSED
    elif op == Op.PARTS:
        lift_family(w, slot)
        set_kinds(w, slot, int(a))
    elif op == Op.LAUNCH:
        launch(w, slot, a, b)
    elif op == Op.KILL:
        order_death(w, slot)
    elif op == Op.HEALTH:
        set_health(w, slot, a)


@kernel
def _store(w: State, slot: int, op: int, a: float, b: float) -> None:
    """Write a setting where its rule says."""
    rule, body = w.rules[op], w.bodies[slot]
    if rule.effect == setting.DISPLACES:
        mark_placed(w, slot)
    elif rule.effect == setting.DISTURBS:
        lift(w, slot)
    use_record(w, slot, rule.table)
    row = tables.SAVED_ROWS[rule.table]
    if rule.category == ops.FLAG:
        body.flags = body.flags & ~rule.offset_a | (rule.offset_a if a != rule.offset_b else 0)
    elif rule.category == ops.WORD:
        word_at(w, row, slot, rule.offset_a)[0] = int(a)
    else:
        real_at(w, row, slot, rule.offset_a)[0] = a
        if rule.offset_b >= 0:
            real_at(w, row, slot, rule.offset_b)[0] = b


@kernel
def make_template(w: State, body_id: float) -> None:
    """Take the body that a spawner names out of play, for good."""
    slot = slot_of(w, body_id)
    if slot == c.NOBODY or w.bodies[slot].outline == c.TILE_MAP:
        return
    use_record(w, slot, tables.PARTS)
    if w.parts[slot].standing != c.TEMPLATE:
        lift_family(w, slot)
        w.parts[slot].standing = c.TEMPLATE
        w.bodies[slot].flags |= c.GONE
        leave_room(w, slot, False)


@kernel
def apply_row(w: State, slot: int, op: int, a: float, b: float, third: float) -> None:
    """Carry out a checked row. Call `land_lifted` after the last."""
    body, category = w.bodies[slot], w.rules[op].category
    a, b, third = a + 0.0, b + 0.0, third + 0.0  # -0.0 would hash differently
    if category == ops.REMOVAL:
        remove(w, slot)
        return
    if category == ops.ORDER:
        _order(w, slot, op, a, b, third)
    elif category == ops.PLACING:
        _place(w, slot, op, nearest(a * c.GRID), nearest(b * c.GRID))
    elif category == ops.TURNING:
        at_once = op == Op.TURN_AT_ONCE
        _rotate(w, slot, a, op == Op.LOCAL_ROTATION or (at_once and b != 0), at_once)
    elif category == ops.SIZING:
        mark_placed(w, slot)
        release_outline(w, slot)
        forget_crouch(w, slot)
        body.half_x, body.half_y = nearest(a * c.GRID / 2), nearest(b * c.GRID / 2)
    elif category == ops.ROLE:
        _change_role(w, slot, op, a)
    else:
        _store(w, slot, op, a, b)
        if op == ops.SPAWNER_TEMPLATE:
            make_template(w, a)
    note_lag(w, slot)
    stir(w, slot)
