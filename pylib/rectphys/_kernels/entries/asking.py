"""Answers queries, in `answers`. Each returns how many there are, unless it says otherwise.

A query looks as a probe, which is set beforehand, or as a body. It leaves out `excluded`.
"""

from rectphys._kernels.collision.contacts import feel
from rectphys._kernels.collision.gravity import weigh
from rectphys._kernels.collision.queries import cast_ray, cast_shape, compare, find_overlaps
from rectphys._kernels.collision.view import look_through, look_with, show_probe
from rectphys._kernels.geometry.shapes import fit_hulls, fit_rectangle, store_outline
from rectphys._kernels.language import List, Points, State, entry, fail, kernel
from rectphys._state import constants as c
from rectphys._state import questions as q
from rectphys._state import status


@entry
def probe_rectangle(w: State, index: int, half_x: int, half_y: int, rotation: float) -> None:
    fit_rectangle(w, w.probes[index], half_x, half_y, rotation)


@entry
def probe_polygon(w: State, index: int, points: Points, counts: List, rotation: float) -> None:
    store_outline(w, w.probes[index], points, counts)
    fit_hulls(w, w.probes[index], rotation)


@kernel
def _begin(w: State) -> None:
    w.answers.count = 0
    for index in range(w.excluded.count):
        w.nodes[w.excluded[index]].key |= c.HIDDEN


@kernel
def end_query(w: State) -> int:
    for index in range(w.excluded.count):
        w.nodes[w.excluded[index]].key &= ~c.HIDDEN
    w.excluded.count = 0
    return w.answers.count


@kernel
def begin_as_probe(w: State, is_point: bool, groups: int, mask: int) -> None:
    if is_point:
        fit_rectangle(w, w.probes[0], 0, 0, 0.0)
    look_with(w, w.probes[0], groups, mask)
    _begin(w)


@kernel
def _begin_as_body(w: State, slot: int, mask: int) -> None:
    weigh(w, slot)
    w.moves[slot].marks = 0
    look_through(w, slot, mask)
    _begin(w)


@entry
def query_point(w: State, x: int, y: int, groups: int, mask: int) -> int:
    begin_as_probe(w, True, groups, mask)
    find_overlaps(w, x, y, True, False)
    return end_query(w)


@entry
def query_shape(w: State, x: int, y: int, groups: int, mask: int) -> int:
    begin_as_probe(w, False, groups, mask)
    find_overlaps(w, x, y, False, False)
    return end_query(w)


@entry
def query_ray(
    w: State, x: int, y: int, dx: int, dy: int, groups: int, mask: int, options: int
) -> int:
    """The options are those of `_state/questions.py`. What a ray starts in has a normal of zero."""
    begin_as_probe(w, True, groups, mask)
    if options & q.FROM_INSIDE:
        find_overlaps(w, x, y, True, False)
    if w.answers.count == 0:
        cast_ray(w, x, y, dx, dy, options)
    return min(end_query(w), 1)


@entry
def query_cast(w: State, x: int, y: int, dx: int, dy: int, groups: int, mask: int) -> int:
    begin_as_probe(w, False, groups, mask)
    cast_shape(w, x, y, dx, dy)
    return end_query(w)


@entry
def query_move(w: State, slot: int, dx: int, dy: int, mask: int) -> int:
    if w.bodies[slot].outline == c.TILE_MAP:
        w.excluded.count = 0
        fail(status.MAP_MOVE)
    _begin_as_body(w, slot, mask)
    cast_shape(w, w.bodies[slot].x, w.bodies[slot].y, dx, dy)
    return end_query(w)


@entry
def query_blockers(w: State, slot: int) -> int:
    """The solids that a body is inside."""
    _begin_as_body(w, slot, w.bodies[slot].mask)
    find_overlaps(w, w.bodies[slot].x, w.bodies[slot].y, False, True)
    return end_query(w)


@entry
def query_touching(w: State, slot: int) -> int:
    """Returns Body.touching. An unyielding solid's is found now, to spare each tick that."""
    if w.nodes[slot].key & c.IS_DYNAMIC:
        return w.bodies[slot].touching
    if w.bodies[slot].flags & c.SENSOR or w.bodies[slot].outline == c.TILE_MAP:
        return 0
    _begin_as_body(w, slot, w.bodies[slot].mask)
    feel(w, slot)
    end_query(w)
    return w.feel.touching


@entry
def compare_probes(w: State, x: int, y: int, other_x: int, other_y: int) -> int:
    """Returns what `compare` does."""
    begin_as_probe(w, False, 0, 0)
    show_probe(w, w.probes[1], other_x, other_y)
    return compare(w, x, y)
