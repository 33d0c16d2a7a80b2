"""Moves dynamic bodies: sweep, stop at the first contact, slide with what is left.

A body that would run into another lets that one move first, or shoves it, and then sweeps again.
So rows and stacks move as one whatever their order. Such waits nest to any depth on `move_stack`.
"""

import math

from rectphys._kernels.base.maths import NOISE, clamp, length, nearest, side_of, unit
from rectphys._kernels.broad_phase.activity import is_immovable
from rectphys._kernels.broad_phase.neighbour_cache import reach_of
from rectphys._kernels.broad_phase.roles import is_rigid
from rectphys._kernels.collision.contacts import feel_if_alone
from rectphys._kernels.collision.events import SLANT_SLACK, note_strike
from rectphys._kernels.collision.gravity import is_floor, weigh
from rectphys._kernels.collision.memory import forget
from rectphys._kernels.collision.sweep import STRETCH, has_normal, stop_at, sweep
from rectphys._kernels.collision.view import (
    in_view,
    keep_for_frame,
    look_for_frame,
    own_pieces,
    seen_traits,
    sees_slants,
    viewer,
)
from rectphys._kernels.geometry.sat import MISS, sweep_pair
from rectphys._kernels.language import MoveFrame, State, copy_item, inline, kernel, reserve
from rectphys._kernels.motion.assists import advance, assist, may_assist, stay_on_floor
from rectphys._kernels.motion.glides import glide_from
from rectphys._kernels.motion.heaps import shift_heap
from rectphys._kernels.motion.move_stack import (
    begin_carry,
    begin_own,
    begin_shove,
    clear_way,
    deduct_progress,
    leave_company,
)
from rectphys._kernels.motion.response import respond
from rectphys._kernels.motion.rigid import rebound
from rectphys._kernels.motion.shortcuts import LOOKED, MADE, try_shortcut
from rectphys._state import constants as c
from rectphys._state import tables

_STRUCK, _PIECES = tables.ROW["struck"], tables.ROW["pieces"]
_MAX_STEPS = 256  # surfaces that one move may meet; what is left after that is dropped
_CROWD = 3  # dynamic bodies round one
# Shoves that a jammed body takes in a tick. Where each body pushes too, there are far more to take.
_SHOVES_IN_A_HEAP, _SHOVES_IN_A_THRONG = 24, 2


