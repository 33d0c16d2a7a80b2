"""Turns a dynamic body without letting it into a solid."""

import math

from rectphys._kernels.base.maths import length, nearest
from rectphys._kernels.collision.eject import way_out
from rectphys._kernels.collision.overlap import first_overlap
from rectphys._kernels.collision.sides import look_from_origin, take_origin
from rectphys._kernels.collision.view import look, seen_traits
from rectphys._kernels.editing.home import keep_home
from rectphys._kernels.geometry.shapes import fit_body
from rectphys._kernels.language import State, kernel
from rectphys._state import constants as c

_STRIDE = 0.1  # radians between checks
_HALVINGS = 16


@kernel
def _try_angle(w: State, slot: int, angle: float, radius: float) -> bool:
    """Take an angle, pushed clear by no more than its corners moved; or change nothing."""
    body = w.bodies[slot]
    before, body.rotation = body.rotation, angle
    fit_body(w, slot)
    look_from_origin(w, slot)
    look(w, body.x, body.y, 0, 0, 0)
    if first_overlap(w, body.x, body.y) < 0:
        return True
    turn = abs(angle - before)
    turn = abs(turn - nearest(turn / math.tau) * math.tau)
    dx, dy = way_out(w, body.x, body.y, 1.5 * radius * turn + c.ADJACENT, False)
    if dx == 0 and dy == 0:
        body.rotation = before
        return False
    body.x += dx
    body.y += dy
    return True


@kernel
def turn(w: State, slot: int, angle: float) -> None:
    """Turn a lifted body the short way round. It is pushed clear, or else stops short."""
    body, shape = w.bodies[slot], w.shapes[slot]
    start = body.rotation
    fit_body(w, slot)
    radius = length(max(-shape.x0, shape.x1), max(-shape.y0, shape.y1))
    take_origin(w, slot)
    look_from_origin(w, slot)
    look(w, body.x, body.y, 0, 0, 2 * int(radius))
    if seen_traits(w) & c.BLOCKS == 0:
        body.rotation = angle
        return
    if first_overlap(w, body.x, body.y) >= 0:  # it is inside already, and the tick will free it
        keep_home(w, slot)
        body.rotation = angle
        body.flags |= c.PLACED
        return
    whole = angle - start
    whole -= nearest(whole / math.tau) * math.tau
    strides = int(abs(whole) / _STRIDE) + 1
    for stride in range(1, strides + 1):
        goal = angle if stride == strides else start + whole * stride / strides
        if not _try_angle(w, slot, max(-1e6, min(1e6, goal)), radius):
            part = whole / strides
            for _ in range(_HALVINGS):
                part /= 2
                _try_angle(w, slot, max(-1e6, min(1e6, body.rotation + part)), radius)
            return
