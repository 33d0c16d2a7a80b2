"""The commonest moves, which skip the move stack: through open air, and along a level floor.

Each leaves just what `move.py` would, or else changes nothing but the view.
"""

from rectphys._kernels.base.maths import NOISE, clamp, nearest, nearest_small
from rectphys._kernels.broad_phase.activity import displace, glide, queue
from rectphys._kernels.broad_phase.neighbour_cache import (
    count_in_sight,
    neighbour,
    neighbours_in,
    paths_in,
    reach_of,
)
from rectphys._kernels.collision.box_contacts import is_plain_box
from rectphys._kernels.collision.circles import passes_by
from rectphys._kernels.collision.contacts import feel_if_alone, keep_contacts, keep_feel
from rectphys._kernels.collision.sweep import STRETCH
from rectphys._kernels.collision.view import in_view, look, look_as, seen_traits
from rectphys._kernels.geometry.boxes import grown, shifted, swept
from rectphys._kernels.language import Box, State, box_of, boxes_meet, inline, lowest_bit
from rectphys._kernels.motion.move_stack import leave_company
from rectphys._state import constants as c

#: What `try_shortcut` did: nothing, only look along the move, or make it.
UNTRIED, LOOKED, MADE = range(3)
_STANDING = c.BOTTOM | c.ON_FLOOR | c.ON_SOLID


@inline
def _box_round(w: State, slot: int, dx: int, dy: int, margin: int) -> Box:
    return grown(swept(box_of(w.nodes[slot]), dx, dy), margin)


@inline
def _has_clear_way(w: State, slot: int, dx: int, dy: int) -> bool:
    """Whether its cache shows that no solid is by its path, or has a move to make that could be."""
    box = _box_round(w, slot, dx, dy, c.ADJACENT)
    count = count_in_sight(w, slot, box)
    return count >= 0 and w.bodies[slot].met_0 == 0 and paths_in(w, slot, count, box) == 0


@inline
def _slip_past(w: State, slot: int, dx: int, dy: int) -> bool:
    """Move a round body that touches nothing, if only its box comes near those of others."""
    body, move, node = w.bodies[slot], w.moves[slot], w.nodes[slot]
    box = _box_round(w, slot, dx, dy, c.ADJACENT)
    count = count_in_sight(w, slot, box)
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
    move.turn, body.spare_x, body.spare_y = c.DONE, move.x - dx + 0.0, move.y - dy + 0.0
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
    body, move = w.bodies[slot], w.moves[slot]
    if _has_clear_way(w, slot, dx, dy):
        move.turn = c.DONE
        glide(w, slot, dx, dy)
    else:
        _look_along(w, slot, dx, dy)
        if in_view(w).count > 0:
            return LOOKED
        move.turn, body.met_0 = c.DONE, 0
        displace(w, slot, dx, dy)
    body.spare_x, body.spare_y, body.held = move.x - dx + 0.0, move.y - dy + 0.0, 0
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
    return is_plain & is_upright & is_unmoved & is_held and w.nodes[slot].key & c.SHAPED == 0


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
def _plain_floor_ahead(w: State, slot: int, dx: int, dy: int) -> int:
    """The same as a slot, with no view, where only one or two plain and level boxes are near."""
    box = _box_round(w, slot, dx, dy, c.ADJACENT + w.work.reach * w.work.has_slants)
    count = count_in_sight(w, slot, box)
    if count < 0 or w.exceptions.count > 0:
        return c.NOBODY
    near = paths_in(w, slot, count, box)
    rest = near & near - 1
    if (near == 0) | (rest & rest - 1 != 0):
        return c.NOBODY
    first = neighbour(w, slot, lowest_bit(near))
    second = neighbour(w, slot, lowest_bit(rest if rest else near))
    if not (_is_plain_floor(w, slot, first) & _is_plain_floor(w, slot, second)):
        return c.NOBODY
    if max(_width_on(w, slot, first, 0), _width_on(w, slot, second, 0)) <= 0:
        return c.NOBODY
    width, second_width = _width_on(w, slot, first, dx), _width_on(w, slot, second, dx)
    if max(width, second_width) <= 0:
        return c.NOBODY
    return first + (second - first) * (second_width > width)


