"""Water, wind, ladders and rafts: what a body is in, and how that pushes it.

Which of them it is in was found at the end of the last tick. How deep goes by bounding boxes.
"""

from rectphys._kernels.base.maths import cosine_sine, length
from rectphys._kernels.base.part_rows import is_gone, touches_of
from rectphys._kernels.broad_phase.activity import is_frozen
from rectphys._kernels.broad_phase.family import root_of
from rectphys._kernels.broad_phase.grid import is_attached, is_dynamic
from rectphys._kernels.broad_phase.owners import box_of, has_part, is_steered, settings_of
from rectphys._kernels.language import State, inline, kernel
from rectphys._state import constants as c
from rectphys._state import parts

_STILL = 0.5  # px/s: a body that is slower where it floats stays there, so that it can rest
_SPENT = 0.01  # px/s: water stops what drifts more slowly


@kernel
def as_turned(w: State, slot: int, x: float, y: float) -> tuple[float, float]:
    """A vector of a body's own axes in the world's."""
    if w.bodies[slot].rotation == 0:
        return x, y
    cosine, sine = cosine_sine(w.bodies[slot].rotation)
    return x * cosine - y * sine + 0.0, x * sine + y * cosine + 0.0


@inline
def has_moved(w: State, slot: int, ticks_ago: int) -> bool:
    return w.bodies[slot].went_tick == (int(w.world.tick) - ticks_ago) & c.INT_MAX


@kernel
def way_of(w: State, slot: int) -> tuple[float, float]:
    """How many steps a body goes in this tick. For a dynamic one, that is known a tick late."""
    body, move = w.bodies[slot], w.moves[slot]
    if move.marks & c.DRIVEN:
        return move.x, move.y
    if is_dynamic(w.bodies[root_of(w, slot)]) and has_moved(w, slot, 1):
        return float(body.went_x), float(body.went_y)
    return 0.0, 0.0


@kernel
def carry_by(w: State, owner: int, slot: int) -> tuple[float, float]:
    """How many steps a body goes in this tick if it keeps its place on another, which may turn."""
    body, node = w.bodies[slot], w.nodes[slot]
    x, y = way_of(w, owner)
    for index in range(w.turners.count):
        top, member = w.turners[index], owner
        while member != top and is_attached(w.bodies[member]):
            member = w.bodies[member].parent
        if member == top:
            arm_x = (node.x0 + node.x1) / 2 + body.spare_x - w.bodies[top].x
            arm_y = (node.y0 + node.y1) / 2 + body.spare_y - w.bodies[top].y
            cosine, sine = cosine_sine(w.moves[top].spin)
            x += arm_x * cosine - arm_y * sine - arm_x
            y += arm_x * sine + arm_y * cosine - arm_y
    return x, y


@kernel
def _add_ladder(w: State, slot: int, x0: int, y0: int, x1: int, y1: int) -> None:
    medium, node, move = w.medium, w.nodes[slot], w.moves[slot]
    above, below = node.y1 - y0, y1 - node.y1
    if abs(move.up_x) > abs(move.up_y):
        above, below = (
            (x1 - node.x0, node.x0 - x0) if move.up_x > 0 else (node.x1 - x0, x1 - node.x1)
        )
    elif move.up_y > 0:
        above, below = y1 - node.y0, node.y0 - y0
    medium.above, medium.below = max(medium.above, above), max(medium.below, below)


@kernel
def _is_blown_along(w: State, slot: int) -> bool:
    """Whether a body, or NOBODY, is a dynamic one that a wind is free to move."""
    if slot == c.NOBODY or not is_dynamic(w.bodies[slot]) or is_frozen(w, slot):
        return False
    first, last = touches_of(w, slot)
    kinds = 0
    for index in range(first, last):
        kinds |= w.touches[index].kinds
    return kinds & parts.WIND != 0 and w.bodies[slot].touching & c.ON_WALL == 0


@kernel
def _add_medium(w: State, slot: int, owner: int, x: int, y: int, kind: int) -> None:
    medium, node, given = w.medium, w.nodes[slot], settings_of(w, owner, x, y, kind)
    x0, y0, x1, y1 = box_of(w, owner, x, y, kind)
    across, along = min(x1, node.x1) - max(x0, node.x0), min(y1, node.y1) - max(y0, node.y0)
    if across < 0 or along < 0:
        return
    area = float(across) * along
    if kind == parts.WATER:
        medium.wet += area
        medium.buoyancy += area * given.water_buoyancy
        medium.drag += area * given.water_drag
        medium.swim_speed += area * given.water_swim_speed
    elif kind == parts.WIND:
        wind_x, wind_y = as_turned(w, owner, given.wind_velocity_x, given.wind_velocity_y)
        medium.windy += area
        medium.wind_x += area * wind_x
        medium.wind_y += area * wind_y
        medium.wind_strength += area * given.wind_strength
    elif kind == parts.LADDER:
        medium.ladder, medium.climb_speed = owner, given.ladder_speed
        _add_ladder(w, slot, x0, y0, x1, y1)
    else:
        medium.is_sheltered = True
        is_over = 2 * x0 <= node.x0 + node.x1 <= 2 * x1 and 2 * y0 <= node.y0 + node.y1 <= 2 * y1
        if is_over and area >= medium.raft_area:
            medium.raft_area = area
            medium.carry_x, medium.carry_y = carry_by(w, owner, slot)


