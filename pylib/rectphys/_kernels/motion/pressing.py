"""Deals with bodies that are inside a solid in the middle of a tick."""

from rectphys._kernels.base.maths import length, outward, side_of, unit
from rectphys._kernels.broad_phase.activity import (
    displace,
    enlist,
    find_affected,
    keep_found,
    unsettle,
)
from rectphys._kernels.broad_phase.grid import follow
from rectphys._kernels.collision.contacts import unsettle_found
from rectphys._kernels.collision.eject import way_out
from rectphys._kernels.collision.events import note_hit
from rectphys._kernels.collision.one_way import is_solid_side
from rectphys._kernels.collision.overlap import first_overlap, overlaps_piece
from rectphys._kernels.collision.sides import core_dot, core_of
from rectphys._kernels.collision.view import (
    in_view,
    look,
    look_as,
    look_at,
    own_pieces,
    sees_slants,
)
from rectphys._kernels.geometry.faces import list_axes
from rectphys._kernels.geometry.sat import overlaps, separation
from rectphys._kernels.language import Piece, State, kernel
from rectphys._kernels.motion.heaps import shift_heap
from rectphys._kernels.motion.move import run_move_stack
from rectphys._kernels.motion.move_stack import begin_forced_shove, must_yield
from rectphys._state import constants as c

_ROUNDING = 2 * c.ADJACENT  # steps by which a shove can leave a body inside a slanted face
_FACES_TRIED = 4


@kernel
def _depth_in_crusher(w: State, slot: int) -> int:
    """Along the way that it pushes, and scaled by that normal's length. 0 if there is none."""
    body = w.bodies[slot]
    crusher, depth = body.crusher, 0
    if crusher == c.NOBODY or w.bodies[crusher].kind == c.FREE:
        return 0
    look_at(w, slot, crusher)
    look(w, body.x, body.y, 0, 0, 0)
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        for own in range(own_pieces(w).count):
            if piece.traits & c.BLOCKS and overlaps(w, own_pieces(w)[own], body.x, body.y, piece):
                for axis_index in range(list_axes(w, own_pieces(w)[own], body.x, body.y, piece)):
                    axis = w.axes[axis_index]
                    if axis.x == body.crush_x and axis.y == body.crush_y:
                        depth = max(depth, -axis.gap)
    return depth


@kernel
def press_on(w: State, slot: int) -> None:
    """Shove a crushed body again, the same way, for as long as its crusher is in it."""
    body, depth = w.bodies[slot], _depth_in_crusher(w, slot)
    if depth == 0:
        body.crusher = c.NOBODY
        return
    w.work.driving = c.SECOND_DRIVE
    begin_forced_shove(w, slot, body.crusher, body.crush_x, body.crush_y, depth)
    run_move_stack(w)
    w.work.driving = c.NOT_DRIVING


@kernel
def hold_still(w: State, slot: int) -> None:
    """Keep a body that has no way out from going deeper, since what it is in cannot stop it."""
    body, move = w.bodies[slot], w.moves[slot]
    look_as(w, slot)
    look(w, body.x, body.y, 0, 0, 0)
    core_x, core_y = core_of(w, slot)
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        is_solid = piece.traits & (c.BLOCKS | c.IS_ONE_WAY | c.IS_DYNAMIC) == c.BLOCKS
        if not is_solid or not overlaps_piece(w, body.x, body.y, piece):
            continue
        _, x, y = separation(w, core_dot(w), body.x + core_x, body.y + core_y, piece)
        unit_x, unit_y = unit(x, y)
        into = min(move.x * unit_x + move.y * unit_y, 0.0)
        move.x, move.y = move.x - into * unit_x, move.y - into * unit_y
        into = min(body.velocity_x * unit_x + body.velocity_y * unit_y, 0.0)
        body.velocity_x -= into * unit_x
        body.velocity_y -= into * unit_y
        follow(w, slot)


