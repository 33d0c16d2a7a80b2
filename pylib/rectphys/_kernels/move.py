"""Moves dynamic bodies: sweep, stop at the first contact, slide with what is left.

A body that would run into another lets that one move first, or shoves it, and then sweeps again.
So rows and stacks move as one whatever their order. Such waits nest to any depth on `frames`.
"""

from .._state import constants as c
from .activity import displace, is_frozen
from .assists import advance, assist, may_assist, stay_on_floor
from .compiler import Frame, State, inline, kernel
from .contacts import feel_if_alone
from .events import note_strike
from .frames import begin_carry, begin_own, begin_shove, clear_way, leave_company
from .gravity import is_floor, weigh
from .maths import clamp, length, nearest, side_of, unit
from .response import NOISE, respond
from .sat import MISS, sweep_pair
from .search import prefetch_around
from .sweep import STRETCH, has_normal, stop_at, sweep
from .tables import reserve
from .view import look, look_as

_MAX_STEPS = 256  # surfaces that one move may meet; what is left after that is dropped
_MANY = 20_000  # bodies: more than the processor's caches hold
_AHEAD = 3  # turns: about as long as a load from memory takes


@inline
def _whole_move(w: State, frame: Frame) -> tuple[int, int]:
    """What is left of a move, on the grid. Along a slant it ends touching the slant."""
    dx, dy = nearest(frame.x), nearest(frame.y)
    normal_x, normal_y = frame.plane_x, frame.plane_y
    if normal_x == 0 or normal_y == 0 or (dx == 0 and dy == 0):
        return dx, dy
    if _slides_along_x(w, frame):
        return dx, -((frame.gap + normal_x * dx) // abs(normal_y)) * (1 if normal_y > 0 else -1)
    return -((frame.gap + normal_y * dy) // abs(normal_x)) * (1 if normal_x > 0 else -1), dy


@inline
def _slides_along_x(w: State, frame: Frame) -> bool:
    move = w.moves[frame.body]
    if frame.grounded:
        return abs(move.up_y) >= abs(move.up_x)
    return abs(frame.plane_y) >= abs(frame.plane_x)


@kernel
def _meet_halfway(w: State, frame: Frame, dx: int, dy: int, time: float) -> bool:
    """If a waiting body is coming head on, go as far as the meeting and let that one move."""
    body = w.bodies[frame.body]
    reserve(w.contacts, w.contacts.count + 1)
    contact = w.contacts[w.contacts.count]
    first, met = min(time, 1.0) + NOISE, c.NOBODY
    for index in range(w.pieces.count):
        piece = w.pieces[index]
        if piece.traits & (c.IS_DYNAMIC | c.BLOCKS | c.IS_ONE_WAY) != c.IS_DYNAMIC | c.BLOCKS:
            continue
        move = w.moves[piece.body]
        if move.turn != c.WAITING:
            continue
        its_x, its_y = nearest(move.x), nearest(move.y)
        for own in range(w.own.count):
            when = sweep_pair(w, w.own[own], body.x, body.y, dx - its_x, dy - its_y, piece, contact)
            if 0 < when < first and not contact.grazes:
                its_way = its_x * contact.x + its_y * contact.y
                if its_way > 0 and dx * contact.x + dy * contact.y < 0:
                    first, met = when, piece.body
    if met == c.NOBODY:
        return False
    w.strike.x = w.strike.y = w.strike.gap = 0
    go_x, go_y = stop_at(w, body.x, body.y, dx, dy, min(first, time), dx, dy)
    _go(w, frame, go_x, go_y)
    begin_own(w, met)
    return True


@inline
def _go(w: State, frame: Frame, dx: int, dy: int) -> None:
    advance(w, frame, dx, dy)
    frame.x -= dx
    frame.y -= dy
    frame.gap += frame.plane_x * dx + frame.plane_y * dy


@kernel
def _is_rider(w: State, frame: Frame, other: int) -> bool:
    """Whether the struck body stands on the mover, and the mover is not jumping into it."""
    body = w.bodies[other]
    on_top = body.floor_x * w.strike.x + body.floor_y * w.strike.y < 0
    unit_x, unit_y = unit(w.strike.x, w.strike.y)
    on_top &= abs(body.floor_x * unit_y - body.floor_y * unit_x) < NOISE
    return on_top and (frame.mode != c.OWN or frame.grounded != 0)


@kernel
def _may_shove(w: State, frame: Frame, other: int) -> bool:
    strike, move, body = w.strike, w.moves[other], w.bodies[other]
    if is_frozen(w, other):
        return False
    if move.marks & c.ENLISTED:
        if move.marks & c.SHOVING or move.tried_by == frame.serial or move.shoves >= c.MAX_SHOVES:
            return False
        if move.stuck & side_of(strike.x, strike.y) and not frame.forced:
            return False
    if frame.forced or _is_rider(w, frame, other):
        return True
    unit_x, unit_y = unit(strike.x, strike.y)
    if body.flags & c.PUSHABLE == 0 or is_floor(w, frame.body, unit_x, unit_y):
        return False
    # Two pushable bodies that meet head on stop each other.
    head_on = move.turn == c.MOVING and body.velocity_x * unit_x + body.velocity_y * unit_y > 0
    return not (head_on and w.bodies[frame.body].flags & c.PUSHABLE)


@kernel
def _give_way(w: State, frame: Frame, dx: int, dy: int) -> bool:
    """Start a move for a dynamic body in the way, if it has one to make or can be shoved."""
    strike = w.strike
    shoved, walled = c.NOBODY, False
    for index in range(w.contacts.count):
        contact = w.contacts[index]
        piece = w.pieces[contact.piece]
        other = piece.body
        if not has_normal(contact, strike.x, strike.y):
            continue
        if piece.traits & c.IS_DYNAMIC == 0:
            walled |= contact.x2 == 0 and contact.y2 == 0  # a corner may be the foot of a ramp
        elif w.moves[other].marks & (c.OWED | c.SHOVING) == c.OWED:
            begin_carry(w, other)
            return True
        elif w.moves[other].turn == c.WAITING and not w.work.driving and not frame.forced:
            begin_own(w, other)
            return True
        elif shoved == c.NOBODY and _may_shove(w, frame, other):
            shoved = other
    depth = -(strike.gap + strike.x * dx + strike.y * dy)
    if shoved == c.NOBODY or walled or depth <= 0:
        return False
    slot, serial, forced, ghost = frame.body, frame.serial, frame.forced, frame.ghost
    lifts = _is_rider(w, frame, shoved)
    if not lifts and frame.mode != c.CARRY:
        note_strike(w, slot, dx, dy)
    shove = begin_shove(w, shoved, -strike.x, -strike.y, depth)
    shove.forced, shove.lifts, shove.ghost = forced, lifts, ghost
    w.moves[shoved].tried_by = serial
    w.moves[slot].marks |= c.SHOVING
    return True


@kernel
def _meet_dynamic(w: State, frame: Frame, other: int) -> tuple[float, bool]:
    """How fast a struck dynamic body draws back, and whether the mover is gaining on it."""
    body, struck, strike = w.bodies[frame.body], w.bodies[other], w.strike
    unit_x, unit_y = unit(strike.x, strike.y)
    speed = -(body.velocity_x * unit_x + body.velocity_y * unit_y)
    retreat = -(struck.velocity_x * unit_x + struck.velocity_y * unit_y)
    if w.moves[other].marks & c.ENLISTED == 0 or retreat < NOISE:
        return 0.0, True
    return retreat, frame.mode != c.OWN or speed > retreat + NOISE


@kernel
def _stop_oncoming(w: State, frame: Frame, other: int, x: int, y: int, gap: int) -> None:
    """Give a body that waits in mid-move its share of a collision, before the mover rebounds."""
    if w.moves[other].turn != c.MOVING or w.bodies[other].mask & w.bodies[frame.body].layer == 0:
        return
    mine, its = w.bodies[frame.body].flags, w.bodies[other].flags
    waiting = w.frames[w.moves[other].frame]
    if waiting.x * x + waiting.y * y <= 0 or (mine & c.PUSHABLE and not its & c.PUSHABLE):
        return
    if waiting.grounded and is_floor(w, frame.body, *unit(x, y)):
        return  # it is climbing, and will lift the mover
    if not is_floor(w, other, *unit(-x, -y)) or w.bodies[other].bounce_y > 0:
        respond(w, waiting, -x, -y, gap, 0.0)


@kernel
def _has_shoved_aside(w: State, frame: Frame, other: int, dx: int, dy: int) -> bool:
    """If the struck body was shoved all the way, end the move against it with nothing lost."""
    body, move, time = w.bodies[frame.body], w.moves[other], w.strike.time
    was_shoved = move.marks & c.ENLISTED and move.tried_by == frame.serial
    if not was_shoved or (1 - time) * length(dx, dy) >= 1:
        return False
    go_x, go_y = stop_at(w, body.x, body.y, dx, dy, time, frame.aim_x, frame.aim_y)
    _go(w, frame, go_x, go_y)
    frame.x, frame.y, frame.steps = clamp(frame.x, 0.5), clamp(frame.y, 0.5), _MAX_STEPS
    return True


@inline
def _collide(w: State, frame: Frame, dx: int, dy: int, time: float) -> None:
    """Go as far as the strike, and turn there."""
    slot, strike = frame.body, w.strike
    body, move = w.bodies[slot], w.moves[slot]
    normal_x, normal_y, gap, piece_index = strike.x, strike.y, strike.gap, strike.piece
    piece = w.pieces[piece_index]
    other, is_dynamic = piece.body, piece.traits & c.IS_DYNAMIC != 0
    retreat, presses = _meet_dynamic(w, frame, other) if is_dynamic else (0.0, True)
    if is_dynamic and _has_shoved_aside(w, frame, other, dx, dy):
        return
    if normal_x != 0 and normal_y != 0 and frame.mode == c.OWN:  # rounding alone is not a hit
        size = length(normal_x, normal_y)
        into = -(body.velocity_x * normal_x + body.velocity_y * normal_y)
        presses &= into > NOISE * size or frame.x * normal_x + frame.y * normal_y < -2 * size
    events, last_hit, held = w.events.count, move.last_hit, body.held
    if presses:
        note_strike(w, slot, dx, dy)
    assists = may_assist(w, frame, piece_index) and frame.mode != c.CARRY
    go_x, go_y = stop_at(w, body.x, body.y, dx, dy, time, frame.aim_x, frame.aim_y)
    _go(w, frame, go_x, go_y)
    gap += normal_x * go_x + normal_y * go_y
    frame.stalls = frame.stalls + 1 if go_x == 0 and go_y == 0 else 0
    assists = assists and piece_index < w.pieces.count and w.pieces[piece_index].body == other
    if assists and assist(w, frame, normal_x, normal_y, piece_index):
        w.events.count, move.last_hit, body.held = events, last_hit, held  # it never stopped
        return
    if is_dynamic and frame.mode == c.OWN:
        _stop_oncoming(w, frame, other, normal_x, normal_y, gap)
    respond(w, frame, normal_x, normal_y, gap, retreat)
    if frame.mode != c.OWN:
        move.against = other
    elif frame.bounced and not is_dynamic:
        move.last_hit = c.NOBODY  # it has left, so meeting the same surface again is a new hit
        body.held &= ~side_of(normal_x, normal_y)
    if gap == 0 and (not is_dynamic or w.moves[other].stuck & side_of(normal_x, normal_y)):
        move.stuck |= side_of(normal_x, normal_y) if normal_x == 0 or normal_y == 0 else 0


@kernel
def _finish_shove(w: State, frame: Frame) -> None:
    move, body = w.moves[frame.body], w.bodies[frame.body]
    if frame.lifts:
        move.lift_x += frame.went_x
        move.lift_y += frame.went_y
    made = frame.went_x * frame.normal_x + frame.went_y * frame.normal_y
    if frame.pusher == c.NOBODY:
        return
    body.crusher, body.crush_x, body.crush_y = frame.pusher, frame.normal_x, frame.normal_y
    if frame.depth - made > c.ADJACENT * length(frame.normal_x, frame.normal_y):
        move.marks |= c.PINCHED


@inline
def _finish(w: State, frame: Frame) -> None:
    slot = frame.body
    body, move = w.bodies[slot], w.moves[slot]
    if frame.mode == c.OWN or (frame.mode == c.SHOVE and not frame.forced and not frame.lifts):
        stay_on_floor(w, frame)
    w.frames.count -= 1
    move.marks &= ~c.SHOVING
    dx, dy = frame.went_x, frame.went_y
    if frame.mode == c.OWN:
        move.turn = c.DONE
        spare_x, spare_y = clamp(frame.x, 0.5) + 0.0, clamp(frame.y, 0.5) + 0.0
        if frame.plane_x != 0 and frame.plane_y != 0:
            spare_x, spare_y = (spare_x, 0.0) if _slides_along_x(w, frame) else (0.0, spare_y)
        if spare_x != body.spare_x or spare_y != body.spare_y:
            move.marks |= c.RESTLESS
        body.spare_x, body.spare_y = spare_x, spare_y
        feel_if_alone(w, slot)
    elif frame.mode == c.SHOVE:
        _finish_shove(w, frame)
    w.sight.body = c.NOBODY
    if dx == 0 and dy == 0:
        return
    ignores = frame.ignores
    if frame.had_company:
        leave_company(w, frame)
    if ignores:
        clear_way(w, slot, dx, dy)


@inline
def _step(w: State, frame: Frame) -> None:
    """Take the move on top of the stack as far as its next surface."""
    slot = frame.body
    body, move = w.bodies[slot], w.moves[slot]
    if frame.mode == c.OWN and move.marks & c.OWED:
        begin_carry(w, slot)
        return
    if w.sight.body != slot:
        weigh(w, slot)
        look_as(w, slot)
        w.sight.ghost = frame.ghost  # its pusher has arrived already, and may be ahead of it
    if frame.steps == 0:
        frame.had_company = body.flags & c.COMPANY
    frame.steps += 1
    dx, dy = _whole_move(w, frame)
    if (dx == 0 and dy == 0) or frame.steps > _MAX_STEPS:
        _finish(w, frame)
        return
    time = sweep(w, body.x, body.y, dx, dy, c.ADJACENT + w.work.reach)
    seen = w.sight.seen
    frame.slanted |= seen & c.SHAPED
    frame.ignores |= seen & c.IGNORED
    if seen & c.IS_DYNAMIC:
        if frame.mode == c.OWN and time > 0 and _meet_halfway(w, frame, dx, dy, time):
            return
        if time != MISS and _give_way(w, frame, dx, dy):
            return
    if time == MISS:
        _go(w, frame, dx, dy)
        _finish(w, frame)
    else:
        _collide(w, frame, dx, dy, time)


@kernel
def run_frames(w: State) -> None:
    """Finish every move on the stack, those that they start, and the carries of `riders`."""
    next_rider = 0
    while w.frames.count > 0 or next_rider < w.riders.count:
        if w.frames.count > 0:
            _step(w, w.frames[w.frames.count - 1])
            continue
        if w.moves[w.riders[next_rider]].marks & c.OWED:
            begin_carry(w, w.riders[next_rider])
        next_rider += 1
    w.riders.count = 0


@inline
def _flies_free(w: State, slot: int) -> bool:
    """Make, without a frame, the move of a body that touches nothing and sees nothing."""
    body, move = w.bodies[slot], w.moves[slot]
    dx, dy = nearest(move.x), nearest(move.y)
    w.sight.body = c.NOBODY
    is_tied = body.touching | body.flags & (c.COMPANY | c.CRUSHED) | move.marks & c.QUEUED
    if is_tied or not 0 < max(abs(dx), abs(dy)) <= STRETCH:
        return False
    look_as(w, slot)
    look(w, body.x, body.y, dx, dy, c.ADJACENT + w.work.reach)
    if w.pieces.count > 0:
        return False
    displace(w, slot, dx, dy)
    body.spare_x, body.spare_y, body.held = move.x - dx + 0.0, move.y - dy + 0.0, 0
    move.turn = c.DONE
    return True


@kernel
def move_bodies(w: State, first: int, last: int) -> None:
    """Make the own move of each waiting body in a run of `turns`."""
    for index in range(first, last):
        slot = w.turns[index]
        if last - first > _MANY and index + _AHEAD < last:
            prefetch_around(w, w.turns[index + _AHEAD])
        if w.moves[slot].turn == c.WAITING and not _flies_free(w, slot):
            viewer = w.sight.body
            begin_own(w, slot)
            w.sight.body = viewer  # it has looked around already
            run_frames(w)
