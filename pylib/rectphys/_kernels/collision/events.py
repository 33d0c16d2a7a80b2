"""Writes events. They are read after the tick; no user code runs inside one."""

from rectphys._kernels.base.lists import push, sort
from rectphys._kernels.base.maths import length, side_of, unit
from rectphys._kernels.broad_phase.activity import displacement
from rectphys._kernels.collision.memory import recalls, remember
from rectphys._kernels.collision.sweep import has_normal
from rectphys._kernels.collision.view import in_view, seen_traits, sees_slants, viewer
from rectphys._kernels.geometry.cells import cell_of
from rectphys._kernels.language import Body, Piece, State, extend, inline, kernel
from rectphys._state import constants as c
from rectphys._state import event_kinds

# Steps by which rounding can set two slanted faces of one surface apart.
SLANT_SLACK = 3
# Steps that an edit, such as a turn, can open between two bodies without ending their contact.
_EDIT_SLACK = 2 * c.GRID
_INDEX_BITS = 24


@inline
def id_of(w: State, slot: int) -> int:
    return 0 if slot == c.NOBODY else int(w.bodies[slot].serial) << c.SLOT_BITS | slot


@kernel
def emit(w: State, kind: int, body_id: int, other_id: int, normal_x: int, normal_y: int) -> None:
    event = extend(w.events)
    event.kind, event.tick = kind, int(w.world.tick)
    event.body, event.other, event.against = body_id, other_id, 0
    event.normal_x, event.normal_y = unit(normal_x, normal_y)
    event.cell_x = event.cell_y = event.has_cell = event.channel = event.value = 0
    event.previous = -1


@kernel
def _has_hit(w: State, slot: int, other: int, normal_x: int, normal_y: int) -> bool:
    """Whether a body has run into another, from this side, earlier in the tick."""
    move = w.moves[slot]
    index = move.last_hit if move.marks & c.ENLISTED else -1
    while index >= 0:
        event = w.events[index]
        if event.other & c.SLOT_MASK == other:
            facing = event.normal_x * normal_x + event.normal_y * normal_y
            if facing > 0.999 * length(normal_x, normal_y):
                return True
        index = event.previous
    return False


@inline
def _was_flush(
    w: State, slot: int, other: int, normal_x: int, normal_y: int, gap: int, may_have_moved: bool
) -> bool:
    """Whether a face that is now `gap` away was against the body when the tick began."""
    own_x, own_y = displacement(w, slot)
    other_x, other_y = displacement(w, other) if may_have_moved else (0, 0)
    gap -= normal_x * (own_x - other_x) + normal_y * (own_y - other_y)
    if gap == 0:
        return True
    if (w.bodies[slot].flags | w.bodies[other].flags) & c.UNSENSED:
        return abs(gap) <= _EDIT_SLACK * length(normal_x, normal_y)
    if normal_x == 0 or normal_y == 0:
        return False
    return abs(gap) < SLANT_SLACK * length(normal_x, normal_y)


@inline
def _is_tilted(body: Body) -> bool:
    return body.floor_x != 0 and body.floor_y != 0


@kernel
def _is_recalled(w: State, slot: int, other: int, normal_x: int, normal_y: int) -> bool:
    """Whether either body remembers this contact, which the first does from now on."""
    is_old = recalls(w, slot, other, normal_x, normal_y)
    is_old = is_old or recalls(w, other, slot, -normal_x, -normal_y)
    remember(w, slot, other, normal_x, normal_y)
    return is_old


