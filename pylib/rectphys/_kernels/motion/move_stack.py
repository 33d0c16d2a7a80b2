"""Starts moves: a body's own, a shove or a carry. `move.py` runs them."""

from rectphys._kernels.base.lists import push
from rectphys._kernels.base.maths import length, nearest, outward, unit
from rectphys._kernels.broad_phase.activity import (
    displacement,
    enlist,
    is_immovable,
    keep_found,
    unsettle,
)
from rectphys._kernels.broad_phase.grid import follow
from rectphys._kernels.broad_phase.neighbour_cache import find_adjacent
from rectphys._kernels.broad_phase.roles import is_rigid, role_of, slides
from rectphys._kernels.collision.events import SLANT_SLACK, note_strike
from rectphys._kernels.collision.overlap import first_overlap
from rectphys._kernels.collision.sweep import sweep
from rectphys._kernels.collision.view import in_view, look_at
from rectphys._kernels.control.launch import carry_of
from rectphys._kernels.geometry.sat import MISS
from rectphys._kernels.language import MoveFrame, State, extend, inline, kernel
from rectphys._kernels.motion.response import is_too_far
from rectphys._kernels.motion.rigid import exchange
from rectphys._state import constants as c
from rectphys._state import stand_ins

_JUMP = 64 * c.GRID  # a stand-in that goes further at once leaves alone what lay between


@inline
def begin(w: State, slot: int, mode: int, x: float, y: float) -> MoveFrame:
    """Put a move on the stack. Frames taken before this must be taken again."""
    frame = extend(w.move_stack)
    frame.body, frame.mode = slot, mode
    frame.x = frame.aim_x = x
    frame.y = frame.aim_y = y
    frame.went_x = frame.went_y = frame.plane_x = frame.plane_y = 0
    frame.forced = frame.grounded = frame.stalls = frame.steps = frame.lips = 0
    frame.lifts = frame.slanted = frame.ignores = frame.has_view = 0
    frame.pusher = frame.ghost = c.NOBODY
    w.work.frame_serial += 1
    frame.serial = w.work.frame_serial
    return frame


@inline
def begin_own(w: State, slot: int) -> MoveFrame:
    move = w.moves[slot]
    move.turn, move.frame = c.MOVING, w.move_stack.count
    return begin(w, slot, c.OWN, move.x, move.y)


@kernel
def _deduct_shoves(w: State, slot: int) -> None:
    """A rider that was shoved the way of its dynamic floor does not make that ground twice."""
    move, size = w.moves[slot], length(w.moves[slot].owed_x, w.moves[slot].owed_y)
    if size == 0 or w.bodies[slot].support == c.NOBODY:
        return
    own_x, own_y = displacement(w, slot)
    its_x, its_y = displacement(w, w.bodies[slot].support)
    lead = size + ((own_x - its_x) * move.owed_x + (own_y - its_y) * move.owed_y) / size
    shoved = (move.shoved_x * move.owed_x + move.shoved_y * move.owed_y) / size
    share = 1 - max(min(lead, shoved, size), 0.0) / size
    move.owed_x, move.owed_y = nearest(move.owed_x * share), nearest(move.owed_y * share)


@kernel
def begin_carry(w: State, slot: int) -> None:
    move = w.moves[slot]
    if move.marks & (c.SHOVED | c.CARRIED) == c.SHOVED:
        _deduct_shoves(w, slot)
    x, y = carry_of(w, slot, move.owed_x, move.owed_y)
    begin(w, slot, c.CARRY, x, y)
    move.marks &= ~c.OWED
    move.owed_x = move.owed_y = 0


@kernel
def begin_shove(w: State, slot: int, normal_x: int, normal_y: int, depth: int) -> MoveFrame:
    """Move a body along a normal by `depth`, which is scaled by the normal's length."""
    unsettle(w, slot)
    move = w.moves[slot]
    if move.marks & c.SHOVED == 0:
        move.shoved_x, move.shoved_y, move.allowance = 0, 0, 0.0
    move.marks |= c.SHOVED
    move.shoves += 1
    frame = begin(w, slot, c.SHOVE, 0.0, 0.0)
    frame.push_x, frame.push_y = unit(normal_x, normal_y)
    frame.normal_x, frame.normal_y, frame.depth = normal_x, normal_y, depth
    frame.is_limited = False
    frame.from_x, frame.from_y = w.bodies[slot].x, w.bodies[slot].y
    frame.reach = c.LEVERAGE * depth / length(normal_x, normal_y) + SLANT_SLACK
    return frame


