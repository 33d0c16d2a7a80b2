"""How a surface grips, and how it moves."""

import math

from rectphys._kernels.broad_phase.roles import role_of
from rectphys._kernels.language import Piece, State, kernel
from rectphys._state import constants as c
from rectphys._state import stand_ins


@kernel
def surface_of(w: State, piece: Piece) -> tuple[float, float, float]:
    """Its grip, and its velocity as a conveyor."""
    owner = w.bodies[piece.body]
    grip, belt_x, belt_y = owner.grip, owner.surface_velocity_x, owner.surface_velocity_y
    if piece.cell >= 0:
        hull = w.hulls[piece.source]
        if not math.isnan(hull.grip):
            grip = hull.grip
        if not math.isnan(hull.surface_x):
            belt_x, belt_y = hull.surface_x, hull.surface_y
    return grip, belt_x, belt_y


@kernel
def real_velocity(w: State, slot: int) -> tuple[float, float]:
    """How fast a body went in the last tick, or in its slides since."""
    body = w.bodies[slot]
    is_recent = (body.went_tick - int(w.world.tick)) & c.INT_MAX <= 1
    rate = w.world.tick_rate / c.GRID if is_recent else 0.0
    return body.went_x * rate + 0.0, body.went_y * rate + 0.0


@kernel
def velocity_at(w: State, slot: int, x: float, y: float) -> tuple[float, float]:
    """The same for a point of it, as in Godot, where only an animatable tile layer has one."""
    body, role = w.bodies[slot], role_of(w, slot)
    if role == stand_ins.STATIC or (body.outline == c.TILE_MAP and role == stand_ins.NOTHING):
        return 0.0, 0.0
    spin = (
        w.forms[slot].angular_velocity
        if body.flags & c.HAS_FORM and body.kind == c.KINEMATIC
        else 0.0
    )
    if role != stand_ins.NOTHING and w.stand_ins[slot].spin_tick == int(w.world.tick) & c.INT_MAX:
        spin = w.stand_ins[slot].spin * w.world.tick_rate
    speed_x, speed_y = real_velocity(w, slot)
    return speed_x - spin * (y - body.y) / c.GRID, speed_y + spin * (x - body.x) / c.GRID
