"""What a script that moves its own body asks for between ticks."""

from typing import Annotated, Any

from rectphys._kernels.base.maths import nearest
from rectphys._kernels.broad_phase.activity import is_frozen
from rectphys._kernels.broad_phase.grid import is_dynamic
from rectphys._kernels.collision.events import id_of
from rectphys._kernels.collision.exceptions import list_exception
from rectphys._kernels.collision.gravity import slides, weigh
from rectphys._kernels.collision.queries import cast_ray, find_overlaps
from rectphys._kernels.collision.touches import list_touches
from rectphys._kernels.collision.view import look_through, look_with
from rectphys._kernels.editing.edits import apply_row, mark_placed
from rectphys._kernels.editing.lifecycle import land_lifted
from rectphys._kernels.geometry.shapes import fit_rectangle
from rectphys._kernels.language import List, State, Table, entry, extend, kernel
from rectphys._kernels.solo import move_alone
from rectphys._state import constants as c
from rectphys._state import event_kinds, properties
from rectphys._state.fields import record

_SLIDE_MODE = next(each.op for each in properties.BODY if each.name == "slide_mode")
#: `skips` counts the slots that a ray leaves out. Those of all rays lie end to end in one list.
Rays = Annotated[Any, Table(record(f8="x y end_x end_y mask groups from_inside skips"))]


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
    """Also leaves the body's gravity in `moves`."""
    return _touches(w, slot)


@entry
def slide(w: State, slot: int, velocity_x: float, velocity_y: float, seconds: float) -> int:
    """Answers with the body's contacts, and then with its position and, as normal, its velocity.

    One that has no `slide_mode` gets the first. One that is not dynamic gets no answer.
    """
    body = w.bodies[slot]
    if not is_dynamic(body):
        return 0
    if not slides(w, slot):
        apply_row(w, slot, _SLIDE_MODE, float(c.GROUNDED), 0.0, 0.0)
        land_lifted(w)
    body.velocity_x, body.velocity_y = velocity_x + 0.0, velocity_y + 0.0
    first_event = w.work.early_events
    if w.links[slot].size_class != 0 and not is_frozen(w, slot):
        move_alone(w, slot, seconds)
    _touches(w, slot)
    for index in range(first_event, w.work.early_events):
        if w.events[index].kind == event_kinds.HIT and w.events[index].body == id_of(w, slot):
            _add_brush(w, slot, index)
    last = extend(w.answers)
    last.body = last.cell_x = last.cell_y = last.has_cell = 0
    last.x, last.y, last.fraction = body.x / c.GRID, body.y / c.GRID, body.touching & 127
    last.normal_x, last.normal_y = body.velocity_x, body.velocity_y
    return w.answers.count


@entry
def set_exception(w: State, slot: int, other: int, wanted: bool) -> None:
    mark_placed(w, slot)
    list_exception(w, slot, other, wanted)
    list_exception(w, other, slot, wanted)
    land_lifted(w)


@kernel
def _hide(w: State, slots: List, first: int, last: int, hidden: bool) -> None:
    for index in range(first, min(last, slots.count)):
        if 0 <= slots[index] < w.bodies.count:
            node = w.nodes[slots[index]]
            node.key = node.key | c.HIDDEN if hidden else node.key & ~c.HIDDEN


@entry
def query_rays(w: State, rays: Rays, skipped: List) -> int:
    """Leaves an answer for each ray in `ray_hits`. That of a miss has no body."""
    fit_rectangle(w, w.probes[0], 0, 0, 0.0)
    w.ray_hits.count = first = 0
    for index in range(rays.count):
        ray = rays[index]
        last = first + max(int(ray.skips), 0)
        x, y = nearest(ray.x * c.GRID), nearest(ray.y * c.GRID)
        _hide(w, skipped, first, last, True)
        look_with(w, w.probes[0], int(ray.groups) & (c.SOLIDS | c.SENSORS), int(ray.mask))
        w.answers.count = 0
        if ray.from_inside:
            find_overlaps(w, x, y, True, False)
        if w.answers.count == 0:
            cast_ray(w, x, y, nearest(ray.end_x * c.GRID) - x, nearest(ray.end_y * c.GRID) - y)
        _hide(w, skipped, first, last, False)
        first = last
        hit = extend(w.ray_hits)
        if w.answers.count > 0:
            w.ray_hits[index] = w.answers[0]
        else:
            hit.body = hit.cell_x = hit.cell_y = hit.has_cell = 0
            hit.x, hit.y, hit.fraction = ray.end_x, ray.end_y, 1.0
            hit.normal_x = hit.normal_y = 0.0
    return rays.count