@inline
def _is_plain_floor(w: State, slot: int, other: int) -> bool:
    ours, its = w.nodes[slot], w.nodes[other]
    is_plain = (its.key & c.TRAITS == 0) & (its.layer & ours.mask != 0) & (its.y0 == ours.y1)
    return is_plain & _is_firm(w, other, 0)


@inline
def _width_on(w: State, slot: int, other: int, dx: int) -> int:
    ours, its = w.nodes[slot], w.nodes[other]
    return min(ours.x1 + dx, its.x1) - max(ours.x0 + dx, its.x0)


@inline
def _stands_in_company(w: State, slot: int, dy: int) -> bool:
    """Whether, with no view, a box that stays put is on firm boxes and beside a dynamic one."""
    box = _box_round(w, slot, 0, dy, c.ADJACENT + w.work.reach * w.work.has_slants)
    count = count_in_sight(w, slot, box)
    if count < 0 or w.exceptions.count > 0 or w.bodies[slot].flags & c.SENSOR:
        return False
    ours, near = w.nodes[slot], neighbours_in(w, slot, count, box)
    beside = grown(box_of(ours), c.ADJACENT)
    stands = has_company = False
    while near:
        other = neighbour(w, slot, lowest_bit(near))
        near &= near - 1
        its = w.nodes[other]
        if its.key & c.IS_SENSOR:
            continue
        if not is_plain_box(w, slot, other):
            return False
        if its.y0 == ours.y1:
            if not _is_firm(w, other, its.key):
                return False
            stands |= (its.x0 < ours.x1) & (its.x1 > ours.x0)
        has_company |= boxes_meet(beside, box_of(its)) & (its.key & c.IS_DYNAMIC != 0)
    return stands & has_company


@inline
def _rest_on_floor(w: State, slot: int, dx: int) -> None:
    body, move = w.bodies[slot], w.moves[slot]
    body.velocity_x = 0.0 if abs(body.velocity_x) < NOISE else body.velocity_x
    spare = clamp(move.x - dx, 0.5) + 0.0
    move.marks |= c.RESTLESS * ((spare != body.spare_x) | (body.spare_y != 0))
    body.velocity_y, body.spare_x, body.spare_y = 0.0, spare, 0.0
    move.turn = c.DONE


@inline
def _walk(w: State, slot: int, dx: int, dy: int) -> int:
    if dx != 0:
        support = _plain_floor_ahead(w, slot, dx, dy)
        if support != c.NOBODY:
            _rest_on_floor(w, slot, dx)
            glide(w, slot, dx, 0)
            keep_contacts(w, slot, _STANDING, 0, support, 0.0, -1.0)
            return MADE
    elif _stands_in_company(w, slot, dy):
        _rest_on_floor(w, slot, 0)
        w.moves[slot].stuck |= c.BOTTOM
        queue(w, slot)
        return MADE
    _look_along(w, slot, dx, dy)
    unusual = c.SHAPED | c.IS_ONE_WAY | c.IGNORED | (c.IS_DYNAMIC if dx != 0 else 0)
    floor = -1 if seen_traits(w) & unusual else _floor_ahead(w, slot, dx)
    if floor < 0:
        return LOOKED
    _rest_on_floor(w, slot, dx)
    if dx == 0:
        w.moves[slot].stuck |= c.BOTTOM
        feel_if_alone(w, slot)
        return MADE
    displace(w, slot, dx, 0)
    felt = w.feel
    felt.touching, felt.company = _STANDING, 0
    felt.floor, felt.floor_x, felt.floor_y = floor, 0.0, -1.0
    keep_feel(w, slot)
    return MADE


@inline
def try_shortcut(w: State, slot: int) -> int:
    """For a body whose turn it is."""
    body, move = w.bodies[slot], w.moves[slot]
    dx, dy = nearest_small(move.x), nearest_small(move.y)
    if abs(move.x) + abs(move.y) > STRETCH or dx | dy == 0 or w.work.skips_shortcuts:
        return UNTRIED
    is_tied = body.flags & (c.COMPANY | c.CRUSHED) | move.marks & (c.QUEUED | c.PINCHED)
    if w.nodes[slot].key & c.SHAPED and body.touching == 0 and _slip_past(w, slot, dx, dy):
        return MADE
    if body.touching | is_tied == 0:
        return _fly(w, slot, dx, dy)
    if (dx == 0 or not is_tied) and _presses_on_floor(w, slot, dy):
        return _walk(w, slot, dx, dy)
    return UNTRIED
