"""Walks a body to and fro, or by chance."""

from rectphys._kernels.base.maths import nearest, outward, side_of, unit
from rectphys._kernels.collision.gravity import is_floor
from rectphys._kernels.collision.overlap import first_overlap
from rectphys._kernels.collision.sweep import travel
from rectphys._kernels.collision.view import look, look_as
from rectphys._kernels.control.inputs import is_stunned, right_of, ticks_in
from rectphys._kernels.language import State, inline, kernel
from rectphys._state import constants as c

_DIP = c.GRID  # steps: a drop that is no ledge
_SHORTEST_LEG, _LONGEST_LEG = 0.5, 2.0  # seconds for which a wanderer keeps to a way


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
def is_at_ledge(w: State, slot: int, x: float, y: float, speed: float) -> bool:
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


@inline
def way_of_patrol(w: State, slot: int) -> tuple[float, float]:
    """The way that a weighed body walks now."""
    controller = w.controllers[slot]
    is_across = (controller.patrol_direction >= c.PATROLS_DOWN) != (controller.turned_aside != 0)
    x, y = (0.0, 1.0) if is_across else right_of(w, slot)
    goes_back = (int(controller.patrol_direction) & 1) != controller.turned_back
    return (-x, -y) if goes_back else (x, y)


@kernel
def _roll(w: State, slot: int, sides: int) -> int:
    """A number below `sides`. Each body has dice of its own, so no other can change its choices."""
    controller = w.controllers[slot]
    word = (int(controller.dice) << 31 | int(w.world.seed)) * 0x2545F4914F6CDD1D + slot + 1
    for _ in range(2):
        word = (word ^ (word >> 32 & 0xFFFFFFFF)) * 0x5851F42D4C957F2D
    controller.dice = word >> 33 & c.INT_MAX
    return (controller.dice >> 8) % sides


@kernel
def _pick_way(w: State, slot: int, speed: float) -> None:
    """Take any of the ways that are open. With none, turn back."""
    body, controller = w.bodies[slot], w.controllers[slot]
    ways = 2 if w.moves[slot].gravity > 0 else 4
    is_wary = controller.turn_at_ledges != 0 and body.touching & c.ON_FLOOR != 0
    chosen, open_ways = (controller.turned_aside << 1 | controller.turned_back) ^ 1, 0
    for way in range(ways):
        controller.turned_aside, controller.turned_back = way >> 1, way & 1
        x, y = way_of_patrol(w, slot)
        look_as(w, slot)
        is_open = not travel(w, body.x, body.y, nearest(x * _DIP), nearest(y * _DIP))[2]
        is_open = is_open or is_floor(w, slot, *unit(w.strike.x, w.strike.y))
        if is_open and not (is_wary and is_at_ledge(w, slot, x, y, speed)):
            open_ways += 1
            chosen = way if _roll(w, slot, open_ways) == 0 else chosen
    controller.turned_aside, controller.turned_back = chosen >> 1, chosen & 1
    controller.wander_left = 0.0


@kernel
def _wander(w: State, slot: int, speed: float, is_stopped: bool) -> None:
    """It sets out in its first direction."""
    controller = w.controllers[slot]
    if w.moves[slot].gravity > 0:
        controller.turned_aside = False
    if is_stopped or 0 < controller.wander_left <= 1:
        _pick_way(w, slot, speed)
    controller.wander_left = max(controller.wander_left - 1, 0.0)
    if controller.wander_left == 0:
        seconds = _SHORTEST_LEG + (_LONGEST_LEG - _SHORTEST_LEG) * _roll(w, slot, 1000) / 1000
        controller.wander_left = max(ticks_in(w, seconds), 1.0)
    w.moves[slot].marks |= c.RESTLESS


@kernel
def steer_patrol(w: State, slot: int) -> None:
    """Gravity is still to be added."""
    body, controller, move = w.bodies[slot], w.controllers[slot], w.moves[slot]
    if is_stunned(w, slot):
        return
    if not controller.wander:
        controller.turned_aside = False
    x, y = way_of_patrol(w, slot)
    speed, wind = controller.patrol_speed, w.medium.wind_x * x + w.medium.wind_y * y
    is_wary = controller.turn_at_ledges != 0 and body.touching & c.ON_FLOOR != 0 and speed > 0
    turns = speed > 0 and _is_blocked(w, slot, x, y, speed + wind)
    turns = turns or (is_wary and is_at_ledge(w, slot, x, y, speed))
    if turns and is_wary and is_at_ledge(w, slot, -x, -y, speed):
        speed = 0.0  # its floor is too short to walk on
        move.marks |= c.RESTLESS
    elif controller.wander and speed > 0:
        _wander(w, slot, speed, turns)
        x, y = way_of_patrol(w, slot)
        wind = w.medium.wind_x * x + w.medium.wind_y * y
    elif turns:
        x, y, wind = -x, -y, -wind
        controller.turned_back ^= 1
        move.marks |= c.RESTLESS
    goes_back = (int(controller.patrol_direction) & 1) != controller.turned_back
    is_across = (controller.patrol_direction >= c.PATROLS_DOWN) != (controller.turned_aside != 0)
    controller.faces_left = goes_back and not is_across
    rise = body.velocity_x * move.up_x + body.velocity_y * move.up_y
    body.velocity_x = (speed + wind) * x + rise * move.up_x + 0.0
    body.velocity_y = (speed + wind) * y + rise * move.up_y + 0.0
