"""Answers the questions of Godot's nodes, which `_state/questions.py` lays out.

Any numbers may come, so each is checked before it is used.
"""

from rectphys._kernels.base.bindings import body_at, named_cell, node_of, say, say_answer
from rectphys._kernels.base.lists import push
from rectphys._kernels.base.maths import nearest
from rectphys._kernels.collision.nearness import take_probe_shape
from rectphys._kernels.entries.asking import (
    begin_as_probe,
    end_query,
    query_cast,
    query_move,
    query_point,
    query_ray,
    query_shape,
    query_touching,
)
from rectphys._kernels.entries.scripting import (
    query_contacts,
    query_gravity,
    query_motion,
    query_sensed,
)
from rectphys._kernels.entries.stand_in_asking import say_body_move, say_cast, say_rigid, say_swept
from rectphys._kernels.gameplay.looks import looks_of
from rectphys._kernels.geometry.probes import fit_box, fit_convex
from rectphys._kernels.language import Reals, State, entry, fail, inline, kernel, reserve
from rectphys._state import constants as c
from rectphys._state import questions as q
from rectphys._state import status

_ROW = len(q.ROW)
_SHAPE = 7  # numbers, before its points


@inline
def _need(numbers: Reals, count: int) -> None:
    if numbers.count < count:
        fail(status.MALFORMED)


@inline
def _steps(numbers: Reals, at: int, limit: int, refusal: int) -> tuple[int, int]:
    if not (abs(numbers[at]) <= limit and abs(numbers[at + 1]) <= limit):
        fail(refusal)
    return nearest(numbers[at] * c.GRID), nearest(numbers[at + 1] * c.GRID)


@inline
def _mask(number: float) -> int:
    """Signed, as the kernels keep it. Godot's nodes take `~2` as its 32 bits."""
    if not -(2.0**53) <= number < 2.0**32:
        fail(status.BAD_MASK)
    return int(number) << 32 >> 32


@inline
def _groups(options: int) -> int:
    return (c.SOLIDS if options & q.BODIES else 0) | (c.SENSORS if options & q.AREAS else 0)


@kernel
def _skip(w: State, numbers: Reals, first: int, end: int) -> None:
    w.excluded.count = 0
    for at in range(first, end):
        slot = body_at(w, numbers[at])
        if slot != c.NOBODY:
            push(w.excluded, slot)


@kernel
def _say_answers(w: State, count: int) -> None:
    for index in range(count):
        say_answer(w, index)


@kernel
def _ray(w: State, numbers: Reals, start: int, end: int, filters: int, skips: int, to: int) -> int:
    x, y = _steps(numbers, start, c.MAX_COORDINATE, status.FAR_RAY)
    end_x, end_y = _steps(numbers, end, c.MAX_COORDINATE, status.FAR_RAY)
    mask, options = _mask(numbers[filters]), int(numbers[filters + 1])
    _skip(w, numbers, skips, to)
    return query_ray(w, x, y, end_x - x, end_y - y, _groups(options), mask, options)


@kernel
def _rays(w: State, numbers: Reals) -> None:
    _need(numbers, 1)
    if not 0 <= 7 * numbers[0] < numbers.count:
        fail(status.MALFORMED)
    count, said = int(numbers[0]), w.node_answers
    reserve(said, _ROW * count)
    skips = 1 + 7 * count
    for ray in range(count):
        end, filters = 1 + 2 * (count + ray), 1 + 4 * count + 3 * ray
        if not 0 <= numbers[filters + 2] <= numbers.count - skips:
            fail(status.MALFORMED)
        last = skips + int(numbers[filters + 2])
        node, across, down, x, y = q.MISS, 0, 0, numbers[end], numbers[end + 1]
        normal_x, normal_y, fraction = 0.0, 0.0, 1.0
        if _ray(w, numbers, 1 + 2 * ray, end, filters, skips, last):
            found = w.answers[0]
            node, x, y, fraction = node_of(w, found.body), found.x, found.y, found.fraction
            across, down = named_cell(w, node, found.cell_x, found.cell_y)
            normal_x, normal_y = found.normal_x, found.normal_y
        skips, at = last, count + 2 * ray
        said[ray], said[7 * count + ray] = node, fraction
        said[at], said[at + 1] = across, down
        said[at + 2 * count], said[at + 2 * count + 1] = x, y
        said[at + 4 * count], said[at + 4 * count + 1] = normal_x, normal_y
    said.count = _ROW * count


@kernel
def _take_shape(w: State, numbers: Reals) -> int:
    """Give it to the probe. Returns where the next argument is, or 0 if Python must split it."""
    _need(numbers, _SHAPE)
    angle, points = numbers[2], numbers[_SHAPE - 1]
    if points == q.PROBE_IS_SET and (w.probes[0].is_box or w.probes[0].hulls > 0):
        return _SHAPE
    if not (abs(angle) <= c.MAX_ANGLE and 0 <= 2 * points <= numbers.count - _SHAPE):
        fail(status.MALFORMED)
    if int(points) == 0:
        fit_box(w, numbers[3], numbers[4], numbers[5], angle)
    elif not fit_convex(w, numbers, _SHAPE, int(points), angle):
        return 0
    return _SHAPE + 2 * int(points)


@inline
def _margin(number: float) -> float:
    if not 0 <= number <= c.MAX_EXTENT:
        fail(status.BAD_SIZE)
    return number


