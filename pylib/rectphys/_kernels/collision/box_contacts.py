"""A shortcut for crowds: the boxes that a body touches, read straight from its kept neighbours."""

from rectphys._kernels.broad_phase.neighbour_cache import count_in_sight, neighbour, neighbours_in
from rectphys._kernels.collision.circles import is_apart
from rectphys._kernels.geometry.boxes import grown
from rectphys._kernels.language import State, box_of, inline, lowest_bit
from rectphys._state import constants as c

_UNUSUAL = c.SENSOR | c.CRUSHED | c.HAS_STAND_IN | c.HAS_SLIDER


@inline
def is_plain_box(w: State, slot: int, other: int) -> bool:
    """Whether another is a free-standing box that stops a body from every side."""
    its = w.nodes[other]
    return (its.key & c.TRAITS & ~c.IS_DYNAMIC == 0) & (its.layer & w.nodes[slot].mask != 0)


@inline
def _is_usual(w: State, slot: int) -> bool:
    body, move = w.bodies[slot], w.moves[slot]
    if body.flags & _UNUSUAL | body.met_0 | w.exceptions.count:
        return False
    is_weighed = move.marks & (c.WEIGHED | c.PINCHED) == c.WEIGHED
    return is_weighed and move.up_x == 0 and move.up_y <= 0


@inline
def feel_boxes(w: State, slot: int) -> int:
    """Fill `feel` as `contacts.feel` does, but with a slot for its floor.

    Returns a bit for each dynamic neighbour that is adjacent, or -1 if a view is needed.
    There must be no newcomers.
    """
    ours, felt = w.nodes[slot], w.feel
    box = grown(box_of(ours), c.ADJACENT)
    count = count_in_sight(w, slot, box)
    if count < 0 or not _is_usual(w, slot):
        return -1
    near, company, touching, floor, widest = neighbours_in(w, slot, count, box), 0, 0, c.NOBODY, 0
    while near:
        other, bit = neighbour(w, slot, lowest_bit(near)), near & -near
        near -= bit
        its = w.nodes[other]
        if its.key & c.IS_SENSOR:
            continue
        company |= bit if its.key & c.IS_DYNAMIC else 0
        if (ours.key | its.key) & c.SHAPED:
            if its.key & c.HIDDEN or its.layer & ours.mask == 0 or not is_apart(w, slot, other):
                return -1
            continue
        width = min(ours.x1, its.x1) - max(ours.x0, its.x0)
        height = min(ours.y1, its.y1) - max(ours.y0, its.y0)
        if not is_plain_box(w, slot, other) or min(width, height) > 0:
            return -1
        if width > 0 and its.y0 == ours.y1:
            touching |= c.STANDING
            floor, widest = other if width > widest else floor, max(width, widest)
        elif width > 0 and height == 0:
            touching |= c.TOP | c.ON_CEILING
        elif width == 0 and height > 0:
            touching |= c.ON_WALL | (c.LEFT if its.x1 == ours.x0 else c.RIGHT | c.WALL_AHEAD)
    if touching and w.moves[slot].up_y == 0:
        return -1
    felt.touching, felt.floor = touching, floor
    felt.floor_x, felt.floor_y = 0.0, 0.0 if floor == c.NOBODY else -1.0
    return company
