"""What a script that moves its own body asks for between ticks."""

from typing import Annotated, Any

from rectphys._kernels.base.lists import push
from rectphys._kernels.base.maths import length, nearest
from rectphys._kernels.broad_phase.activity import is_frozen
from rectphys._kernels.broad_phase.grid import is_dynamic
from rectphys._kernels.broad_phase.roles import is_character, role_of, slides
from rectphys._kernels.collision.events import id_of
from rectphys._kernels.collision.exceptions import list_exception
from rectphys._kernels.collision.gravity import weigh, weigh_now
from rectphys._kernels.collision.surfaces import real_velocity
from rectphys._kernels.collision.touches import list_touches
from rectphys._kernels.collision.view import look_through
from rectphys._kernels.editing.edits import apply_row, mark_placed
from rectphys._kernels.editing.lifecycle import land_lifted
from rectphys._kernels.entries.asking import query_ray
from rectphys._kernels.language import List, State, Table, entry, extend, fail, inline, kernel
from rectphys._kernels.solo import move_alone
from rectphys._state import constants as c
from rectphys._state import event_kinds, properties, stand_ins, status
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
    is_new = w.bodies[slot].flags & c.FRESH != 0 and role_of(w, slot) != stand_ins.NOTHING
    if w.bodies[slot].outline == c.TILE_MAP or is_new:  # Godot knows of none before a tick
        return _answer_vectors(w, 0.0, 0.0, 0.0, 0.0)
    weigh_now(w, slot)
    return _answer_vectors(w, w.moves[slot].gravity_x, w.moves[slot].gravity_y, 0.0, 0.0)


@entry
def query_motion(w: State, slot: int) -> int:
    """The answer's position is how fast a body went in the last tick. Its normal is the floor's."""
    body = w.bodies[slot]
    x, y = real_velocity(w, slot)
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
    is_timely = 0 <= seconds <= 1 or (seconds == stand_ins.SNAP and is_character(w, slot))
    if not (length(velocity_x, velocity_y) <= c.MAX_SPEED and is_timely):
        fail(status.TOO_FAST)
    if not is_dynamic(w.bodies[slot]):
        fail(status.NOT_DYNAMIC)


@kernel
def _was_hindered(w: State, slot: int, first_event: int, x: float, y: float) -> bool:
    """Whether a slide with this velocity hit a surface, or ended pressing on one."""
    for index in range(first_event, w.work.early_events):
        event = w.events[index]
        is_own = event.kind == event_kinds.HIT and event.body == id_of(w, slot)
        if is_own and event.normal_x * x + event.normal_y * y < 0:
            return True
    for index in range(_touches(w, slot) if w.bodies[slot].touching else 0):
        if w.answers[index].normal_x * x + w.answers[index].normal_y * y < 0:
            return True
    return False


@entry
def slide(w: State, slot: int, velocity_x: float, velocity_y: float, seconds: float) -> int:
    """Returns the outcome. A body that has no `slide_mode` gets the first."""
    check_slide(w, slot, velocity_x, velocity_y, seconds)
    body = w.bodies[slot]
    if not slides(w, slot):
        apply_row(w, slot, _SLIDE_MODE, float(c.GROUNDED), 0.0, 0.0)
        land_lifted(w)
    body.velocity_x, body.velocity_y = velocity_x + 0.0, velocity_y + 0.0
    first_event, w.collisions.count = w.work.early_events, 0
    w.sliding.last_x = w.sliding.last_y = w.sliding.platform_x = w.sliding.platform_y = 0.0
    if w.links[slot].size_class != 0 and not is_frozen(w, slot):
        move_alone(w, slot, seconds)
    if is_character(w, slot):
        return w.stand_ins[slot].surfaces | IN_THE_WAY * (w.collisions.count > 0)
    return IN_THE_WAY * _was_hindered(w, slot, first_event, velocity_x, velocity_y)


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
        if query_ray(w, x, y, dx, dy, groups, mask, 0):
            w.ray_hits[index] = w.answers[0]
    return lines.count