@kernel
def _true_shape(w: State, question: int, numbers: Reals, at: int) -> None:
    """For a probe whose arguments have been checked as far as the motion."""
    _need(numbers, at + 5)
    x, y, margin = numbers[0] * c.GRID, numbers[1] * c.GRID, _margin(numbers[at + 4]) * c.GRID
    dx, dy, options = numbers[at + 2] * c.GRID, numbers[at + 3] * c.GRID, int(numbers[at + 1])
    _skip(w, numbers, at + 5, numbers.count)
    begin_as_probe(w, False, _groups(options), _mask(numbers[at]))
    radius = numbers[5] * c.GRID if int(numbers[_SHAPE - 1]) == 0 else 0.0
    take_probe_shape(w, numbers[3] * c.GRID / 2, numbers[4] * c.GRID / 2, radius, numbers[2])
    w.trial.margin, w.trial.ghost, w.trial.heeds_one_ways = margin, c.NOBODY, False
    if question == q.TRUE_CAST:
        say_cast(w, x, y, dx, dy, margin, options)
    else:
        say_swept(w, x, y, dx, dy, margin)
    end_query(w)


@kernel
def _shape(w: State, question: int, numbers: Reals) -> None:
    at = _take_shape(w, numbers)
    if at == 0:
        say(w, q.NOT_CONVEX)
        return
    _need(numbers, at + (2 if question == q.OVERLAPS else 4))
    x, y = _steps(numbers, 0, c.MAX_COORDINATE, status.FAR_POINT)
    mask, groups = _mask(numbers[at]), _groups(int(numbers[at + 1]))
    if question == q.OVERLAPS:
        _skip(w, numbers, at + 2, numbers.count)
        _say_answers(w, query_shape(w, x, y, groups, mask))
        return
    dx, dy = _steps(numbers, at + 2, 2 * c.MAX_COORDINATE, status.BAD_MOTION)
    if question == q.CAST:
        _skip(w, numbers, at + 4, numbers.count)
        _say_answers(w, query_cast(w, x, y, dx, dy, groups, mask))
    else:
        _true_shape(w, question, numbers, at)


@kernel
def _trial_move(w: State, slot: int, numbers: Reals) -> None:
    _need(numbers, 4)
    dx, dy = _steps(numbers, 1, 2 * c.MAX_COORDINATE, status.BAD_MOTION)
    mask = w.bodies[slot].mask if numbers[3] == -1 else _mask(numbers[3])
    _skip(w, numbers, 4, numbers.count)
    _say_answers(w, query_move(w, slot, dx, dy, mask))


@kernel
def _body_move(w: State, slot: int, numbers: Reals) -> None:
    _need(numbers, 7)
    _steps(numbers, 1, c.MAX_COORDINATE, status.FAR_POINT)
    _steps(numbers, 3, 2 * c.MAX_COORDINATE, status.BAD_MOTION)
    if w.bodies[slot].outline == c.TILE_MAP:
        fail(status.MAP_MOVE)
    x, y, dx, dy = (
        numbers[1] * c.GRID,
        numbers[2] * c.GRID,
        numbers[3] * c.GRID,
        numbers[4] * c.GRID,
    )
    say_body_move(w, slot, x, y, dx, dy, _margin(numbers[5]), int(numbers[6]))


@kernel
def _about_body(w: State, question: int, numbers: Reals) -> None:
    """A node that has no body gets an empty answer."""
    _need(numbers, 1)
    slot = body_at(w, numbers[0])
    if slot == c.NOBODY:
        return
    if question == q.TEST_MOVE:
        _trial_move(w, slot, numbers)
    elif question == q.BODY_MOVE:
        _body_move(w, slot, numbers)
    elif question == q.RIGID:
        say_rigid(w, slot)
    elif question == q.CONTACTS:
        _say_answers(w, query_contacts(w, slot))
    elif question == q.SENSED:
        for index in range(query_sensed(w, slot)):
            say(w, node_of(w, w.answers[index].body))
    elif question == q.FLAGS:
        say(w, query_touching(w, slot) & 127 | looks_of(w, slot))
    else:
        if question == q.GRAVITY:
            query_gravity(w, slot)
        else:
            query_motion(w, slot)
        found = w.answers[0]
        for number in (found.x, found.y, found.normal_x, found.normal_y):
            say(w, number)


@entry
def ask_nodes(w: State, question: int, numbers: Reals) -> int:
    """Returns how many numbers it left in `node_answers`."""
    w.node_answers.count = 0
    if w.bridge.is_unsound:
        fail(status.UNSOUND)
    if question == q.RAY:
        _need(numbers, 6)
        _say_answers(w, _ray(w, numbers, 0, 2, 4, 6, numbers.count))
    elif question == q.RAYS:
        _rays(w, numbers)
    elif question == q.POINT:
        _need(numbers, 4)
        x, y = _steps(numbers, 0, c.MAX_COORDINATE, status.FAR_POINT)
        mask = _mask(numbers[2])
        _skip(w, numbers, 4, numbers.count)
        _say_answers(w, query_point(w, x, y, _groups(int(numbers[3])), mask))
    elif q.OVERLAPS <= question <= q.CAST or q.TRUE_CAST <= question <= q.TRUE_SWEEP:
        _shape(w, question, numbers)
    elif q.TEST_MOVE <= question <= q.RIGID:
        _about_body(w, question, numbers)
    else:
        fail(status.MALFORMED)
    return w.node_answers.count
