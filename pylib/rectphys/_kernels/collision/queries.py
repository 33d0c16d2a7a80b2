"""Questions about the world as it is now. None of them changes it."""

from rectphys._kernels.base.maths import length, nearest, unit
from rectphys._kernels.broad_phase.lag import most_lag
from rectphys._kernels.collision.eject import UNLIMITED, way_out
from rectphys._kernels.collision.events import id_of
from rectphys._kernels.collision.nearness import (
    core_of_piece,
    is_seam,
    lag_of_piece,
    take_probe_shape,
)
from rectphys._kernels.collision.one_way import is_solid_side
from rectphys._kernels.collision.overlap import first_overlap, overlaps_piece
from rectphys._kernels.collision.sweep import stop_at, sweep
from rectphys._kernels.collision.view import in_view, look, own_pieces, viewer
from rectphys._kernels.geometry.cells import cell_of
from rectphys._kernels.geometry.faces import list_axes
from rectphys._kernels.geometry.gaps import time_of_contact
from rectphys._kernels.geometry.sat import APART, MISS, OVERLAPPING, touch
from rectphys._kernels.language import Piece, State, extend, inline, kernel, reserve
from rectphys._state import constants as c
from rectphys._state import questions as q

_RAY_STRETCH = 128 * c.GRID
_RAY_OFFSET = 1 / 64  # steps to either side; see `cast_ray`


@kernel
def answer(w: State, piece: Piece, x: float, y: float, normal_x: int, normal_y: int) -> None:
    found = extend(w.answers)
    found.body, found.has_cell = id_of(w, piece.body), piece.cell >= 0
    found.cell_x, found.cell_y = cell_of(w, piece) if piece.cell >= 0 else (0, 0)
    found.x, found.y, found.fraction = x / c.GRID, y / c.GRID, 0.0
    found.normal_x, found.normal_y = unit(normal_x, normal_y)


@kernel
def find_overlaps(w: State, x: int, y: int, is_point: bool, solid_only: bool) -> None:
    """A point counts on an edge too, so that one on a seam is in something."""
    look(w, x, y, 0, 0, 0)
    last_body = last_cell = c.NOBODY
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        if piece.body == last_body and piece.cell == last_cell:
            continue
        if solid_only and piece.traits & c.IS_ONE_WAY:
            continue
        if is_point:
            inside = True
            for axis in range(list_axes(w, own_pieces(w)[0], x, y, piece)):
                inside &= w.axes[axis].gap <= 0
        else:
            inside = overlaps_piece(w, x, y, piece)
        if inside:
            answer(w, piece, x, y, 0, 0)
            last_body, last_cell = piece.body, piece.cell


@kernel
def cast_shape(w: State, x: int, y: int, dx: int, dy: int) -> None:
    time = MISS if dx == 0 and dy == 0 else sweep(w, x, y, dx, dy, c.ADJACENT)
    if time == MISS:
        return
    strike = w.strike
    answer(w, in_view(w)[strike.piece], x, y, strike.x, strike.y)
    go_x, go_y = stop_at(w, x, y, dx, dy, time, dx, dy)
    found = w.answers[0]
    found.x, found.y, found.fraction = (x + go_x) / c.GRID, (y + go_y) / c.GRID, time


@kernel
def _ray_enters(
    w: State, x: int, y: int, dx: int, dy: int, piece: Piece, side: float, as_in_godot: bool
) -> float:
    """When a ray, shifted a hair to one side, enters a piece. `strike` gets the true ray's hit."""
    enter, leave, starts_inside, face = -1e300, 1e300, True, -1
    for index in range(list_axes(w, own_pieces(w)[0], x, y, piece)):
        axis = w.axes[index]
        gap = axis.gap + side * (axis.y * dx - axis.x * dy)
        rate = axis.x * dx + axis.y * dy
        starts_inside &= axis.gap < 0
        if rate == 0 and gap >= 0:
            return MISS
        if rate > 0:
            leave = min(leave, -gap / rate)
            if axis.gap >= 0:
                return MISS
        elif rate < 0 and gap / -rate > enter:
            enter, face = gap / -rate, index
    if starts_inside or face < 0 or enter >= leave:
        return MISS
    axis = w.axes[face]
    time = max(axis.gap / -(axis.x * dx + axis.y * dy), 0.0)
    if time > 1 or (
        as_in_godot and (axis.gap < 0 or is_seam(w, piece, float(axis.x), float(axis.y)))
    ):
        return MISS
    is_one_way = piece.traits & c.IS_ONE_WAY != 0 and not as_in_godot
    if is_one_way and not is_solid_side(w, piece, axis.x, axis.y):
        return MISS
    w.strike.x, w.strike.y, w.strike.gap = axis.x, axis.y, max(axis.gap, 0)
    return min(enter, 1.5)


