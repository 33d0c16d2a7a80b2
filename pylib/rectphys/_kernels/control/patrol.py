"""Walks a body to and fro."""

from rectphys._kernels.base.maths import nearest, outward, side_of, unit
from rectphys._kernels.collision.gravity import is_floor
from rectphys._kernels.collision.overlap import first_overlap
from rectphys._kernels.collision.sweep import travel
from rectphys._kernels.collision.view import look, look_as
from rectphys._kernels.control.inputs import is_stunned, right_of
from rectphys._kernels.language import State, kernel
from rectphys._state import constants as c

_DIP = c.GRID  # steps: a drop that is no ledge


@kernel
def _is_blocked(w: State, slot: int, x: float, y: float, speed: float) -> bool:
    """Whether a wall, or a ceiling that slopes down, held up its last move."""
    body = w.bodies[slot]
    if body.flags & c.FRESH or body.velocity_x * x + body.velocity_y * y >= 0.999 * speed:
        return False
    ahead = side_of(nearest(-1024 * x), nearest(-1024 * y))
    is_pinched = body.touching & (c.ON_FLOOR | c.ON_CEILING) == c.ON_FLOOR | c.ON_CEILING
    return is_pinched or (body.touching & c.ON_WALL != 0 and body.touching & ahead != 0)


@kernel
def _is_at_ledge(w: State, slot: int, x: float, y: float, speed: float) -> bool:
    """Whether there is no floor for a copy of the body just beyond its next step."""
    body, move, node = w.bodies[slot], w.moves[slot], w.nodes[slot]
    width = abs(x) * (node.x1 - node.x0) + abs(y) * (node.y1 - node.y0)
    ahead = width + speed * c.GRID / w.world.tick_rate
    from_x, from_y = body.x + nearest(x * ahead), body.y + nearest(y * ahead)
    look_as(w, slot)
    look(w, from_x, from_y, 0, 0, 0)
    if first_overlap(w, from_x, from_y) >= 0:
        return False
    step = body.step_height * c.GRID + _DIP
    reach = step + 2 * ahead * w.work.floor_tangent
    to_x, to_y, landed = travel(
        w, from_x, from_y, outward(-move.up_x * reach), outward(-move.up_y * reach)
    )
    if not landed:
        return True
    floor_x, floor_y = unit(w.strike.x, w.strike.y)
    is_level = abs(floor_x * x + floor_y * y) + abs(body.floor_x * x + body.floor_y * y) < 0.01
    drop = (from_x - to_x) * move.up_x + (from_y - to_y) * move.up_y
    return not is_floor(w, slot, floor_x, floor_y) or (is_level and drop > step)


@kernel
def steer_patrol(w: State, slot: int) -> None:
    """Gravity is still to be added."""
    body, controller, move = w.bodies[slot], w.controllers[slot], w.moves[slot]
    if is_stunned(w, slot):
        return
    x, y = right_of(w, slot) if controller.patrol_direction < c.PATROLS_DOWN else (0.0, 1.0)
    goes_back = (int(controller.patrol_direction) & 1) != controller.turned_back
    x, y = (-x, -y) if goes_back else (x, y)
    speed, wind = controller.patrol_speed, w.medium.wind_x * x + w.medium.wind_y * y
    is_wary = controller.turn_at_ledges != 0 and body.touching & c.ON_FLOOR != 0 and speed > 0
    turns = speed > 0 and _is_blocked(w, slot, x, y, speed + wind)
    turns = turns or (is_wary and _is_at_ledge(w, slot, x, y, speed))
    if turns and is_wary and _is_at_ledge(w, slot, -x, -y, speed):
        speed = 0.0  # its floor is too short to walk on
        move.marks |= c.RESTLESS
    elif turns:
        x, y, wind, goes_back = -x, -y, -wind, not goes_back
        controller.turned_back ^= 1
        move.marks |= c.RESTLESS
    controller.faces_left = goes_back and controller.patrol_direction < c.PATROLS_DOWN
    rise = body.velocity_x * move.up_x + body.velocity_y * move.up_y
    body.velocity_x = (speed + wind) * x + rise * move.up_x + 0.0
    body.velocity_y = (speed + wind) * y + rise * move.up_y + 0.0
