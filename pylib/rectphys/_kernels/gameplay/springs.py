"""Launches a body by an exact height."""

import math

from rectphys._kernels.base.maths import length, nearest
from rectphys._kernels.broad_phase.activity import is_frozen, report
from rectphys._kernels.broad_phase.owners import controller_of, is_flat, is_sensor_part, settings_of
from rectphys._kernels.collision.gravity import weigh_now
from rectphys._kernels.collision.sweep import travel
from rectphys._kernels.collision.view import look_as
from rectphys._kernels.control.jump import measure_jump
from rectphys._kernels.control.launch import launch
from rectphys._kernels.control.media import as_turned, has_moved
from rectphys._kernels.control.top_down import SLIDE_BRAKE
from rectphys._kernels.editing.lifecycle import land_lifted, lift, place_family, stir
from rectphys._kernels.gameplay.changes import announce
from rectphys._kernels.language import Meeting, State, kernel
from rectphys._state import constants as c
from rectphys._state import event_kinds, parts

_USUAL_GRAVITY = 980.0  # px/s²: what a spring's height is measured against where there is none
_LONGEST_RISE = 100_000  # ticks
_UPRIGHT = 0.999  # the cosine from which a spring points straight along gravity
_FACING_UP = 0.5  # that above which any floor of a solid spring is its face
_LEAST_ROOM = c.GRID


@kernel
def _brake(w: State, slot: int) -> float:
    """What slows a weighed body's rise."""
    body, move, controller = w.bodies[slot], w.moves[slot], controller_of(w, slot)
    if is_flat(controller):
        return SLIDE_BRAKE
    pull = measure_jump(w, slot)[0] if controller == c.PLATFORMER else move.gravity
    pull -= body.acceleration_x * move.up_x + body.acceleration_y * move.up_y
    return pull if pull > 0 else _USUAL_GRAVITY


@kernel
def _speed_for(w: State, slot: int, height: float) -> tuple[float, int]:
    """The speed whose ticks' moves add up to a height, and how many ticks that takes.

    After n ticks the rise is `gain * speed - loss`. The apex is at the n that needs least speed.
    """
    rate = float(w.world.tick_rate)
    kept, step = 1 / (1 + w.bodies[slot].drag / rate), _brake(w, slot) / rate
    share, lost, gain, loss, best = 1.0, 0.0, 0.0, 0.0, 1e300
    for ticks in range(_LONGEST_RISE):
        share, lost = share * kept, (lost + step) * kept
        gain, loss = gain + share / rate, loss + lost / rate
        if (height + loss) / gain >= best:
            return min(best, c.MAX_SPEED), ticks
        best = (height + loss) / gain
    return min(best, c.MAX_SPEED), _LONGEST_RISE


@kernel
def _velocity_of(w: State, slot: int) -> tuple[float, float]:
    """How fast a body, or NOBODY, went in this tick."""
    if slot == c.NOBODY or not has_moved(w, slot, 0):
        return 0.0, 0.0
    rate = w.world.tick_rate / c.GRID
    return w.bodies[slot].went_x * rate, w.bodies[slot].went_y * rate


@kernel
def _boost(w: State, slot: int, x: float, y: float, base: int) -> tuple[float, float]:
    """What a launch takes along of its base's velocity, so that the base does not catch up."""
    move = w.moves[slot]
    its_x, its_y = _velocity_of(w, base)
    along, upward = max(its_x * x + its_y * y, 0.0), x * move.up_x + y * move.up_y
    short = its_x * move.up_x + its_y * move.up_y - along * upward
    rise = max(short, 0.0) if upward > 0 else 0.0
    return along * x + rise * move.up_x, along * y + rise * move.up_y


@kernel
def throw(w: State, slot: int, x: float, y: float, height: float, base: int) -> None:
    """Launch a weighed body from a base along a unit vector. Up or down, it keeps its run."""
    body, move, controller = w.bodies[slot], w.moves[slot], w.controllers[slot]
    speed, ticks = _speed_for(w, slot, height)
    upward = abs(x * move.up_x + y * move.up_y)
    run_x = run_y = 0.0
    if upward >= _UPRIGHT:
        along = body.velocity_x * x + body.velocity_y * y
        run_x, run_y = body.velocity_x - along * x, body.velocity_y - along * y
    boost_x, boost_y = _boost(w, slot, x, y, base)
    run_x, run_y = run_x + boost_x, run_y + boost_y
    size = max(length(run_x + speed * x, run_y + speed * y) / c.MAX_SPEED, 1.0)
    launch(w, slot, (run_x + speed * x) / size, (run_y + speed * y) / size)
    body.spare_x = body.spare_y = 0.0
    kind = controller_of(w, slot)
    if kind != c.NO_CONTROLLER:
        controller.air_jumps_used = controller.dashes_used = 0
        controller.sliding = is_flat(kind)
        controller.stun_left = 0.0
        if is_flat(kind):
            controller.stun_left = ticks + 1
        elif upward < _UPRIGHT:  # steering would undo it
            controller.stun_left = nearest(ticks * math.sqrt(1 - upward * upward))
    stir(w, slot)


