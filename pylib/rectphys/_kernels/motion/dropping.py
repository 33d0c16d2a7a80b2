"""Lets a body fall through the one-way floor that it stands on."""

from rectphys._kernels.base.maths import clamp, outward
from rectphys._kernels.broad_phase.activity import displace, displacement
from rectphys._kernels.broad_phase.roles import is_character
from rectphys._kernels.collision.contacts import feel
from rectphys._kernels.collision.one_way import solid_side
from rectphys._kernels.collision.sweep import travel
from rectphys._kernels.collision.view import in_view, look_as, look_past_one_ways
from rectphys._kernels.language import State, kernel
from rectphys._state import constants as c

_DROP = 2  # steps: enough to be inside a one-way floor, which then no longer stops the body


@kernel
def _downhill_speed(w: State, slot: int, down_x: float, down_y: float) -> float:
    """How fast a sloped floor falls away from a body that runs along it, at the most."""
    body = w.bodies[slot]
    level = -(body.floor_x * down_x + body.floor_y * down_y)
    tilt = body.floor_x * down_y - body.floor_y * down_x
    if tilt == 0 or level < 0.1:
        return 0.0
    speed = (body.velocity_x + body.belt_x) * down_y - (body.velocity_y + body.belt_y) * down_x
    if body.flags & c.HAS_CONTROLLER and w.controllers[slot].input_x * body.floor_x > 0:
        return max(abs(speed), w.controllers[slot].run_speed) * abs(tilt) / level
    return max(speed * tilt / level, 0.0)


@kernel
def drop(w: State, slot: int) -> None:
    """Sink a body into its floor, after that floor has made its own move."""
    body, move = w.bodies[slot], w.moves[slot]
    if body.touching & c.ON_SOLID or body.touching & (c.BOTTOM | c.ON_FLOOR) == 0:
        return
    look_as(w, slot)
    feel(w, slot)
    down_x, down_y = 0.0, 1.0
    if w.feel.floor >= 0:
        side_x, side_y = solid_side(w, in_view(w)[w.feel.floor])
        down_x, down_y = 0.0 - side_x, 0.0 - side_y
    look_past_one_ways(w, slot)
    depth = _DROP + (c.GRID if is_character(w, slot) else 0)  # which would climb out of less
    x, y, _ = travel(w, body.x, body.y, outward(depth * down_x), outward(depth * down_y))
    if x == body.x and y == body.y:
        return
    # It takes on the speed at which the floor sinks under it, or the floor would outrun it.
    to_speed = w.world.tick_rate / c.GRID
    came_x, came_y = displacement(w, slot)
    downhill = _downhill_speed(w, slot, down_x, down_y)
    sinking = max(came_x * down_x + came_y * down_y, 0.0) * to_speed + downhill
    body.velocity_x = clamp(body.velocity_x + sinking * down_x, c.MAX_SPEED)
    body.velocity_y = clamp(body.velocity_y + sinking * down_y, c.MAX_SPEED)
    move.x += downhill * down_x / to_speed
    move.y += downhill * down_y / to_speed
    displace(w, slot, x - body.x, y - body.y)
    move.marks |= c.DROPPED
    body.touching &= ~c.ON_FLOOR
