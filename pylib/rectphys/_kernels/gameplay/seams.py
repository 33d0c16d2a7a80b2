"""Has a block of sensor tiles go by the side at which a body came in, as one body does."""

from rectphys._kernels.base.lists import push, sort
from rectphys._kernels.broad_phase.owners import box_of, is_sensor_part, settings_of
from rectphys._kernels.language import Meeting, State, kernel
from rectphys._state import constants as c
from rectphys._state import parts

_INDEX_BITS = 32
_MOMENTS = 1 << 28  # in a tick


@kernel
def _is_sensor_hazard(w: State, met: Meeting) -> bool:
    has_hazard = (met.kinds | met.old_kinds) & parts.HAZARD != 0
    return has_hazard and is_sensor_part(w, met.owner, met.cell_x, met.cell_y, parts.HAZARD)


@kernel
def _came_through(w: State, met: Meeting, other: Meeting) -> bool:
    """Whether a body got to a cell from a like one that it was in already."""
    dx, dy = other.cell_x - met.cell_x, other.cell_y - met.cell_y
    if abs(dy) > 1 or (dx == 0 and dy == 0) or not _is_sensor_hazard(w, other):
        return False
    side = (c.LEFT if dx < 0 else c.RIGHT) if dy == 0 else (c.TOP if dy < 0 else c.BOTTOM)
    is_seam = other.time == met.time and dx * dy == 0 and met.sides & c.SIDES == side
    if not (other.old_kinds & parts.HAZARD or other.time < met.time or is_seam):
        return False
    ours = settings_of(w, met.owner, met.cell_x, met.cell_y, parts.HAZARD)
    its = settings_of(w, met.owner, other.cell_x, other.cell_y, parts.HAZARD)
    x0, y0, x1, y1 = box_of(w, met.owner, met.cell_x, met.cell_y, parts.HAZARD)
    left, top, right, bottom = box_of(w, met.owner, other.cell_x, other.cell_y, parts.HAZARD)
    is_flush = max(left - x1, x0 - right, top - y1, y0 - bottom) <= 0
    is_alike = ours.hazard_sides == its.hazard_sides
    return is_flush and is_alike and ours.hazard_stompable == its.hazard_stompable


@kernel
def _take_sides(w: State, index: int, first: int, last: int) -> None:
    rows, met, place = w.meetings, w.meetings[index], index
    while place > first and rows[place - 1].cell_x >= met.cell_x - 1:
        place -= 1
    while place < last and rows[place].cell_x <= met.cell_x + 1:
        other = rows[place]
        if _came_through(w, met, other):
            met.sides = other.old_sides if other.old_kinds & parts.HAZARD else other.sides
            met.lasting_sides = met.sides if met.lasting_kinds else 0
            return
        place += 1


@kernel
def join_cells(w: State, actor: int, owner: int) -> None:
    """Call when `meetings` ends in all that a body met of a map."""
    rows, order, last = w.meetings, w.keys, w.meetings.count
    first, order.count = last, 0
    while first > 0 and rows[first - 1].actor == actor and rows[first - 1].owner == owner:
        first -= 1
        if rows[first].old_kinds & parts.HAZARD == 0 and _is_sensor_hazard(w, rows[first]):
            push(order, int(rows[first].time * _MOMENTS) << _INDEX_BITS | first)
    sort(order, 0)
    for index in range(order.count):
        _take_sides(w, order[index] & (1 << _INDEX_BITS) - 1, first, last)
