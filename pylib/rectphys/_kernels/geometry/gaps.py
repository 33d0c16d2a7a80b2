"""The true distance between two convex shapes, whose round corners are round.

Bodies collide as polygons on the grid, which is exact. What stands in for Godot's nodes must find
the normals and the moments that Godot finds, so it measures here. `own` is placed at (x, y), and a
normal points toward it.
"""

import math

from rectphys._kernels.base.maths import cosine_sine, length, unit
from rectphys._kernels.geometry.sat import INSIDE, MISS
from rectphys._kernels.language import Core, Piece, State, extend, inline, kernel
from rectphys._state import constants as c

#: Steps. Shapes that are no deeper in each other than this only touch, so one fits its own width.
SLACK = 0.125
_MOST_TRIES = 32


@inline
def fit_core(core: Core, piece: Piece) -> None:
    core.hull, core.is_upright, core.radius = piece.hull, piece.hull < 0, 0.0
    core.cosine, core.sine = 1.0, 0.0
    core.x, core.y = (piece.x0 + piece.x1) / 2, (piece.y0 + piece.y1) / 2
    core.half_x, core.half_y = (piece.x1 - piece.x0) / 2, (piece.y1 - piece.y0) / 2
    if piece.hull >= 0:
        core.x, core.y = piece.x, piece.y


@kernel
def round_core(
    core: Core, piece: Piece, half_x: float, half_y: float, radius: float, angle: float
) -> None:
    """Make a core the rounded rectangle whose outline the piece is."""
    core.hull, core.radius = -1, min(radius, half_x, half_y)
    core.x, core.y = (piece.x0 + piece.x1) / 2, (piece.y0 + piece.y1) / 2
    core.half_x, core.half_y = half_x - core.radius, half_y - core.radius
    if angle != 0 and core.half_x + core.half_y > 0:
        core.cosine, core.sine = cosine_sine(angle)
    if core.cosine == 0:
        core.half_x, core.half_y, core.cosine, core.sine = core.half_y, core.half_x, 1.0, 0.0
    core.is_upright = core.sine == 0


@inline
def fit_body_core(w: State, core: Core, piece: Piece, slot: int) -> None:
    fit_core(core, piece)
    if piece.hull < 0:
        return
    body = w.bodies[slot]
    if body.outline == c.RECTANGLE and body.flags & c.HAS_FORM and w.forms[slot].corner_radius > 0:
        radius = w.forms[slot].corner_radius * c.GRID
        round_core(core, piece, float(body.half_x), float(body.half_y), radius, body.rotation)


@kernel
def _add_corners(w: State, core: Core, x: float, y: float) -> int:
    if core.hull >= 0:
        hull = w.hulls[core.hull]
        for index in range(hull.first, hull.first + hull.count):
            vertex, corner = w.vertices[index], extend(w.corners)
            corner.x, corner.y = x + core.x + vertex.x, y + core.y + vertex.y
            corner.normal_x, corner.normal_y = unit(vertex.normal_x, vertex.normal_y)
        return w.corners.count
    normal_x, normal_y = core.sine, -core.cosine
    for across, down in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
        corner, out_x, out_y = extend(w.corners), across * core.half_x, down * core.half_y
        corner.x = x + core.x + out_x * core.cosine - out_y * core.sine
        corner.y = y + core.y + out_x * core.sine + out_y * core.cosine
        corner.normal_x, corner.normal_y = normal_x, normal_y
        normal_x, normal_y = -normal_y, normal_x
    return w.corners.count


@inline
def _list_corners(w: State, own: Core, x: float, y: float, its: Core) -> tuple[int, int]:
    """Returns where the other's begin in `corners`, and where they end."""
    w.corners.count = 0
    middle = _add_corners(w, own, x, y)
    return middle, _add_corners(w, its, 0.0, 0.0)


@kernel
def _widest_face(w: State, first: int, last: int, others: int, end: int) -> tuple[float, int]:
    widest, best = -1e300, first
    for index in range(first, last):
        face, least = w.corners[index], 1e300
        for other in range(others, end):
            x, y = w.corners[other].x - face.x, w.corners[other].y - face.y
            least = min(least, x * face.normal_x + y * face.normal_y)
        if least > widest:
            widest, best = least, index
    return widest, best


@kernel
def _shortest_way(w: State, first: int, last: int, others: int, end: int) -> tuple[float, float]:
    """From the edges of one run of corners to the corners of another."""
    least, way_x, way_y = 1e300, 0.0, 0.0
    for index in range(first, last):
        start, stop = w.corners[index], w.corners[index + 1 if index + 1 < last else first]
        edge_x, edge_y = stop.x - start.x, stop.y - start.y
        square = max(edge_x * edge_x + edge_y * edge_y, 1e-9)
        for other in range(others, end):
            x, y = w.corners[other].x - start.x, w.corners[other].y - start.y
            share = max(0.0, min((x * edge_x + y * edge_y) / square, 1.0))
            x, y = x - share * edge_x, y - share * edge_y
            if x * x + y * y < least:
                least, way_x, way_y = x * x + y * y, x, y
    return way_x, way_y