@kernel
def _back_up(w: State, met: Meeting, x: float, y: float) -> float:
    """Take a body back to where it met a sensor. Returns how far short of there it still is."""
    slot = met.actor
    body = w.bodies[slot]
    sunk = (met.x - body.x) * x + (met.y - body.y) * y
    if sunk >= 1:
        look_as(w, slot)
        to_x, to_y, _ = travel(w, body.x, body.y, nearest(sunk * x), nearest(sunk * y))
        lift(w, slot)
        body.x, body.y = to_x, to_y
        place_family(w, slot)
        land_lifted(w)
        report(w, slot, c.REPORT_MOVED)
    return ((met.x - body.x) * x + (met.y - body.y) * y) / c.GRID


@kernel
def _is_front(w: State, met: Meeting, sides: int, own_x: float, own_y: float) -> bool:
    """Whether a weighed body is on a spring's `sides`, or on a face that it points from."""
    chosen = int(settings_of(w, met.owner, met.cell_x, met.cell_y, parts.SPRING).spring_sides)
    if chosen:
        return sides & chosen != 0
    front = (c.RIGHT if own_x > 0 else c.LEFT) if 2 * abs(own_x) >= abs(own_y) else 0
    front |= (c.BOTTOM if own_y > 0 else c.TOP) if 2 * abs(own_y) >= abs(own_x) else 0
    x, y = as_turned(w, met.owner, own_x, own_y)
    upward = x * w.moves[met.actor].up_x + y * w.moves[met.actor].up_y
    return sides & front != 0 or (sides & parts.FROM_ABOVE != 0 and upward > _FACING_UP)


@kernel
def _may_go_again(w: State, slot: int, x: float, y: float, is_sensor: bool) -> bool:
    """Whether a weighed body that a launch has not taken off a spring has room for another."""
    body, controller = w.bodies[slot], w.controllers[slot]
    is_held = body.touching & c.ON_FLOOR != 0 or w.moves[slot].gravity == 0
    if controller_of(w, slot) != c.NO_CONTROLLER:
        is_held |= controller.climbing != 0 or controller.swimming != 0
        is_held &= not controller.sliding
    if is_sensor and not is_held:
        return False
    look_as(w, slot)
    return not travel(w, body.x, body.y, nearest(x * _LEAST_ROOM), nearest(y * _LEAST_ROOM))[2]


@kernel
def spring(w: State, met: Meeting, was_on_one: bool, was_on_this: bool) -> bool:
    """Launch a body that is in a spring, or on the face of a solid one, unless it is leaving."""
    slot, owner, body = met.actor, met.owner, w.bodies[met.actor]
    given = settings_of(w, owner, met.cell_x, met.cell_y, parts.SPRING)
    own_x, own_y, height = given.spring_direction_x, given.spring_direction_y, given.spring_height
    size = length(own_x, own_y)
    if size == 0 or is_frozen(w, slot):
        return False
    own_x, own_y = own_x / size, own_y / size
    x, y = as_turned(w, owner, own_x, own_y)
    if was_on_one and body.velocity_x * x + body.velocity_y * y > 0:
        return False
    weigh_now(w, slot)
    is_sensor = is_sensor_part(w, owner, met.cell_x, met.cell_y, parts.SPRING)
    if (given.spring_sides != 0 or not is_sensor) and not _is_front(
        w, met, met.sides, own_x, own_y
    ):
        return False
    is_old = was_on_this if is_sensor else _is_front(w, met, met.old_sides, own_x, own_y)
    if is_old and not _may_go_again(w, slot, x, y, is_sensor):
        return False
    floor, at_x, at_y = body.support, int(body.x), int(body.y)
    if is_sensor and not is_old:
        height = max(height + _back_up(w, met, x, y), 0.0)
    if floor != c.NOBODY and body.x == at_x and body.y == at_y:  # it carries the body once more
        floor_x, floor_y = _velocity_of(w, floor)
        height = max(height - max(floor_x * x + floor_y * y, 0.0) / w.world.tick_rate, 0.0)
    throw(w, slot, x, y, height, owner)
    announce(w, event_kinds.SPRING, slot, owner, met.cell_x, met.cell_y)
    return True
