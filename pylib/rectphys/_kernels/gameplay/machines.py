"""Switches, doors and crumbling floors: the parts that go on by themselves once they are set off.

Each has a row of `part_states` only while it is not as it began.
"""

from rectphys._kernels.base.channels import EVERY_CHANNEL, channel_value, put_channel
from rectphys._kernels.base.lists import next_member, push, sort_by_high_half
from rectphys._kernels.base.part_rows import (
    add_gone_states,
    drop_state,
    find_state,
    is_gone,
    retire_state,
    sweep_states,
    use_state,
    watch_state,
)
from rectphys._kernels.broad_phase.activity import report
from rectphys._kernels.broad_phase.owners import (
    all_kinds,
    has_part,
    is_running,
    is_sensor_part,
    own_kinds,
    settings_of,
    standing_of,
)
from rectphys._kernels.control.inputs import ticks_in
from rectphys._kernels.editing.parts import channels_heeded
from rectphys._kernels.gameplay.changes import announce, is_occupied, refresh
from rectphys._kernels.gameplay.heroes import is_over
from rectphys._kernels.gameplay.part_cells import cells_with
from rectphys._kernels.language import Meeting, Parts, State, inline, kernel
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
    row.ticks_left = max(row.ticks_left - is_running(w, owner), 0.0) if is_timed else 0.0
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
def _open(w: State, owner: int, x: int, y: int) -> None:
    index = use_state(w, owner, x, y, parts.DOOR)
    w.part_states[index].is_gone = True
    refresh(w, owner, x, y)
    announce(w, event_kinds.OPEN, c.NOBODY, owner, x, y)


@kernel
def _is_like_lock(w: State, owner: int, x: int, y: int, lock: Parts) -> bool:
    if not has_part(w, owner, x, y, parts.DOOR) or is_gone(w, owner, x, y):
        return False
    its = settings_of(w, owner, x, y, parts.DOOR)
    is_alike = its.door_channel == lock.door_channel and its.door_count == lock.door_count
    return is_alike and its.door_spend != 0


@kernel
def unlock(w: State, met: Meeting) -> None:
    """Like tiles that stand side by side before the hero are one door, and take one key."""
    owner, x, y = met.owner, met.cell_x, met.cell_y
    given = settings_of(w, owner, x, y, parts.DOOR)
    count = channel_value(w, given.door_channel)
    if not given.door_spend or count < given.door_count:
        return
    put_channel(w, given.door_channel, count - int(given.door_count))
    _open(w, owner, x, y)
    dx, dy = (0, 1) if met.sides & (c.LEFT | c.RIGHT) else (1, 0)
    for way in range(-1, 2 if w.bodies[owner].outline == c.TILE_MAP else -1, 2):
        next_x, next_y = x + way * dx, y + way * dy
        while _is_like_lock(w, owner, next_x, next_y, given):
            _open(w, owner, next_x, next_y)
            next_x, next_y = next_x + way * dx, next_y + way * dy


@kernel
def _door_opens(w: State, given: Parts) -> bool:
    has_count = channel_value(w, given.door_channel) >= given.door_count
    return has_count != (given.door_inverted != 0)


@kernel
def _must_close(w: State, index: int, opens: bool) -> bool:
    """Whether an open door closes now. One that a body is in the way of begins to wait."""
    row = w.part_states[index]
    if opens or row.is_on:
        row.is_on = not opens
        return False
    row.is_on = is_occupied(w, row.owner, row.cell_x, row.cell_y)
    if row.is_on:
        watch_state(w, row.owner, row.cell_x, row.cell_y, parts.DOOR)
    return not row.is_on


@kernel
def _update_door(w: State, slot: int) -> None:
    opens, index = _door_opens(w, w.parts[slot]), find_state(w, slot, 0, 0, parts.DOOR)
    if index < 0 and opens:
        _open(w, slot, 0, 0)
    elif index >= 0 and _must_close(w, index, opens):
        _come_back(w, index, event_kinds.CLOSE)


