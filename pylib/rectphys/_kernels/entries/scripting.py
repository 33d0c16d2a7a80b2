"""What a script that moves its own body asks for between ticks."""

from typing import Annotated, Any

from rectphys._kernels.base.lists import push
from rectphys._kernels.base.maths import length, nearest
from rectphys._kernels.broad_phase.activity import is_frozen
from rectphys._kernels.broad_phase.grid import is_dynamic
from rectphys._kernels.collision.events import id_of
from rectphys._kernels.collision.exceptions import list_exception
from rectphys._kernels.collision.gravity import slides, weigh, weigh_now
from rectphys._kernels.collision.touches import list_touches
from rectphys._kernels.collision.view import look_through
from rectphys._kernels.editing.edits import apply_row, mark_placed
from rectphys._kernels.editing.lifecycle import land_lifted
from rectphys._kernels.entries.asking import query_ray
from rectphys._kernels.language import List, State, Table, entry, extend, fail, inline, kernel
from rectphys._kernels.solo import move_alone
from rectphys._state import constants as c
from rectphys._state import event_kinds, properties, status
from rectphys._state.fields import record
from rectphys._state.questions import IN_THE_WAY

_SLIDE_MODE = next(each.op for each in properties.BODY if each.name == "slide_mode")
Lines = Annotated[Any, Table(record(f8="x y end_x end_y"))]


@kernel
def _touches(w: State, slot: int) -> int:
    w.answers.count = w.moves[slot].marks = 0
    weigh(w, slot)
    look_through(w, slot, w.bodies[slot].mask)
    list_touches(w, slot)
    w.moves[slot].marks = 0
    return w.answers.count


@kernel
def _add_brush(w: State, slot: int, index: int) -> None:
    """Answer with what a body hit on its way, if it has slid clear of that again."""
    event, move = w.events[index], w.moves[slot]
    for known in range(w.answers.count):
        if w.answers[known].body == event.other:
            return
    found = extend(w.answers)
    found.body, found.has_cell = event.other, event.has_cell
    found.cell_x, found.cell_y = event.cell_x, event.cell_y
    found.x, found.y = w.bodies[slot].x / c.GRID, w.bodies[slot].y / c.GRID
    found.normal_x, found.normal_y = event.normal_x, event.normal_y
    upward, limit = event.normal_x * move.up_x + event.normal_y * move.up_y, w.work.floor_cosine
    role = c.ON_CEILING if upward <= -limit else c.ON_WALL
    found.fraction = c.ON_FLOOR if upward >= limit else role


@entry
def query_contacts(w: State, slot: int) -> int:
    """What a solid body touches, its floor first. A fraction is ON_FLOOR, ON_WALL or ON_CEILING."""
    body = w.bodies[slot]
    return 0 if body.flags & c.SENSOR or body.outline == c.TILE_MAP else _touches(w, slot)


@kernel
def _answer_vectors(w: State, x: float, y: float, normal_x: float, normal_y: float) -> int:
    w.answers.count = 0
    found = extend(w.answers)
    found.x, found.y, found.normal_x, found.normal_y = x, y, normal_x, normal_y
    return 1


@entry
def query_gravity(w: State, slot: int) -> int:
    """The answer's position is what pulls on a body where it is now."""
    if w.bodies[slot].outline == c.TILE_MAP:
        return _answer_vectors(w, 0.0, 0.0, 0.0, 0.0)
    weigh_now(w, slot)
    return _answer_vectors(w, w.moves[slot].gravity_x, w.moves[slot].gravity_y, 0.0, 0.0)


@entry
def query_motion(w: State, slot: int) -> int:
    """The answer's position is how fast a body went in the last tick. Its normal is the floor's."""
    body = w.bodies[slot]
    is_recent = (body.went_tick - int(w.world.tick)) & c.INT_MAX <= 1
    rate = w.world.tick_rate / c.GRID if is_recent else 0.0
    x, y = body.went_x * rate + 0.0, body.went_y * rate + 0.0
    return _answer_vectors(w, x, y, body.floor_x, body.floor_y)


@entry
def query_sensed(w: State, slot: int) -> int:
    """An answer for each living body that was in a sensor after the last tick."""
    low, high, w.answers.count = 0, w.pairs.count, 0
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if w.pairs[middle].sensor < slot else (low, middle)
    while low < w.pairs.count and w.pairs[low].sensor == slot:
        pair, low = w.pairs[low], low + 1
        is_alive = pair.other < w.bodies.count and w.bodies[pair.other].serial == pair.other_serial
        if is_alive and pair.sensor_serial == w.bodies[slot].serial:
            extend(w.answers).body = id_of(w, pair.other)
    return w.answers.count


@inline
def check_slide(w: State, slot: int, velocity_x: float, velocity_y: float, seconds: float) -> None:
    if not (length(velocity_x, velocity_y) <= c.MAX_SPEED and 0 <= seconds <= 1):
        fail(status.TOO_FAST)
    if not is_dynamic(w.bodies[slot]):
        fail(status.NOT_DYNAMIC)


@entry
def slide(w: State, slot: int, velocity_x: float, velocity_y: float, seconds: float) -> int:
    """Answers with the body's contacts. The role of one that it pressed on has IN_THE_WAY too.

    A body that has no `slide_mode` gets the first.
    """
    check_slide(w, slot, velocity_x, velocity_y, seconds)
    body = w.bodies[slot]
    if not slides(w, slot):
        apply_row(w, slot, _SLIDE_MODE, float(c.GROUNDED), 0.0, 0.0)
        land_lifted(w)
    body.velocity_x, body.velocity_y = velocity_x + 0.0, velocity_y + 0.0
    first_event = w.work.early_events
    if w.links[slot].size_class != 0 and not is_frozen(w, slot):
        move_alone(w, slot, seconds)
        w.answers.count = 0
        if body.touching:
            _touches(w, slot)
    else:
        _touches(w, slot)
    for index in range(first_event, w.work.early_events):
        if w.events[index].kind == event_kinds.HIT and w.events[index].body == id_of(w, slot):
            _add_brush(w, slot, index)
    for index in range(w.answers.count):
        found = w.answers[index]
        found.fraction += IN_THE_WAY * (
            found.normal_x * velocity_x + found.normal_y * velocity_y < 0
        )
    return w.answers.count


@entry
def set_exception(w: State, slot: int, other: int, wanted: bool) -> None:
    mark_placed(w, slot)
    list_exception(w, slot, other, wanted)
    list_exception(w, other, slot, wanted)
    land_lifted(w)


@entry
def query_rays(w: State, lines: Lines, groups: int, mask: int, skipped: List) -> int:
    """Leaves an answer for each ray in `ray_hits`. That of a miss has no body."""
    w.ray_hits.count = 0
    for index in range(lines.count):
        line = lines[index]
        x, y = nearest(line.x * c.GRID), nearest(line.y * c.GRID)
        dx, dy = nearest(line.end_x * c.GRID) - x, nearest(line.end_y * c.GRID) - y
        for at in range(skipped.count):
            push(w.excluded, skipped[at])
        extend(w.ray_hits).body = 0
        if query_ray(w, x, y, dx, dy, groups, mask, False):
            w.ray_hits[index] = w.answers[0]
    return lines.count
