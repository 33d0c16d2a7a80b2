"""Finds the way out for a body that is inside a solid."""

import math

from rectphys._kernels.base.maths import length, nearest, outward, unit
from rectphys._kernels.collision.overlap import first_overlap, overlaps_piece
from rectphys._kernels.collision.sides import keeps_sides
from rectphys._kernels.collision.sweep import travel
from rectphys._kernels.collision.view import in_view, look, own_pieces, see_groups, viewer
from rectphys._kernels.geometry.faces import list_axes
from rectphys._kernels.geometry.sat import overlaps
from rectphys._kernels.language import Piece, State, extend, kernel
from rectphys._state import constants as c

UNLIMITED = 1e18
_MAX_TRIES = 128  # of the search that also goes round corners
_MAX_GEOMETRY_TRIES = 4096  # the same for `penetration`, which no tick waits for
_MAX_STRIDES = 4096  # of a straight march through a mass of tiles
_MAX_PLACES = 4096  # tried around a crowded spot
# Which ways out a search may take.
_ANYWHERE, _REACHABLE, _OWN_SIDE, _BURIED = range(4)


@kernel
def _is_free(w: State, x: int, y: int) -> bool:
    look(w, x, y, 0, 0, 0)
    return max(abs(x), abs(y)) < c.FAR and first_overlap(w, x, y) < 0


@kernel
def _is_reachable(w: State, x: int, y: int, dx: int, dy: int) -> bool:
    """Whether the way to an offset crosses no unyielding solid."""
    groups = see_groups(w, c.UNYIELDING_SOLIDS)
    end_x, end_y, _ = travel(w, x, y, dx, dy)
    see_groups(w, groups)
    return end_x == x + dx and end_y == y + dy


@kernel
def _is_allowed(w: State, x: int, y: int, dx: int, dy: int, rule: int) -> bool:
    if rule == _REACHABLE:
        return _is_reachable(w, x, y, dx, dy)
    return rule == _ANYWHERE or keeps_sides(w, x, y, dx, dy, rule == _BURIED)


@kernel
def _offer(w: State, x: int, y: int, limit: float, face: int, other_face: int) -> None:
    """List an offset, and the faces in `faces` that it lies on."""
    distance = length(x, y) * (1 - 1e-12 * (y < 0))  # of two equal ways, take the one that leads up
    if distance > limit:
        return
    for index in range(w.exits.count):
        if w.exits[index].x == x and w.exits[index].y == y:
            return
    way = extend(w.exits)
    way.x, way.y, way.distance, way.open = x, y, distance, True
    way.face, way.other_face = face, other_face


@kernel
def _offer_corner(w: State, limit: float, first: int, second: int) -> None:
    """Offer the offset at which two faces meet, clear of slanted ones by what rounding can lose."""
    one, two = w.faces[first], w.faces[second]
    cross = one.x * two.y - one.y * two.x
    if abs(cross) < 1e-4:
        return
    one_at = one.distance + 0.75 * (one.x != 0 and one.y != 0)
    two_at = two.distance + 0.75 * (two.x != 0 and two.y != 0)
    x, y = (one_at * two.y - two_at * one.y) / cross, (two_at * one.x - one_at * two.x) / cross
    if length(x, y) < c.FAR:
        _offer(w, nearest(x), nearest(y), limit, first, second)


@kernel
def _offer_faces(
    w: State, own: Piece, x: int, y: int, piece: Piece, way: int, limit: float
) -> None:
    """The nearest free offset is on one face, straight out, or where two faces meet."""
    on, also_on = w.exits[way].face, w.exits[way].other_face
    for index in range(list_axes(w, own, x, y, piece)):
        axis, face = w.axes[index], extend(w.faces)
        face.x, face.y = unit(axis.x, axis.y)
        face.distance = -axis.gap / length(axis.x, axis.y)
        new = w.faces.count - 1
        if face.distance > 0:
            out_x, out_y = outward(face.x * face.distance), outward(face.y * face.distance)
            _offer(w, out_x, out_y, limit, new, -1)
        for old in (on, also_on):
            if old >= 0:
                _offer_corner(w, limit, new, old)


