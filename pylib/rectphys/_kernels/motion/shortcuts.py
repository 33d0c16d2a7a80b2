"""The commonest moves, which skip the move stack: through open air, and along a level floor.

Each leaves just what `move.py` would, or else changes nothing but the view.
"""

from rectphys._kernels.base.maths import NOISE, clamp, nearest
from rectphys._kernels.broad_phase.activity import displace
from rectphys._kernels.broad_phase.neighbour_cache import count_neighbours, neighbour, neighbours_in
from rectphys._kernels.collision.contacts import feel_if_alone, keep_feel
from rectphys._kernels.collision.sweep import STRETCH
from rectphys._kernels.collision.view import in_view, look, look_as, seen_traits
from rectphys._kernels.language import State, inline, lowest_bit
from rectphys._state import constants as c

#: What `try_shortcut` did: nothing, only look along the move, or make it.
UNTRIED, LOOKED, MADE = range(3)


@inline
def _has_clear_way(w: State, slot: int, dx: int, dy: int) -> bool:
    """Whether its cache shows that no solid is by its path, or has a move to make that could be."""
    body, node, reach = w.bodies[slot], w.nodes[slot], w.work.reach
    x0, x1 = node.x0 + min(dx, 0) - c.ADJACENT, node.x1 + max(dx, 0) + c.ADJACENT
    y0, y1 = node.y0 + min(dy, 0) - c.ADJACENT, node.y1 + max(dy, 0) + c.ADJACENT
    count = count_neighbours(w, slot, x0 - reach, y0 - reach, x1 + reach, y1 + reach)
    if count < 0 or (w.work.ladders > 0 and body.flags & c.HAS_CONTROLLER):
        return False
    near = neighbours_in(w, slot, count, x0 - reach, y0 - reach, x1 + reach, y1 + reach)
    while near:
        slot_near = neighbour(w, slot, lowest_bit(near))
        near &= near - 1
        if w.nodes[slot_near].key & c.IS_SENSOR:
            continue
        other, move = w.nodes[slot_near], w.moves[slot_near]
        waits = move.turn == c.WAITING
        its_x, its_y = nearest(move.x) * waits, nearest(move.y) * waits
        gap_x = max(other.x0 + min(its_x, 0) - x1, x0 - other.x1 - max(its_x, 0))
        gap_y = max(other.y0 + min(its_y, 0) - y1, y0 - other.y1 - max(its_y, 0))
        if max(gap_x, gap_y) <= 0 or body.met_0 != 0:
            return False
    return True


@inline
def _look_along(w: State, slot: int, dx: int, dy: int) -> None:
    look_as(w, slot)
    look(w, w.bodies[slot].x, w.bodies[slot].y, dx, dy, c.ADJACENT + w.work.reach)


@inline
def _fly(w: State, slot: int, dx: int, dy: int) -> int:
    body, move = w.bodies[slot], w.moves[slot]
    if not _has_clear_way(w, slot, dx, dy):
        _look_along(w, slot, dx, dy)
        if in_view(w).count > 0:
            return LOOKED
    displace(w, slot, dx, dy)
    body.spare_x, body.spare_y, body.held = move.x - dx + 0.0, move.y - dy + 0.0, 0
    body.met_0 = 0
    move.turn = c.DONE
    return MADE


@inline
def _presses_on_floor(w: State, slot: int, dy: int) -> bool:
    """Whether an upright box that has yet to move is pulled onto the level floor that it had."""
    body, move = w.bodies[slot], w.moves[slot]
    is_plain = (body.met_0 == 0) & (body.bounce_y == 0) & (body.step_height == 0)
    is_plain &= body.flags & c.HAS_STAND_IN == 0
    is_upright = (move.up_x == 0) & (move.up_y == -1) & (body.floor_x == 0) & (dy > 0)
    is_unmoved = (body.y == move.start_y) & (move.marks & c.OWED == 0)
    is_held = body.held & c.BOTTOM != 0
    return is_plain & is_upright & is_unmoved & is_held and w.shapes[slot].is_box != 0


@inline
def _is_firm(w: State, slot: int, traits: int) -> bool:
    """Whether a body underfoot is where it was, and will not move or give way."""
    if traits & c.IS_DYNAMIC == 0:
        return w.drivers.count + w.turners.count == 0 or w.moves[slot].marks & c.ENLISTED == 0
    body, move = w.bodies[slot], w.moves[slot]
    is_stuck = (move.turn == c.DONE) & (move.stuck & c.BOTTOM != 0) & (move.tried_by == 0)
    is_still = (move.marks & (c.ENLISTED | c.OWED) == c.ENLISTED) & (body.y == move.start_y)
    return is_stuck & is_still & (body.velocity_y == 0) & (body.floor_x == 0) & (body.met_0 == 0)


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
        if not _is_firm(w, piece.body, piece.traits):
            return -1
        stands |= (piece.x0 < node.x1) & (piece.x1 > node.x0)
        width = min(node.x1 + dx, piece.x1) - max(node.x0 + dx, piece.x0)
        floor, widest = index if width > widest else floor, max(width, widest)
    return floor if stands else -1


@inline
def _walk(w: State, slot: int, dx: int, dy: int) -> int:
    body, move, felt = w.bodies[slot], w.moves[slot], w.feel
    _look_along(w, slot, dx, dy)
    unusual = c.SHAPED | c.IS_ONE_WAY | c.IGNORED | (c.IS_DYNAMIC if dx != 0 else 0)
    floor = -1 if seen_traits(w) & unusual else _floor_ahead(w, slot, dx)
    if floor < 0:
        return LOOKED
    body.velocity_x = 0.0 if abs(body.velocity_x) < NOISE else body.velocity_x
    spare = clamp(move.x - dx, 0.5) + 0.0
    if spare != body.spare_x or body.spare_y != 0:
        move.marks |= c.RESTLESS
    body.velocity_y, body.spare_x, body.spare_y = 0.0, spare, 0.0
    move.turn = c.DONE
    if dx == 0:
        move.stuck |= c.BOTTOM
        feel_if_alone(w, slot)
        return MADE
    displace(w, slot, dx, 0)
    felt.touching, felt.company = c.BOTTOM | c.ON_FLOOR | c.ON_SOLID, 0
    felt.floor, felt.floor_x, felt.floor_y = floor, 0.0, -1.0
    keep_feel(w, slot)
    return MADE


@inline
def try_shortcut(w: State, slot: int) -> int:
    """For a body whose turn it is."""
    body, move = w.bodies[slot], w.moves[slot]
    dx, dy = nearest(move.x), nearest(move.y)
    if not 0 < max(abs(dx), abs(dy)) <= STRETCH or w.work.skips_shortcuts:
        return UNTRIED
    is_tied = body.flags & (c.COMPANY | c.CRUSHED) | move.marks & (c.QUEUED | c.PINCHED)
    if body.touching | is_tied == 0:
        return _fly(w, slot, dx, dy)
    if (dx == 0 or not is_tied) and _presses_on_floor(w, slot, dy):
        return _walk(w, slot, dx, dy)
    return UNTRIED
