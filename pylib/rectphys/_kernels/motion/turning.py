"""Turns kinematic bodies, in strides so short that each can carry and shove as a move does."""

import math

from rectphys._kernels.base.lists import push
from rectphys._kernels.base.maths import clamp, cosine_sine, length, nearest, turned, within
from rectphys._kernels.broad_phase.activity import (
    displace,
    enlist,
    expect_thaw,
    find_affected,
    is_immovable,
    keep_found,
    rouse_found,
    unsettle,
)
from rectphys._kernels.broad_phase.family import next_in_family, root_of
from rectphys._kernels.broad_phase.grid import is_attached, link, unlink
from rectphys._kernels.broad_phase.search import find
from rectphys._kernels.collision.contacts import feel, unsettle_found
from rectphys._kernels.collision.gravity import weigh
from rectphys._kernels.collision.memory import remember
from rectphys._kernels.collision.overlap import first_overlap, overlaps_piece
from rectphys._kernels.collision.sides import core_of, depth_of
from rectphys._kernels.collision.sweep import travel
from rectphys._kernels.collision.view import in_view, look, look_at
from rectphys._kernels.geometry.shapes import fit_body
from rectphys._kernels.language import State, kernel
from rectphys._kernels.motion.move import run_move_stack
from rectphys._kernels.motion.pressing import clear_overlaps
from rectphys._state import constants as c

_STRIDE = 1.5 * c.GRID  # how far the furthest point goes at a time
_MAX_STRIDES = 1024
_MOST_TURNS = 64  # a body that turns by itself starts again from 0 there, which keeps it precise


@kernel
def plan_turn(w: State, slot: int) -> bool:
    """List a body's turn in `turners`, and say whether it goes on turning."""
    body, form, move = w.bodies[slot], w.forms[slot], w.moves[slot]
    has_turn, form.has_turn = form.has_turn, False
    goal, form.turn_to = form.turn_to, 0.0
    if body.kind != c.KINEMATIC or body.outline == c.TILE_MAP:
        return False
    start = body.local_rotation if is_attached(body) else body.rotation
    if has_turn:
        move.spin = goal - start - nearest((goal - start) / math.tau) * math.tau
    else:
        move.spin = form.angular_velocity / w.world.tick_rate
        goal = start + move.spin
        if abs(goal) > _MOST_TURNS * math.tau:
            goal -= nearest(goal / math.tau) * math.tau
    if goal != start:
        move.turn_to = goal
        push(w.turners, slot)
    return form.angular_velocity != 0


@kernel
def _radius(w: State, top: int) -> int:
    """How far a body, and all that is attached under it, reaches from its position."""
    pivot, radius, slot = w.bodies[top], 0.0, top
    while slot != c.NOBODY:
        node = w.nodes[slot]
        x, y = max(pivot.x - node.x0, node.x1 - pivot.x), max(pivot.y - node.y0, node.y1 - pivot.y)
        radius = max(radius, length(x, y))
        slot = next_in_family(w, slot, top)
    return int(radius) + c.ADJACENT


@kernel
def _find_around(w: State, top: int, radius: int, groups: int) -> int:
    x, y = w.bodies[top].x, w.bodies[top].y
    return find(w, x - radius, y - radius, x + radius, y + radius, groups | c.ANY_LAYER, 0, 0)


@kernel
def rouse_for_turns(w: State) -> None:
    for index in range(w.turners.count):
        top = w.turners[index]
        move = w.moves[top]
        _find_around(w, top, _radius(w, top) + int(length(move.x, move.y)), c.DYNAMICS)
        rouse_found(w)


@kernel
def _note_neighbours(w: State, member: int) -> None:
    """Add a member and each of its riders to `slot_stack`, and mark what is inside it."""
    find_affected(w, member, 0, 0)
    bottom = kept = keep_found(w)
    for index in range(bottom, w.slot_stack.count):
        slot = w.slot_stack[index]
        if is_immovable(w, slot) or slot == root_of(w, member):
            continue
        unsettle(w, slot)
        if w.bodies[member].flags & c.SENSOR:
            continue
        body, move = w.bodies[slot], w.moves[slot]
        weigh(w, slot)
        look_at(w, slot, member)
        feel(w, slot)
        for piece in range(in_view(w).count):
            if overlaps_piece(w, body.x, body.y, in_view(w)[piece]):
                move.marks |= c.IN_TURNER
        if w.feel.floor >= 0:
            # Its foot is the point of the floor that is straight below its core.
            level = w.feel.floor_x * move.up_x + w.feel.floor_y * move.up_y
            move.foot = depth_of(w, w.feel.floor_x, w.feel.floor_y, slot) / level
            w.slot_stack[kept] = member << c.SLOT_BITS | slot
            kept += 1
    w.slot_stack.count = kept


@kernel
def _pose(w: State, slot: int, top: int, angle: float) -> None:
    """Put a member of the family where an angle of its top body takes it."""
    body = w.bodies[slot]
    enlist(w, slot)
    expect_thaw(w, slot)
    x, y, rotation = int(body.x), int(body.y), angle
    if is_attached(body):
        parent = w.bodies[body.parent]
        if slot == top:
            body.local_rotation = angle
        else:
            x, y = turned(body.local_x, body.local_y, parent.rotation)
            x, y = within(parent.x + x, c.FAR), within(parent.y + y, c.FAR)
        rotation = parent.rotation + body.local_rotation
    if body.outline != c.TILE_MAP:
        unlink(w, slot)
        body.rotation = clamp(rotation, c.MAX_ANGLE)
        fit_body(w, slot)
        link(w, slot)
    w.moves[slot].owed_x, w.moves[slot].owed_y = x - body.x, y - body.y
    displace(w, slot, x - body.x, y - body.y)
    body.flags |= c.UNSENSED
    w.moves[slot].marks |= c.MOVED
    w.nodes[slot].key |= c.HIDDEN


