"""On which side of each solid a body was before an edit, of its own or of theirs.

A body's core is a point well inside it. Its home is its place and shape before this tick's edits.
`origin` holds those of the viewer while it is being moved out of solids.
"""

from rectphys._kernels.base.maths import cosine_sine, length, nearest, sign, turned
from rectphys._kernels.broad_phase.grid import is_dynamic
from rectphys._kernels.collision.overlap import overlaps_piece
from rectphys._kernels.collision.view import (
    in_view,
    look,
    look_as,
    own_pieces,
    see_floor_as_solid,
)
from rectphys._kernels.geometry.faces import list_axes
from rectphys._kernels.geometry.sat import overlaps, sweep_pair
from rectphys._kernels.geometry.shapes import form_of
from rectphys._kernels.language import Piece, State, inline, kernel, reserve
from rectphys._state import constants as c

_FLOOR_SLACK = 0.25 * c.GRID


@inline
def has_home(w: State, slot: int) -> bool:
    return w.bodies[slot].flags & c.HAS_FORM != 0 and w.forms[slot].has_home != 0


@kernel
def forget_home(w: State, slot: int) -> None:
    """A body gives up its row of `forms` too, if it had that only for this."""
    form, blank = w.forms[slot], w.blank_forms
    form.has_home = False
    is_plain = form.corner_radius == 0 and form.shape_offset_x == 0 and form.shape_offset_y == 0
    is_plain &= form.one_way_direction_x == blank.one_way_direction_x
    is_plain &= form.one_way_direction_y == blank.one_way_direction_y
    if is_plain and form.angular_velocity == 0 and not form.has_turn:
        w.bodies[slot].flags &= ~c.HAS_FORM


@inline
def core_dot(w: State) -> Piece:
    """As wide as the least body, so that it cannot slip down a seam."""
    dot = w.dot
    dot.x0, dot.y0, dot.x1, dot.y1, dot.hull = -1, -1, 1, 1, -1
    return dot


@kernel
def core_of(w: State, slot: int) -> tuple[int, int]:
    """Relative to the body's position."""
    shape = w.shapes[slot]
    if w.bodies[slot].outline != c.POLYGON:
        return nearest((shape.x0 + shape.x1) / 2), nearest((shape.y0 + shape.y1) / 2)
    hull, x, y = w.hulls[shape.first_hull], 0, 0
    for index in range(hull.first, hull.first + hull.count):
        x, y = x + w.vertices[index].x, y + w.vertices[index].y
    return nearest(x / hull.count), nearest(y / hull.count)


@kernel
def depth_of(w: State, normal_x: float, normal_y: float, slot: int) -> float:
    """How far a body reaches from its core toward a floor with this unit normal."""
    shape = w.shapes[slot]
    core_x, core_y = core_of(w, slot)
    if shape.is_box:
        return abs(normal_x) * (shape.x1 - core_x) + abs(normal_y) * (shape.y1 - core_y)
    depth = 0.0
    for index in range(shape.first_hull, shape.first_hull + shape.hulls):
        hull = w.hulls[index]
        for corner in range(hull.first, hull.first + hull.count):
            vertex = w.vertices[corner]
            depth = max(depth, (core_x - vertex.x) * normal_x + (core_y - vertex.y) * normal_y)
    return depth


@inline
def _with_growth(place: int, before: int, after: int) -> int:
    if abs(place) > before:
        return place + sign(place) * (after - before)
    return max(-after, min(after, place))


@kernel
def carried_by(w: State, owner: int) -> tuple[int, int]:
    """How far the origin's core would go if it kept its place beside an edited solid."""
    origin, body, form = w.origin, w.bodies[owner], w.forms[owner]
    if not origin.is_carried or not has_home(w, owner) or is_dynamic(body):
        return 0, 0
    x, y = turned(origin.core_x - form.home_x, origin.core_y - form.home_y, -form.home_rotation)
    x, y = x - form.home_offset_x, y - form.home_offset_y
    if form.home_is_rectangle and body.outline == c.RECTANGLE:
        x = _with_growth(x, form.home_half_x, body.half_x)
        y = _with_growth(y, form.home_half_y, body.half_y)
    _, offset_x, offset_y = form_of(w, owner)
    x, y = turned(x + offset_x, y + offset_y, body.rotation)
    return body.x + x - origin.core_x, body.y + y - origin.core_y


@kernel
def _take_floor(w: State, slot: int, depth: float) -> None:
    origin, body = w.origin, w.bodies[slot]
    owner, shape = w.bodies[body.support], w.shapes[body.support]
    dx, dy = carried_by(w, body.support)
    is_new = owner.kind == c.FREE or owner.flags & c.FRESH != 0
    if is_new or max(length(dx, dy), distance_from_home(w, slot)) > 2 * origin.size:
        return
    cosine, sine = 1.0, 0.0
    if has_home(w, body.support):
        cosine, sine = cosine_sine(owner.rotation - w.forms[body.support].home_rotation)
    x, y = body.floor_x * cosine - body.floor_y * sine, body.floor_x * sine + body.floor_y * cosine
    origin.floor, origin.floor_x, origin.floor_y = body.support, x, y
    origin.floor_reach = (origin.core_x + dx) * x + (origin.core_y + dy) * y - depth + _FLOOR_SLACK
    if owner.outline != c.TILE_MAP and shape.hulls <= 1:
        origin.floor_reach = 1e300


