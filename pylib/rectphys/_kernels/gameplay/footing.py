"""Finds where a weighed hero could stand near a place. All of it changes the view."""

from rectphys._kernels.base.maths import nearest, unit
from rectphys._kernels.base.part_rows import is_gone
from rectphys._kernels.broad_phase.activity import keep_found
from rectphys._kernels.broad_phase.family import root_of
from rectphys._kernels.broad_phase.owners import all_kinds, hull_kinds, own_kinds, settings_of
from rectphys._kernels.broad_phase.search import find
from rectphys._kernels.collision.gravity import is_floor
from rectphys._kernels.collision.overlap import first_overlap
from rectphys._kernels.collision.sides import core_of, depth_of
from rectphys._kernels.collision.sweep import travel
from rectphys._kernels.collision.view import in_view, look, look_as, look_for_parts, see_groups
from rectphys._kernels.geometry.cells import cell_of
from rectphys._kernels.language import State, kernel
from rectphys._state import constants as c
from rectphys._state import parts

DEEPEST = 1024 * c.GRID  # a floor further down is not the floor of a place
_RAISES = 6  # quarters of its size by which a hero is tried higher
_SHIFTS = 12  # quarters of its width by which it is tried to each side
# With one of these on the way down, a hero would not simply have landed.
_DIVERTING = parts.HAZARD | parts.WATER | parts.LADDER | parts.WIND | parts.PORTAL | parts.GOAL


@kernel
def size_of(w: State, slot: int) -> int:
    shape = w.shapes[slot]
    return max(shape.x1 - shape.x0, shape.y1 - shape.y0)


@kernel
def height_of(w: State, slot: int, x: int, y: int) -> float:
    """Of a point, against a body's gravity."""
    return x * w.moves[slot].up_x + y * w.moves[slot].up_y


@kernel
def leg_of(w: State, slot: int) -> float:
    """How far a body's feet are below its position."""
    move = w.moves[slot]
    return depth_of(w, move.up_x, move.up_y, slot) - height_of(w, slot, *core_of(w, slot))


@kernel
def is_fixed(w: State, slot: int) -> bool:
    """Whether neither a body nor any that it is attached to can move by itself."""
    while w.bodies[slot].kind == c.STATIC and w.bodies[slot].parent != c.NOBODY:
        slot = w.bodies[slot].parent
    return w.bodies[slot].kind == c.STATIC


@kernel
def _has_kinds(w: State, owner: int, kinds: int, x0: int, y0: int, x1: int, y1: int) -> bool:
    """Whether a piece in view, with one of these parts, reaches into a box."""
    for index in range(in_view(w).count):
        piece, x, y, own = in_view(w)[index], 0, 0, own_kinds(w, owner)
        if piece.cell >= 0:
            x, y = cell_of(w, piece)
            own = 0 if is_gone(w, owner, x, y) else hull_kinds(w, owner, piece.source)
        if own & parts.HAZARD:
            is_mild = settings_of(w, owner, x, y, parts.HAZARD).hazard_only_crushing != 0
            own &= ~parts.HAZARD if is_mild or not is_fixed(w, owner) else parts.ALL
        is_inside = piece.x0 < x1 and piece.x1 > x0 and piece.y0 < y1 and piece.y1 > y0
        if is_inside and own & kinds and piece.traits & c.BLOCKS:
            return True
    return False


@kernel
def part_in_box(w: State, slot: int, kinds: int, x0: int, y0: int, x1: int, y1: int) -> int:
    """A body with one of these parts that would act on a hero there, or NOBODY.

    Hazards that move do not count, since a hero comes back safe from them.
    """
    find(w, x0, y0, x1, y1, c.SOLIDS | c.SENSORS | c.ANY_LAYER, 0, 0)
    bottom, found = keep_found(w), c.NOBODY
    for index in range(bottom, w.slot_stack.count):
        owner = w.slot_stack[index]
        is_there = w.bodies[owner].flags & c.ABSENT == 0 and root_of(w, owner) != slot
        if found == c.NOBODY and is_there and all_kinds(w, owner) & kinds:
            look_for_parts(w, slot, owner, x0, y0, x1, y1)
            found = owner if _has_kinds(w, owner, kinds, x0, y0, x1, y1) else c.NOBODY
    w.slot_stack.count = bottom
    return found