@kernel
def _offer_carry(w: State, slot: int, member: int, top: int, spin: float) -> None:
    """Take a rider's foot round, and set it down upright on the floor as that now lies."""
    body, move, pivot, node = w.bodies[slot], w.moves[slot], w.bodies[top], w.nodes[slot]
    dx, dy = int(w.moves[member].owed_x), int(w.moves[member].owed_y)
    if w.bodies[member].outline != c.TILE_MAP:
        core_x, core_y = core_of(w, slot)
        x = body.x + core_x - move.foot * move.up_x - pivot.x
        y = body.y + core_y - move.foot * move.up_y - pivot.y
        cosine, sine = cosine_sine(spin)
        dx, dy = nearest(x * cosine - y * sine - x), nearest(x * sine + y * cosine - y)
    leeway = 2 * (node.x1 - node.x0 + node.y1 - node.y0) * abs(spin) + 4 * c.ADJACENT
    up_x, up_y = nearest(move.up_x * leeway), nearest(move.up_y * leeway)
    from_x, from_y = body.x + dx + up_x, body.y + dy + up_y
    look_at(w, slot, member)
    look(w, from_x, from_y, 0, 0, 0)
    if first_overlap(w, from_x, from_y) < 0:
        to_x, to_y, has_landed = travel(w, from_x, from_y, -2 * up_x, -2 * up_y)
        if has_landed:
            dx, dy = to_x - body.x, to_y - body.y
            remember(w, slot, member, w.strike.x, w.strike.y)
    if move.marks & c.OWED == 0:
        push(w.riders, slot)
    elif (dx - move.owed_x) * move.up_x + (dy - move.owed_y) * move.up_y <= 0:
        return
    move.marks |= c.OWED | c.CARRIED
    move.owed_x, move.owed_y = dx, dy


@kernel
def _note_brushed(w: State, sensor: int) -> None:
    body, node = w.bodies[sensor], w.nodes[sensor]
    for index in range(
        find(w, node.x0, node.y0, node.x1, node.y1, c.SOLIDS | c.SENSORS, node.mask, 0)
    ):
        other = w.found[index]
        look_at(w, sensor, other)
        look(w, body.x, body.y, 0, 0, 0)
        for piece in range(in_view(w).count):
            if overlaps_piece(w, body.x, body.y, in_view(w)[piece]):
                push(w.brushed, sensor << c.SLOT_BITS | other)
                break


@kernel
def _stride(w: State, top: int, angle: float, spin: float, radius: int) -> None:
    for index in range(_find_around(w, top, radius, c.DYNAMICS)):
        w.moves[w.found[index]].marks &= ~(c.IN_TURNER | c.SHOVED)
        w.moves[w.found[index]].shoves = 0
    bottom, slot = w.slot_stack.count, top
    while slot != c.NOBODY:
        _note_neighbours(w, slot)
        slot = next_in_family(w, slot, top)
    slot = top
    while slot != c.NOBODY:
        _pose(w, slot, top, angle)
        slot = next_in_family(w, slot, top)
    for index in range(bottom, w.slot_stack.count):
        pair = w.slot_stack[index]
        _offer_carry(w, pair & c.SLOT_MASK, pair >> c.SLOT_BITS, top, spin)
    w.slot_stack.count = bottom
    run_move_stack(w)
    slot = top
    while slot != c.NOBODY:
        find_affected(w, slot, 0, 0)
        unsettle_found(w, slot)
        if w.bodies[slot].flags & c.SENSOR:
            _note_brushed(w, slot)
        else:
            w.work.follows = root_of(w, slot)
            clear_overlaps(w, slot, abs(spin) * radius + 1)
            clear_overlaps(w, slot, 0.0)
            w.work.follows = c.NOBODY
        w.nodes[slot].key &= ~c.HIDDEN
        slot = next_in_family(w, slot, top)


@kernel
def turn_drivers(w: State) -> None:
    w.work.driving = c.SECOND_DRIVE
    for index in range(w.turners.count):
        top = w.turners[index]
        body, move, radius = w.bodies[top], w.moves[top], _radius(w, top)
        start = body.local_rotation if is_attached(body) else body.rotation
        if body.flags & c.HAS_STAND_IN:
            w.stand_ins[top].spin = move.spin
            w.stand_ins[top].spin_tick = int(w.world.tick) & c.INT_MAX
        senses = body.flags & c.SENSOR != 0 or w.links[top].child != c.NOBODY
        strides = 1
        if senses or _find_around(w, top, radius, c.DYNAMICS) > 0:
            strides = min(int(abs(move.spin) * radius / _STRIDE) + 1, _MAX_STRIDES)
        for stride in range(1, strides + 1):
            angle = move.turn_to if stride == strides else start + move.spin * stride / strides
            _stride(w, top, angle, move.spin / strides, radius)
    w.work.driving = c.NOT_DRIVING
