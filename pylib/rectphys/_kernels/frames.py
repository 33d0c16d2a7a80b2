"""Starts moves: a body's own, a shove or a carry. `move.py` runs them."""

from .._state import constants as c
from .activity import displacement, enlist, is_frozen, keep_found, unsettle
from .compiler import Frame, State, inline, kernel
from .events import note_strike
from .lists import push
from .maths import length, outward, unit
from .sat import MISS
from .search import find_adjacent
from .sweep import sweep
from .tables import extend
from .view import look_at


@inline
def begin(w: State, slot: int, mode: int, x: float, y: float) -> Frame:
    """Put a move on the stack. Frames taken before this must be taken again."""
    frame = extend(w.frames)
    frame.body, frame.mode = slot, mode
    frame.x = frame.aim_x = x
    frame.y = frame.aim_y = y
    frame.went_x = frame.went_y = frame.plane_x = frame.plane_y = 0
    frame.forced = frame.grounded = frame.stalls = frame.steps = 0
    frame.lifts = frame.slanted = frame.ignores = 0
    frame.pusher = frame.ghost = w.sight.body = c.NOBODY
    w.work.frame_serial += 1
    frame.serial = w.work.frame_serial
    return frame


@inline
def begin_own(w: State, slot: int) -> None:
    move = w.moves[slot]
    move.turn, move.frame = c.MOVING, w.frames.count
    begin(w, slot, c.OWN, move.x, move.y)


@kernel
def begin_carry(w: State, slot: int) -> None:
    move = w.moves[slot]
    begin(w, slot, c.CARRY, move.owed_x, move.owed_y)
    move.marks &= ~c.OWED
    move.owed_x = move.owed_y = 0


@kernel
def begin_shove(w: State, slot: int, normal_x: int, normal_y: int, depth: int) -> Frame:
    """Move a body along a normal by `depth`, which is scaled by the normal's length."""
    unsettle(w, slot)
    w.moves[slot].shoves += 1
    unit_x, unit_y = unit(normal_x, normal_y)
    distance = depth / length(normal_x, normal_y)
    frame = begin(w, slot, c.SHOVE, outward(unit_x * distance), outward(unit_y * distance))
    frame.push_x, frame.push_y = unit_x, unit_y
    frame.normal_x, frame.normal_y, frame.depth = normal_x, normal_y, depth
    return frame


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


@kernel
def clear_way(w: State, slot: int, dx: int, dy: int) -> None:
    """Start a shove for each body that this one, which they cannot stop, has just run into."""
    find_adjacent(w, slot, -dx, -dy, c.DYNAMICS)
    bottom = keep_found(w)
    mover, node = w.bodies[slot], w.nodes[slot]
    for index in range(w.chores.count - 1, bottom - 1, -1):
        other = w.chores[index]
        body = w.bodies[other]
        if other == slot or body.mask & node.layer == 0 or is_frozen(w, other):
            continue
        if node.key & c.IS_DYNAMIC and (mover.mask & body.layer or body.flags & c.SENSOR):
            continue
        if w.work.follows == other or w.moves[other].shoves >= c.MAX_SHOVES:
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
        strike = w.strike
        strike.gap += strike.x * go_x + strike.y * go_y
        note_strike(w, other, 0, 0)
        unsettle(w, other)
        if strike.gap < 0:
            one_way = w.pieces[strike.piece].traits & c.IS_ONE_WAY
            pusher = c.NOBODY if one_way else slot
            begin_forced_shove(w, other, pusher, strike.x, strike.y, -strike.gap)
    w.chores.count = bottom
    w.sight.body = c.NOBODY


@kernel
def leave_company(w: State, frame: Frame) -> None:
    """Wake those that a body has moved away from, and take along those that stand on it."""
    slot, dx, dy = frame.body, frame.went_x, frame.went_y
    body = w.bodies[slot]
    carries = frame.mode != c.OWN or (frame.grounded and body.touching & c.ON_FLOOR != 0)
    for index in range(find_adjacent(w, slot, -dx, -dy, c.LOOSE)):
        other = w.found[index]
        if other == slot or is_frozen(w, other):
            continue
        unsettle(w, other)
        move = w.moves[other]
        if not carries or w.bodies[other].support != slot or move.marks & c.CARRIED:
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
