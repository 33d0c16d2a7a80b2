"""Gives a probe the shape in a question from Godot."""

from rectphys._kernels.base.lists import push
from rectphys._kernels.base.maths import nearest, sign
from rectphys._kernels.geometry.shapes import fit_hulls, fit_rounded, store_outline
from rectphys._kernels.language import Reals, State, extend, fail, inline, kernel
from rectphys._state import constants as c
from rectphys._state import status


@kernel
def fit_box(w: State, width: float, height: float, radius: float, angle: float) -> None:
    is_sized = c.MIN_EXTENT <= width <= c.MAX_EXTENT and c.MIN_EXTENT <= height <= c.MAX_EXTENT
    if not (is_sized and 0 <= radius <= c.MAX_EXTENT):
        fail(status.BAD_SIZE)
    half_x, half_y = nearest(width / 2 * c.GRID), nearest(height / 2 * c.GRID)
    fit_rounded(w, w.probes[0], half_x, half_y, angle, nearest(radius * c.GRID), 0, 0)


@inline
def _corner(numbers: Reals, first: int, count: int, index: int) -> tuple[int, int]:
    at = first + 2 * (index % count)
    return nearest(numbers[at] * c.GRID), nearest(numbers[at + 1] * c.GRID)


@kernel
def _least_corner(numbers: Reals, first: int, count: int) -> int:
    """The leftmost and then highest, or -1 if the polygon is too far out, too large or too thin."""
    for at in range(first, first + 2 * count):
        if not abs(numbers[at]) <= c.MAX_COORDINATE:
            return -1
    least = 0
    x0, least_y = _corner(numbers, first, count, 0)
    x1, y0, y1 = x0, least_y, least_y
    for index in range(count):
        x, y = _corner(numbers, first, count, index)
        if x < x0 or (x == x0 and y < least_y):
            least, x0, least_y = index, x, y
        x1, y0, y1 = max(x1, x), min(y0, y), max(y1, y)
    is_sized = min(x1 - x0, y1 - y0) >= 2 and max(x1 - x0, y1 - y0) <= c.MAX_EXTENT * c.GRID
    return least if is_sized else -1


@kernel
def _winding(numbers: Reals, first: int, count: int, least: int) -> int:
    """1 or -1 if it turns that way at every corner and goes round once, or else 0."""
    winding = heading = reversals = 0
    for index in range(least, least + count):
        before_x, before_y = _corner(numbers, first, count, index + count - 1)
        x, y = _corner(numbers, first, count, index)
        after_x, after_y = _corner(numbers, first, count, index + 1)
        turn = (x - before_x) * (after_y - y) - (y - before_y) * (after_x - x)
        if turn == 0 or turn * winding < 0:
            return 0
        winding = sign(turn)
        if after_x != x and sign(after_x - x) != heading:
            heading, reversals = sign(after_x - x), reversals + 1
    return winding if reversals == 2 else 0


@kernel
def fit_convex(w: State, numbers: Reals, first: int, count: int, angle: float) -> bool:
    """Take a plainly convex polygon, in the order that `outlines.split` would give it."""
    least = _least_corner(numbers, first, count) if 3 <= count <= c.MAX_POINTS else -1
    winding = _winding(numbers, first, count, least) if least >= 0 else 0
    if winding == 0:
        return False
    w.outline_points.count = w.outline_counts.count = 0
    for index in range(count):
        point = extend(w.outline_points)
        point.x, point.y = _corner(numbers, first, count, least + count + index * winding)
    push(w.outline_counts, count)
    store_outline(w, w.probes[0], w.outline_points, w.outline_counts)
    fit_hulls(w, w.probes[0], angle)
    return True