@kernel
def _gather(w: State, slot: int) -> None:
    medium, node = w.medium, w.nodes[slot]
    medium.buoyancy = medium.drag = medium.swim_speed = medium.wind_strength = 0.0
    medium.windy = medium.raft_area = 0.0
    medium.above = medium.below = medium.is_sheltered = 0
    first, last = touches_of(w, slot)
    for index in range(first, last):
        touch = w.touches[index]
        owner, x, y = touch.owner, touch.cell_x, touch.cell_y
        if w.bodies[owner].flags & c.ABSENT or is_gone(w, owner, x, y):
            continue
        for kind in (parts.WATER, parts.WIND, parts.LADDER, parts.RAFT):
            if touch.kinds & kind and has_part(w, owner, x, y, kind):
                _add_medium(w, slot, owner, x, y, kind)
    if medium.wet > 0:
        medium.buoyancy /= medium.wet
        medium.drag /= medium.wet
        medium.swim_speed /= medium.wet
        area = float(node.x1 - node.x0) * (node.y1 - node.y0)
        medium.wet = 0.0 if medium.is_sheltered else min(medium.wet / area, 1.0)
    if medium.windy > 0:
        medium.wind_x /= medium.windy
        medium.wind_y /= medium.windy
        medium.wind_strength /= medium.windy
        if _is_blown_along(w, w.bodies[slot].support):  # it gets that speed from its floor
            move = w.moves[slot]
            upward = medium.wind_x * move.up_x + medium.wind_y * move.up_y
            medium.wind_x, medium.wind_y = upward * move.up_x, upward * move.up_y


@inline
def read_media(w: State, slot: int) -> None:
    """Fill `medium`. Where several of a kind meet, each counts by how much of the body it holds."""
    medium = w.medium
    medium.wet = medium.wind_x = medium.wind_y = medium.carry_x = medium.carry_y = 0.0
    medium.ladder = c.NOBODY
    if w.bodies[slot].flags & c.TOUCHES_PART:
        _gather(w, slot)


@kernel
def buoyed(w: State, slot: int, rise: float, pull: float) -> float:
    """A speed against gravity after a tick of water, given that after a tick of this pull."""
    medium, node, rate = w.medium, w.nodes[slot], float(w.world.tick_rate)
    lift = medium.buoyancy * medium.wet
    rise = (rise + pull * lift / rate) / (1 + medium.drag * medium.wet / rate)
    grain = medium.buoyancy * c.ADJACENT / min(node.x1 - node.x0, node.y1 - node.y0)
    return 0.0 if abs(lift - 1) <= grain and abs(rise) < _STILL else rise


@kernel
def _soak(w: State, slot: int, drags_across: bool) -> None:
    body, move, medium = w.bodies[slot], w.moves[slot], w.medium
    rise = body.velocity_x * move.up_x + body.velocity_y * move.up_y
    x, y = body.velocity_x - rise * move.up_x, body.velocity_y - rise * move.up_y
    if drags_across:
        kept = (
            0.0 if length(x, y) < _SPENT else 1 / (1 + medium.drag * medium.wet / w.world.tick_rate)
        )
        x, y = x * kept, y * kept
    rise = buoyed(w, slot, rise, move.gravity)
    body.velocity_x, body.velocity_y = x + rise * move.up_x + 0.0, y + rise * move.up_y + 0.0


@kernel
def push_by_media(w: State, slot: int, controller: int) -> None:
    """Call after gravity. A controller has already heeded water and wind where it steers."""
    body, move, medium = w.bodies[slot], w.moves[slot], w.medium
    if medium.wet > 0 and not is_steered(controller):
        _soak(w, slot, controller == c.NO_CONTROLLER)
    x, y = medium.wind_x, medium.wind_y
    is_jumping = controller == c.PLATFORMER and w.controllers[slot].rising != 0
    if (medium.wet > 0 or x * move.up_x + y * move.up_y > 0) and not is_jumping:
        move.marks |= c.AFLOAT
    if controller != c.NO_CONTROLLER:
        upward = x * move.up_x + y * move.up_y
        x, y = upward * move.up_x, upward * move.up_y
    speed = length(x, y)
    if speed > 0:
        x, y = x / speed, y / speed
        short = speed - body.velocity_x * x - body.velocity_y * y
        gain = min(max(short, 0.0), medium.wind_strength / w.world.tick_rate)
        body.velocity_x += gain * x
        body.velocity_y += gain * y
