"""How a body is to be shown: what it is doing, the way it faces, and whether it is in play."""

from rectphys._kernels.base.maths import NOISE, cosine_sine, length, nearest, side_of
from rectphys._kernels.base.part_rows import find_state
from rectphys._kernels.base.worker_rows import find_worker
from rectphys._kernels.broad_phase.grid import is_dynamic
from rectphys._kernels.broad_phase.owners import controller_of, is_flat, own_kinds, standing_of
from rectphys._kernels.collision.gravity import weigh_now
from rectphys._kernels.control.facing import facing_of, muzzle_of
from rectphys._kernels.control.media import read_media
from rectphys._kernels.gameplay.heroes import is_goal_open
from rectphys._kernels.language import State, kernel
from rectphys._state import constants as c
from rectphys._state import controls, parts

_MOVING = 0.01  # px/s
_EIGHTH = 0.4142  # the tangent of half an eighth of a turn


@kernel
def _ability_of(w: State, slot: int) -> int:
    controller = w.controllers[slot]
    if controller.dash_left > 0:
        return controls.DASH
    if controller.climbing:
        return controls.CLIMB
    if controller.swimming and not controller.standing_half:
        return controls.SWIM
    return controls.CROUCH if controller.standing_half else controls.IDLE


@kernel
def _slides_on_wall(w: State, slot: int) -> bool:
    body, controller, move = w.bodies[slot], w.controllers[slot], w.moves[slot]
    if controller_of(w, slot) != c.PLATFORMER or body.touching & c.ON_WALL == 0:
        return False
    is_flipped = move.up_y > 0
    wall = 1 if (body.touching & c.WALL_AHEAD != 0) != is_flipped else -1
    return controller.wall_slide_speed > 0 and controller.input_x * wall > 0


@kernel
def _runs(w: State, slot: int) -> bool:
    """Whether a body moves by its own doing. A wind takes it along as a conveyor does."""
    body, controller, kind = w.bodies[slot], w.controllers[slot], controller_of(w, slot)
    x, y = body.velocity_x, body.velocity_y
    read_media(w, slot)
    wind_x, wind_y = w.medium.wind_x, w.medium.wind_y
    if wind_x == 0 and wind_y == 0:
        return length(x, y) > _MOVING
    is_steered = kind == c.PATROL and controller.patrol_speed > 0
    is_steered |= kind == c.PLATFORMER and controller.input_x != 0
    is_steered |= kind == c.CHASE and controller.has_quarry != 0
    is_steered |= is_flat(kind) and length(controller.input_x, controller.input_y) > 0
    if is_steered:
        ahead = side_of(nearest(-1024 * controller.input_x), nearest(-1024 * controller.input_y))
        is_blocked = body.touching & c.ON_WALL != 0 and body.touching & ahead != 0
        return length(x, y) > _MOVING or not is_blocked
    # This disc holds any share of the wind, and what a wall leaves of that.
    return length(x - wind_x / 2, y - wind_y / 2) > length(wind_x, wind_y) / 2 + _MOVING


@kernel
def _state_of(w: State, slot: int) -> int:
    body, move = w.bodies[slot], w.moves[slot]
    if body.flags & c.GONE:
        return controls.DEAD if find_state(w, slot, 0, 0, parts.DEATH) >= 0 else controls.IDLE
    if controller_of(w, slot) != c.NO_CONTROLLER and _ability_of(w, slot) != controls.IDLE:
        return _ability_of(w, slot)
    if is_dynamic(body) and body.flags & c.FRESH == 0:
        weigh_now(w, slot)
        if body.velocity_x * move.up_x + body.velocity_y * move.up_y > NOISE:
            return controls.JUMP
        if move.gravity > 0 and body.touching & c.ON_FLOOR == 0:
            return controls.WALL_SLIDE if _slides_on_wall(w, slot) else controls.FALL
    return controls.RUN if _runs(w, slot) else controls.IDLE


@kernel
def _is_on(w: State, slot: int, kind: int) -> bool:
    index = find_state(w, slot, 0, 0, kind)
    return index >= 0 and w.part_states[index].is_on != 0 and not w.part_states[index].is_gone


@kernel
def _is_active(w: State, slot: int) -> bool:
    if w.bodies[slot].flags & c.WAS_HOME:
        for other in range(w.bodies.count):
            if w.bodies[other].flags & c.HAS_CONTROLLER and w.controllers[other].checkpoint == slot:
                return True
    if w.parts[slot].kinds & parts.GOAL and is_goal_open(w, slot, 0, 0):
        return True
    timer = find_worker(w, slot, 0, 0, parts.TIMER) if w.parts[slot].kinds & parts.TIMER else -1
    if timer >= 0 and w.worker_states[timer].is_on:
        return True
    return _is_on(w, slot, parts.SWITCH_PART) or _is_on(w, slot, parts.CRUMBLING)


@kernel
def _way_bits(w: State, slot: int, x: float, y: float) -> int:
    """A direction of the world as the nearest of eight in a body's own axes."""
    if w.bodies[slot].rotation != 0:
        cosine, sine = cosine_sine(w.bodies[slot].rotation)
        x, y = x * cosine + y * sine, y * cosine - x * sine
    way = 0 if abs(y) <= _EIGHTH * abs(x) else 2 if abs(x) <= _EIGHTH * abs(y) else 1
    way = 4 - way if x < 0 else way
    return (-way & 7 if y < 0 else way) << c.REPORT_WAY_SHIFT


@kernel
def _fighting_looks(w: State, slot: int) -> int:
    """Whether it is attacking, and where it points. A weapon's own aim comes first."""
    x, y, bits = 0.0, 0.0, 0
    for kind in (parts.GUN, parts.SWORD):
        index = find_worker(w, slot, 0, 0, kind) if own_kinds(w, slot) & kind else -1
        if index >= 0:
            row = w.worker_states[index]
            bits |= c.REPORT_ATTACKING if row.swing_left > 0 else 0
            x, y = (row.aim_x, row.aim_y) if row.aim_x != 0 or row.aim_y != 0 else (x, y)
    if x == 0 and y == 0:
        x, y = facing_of(w, slot)
    if x == 0 and y == 0 and own_kinds(w, slot) & parts.WEAPONS:
        x, y = muzzle_of(
            w, slot, 0, 0, parts.GUN if own_kinds(w, slot) & parts.GUN else parts.SWORD
        )
    return bits | _way_bits(w, slot, x, y)


@kernel
def looks_of(w: State, slot: int) -> int:
    """As the bits of `take_changes`. Call it between ticks."""
    body = w.bodies[slot]
    bits = _state_of(w, slot) << c.REPORT_STATE_SHIFT
    bits |= c.REPORT_GONE if body.flags & c.GONE else 0
    if body.flags & c.HAS_CONTROLLER:
        bits |= c.REPORT_FACES_LEFT if w.controllers[slot].faces_left else 0
        bits |= c.REPORT_CROUCHED if w.controllers[slot].standing_half else 0
        bits |= c.REPORT_HURT if w.controllers[slot].hurt_left > 0 else 0
    if body.outline == c.TILE_MAP:
        return bits
    if body.flags & c.HAS_PARTS:
        bits |= c.REPORT_ACTIVE if _is_active(w, slot) else 0
        bits |= c.REPORT_TEMPLATE if standing_of(w, slot) >= c.TEMPLATE else 0
    if controller_of(w, slot) >= c.TOP_DOWN or own_kinds(w, slot) & parts.WEAPONS:
        bits |= _fighting_looks(w, slot)
    return bits
