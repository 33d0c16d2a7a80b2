"""The narrow phase: two convex pieces, by the separating axis theorem, in whole numbers.

`own` is a piece of the viewer, placed at (x, y). Normals point from `other` toward it.
Two boxes skip the list of axes.
"""

from rectphys._kernels.base.maths import length, side_of
from rectphys._kernels.language import Contact, Piece, State, extend, inline, kernel

APART, CORNER, TOUCHING, OVERLAPPING = range(4)
MISS = 2.0  # a time after the end of any move
INSIDE = -1.0  # the time of a sweep that starts overlapping


@inline
def _add_axis(w: State, x: int, y: int, gap: int) -> None:
    axis = extend(w.axes)
    axis.x, axis.y, axis.gap = x, y, gap


@kernel
def _add_faces(w: State, owner: Piece, seen: Piece, x: int, y: int, direction: int) -> None:
    """The faces of `owner`, against `seen` moved by (x, y) relative to it."""
    hull = w.hulls[owner.hull]
    x -= owner.x
    y -= owner.y
    for index in range(hull.first, hull.first + hull.count):
        face = w.vertices[index]
        normal_x, normal_y = int(face.normal_x), int(face.normal_y)
        if seen.hull < 0:
            nearest = normal_x * (x + (seen.x0 if normal_x > 0 else seen.x1))
            nearest += normal_y * (y + (seen.y0 if normal_y > 0 else seen.y1))
        else:
            corners = w.hulls[seen.hull]
            nearest = 1 << 62
            for corner in range(corners.first, corners.first + corners.count):
                vertex = w.vertices[corner]
                nearest = min(nearest, normal_x * vertex.x + normal_y * vertex.y)
            nearest += normal_x * (x + seen.x) + normal_y * (y + seen.y)
        if normal_x != 0 or normal_y != 0:
            _add_axis(w, direction * normal_x, direction * normal_y, nearest - face.reach)


@kernel
def list_axes(w: State, own: Piece, x: int, y: int, other: Piece) -> int:
    """Fill `axes`. The pieces overlap if, and only if, every gap is negative."""
    w.axes.count = 0
    if other.hull >= 0:
        _add_faces(w, other, own, x, y, 1)
    if own.hull >= 0:
        _add_faces(w, own, other, -x, -y, -1)
    if own.hull < 0 or other.hull < 0 or w.axes.count < 6:
        _add_axis(w, 0, -1, other.y0 - own.y1 - y)
        _add_axis(w, 0, 1, y + own.y0 - other.y1)
        _add_axis(w, -1, 0, other.x0 - own.x1 - x)
        _add_axis(w, 1, 0, x + own.x0 - other.x1)
    return w.axes.count


@inline
def box_gaps(own: Piece, x: int, y: int, other: Piece) -> tuple[int, int]:
    """The gaps between the bounding boxes along x and y; negative where they overlap."""
    gap_x = max(other.x0 - own.x1 - x, x + own.x0 - other.x1)
    return gap_x, max(other.y0 - own.y1 - y, y + own.y0 - other.y1)


@kernel
def _shapes_overlap(w: State, own: Piece, x: int, y: int, other: Piece) -> bool:
    widest = -1
    for index in range(list_axes(w, own, x, y, other)):
        widest = max(widest, w.axes[index].gap)
    return widest < 0


@inline
def overlaps(w: State, own: Piece, x: int, y: int, other: Piece) -> bool:
    gap_x, gap_y = box_gaps(own, x, y, other)
    if gap_x >= 0 or gap_y >= 0:
        return False
    return (own.hull < 0 and other.hull < 0) or _shapes_overlap(w, own, x, y, other)


@kernel
def _shapes_touch(w: State, own: Piece, x: int, y: int, other: Piece) -> tuple[int, int, int]:
    status, normal_x, normal_y, flattest = OVERLAPPING, 0, 0, -1.0
    for index in range(list_axes(w, own, x, y, other)):
        axis = w.axes[index]
        if axis.gap < 0:
            continue
        size = length(axis.x, axis.y)
        if axis.gap >= size:
            return APART, 0, 0
        # Vertex to vertex counts only if every face there agrees on the side, as at a ramp's crest.
        if status == OVERLAPPING:
            status = TOUCHING
        elif side_of(axis.x, axis.y) != side_of(normal_x, normal_y):
            status = CORNER
        flatness = max(abs(axis.x), abs(axis.y)) / size
        if flatness > flattest:
            normal_x, normal_y, flattest = axis.x, axis.y, flatness
    return status, normal_x, normal_y


@inline
def touch(w: State, own: Piece, x: int, y: int, other: Piece) -> tuple[int, int, int]:
    """How two pieces stand to each other, and the normal if they are TOUCHING."""
    gap_x, gap_y = box_gaps(own, x, y, other)
    if own.hull >= 0 or other.hull >= 0:
        return (APART, 0, 0) if max(gap_x, gap_y) > 1 else _shapes_touch(w, own, x, y, other)
    if gap_x > 0 or gap_y > 0:
        return APART, 0, 0
    if gap_x == 0:
        return (CORNER, 0, 0) if gap_y == 0 else (TOUCHING, 1 if x + own.x0 == other.x1 else -1, 0)
    if gap_y == 0:
        return TOUCHING, 0, 1 if y + own.y0 == other.y1 else -1
    return OVERLAPPING, 0, 0


