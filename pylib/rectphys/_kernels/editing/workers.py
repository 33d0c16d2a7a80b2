"""Keeps what weapons, spawners, timers and rooms remember in line with edits and removals."""

from rectphys._kernels.base.channels import channel_value, put_channel
from rectphys._kernels.base.part_rows import LEAST
from rectphys._kernels.base.worker_rows import drop_worker, find_worker, first_worker
from rectphys._kernels.broad_phase.activity import make_stale, report, wake_worker
from rectphys._kernels.broad_phase.owners import has_part, own_kinds, slot_of, standing_of
from rectphys._kernels.language import State, kernel
from rectphys._state import constants as c
from rectphys._state import parts


@kernel
def end_swing(w: State, owner: int, x: int, y: int) -> None:
    blows, kept = w.blows, 0
    for index in range(blows.count):
        blow = blows[index]
        if blow.actor != owner or blow.sword_x != x or blow.sword_y != y:
            blows[kept] = blow
            kept += 1
    blows.count = kept


@kernel
def drop_work(w: State, index: int) -> None:
    """Have a part start afresh. A timer that was on takes its count back."""
    row = w.worker_states[index]
    if row.kind == parts.TIMER and row.is_on:
        put_channel(w, row.channel, channel_value(w, row.channel) - 1)
    elif row.kind == parts.SWORD:
        end_swing(w, row.owner, row.cell_x, row.cell_y)
    drop_worker(w, index)


@kernel
def set_standing(w: State, slot: int, standing: int) -> None:
    """Have a resident wait or go on, or be one no longer."""
    was_waiting = w.parts[slot].standing == c.WAITING_RESIDENT
    w.parts[slot].standing = standing
    report(w, slot, 0)
    if was_waiting != (standing == c.WAITING_RESIDENT) and not w.links[slot].lifted:
        make_stale(w, slot)
        wake_worker(w, slot)


@kernel
def leave_room(w: State, slot: int, is_room: bool) -> None:
    """Drop the rows of a room's residents, or that of one resident."""
    rows, kept = w.residents, 0
    for index in range(rows.count):
        row = rows[index]
        if (row.owner if is_room else row.actor) != slot:
            rows[kept] = row
            kept += 1
        elif c.AT_LARGE < standing_of(w, row.actor) <= c.WAITING_RESIDENT:
            set_standing(w, row.actor, c.AT_LARGE)
    rows.count = kept


@kernel
def forget_lost_work(w: State, slot: int) -> None:
    """Drop the rows of the parts that a lifted body no longer has."""
    index = first_worker(w, slot, LEAST, LEAST, 0)
    while index < w.worker_states.count and w.worker_states[index].owner == slot:
        row = w.worker_states[index]
        if has_part(w, slot, row.cell_x, row.cell_y, row.kind):
            index += 1
        else:
            drop_work(w, index)


@kernel
def forget_cell_work(w: State, slot: int, x: int, y: int) -> None:
    index = first_worker(w, slot, x, y, 0)
    for _ in range(first_worker(w, slot, x, y + 1, 0) - index):
        drop_work(w, index)


@kernel
def _tell_maker(w: State, slot: int) -> None:
    own = w.parts[slot]
    maker = slot_of(w, own.maker)
    index = (
        -1 if maker == c.NOBODY else find_worker(w, maker, own.maker_x, own.maker_y, parts.SPAWNER)
    )
    if index >= 0:
        w.worker_states[index].alive = max(w.worker_states[index].alive - 1, 0)


@kernel
def forget_worker(w: State, slot: int) -> None:
    """Call before a body is removed. Its shots fly on."""
    first = first_worker(w, slot, LEAST, LEAST, 0)
    for index in range(first_worker(w, slot + 1, LEAST, LEAST, 0) - 1, first - 1, -1):
        drop_work(w, index)
    for index in range(w.shots.count):
        shot = w.shots[index]
        if shot.shooter == slot:
            shot.shooter, shot.cell_x, shot.cell_y = c.NOBODY, 0, 0
    blows, kept = w.blows, 0
    for index in range(blows.count):
        blows[kept] = blows[index]
        kept += blows[index].owner != slot
    blows.count = kept
    if w.bodies[slot].flags & c.HAS_PARTS:
        _tell_maker(w, slot)
        if own_kinds(w, slot) & parts.ROOM:
            leave_room(w, slot, True)
        if w.parts[slot].standing != c.AT_LARGE:
            leave_room(w, slot, False)
