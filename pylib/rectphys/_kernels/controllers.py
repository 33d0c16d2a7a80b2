"""Turns inputs into velocity, for platformer and top-down bodies."""

import math

from .._state import constants as c
from .compiler import Extra, State, kernel
from .events import emit, id_of
from .maths import length, nearest, sign, toward
from .response import NOISE

_DOWN = 0.5  # how far down the stick must be for a jump to become a drop
_WALL_JUMP_STUN = 0.12  # seconds in which steering cannot undo a wall jump's push


@kernel
def ticks_in(w: State, seconds: float) -> float:
    return float(nearest(seconds * w.world.tick_rate))


@kernel
def _is_stunned(w: State, slot: int) -> bool:
    extra = w.extras[slot]
    if extra.stun_left <= 0:
        return False
    extra.stun_left = max(extra.stun_left - 1, 0.0)
    w.moves[slot].marks |= c.RESTLESS
    return True


@kernel
def steer_top_down(w: State, slot: int) -> None:
    body, extra = w.bodies[slot], w.extras[slot]
    if _is_stunned(w, slot):
        return
    tilt = length(extra.input_x, extra.input_y)
    speed = extra.run_speed / max(tilt, 1.0)  # a diagonal is no faster
    goal_x, goal_y = extra.input_x * speed, extra.input_y * speed
    change = (extra.run_acceleration if tilt > 0 else extra.run_deceleration) / w.world.tick_rate
    short_x, short_y = goal_x - body.velocity_x, goal_y - body.velocity_y
    short = length(short_x, short_y)
    if short <= change:
        body.velocity_x, body.velocity_y = goal_x, goal_y
    else:
        body.velocity_x += short_x * change / short
        body.velocity_y += short_y * change / short


@kernel
def _run(w: State, slot: int, speed: float, on_floor: bool) -> float:
    body, extra = w.bodies[slot], w.extras[slot]
    if _is_stunned(w, slot):
        return speed
    change = extra.run_acceleration if extra.input_x != 0 else extra.run_deceleration
    if extra.input_x * speed < 0:
        change = max(change, extra.run_deceleration)
    change *= body.floor_grip if on_floor else extra.air_control
    return toward(speed, extra.input_x * extra.run_speed, change / w.world.tick_rate)


@kernel
def _wants_jump(w: State, slot: int) -> tuple[bool, bool]:
    """Whether jump was pressed just now, and whether a press is still in the buffer."""
    extra = w.extras[slot]
    is_held = extra.input_jump > 0
    is_new = is_held and not extra.jump_was_held
    if is_held != (extra.jump_was_held != 0) or extra.buffer_left > 0:
        w.moves[slot].marks |= c.RESTLESS
    extra.jump_was_held = is_held
    extra.buffer_left = max(extra.buffer_left - 1, 0.0)
    if is_new:
        extra.buffer_left = ticks_in(w, extra.jump_buffer) + 1
    return is_new, extra.buffer_left > 0


@kernel
def _cut_jump(extra: Extra, rise: float, pull: float, rate: float) -> float:
    """With the button up, rise no further than the least jump needs."""
    room = max(extra.min_jump_height - extra.risen, 0.0)
    return min(rise, max(math.sqrt(2 * pull * room) - pull / rate / 2, 0.0))


@kernel
def _take_boost(w: State, slot: int) -> float:
    """How fast the floor rises. A jump takes that along, or a lift would catch up with it."""
    body, move = w.bodies[slot], w.moves[slot]
    if body.support == c.NOBODY or w.moves[body.support].marks & c.DRIVEN == 0:
        return 0.0
    floor = w.moves[body.support]
    boost = (floor.x * move.up_x + floor.y * move.up_y) * w.world.tick_rate / c.GRID
    boost = min(max(boost, 0.0), c.MAX_SPEED)
    body.belt_x -= boost * move.up_x  # in this tick the floor still carries it
    body.belt_y -= boost * move.up_y
    return boost


@kernel
def steer_platformer(w: State, slot: int) -> None:
    """Run, jump and fall. The jump's height and time set the body's gravity."""
    body, extra, move = w.bodies[slot], w.extras[slot], w.moves[slot]
    rate, up_x, up_y = float(w.world.tick_rate), move.up_x, move.up_y
    flip = -1.0 if up_y > 0 and move.marks & c.RADIAL == 0 else 1.0  # right stays right
    right_x, right_y = (-up_y * flip, up_x * flip) if move.gravity > 0 else (1.0, 0.0)
    speed = body.velocity_x * right_x + body.velocity_y * right_y
    rise = body.velocity_x * up_x + body.velocity_y * up_y
    on_floor = body.touching & c.ON_FLOOR != 0 and rise <= NOISE
    wall = 0.0
    if body.touching & c.ON_WALL and not on_floor:
        wall = flip if body.touching & c.WALL_AHEAD else -flip
    speed = _run(w, slot, speed, on_floor)

    # With n ticks to the apex, these make the ticks' moves add up to exactly the height.
    ticks = max(ticks_in(w, extra.time_to_apex), 1.0)
    pull = 2 * extra.jump_height * (rate / ticks) * (rate / ticks)
    take_off = pull / rate * (ticks - 0.5)
    usual = length(w.world.gravity_x, w.world.gravity_y)
    pull *= move.gravity / usual if usual > 0 else abs(body.gravity_scale)
    if extra.jump_height == 0:
        pull = move.gravity
    rise -= pull / rate * (extra.fall_gravity_scale if rise <= 0 else 1.0)

    if on_floor:
        extra.coyote_left, extra.air_jumps_used = ticks_in(w, extra.coyote_time) + 1, 0
    elif extra.coyote_left > 0:
        extra.coyote_left = max(extra.coyote_left - 1, 0.0)
        move.marks |= c.RESTLESS
    is_new, is_wanted = _wants_jump(w, slot)
    jumps = False
    if is_wanted and on_floor and extra.input_y > _DOWN and body.touching & c.ON_SOLID == 0:
        body.flags |= c.DROPPING
        extra.buffer_left = extra.coyote_left = 0.0
    elif is_wanted and extra.coyote_left > 0:
        jumps = True
    elif is_wanted and wall != 0 and extra.wall_jump_speed > 0:
        jumps, speed = True, -wall * extra.wall_jump_speed
        extra.stun_left = ticks_in(w, _WALL_JUMP_STUN)
    elif is_new and extra.air_jumps_used < extra.air_jumps:
        jumps = True
        extra.air_jumps_used += 1
    if jumps:
        extra.boost = _take_boost(w, slot) if on_floor else 0.0
        rise, extra.rising, extra.risen = take_off + extra.boost, True, 0.0
        extra.buffer_left = extra.coyote_left = 0.0
        emit(w, c.JUMP, id_of(w, slot), 0, 0, 0)
    if extra.rising and extra.input_jump == 0:
        rise = extra.boost + _cut_jump(extra, rise - extra.boost, pull, rate)
    extra.rising &= rise > extra.boost
    extra.risen = extra.risen + (rise - extra.boost) / rate if extra.rising else 0.0
    extra.boost *= extra.rising

    slides = extra.wall_slide_speed > 0 and wall != 0 and sign(extra.input_x) == wall
    rise = max(rise, -(extra.wall_slide_speed if slides else extra.max_fall_speed))
    body.velocity_x = speed * right_x + rise * up_x + 0.0
    if move.gravity > 0:
        body.velocity_y = speed * right_y + rise * up_y + 0.0