@kernel
def note_hit(w: State, slot: int, piece: Piece, normal_x: int, normal_y: int, gap: int) -> None:
    """Report that a body has run into a piece, unless their contact is an old one."""
    body, other = w.bodies[slot], piece.body
    side, far_side = side_of(normal_x, normal_y), side_of(-normal_x, -normal_y)
    is_dynamic = piece.traits & c.IS_DYNAMIC != 0
    is_inexact = sees_slants(w) or _is_tilted(body) or body.met_0 != 0
    is_inexact |= is_dynamic and (_is_tilted(w.bodies[other]) or w.bodies[other].met_0 != 0)
    if is_inexact and _is_recalled(w, slot, other, normal_x, normal_y):
        return
    was_held = body.held & side or (is_dynamic and w.bodies[other].held & far_side)
    if was_held and _was_flush(w, slot, other, normal_x, normal_y, gap, True):
        return
    if is_dynamic and _has_hit(w, other, slot, -normal_x, -normal_y):
        return
    if _has_hit(w, slot, other, normal_x, normal_y):
        return
    emit(w, event_kinds.HIT, id_of(w, slot), id_of(w, other), normal_x, normal_y)
    event, move = w.events[w.events.count - 1], w.moves[slot]
    event.previous, move.last_hit = move.last_hit, w.events.count - 1
    move.marks |= c.RESTLESS
    if piece.cell >= 0:
        event.has_cell = 1
        event.cell_x, event.cell_y = cell_of(w, piece)


@inline
def shared_width(w: State, x: int, y: int, piece: Piece, along_x: bool) -> int:
    """How much of the viewer's width, or height, a piece is level with."""
    view = viewer(w)
    if along_x:
        return min(x + view.own_x1, piece.x1) - max(x + view.own_x0, piece.x0)
    return min(y + view.own_y1, piece.y1) - max(y + view.own_y0, piece.y0)


@kernel
def _note_many(w: State, slot: int, x: int, y: int) -> None:
    """Abutting static solids are one surface: name the one that takes most of the contact."""
    strike, keys = w.strike, w.keys
    along_x = abs(strike.y) >= abs(strike.x)
    keys.count = 0
    for index in range(w.contacts.count):
        contact = w.contacts[index]
        piece = in_view(w)[contact.piece]
        is_corner = contact.x2 != 0 or contact.y2 != 0
        if not has_normal(contact, strike.x, strike.y) or (
            is_corner and contact.piece != strike.piece
        ):
            continue
        if w.bodies[piece.body].kind == c.STATIC:
            push(keys, (piece.x0 if along_x else piece.y0) << _INDEX_BITS | contact.piece)
        else:
            note_hit(w, slot, piece, strike.x, strike.y, strike.gap)
    sort(keys, 0)
    best, widest, end = -1, 0, 0
    for index in range(keys.count):
        piece_index = keys[index] & ((1 << _INDEX_BITS) - 1)
        piece = in_view(w)[piece_index]
        if best >= 0 and keys[index] >> _INDEX_BITS > end:
            note_hit(w, slot, in_view(w)[best], strike.x, strike.y, strike.gap)
            best = -1
        width = shared_width(w, x, y, piece, along_x)
        far = piece.x1 if along_x else piece.y1
        end = far if best < 0 else max(end, far)
        if best < 0 or width > widest:
            best, widest = piece_index, width
    if best >= 0:
        note_hit(w, slot, in_view(w)[best], strike.x, strike.y, strike.gap)


@inline
def note_strike(w: State, slot: int, dx: int, dy: int) -> None:
    """Report the hits of the last sweep, for a body that has yet to make its move of (dx, dy)."""
    body, strike = w.bodies[slot], w.strike
    side = side_of(strike.x, strike.y)
    still = seen_traits(w) & c.IS_DYNAMIC == 0 and w.drivers.count == 0
    other = in_view(w)[strike.piece].body
    is_held, may_turn = still and body.held & side != 0, w.turners.count > 0
    if is_held and _was_flush(w, slot, other, strike.x, strike.y, strike.gap, may_turn):
        if sees_slants(w):
            remember(w, slot, other, strike.x, strike.y)
        return
    if w.contacts.count == 1:
        note_hit(w, slot, in_view(w)[strike.piece], strike.x, strike.y, strike.gap)
    else:
        _note_many(w, slot, body.x + int(dx * strike.time), body.y + int(dy * strike.time))
    body.held |= side
