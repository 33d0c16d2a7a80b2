"""Lists the surfaces that a body touches."""

from rectphys._kernels.base.maths import side_of, unit
from rectphys._kernels.collision.contacts import feel, is_on_one_way
from rectphys._kernels.collision.events import id_of
from rectphys._kernels.collision.queries import answer
from rectphys._kernels.collision.view import in_view, own_pieces
from rectphys._kernels.geometry.sat import TOUCHING, touch
from rectphys._kernels.language import Piece, State, kernel
from rectphys._state import constants as c


@kernel
def _point_of(
    w: State, own: Piece, x: int, y: int, piece: Piece, normal_x: int, normal_y: int
) -> tuple[int, int]:
    """The viewer's point that reaches furthest into a surface, kept within that piece's box."""
    at_x, at_y = (own.x0 + own.x1) >> 1, (own.y0 + own.y1) >> 1
    if own.hull < 0 or normal_x == 0 or normal_y == 0:
        at_x = at_x if normal_x == 0 else own.x0 if normal_x > 0 else own.x1
        at_y = at_y if normal_y == 0 else own.y0 if normal_y > 0 else own.y1
    else:
        hull, least = w.hulls[own.hull], 1e300
        for index in range(hull.first, hull.first + hull.count):
            corner = w.vertices[index]
            reach = float(corner.x) * normal_x + float(corner.y) * normal_y
            if reach < least:
                least, at_x, at_y = reach, own.x + corner.x, own.y + corner.y
    return min(max(x + at_x, piece.x0), piece.x1), min(max(y + at_y, piece.y0), piece.y1)


@kernel
def _list_piece(w: State, slot: int, piece: Piece) -> None:
    x, y, move = w.bodies[slot].x, w.bodies[slot].y, w.moves[slot]
    for index in range(own_pieces(w).count):
        own = own_pieces(w)[index]
        status, normal_x, normal_y = touch(w, own, x, y, piece)
        if status != TOUCHING or side_of(normal_x, normal_y) & w.feel.touching == 0:
            continue
        if piece.traits & c.IS_ONE_WAY and not is_on_one_way(w, x, y, piece, normal_x, normal_y):
            continue
        unit_x, unit_y = unit(normal_x, normal_y)
        is_new = True
        for earlier in range(w.answers.count):
            known = w.answers[earlier]
            same_way = known.normal_x == unit_x and known.normal_y == unit_y
            is_new &= not (same_way and known.body == id_of(w, piece.body))
        if is_new:
            at_x, at_y = _point_of(w, own, x, y, piece, normal_x, normal_y)
            answer(w, piece, float(at_x), float(at_y), normal_x, normal_y)
            upward, limit = unit_x * move.up_x + unit_y * move.up_y, w.work.floor_cosine
            role = c.ON_CEILING if upward <= -limit else c.ON_WALL
            w.answers[w.answers.count - 1].fraction = c.ON_FLOOR if upward >= limit else role


@kernel
def list_touches(w: State, slot: int) -> None:
    """Answer once for each body and normal that the viewer touches, with its floor first.

    An answer's `fraction` is ON_FLOOR, ON_WALL or ON_CEILING.
    """
    feel(w, slot)
    floor = w.feel.floor
    if floor >= 0:
        _list_piece(w, slot, in_view(w)[floor])
    for index in range(in_view(w).count):
        if index != floor and in_view(w)[index].traits & c.BLOCKS:
            _list_piece(w, slot, in_view(w)[index])
