"""Switches, doors and crumbling floors: the parts that go on by themselves once they are set off.

Each has a row of `part_states` only while it is not as it began.
"""

from rectphys._kernels.base.channels import channel_value, put_channel
from rectphys._kernels.base.lists import push
from rectphys._kernels.base.part_rows import drop_state, find_state, use_state
from rectphys._kernels.broad_phase.activity import report
from rectphys._kernels.broad_phase.owners import all_kinds, hull_kinds, is_sensor_part, settings_of
from rectphys._kernels.collision.view import in_view, show_parts
from rectphys._kernels.control.inputs import ticks_in
from rectphys._kernels.gameplay.changes import announce, is_occupied, refresh
from rectphys._kernels.geometry.cells import cell_of
from rectphys._kernels.language import Meeting, State, kernel
from rectphys._state import constants as c
from rectphys._state import event_kinds, parts


@kernel
def press(w: State, met: Meeting) -> None:
    index = use_state(w, met.owner, met.cell_x, met.cell_y, parts.SWITCH_PART)
    w.part_states[index].is_pressed = True


@kernel
def run_switch(w: State, index: int) -> bool:
    """Each `run_` takes a row through a tick, and says whether the next tick must do so too."""
    row = w.part_states[index]
    owner, x, y = row.owner, row.cell_x, row.cell_y
    given = settings_of(w, owner, x, y, parts.SWITCH_PART)
    is_pressed, was_on = row.is_pressed != 0, row.is_on != 0
    is_on = is_pressed
    if given.switch_mode == parts.TOGGLE:
        is_on = was_on != (is_pressed and not row.was_pressed)
    elif given.switch_mode == parts.ONCE:
        is_on |= was_on
    is_timed = given.switch_mode == parts.TIMED
    row.ticks_left = max(row.ticks_left - 1, 0.0) if is_timed else 0.0
    if is_timed and is_pressed:
        row.ticks_left = ticks_in(w, given.switch_time)
    is_on |= row.ticks_left > 0
    row.is_on, row.is_pressed, row.was_pressed = is_on, False, is_pressed
    if is_on != was_on:
        key = given.switch_channel if is_on else row.channel
        row.channel = key if is_on else 0.0
        put_channel(w, key, channel_value(w, key) + (1 if is_on else -1))
        event = announce(w, event_kinds.CHANNEL, c.NOBODY, owner, x, y)
        event.channel, event.value = int(key), channel_value(w, key)
        report(w, owner, 0)
    elif is_on and row.channel != given.switch_channel:  # an edit has rewired it
        put_channel(w, row.channel, channel_value(w, row.channel) - 1)
        row.channel = given.switch_channel
        put_channel(w, row.channel, channel_value(w, row.channel) + 1)
    is_busy = is_pressed or row.ticks_left > 0
    if not is_on and not is_pressed:
        drop_state(w, index)
    return is_busy


@kernel
def _come_back(w: State, index: int, event_kind: int) -> bool:
    """Make solid again what is gone, unless a body is there."""
    row = w.part_states[index]
    owner, x, y = row.owner, row.cell_x, row.cell_y
    if is_occupied(w, owner, x, y):
        return False
    drop_state(w, index)
    refresh(w, owner, x, y)
    announce(w, event_kind, c.NOBODY, owner, x, y)
    return True


@kernel
def run_door(w: State, index: int) -> bool:
    """An open door's `is_on` says that it waits to close."""
    return w.part_states[index].is_on != 0 and not _come_back(w, index, event_kinds.CLOSE)


@kernel
def _update_door(w: State, owner: int, x: int, y: int) -> None:
    given = settings_of(w, owner, x, y, parts.DOOR)
    has_count = channel_value(w, given.door_channel) >= given.door_count
    opens, index = has_count != (given.door_inverted != 0), find_state(w, owner, x, y, parts.DOOR)
    if index >= 0:
        if opens:
            w.part_states[index].is_on = False
        elif not w.part_states[index].is_on:
            w.part_states[index].is_on = w.work.states_due = True
            run_door(w, index)
    elif opens:
        index = use_state(w, owner, x, y, parts.DOOR)
        w.part_states[index].is_gone = True
        refresh(w, owner, x, y)
        announce(w, event_kinds.OPEN, c.NOBODY, owner, x, y)


@kernel
def _update_door_tiles(w: State, slot: int) -> None:
    cells = w.encounters
    cells.count = 0
    show_parts(w, slot, parts.DOOR)
    for index in range(in_view(w).count):
        piece = in_view(w)[index]
        if hull_kinds(w, slot, piece.source) & parts.DOOR:
            x, y = cell_of(w, piece)
            push(cells, x)
            push(cells, y)
    for index in range(0, cells.count, 2):
        _update_door(w, slot, cells[index], cells[index + 1])


@kernel
def update_doors(w: State) -> None:
    """Have every door heed its channel. Call it when `doors_due` says that one may have to."""
    for slot in range(w.bodies.count if w.work.doors > 0 else 0):
        if all_kinds(w, slot) & parts.GOAL:
            report(w, slot, 0)  # it may look different
        if all_kinds(w, slot) & parts.DOOR == 0:
            continue
        if w.bodies[slot].outline == c.TILE_MAP:
            _update_door_tiles(w, slot)
        else:
            _update_door(w, slot, 0, 0)
    w.work.doors_due = False


@kernel
def tread(w: State, met: Meeting) -> None:
    """Start a floor's countdown, of which this tick's is still to come."""
    owner, x, y = met.owner, met.cell_x, met.cell_y
    is_on_it = met.sides & parts.FROM_ABOVE or is_sensor_part(w, owner, x, y, parts.CRUMBLING)
    if is_on_it and find_state(w, owner, x, y, parts.CRUMBLING) < 0:
        index = use_state(w, owner, x, y, parts.CRUMBLING)
        row, delay = (
            w.part_states[index],
            settings_of(w, owner, x, y, parts.CRUMBLING).crumbling_delay,
        )
        row.is_on, row.ticks_left = True, ticks_in(w, delay) + 1
        report(w, owner, 0)


@kernel
def run_crumbling(w: State, index: int) -> bool:
    """`is_on` says that it is counting down: to give way, or once it is gone, to grow back."""
    row = w.part_states[index]
    owner, x, y = row.owner, row.cell_x, row.cell_y
    row.ticks_left = max(row.ticks_left - 1, 0.0)
    if not row.is_on or row.ticks_left > 0:
        return row.is_on != 0
    if row.is_gone:
        return not _come_back(w, index, event_kinds.REGROW)
    seconds = settings_of(w, owner, x, y, parts.CRUMBLING).crumbling_regrow_time
    row.is_gone, row.is_on, row.ticks_left = True, seconds > 0, ticks_in(w, seconds)
    refresh(w, owner, x, y)
    announce(w, event_kinds.CRUMBLE, c.NOBODY, owner, x, y)
    return seconds > 0