@kernel
def _shallowest_face(w: State, own: Piece, x: int, y: int, index: int) -> tuple[int, int, int]:
    """The normal and depth of the face to leave by. One that leads into a piece is a seam."""
    first_x = first_y = first_depth = 0
    passed = 0.0
    for attempt in range(_FACES_TRIED):
        least, normal_x, normal_y, depth = 1e300, 0, 0, 0
        for place in range(list_axes(w, own, x, y, in_view(w)[index])):
            axis = w.axes[place]
            distance = -axis.gap / length(axis.x, axis.y)
            if passed < distance < least:
                least, normal_x, normal_y, depth = distance, axis.x, axis.y, -axis.gap
        if depth == 0:
            break
        if attempt == 0:
            first_x, first_y, first_depth = normal_x, normal_y, depth
        unit_x, unit_y = unit(normal_x, normal_y)
        out_x, out_y = x + outward(unit_x * least), y + outward(unit_y * least)
        if in_view(w).count == 1 or first_overlap(w, out_x, out_y) < 0:
            return normal_x, normal_y, depth
        passed = least
    return first_x, first_y, first_depth


@kernel
def _shove_out(w: State, slot: int, pusher: int, least: float, went: float) -> None:
    body = w.bodies[slot]
    look_at(w, slot, pusher)
    look(w, body.x, body.y, 0, 0, c.ADJACENT)
    met, normal_x, normal_y, depth = -1, 0, 0, 0
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        for own in range(own_pieces(w).count if piece.traits & c.BLOCKS else 0):
            if not overlaps(w, own_pieces(w)[own], body.x, body.y, piece):
                continue
            x, y, deep = _shallowest_face(w, own_pieces(w)[own], body.x, body.y, index)
            if piece.traits & c.IS_ONE_WAY:
                was_clear = went > 0 and w.moves[slot].marks & c.IN_TURNER == 0
                if not (was_clear and is_solid_side(w, piece, x, y)):
                    continue
            if deep > least * length(x, y):
                met, normal_x, normal_y, depth, least = index, x, y, deep, deep / length(x, y)
    if met < 0:
        return
    unsettle(w, slot)
    note_hit(w, slot, in_view(w)[met], normal_x, normal_y, -depth)
    body.held |= side_of(normal_x, normal_y)
    crusher = c.NOBODY if in_view(w)[met].traits & c.IS_ONE_WAY else pusher
    begin_forced_shove(w, slot, crusher, normal_x, normal_y, depth)
    shove = w.move_stack[w.move_stack.count - 1]
    shove.reach = max(shove.reach, c.LEVERAGE * went) if went > 0 else 0.0
    shove.is_limited = went == 0


@kernel
def clear_overlaps(w: State, pusher: int, turned: float) -> None:
    """Shove out what is inside a solid whose furthest point has just turned by a small distance.

    With a distance of 0, shove only those that other shoves have sent into it.
    """
    find_affected(w, pusher, 0, 0)
    bottom = keep_found(w)
    for index in range(w.slot_stack.count - 1, bottom - 1, -1):
        slot = w.slot_stack[index]
        if not must_yield(w, slot, pusher):
            continue
        if turned > 0:
            enlist(w, slot)
            _shove_out(w, slot, pusher, 0.0, turned)
            continue
        is_suspect = w.moves[slot].marks & (c.SUSPECT | c.PINCHED) == c.SUSPECT
        if is_suspect and w.bodies[slot].flags & c.CRUSHED == 0:
            _shove_out(w, slot, pusher, _ROUNDING, 0.0)
    w.slot_stack.count = bottom
    run_move_stack(w)


@kernel
def free_suspects(w: State) -> None:
    """Undo the step or two by which rounding can leave a shoved body inside a slanted face."""
    for index in range(w.unfelt.count):
        slot = w.unfelt[index]
        if w.moves[slot].marks & (c.SUSPECT | c.PINCHED) != c.SUSPECT:
            continue
        body = w.bodies[slot]
        look_as(w, slot)
        look(w, body.x, body.y, 0, 0, 0)
        if first_overlap(w, body.x, body.y) >= 0 and sees_slants(w):
            dx, dy = way_out(w, body.x, body.y, _ROUNDING, False)
            displace(w, slot, dx, dy)
            find_affected(w, slot, -dx, -dy)
            unsettle_found(w, slot)
            depth = _depth_in_crusher(w, slot) if dx == 0 and dy == 0 else 0
            if depth > 0:
                shift_heap(w, slot, depth)