@kernel
def deduct_progress(w: State, frame: MoveFrame) -> None:
    """Aim a shove as it starts. Other shoves may have moved the body while this one waited."""
    body = w.bodies[frame.body]
    frame.depth -= (body.x - frame.from_x) * frame.normal_x + (
        body.y - frame.from_y
    ) * frame.normal_y
    distance = max(frame.depth, 0) / length(frame.normal_x, frame.normal_y)
    frame.x = frame.aim_x = outward(frame.push_x * distance)
    frame.y = frame.aim_y = outward(frame.push_y * distance)
    move = w.moves[frame.body]
    move.allowance = max(move.allowance, frame.reach)
    if frame.is_limited and is_too_far(w, frame, frame.x, frame.y):
        frame.x = frame.y = 0.0


@kernel
def begin_forced_shove(w: State, slot: int, pusher: int, x: int, y: int, depth: int) -> None:
    """Start a shove that the body cannot refuse. If it falls short, the body is crushed."""
    frame = begin_shove(w, slot, x, y, depth)
    frame.forced, frame.pusher, frame.ghost = True, pusher, pusher
    move = w.moves[slot]
    move.marks |= c.SUSPECT
    # A body that was going that way anyway does not make the same ground twice.
    ahead = min(move.x * frame.push_x + move.y * frame.push_y, depth / length(x, y))
    if move.turn == c.WAITING and ahead > 0:
        move.x -= ahead * frame.push_x
        move.y -= ahead * frame.push_y
        follow(w, slot)


@inline
def must_yield(w: State, slot: int, pusher: int) -> bool:
    """Whether a dynamic body is shoved by one that it cannot stop."""
    if slot == pusher or w.bodies[slot].mask & w.nodes[pusher].layer == 0 or is_immovable(w, slot):
        return False
    is_spent = w.moves[slot].marks & c.ENLISTED and w.moves[slot].shoves >= c.MAX_SHOVES
    return w.work.follows != slot and not is_spent


@kernel
def clear_way(w: State, slot: int, dx: int, dy: int) -> None:
    """Start a shove for each body that this one, which they cannot stop, has just run into."""
    find_adjacent(w, slot, -dx, -dy, c.DYNAMICS)
    bottom = keep_found(w)
    mover, node = w.bodies[slot], w.nodes[slot]
    has_jumped = role_of(w, slot) != stand_ins.NOTHING and length(dx, dy) > _JUMP
    for index in range(w.slot_stack.count - 1, bottom - 1, -1):
        other = w.slot_stack[index]
        body = w.bodies[other]
        if not must_yield(w, other, slot):
            continue
        if node.key & c.IS_DYNAMIC and (mover.mask & body.layer or body.flags & c.SENSOR):
            continue
        enlist(w, other)
        # Sweep the body as the mover saw it: from where it was, relative to it, to where it is.
        came_x, came_y = displacement(w, other) if w.work.driving == c.FIRST_DRIVE else (0, 0)
        go_x, go_y = came_x - dx, came_y - dy
        if go_x == 0 and go_y == 0:
            continue
        look_at(w, other, slot)
        if sweep(w, body.x - go_x, body.y - go_y, go_x, go_y, 0) == MISS:
            continue
        if has_jumped and first_overlap(w, body.x, body.y) < 0:
            continue
        strike = w.strike
        strike.gap += strike.x * go_x + strike.y * go_y
        note_strike(w, other, 0, 0)
        unsettle(w, other)
        if is_rigid(w, other):
            exchange(w, other, in_view(w)[strike.piece], strike.x, strike.y)
        if strike.gap < 0:
            one_way = in_view(w)[strike.piece].traits & c.IS_ONE_WAY
            pusher = c.NOBODY if one_way else slot
            begin_forced_shove(w, other, pusher, strike.x, strike.y, -strike.gap)
            shove = w.move_stack[w.move_stack.count - 1]
            shove.reach = max(shove.reach, c.LEVERAGE * length(dx, dy))
    w.slot_stack.count = bottom


@kernel
def leave_company(w: State, slot: int, dx: int, dy: int, carries: bool) -> None:
    """Wake those that a body has moved away from, and take along those that stand on it."""
    is_weightless = w.moves[slot].gravity == 0 and not slides(w, slot)
    carries = carries or is_weightless or w.moves[slot].marks & c.AFLOAT != 0
    for index in range(find_adjacent(w, slot, -dx, -dy, c.DYNAMIC_SOLIDS)):
        other = w.found[index]
        if other == slot or is_immovable(w, other):
            continue
        unsettle(w, other)
        move = w.moves[other]
        if not carries or w.bodies[other].support != slot or move.marks & c.CARRIED:
            continue
        if is_rigid(w, other):
            continue
        move.owed_x += dx - move.lift_x
        move.owed_y += dy - move.lift_y
        move.lift_x = move.lift_y = 0
        if (move.owed_x == 0 and move.owed_y == 0) or move.shoves >= c.MAX_SHOVES:
            continue
        move.marks |= c.OWED
        # A rider with its own move still to finish makes up all that it is owed then, at once.
        if move.turn == c.DONE or w.work.driving:
            move.shoves += 1
            push(w.riders, other)
