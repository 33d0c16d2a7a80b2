"""Lists the cells that have a door, a goal or a worker, so that nothing searches a map for them.

`part_cells` is sorted by map, kind, row and column. A map's list is made when it is first needed,
and painting keeps it up. Its `listed_kinds` says which parts of its own the map had then, since its
plain tiles have those. That is 0 if it has no list.
"""

from rectphys._kernels.base.part_rows import LEAST, precedes
from rectphys._kernels.broad_phase.owners import all_kinds, has_part, own_kinds
from rectphys._kernels.collision.view import in_view, show_parts
from rectphys._kernels.geometry.cells import cell_of
from rectphys._kernels.language import Points, State, inline, kernel, reserve
from rectphys._state import constants as c
from rectphys._state import parts

#: These count as one kind here.
TILE_WORKERS = parts.WORKERS & ~parts.ROOM
_KINDS = (parts.DOOR, parts.GOAL, TILE_WORKERS)
_IS_LISTED = 1 << 30
_MOST_CHANGES = 256  # by one stroke. Each shifts the list, so more are left to a fresh one.


@inline
def _has_list(w: State, slot: int) -> bool:
    is_map = w.bodies[slot].outline == c.TILE_MAP
    return is_map and w.shapes[slot].listed_kinds == own_kinds(w, slot) | _IS_LISTED


@kernel
def _place_of(w: State, slot: int, kind: int, x: int, y: int) -> int:
    """Where a cell is, or would go."""
    low, high = 0, w.part_cells.count
    while low < high:
        middle = (low + high) >> 1
        row = w.part_cells[middle]
        is_before = precedes(row.owner, row.kind, row.cell_y, row.cell_x, slot, kind, y, x)
        low, high = (middle + 1, high) if is_before else (low, middle)
    return low


@kernel
def _shift(w: State, first: int, by: int) -> None:
    """Move the rows from `first` on, to open a gap or to close one."""
    rows, end = w.part_cells, w.part_cells.count
    reserve(rows, end + by)
    rows.count += by
    for step in range(end - first if by else 0):
        index = first + step if by < 0 else end - 1 - step
        rows[index + by] = rows[index]


@inline
def _put(w: State, index: int, slot: int, kind: int, x: int, y: int) -> None:
    row = w.part_cells[index]
    row.owner, row.kind, row.cell_x, row.cell_y = slot, kind, x, y


@kernel
def _drop_outdated(w: State) -> None:
    rows, kept = w.part_cells, 0
    for index in range(rows.count):
        if _has_list(w, rows[index].owner):
            rows[kept] = rows[index]
            kept += 1
        else:
            w.shapes[rows[index].owner].listed_kinds = 0
    rows.count = kept


@kernel
def _list(w: State, slot: int, kind: int) -> None:
    show_parts(w, slot, kind)
    pieces = in_view(w)
    at = first = _place_of(w, slot, kind, LEAST, LEAST)
    _shift(w, first, pieces.count)
    for index in range(pieces.count):
        if index == 0 or pieces[index].cell != pieces[index - 1].cell:
            x, y = cell_of(w, pieces[index])
            _put(w, at, slot, kind, x, y)
            at += 1
    _shift(w, first + pieces.count, at - first - pieces.count)


@kernel
def cells_with(w: State, slot: int, kind: int) -> tuple[int, int]:
    """A range of `part_cells`, gone or not, which holds until the next call."""
    if not _has_list(w, slot):
        _drop_outdated(w)
        for each in _KINDS:
            if all_kinds(w, slot) & each:
                _list(w, slot, each)
        w.shapes[slot].listed_kinds = own_kinds(w, slot) | _IS_LISTED
    return _place_of(w, slot, kind, LEAST, LEAST), _place_of(w, slot, kind + 1, LEAST, LEAST)


@kernel
def _relist(w: State, slot: int, kind: int, x: int, y: int) -> bool:
    """Says whether the list changed."""
    index = _place_of(w, slot, kind, x, y)
    is_listed = index < _place_of(w, slot, kind, x + 1, y)
    if has_part(w, slot, x, y, kind) == is_listed:
        return False
    if is_listed:
        _shift(w, index + 1, -1)
    else:
        _shift(w, index, 1)
        _put(w, index, slot, kind, x, y)
    return True


@kernel
def relist_cells(w: State, slot: int, cells: Points) -> None:
    """Call after these cells have got other tiles."""
    changes = 0 if _has_list(w, slot) else _MOST_CHANGES
    for kind in _KINDS:
        index = 0 if all_kinds(w, slot) & kind else cells.count
        while index < cells.count and changes < _MOST_CHANGES:
            changes += _relist(w, slot, kind, cells[index].x, cells[index].y)
            index += 1
    if changes == _MOST_CHANGES:
        w.shapes[slot].listed_kinds = 0
