"""Turns forces and orders into a velocity, and that into this tick's move."""

from rectphys._kernels.base.lists import push
from rectphys._kernels.base.maths import length, toward
from rectphys._kernels.broad_phase.owners import is_hero, is_steered
from rectphys._kernels.broad_phase.roles import is_character, is_rigid, slides
from rectphys._kernels.control.chase import steer_chase
from rectphys._kernels.control.inputs import count_safety, note_start
from rectphys._kernels.control.media import push_by_media, read_media
from rectphys._kernels.control.patrol import steer_patrol
from rectphys._kernels.control.platformer import steer_platformer
from rectphys._kernels.control.top_down import steer_tank, steer_top_down
from rectphys._kernels.language import Body, State, inline, kernel
from rectphys._kernels.motion.rigid import damp
from rectphys._state import constants as c

SPECIAL = c.ORDERS | c.HAS_CONTROLLER | c.TOUCHES_PART | c.HAS_SLIDER | c.HAS_STAND_IN


@kernel
def _apply_impulse(body: Body, rate: float) -> None:
    body.velocity_x += body.impulse_x / rate
    body.velocity_y += body.impulse_y / rate
    body.impulse_x = toward(body.impulse_x, 0.0, body.decay_x / rate)
    body.impulse_y = toward(body.impulse_y, 0.0, body.decay_y / rate)
    if body.impulse_x == 0 and body.impulse_y == 0:
        body.flags &= ~c.HAS_IMPULSE
        body.decay_x = body.decay_y = 0.0


@kernel
def _apply_friction(w: State, slot: int, rate: float) -> None:
    body, move = w.bodies[slot], w.moves[slot]
    speed = body.velocity_y * move.up_x - body.velocity_x * move.up_y
    change = toward(speed, 0.0, body.friction * body.floor_grip * move.gravity / rate) - speed
    body.velocity_x -= change * move.up_y
    body.velocity_y += change * move.up_x


@inline
def _limit_speed(body: Body, limit: float) -> None:
    if abs(body.velocity_x) + abs(body.velocity_y) <= limit:
        return
    speed = length(body.velocity_x, body.velocity_y)
    if speed > limit:
        body.velocity_x = body.velocity_x / speed * limit
        body.velocity_y = body.velocity_y / speed * limit


@kernel
def _apply_resets(body: Body) -> None:
    if body.flags & c.HAS_RESET_X:
        body.velocity_x, body.reset_x = body.reset_x, 0.0
    if body.flags & c.HAS_RESET_Y:
        body.velocity_y, body.reset_y = body.reset_y, 0.0
    _limit_speed(body, c.MAX_SPEED)


@kernel
def _coast(w: State, slot: int, rate: float) -> None:
    """A body that moves itself takes orders, and goes with a conveyor, a raft or `move_to`."""
    body, move = w.bodies[slot], w.moves[slot]
    body.velocity_x += body.added_x
    body.velocity_y += body.added_y
    body.added_x = body.added_y = 0.0
    _apply_resets(body)
    belt = 0.0 if is_character(w, slot) else c.GRID  # whose slides take it along
    move.x = body.belt_x * belt / rate + body.spare_x
    move.y = body.belt_y * belt / rate + body.spare_y
    if body.flags & c.TOUCHES_PART:
        read_media(w, slot)
        move.x, move.y = move.x + w.medium.carry_x, move.y + w.medium.carry_y
    if is_hero(w, slot):
        note_start(w, slot)
        count_safety(w, slot)
    if body.flags & c.HAS_TARGET:
        move.x, move.y = body.target_x - body.x, body.target_y - body.y
        body.target_x = body.target_y = 0
    if body.flags & c.DROPPING and body.kind == c.DYNAMIC:
        push(w.droppers, slot)
    if body.flags & c.ORDERS & ~c.HAS_IMPULSE:
        move.marks |= c.RESTLESS
        body.flags &= ~(c.ORDERS & ~c.HAS_IMPULSE)


