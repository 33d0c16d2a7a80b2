"""Common moves that skip the move stack, where `glides.py` cannot: through air, and along a floor.

Each leaves just what `move.py` would, or else changes nothing but the view.
"""

from rectphys._kernels.base.maths import nearest
from rectphys._kernels.broad_phase.activity import displace, glide, queue
from rectphys._kernels.broad_phase.neighbour_cache import (
    count_neighbours,
    neighbour,
    paths_in,
    reach_of,
    sees_ladders,
    wants_caches,
)
from rectphys._kernels.collision.circles import passes_by
from rectphys._kernels.collision.contacts import feel_if_alone, keep_feel
from rectphys._kernels.collision.view import in_view, look, look_as, seen_traits
from rectphys._kernels.geometry.boxes import grown, shifted, swept
from rectphys._kernels.language import State, box_of, boxes_meet, inline, lowest_bit
from rectphys._kernels.motion.glides import (
    STANDING,
    end_flight,
    is_firm,
    is_tied,
    presses_on_floor,
    rest_on_floor,
    short_move,
)
from rectphys._kernels.motion.move_stack import leave_company
from rectphys._state import constants as c

#: What `try_shortcut` did: nothing, only look along the move, or make it.
UNTRIED, LOOKED, MADE = range(3)


@inline
def _slip_past(w: State, slot: int, dx: int, dy: int) -> bool:
    """Move a round body that touches nothing, if only its box comes near those of others."""
    body, move, node = w.bodies[slot], w.moves[slot], w.nodes[slot]
    box = grown(swept(box_of(node), dx, dy), c.ADJACENT)
    count = count_neighbours(w, slot, box) if wants_caches(w) and not sees_ladders(w, slot) else -1
    is_unusual = body.flags & (c.CRUSHED | c.SENSOR | c.HAS_STAND_IN) | body.met_0 | body.held
    if count < 0 or is_unusual | move.marks & (c.PINCHED | c.OWED) | w.exceptions.count:
        return False
    near, end = paths_in(w, slot, count, box), grown(shifted(box_of(node), dx, dy), c.ADJACENT)
    has_company = False
    while near:
        other = neighbour(w, slot, lowest_bit(near))
        near &= near - 1
        its, waits = w.nodes[other], w.moves[other].turn == c.WAITING
        its_x, its_y = nearest(w.moves[other].x) * waits, nearest(w.moves[other].y) * waits
        is_clear = (its.key & c.HIDDEN == 0) & (its.layer & node.mask != 0)
        is_clear &= passes_by(w, slot, other, dx, dy)
        if not (is_clear & passes_by(w, slot, other, dx - its_x, dy - its_y)):
            return False
        has_company |= boxes_meet(end, box_of(its)) & (its.key & c.IS_DYNAMIC != 0)
    had_company = body.flags & c.COMPANY
    end_flight(w, slot, dx, dy)
    glide(w, slot, dx, dy)
    if has_company:
        queue(w, slot)
    elif move.marks & c.QUEUED == 0:
        body.flags &= ~c.COMPANY
    if had_company:
        leave_company(w, slot, dx, dy, False)
    return True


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
    felt.touching, felt.company = STANDING, 0
    felt.floor, felt.floor_x, felt.floor_y = floor, 0.0, -1.0
    keep_feel(w, slot)
    return MADE


@inline
def try_shortcut(w: State, slot: int) -> int:
    """For a body whose turn it is."""
    dx, dy = short_move(w, slot)
    if dx | dy == 0 or w.work.skips_shortcuts:
        return UNTRIED
    if w.bodies[slot].touching == 0:
        if w.nodes[slot].key & c.SHAPED and _slip_past(w, slot, dx, dy):
            return MADE
        if not is_tied(w, slot):
            return _fly(w, slot, dx, dy)
    if (dx == 0 or not is_tied(w, slot)) and presses_on_floor(w, slot, dy):
        return _walk(w, slot, dx, dy)
    return UNTRIED
