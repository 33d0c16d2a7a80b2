"""Finds rows of `worker_states` and `residents`, which are sorted.

They are apart from `part_states`, so that a shot or a timer costs the same however much was taken.
"""

from rectphys._kernels.base.part_rows import precedes
from rectphys._kernels.language import State, WorkerState, extend, kernel


@kernel
def first_worker(w: State, owner: int, x: int, y: int, kind: int) -> int:
    """Where a row is, or would go."""
    low, high = 0, w.worker_states.count
    while low < high:
        middle = (low + high) >> 1
        row = w.worker_states[middle]
        is_before = precedes(row.owner, row.cell_x, row.cell_y, row.kind, owner, x, y, kind)
        low, high = (middle + 1, high) if is_before else (low, middle)
    return low


@kernel
def find_worker(w: State, owner: int, x: int, y: int, kind: int) -> int:
    """The index of a part's row, or -1 if the part is as it began."""
    index = first_worker(w, owner, x, y, kind)
    if index == w.worker_states.count:
        return -1
    row = w.worker_states[index]
    is_same = row.owner == owner and row.cell_x == x and row.cell_y == y and row.kind == kind
    return index if is_same else -1


@kernel
def use_worker(w: State, owner: int, x: int, y: int, kind: int) -> WorkerState:
    """A part's row, which is added if need be. It is good until another is added or dropped."""
    index, rows = find_worker(w, owner, x, y, kind), w.worker_states
    if index >= 0:
        return rows[index]
    index = first_worker(w, owner, x, y, kind)
    extend(rows)
    for later in range(rows.count - 1, index, -1):
        rows[later] = rows[later - 1]
    row = rows[index]
    row.owner, row.cell_x, row.cell_y, row.kind = owner, x, y, kind
    row.is_on = row.made = row.alive = row.padding = 0
    row.wait_left = row.swing_left = row.aim_x = row.aim_y = row.channel = 0.0
    return row


@kernel
def drop_worker(w: State, index: int) -> None:
    rows = w.worker_states
    rows.count -= 1
    for later in range(index, rows.count):
        rows[later] = rows[later + 1]


@kernel
def first_resident(w: State, room: int, slot: int) -> int:
    """Where a row is, or would go."""
    low, high = 0, w.residents.count
    while low < high:
        middle = (low + high) >> 1
        row = w.residents[middle]
        is_before = precedes(row.owner, row.actor, 0, 0, room, slot, 0, 0)
        low, high = (middle + 1, high) if is_before else (low, middle)
    return low
