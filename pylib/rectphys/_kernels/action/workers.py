"""Runs weapons, spawners, timers and rooms, on bodies and on cells.

One with nothing to do leaves `busy` until it is edited or a channel changes. No result depends on
that, since looking at it would have changed nothing.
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
from rectphys._kernels.collision.view import in_view, show_parts
from rectphys._kernels.control.inputs import ticks_in, whole_ticks_in
from rectphys._kernels.editing.workers import drop_work
from rectphys._kernels.gameplay.changes import announce
from rectphys._kernels.gameplay.heroes import list_heroes
from rectphys._kernels.geometry.cells import cell_of
from rectphys._kernels.language import State, extend, inline, kernel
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
def _list_cells(w: State) -> None:
    cells, slot = w.worker_cells, next_member(w.workers, 0, w.bodies.count)
    cells.count, w.work.cells_due = 0, False
    while slot < w.bodies.count:
        if w.bodies[slot].outline == c.TILE_MAP:
            show_parts(w, slot, parts.WORKERS & ~parts.ROOM)
            for index in range(in_view(w).count):
                if index == 0 or in_view(w)[index].cell != in_view(w)[index - 1].cell:
                    cell = extend(cells)
                    cell.owner = slot
                    cell.cell_x, cell.cell_y = cell_of(w, in_view(w)[index])
        slot = next_member(w.workers, slot + 1, w.bodies.count)


@kernel
def _run_cells(w: State, slot: int) -> bool:
    is_busy = False
    for index in range(w.worker_cells.count):
        cell, kinds = w.worker_cells[index], 0
        if cell.owner != slot:
            continue
        for kind in (parts.SWORD, parts.GUN, parts.SPAWNER, parts.TIMER):
            kinds |= kind if has_part(w, slot, cell.cell_x, cell.cell_y, kind) else 0
        is_busy |= _run_place(w, slot, cell.cell_x, cell.cell_y, kinds)
    return is_busy


@kernel
def run_workers(w: State) -> None:
    """A copy begins in the tick after it is made. Spawners stay busy, for `slots_needed`."""
    if w.work.cells_due:
        _list_cells(w)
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
def slots_needed(w: State) -> int:
    """How many the next tick may fill. A kernel cannot add any, so Python does beforehand."""
    if w.work.cells_due:
        _list_cells(w)
    needed, slot = w.work.bodies, next_member(w.busy, 0, w.bodies.count)
    while slot < w.bodies.count:
        if own_kinds(w, slot) & parts.SPAWNER and w.bodies[slot].outline != c.TILE_MAP:
            needed += size_of_copy(w, template_of(w, slot, 0, 0))
        slot = next_member(w.busy, slot + 1, w.bodies.count)
    for index in range(w.worker_cells.count):
        cell = w.worker_cells[index]
        is_map = w.bodies[cell.owner].outline == c.TILE_MAP
        if is_map and has_part(w, cell.owner, cell.cell_x, cell.cell_y, parts.SPAWNER):
            needed += size_of_copy(w, template_of(w, cell.owner, cell.cell_x, cell.cell_y))
    return min(needed, c.MAX_BODIES)


@inline
def lacks_slots(w: State) -> bool:
    return w.work.spawners > 0 and slots_needed(w) > w.bodies.capacity
