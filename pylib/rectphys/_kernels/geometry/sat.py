"""The narrow phase: two convex pieces, by the separating axis theorem, in whole numbers.

`own` is a piece of the viewer, placed at (x, y). Normals point from `other` toward it.
Two boxes skip the list of axes.
"""

from rectphys._kernels.base.maths import length, side_of
from rectphys._kernels.geometry.faces import (
    kept_pair,
    list_axes,
    list_near_axes,
    list_sifted,
    lowest_face,
    sift,
    sift_ends,
)
from rectphys._kernels.language import Contact, Piece, State, inline, kernel

APART, CORNER, TOUCHING, OVERLAPPING = range(4)
MISS = 2.0  # a time after the end of any move
INSIDE = -1.0  # the time of a sweep that starts overlapping


@inline
def box_gaps(own: Piece, x: int, y: int, other: Piece) -> tuple[int, int]:
    """The gaps between the bounding boxes along x and y; negative where they overlap."""
    gap_x = max(other.x0 - own.x1 - x, x + own.x0 - other.x1)
    return gap_x, max(other.y0 - own.y1 - y, y + own.y0 - other.y1)


@kernel
def _shapes_overlap(w: State, own: Piece, x: int, y: int, other: Piece) -> bool:
    index = kept_pair(w, own, other)
    if index < 0:
        widest = -1
        for place in range(list_axes(w, own, x, y, other)):
            widest = max(widest, w.axes[place].gap)
        return widest < 0
    pair, x, y = w.outline_pairs[index], x + own.x0 - other.x0, y + own.y0 - other.y0
    bits = sift(w, pair, x, y, 0.0)
    while bits and lowest_face(w, pair, bits, x, y)[2] < 0:
        bits &= bits - 1
    return bits == 0


@inline
def overlaps(w: State, own: Piece, x: int, y: int, other: Piece) -> bool:
    gap_x, gap_y = box_gaps(own, x, y, other)
    if max(gap_x, gap_y) >= 0:
        return False
    return (own.hull < 0 and other.hull < 0) or _shapes_overlap(w, own, x, y, other)


@kernel
def _shapes_touch(w: State, own: Piece, x: int, y: int, other: Piece) -> tuple[int, int, int]:
    status, normal_x, normal_y, flattest = OVERLAPPING, 0, 0, -1.0
    for index in range(list_near_axes(w, own, x, y, other, 0.0)):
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


@inline
def _list_axes_on_way(w: State, own: Piece, x: int, y: int, dx: int, dy: int, other: Piece) -> int:
    """List at least the faces that a move does not stay behind. -1 means that it misses."""
    index = kept_pair(w, own, other)
    if index < 0:
        return list_axes(w, own, x, y, other)
    pair, x, y = w.outline_pairs[index], x + own.x0 - other.x0, y + own.y0 - other.y0
    first, last = sift_ends(w, pair, x, y, dx, dy)
    if first & last:
        normal_x, normal_y, gap = lowest_face(w, pair, first & last, x, y)
        if (gap >= 0) & (gap + normal_x * dx + normal_y * dy > 0):
            return -1
    return list_sifted(w, pair, first | last, x, y)


@kernel
def _sweep_shapes(
    w: State, own: Piece, x: int, y: int, dx: int, dy: int, other: Piece, contact: Contact
) -> float:
    enter, leave, ends_inside = INSIDE, MISS, True
    count = _list_axes_on_way(w, own, x, y, dx, dy, other)
    if count < 0:
        return MISS
    for index in range(count):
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
    gap_x = max(other.x0 - own.x1 - x - max(dx, 0), x + min(dx, 0) + own.x0 - other.x1)
    gap_y = max(other.y0 - own.y1 - y - max(dy, 0), y + min(dy, 0) + own.y0 - other.y1)
    if max(gap_x, gap_y) > 0:
        return MISS
    return _sweep_shapes(w, own, x, y, dx, dy, other, contact)


@kernel
def separation(w: State, own: Piece, x: int, y: int, other: Piece) -> tuple[float, int, int]:
    """The widest gap in steps, which is negative for an overlap, and its normal."""
    widest, normal_x, normal_y = _widest_gap(w, list_near_axes(w, own, x, y, other, 0.0))
    if widest < 0:
        return _widest_gap(w, list_axes(w, own, x, y, other))
    return widest, normal_x, normal_y


@inline
def _widest_gap(w: State, axes: int) -> tuple[float, int, int]:
    widest, normal_x, normal_y = -1e300, 0, 0
    for index in range(axes):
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
