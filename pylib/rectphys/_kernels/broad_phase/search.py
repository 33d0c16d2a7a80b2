"""Finds the bodies near a box, in the grids of `grid.py`.

Whether a cell is empty or a box meets another is a coin's toss, and a wrong guess by the processor
costs more than the test. So these loops write every item and count those to keep, with no branch.
"""

from rectphys._kernels.base.lists import sort_unique
from rectphys._kernels.base.maths import within
from rectphys._kernels.broad_phase.grid import row_stride
from rectphys._kernels.language import (
    Box,
    State,
    box_from,
    box_of,
    boxes_meet,
    inline,
    kernel,
    prefetch,
    reserve,
)
from rectphys._state import constants as c

_FEW = 4  # bodies: no more than the cells of the usual search


@inline
def _keep_if_near(w: State, slot: int, box: Box, by_cache: bool, count: int) -> int:
    reserve(w.found, count + 1)
    w.found[count] = slot
    if by_cache and w.nodes[slot].key & c.HAS_CACHE:
        return count + boxes_meet(box, box_of(w.neighbour_caches[slot]))
    return count + boxes_meet(box, box_of(w.nodes[slot]))


@inline
def _queue_cell(w: State, cell: int, is_used: bool, queued: int) -> int:
    first = w.buckets[cell & (w.buckets.capacity - 1)] - 1
    w.queue[queued] = first
    return queued + ((first != c.NOBODY) & is_used)


@inline
def _queue_cells(
    w: State, corner: int, columns: int, rows: int, by_cache: bool, queued: int
) -> int:
    """Queue the first body of each cell of a block."""
    reserve(w.queue, queued + columns * rows + 9)
    stride = row_stride(w)
    side = 3 if by_cache else 2  # of the usual block, which is gone through with no branch
    if columns <= side and rows <= side:
        for row in range(side):
            for column in range(side):
                is_used, last = (row < rows) & (column < columns), queued
                queued = _queue_cell(w, corner + row * stride + column, is_used, queued)
                if by_cache:
                    prefetch(w.nodes[max(w.queue[last], 0)], 0)
                    prefetch(w.neighbour_caches[max(w.queue[last], 0)], 0)
        return queued
    for row in range(rows):
        for column in range(columns):
            queued = _queue_cell(w, corner + row * stride + column, True, queued)
    return queued


@inline
def _collect(
    w: State, x0: int, y0: int, x1: int, y1: int, groups: int, mask: int, layer: int, by_cache: bool
) -> int:
    """Write into `found` the bodies that meet a box, some twice and some that are not wanted."""
    x0, y0 = within(x0, c.INT_MAX), within(y0, c.INT_MAX)
    x1, y1 = within(x1, c.INT_MAX), within(y1, c.INT_MAX)
    box, any_layer = box_from(x0, y0, x1, y1), groups & c.ANY_LAYER
    count = queued = 0
    for place in range(w.classes_in_use.count):
        size_class = w.classes[w.classes_in_use[place]]
        if size_class.group & groups == 0:
            continue
        if size_class.layers & mask | size_class.masks & layer | any_layer == 0:
            continue
        if size_class.members > _FEW:
            shift_x, shift_y = size_class.shift_x, size_class.shift_y
            column, row = (x0 - size_class.width) >> shift_x, (y0 - size_class.height) >> shift_y
            columns, rows = (x1 >> shift_x) - column + 1, (y1 >> shift_y) - row + 1
            if min(columns, c.MAX_BODIES) * rows < size_class.members:
                corner = row * row_stride(w) + size_class.salt + column
                queued = _queue_cells(w, corner, columns, rows, by_cache, queued)
                continue
        slot = size_class.first  # there are fewer bodies than cells to visit
        while slot != c.NOBODY:
            count = _keep_if_near(w, slot, box, by_cache, count)
            slot = w.links[slot].class_next

    index = 0
    while index < queued:  # cells that share a bucket give repeats
        slot = w.queue[index]
        reserve(w.queue, queued + 1)
        w.queue[queued] = w.nodes[slot].next
        index, queued = index + 1, queued + (w.nodes[slot].next != c.NOBODY)
        count = _keep_if_near(w, slot, box, by_cache, count)
    return count


@inline
def is_wanted(w: State, slot: int, groups: int, mask: int, layer: int) -> int:
    """As 0 or 1."""
    node = w.nodes[slot]
    has_layer = node.layer & mask | node.mask & layer | groups & c.ANY_LAYER != 0
    return groups >> (node.key >> c.GROUP_SHIFT & 3) & has_layer & (node.key & c.HIDDEN == 0)


@kernel
def find_but(
    w: State, but: int, x0: int, y0: int, x1: int, y1: int, groups: int, mask: int, layer: int
) -> int:
    """`find`, leaving out one body."""
    found, kept = w.found, 0
    for index in range(_collect(w, x0, y0, x1, y1, groups, mask, layer, False)):
        slot = found[kept] = found[index]
        kept += is_wanted(w, slot, groups, mask, layer) & (slot != but)
    found.count = kept
    if kept > 1:
        sort_unique(found)
    return found.count


@inline
def find(w: State, x0: int, y0: int, x1: int, y1: int, groups: int, mask: int, layer: int) -> int:
    """Fill `found` with the bodies whose boxes meet this closed box, and return how many.

    A body counts if its layer is in `mask`, or if `layer` is in its mask. The list is sorted, so
    nothing that reads it depends on the history of the grid.
    """
    return find_but(w, c.NOBODY, x0, y0, x1, y1, groups, mask, layer)


@inline
def find_by_cache(w: State, slot: int, x0: int, y0: int, x1: int, y1: int) -> int:
    """Find all that matter to a body, hidden or not, whose cached box or own box meets a box.

    They are in no order, and some may be there twice.
    """
    found, kept, mask, layer = w.found, 0, w.nodes[slot].mask, w.nodes[slot].layer
    for index in range(_collect(w, x0, y0, x1, y1, c.SOLIDS | c.SENSORS, mask, layer, True)):
        other = found[kept] = found[index]
        kept += (w.nodes[other].layer & mask | w.nodes[other].mask & layer != 0) & (other != slot)
    found.count = kept
    return kept
