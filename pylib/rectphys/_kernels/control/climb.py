"""A platformer on a ladder."""

from rectphys._kernels.control.inputs import PRESSED
from rectphys._kernels.control.launch import end_jump
from rectphys._kernels.control.media import way_of
from rectphys._kernels.language import State, kernel
from rectphys._state import constants as c


@kernel
def _holds_on(w: State, slot: int) -> bool:
    body, controller, medium, stance = w.bodies[slot], w.controllers[slot], w.medium, w.stance
    if medium.ladder == c.NOBODY or controller.stun_left > 0:
        return False
    goes_up, goes_down = controller.input_y < -PRESSED, controller.input_y > PRESSED
    is_upright = w.moves[slot].up_y < 0
    if not is_upright:  # it has no top to stand on, and any floor is at the top of the screen
        return goes_up or goes_down or (controller.climbing != 0 and not stance.on_floor)
    if stance.on_floor:
        can_descend = body.touching & c.ON_SOLID == 0 and medium.below > 0
        return (goes_up and medium.above > 0) or (goes_down and can_descend)
    if controller.climbing:
        return medium.above > 0
    return goes_up and medium.above > 0 and stance.rise <= medium.climb_speed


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
def climb(w: State, slot: int) -> bool:
    """Set the stance of a body that holds a ladder, if it does."""
    body, controller, medium, stance = w.bodies[slot], w.controllers[slot], w.medium, w.stance
    climbs = _holds_on(w, slot)
    if climbs != (controller.climbing != 0):
        controller.climbing = climbs
        w.moves[slot].marks |= c.RESTLESS
        stance.rise = min(stance.rise, 0.0)
    if not climbs:
        if stance.on_floor and body.support == medium.ladder != c.NOBODY:
            _ride_top(w, slot)
        return False
    end_jump(controller)
    stance.has_hold = True
    stance.speed = controller.input_x * medium.climb_speed
    stance.rise = -controller.input_y * medium.climb_speed
    if w.moves[slot].up_y < 0:
        stance.rise = min(stance.rise, (medium.above + body.spare_y) * w.world.tick_rate / c.GRID)
    elif w.moves[slot].up_y > 0:
        stance.rise = -stance.rise
    if stance.on_floor and stance.rise < 0:
        body.flags |= c.DROPPING
    stance.on_floor = False
    medium.carry_x, medium.carry_y = way_of(w, medium.ladder)
    return True