@inline
def _sweep_boxes(
    own: Piece, x: int, y: int, dx: int, dy: int, other: Piece, contact: Contact
) -> float:
    # Per axis: the gap ahead, and the distance after which the boxes have passed each other.
    left, right = other.x0 - own.x1 - x, x + own.x0 - other.x1
    above, below = other.y0 - own.y1 - y, y + own.y0 - other.y1
    gap_x, past_x = (left, -right) if dx >= 0 else (right, -left)
    gap_y, past_y = (above, -below) if dy >= 0 else (below, -above)
    run_x, run_y = abs(dx), abs(dy)
    if (gap_x > run_x) | (gap_y > run_y) | (past_x <= 0) | (past_y <= 0):
        return MISS
    if ((gap_x == 0) & (dx == 0)) | ((gap_y == 0) & (dy == 0)):
        return MISS
    if gap_x < 0 and gap_y < 0:
        return INSIDE
    # Times are compared as cross products, so that a tie is exact.
    lead = 1 if gap_y < 0 else -1 if gap_x < 0 else gap_x * run_y - gap_y * run_x
    overshoot = gap_x * run_y - past_y * run_x if lead > 0 else gap_y * run_x - past_x * run_y
    if overshoot > 0:
        return MISS
    contact.grazes = overshoot == 0
    contact.x2 = contact.y2 = 0
    if lead > 0:
        contact.x, contact.y, contact.gap = -1 if dx > 0 else 1, 0, gap_x
        return gap_x / run_x
    contact.x, contact.y, contact.gap = 0, -1 if dy > 0 else 1, gap_y
    if lead == 0:
        contact.x2, contact.gap2 = -1 if dx > 0 else 1, gap_x
    return gap_y / run_y


@kernel
def _sweep_shapes(
    w: State, own: Piece, x: int, y: int, dx: int, dy: int, other: Piece, contact: Contact
) -> float:
    enter, leave, ends_inside = INSIDE, MISS, True
    for index in range(list_axes(w, own, x, y, other)):
        axis = w.axes[index]
        rate = axis.x * dx + axis.y * dy
        ends_inside &= axis.gap + rate < 0
        if axis.gap < 0:
            if rate > 0:
                leave = min(leave, -axis.gap / rate)
            continue
        if rate >= 0 or axis.gap + rate > 0:
            return MISS
        time = axis.gap / -rate
        if time > enter:
            enter = time
            contact.x, contact.y, contact.gap = axis.x, axis.y, axis.gap
            contact.x2 = contact.y2 = 0
        elif time == enter and (axis.x != contact.x or axis.y != contact.y):
            contact.x2, contact.y2, contact.gap2 = axis.x, axis.y, axis.gap
    contact.grazes = enter == leave and not ends_inside
    return MISS if enter > leave and not ends_inside else enter


@inline
def sweep_pair(
    w: State, own: Piece, x: int, y: int, dx: int, dy: int, other: Piece, contact: Contact
) -> float:
    """When, from 0 to 1, a move first brings two pieces into contact; else MISS or INSIDE."""
    if own.hull < 0 and other.hull < 0:
        return _sweep_boxes(own, x, y, dx, dy, other, contact)
    if other.x0 > x + own.x1 + max(dx, 0) or other.x1 < x + own.x0 + min(dx, 0):
        return MISS
    if other.y0 > y + own.y1 + max(dy, 0) or other.y1 < y + own.y0 + min(dy, 0):
        return MISS
    return _sweep_shapes(w, own, x, y, dx, dy, other, contact)


@kernel
def separation(w: State, own: Piece, x: int, y: int, other: Piece) -> tuple[float, int, int]:
    """The widest gap in steps, which is negative for an overlap, and its normal."""
    widest, normal_x, normal_y = -1e300, 0, 0
    for index in range(list_axes(w, own, x, y, other)):
        axis = w.axes[index]
        gap = axis.gap / length(axis.x, axis.y)
        if gap > widest:
            widest, normal_x, normal_y = gap, axis.x, axis.y
    return widest, normal_x, normal_y


@kernel
def furthest(w: State, piece: Piece, way_x: float, way_y: float) -> tuple[int, int]:
    """The corner of a piece that is furthest along a direction."""
    if piece.hull < 0:
        return piece.x1 if way_x > 0 else piece.x0, piece.y1 if way_y > 0 else piece.y0
    hull, most, x, y = w.hulls[piece.hull], -1e300, 0, 0
    for index in range(hull.first, hull.first + hull.count):
        vertex = w.vertices[index]
        if vertex.x * way_x + vertex.y * way_y > most:
            most, x, y = vertex.x * way_x + vertex.y * way_y, int(vertex.x), int(vertex.y)
    return piece.x + x, piece.y + y


@kernel
def has_face(w: State, piece: Piece, normal_x: int, normal_y: int) -> bool:
    if piece.hull < 0:
        return normal_x == 0 or normal_y == 0
    hull, found = w.hulls[piece.hull], False
    for index in range(hull.first, hull.first + hull.count):
        found |= w.vertices[index].normal_x == normal_x and w.vertices[index].normal_y == normal_y
    return found
