"""The broad phase: hashed grids, one per size class.

A body is in exactly one cell, the one that holds its low corner, of a grid whose cells are at least
its size on each axis. So a move costs a constant time, and a long floor never meets the grid of
small bodies. `search.py` reads it. A body with a neighbour cache is in the cell of that cache's
box: see `neighbour_cache.py`.
"""

from rectphys._kernels.base.lists import push
from rectphys._kernels.base.maths import nearest, within
from rectphys._kernels.geometry.boxes import clamped_box
from rectphys._kernels.language import (
    Body,
    Box,
    State,
    box_from,
    box_holds,
    box_of,
    inline,
    kernel,
    put_box,
)
from rectphys._state import constants as c

_SMALLEST_SHIFT = 9  # cells of 2 px; each level is four times the last
_GOLDEN = 0x9E3779B1  # the golden section of 2 ** 32
_HASH_MASK = (1 << (31 - c.CELL_SHIFT)) - 1


@inline
def is_attached(body: Body) -> bool:
    return body.parent != c.NOBODY and (body.kind != c.DYNAMIC or body.flags & c.SENSOR != 0)


@inline
def is_dynamic(body: Body) -> bool:
    """Whether it moves by forces and is stopped by solids."""
    return body.kind == c.DYNAMIC and not is_attached(body)


@kernel
def _level(extent: int) -> int:
    level = 0
    while level < c.LEVELS - 1 and extent > 1 << (_SMALLEST_SHIFT + 2 * level):
        level += 1
    return level


@inline
def row_stride(w: State) -> int:
    """Cells of one row have adjacent buckets. This step leaves the widest gaps between rows."""
    return w.buckets.capacity * _GOLDEN >> 32 | 1


@inline
def _cell_hash(w: State, slot: int, x: int, y: int) -> int:
    size_class = w.classes[w.links[slot].size_class]
    row = (y >> size_class.shift_y) * row_stride(w) + size_class.salt
    return (row + (x >> size_class.shift_x)) & _HASH_MASK


@kernel
def _enter_cell(w: State, slot: int, cell: int) -> None:
    node = w.nodes[slot]
    bucket = cell & (w.buckets.capacity - 1)
    node.key = cell << c.CELL_SHIFT | node.key & (c.TRAITS | c.HAS_CACHE)
    node.next = w.buckets[bucket] - 1
    w.links[slot].previous = c.NOBODY
    if node.next != c.NOBODY:
        w.links[node.next].previous = slot
    w.buckets[bucket] = slot + 1


@kernel
def _leave_cell(w: State, slot: int) -> None:
    node, previous = w.nodes[slot], w.links[slot].previous
    if previous == c.NOBODY:
        w.buckets[node.key >> c.CELL_SHIFT & (w.buckets.capacity - 1)] = node.next + 1
    else:
        w.nodes[previous].next = node.next
    if node.next != c.NOBODY:
        w.links[node.next].previous = previous


@inline
def move_to_cell(w: State, slot: int, x: int, y: int) -> None:
    """Keep a linked body in the cell that holds this low corner."""
    cell = _cell_hash(w, slot, x, y)
    if cell != w.nodes[slot].key >> c.CELL_SHIFT:
        _leave_cell(w, slot)
        _enter_cell(w, slot, cell)


@inline
def cache_covers(w: State, slot: int, box: Box) -> bool:
    has_cache = w.nodes[slot].key & c.HAS_CACHE != 0
    return has_cache and box_holds(box_of(w.neighbour_caches[slot]), box)


@inline
def cache_holds(w: State, slot: int, x0: int, y0: int, x1: int, y1: int) -> bool:
    """The same for a box of any size."""
    if w.nodes[slot].key & c.HAS_CACHE == 0:
        return False
    cache = w.neighbour_caches[slot]
    return (x0 - cache.x0) | (y0 - cache.y0) | (cache.x1 - x1) | (cache.y1 - y1) >= 0


@inline
def _drop_cache(w: State, slot: int) -> None:
    w.work.caches -= w.nodes[slot].key & c.HAS_CACHE != 0
    w.nodes[slot].key &= ~c.HAS_CACHE


@inline
def _arrive(w: State, slot: int) -> None:
    if w.work.caches > 0 and not w.links[slot].is_new:
        push(w.newcomers, slot)
        w.links[slot].is_new = True


@inline
def box_ahead(w: State, slot: int) -> tuple[int, int, int, int]:
    """A node's box, stretched along as much of its waiting move as others look out for."""
    node, move, dx, dy = w.nodes[slot], w.moves[slot], 0, 0
    if move.turn == c.WAITING:
        dx, dy = within(nearest(move.x), c.MAX_REACH), within(nearest(move.y), c.MAX_REACH)
    return node.x0 + min(dx, 0), node.y0 + min(dy, 0), node.x1 + max(dx, 0), node.y1 + max(dy, 0)


