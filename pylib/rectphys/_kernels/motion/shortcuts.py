"""Common moves that skip the move stack, where `glides.py` cannot: through air, and along a floor.

Each leaves just what `move.py` would, or else changes nothing but the view.
"""

from rectphys._kernels.broad_phase.activity import displace
from rectphys._kernels.broad_phase.neighbour_cache import (
    reach_of,
)
from rectphys._kernels.collision.contacts import feel_if_alone, keep_feel
from rectphys._kernels.collision.view import in_view, look, look_as, seen_traits
from rectphys._kernels.language import State, inline
from rectphys._kernels.motion.glides import (
    end_flight,
    is_firm,
    is_tied,
    presses_on_floor,
    rest_on_floor,
    short_move,
)
from rectphys._state import constants as c

#: What `try_shortcut` did: nothing, only look along the move, or make it.
UNTRIED, LOOKED, MADE = range(3)


@inline
def _look_along(w: State, slot: int, dx: int, dy: int) -> None:
    margin = reach_of(w, slot, dx, dy)
    look_as(w, slot)
    look(w, w.bodies[slot].x, w.bodies[slot].y, dx, dy, margin)


@inline
def _fly(w: State, slot: int, dx: int, dy: int) -> int:
    _look_along(w, slot, dx, dy)
    if in_view(w).count > 0:
        return LOOKED
    end_flight(w, slot, dx, dy)
    w.bodies[slot].met_0 = 0
    displace(w, slot, dx, dy)
    return MADE


@inline
def _floor_ahead(w: State, slot: int, dx: int) -> int:
    """The piece that bears most of a box after a step, if only firm floor is by its way, or -1."""
    node, floor, widest, stands = w.nodes[slot], -1, 0, False
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        if piece.y0 != node.y1:
            if piece.y0 < node.y1 and dx != 0:
                return -1
            continue
        if not is_firm(w, piece.body, piece.traits):
            return -1
        stands |= (piece.x0 < node.x1) & (piece.x1 > node.x0)
        width = min(node.x1 + dx, piece.x1) - max(node.x0 + dx, piece.x0)
        floor, widest = index if width > widest else floor, max(width, widest)
    return floor if stands else -1


@inline
def _walk(w: State, slot: int, dx: int, dy: int) -> int:
    _look_along(w, slot, dx, dy)
    unusual = c.SHAPED | c.IS_ONE_WAY | c.IGNORED | (c.IS_DYNAMIC if dx != 0 else 0)
    floor = -1 if seen_traits(w) & unusual else _floor_ahead(w, slot, dx)
    if floor < 0:
        return LOOKED
    rest_on_floor(w, slot, dx)
    if dx == 0:
        w.moves[slot].stuck |= c.BOTTOM
        feel_if_alone(w, slot)
        return MADE
    displace(w, slot, dx, 0)
    felt = w.feel
    felt.touching, felt.company = c.STANDING, 0
    felt.floor, felt.floor_x, felt.floor_y = floor, 0.0, -1.0
    keep_feel(w, slot)
    return MADE


@inline
def try_shortcut(w: State, slot: int) -> int:
    """For a body whose turn it is."""
    dx, dy = short_move(w, slot)
    if dx | dy == 0 or w.work.skips_shortcuts:
        return UNTRIED
    if w.bodies[slot].touching == 0 and not is_tied(w, slot):
        return _fly(w, slot, dx, dy)
    if (dx == 0 or not is_tied(w, slot)) and presses_on_floor(w, slot, dy):
        return _walk(w, slot, dx, dy)
    return UNTRIED
