"""The last stage of motion in a tick: reports what changed, and lets the rest sleep."""

from rectphys._kernels.base.lists import exclude, include, push
from rectphys._kernels.broad_phase.activity import (
    island_of,
    make_stale,
    note_way,
    report,
)
from rectphys._kernels.broad_phase.prefetching import AHEAD, MANY, prefetch_state
from rectphys._kernels.collision.events import emit, id_of
from rectphys._kernels.collision.sides import forget_home
from rectphys._kernels.language import State, apart, inline, prefetch
from rectphys._state import constants as c
from rectphys._state import event_kinds

_UNSETTLED = c.HAS_FORM | c.FRESH | c.UNSENSED | c.RESTING | c.CRUSHED


@inline
def _note_change(w: State, slot: int, now: int) -> bool:
    """List a body that this tick changed, and say whether it did."""
    body, move = w.bodies[slot], w.moves[slot]
    moved = body.x != move.start_x or body.y != move.start_y or move.marks & c.MOVED != 0
    moved |= body.went_tick == now  # by `move_and_slide`
    sped = body.velocity_x != move.start_velocity_x or body.velocity_y != move.start_velocity_y
    if moved:
        push(w.moved, slot)
        note_way(w, slot, now)
        is_near = -c.EDGE <= body.x <= c.EDGE and -c.EDGE <= body.y <= c.EDGE
        if not is_near and body.flags & c.SIMULATED:
            body.flags &= ~c.SIMULATED
            emit(w, event_kinds.ESCAPE, id_of(w, slot), 0, 0, 0)
    if not (moved or sped or move.marks & c.RESTLESS):
        return False
    if w.work.keeps_digest and (moved or sped):
        state = (body.x * 0x9E3779B97F4A7C1 + body.y) * 0x2545F4914F6CDD1D + slot
        speeds = int(body.velocity_x * 1e9) * 0x632BE5AB + int(body.velocity_y * 1e9)
        w.work.digest += (state ^ state >> 29 ^ speeds) * 0x5851F42D4C957F2D
    report(w, slot, c.REPORT_MOVED if moved else 0)
    return True


@inline
def _discharge(w: State, slot: int, stays_awake: bool) -> None:
    body, move = w.bodies[slot], w.moves[slot]
    if stays_awake and body.flags & _UNSETTLED == 0:
        return
    if body.flags & (c.HAS_FORM | c.PLACED) == c.HAS_FORM:
        forget_home(w, slot)
    body.flags &= ~(c.FRESH | c.UNSENSED)
    if move.marks & c.HAD_TURN == 0 and body.flags & c.RESTING == 0:
        return
    if not stays_awake:
        body.flags |= c.RESTING
        exclude(w.awake_dynamic, slot)
    elif body.flags & (c.RESTING | c.CRUSHED):
        body.flags &= ~c.RESTING
        include(w.awake_dynamic, slot)
        if body.flags & c.CRUSHED and body.crusher == c.NOBODY:
            make_stale(w, slot)


@apart
def close(w: State) -> None:
    """Note what changed, and put to rest each island in which nothing did."""
    enlisted, joined, now = w.enlisted, 0, int(w.world.tick)
    w.work.digest = 0
    last_prefetch = enlisted.count - AHEAD if enlisted.count > MANY else 0
    for index in range(enlisted.count):
        if index < last_prefetch:
            prefetch_state(w, enlisted[index + AHEAD])
            prefetch(w.links[enlisted[index + AHEAD]], 0)
        slot = enlisted[index]
        move, changed = w.moves[slot], _note_change(w, slot, now)
        if move.marks & c.QUEUED == 0:  # an island of one
            _discharge(w, slot, changed)
            move.marks = move.stuck = 0
            continue
        if changed:
            w.moves[island_of(w, slot)].marks |= c.AWAKE_ISLAND
        enlisted[joined] = slot
        joined += 1
    for index in range(joined):
        slot = enlisted[index]
        _discharge(w, slot, w.moves[island_of(w, slot)].marks & c.AWAKE_ISLAND != 0)
    for index in range(joined):
        w.moves[enlisted[index]].marks = w.moves[enlisted[index]].stuck = 0
    if w.turns.count + w.drivers.count > 0:
        w.work.last_movers, w.work.last_reach = w.turns.count + w.drivers.count, w.work.reach
    enlisted.count = w.turns.count = w.drivers.count = w.trail.count = 0
    w.work.reach = w.work.frame_serial = 0
