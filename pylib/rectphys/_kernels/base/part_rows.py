"""Finds rows of `part_states` and `touches`, which are sorted."""

from rectphys._kernels.language import List, State, extend, inline, kernel, reserve
from rectphys._state import constants as c

LEAST = -c.INT_MAX
#: The bits of `states_due`. The first is the same as True.
EVERY_STATE, WATCHED_STATES = 1, 2
_RETIRED = -1  # in place of a row's wounds


@inline
def precedes(a: int, b: int, x: int, y: int, a2: int, b2: int, x2: int, y2: int) -> bool:
    """Whether one key of four numbers comes before another."""
    if a != a2 or b != b2:
        return a < a2 if a != a2 else b < b2
    return x < x2 if x != x2 else y < y2


@kernel
def first_state(w: State, owner: int, x: int, y: int, kind: int) -> int:
    """Where a row is, or would go."""
    low, high = 0, w.part_states.count
    while low < high:
        middle = (low + high) >> 1
        row = w.part_states[middle]
        is_before = precedes(row.owner, row.cell_x, row.cell_y, row.kind, owner, x, y, kind)
        low, high = (middle + 1, high) if is_before else (low, middle)
    return low


@inline
def _is_of(w: State, index: int, owner: int, x: int, y: int) -> bool:
    if index == w.part_states.count:
        return False
    row = w.part_states[index]
    return row.owner == owner and row.cell_x == x and row.cell_y == y


@kernel
def find_state(w: State, owner: int, x: int, y: int, kind: int) -> int:
    """The index of a part's row, or -1 if the part is as it began."""
    index = first_state(w, owner, x, y, kind)
    return index if _is_of(w, index, owner, x, y) and w.part_states[index].kind == kind else -1


@kernel
def watch_state(w: State, owner: int, x: int, y: int, kind: int) -> None:
    """Have the next `run_states` take a row through its tick, if the row is still there."""
    watched = w.watched_states
    watched.count = watched.count if w.work.states_due else 0
    if watched.count > 4 * w.part_states.count + 64:  # as after many edits with no tick
        w.work.states_due |= EVERY_STATE
        return
    w.work.states_due |= WATCHED_STATES
    key = extend(watched)
    key.owner, key.cell_x, key.cell_y, key.kind = owner, x, y, kind


@inline
def _start_state(w: State, index: int, owner: int, x: int, y: int, kind: int) -> None:
    row = w.part_states[index]
    row.owner, row.cell_x, row.cell_y, row.kind = owner, x, y, kind
    row.is_gone = row.is_on = row.is_pressed = row.was_pressed = row.wounds = row.padding = 0
    row.ticks_left = row.channel = 0.0


@kernel
def use_state(w: State, owner: int, x: int, y: int, kind: int) -> int:
    """The same, of a row that is added if need be. The row is then watched."""
    watch_state(w, owner, x, y, kind)
    index, rows = first_state(w, owner, x, y, kind), w.part_states
    if _is_of(w, index, owner, x, y) and rows[index].kind == kind:
        return index
    extend(rows)
    for later in range(rows.count - 1, index, -1):
        rows[later] = rows[later - 1]
    _start_state(w, index, owner, x, y, kind)
    return index


@kernel
def add_gone_states(w: State, order: List) -> None:
    """Add a row that is gone for each of some `part_cells`, in one pass.

    The low halves of `order` are their indexes, in the order that their rows are to have.
    """
    rows, end = w.part_states, w.part_states.count
    reserve(rows, end + order.count)
    rows.count += order.count
    for place in range(order.count - 1, -1, -1):
        key = w.part_cells[order[place] & 0xFFFFFFFF]
        owner, x, y, kind = key.owner, key.cell_x, key.cell_y, key.kind
        while end > 0:
            row = rows[end - 1]
            if precedes(row.owner, row.cell_x, row.cell_y, row.kind, owner, x, y, kind):
                break
            rows[end + place] = rows[end - 1]
            end -= 1
        _start_state(w, end + place, owner, x, y, kind)
        rows[end + place].is_gone = True


@kernel
def drop_state(w: State, index: int) -> None:
    rows = w.part_states
    rows.count -= 1
    for later in range(index, rows.count):
        rows[later] = rows[later + 1]


@inline
def retire_state(w: State, index: int) -> None:
    """To drop many rows in one pass, retire each and then call `sweep_states`."""
    row = w.part_states[index]
    row.is_gone, row.is_on, row.wounds = False, False, _RETIRED


@kernel
def sweep_states(w: State, first: int) -> None:
    """Drop the retired rows, of which none comes before `first`."""
    rows, kept = w.part_states, first
    for index in range(first, rows.count):
        if rows[index].wounds != _RETIRED:
            rows[kept] = rows[index]
            kept += 1
    rows.count = kept


@kernel
def is_gone(w: State, owner: int, x: int, y: int) -> bool:
    """Whether a body or a cell is taken, open, crumbled or dead."""
    index = first_state(w, owner, x, y, 0)
    while _is_of(w, index, owner, x, y):
        if w.part_states[index].is_gone:
            return True
        index += 1
    return False


@kernel
def first_touch(w: State, actor: int, owner: int, x: int, y: int) -> int:
    """Where a row is, or would go."""
    low, high = 0, w.touches.count
    while low < high:
        middle = (low + high) >> 1
        row = w.touches[middle]
        is_before = precedes(row.actor, row.owner, row.cell_x, row.cell_y, actor, owner, x, y)
        low, high = (middle + 1, high) if is_before else (low, middle)
    return low


@kernel
def find_touch(w: State, actor: int, owner: int, x: int, y: int) -> int:
    index = first_touch(w, actor, owner, x, y)
    if index == w.touches.count:
        return -1
    row = w.touches[index]
    is_same = row.actor == actor and row.owner == owner and row.cell_x == x and row.cell_y == y
    return index if is_same else -1


@inline
def touches_of(w: State, actor: int) -> tuple[int, int]:
    """The range of a body's rows."""
    return first_touch(w, actor, -1, 0, 0), first_touch(w, actor + 1, -1, 0, 0)
