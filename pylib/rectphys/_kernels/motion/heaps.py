"""The last resort before a crush: moves a body, and all that is in its way, as one.

Shoves go from body to body, and slanted bodies that lean on each other can lock them.
"""

from rectphys._kernels.base.lists import push
from rectphys._kernels.base.maths import outward
from rectphys._kernels.broad_phase.activity import (
    displace,
    find_affected,
    is_immovable,
    unsettle,
)
from rectphys._kernels.collision.contacts import unsettle_found
from rectphys._kernels.collision.one_way import is_solid_side
from rectphys._kernels.collision.view import in_view, look, look_as, own_pieces
from rectphys._kernels.geometry.sat import INSIDE, sweep_pair
from rectphys._kernels.language import Piece, State, kernel, reserve
from rectphys._state import constants as c


@kernel
def _is_in_way(w: State, slot: int, dx: int, dy: int, piece: Piece) -> bool:
    body = w.bodies[slot]
    reserve(w.contacts, 1)
    contact = w.contacts[0]
    for own in range(own_pieces(w).count):
        time = sweep_pair(w, own_pieces(w)[own], body.x, body.y, dx, dy, piece, contact)
        if time >= 1 or (time != INSIDE and contact.grazes):
            continue
        if piece.traits & c.IS_ONE_WAY == 0:
            return True
        if time != INSIDE and is_solid_side(w, piece, contact.x, contact.y):
            return True
    return False


@kernel
def _add_those_ahead(w: State, slot: int, pusher: int, dx: int, dy: int) -> bool:
    """Put the bodies in one's way on `slot_stack`, and say whether all of them can be moved."""
    look_as(w, slot)
    look(w, w.bodies[slot].x, w.bodies[slot].y, dx, dy, 0)
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        other, move = piece.body, w.moves[piece.body]
        if other == pusher or move.marks & c.IN_HEAP or not _is_in_way(w, slot, dx, dy, piece):
            continue
        is_busy = move.turn == c.MOVING or move.marks & c.SHOVING != 0
        if piece.traits & c.IS_DYNAMIC == 0 or is_busy or is_immovable(w, other):
            return False
        move.marks |= c.IN_HEAP
        push(w.slot_stack, other)
    return True


@kernel
def shift_heap(w: State, slot: int, depth: int) -> bool:
    """Take a body out of its crusher, unless something unyielding is behind. Changes the view.

    `depth` is along the crusher's normal, and scaled by that normal's length.
    """
    body, members, pusher = w.bodies[slot], w.slot_stack, w.bodies[slot].crusher
    share = depth / (body.crush_x * body.crush_x + body.crush_y * body.crush_y)
    dx, dy = outward(body.crush_x * share), outward(body.crush_y * share)
    bottom = index = members.count
    w.moves[slot].marks |= c.IN_HEAP
    push(members, slot)
    while index < members.count and _add_those_ahead(w, members[index], pusher, dx, dy):
        index += 1
    has_room = index == members.count
    for index in range(bottom, members.count):
        member = members[index]
        w.moves[member].marks &= ~c.IN_HEAP
        if has_room:
            unsettle(w, member)
            displace(w, member, dx, dy)
            find_affected(w, member, -dx, -dy)
            unsettle_found(w, member)
    members.count = bottom
    return has_room
