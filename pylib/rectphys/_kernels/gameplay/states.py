"""Takes the rows of `part_states` through a tick.

Most have nothing to do, like a coin that is taken. So only those in `watched_states` are run: the
ones that have changed, and the ones that said in the last tick that they were not done.
"""

from rectphys._kernels.base.lists import push, sort
from rectphys._kernels.base.part_rows import (
    EVERY_STATE,
    WATCHED_STATES,
    drop_state,
    find_state,
    is_gone,
    watch_state,
)
from rectphys._kernels.broad_phase.owners import has_part, is_hero, is_in_play, is_running
from rectphys._kernels.gameplay.health import defeat, health_of
from rectphys._kernels.gameplay.heroes import die, respawn
from rectphys._kernels.gameplay.machines import run_crumbling, run_door, run_switch
from rectphys._kernels.language import State, extend, inline, kernel
from rectphys._state import constants as c
from rectphys._state import parts

_MACHINES = parts.CRUMBLING | parts.SWITCH_PART


@inline
def _row_of(w: State, place: int) -> int:
    """The index of a watched row, or -1 if it has been dropped."""
    key = w.watched_states[place]
    return find_state(w, key.owner, key.cell_x, key.cell_y, key.kind)


@kernel
def _put_in_order(w: State) -> int:
    """Have each row that is due be watched once, in the order of the rows. Returns how many."""
    indexes, watched = w.keys, w.watched_states
    indexes.count = 0
    if w.work.states_due & EVERY_STATE:
        for index in range(w.part_states.count):
            row = w.part_states[index]
            if row.kind & (parts.DEATH | _MACHINES) or row.is_on or row.wounds > 0:
                push(indexes, index)
    else:
        for place in range(watched.count):
            push(indexes, _row_of(w, place))
        sort(indexes, 0)
    w.work.states_due, watched.count, last = WATCHED_STATES, 0, -1
    for place in range(indexes.count):
        if indexes[place] > last:
            last = indexes[place]
            key, row = extend(watched), w.part_states[last]
            key.owner, key.kind = row.owner, row.kind
            key.cell_x, key.cell_y = row.cell_x, row.cell_y
    return watched.count


@inline
def _has_no_health(w: State, index: int) -> bool:
    row = w.part_states[index]
    owner, x, y = row.owner, row.cell_x, row.cell_y
    is_wounded = row.wounds > 0 and not row.is_gone and has_part(w, owner, x, y, parts.HEALTH)
    return is_wounded and health_of(w, owner, x, y) == 0


@kernel
def _defeat_if_due(w: State, index: int) -> bool:
    """End what an edit has left with no health. That may add and drop any rows."""
    row = w.part_states[index]
    owner, x, y = row.owner, row.cell_x, row.cell_y
    if not _has_no_health(w, index) or not is_in_play(w, owner) or is_gone(w, owner, x, y):
        return False
    defeat(w, owner, x, y, c.NOBODY, 0, 0)
    return True


@kernel
def _run_death(w: State, index: int) -> bool:
    """A row that is not yet gone is a script's order to die."""
    row = w.part_states[index]
    if not row.is_gone:
        if not is_hero(w, row.owner):
            drop_state(w, index)
            return False
        die(w, row.owner, c.NOBODY, 0, 0)
    row.ticks_left = max(row.ticks_left - is_running(w, row.owner), 0.0)
    return row.ticks_left > 0


@kernel
def _run(w: State, index: int) -> bool:
    """Says whether the next tick must do so too."""
    row = w.part_states[index]
    if row.kind == parts.DEATH:
        return _run_death(w, index)
    if row.kind == parts.DOOR:
        return run_door(w, index)
    if row.kind != parts.CRUMBLING and row.kind != parts.SWITCH_PART:
        # A cell with no health ends once it is back in play. A body sees to that as it lands.
        return w.bodies[row.owner].outline == c.TILE_MAP and _has_no_health(w, index)
    if not has_part(w, row.owner, row.cell_x, row.cell_y, row.kind):
        drop_state(w, index)  # only a snapshot that was tampered with has one
        return False
    return run_crumbling(w, index) if row.kind == parts.CRUMBLING else run_switch(w, index)


@kernel
def run_states(w: State) -> None:
    watched, count, has_defeated = w.watched_states, _put_in_order(w), False
    for place in range(count):
        index = _row_of(w, place) if watched[place].kind == parts.HEALTH else -1
        has_defeated |= index >= 0 and _defeat_if_due(w, index)
    if has_defeated:
        count = _put_in_order(w)
    for place in range(count):
        index = _row_of(w, place)
        if index >= 0 and _run(w, index):
            key = watched[place]
            watch_state(w, key.owner, key.cell_x, key.cell_y, key.kind)
    for place in range(count):
        index = _row_of(w, place) if watched[place].kind == parts.DEATH else -1
        if index >= 0 and w.part_states[index].ticks_left == 0 and not w.world.lost:
            respawn(w, index)
    watched.count -= count
    for place in range(watched.count):
        watched[place] = watched[place + count]
    w.work.states_due &= -1 if watched.count > 0 else EVERY_STATE