@kernel
def _search(w: State, x: int, y: int, limit: float, rule: int) -> tuple[int, int]:
    """Best first: leave one piece through each of its faces, then the next piece met."""
    w.exits.count = w.faces.count = 0
    _offer(w, 0, 0, limit, -1, -1)
    for _ in range(_MAX_TRIES if viewer(w).body >= 0 else _MAX_GEOMETRY_TRIES):
        best = -1
        for index in range(w.exits.count):
            way = w.exits[index]
            if way.open and (best < 0 or way.distance < w.exits[best].distance):
                best = index
        if best < 0:
            break
        w.exits[best].open = False
        dx, dy = w.exits[best].x, w.exits[best].y
        if _is_free(w, x + dx, y + dy):
            if _is_allowed(w, x, y, dx, dy, rule):
                return dx, dy
            continue
        inside = first_overlap(w, x + dx, y + dy)
        for own in range(own_pieces(w).count if inside >= 0 else 0):
            if overlaps(w, own_pieces(w)[own], x + dx, y + dy, in_view(w)[inside]):
                _offer_faces(w, own_pieces(w)[own], x, y, in_view(w)[inside], best, limit)
                break
    return 0, 0


@kernel
def _march(w: State, x: int, y: int, way_x: int, way_y: int, limit: float) -> int:
    """How far along an axis the first free place is, or 0 if there is none within the limit."""
    distance = 0
    for _ in range(_MAX_STRIDES):
        at_x, at_y = x + way_x * distance, y + way_y * distance
        if distance > limit or max(abs(at_x), abs(at_y)) >= c.FAR:
            break
        if _is_free(w, at_x, at_y):
            return distance
        piece, stride = in_view(w)[first_overlap(w, at_x, at_y)], 1
        for own in range(own_pieces(w).count):
            if overlaps(w, own_pieces(w)[own], at_x, at_y, piece):
                needed = c.FAR
                for index in range(list_axes(w, own_pieces(w)[own], at_x, at_y, piece)):
                    axis = w.axes[index]
                    rate = axis.x * way_x + axis.y * way_y
                    if rate > 0:
                        needed = min(needed, -(axis.gap // rate))
                stride = max(stride, needed)
        distance += stride
    return 0


@kernel
def _way(w: State, x: int, y: int, limit: float, rule: int) -> tuple[int, int]:
    dx, dy = _search(w, x, y, limit, rule)
    if dx != 0 or dy != 0 or rule == _REACHABLE:
        return dx, dy
    for way_x, way_y in ((0, -1), (-1, 0), (1, 0), (0, 1)):
        distance = _march(w, x, y, way_x, way_y, limit)
        if distance > 0 and _is_allowed(w, x, y, way_x * distance, way_y * distance, rule):
            dx, dy, limit = way_x * distance, way_y * distance, distance - 1.0
    return dx, dy


@kernel
def way_out(w: State, x: int, y: int, limit: float, may_cross: bool) -> tuple[int, int]:
    """The shortest offset that frees the viewer, or (0, 0) if none is found within the limit."""
    return _way(w, x, y, limit, _ANYWHERE if may_cross else _REACHABLE)


@kernel
def way_on_side(w: State, x: int, y: int, limit: float, is_buried: bool) -> tuple[int, int]:
    """The same, of the offsets that `keeps_sides` allows."""
    return _way(w, x, y, limit, _BURIED if is_buried else _OWN_SIDE)


@kernel
def place_in_crowd(w: State, x: int, y: int) -> tuple[int, int]:
    """A free place on rings round a spot that other dynamic bodies have taken, or (0, 0).

    Bodies of one size on one spot go on from the last one's place, so a thousand cost little.
    """
    view, work = viewer(w), w.work
    width, height = view.own_x1 - view.own_x0, view.own_y1 - view.own_y0
    same_spot = work.crowd_x == x and work.crowd_y == y and work.crowd_index > 0
    if not (same_spot and work.crowd_width == width and work.crowd_height == height):
        dx, dy = way_out(w, x, y, 2.0 * max(width, height), False)
        if dx != 0 or dy != 0:
            return dx, dy
        work.crowd_x, work.crowd_y, work.crowd_width, work.crowd_height = x, y, width, height
        work.crowd_index = work.crowd_misses = 0
    while work.crowd_misses < _MAX_PLACES:
        work.crowd_index += 1
        ring = int((math.sqrt(work.crowd_index) + 1) / 2)
        edge, along = divmod(work.crowd_index - (2 * ring - 1) ** 2, 2 * ring)
        column, row = along - ring + 1, -ring
        for _ in range(edge):
            column, row = -row, column
        dx, dy = column * width, row * height
        if _is_free(w, x + dx, y + dy) and _is_reachable(w, x, y, dx, dy):
            work.crowd_misses = 0
            return dx, dy
        work.crowd_misses += 1
    return 0, 0


@kernel
def is_inside_static(w: State, x: int, y: int) -> bool:
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        is_solid = piece.traits & (c.BLOCKS | c.IS_ONE_WAY) == c.BLOCKS
        if is_solid and w.bodies[piece.body].kind == c.STATIC and overlaps_piece(w, x, y, piece):
            return True
    return False
