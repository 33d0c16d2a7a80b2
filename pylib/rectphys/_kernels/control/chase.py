"""Takes a chaser to where it last saw a hero. `action/sight.py` does the seeing."""

from rectphys._kernels.base.maths import direction_of, length, sign
from rectphys._kernels.broad_phase.owners import centre_of
from rectphys._kernels.collision.sweep import travel
from rectphys._kernels.collision.view import look_as, see_groups
from rectphys._kernels.control.inputs import is_stunned, right_of
from rectphys._kernels.control.patrol import is_at_ledge
from rectphys._kernels.language import State, kernel
from rectphys._state import constants as c

_ARRIVED = 2  # steps


@kernel
def _way_along_wall(w: State, slot: int, x: int, y: int, wanted: int, through: int) -> int:
    """Which way leads round a wall that a body meets along the axis (x, y), or 0 for none.

    Its quarry is `wanted` along the wall and `through` beyond it.
    It saw the hero past that wall, so a corner can be no further off than its own width.
    """
    body, node = w.bodies[slot], w.nodes[slot]
    look_as(w, slot)
    see_groups(w, c.UNYIELDING_SOLIDS)
    if not travel(w, body.x, body.y, x * c.ADJACENT, y * c.ADJACENT)[2]:
        return 0
    if abs(wanted) > abs(through):
        return sign(wanted)
    first = -1 if wanted < 0 else 1
    for side in (first, -first):
        dx, dy = side * abs(y) * (node.x1 - node.x0), side * abs(x) * (node.y1 - node.y0)
        to_x, to_y, _ = travel(w, body.x, body.y, dx, dy)
        if not travel(w, to_x, to_y, x * c.GRID, y * c.GRID)[2]:
            return side
    return sign(wanted) if abs(wanted) > c.GRID else 0


@kernel
def _way_in_the_open(w: State, slot: int, dx: int, dy: int) -> tuple[float, float]:
    touching = w.bodies[slot].touching
    if dx != 0 and touching & (c.RIGHT if dx > 0 else c.LEFT):
        side = _way_along_wall(w, slot, sign(dx), 0, dy, dx)
        if side != 0:
            return 0.0, float(side)
    if dy != 0 and touching & (c.BOTTOM if dy > 0 else c.TOP):
        side = _way_along_wall(w, slot, 0, sign(dy), dx, dy)
        if side != 0:
            return float(side), 0.0
    return direction_of(dx, dy)


@kernel
def _pursue(w: State, slot: int) -> tuple[float, float]:
    """The velocity toward its quarry, which it gives up on arriving."""
    body, controller, move = w.bodies[slot], w.controllers[slot], w.moves[slot]
    at_x, at_y = centre_of(w, slot)
    dx, dy = controller.quarry_x - at_x, controller.quarry_y - at_y
    right_x, right_y = right_of(w, slot)
    across = dx * right_x + dy * right_y
    distance = abs(across) if move.gravity > 0 else length(dx, dy)
    if distance <= _ARRIVED:
        controller.has_quarry = controller.quarry_x = controller.quarry_y = 0
        move.marks |= c.RESTLESS
        return 0.0, 0.0
    x, y = sign(across) * right_x + 0.0, sign(across) * right_y + 0.0
    if move.gravity == 0:
        x, y = _way_in_the_open(w, slot, dx, dy)
    if x != controller.heading_x or y != controller.heading_y:
        controller.heading_x, controller.heading_y = x, y
        controller.faces_left = across < 0
        move.marks |= c.RESTLESS
    speed = min(controller.chase_speed, distance * w.world.tick_rate / c.GRID)
    is_wary = controller.stops_at_ledges != 0 and body.touching & c.ON_FLOOR != 0
    if is_wary and is_at_ledge(w, slot, x, y, speed):
        return 0.0, 0.0
    return speed * x, speed * y


@kernel
def steer_chase(w: State, slot: int) -> None:
    """Gravity is still to be added."""
    body, move, medium = w.bodies[slot], w.moves[slot], w.medium
    if is_stunned(w, slot):
        return
    x, y = _pursue(w, slot) if w.controllers[slot].has_quarry else (0.0, 0.0)
    rise = (body.velocity_x - medium.wind_x) * move.up_x
    rise += (body.velocity_y - medium.wind_y) * move.up_y
    body.velocity_x = x + medium.wind_x + rise * move.up_x + 0.0
    body.velocity_y = y + medium.wind_y + rise * move.up_y + 0.0