@kernel
def _follow_curve(w: State, piece: Piece, x: int, y: int, dx: int, dy: int) -> None:
    """Move the last answer from a round body's outline to its true shape."""
    its, found = core_of_piece(w, piece), w.answers[w.answers.count - 1]
    if its.radius == 0:
        return
    take_probe_shape(w, 0.0, 0.0, 0.0, 0.0)
    time, normal_x, normal_y = time_of_contact(
        w, w.own_cores[0], float(x), float(y), float(dx), float(dy), its
    )
    if 0 <= time <= 1:
        found.x, found.y, found.fraction = (x + dx * time) / c.GRID, (y + dy * time) / c.GRID, time
        found.normal_x, found.normal_y = normal_x, normal_y


@kernel
def _answer_ray(
    w: State, piece: Piece, x: int, y: int, dx: int, dy: int, as_in_godot: bool
) -> None:
    strike = w.strike
    gap, rate = float(strike.gap), -(strike.x * dx + strike.y * dy)
    # Dividing last makes the point exact whenever a float can hold it.
    answer(w, piece, x + dx * gap / rate, y + dy * gap / rate, strike.x, strike.y)
    w.answers[w.answers.count - 1].fraction = gap / rate
    if as_in_godot and piece.hull >= 0 and piece.cell < 0:
        _follow_curve(w, piece, x, y, dx, dy)


@inline
def _is_beside(piece: Piece, x: int, y: int, dx: int, dy: int) -> bool:
    """Whether a piece's box is clear of a ray's line, by more than a step."""
    across = float(piece.x0 + piece.x1 - 2 * x) * dy - float(piece.y0 + piece.y1 - 2 * y) * dx
    reach = float(piece.x1 - piece.x0 + 4) * abs(dy) + float(piece.y1 - piece.y0 + 4) * abs(dx)
    return abs(across) > reach


@kernel
def cast_ray(w: State, x: int, y: int, dx: int, dy: int, options: int) -> None:
    """A ray is stopped once a hair to its left and a hair to its right both are.

    So it cannot slip down a seam, and it does not catch on a surface that it only runs along.
    In Godot one of them is enough, but a character's ray is above the floor that it runs along.
    """
    as_in_godot, is_flush = options & q.AS_IN_GODOT != 0, options & q.FLUSH_MISSES != 0
    grazes = as_in_godot and not (is_flush and dy == 0)
    if dx == 0 and dy == 0:
        return
    stretches = min(max(abs(dx), abs(dy)) // _RAY_STRETCH + 1, 4096)
    side, left, right = _RAY_OFFSET / length(dx, dy), MISS, MISS
    lag = most_lag(w, viewer(w).mask) if as_in_godot else 0
    reserve(w.answers, 3)
    for stretch in range(stretches):
        from_x, from_y = x + dx * stretch // stretches, y + dy * stretch // stretches
        look(w, from_x, from_y, dx // stretches, dy // stretches, c.ADJACENT + lag)
        for index in range(in_view(w).count):
            piece = in_view(w)[index]
            lag_x, lag_y = lag_of_piece(w, piece) if lag > 0 else (0.0, 0.0)
            at_x, at_y = x - nearest(lag_x), y - nearest(lag_y)
            if _is_beside(piece, at_x, at_y, dx, dy):
                continue
            time = _ray_enters(w, at_x, at_y, dx, dy, piece, side, as_in_godot)
            if time < left:
                left, w.answers.count = time, 0
                _answer_ray(w, piece, x, y, dx, dy, as_in_godot)
            time = _ray_enters(w, at_x, at_y, dx, dy, piece, -side, as_in_godot)
            if time < right:
                right, w.answers.count = time, 1
                _answer_ray(w, piece, x, y, dx, dy, as_in_godot)
        if (min(left, right) if grazes else max(left, right)) * stretches < stretch + 1:
            break
    w.answers.count = int((min(left, right) if grazes else max(left, right)) != MISS)
    if w.answers.count == 0:
        return
    if right < left if grazes else w.answers[1].fraction > w.answers[0].fraction:
        w.answers[0] = w.answers[1]
    w.answers.count -= is_flush and w.answers[0].fraction >= 1


@kernel
def compare(w: State, x: int, y: int) -> int:
    """0, 1 or 2 as the viewer is apart from, touches or overlaps what it sees.

    On overlap, the one answer has the normal of the shortest way out, and its depth as `fraction`.
    """
    if first_overlap(w, x, y) < 0:
        for index in range(in_view(w).count):
            for own in range(own_pieces(w).count):
                status = touch(w, own_pieces(w)[own], x, y, in_view(w)[index])[0]
                if status != APART and status != OVERLAPPING:
                    return 1
        return 0
    way = extend(w.answers)
    if own_pieces(w).count == 1 and in_view(w).count == 1:
        way.fraction = UNLIMITED
        for index in range(list_axes(w, own_pieces(w)[0], x, y, in_view(w)[0])):
            axis = w.axes[index]
            depth = -axis.gap / length(axis.x, axis.y) / c.GRID
            if depth < way.fraction:
                way.normal_x, way.normal_y = unit(axis.x, axis.y)
                way.fraction = depth
    else:
        dx, dy = way_out(w, x, y, UNLIMITED, True)
        depth = max(length(dx, dy), 1.0)
        way.normal_x, way.normal_y, way.fraction = dx / depth, dy / depth, depth / c.GRID
    return 2
