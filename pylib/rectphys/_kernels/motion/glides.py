"""The commonest moves of a crowd, made from a body's kept neighbours with no view.

Each leaves just what `move.py` would, or else changes nothing.
"""

from rectphys._kernels.base.maths import NOISE, clamp, nearest, nearest_small
from rectphys._kernels.broad_phase.activity import glide, queue
from rectphys._kernels.broad_phase.neighbour_cache import (
    count_in_sight,
    introduce_newcomers,
    neighbour,
    neighbours_in,
    paths_in,
    wants_caches,
)
from rectphys._kernels.broad_phase.prefetching import (
    AHEAD,
    MANY,
    prefetch_collision,
    prefetch_contacts,
    prefetch_move,
)
from rectphys._kernels.collision.box_contacts import is_plain_box
from rectphys._kernels.collision.circles import passes_by
from rectphys._kernels.collision.contacts import keep_contacts
from rectphys._kernels.collision.sweep import STRETCH
from rectphys._kernels.geometry.boxes import grown, shifted, swept
from rectphys._kernels.language import Box, State, apart, box_of, boxes_meet, inline, lowest_bit
from rectphys._kernels.motion.move_stack import leave_company
from rectphys._state import constants as c


@inline
def short_move(w: State, slot: int) -> tuple[int, int]:
    """A body's move on the grid, or (0, 0) if it is too long for a shortcut."""
    move = w.moves[slot]
    if abs(move.x) + abs(move.y) > STRETCH:
        return 0, 0
    return nearest_small(move.x), nearest_small(move.y)


@inline
def is_tied(w: State, slot: int) -> bool:
    flags, marks = w.bodies[slot].flags, w.moves[slot].marks
    return flags & (c.COMPANY | c.CRUSHED) | marks & (c.QUEUED | c.PINCHED) != 0


@inline
def end_flight(w: State, slot: int, dx: int, dy: int) -> None:
    body, move = w.bodies[slot], w.moves[slot]
    body.spare_x, body.spare_y, body.held = move.x - dx + 0.0, move.y - dy + 0.0, 0
    move.turn = c.DONE


@apart
def _slip_past(w: State, slot: int, dx: int, dy: int, near: int) -> bool:
    """Move a round body that touches nothing, if only its box comes near those of others."""
    body, move, node = w.bodies[slot], w.moves[slot], w.nodes[slot]
    is_unusual = body.flags & (c.CRUSHED | c.SENSOR | c.HAS_STAND_IN) | body.held
    if is_unusual | move.marks & (c.PINCHED | c.OWED) | w.exceptions.count:
        return False
    end = grown(shifted(box_of(node), dx, dy), c.ADJACENT)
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
def _fly(w: State, slot: int, dx: int, dy: int) -> bool:
    """If no solid is by its path, or has a move to make that could be."""
    box = grown(swept(box_of(w.nodes[slot]), dx, dy), c.ADJACENT)
    count = count_in_sight(w, slot, box)
    if count < 0 or w.bodies[slot].met_0 != 0:
        return False
    near = paths_in(w, slot, count, box)
    if near != 0 or is_tied(w, slot):
        prefetch_collision(w, slot)
        prefetch_collision(w, neighbour(w, slot, lowest_bit(near) if near else 0))
        return w.nodes[slot].key & c.SHAPED != 0 and _slip_past(w, slot, dx, dy, near)
    glide(w, slot, dx, dy)
    end_flight(w, slot, dx, dy)
    return True


@inline
def presses_on_floor(w: State, slot: int, dy: int) -> bool:
    """Whether an upright box that has yet to move is pulled onto the level floor that it had."""
    body, move = w.bodies[slot], w.moves[slot]
    is_unusual = body.met_0 | body.flags & c.HAS_STAND_IN | move.marks & c.OWED
    is_unusual |= body.y ^ move.start_y | ~body.held & c.BOTTOM | w.nodes[slot].key & c.SHAPED
    unevenness = body.bounce_y + body.step_height + abs(move.up_x) + abs(body.floor_x)
    return is_unusual == 0 and unevenness <= 0 and move.up_y <= -1 and dy > 0


@inline
def is_firm(w: State, slot: int, traits: int) -> bool:
    """Whether a body underfoot is where it was, and will not move or give way."""
    if traits & c.IS_DYNAMIC == 0:
        return w.drivers.count + w.turners.count == 0 or w.moves[slot].marks & c.ENLISTED == 0
    body, move = w.bodies[slot], w.moves[slot]
    is_stuck = (move.turn == c.DONE) & (move.stuck & c.BOTTOM != 0) & (move.tried_by == 0)
    is_still = (move.marks & (c.ENLISTED | c.OWED) == c.ENLISTED) & (body.y == move.start_y)
    return is_stuck & is_still & (abs(body.velocity_y) + abs(body.floor_x) <= 0) & (body.met_0 == 0)