@kernel
def take_origin(w: State, slot: int) -> None:
    origin, body, shape = w.origin, w.bodies[slot], w.shapes[slot]
    origin.own_x, origin.own_y = core_of(w, slot)
    origin.size = max(shape.x1 - shape.x0, shape.y1 - shape.y0)
    origin.floor, origin.is_carried, origin.touching = c.NOBODY, True, body.touching
    if has_home(w, slot):
        form = w.forms[slot]
        origin.core_x, origin.core_y = form.home_core_x, form.home_core_y
        depth = float(form.home_depth)
    else:
        origin.core_x, origin.core_y = body.x + origin.own_x, body.y + origin.own_y
        depth = depth_of(w, body.floor_x, body.floor_y, slot)
    if body.support != c.NOBODY and body.touching & c.ON_FLOOR:
        _take_floor(w, slot, depth)


@inline
def distance_from_home(w: State, slot: int) -> float:
    origin, body = w.origin, w.bodies[slot]
    return length(body.x + origin.own_x - origin.core_x, body.y + origin.own_y - origin.core_y)


@kernel
def look_from_origin(w: State, slot: int) -> None:
    """See as a body, for which the one-way floor that it stood on is solid."""
    origin = w.origin
    look_as(w, slot)
    origin.own_x, origin.own_y = core_of(w, slot)
    if origin.floor != c.NOBODY:
        see_floor_as_solid(w, origin.floor, origin.floor_x, origin.floor_y, origin.floor_reach)


@kernel
def holds_core(w: State, x: int, y: int, owner: int) -> bool:
    """Whether a solid in view, of one owner or of any for NOBODY, holds the viewer's core."""
    x, y = x + w.origin.own_x, y + w.origin.own_y
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        is_solid = piece.traits & (c.BLOCKS | c.IS_ONE_WAY) == c.BLOCKS
        is_meant = owner == c.NOBODY or piece.body == owner
        if is_solid and is_meant and overlaps(w, core_dot(w), x, y, piece):
            return True
    return False


@kernel
def _stays_outside(w: State, own: Piece, x: int, y: int, dx: int, dy: int, piece: Piece) -> int:
    """1 if some face has a piece outside it both before and after a move; -1 if none before."""
    verdict = -1
    for index in range(list_axes(w, own, x, y, piece)):
        axis = w.axes[index]
        if axis.gap >= 0:
            verdict = max(verdict, int(axis.gap + axis.x * dx + axis.y * dy >= 0))
    return verdict


@kernel
def _is_same_side(w: State, core_x: int, core_y: int, piece: Piece) -> bool:
    """Whether the viewer, with its core here, is on the side of a piece where it was at home."""
    origin = w.origin
    shift_x, shift_y = carried_by(w, piece.body)
    x, y = origin.core_x + shift_x, origin.core_y + shift_y
    dx, dy, verdict = core_x - x, core_y - y, -1
    if own_pieces(w).count == 1:
        verdict = _stays_outside(
            w, own_pieces(w)[0], x - origin.own_x, y - origin.own_y, dx, dy, piece
        )
    if verdict < 0:
        verdict = _stays_outside(w, core_dot(w), x, y, dx, dy, piece)
    return verdict != 0


@kernel
def _core_passes(w: State, x: int, y: int, to_x: int, to_y: int, piece: Piece) -> bool:
    reserve(w.contacts, 1)
    time = sweep_pair(w, core_dot(w), x, y, to_x - x, to_y - y, piece, w.contacts[0])
    return time >= 1 or (time >= 0 and w.contacts[0].grazes != 0)


@kernel
def keeps_sides(w: State, x: int, y: int, dx: int, dy: int, is_buried: bool) -> bool:
    """Whether a way out leaves the viewer on its side of each solid.

    A buried body may pass what was edited and what buries it, but not on a side that it touched.
    """
    origin = w.origin
    if is_buried:
        across = c.RIGHT if dx > 0 else c.LEFT
        if origin.touching & (across if abs(dx) > abs(dy) else c.BOTTOM if dy > 0 else c.TOP):
            return False
    look(w, x, y, dx, dy, 0)
    core_x, core_y = x + origin.own_x, y + origin.own_y
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        if piece.traits & (c.BLOCKS | c.IS_ONE_WAY) != c.BLOCKS:
            continue
        is_inside = overlaps_piece(w, x, y, piece)
        if is_inside and _is_same_side(w, core_x + dx, core_y + dy, piece):
            continue
        if not is_inside and (
            _core_passes(w, core_x, core_y, core_x + dx, core_y + dy, piece)
            or _core_passes(w, origin.core_x, origin.core_y, core_x + dx, core_y + dy, piece)
        ):
            continue
        is_edited = w.bodies[piece.body].flags & c.UNSENSED != 0
        if not is_buried or not (is_edited or holds_core(w, x, y, piece.body)):
            return False
    return True