@kernel
def _update_door_tiles(w: State, slot: int) -> None:
    """Events go row by row. `part_states` goes by column, so it is changed last, all at once."""
    first, last = cells_with(w, slot, parts.DOOR)
    opened, lowest = w.encounters, w.part_states.count
    opened.count = 0
    for place in range(first, last):
        x, y = w.part_cells[place].cell_x, w.part_cells[place].cell_y
        given = settings_of(w, slot, x, y, parts.DOOR)
        if given.door_spend:
            continue
        opens, index = _door_opens(w, given), find_state(w, slot, x, y, parts.DOOR)
        if index < 0 and opens:
            push(opened, (x - w.shapes[slot].column0) << 32 | place)
        elif index >= 0 and _must_close(w, index, opens):
            retire_state(w, index)
            lowest = min(lowest, index)
        else:
            continue
        refresh(w, slot, x, y)
        announce(w, event_kinds.OPEN if opens else event_kinds.CLOSE, c.NOBODY, slot, x, y)
    sweep_states(w, lowest)
    sort_by_high_half(opened, w.spare_keys, w.tallies)
    add_gone_states(w, opened)


@kernel
def _is_met_from_afar(w: State, goal: Parts) -> bool:
    has_count = channel_value(w, goal.goal_channel) >= goal.goal_count
    return goal.kinds & parts.GOAL != 0 and not goal.goal_touch and has_count


@kernel
def _finish_from_afar(w: State, owner: int, x: int, y: int) -> None:
    """The event names the first hero, or with none the goal alone."""
    if is_over(w) or is_gone(w, owner, x, y):
        return
    if _is_met_from_afar(w, settings_of(w, owner, x, y, parts.GOAL)):
        hero, end = next_member(w.heroes, 0, w.bodies.count), w.bodies.count
        while hero < end and standing_of(w, hero) >= c.TEMPLATE:
            hero = next_member(w.heroes, hero + 1, end)
        w.world.finished = True
        announce(w, event_kinds.FINISH, hero if hero < end else c.NOBODY, owner, x, y)


@kernel
def _update_goal_tiles(w: State, slot: int) -> None:
    """The cells are gone through only if one of the map's tiles could end the level now."""
    shape = w.shapes[slot]
    is_met = own_kinds(w, slot) != 0 and _is_met_from_afar(w, w.parts[slot])
    for index in range(shape.first_hull, shape.first_hull + shape.hulls):
        if w.hulls[index].kinds & parts.GOAL:
            is_met |= _is_met_from_afar(w, w.tile_parts[shape.first_part + w.hulls[index].part])
    if is_met and not is_over(w):
        first, last = cells_with(w, slot, parts.GOAL)
        for index in range(first, last):
            _finish_from_afar(w, slot, w.part_cells[index].cell_x, w.part_cells[index].cell_y)


@inline
def _is_due(w: State, slot: int, kind: int) -> bool:
    heeded = channels_heeded(w, slot, kind) if all_kinds(w, slot) & kind else 0
    return heeded != 0 and w.work.doors_due & (heeded | EVERY_CHANNEL) != 0


@kernel
def _heed_channels(w: State, slot: int) -> None:
    is_map = w.bodies[slot].outline == c.TILE_MAP
    if _is_due(w, slot, parts.DOOR):
        if is_map:
            _update_door_tiles(w, slot)
        elif standing_of(w, slot) < c.TEMPLATE:
            _update_door(w, slot)
    if not _is_due(w, slot, parts.GOAL):
        return
    report(w, slot, 0)  # it may look different
    if w.bodies[slot].flags & c.ABSENT == 0:
        if is_map:
            _update_goal_tiles(w, slot)
        else:
            _finish_from_afar(w, slot, 0, 0)


@kernel
def update_doors(w: State) -> None:
    """Have the doors and goals heed the channels that are in `doors_due`."""
    end = w.bodies.count if w.work.doors > 0 else 0
    slot = next_member(w.listeners, 0, end)
    while slot < end:
        _heed_channels(w, slot)
        slot = next_member(w.listeners, slot + 1, end)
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
    if not is_running(w, owner):
        return row.is_on != 0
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