@kernel
def _meets(w: State, slot: int, kinds: int, x: int, y: int, to_x: int, to_y: int) -> bool:
    """Whether a hero would be in or on one of these parts, between two positions."""
    shape, move = w.shapes[slot], w.moves[slot]
    to_x, to_y = to_x - nearest(move.up_x), to_y - nearest(move.up_y)
    x0, y0 = min(x, to_x) + shape.x0, min(y, to_y) + shape.y0
    x1, y1 = max(x, to_x) + shape.x1, max(y, to_y) + shape.y1
    return part_in_box(w, slot, kinds, x0, y0, x1, y1) != c.NOBODY


@kernel
def _look_for_floors(w: State, slot: int, may_be_dynamic: bool) -> None:
    look_as(w, slot)
    if not may_be_dynamic:
        see_groups(w, c.UNYIELDING_SOLIDS)


@kernel
def _is_clear(w: State, x: int, y: int) -> bool:
    look(w, x, y, 0, 0, 0)
    return first_overlap(w, x, y) < 0


@kernel
def drop_from(w: State, slot: int, x: int, y: int, reach: float) -> tuple[int, int, int]:
    """Where a fall ends, and on which body. That is NOBODY unless it is a floor, with room."""
    move = w.moves[slot]
    x, y, has_landed = travel(w, x, y, nearest(-move.up_x * reach), nearest(-move.up_y * reach))
    if not has_landed or not is_floor(w, slot, *unit(w.strike.x, w.strike.y)):
        return x, y, c.NOBODY
    floor = in_view(w)[w.strike.piece].body
    return x, y, floor if _is_clear(w, x, y) else c.NOBODY


@kernel
def _best_drop(
    w: State, slot: int, x: int, y: int, level: float, reach: float
) -> tuple[int, int, int]:
    """Of the falls from a position and from a little above, that whose feet end nearest a level."""
    move, size, leg = w.moves[slot], size_of(w, slot), leg_of(w, slot)
    half_width = depth_of(w, -move.up_y, move.up_x, slot)
    highest = max(height_of(w, slot, x, y), level) + half_width  # a slope holds a corner up
    best_x, best_y, best, least = x, y, c.NOBODY, 1e300
    for quarters in range(_RAISES + 1):
        rise = quarters * size / 4
        from_x, from_y = x + nearest(move.up_x * rise), y + nearest(move.up_y * rise)
        is_clear = _is_clear(w, from_x, from_y)
        to_x, to_y, floor = drop_from(w, slot, from_x, from_y, rise + reach)
        feet = height_of(w, slot, to_x, to_y) - leg
        miss = abs(feet - level)
        if floor != c.NOBODY and feet <= highest and miss < least and (is_clear or miss <= size):
            best_x, best_y, best, least = to_x, to_y, floor, miss
    return best_x, best_y, best


@kernel
def footing_below(
    w: State, slot: int, x: int, y: int, level: float, may_be_dynamic: bool
) -> tuple[int, int, int]:
    """The position on the floor of a place, and that floor. With none, it is the place."""
    _look_for_floors(w, slot, may_be_dynamic)
    to_x, to_y, floor = _best_drop(w, slot, x, y, level, float(DEEPEST))
    is_far = height_of(w, slot, x - to_x, y - to_y) > size_of(w, slot)
    if floor != c.NOBODY and is_far and _meets(w, slot, _DIVERTING, x, y, to_x, to_y):
        return x, y, c.NOBODY
    return to_x, to_y, floor


@kernel
def footing_beside(w: State, slot: int, x: int, y: int) -> tuple[int, int, int]:
    """The nearest position to either side where a hero has room and a floor that does not kill."""
    move, size = w.moves[slot], size_of(w, slot)
    stride, level = depth_of(w, -move.up_y, move.up_x, slot) / 2, height_of(w, slot, x, y)
    level -= leg_of(w, slot)
    for attempt in range(2, 2 * _SHIFTS + 2):
        shift = (attempt >> 1) * (stride if attempt & 1 else -stride)
        dx, dy = nearest(-move.up_y * shift), nearest(move.up_x * shift)
        _look_for_floors(w, slot, False)
        from_x, from_y, is_stopped = travel(w, x, y, dx, dy)
        if is_stopped and not is_floor(w, slot, *unit(w.strike.x, w.strike.y)):
            dx, dy = from_x - x, from_y - y
        to_x, to_y, floor = _best_drop(w, slot, x + dx, y + dy, level, float(size))
        look_as(w, slot)
        is_free = floor != c.NOBODY and _is_clear(w, to_x, to_y)
        if is_free and not _meets(w, slot, parts.HAZARD, to_x, to_y, to_x, to_y):
            return to_x, to_y, floor
    return x, y, c.NOBODY


@kernel
def has_room(w: State, slot: int, x: int, y: int) -> bool:
    look_as(w, slot)
    return _is_clear(w, x, y)