@inline
def set_path(w: State, slot: int, box: Box) -> None:
    if w.bodies[slot].flags & c.SENSOR:
        box = box_from(c.INT_MAX, c.INT_MAX, -c.INT_MAX, -c.INT_MAX)
    put_box(w.paths[slot], box)


@inline
def bound(w: State, slot: int) -> None:
    """Set a node's box from its body's position and shape."""
    body, shape, node = w.bodies[slot], w.shapes[slot], w.nodes[slot]
    x, y = body.x, body.y
    put_box(node, clamped_box(x + shape.x0, y + shape.y0, x + shape.x1, y + shape.y1))
    set_path(w, slot, box_from(*box_ahead(w, slot)))


@kernel
def _traits(w: State, slot: int) -> int:
    body = w.bodies[slot]
    surfaced = body.grip != 1 or body.surface_velocity_x != 0 or body.surface_velocity_y != 0
    return (
        (0 if w.shapes[slot].is_box else c.SHAPED)
        | (c.IS_ONE_WAY if body.flags & c.ONE_WAY else 0)
        | (c.ATTACHED if is_attached(body) else 0)
        | (c.SURFACED if surfaced else 0)
        | (c.IS_SENSOR if body.flags & c.SENSOR else 0)
        | (c.IS_DYNAMIC if is_dynamic(body) else 0)
    )


@kernel
def link_box(w: State, slot: int, width: int, height: int) -> None:
    """Put a body into the broad phase with the box that its node has."""
    body, node, link = w.bodies[slot], w.nodes[slot], w.links[slot]
    group = int(is_dynamic(body)) + (2 if body.flags & c.SENSOR else 0)
    node.key = _traits(w, slot)
    node.layer = body.layer | w.shapes[slot].tile_layers
    node.mask = body.mask if group != 0 else 0  # nothing stops an unyielding solid
    if body.flags & c.ABSENT:
        node.layer = node.mask = 0
    level_x, level_y = _level(width), _level(height)
    index = link.size_class = 1 + (group * c.LEVELS + level_x) * c.LEVELS + level_y
    size_class = w.classes[index]
    if size_class.members == 0:
        size_class.first = c.NOBODY
        size_class.width = size_class.height = size_class.layers = size_class.masks = 0
        size_class.shift_x = _SMALLEST_SHIFT + 2 * level_x
        size_class.shift_y = _SMALLEST_SHIFT + 2 * level_y
        size_class.group = 1 << group
        size_class.salt = index * 0x632BE5AB
        push(w.classes_in_use, index)
    size_class.members += 1
    size_class.width = max(size_class.width, width)
    size_class.height = max(size_class.height, height)
    size_class.layers |= node.layer
    size_class.masks |= node.mask
    link.class_previous, link.class_next = c.NOBODY, size_class.first
    if size_class.first != c.NOBODY:
        w.links[size_class.first].class_previous = slot
    size_class.first = slot
    _enter_cell(w, slot, _cell_hash(w, slot, node.x0, node.y0))
    _arrive(w, slot)


@kernel
def link(w: State, slot: int) -> None:
    shape = w.shapes[slot]
    bound(w, slot)
    link_box(w, slot, shape.x1 - shape.x0, shape.y1 - shape.y0)


@kernel
def unlink(w: State, slot: int) -> None:
    link = w.links[slot]
    size_class = w.classes[link.size_class]
    _leave_cell(w, slot)
    _drop_cache(w, slot)
    w.nodes[slot].key |= c.HIDDEN  # caches may still list it
    if link.class_previous == c.NOBODY:
        size_class.first = link.class_next
    else:
        w.links[link.class_previous].class_next = link.class_next
    if link.class_next != c.NOBODY:
        w.links[link.class_next].class_previous = link.class_previous
    size_class.members -= 1
    if size_class.members == 0:
        in_use = w.classes_in_use
        in_use.count -= 1
        for index in range(in_use.count):
            if in_use[index] == link.size_class:
                in_use[index] = in_use[in_use.count]
    link.size_class = 0


@inline
def follow(w: State, slot: int) -> None:
    """Bring the broad phase in line with a body that has moved, or has another move to make."""
    bound(w, slot)
    if not cache_holds(w, slot, *box_ahead(w, slot)):
        _drop_cache(w, slot)
        move_to_cell(w, slot, w.nodes[slot].x0, w.nodes[slot].y0)
        _arrive(w, slot)


@kernel
def empty(w: State) -> None:
    for slot in range(w.nodes.capacity if w.work.caches > 0 else 0):
        w.nodes[slot].key &= ~c.HAS_CACHE
    w.work.caches = 0
    for index in range(w.buckets.capacity):
        w.buckets[index] = 0
    for index in range(w.classes_in_use.count):
        w.classes[w.classes_in_use[index]].members = 0
    w.classes_in_use.count = 0
