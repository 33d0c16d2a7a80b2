"""Runs weapons, spawners, timers and rooms, on bodies and on cells.

One with nothing to do leaves `busy` until it is edited or a weapon's channel changes. No result
depends on that, since looking at it would have changed nothing.
"""

from rectphys._kernels.action.rooms import run_room
from rectphys._kernels.action.spawners import run_spawner, size_of_copy, template_of
from rectphys._kernels.action.weapons import run_weapon
from rectphys._kernels.base.channels import channel_value, put_channel
from rectphys._kernels.base.lists import exclude, next_member
from rectphys._kernels.base.part_rows import find_state, is_gone
from rectphys._kernels.base.worker_rows import find_worker, use_worker
from rectphys._kernels.broad_phase.activity import is_frozen, report
from rectphys._kernels.broad_phase.family import root_of
from rectphys._kernels.broad_phase.owners import (
    all_kinds,
    has_part,
    own_kinds,
    settings_of,
    standing_of,
)
from rectphys._kernels.control.inputs import ticks_in, whole_ticks_in
from rectphys._kernels.editing.workers import drop_work
from rectphys._kernels.gameplay.changes import announce
from rectphys._kernels.gameplay.heroes import list_heroes
from rectphys._kernels.gameplay.part_cells import TILE_WORKERS, cells_with
from rectphys._kernels.language import State, inline, kernel
from rectphys._state import constants as c
from rectphys._state import event_kinds, parts


@kernel
def _run_timer(w: State, owner: int, x: int, y: int) -> None:
    given, is_new = (
        settings_of(w, owner, x, y, parts.TIMER),
        find_worker(w, owner, x, y, parts.TIMER) < 0,
    )
    row, key = use_worker(w, owner, x, y, parts.TIMER), given.timer_channel
    row.wait_left = ticks_in(w, given.timer_delay) if is_new else max(row.wait_left - 1, 0.0)
    if row.is_on and row.channel != key:  # an edit has rewired it
        put_channel(w, row.channel, channel_value(w, row.channel) - 1)
        put_channel(w, key, channel_value(w, key) + 1)
        row.channel = key
    if row.wait_left > 0:
        return
    on, off = whole_ticks_in(w, given.timer_on_time), whole_ticks_in(w, given.timer_off_time)
    is_on = on > 0 and (off == 0 or not row.is_on)
    row.wait_left = on if is_on else off
    if is_on != (row.is_on != 0):
        row.is_on, row.channel = is_on, key if is_on else 0.0
        put_channel(w, key, channel_value(w, key) + (1 if is_on else -1))
        event = announce(w, event_kinds.CHANNEL, c.NOBODY, owner, x, y)
        event.channel, event.value = int(key), channel_value(w, key)
        report(w, owner, 0)


@inline
def _is_taken(w: State, owner: int, x: int, y: int) -> bool:
    is_taken = False
    for kind in (parts.PICKUP, parts.HAZARD, parts.HEALTH):
        index = find_state(w, owner, x, y, kind)
        is_taken |= index >= 0 and w.part_states[index].is_gone != 0
    return is_taken


@kernel
def _run_place(w: State, owner: int, x: int, y: int, kinds: int) -> bool:
    """Says whether the next tick must do so too. A timer goes on in the door that it opens."""
    body, root, is_busy = w.bodies[owner], root_of(w, owner), False
    is_map = body.outline == c.TILE_MAP
    if kinds & parts.TIMER and standing_of(w, owner) < c.WAITING_RESIDENT:
        is_busy = body.flags & (c.SIMULATED | c.DISABLED) == c.SIMULATED
        if is_busy and not (is_map and _is_taken(w, owner, x, y)):
            _run_timer(w, owner, x, y)
    if body.flags & c.ABSENT or (is_map and is_gone(w, owner, x, y)):
        for kind in (parts.SWORD, parts.GUN):
            if kinds & kind and find_worker(w, owner, x, y, kind) >= 0:
                drop_work(w, find_worker(w, owner, x, y, kind))
        return is_busy or is_map
    if kinds & parts.ROOM and not is_map:
        is_busy |= run_room(w, owner)
    if is_frozen(w, owner) or is_frozen(w, root):
        return is_busy or root != owner
    for kind in (parts.SWORD, parts.GUN):
        if kinds & kind:
            is_busy |= run_weapon(w, owner, x, y, kind)
    if kinds & parts.SPAWNER:
        run_spawner(w, owner, x, y)
    return is_busy


@kernel
def _run_cells(w: State, slot: int) -> bool:
    first, last = cells_with(w, slot, TILE_WORKERS)
    is_busy = False
    for index in range(first, last):
        cell, kinds = w.part_cells[index], 0
        for kind in (parts.SWORD, parts.GUN, parts.SPAWNER, parts.TIMER):
            kinds |= kind if has_part(w, slot, cell.cell_x, cell.cell_y, kind) else 0
        is_busy |= _run_place(w, slot, cell.cell_x, cell.cell_y, kinds)
    return is_busy


@kernel
def run_workers(w: State) -> None:
    """A copy begins in the tick after it is made. Spawners stay busy, for `slots_needed`."""
    list_heroes(w)
    slot = c.NOBODY
    while True:
        if w.work.wakes_due:
            w.work.wakes_due = False
            for word in range((w.bodies.count + 63) >> 6):
                w.busy[word] = w.workers[word]
        slot = next_member(w.busy, slot + 1, w.bodies.count)
        if slot >= w.bodies.count:
            return
        if w.bodies[slot].flags & c.FRESH:
            continue
        if w.bodies[slot].outline == c.TILE_MAP:
            is_busy = _run_cells(w, slot)
        else:
            is_busy = _run_place(w, slot, 0, 0, own_kinds(w, slot))
        if not is_busy and all_kinds(w, slot) & parts.SPAWNER == 0:
            exclude(w.busy, slot)


@kernel
def _size_of_copies(w: State, slot: int) -> int:
    if w.bodies[slot].outline != c.TILE_MAP:
        return size_of_copy(w, template_of(w, slot, 0, 0))
    first, last = cells_with(w, slot, TILE_WORKERS)
    size = 0
    for index in range(first, last):
        x, y = w.part_cells[index].cell_x, w.part_cells[index].cell_y
        if has_part(w, slot, x, y, parts.SPAWNER):
            size += size_of_copy(w, template_of(w, slot, x, y))
    return size


@kernel
def slots_needed(w: State) -> int:
    """How many the next tick may fill. A kernel cannot add any, so Python does beforehand."""
    needed, slot = w.work.bodies, next_member(w.busy, 0, w.bodies.count)
    while slot < w.bodies.count:
        if all_kinds(w, slot) & parts.SPAWNER:
            needed += _size_of_copies(w, slot)
        slot = next_member(w.busy, slot + 1, w.bodies.count)
    return min(needed, c.MAX_BODIES)


@inline
def lacks_slots(w: State) -> bool:
    return w.work.spawners > 0 and slots_needed(w) > w.bodies.capacity
