"""Hands what bodies did in `move_and_slide` to the next tick, for its sensors and parts."""

from rectphys._kernels.base.lists import push
from rectphys._kernels.broad_phase.activity import enlist
from rectphys._kernels.broad_phase.owners import all_kinds
from rectphys._kernels.language import State, extend, kernel, reserve
from rectphys._state import constants as c
from rectphys._state import event_kinds


@kernel
def keep_legs(w: State, slot: int) -> None:
    """Add a body's trail to `slide_legs`."""
    legs, move, first = w.slide_legs, w.moves[slot], w.slide_legs.count
    order = legs[first - 1].order + 1 if first > 0 else 0
    reserve(legs, first + move.trail_points)
    legs.count = first + move.trail_points
    x, y, index = int(w.bodies[slot].x), int(w.bodies[slot].y), move.trail
    for place in range(move.trail_points - 1, -1, -1):
        leg, point = legs[first + place], w.trail[index]
        leg.order, leg.actor = order + place, slot
        leg.from_x, leg.from_y, leg.to_x, leg.to_y = point.x, point.y, x, y
        x, y, index = point.x, point.y, point.previous


@kernel
def keep_hit(w: State, index: int) -> None:
    """Add an event to `slide_hits`, if it is a hit that a part may heed."""
    event, hits = w.events[index], w.slide_hits
    body, other = event.body & c.SLOT_MASK, event.other & c.SLOT_MASK
    if event.kind != event_kinds.HIT or all_kinds(w, body) | all_kinds(w, other) == 0:
        return
    order = hits[hits.count - 1].order + 1 if hits.count > 0 else 0
    hit = extend(hits)
    hit.order, hit.actor, hit.owner, hit.has_cell = order, body, other, event.has_cell
    hit.cell_x, hit.cell_y = event.cell_x, event.cell_y
    hit.normal_x, hit.normal_y = event.normal_x, event.normal_y


@kernel
def _begin_trail_at(w: State, slot: int, x: int, y: int, is_teleport: bool) -> None:
    point, move = extend(w.trail), w.moves[slot]
    point.x, point.y, point.previous, point.is_teleport = x, y, -1, is_teleport
    if move.trail < 0:
        move.trail = w.trail.count - 1
    else:
        w.trail[move.trail_start].previous = w.trail.count - 1
    move.trail_start = w.trail.count - 1
    move.trail_points += 1


@kernel
def _set_aside(w: State, slot: int) -> None:
    enlist(w, slot)
    move = w.moves[slot]
    move.marks |= c.SLID
    push(w.slid, slot)
    push(w.slid, move.start_x)
    push(w.slid, move.start_y)
    move.trail_start = move.trail
    while move.trail_start >= 0 and w.trail[move.trail_start].previous >= 0:
        move.trail_start = w.trail[move.trail_start].previous


@kernel
def recall_slides(w: State) -> None:
    """Put `slide_legs` before this tick's trails, until `forget_slides`.

    A body's start goes back with them, as far as its last teleport.
    """
    for index in range(w.slide_legs.count - 1, -1, -1):
        leg = w.slide_legs[index]
        slot = leg.actor
        if slot == c.NOBODY:
            continue
        move, x, y = w.moves[slot], int(w.bodies[slot].x), int(w.bodies[slot].y)
        if move.marks & c.SLID == 0:
            _set_aside(w, slot)
        if move.trail >= 0:
            x, y = w.trail[move.trail_start].x, w.trail[move.trail_start].y
        if leg.to_x != x or leg.to_y != y:
            _begin_trail_at(w, slot, leg.to_x, leg.to_y, True)
        elif move.start_x == x and move.start_y == y:
            move.start_x, move.start_y = leg.from_x, leg.from_y
        _begin_trail_at(w, slot, leg.from_x, leg.from_y, False)


@kernel
def forget_slides(w: State) -> None:
    for index in range(0, w.slid.count, 3):
        move = w.moves[w.slid[index]]
        move.start_x, move.start_y = w.slid[index + 1], w.slid[index + 2]
    w.slid.count = w.slide_legs.count = w.slide_hits.count = 0