@inline
def _whole_move(w: State, frame: MoveFrame) -> tuple[int, int]:
    """What is left of a move, on the grid. Along a slant it ends touching the slant."""
    dx, dy = nearest(frame.x), nearest(frame.y)
    normal_x, normal_y = frame.plane_x, frame.plane_y
    if normal_x == 0 or normal_y == 0 or (dx == 0 and dy == 0):
        return dx, dy
    if _slides_along_x(w, frame):
        return dx, -((frame.gap + normal_x * dx) // abs(normal_y)) * (1 if normal_y > 0 else -1)
    return -((frame.gap + normal_y * dy) // abs(normal_x)) * (1 if normal_x > 0 else -1), dy


@inline
def _slides_along_x(w: State, frame: MoveFrame) -> bool:
    move = w.moves[frame.body]
    if frame.grounded:
        return abs(move.up_y) >= abs(move.up_x)
    return abs(frame.plane_y) >= abs(frame.plane_x)


@kernel
def _meet_halfway(w: State, frame: MoveFrame, dx: int, dy: int, time: float) -> bool:
    """If a waiting body is coming head on, go as far as the meeting and let that one move."""
    body = w.bodies[frame.body]
    reserve(w.contacts, w.contacts.count + 1)
    contact = w.contacts[w.contacts.count]
    first, met = min(time, 1.0) + NOISE, c.NOBODY
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        if piece.traits & (c.IS_DYNAMIC | c.BLOCKS | c.IS_ONE_WAY) != c.IS_DYNAMIC | c.BLOCKS:
            continue
        move = w.moves[piece.body]
        if move.turn != c.WAITING:
            continue
        its_x, its_y = nearest(move.x), nearest(move.y)
        for own in range(own_pieces(w).count):
            when = sweep_pair(
                w, own_pieces(w)[own], body.x, body.y, dx - its_x, dy - its_y, piece, contact
            )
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
def _go(w: State, frame: MoveFrame, dx: int, dy: int) -> None:
    advance(w, frame, dx, dy)
    frame.x -= dx
    frame.y -= dy
    frame.gap += frame.plane_x * dx + frame.plane_y * dy


@inline
def _bears(w: State, frame: MoveFrame) -> bool:
    return frame.grounded != 0 or w.moves[frame.body].marks & c.AFLOAT != 0


@kernel
def _is_rider(w: State, frame: MoveFrame, other: int) -> bool:
    """Whether the struck body stands on the mover, and the mover is not jumping into it."""
    body = w.bodies[other]
    on_top = body.floor_x * w.strike.x + body.floor_y * w.strike.y < 0
    unit_x, unit_y = unit(w.strike.x, w.strike.y)
    on_top &= abs(body.floor_x * unit_y - body.floor_y * unit_x) < NOISE
    return on_top and (frame.mode != c.OWN or _bears(w, frame))


@inline
def _is_jammed(w: State, other: int) -> bool:
    """Whether the struck body is wedged in a crowd, where each try would only shove the rest again.

    Boxes are flush or apart, and `stuck` tells. Slanted bodies can nearly always slip a little.
    """
    move = w.moves[other]
    if move.marks & c.JAMMED == 0:
        return False
    is_moving = move.start_velocity_x != 0 or move.start_velocity_y != 0
    return move.shoves >= (_SHOVES_IN_A_THRONG if is_moving else _SHOVES_IN_A_HEAP)


@kernel
def _may_shove(w: State, frame: MoveFrame, other: int) -> bool:
    strike, move, body = w.strike, w.moves[other], w.bodies[other]
    if is_immovable(w, other):
        return False
    if frame.mode == c.OWN and is_rigid(w, frame.body) and is_rigid(w, other):
        return False  # they share their speed instead
    if move.marks & c.ENLISTED:
        if move.marks & c.SHOVING or move.tried_by == -frame.serial or move.shoves >= c.MAX_SHOVES:
            return False
        if move.tried_by == frame.serial and not (frame.forced and sees_slants(w)):
            return False
        if move.stuck & side_of(strike.x, strike.y) and not frame.forced:
            return False
    if frame.forced or _is_rider(w, frame, other):
        return True
    unit_x, unit_y = unit(strike.x, strike.y)
    if body.flags & c.PUSHABLE == 0 or is_floor(w, frame.body, unit_x, unit_y):
        return False
    if _is_jammed(w, other):
        return False
    # Two pushable bodies that meet head on stop each other.
    head_on = move.turn == c.MOVING and body.velocity_x * unit_x + body.velocity_y * unit_y > 0
    return not (head_on and w.bodies[frame.body].flags & c.PUSHABLE)


@kernel
def _pass_on(w: State, frame: MoveFrame, other: int, dx: int, dy: int) -> None:
    """Shove the struck body out of the way of what is left of a move.

    A forced one first takes a slanted body straight along, since a heap that moves as one never
    jams. If a wall stops that, it tries once more, along the normal.
    """
    strike, move = w.strike, w.moves[other]
    slot, serial, forced, ghost = frame.body, frame.serial, frame.forced, frame.ghost
    reach = frame.reach if frame.mode == c.SHOVE else c.LEVERAGE * length(dx, dy) + SLANT_SLACK
    is_limited = sees_slants(w) or (frame.mode == c.SHOVE and frame.is_limited != 0)
    lifts = _is_rider(w, frame, other)
    if not lifts and frame.mode != c.CARRY:
        note_strike(w, slot, dx, dy)
    way_x, way_y, depth = -strike.x, -strike.y, -(strike.gap + strike.x * dx + strike.y * dy)
    is_again = move.marks & c.ENLISTED != 0 and move.tried_by == serial
    if forced and way_x != 0 and way_y != 0 and not is_again:
        left_x, left_y = dx - int(strike.time * dx), dy - int(strike.time * dy)
        divisor = math.gcd(left_x, left_y)
        way_x, way_y = left_x // divisor, left_y // divisor
        depth = left_x * way_x + left_y * way_y
    shove = begin_shove(w, other, way_x, way_y, depth)
    shove.forced, shove.lifts, shove.ghost, shove.reach = forced, lifts, ghost, reach
    shove.is_limited = is_limited
    move.tried_by = -serial if is_again else serial
    move.marks |= c.SUSPECT if forced and sees_slants(w) else 0
    w.moves[slot].marks |= c.SHOVING


@kernel
def _give_way(w: State, frame: MoveFrame, dx: int, dy: int) -> bool:
    """Start a move for a dynamic body in the way, if it has one to make or can be shoved."""
    strike = w.strike
    shoved, walled = c.NOBODY, False
    for index in range(w.contacts.count):
        contact = w.contacts[index]
        piece = in_view(w)[contact.piece]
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
    _pass_on(w, frame, shoved, dx, dy)
    return True


@kernel
def _meet_dynamic(w: State, frame: MoveFrame, other: int) -> tuple[float, bool]:
    """How fast a struck dynamic body draws back, and whether the mover is gaining on it."""
    body, struck, strike = w.bodies[frame.body], w.bodies[other], w.strike
    unit_x, unit_y = unit(strike.x, strike.y)
    speed = -(body.velocity_x * unit_x + body.velocity_y * unit_y)
    retreat = -(struck.velocity_x * unit_x + struck.velocity_y * unit_y)
    if w.moves[other].marks & c.ENLISTED == 0 or retreat < NOISE or is_immovable(w, other):
        return 0.0, True
    return retreat, frame.mode != c.OWN or speed > retreat + NOISE


@kernel
def _stop_oncoming(w: State, frame: MoveFrame, other: int, x: int, y: int, gap: int) -> None:
    """Give a body that waits in mid-move its share of a collision, before the mover rebounds."""
    if w.moves[other].turn != c.MOVING or w.bodies[other].mask & w.bodies[frame.body].layer == 0:
        return
    mine, its = w.bodies[frame.body].flags, w.bodies[other].flags
    waiting = w.move_stack[w.moves[other].frame]
    if waiting.x * x + waiting.y * y <= 0 or (mine & c.PUSHABLE and not its & c.PUSHABLE):
        return
    if _bears(w, waiting) and is_floor(w, frame.body, *unit(x, y)):
        return  # it is climbing, and will lift the mover
    if not is_floor(w, other, *unit(-x, -y)) or w.bodies[other].bounce_y > 0:
        respond(w, waiting, -x, -y, gap, 0.0)


@kernel
def _has_shoved_aside(w: State, frame: MoveFrame, other: int, dx: int, dy: int) -> bool:
    """If the struck body was shoved all the way, end the move against it with nothing lost."""
    body, move, time = w.bodies[frame.body], w.moves[other], w.strike.time
    was_shoved = move.marks & c.ENLISTED and abs(move.tried_by) == frame.serial
    if not was_shoved or (1 - time) * length(dx, dy) >= 1:
        return False
    go_x, go_y = stop_at(w, body.x, body.y, dx, dy, time, frame.aim_x, frame.aim_y)
    _go(w, frame, go_x, go_y)
    frame.x, frame.y, frame.steps = clamp(frame.x, 0.5), clamp(frame.y, 0.5), _MAX_STEPS
    return True


@inline
def _collide(w: State, frame: MoveFrame, dx: int, dy: int, time: float) -> None:
    """Go as far as the strike, and turn there."""
    slot, strike = frame.body, w.strike
    body, move = w.bodies[slot], w.moves[slot]
    normal_x, normal_y, gap, piece_index = strike.x, strike.y, strike.gap, strike.piece
    piece = in_view(w)[piece_index]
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
    rebounds = frame.mode == c.OWN and is_rigid(w, slot)
    if rebounds:
        copy_item(w, _STRUCK, 0, _PIECES, piece_index)
    assists = may_assist(w, frame, piece_index) and frame.mode != c.CARRY
    go_x, go_y = stop_at(w, body.x, body.y, dx, dy, time, frame.aim_x, frame.aim_y)
    _go(w, frame, go_x, go_y)
    gap += normal_x * go_x + normal_y * go_y
    frame.stalls = frame.stalls + 1 if go_x == 0 and go_y == 0 else 0
    assists = assists and piece_index < in_view(w).count and in_view(w)[piece_index].body == other
    if assists and assist(w, frame, normal_x, normal_y, piece_index):
        w.events.count, move.last_hit, body.held = events, last_hit, held  # it never stopped
        return
    if rebounds:
        rebound(w, frame, w.struck, normal_x, normal_y, gap)
    else:
        if is_dynamic and frame.mode == c.OWN:
            _stop_oncoming(w, frame, other, normal_x, normal_y, gap)
        respond(w, frame, normal_x, normal_y, gap, retreat)
    if frame.mode != c.OWN:
        move.against = other
    elif frame.bounced and not is_dynamic:
        move.last_hit = c.NOBODY  # it has left, so meeting the same surface again is a new hit
        body.held &= ~side_of(normal_x, normal_y)
        forget(w, slot, other, normal_x, normal_y)
    if gap == 0 and (not is_dynamic or w.moves[other].stuck & side_of(normal_x, normal_y)):
        move.stuck |= side_of(normal_x, normal_y) if normal_x == 0 or normal_y == 0 else 0


@inline
def _is_in_slanted_crowd(w: State, slot: int) -> bool:
    """Whether the viewer, or a dynamic body by it, is slanted, and several are by it."""
    count, traits = 0, w.nodes[slot].key
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        if piece.traits & c.IS_DYNAMIC:
            count += index == 0 or in_view(w)[index - 1].body != piece.body
            traits |= piece.traits
    return count >= _CROWD and traits & c.SHAPED != 0


@kernel
def _finish_shove(w: State, frame: MoveFrame) -> None:
    move, body = w.moves[frame.body], w.bodies[frame.body]
    move.shoved_x += frame.went_x
    move.shoved_y += frame.went_y
    if frame.lifts:
        move.lift_x += frame.went_x
        move.lift_y += frame.went_y
    made = frame.went_x * frame.normal_x + frame.went_y * frame.normal_y
    is_short = frame.depth - made > c.ADJACENT * length(frame.normal_x, frame.normal_y)
    if (
        is_short
        and not frame.forced
        and move.marks & c.JAMMED == 0
        and _is_in_slanted_crowd(w, frame.body)
    ):
        move.marks |= c.JAMMED
    if frame.pusher == c.NOBODY:
        return
    body.crusher, body.crush_x, body.crush_y = frame.pusher, frame.normal_x, frame.normal_y
    if is_short and not shift_heap(w, frame.body, frame.depth - made):
        move.marks |= c.PINCHED


@inline
def _finish(w: State, frame: MoveFrame) -> None:
    slot = frame.body
    body, move = w.bodies[slot], w.moves[slot]
    is_free = frame.mode == c.OWN or (
        frame.mode == c.SHOVE and not frame.forced and not frame.lifts
    )
    if is_free and not is_rigid(w, slot):
        stay_on_floor(w, frame)
    w.move_stack.count -= 1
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
    if dx == 0 and dy == 0:
        return
    ignores = frame.ignores
    if frame.had_company:
        is_standing = frame.grounded != 0 and body.touching & c.ON_FLOOR != 0
        leave_company(w, slot, dx, dy, frame.mode != c.OWN or is_standing)
    if ignores:
        clear_way(w, slot, dx, dy)


@inline
def _step(w: State, frame: MoveFrame) -> None:
    """Take the move on top of the stack as far as its next surface."""
    slot = frame.body
    body, move = w.bodies[slot], w.moves[slot]
    if frame.mode == c.OWN and move.marks & c.OWED:
        begin_carry(w, slot)
        return
    if not frame.has_view or viewer(w).frame != frame.serial:
        weigh(w, slot)
        # Its pusher is a ghost, since that has arrived already and may be ahead of it.
        look_for_frame(w, slot, frame.serial, frame.ghost)
        frame.has_view = True
    if frame.steps == 0:
        frame.had_company = body.flags & c.COMPANY
        if frame.mode == c.SHOVE:
            deduct_progress(w, frame)
    frame.steps += 1
    dx, dy = _whole_move(w, frame)
    if (dx == 0 and dy == 0) or frame.steps > _MAX_STEPS:
        _finish(w, frame)
        return
    is_short = max(abs(dx), abs(dy)) <= STRETCH
    margin = reach_of(w, slot, dx, dy) if is_short else c.ADJACENT + w.work.reach
    time = sweep(w, body.x, body.y, dx, dy, margin)
    seen = seen_traits(w)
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
def run_move_stack(w: State) -> None:
    """Finish every move on the stack, those that they start, and the carries of `riders`."""
    next_rider = 0
    while w.move_stack.count > 0 or next_rider < w.riders.count:
        if w.move_stack.count > 0:
            _step(w, w.move_stack[w.move_stack.count - 1])
            continue
        if w.moves[w.riders[next_rider]].marks & c.OWED:
            begin_carry(w, w.riders[next_rider])
        next_rider += 1
    w.riders.count = 0


@inline
def _move(w: State, slot: int) -> None:
    """Make a body's own move by a shortcut, or else put it on the stack."""
    if w.moves[slot].turn != c.WAITING:
        return
    outcome = try_shortcut(w, slot)
    if outcome != MADE:
        frame = begin_own(w, slot)
        if outcome == LOOKED:
            keep_for_frame(w, frame.serial)
            frame.has_view = True


@kernel
def move_bodies(w: State) -> None:
    """Make the own move of each waiting body in `turns`."""
    index = 0
    while index < w.turns.count:
        index = glide_from(w, index)
        if index < w.turns.count and w.riders.count == 0:
            _move(w, w.turns[index])
            index += 1
        if w.move_stack.count + w.riders.count > 0:
            run_move_stack(w)