@inline
def rest_on_floor(w: State, slot: int, dx: int) -> None:
    body, move = w.bodies[slot], w.moves[slot]
    body.velocity_x = 0.0 if abs(body.velocity_x) < NOISE else body.velocity_x
    spare = clamp(move.x - dx, 0.5) + 0.0
    move.marks |= c.RESTLESS * ((spare != body.spare_x) | (body.spare_y != 0))
    body.velocity_y, body.spare_x, body.spare_y = 0.0, spare, 0.0
    move.turn = c.DONE


@inline
def _is_plain_floor(w: State, slot: int, other: int) -> bool:
    ours, its = w.nodes[slot], w.nodes[other]
    is_level = its.key & c.TRAITS | its.y0 ^ ours.y1 == 0
    return is_level and its.layer & ours.mask != 0 and is_firm(w, other, 0)


@inline
def _walk(w: State, slot: int, dx: int, box: Box, count: int) -> bool:
    """If only one or two plain and level boxes are near."""
    near = paths_in(w, slot, count, box)
    rest = near & near - 1
    if near == 0 or rest & rest - 1 != 0:
        return False
    first = neighbour(w, slot, lowest_bit(near))
    second = neighbour(w, slot, lowest_bit(rest if rest else near))
    if not (_is_plain_floor(w, slot, first) and _is_plain_floor(w, slot, second)):
        return False
    ours, one, two = w.nodes[slot], w.nodes[first], w.nodes[second]
    stands = (one.x0 - ours.x1) & (ours.x0 - one.x1) | (two.x0 - ours.x1) & (ours.x0 - two.x1) < 0
    x0, x1 = ours.x0 + dx, ours.x1 + dx
    width, second_width = min(x1, one.x1) - max(x0, one.x0), min(x1, two.x1) - max(x0, two.x0)
    if not stands or max(width, second_width) <= 0:
        return False
    glide(w, slot, dx, 0)
    rest_on_floor(w, slot, dx)
    keep_contacts(w, slot, c.STANDING, 0, second if second_width > width else first, 0.0, -1.0)
    return True


@inline
def _stand(w: State, slot: int, box: Box, count: int) -> bool:
    """If it is on firm boxes and beside a dynamic one, so that its contacts are read later."""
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
            if not is_firm(w, other, its.key):
                return False
            stands |= (its.x0 < ours.x1) & (its.x1 > ours.x0)
        has_company = has_company or (
            its.key & c.IS_DYNAMIC != 0 and boxes_meet(beside, box_of(its))
        )
    if not (stands and has_company) or w.bodies[slot].flags & c.SENSOR:
        return False
    rest_on_floor(w, slot, 0)
    w.moves[slot].stuck |= c.BOTTOM
    queue(w, slot)
    return True


@inline
def _try_glide(w: State, slot: int, margin: int) -> bool:
    dx, dy = short_move(w, slot)
    if w.bodies[slot].touching == 0:
        return dx | dy != 0 and _fly(w, slot, dx, dy)
    if not presses_on_floor(w, slot, dy) or w.exceptions.count > 0:
        return False
    box = grown(swept(box_of(w.nodes[slot]), dx, dy), margin)
    count = count_in_sight(w, slot, box)
    if count < 0:
        return False
    if dx == 0:
        return _stand(w, slot, box, count)
    return not is_tied(w, slot) and _walk(w, slot, dx, box, count)


@apart
def glide_from(w: State, index: int) -> int:
    """Make the moves of `turns`, from an index to the first that needs a view, and return that.

    It also stops once there are `riders` to carry.
    """
    if not wants_caches(w) or w.work.skips_shortcuts:
        return index
    if w.newcomers.count > 0:
        introduce_newcomers(w)
    count, margin = w.turns.count, c.ADJACENT + w.work.reach * w.work.has_slants
    last_prefetch = count - AHEAD if count > MANY else 0
    while index < count and w.riders.count == 0:
        if index < last_prefetch:
            prefetch_move(w, w.turns[index + AHEAD])
            prefetch_contacts(w, w.turns[index + AHEAD // 2])
        slot = w.turns[index]
        if w.moves[slot].turn == c.WAITING and not _try_glide(w, slot, margin):
            break
        index += 1
    return index