@kernel
def _steer(w: State, slot: int, controller: int) -> bool:
    """Read what a body is in, and run its controller. Says whether the velocity is final."""
    read_media(w, slot)
    if controller == c.PLATFORMER:
        return steer_platformer(w, slot)
    if controller == c.TOP_DOWN:
        return steer_top_down(w, slot)
    if controller == c.PATROL:
        steer_patrol(w, slot)
    elif controller == c.CHASE:
        steer_chase(w, slot)
    elif controller == c.TANK:
        steer_tank(w, slot)
    return False


@inline
def _slow(w: State, slot: int, rate: float) -> None:
    body = w.bodies[slot]
    if body.friction > 0 and body.touching & c.ON_FLOOR != 0:
        _apply_friction(w, slot, rate)
    if body.drag > 0:
        kept = 1 / (1 + body.drag / rate)
        is_spent = abs(body.velocity_x) + abs(body.velocity_y) < c.LEAST_SPEED
        body.velocity_x = 0.0 if is_spent else body.velocity_x * kept
        body.velocity_y = 0.0 if is_spent else body.velocity_y * kept


@inline
def apply_forces(w: State, slot: int, is_dynamic: bool) -> None:
    """Leave a body's wanted move, in steps, in `moves`. A dynamic body must have been weighed."""
    if w.bodies[slot].flags & SPECIAL:
        _apply_any(w, slot, is_dynamic)
    else:
        _apply(w, slot, is_dynamic, 0)


@inline
def apply_plain_forces(w: State, slot: int) -> None:
    """The same for a dynamic body that has no `SPECIAL` flag."""
    _apply(w, slot, True, 0)


@kernel
def _apply_any(w: State, slot: int, is_dynamic: bool) -> None:
    if slides(w, slot):
        _coast(w, slot, float(w.world.tick_rate))
    else:
        _apply(w, slot, is_dynamic, SPECIAL)


@inline
def _apply(w: State, slot: int, is_dynamic: bool, heeded: int) -> None:
    """With no flag `heeded`, this compiles to a straight line."""
    body, move, rate = w.bodies[slot], w.moves[slot], float(w.world.tick_rate)
    if body.flags & heeded & c.HAS_ADDED:
        body.velocity_x += body.added_x
        body.velocity_y += body.added_y
        body.added_x = body.added_y = 0.0
    controller, falls = c.NO_CONTROLLER, is_dynamic
    if body.flags & heeded & c.HAS_CONTROLLER and is_dynamic:
        controller = int(w.controllers[slot].controller)
        falls = not is_steered(controller)
    pull_x, pull_y = body.acceleration_x, body.acceleration_y
    has_media = is_dynamic and body.flags & heeded & c.TOUCHES_PART != 0
    is_final = (has_media or controller != c.NO_CONTROLLER) and _steer(w, slot, controller)
    if falls:
        pull_x, pull_y = pull_x + move.gravity_x, pull_y + move.gravity_y
    orders = body.flags & heeded & c.ORDERS
    is_stand_in = heeded != 0 and is_rigid(w, slot)
    if is_stand_in and not damp(w, slot, rate):
        pull_x = pull_y = 0.0
    if not is_final:
        body.velocity_x += pull_x / rate
        body.velocity_y += pull_y / rate
        if has_media:
            push_by_media(w, slot, controller)
        if orders & c.HAS_IMPULSE:
            _apply_impulse(body, rate)
        if not is_stand_in:
            _slow(w, slot, rate)
        _limit_speed(body, body.max_speed)
    if orders:
        move.marks |= c.RESTLESS
        _apply_resets(body)
        if orders & c.DROPPING and is_dynamic:
            push(w.droppers, slot)
        body.flags &= ~(c.ORDERS & ~c.HAS_IMPULSE)
    if orders & c.HAS_TARGET:
        move.x, move.y = body.target_x - body.x, body.target_y - body.y
        body.target_x = body.target_y = 0
    else:
        belt_x, belt_y = (0.0, 0.0) if is_stand_in else (body.belt_x, body.belt_y)
        move.x = (body.velocity_x + belt_x) * c.GRID / rate + body.spare_x
        move.y = (body.velocity_y + belt_y) * c.GRID / rate + body.spare_y
        if has_media:
            move.x += w.medium.carry_x
            move.y += w.medium.carry_y
