"""Where a body went in this tick, by its trail."""

from rectphys._kernels.base.maths import length, nearest
from rectphys._kernels.broad_phase.activity import displacement
from rectphys._kernels.collision.view import own_pieces
from rectphys._kernels.geometry.sat import MISS, sweep_pair
from rectphys._kernels.language import Piece, State, inline, kernel, reserve
from rectphys._state import constants as c


@inline
def _last_point(w: State, slot: int) -> int:
    return w.moves[slot].trail if w.moves[slot].marks & c.ENLISTED else -1


@kernel
def swept_box(w: State, slot: int) -> tuple[int, int, int, int]:
    """The box round all that a body could have touched."""
    body, node = w.bodies[slot], w.nodes[slot]
    x0 = y0 = x1 = y1 = 0
    index = _last_point(w, slot)
    while index >= 0:
        point = w.trail[index]
        x, y, index = point.x - body.x, point.y - body.y, point.previous
        x0, y0, x1, y1 = min(x0, x), min(y0, y), max(x1, x), max(y1, y)
    low_x, low_y = node.x0 + x0 - c.ADJACENT, node.y0 + y0 - c.ADJACENT
    return low_x, low_y, node.x1 + x1 + c.ADJACENT, node.y1 + y1 + c.ADJACENT


@kernel
def _path_length(w: State, slot: int) -> float:
    x, y, index, total = int(w.bodies[slot].x), int(w.bodies[slot].y), _last_point(w, slot), 0.0
    while index >= 0:
        point = w.trail[index]
        total += 0.0 if point.is_teleport else length(point.x - x, point.y - y)
        x, y, index = point.x, point.y, point.previous
    return total


@kernel
def first_entry(w: State, slot: int, piece: Piece) -> tuple[float, int, int, int, int]:
    """When in the tick the viewer first entered a piece, from 0 to 1; else 2.

    With it come the viewer's position then, as if the piece had always been where it is now, and
    the normal of the face. That is (0, 0) if the viewer began inside.
    """
    body, total, index = w.bodies[slot], _path_length(w, slot), _last_point(w, slot)
    its_x, its_y = displacement(w, piece.body)
    reserve(w.contacts, 1)
    contact = w.contacts[0]
    last_x, last_y = int(body.x), int(body.y)
    to_x, to_y, late, behind = last_x, last_y, 1.0, 0.0
    first, at_x, at_y, normal_x, normal_y = 2.0, last_x, last_y, 0, 0
    while late > 0:  # backward, a leg at a time
        early, is_teleport = 0.0, False
        if index >= 0:
            point = w.trail[index]
            is_teleport = point.is_teleport != 0
            behind += 0.0 if is_teleport else length(point.x - last_x, point.y - last_y)
            last_x, last_y, index = point.x, point.y, point.previous
            early = 1 - behind / total if index >= 0 and total > 0 else 0.0
        x, y = last_x + nearest(its_x * (1 - early)), last_y + nearest(its_y * (1 - early))
        for own in range(0 if is_teleport else own_pieces(w).count):
            time = sweep_pair(w, own_pieces(w)[own], x, y, to_x - x, to_y - y, piece, contact)
            if time == MISS or time >= 1 or (time >= 0 and contact.grazes):
                continue
            share = max(time, 0.0)
            if early + share * (late - early) <= first:
                first = early + share * (late - early)
                at_x, at_y = x + nearest(share * (to_x - x)), y + nearest(share * (to_y - y))
                normal_x, normal_y = (contact.x, contact.y) if time >= 0 else (0, 0)
        to_x, to_y, late = x, y, early
    return first, at_x, at_y, normal_x, normal_y
