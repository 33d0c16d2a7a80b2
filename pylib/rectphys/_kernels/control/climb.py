"""A platformer on a ladder. Up is against its gravity, so upside down all of it is mirrored."""

from rectphys._kernels.base.maths import nearest, within
from rectphys._kernels.broad_phase.family import root_of
from rectphys._kernels.collision.sweep import travel
from rectphys._kernels.collision.view import in_view, look, look_past_one_ways
from rectphys._kernels.control.inputs import PRESSED
from rectphys._kernels.control.launch import end_jump
from rectphys._kernels.control.media import carry_by, way_of
from rectphys._kernels.geometry.shapes import form_of
from rectphys._kernels.language import State, inline, kernel
from rectphys._state import constants as c


@inline
def _upward(w: State, slot: int) -> float:
    """How far the stick points away from the floor."""
    return w.controllers[slot].input_y * (1.0 if w.moves[slot].up_y > 0 else -1.0)


@kernel
def _holds_on(w: State, slot: int) -> bool:
    body, controller, medium, stance = w.bodies[slot], w.controllers[slot], w.medium, w.stance
    goes_up, goes_down = _upward(w, slot) > PRESSED, _upward(w, slot) < -PRESSED
    if stance.on_floor:
        can_descend = body.touching & c.ON_SOLID == 0 and medium.below > 0
        return (goes_up and medium.above > 0) or (goes_down and can_descend)
    if controller.climbing:  # at an end that it cannot stand on, it hangs
        return medium.above > 0 or body.touching & c.ON_FLOOR == 0
    return goes_up and medium.above > 0 and stance.rise <= medium.climb_speed


@kernel
def _way_into_shaft(w: State, slot: int) -> int:
    """The steps sideways that take a body off the ledge beside a ladder, if that edge is near."""
    body, node, move = w.bodies[slot], w.nodes[slot], w.moves[slot]
    stride = nearest(w.controllers[slot].corner_correction * c.GRID)
    reach = min(stride + min(form_of(w, slot)[0], body.half_x), node.x1 - node.x0)
    if move.up_x != 0 or w.medium.below <= 0 or _upward(w, slot) >= -PRESSED:
        return 0
    look_past_one_ways(w, slot)
    look(w, body.x, body.y, 0, 0, reach + 4 * c.ADJACENT)
    best, down = 0, nearest(-move.up_y * c.ADJACENT)
    for index in range(2 * in_view(w).count):
        piece = in_view(w)[index >> 1]
        shift = piece.x1 - node.x0 if index & 1 else piece.x0 - node.x1
        if shift == 0 or abs(shift) > reach or (best != 0 and abs(shift) >= abs(best)):
            continue
        x, y, _ = travel(w, body.x, body.y, shift, 0)
        if x == body.x + shift and not travel(w, x, y, 0, down)[2]:
            best = shift
    return within(best, stride)


@kernel
def _ride_top(w: State, slot: int) -> None:
    """A sensor carries nothing, so a body on top of a moving ladder follows it by itself."""
    if w.bodies[w.medium.ladder].flags & c.SENSOR == 0:
        return
    x, y = way_of(w, w.medium.ladder)
    w.medium.carry_x = x
    if y != 0:
        w.medium.carry_y = y
        w.stance.is_held_up = True


@kernel
def _follow_ladder(w: State, slot: int) -> None:
    """A floor that moves with the ladder carries the body once more, but not down as it rises."""
    medium, move, floor = w.medium, w.moves[slot], w.bodies[slot].support
    x, y = carry_by(w, medium.ladder, slot)
    is_solid = floor != c.NOBODY and w.bodies[floor].flags & c.SENSOR == 0
    if is_solid and root_of(w, floor) == root_of(w, medium.ladder):
        sinking = min(x * move.up_x + y * move.up_y, 0.0) if w.stance.rise > 0 else 0.0
        x, y = sinking * move.up_x, sinking * move.up_y
    medium.carry_x, medium.carry_y = x, y


@kernel
def _set_speeds(w: State, slot: int, shift: int) -> None:
    body, medium, stance, move = w.bodies[slot], w.medium, w.stance, w.moves[slot]
    to_speed = w.world.tick_rate / c.GRID
    if shift != 0:
        stance.speed = stance.rise = body.spare_x = 0.0
        medium.carry_x, medium.carry_y = shift - body.belt_x / to_speed, 0.0
        return
    spare = body.spare_x * move.up_x + body.spare_y * move.up_y
    stance.speed = w.controllers[slot].input_x * medium.climb_speed
    stance.rise = min(_upward(w, slot) * medium.climb_speed, (medium.above - spare) * to_speed)
    if stance.on_floor and stance.rise < 0:
        body.flags |= c.DROPPING
    _follow_ladder(w, slot)


@kernel
def climb(w: State, slot: int) -> bool:
    """Set the stance of a body that holds a ladder, if it does."""
    body, controller, medium, stance = w.bodies[slot], w.controllers[slot], w.medium, w.stance
    climbs, shift = False, 0
    if medium.ladder != c.NOBODY and controller.stun_left <= 0:
        climbs = _holds_on(w, slot)
        shift = _way_into_shaft(w, slot) if stance.on_floor and not climbs else 0
        climbs |= shift != 0
    if climbs != (controller.climbing != 0):
        controller.climbing = climbs
        w.moves[slot].marks |= c.RESTLESS
        stance.rise = min(stance.rise, 0.0)
    if not climbs:
        if stance.on_floor and body.support == medium.ladder != c.NOBODY:
            _ride_top(w, slot)
        return False
    end_jump(controller)
    _set_speeds(w, slot, shift)
    stance.has_hold, stance.on_floor = True, False
    return True
