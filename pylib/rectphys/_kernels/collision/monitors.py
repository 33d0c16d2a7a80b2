"""The contacts that a rigid body reports. As in Godot, it is enough that either masks the other."""

from rectphys._kernels.broad_phase.activity import displacement
from rectphys._kernels.broad_phase.roles import is_monitor
from rectphys._kernels.collision.contacts import is_on_one_way
from rectphys._kernels.collision.events import SLANT_SLACK, emit, id_of
from rectphys._kernels.collision.overlap import overlaps_piece
from rectphys._kernels.collision.queries import answer
from rectphys._kernels.collision.view import in_view, look, look_as, own_pieces, see_groups
from rectphys._kernels.geometry.sat import separation
from rectphys._kernels.geometry.shapes import form_of
from rectphys._kernels.language import Piece, State, inline, kernel
from rectphys._state import constants as c
from rectphys._state import event_kinds


@kernel
def _look_round(w: State, slot: int) -> None:
    look_as(w, slot)
    see_groups(w, c.SOLIDS | c.ANY_LAYER)
    look(w, w.bodies[slot].x, w.bodies[slot].y, 0, 0, SLANT_SLACK)


@inline
def _counts(w: State, slot: int, piece: Piece) -> bool:
    other = w.bodies[piece.body]
    is_masked = other.mask & w.nodes[slot].layer != 0 and other.flags & c.ABSENT == 0
    return piece.traits & c.BLOCKS != 0 or is_masked


@kernel
def list_monitored(w: State, slot: int) -> int:
    """Answer once for each body that it is on or in, with the points of contact as `fraction`."""
    body, w.answers.count = w.bodies[slot], 0
    _look_round(w, slot)
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        for own in range(own_pieces(w).count if _counts(w, slot, piece) else 0):
            gap, x, y = separation(w, own_pieces(w)[own], body.x, body.y, piece)
            is_listed = w.answers.count > 0 and w.answers[w.answers.count - 1].body == id_of(
                w, piece.body
            )
            if gap >= SLANT_SLACK or is_listed:
                continue
            if piece.traits & c.IS_ONE_WAY == 0 or is_on_one_way(w, body.x, body.y, piece, x, y):
                answer(w, piece, float(body.x), float(body.y), x, y)
                is_flat = form_of(w, slot)[0] + form_of(w, piece.body)[0] == 0
                w.answers[w.answers.count - 1].fraction = 1 + is_flat
    return w.answers.count


@kernel
def note_overlaps(w: State, slot: int) -> None:
    """Report a hit on each solid that a monitor has come to be inside.

    One that it was put inside has a normal of zero.
    """
    body, last = w.bodies[slot], c.NOBODY
    own_x, own_y = displacement(w, slot)
    _look_round(w, slot)
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        if piece.body == last or piece.traits & c.IS_ONE_WAY or not _counts(w, slot, piece):
            continue
        its_x, its_y = displacement(w, piece.body)
        is_old = overlaps_piece(w, body.x - own_x + its_x, body.y - own_y + its_y, piece)
        is_new = body.flags & c.PLACED != 0 or not is_old
        if is_new and overlaps_piece(w, body.x, body.y, piece):
            _, x, y = separation(w, own_pieces(w)[0], body.x, body.y, piece)
            x, y = (0, 0) if body.flags & c.PLACED else (x, y)
            emit(w, event_kinds.HIT, id_of(w, slot), id_of(w, piece.body), x, y)
            last = piece.body


@kernel
def monitor_contacts(w: State) -> None:
    for index in range(w.enlisted.count):
        if is_monitor(w, w.enlisted[index]):
            note_overlaps(w, w.enlisted[index])
