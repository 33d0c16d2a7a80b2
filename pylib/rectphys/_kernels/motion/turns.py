"""Gives each awake dynamic body its turn: its forces, its move, and a cache that holds that."""

from rectphys._kernels.base.lists import exclude, next_member, push
from rectphys._kernels.base.maths import nearest, nearest_small
from rectphys._kernels.broad_phase.activity import (
    enlist,
    is_frozen,
)
from rectphys._kernels.broad_phase.grid import follow, set_path
from rectphys._kernels.broad_phase.neighbour_cache import (
    cache_serves,
    near_reach,
    renew_cache,
    wants_caches,
)
from rectphys._kernels.broad_phase.prefetching import AHEAD, MANY, prefetch_forces
from rectphys._kernels.broad_phase.roles import is_character
from rectphys._kernels.collision.gravity import weigh, weigh_as
from rectphys._kernels.geometry.boxes import is_modest, swept
from rectphys._kernels.language import State, apart, box_of, inline, kernel
from rectphys._kernels.motion.forces import SPECIAL, apply_forces, apply_plain_forces
from rectphys._state import constants as c

_UNUSUAL = SPECIAL | c.ABSENT | c.HAS_PARTS | c.CRUSHED


@inline
def _way_on(w: State, slot: int, dx: int, dy: int, now: int) -> tuple[int, int]:
    """A body that touches something is taken to go on as it went, and any other as it wants to."""
    body = w.bodies[slot]
    if body.touching == 0:
        return dx, dy
    return (body.went_x, body.went_y) if body.went_tick == now - 1 else (0, 0)


@apart
def _renew(w: State, slot: int, now: int) -> None:
    dx, dy = nearest(w.moves[slot].x), nearest(w.moves[slot].y)
    margin = c.ADJACENT + near_reach(w, w.work.last_reach, max(abs(dx), abs(dy)) + 1)
    renew_cache(w, slot, dx, dy, margin, *_way_on(w, slot, dx, dy, now))


@inline
def _wait_for_turn(w: State, slot: int, now: int) -> bool:
    """Put a body in line for its move. Says whether its cache is due for renewal."""
    move = w.moves[slot]
    move.turn = c.WAITING
    move.marks |= c.HAD_TURN
    push(w.turns, slot)
    span = max(abs(move.x), abs(move.y))
    if span >= w.work.reach:
        w.work.reach = min(int(span) + 1, c.MAX_REACH)
    if not wants_caches(w):
        return False
    dx, dy = nearest_small(move.x), nearest_small(move.y)
    if not is_modest(dx, dy):
        return True
    on_x, on_y = _way_on(w, slot, dx, dy, now)
    margin = c.ADJACENT + near_reach(w, w.work.last_reach, nearest_small(span) + 1)
    if not cache_serves(w, slot, dx, dy, margin, on_x | on_y != 0):
        return True
    set_path(w, slot, swept(box_of(w.nodes[slot]), dx, dy))
    return False


@kernel
def _give_turn(w: State, slot: int) -> None:
    enlist(w, slot)
    weigh(w, slot)
    apply_forces(w, slot, True)
    if w.bodies[slot].flags & c.CRUSHED:
        push(w.crushed, slot)
    if _wait_for_turn(w, slot, int(w.world.tick)):
        _renew(w, slot, int(w.world.tick))


@inline
def _is_plain(w: State, slot: int) -> bool:
    is_usual = w.bodies[slot].flags & (_UNUSUAL | c.SIMULATED) == c.SIMULATED
    return is_usual and w.work.zones | w.world.has_region == 0


@inline
def _give_plain_turn(w: State, slot: int, now: int) -> None:
    """The same, less the tests that `_is_plain` has made."""
    enlist(w, slot)
    weigh_as(w, slot, True)
    apply_plain_forces(w, slot)
    if _wait_for_turn(w, slot, now):
        _renew(w, slot, now)


@apart
def _give_plain_turns(w: State, slot: int) -> int:
    """Go from one awake body to the first that is not plain, and return that."""
    end, now = w.bodies.count, int(w.world.tick)
    last_prefetch = end - AHEAD if w.work.last_movers > MANY else 0
    while slot < end and _is_plain(w, slot):
        if slot < last_prefetch:
            prefetch_forces(w, slot + AHEAD)
        _give_plain_turn(w, slot, now)
        slot = next_member(w.awake_dynamic, slot + 1, end)
    return slot


@kernel
def _visit_character(w: State, slot: int) -> None:
    """It has made its move, unless an order or a part has one for it."""
    push(w.characters, slot)
    if w.bodies[slot].flags & (c.ORDERS | c.TOUCHES_PART | c.HAS_CONTROLLER):
        _give_turn(w, slot)
    else:
        enlist(w, slot)
        w.moves[slot].marks |= c.HAD_TURN


@kernel
def _announce_sprinters(w: State) -> None:
    """Once all caches are made, have those along each path list its body."""
    for index in range(w.sprinters.count):
        follow(w, w.sprinters[index])
    w.sprinters.count = 0


@inline
def _set_aside(w: State, slot: int) -> None:
    enlist(w, slot)
    exclude(w.awake_dynamic, slot)
    w.bodies[slot].flags |= c.STALE
    if w.bodies[slot].flags & c.HAS_STAND_IN:
        w.stand_ins[slot].was_seen = False


@kernel
def give_turns(w: State) -> None:
    """Apply forces to each awake dynamic body, and set the frozen ones aside."""
    end = w.bodies.count
    slot = next_member(w.awake_dynamic, 0, end)
    while slot < end:
        if _is_plain(w, slot):
            slot = _give_plain_turns(w, slot)
            continue
        if w.work.last_movers > MANY and slot + AHEAD < end:
            prefetch_forces(w, slot + AHEAD)
        if is_frozen(w, slot):
            _set_aside(w, slot)
        elif is_character(w, slot):
            _visit_character(w, slot)
        else:
            _give_turn(w, slot)
        slot = next_member(w.awake_dynamic, slot + 1, end)
    _announce_sprinters(w)


@apart
def give_turns_to_resting(w: State) -> None:
    end, now = w.bodies.count, int(w.world.tick)
    for slot in range(end):
        if end > MANY and slot + AHEAD < end:
            prefetch_forces(w, slot + AHEAD)
        if w.bodies[slot].flags & c.RESTING == 0:
            continue
        if _is_plain(w, slot):
            _give_plain_turn(w, slot, now)
        elif not is_frozen(w, slot):
            _give_turn(w, slot)
    _announce_sprinters(w)