@kernel
def _slanted_gap(w: State, own: Core, x: float, y: float, its: Core) -> tuple[float, float, float]:
    middle, end = _list_corners(w, own, x, y, its)
    gap, face = _widest_face(w, middle, end, 0, middle)
    normal_x, normal_y = w.corners[face].normal_x, w.corners[face].normal_y
    own_gap, face = _widest_face(w, 0, middle, middle, end)
    if own_gap > gap:
        gap, normal_x, normal_y = own_gap, -w.corners[face].normal_x, -w.corners[face].normal_y
    radius = own.radius + its.radius
    if gap > 0 and (radius > 0 or gap < c.GRID):  # further off, a face's gap is near enough
        way_x, way_y = _shortest_way(w, middle, end, 0, middle)
        back_x, back_y = _shortest_way(w, 0, middle, middle, end)
        if length(back_x, back_y) < length(way_x, way_y):
            way_x, way_y = -back_x, -back_y
        distance = length(way_x, way_y)
        if distance > gap + 1e-6:
            return distance - radius, way_x / distance, way_y / distance
    return gap - radius, normal_x + 0.0, normal_y + 0.0


@inline
def gap_between(w: State, own: Core, x: float, y: float, its: Core) -> tuple[float, float, float]:
    """The gap, which is negative for an overlap, and its unit normal."""
    if not (own.is_upright and its.is_upright):
        return _slanted_gap(w, own, x, y, its)
    dx, dy = x + own.x - its.x, y + own.y - its.y
    gap_x, gap_y = abs(dx) - own.half_x - its.half_x, abs(dy) - own.half_y - its.half_y
    side_x, side_y = 1.0 if dx > 0 else -1.0, 1.0 if dy > 0 else -1.0
    radius = own.radius + its.radius
    if gap_x > 0 and gap_y > 0:
        distance = math.sqrt(gap_x * gap_x + gap_y * gap_y)
        return distance - radius, side_x * gap_x / distance, side_y * gap_y / distance
    return (gap_x - radius, side_x, 0.0) if gap_x > gap_y else (gap_y - radius, 0.0, side_y)


@kernel
def time_of_contact(
    w: State, own: Core, x: float, y: float, dx: float, dy: float, its: Core
) -> tuple[float, float, float]:
    """When, from 0 to 1, a move runs into a shape, with the normal; else MISS or INSIDE.

    The gap is a convex function of time, so each of Newton's steps stops short of the contact.
    """
    time, normal_x, normal_y = 0.0, 0.0, 0.0
    for _ in range(_MOST_TRIES):
        gap, normal_x, normal_y = gap_between(w, own, x + time * dx, y + time * dy, its)
        rate = -(dx * normal_x + dy * normal_y)
        if time == 0 and gap < -SLACK:
            return INSIDE, normal_x, normal_y
        if rate <= 1e-9 or time + gap / rate > 1:
            return MISS, 0.0, 0.0
        if gap < -SLACK / 4:
            return max(time + gap / rate, 0.0), normal_x, normal_y
        time += (gap + SLACK / 2) / rate
    return time, normal_x, normal_y


@kernel
def _front_of(w: State, first: int, last: int, x: float, y: float) -> tuple[float, float, float]:
    """How far some corners reach along a direction, and the span across it of those that do."""
    reach, low, high = -1e300, 1e300, -1e300
    for index in range(first, last):
        reach = max(reach, w.corners[index].x * x + w.corners[index].y * y)
    for index in range(first, last):
        corner = w.corners[index]
        if corner.x * x + corner.y * y > reach - c.ADJACENT:
            low, high = (
                min(low, corner.x * y - corner.y * x),
                max(high, corner.x * y - corner.y * x),
            )
    return reach, low, high


@kernel
def contact_point(
    w: State, own: Core, x: float, y: float, its: Core, normal_x: float, normal_y: float
) -> tuple[float, float]:
    """On the other's surface. Where faces meet, it is the end that is on the right of a floor."""
    middle, end = _list_corners(w, own, x, y, its)
    reach, low, high = _front_of(w, middle, end, normal_x, normal_y)
    across = max(low, min(-_front_of(w, 0, middle, -normal_x, -normal_y)[2], high))
    reach += its.radius
    return reach * normal_x + across * normal_y, reach * normal_y - across * normal_x
