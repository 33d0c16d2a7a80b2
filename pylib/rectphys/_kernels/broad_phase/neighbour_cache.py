"""Keeps the neighbours of moving bodies from tick to tick, where many bodies move.

A body's cache covers a box round it, long enough for several of its moves. It lists, in order, each
body that matters to its owner by layer and whose own cache, or else box, meets that box. It may
list others too. So a search within it tests a few bodies, and finds just what the grid would.

Whatever takes a new place, or has a move to make, that no cache of its own covers is put on
`newcomers`. It is entered in the lists round its path before any is read.
"""

from rectphys._kernels.base.lists import push, sort_unique
from rectphys._kernels.broad_phase.grid import (
    box_ahead,
    cache_covers,
    cache_holds,
    move_to_cell,
    set_path,
)
from rectphys._kernels.broad_phase.search import find_but, find_by_cache, is_wanted
from rectphys._kernels.geometry.boxes import grown, swept
from rectphys._kernels.language import (
    Box,
    State,
    box_from,
    box_of,
    boxes_meet,
    four_meet,
    inline,
    insert_among_eight,
    kernel,
    lowest_bit,
    put_box,
    reserve,
    words_of,
)
from rectphys._state import constants as c
from rectphys._state.derived import NEIGHBOUR_CACHE
from rectphys._state.fields import offset_of

_FIRST = offset_of(NEIGHBOUR_CACHE, "near_0") // 4
_CROWDED, _OVERFLOWED = -1, -2  # in place of a count: when the cache was made, or since
_LEAST_MOVERS = 64  # fewer gain little, and a search through a level's states would only lose
_LEAD, _LEAST_LEAD = 10, 3  # moves that a cache has space for
_SHORT = 8  # neighbours that `insert_among_eight` can list
_NEAR_REACH = 3 * c.GRID


@inline
def neighbour(w: State, slot: int, index: int) -> int:
    return words_of(w.neighbour_caches[slot])[_FIRST + index]


@kernel
def _enter_long_list(w: State, owner: int, slot: int) -> None:
    cache = w.neighbour_caches[owner]
    near, count, place, is_listed = words_of(cache), int(cache.count), 0, False
    for index in range(count):
        place += near[_FIRST + index] < slot
        is_listed |= near[_FIRST + index] == slot
    if is_listed or count < 0:
        return
    if count == c.MOST_NEIGHBOURS:
        cache.count = _OVERFLOWED
        return
    for index in range(place, count + 1):
        near[_FIRST + index], slot = slot, near[_FIRST + index]
    cache.count = count + 1


@inline
def _enter(w: State, owner: int, slot: int) -> None:
    """Have a cache list a body."""
    cache = w.neighbour_caches[owner]
    if 0 <= cache.count < _SHORT:
        cache.count = insert_among_eight(cache, _FIRST, cache.count, slot)
    else:
        _enter_long_list(w, owner, slot)


@kernel
def _list_many(w: State, slot: int, had_cache: bool) -> None:
    cache, found = w.neighbour_caches[slot], w.found
    sort_unique(found)
    for index in range(found.count):
        other = found[index]
        if index < c.MOST_NEIGHBOURS:
            words_of(cache)[_FIRST + index] = other
        if w.nodes[other].key & c.HAS_CACHE:
            has_met = had_cache and boxes_meet(box_of(cache), box_of(w.neighbour_caches[other]))
            if not has_met:
                _enter(w, other, slot)
    cache.count = found.count if found.count <= c.MOST_NEIGHBOURS else _CROWDED


@inline
def _list_found(w: State, slot: int, had_cache: bool) -> None:
    """Have a body's cache list those in `found`, and theirs list it. It still has its old box."""
    if w.found.count > _SHORT:
        _list_many(w, slot, had_cache)
        return
    cache, count = w.neighbour_caches[slot], 0
    for index in range(w.found.count):
        other = w.found[index]
        count = insert_among_eight(cache, _FIRST, count, other)
        if w.nodes[other].key & c.HAS_CACHE:
            _enter(w, other, slot)
    cache.count = count


@kernel
def introduce_newcomers(w: State) -> None:
    """Overwrites `found`."""
    for index in range(w.newcomers.count):
        slot = w.newcomers[index]
        node = w.nodes[slot]
        w.links[slot].is_new = False
        if w.links[slot].size_class == 0 or node.key & c.HAS_CACHE:
            continue
        for place in range(find_by_cache(w, slot, *box_ahead(w, slot))):
            if w.nodes[w.found[place]].key & c.HAS_CACHE:
                _enter(w, w.found[place], slot)
    w.newcomers.count = 0


@inline
def _span(low: int, high: int, speed: int, shift: int, stretch: int) -> tuple[int, int, bool]:
    """One axis of a cache that holds `low` to `high`, and whether it is worth having."""
    spare = (2 << shift) - (high - low)  # a wider one would slow each search of its grid
    lead = min(stretch * min(_LEAD * abs(speed), 1 << shift >> 1), spare)
    slack = min((high - low) >> 4, (spare - lead) >> 1)
    low, high = low - slack - (lead if speed < 0 else 0), high + slack + (lead if speed > 0 else 0)
    return low, high, lead >= _LEAST_LEAD * abs(speed) and max(-low, high) <= c.EDGE


@inline
def _make_cache(w: State, slot: int, x0: int, y0: int, x1: int, y1: int, dx: int, dy: int) -> None:
    node, cache, size_class = (
        w.nodes[slot],
        w.neighbour_caches[slot],
        w.classes[w.links[slot].size_class],
    )
    stretch = 2 if w.bodies[slot].touching & c.ON_FLOOR else 1  # a walker seldom turns
    x0, x1, fits_x = _span(x0, x1, dx, size_class.shift_x, stretch)
    y0, y1, fits_y = _span(y0, y1, dy, size_class.shift_y, 1)
    if not (fits_x and fits_y):
        return
    had_cache = node.key & c.HAS_CACHE != 0
    find_by_cache(w, slot, x0, y0, x1, y1)
    _list_found(w, slot, had_cache)
    put_box(cache, box_from(x0, y0, x1, y1))
    size_class.width = max(size_class.width, x1 - x0)
    size_class.height = max(size_class.height, y1 - y0)
    w.work.caches += not had_cache
    node.key |= c.HAS_CACHE
    move_to_cell(w, slot, x0, y0)


@inline
def wants_caches(w: State) -> bool:
    return w.work.last_movers >= _LEAST_MOVERS or w.work.always_caches != 0


@inline
def _is_loose(w: State, slot: int, dx: int, dy: int, margin: int) -> bool:
    """Whether a body has stopped in a cache that was made for speed."""
    node, cache = w.nodes[slot], w.neighbour_caches[slot]
    needed = node.x1 - node.x0 + node.y1 - node.y0 + abs(dx) + abs(dy) + 4 * margin
    return 4 * (cache.x1 - cache.x0 + cache.y1 - cache.y0) > 5 * needed


@kernel
def renew_cache(w: State, slot: int, dx: int, dy: int, margin: int, on_x: int, on_y: int) -> None:
    """Have a linked body's cache hold a move, and later ones like (on_x, on_y). Changes `found`."""
    node = w.nodes[slot]
    x0, x1 = node.x0 + min(dx, 0) - margin, node.x1 + max(dx, 0) + margin
    y0, y1 = node.y0 + min(dy, 0) - margin, node.y1 + max(dy, 0) + margin
    _make_cache(w, slot, x0, y0, x1, y1, on_x, on_y)
    if w.moves[slot].turn == c.WAITING:
        if cache_holds(w, slot, x0, y0, x1, y1):
            set_path(w, slot, swept(box_of(node), dx, dy))
        else:
            push(w.sprinters, slot)


@inline
def cache_serves(w: State, slot: int, dx: int, dy: int, margin: int, goes_on: bool) -> bool:
    """Whether a body's cache needs no renewal for a modest move."""
    if not cache_covers(w, slot, grown(swept(box_of(w.nodes[slot]), dx, dy), margin)):
        return False
    is_whole = w.neighbour_caches[slot].count != _OVERFLOWED
    return is_whole and (goes_on or not _is_loose(w, slot, dx, dy, margin))


@inline
def near_reach(w: State, reach: int, span: int) -> int:
    """How far round a move of `span` steps a body need look, if nothing comes from further off.

    A slant in view changes how a move is rounded, so a world that has had one takes no less.
    """
    if reach <= _NEAR_REACH or w.work.has_slants:
        return reach
    return min(reach, max(_NEAR_REACH, 2 * span))


@inline
def _count_neighbours(w: State, slot: int) -> int:
    """How many a body's cache lists; below 0 if too many. May overwrite `found`."""
    if w.newcomers.count > 0:
        introduce_newcomers(w)
    return w.neighbour_caches[slot].count


@inline
def count_in_sight(w: State, slot: int, box: Box) -> int:
    """The same, but below 0 unless it lists all that the body sees in a box.

    There must be no newcomers.
    """
    # A ladder's top is a floor that no cache lists.
    sees_ladders = w.work.ladders > 0 and w.bodies[slot].flags & c.HAS_CONTROLLER != 0
    if not cache_covers(w, slot, box) or sees_ladders:
        return _CROWDED
    return w.neighbour_caches[slot].count


@inline
def can_list(w: State, slot: int, groups: int, mask: int, layer: int) -> bool:
    """Whether a search asks for nothing that a body's cache would leave out."""
    node = w.nodes[slot]
    return mask & ~node.mask | layer & ~node.layer | groups & c.ANY_LAYER == 0


@inline
def _listed_box(w: State, slot: int, index: int, is_path: bool) -> Box:
    other = neighbour(w, slot, index)
    return box_of(w.paths[other]) if is_path else box_of(w.nodes[other])


@inline
def _four_in(w: State, slot: int, index: int, box: Box, are_paths: bool) -> int:
    return four_meet(
        box,
        _listed_box(w, slot, index, are_paths),
        _listed_box(w, slot, index + 1, are_paths),
        _listed_box(w, slot, index + 2, are_paths),
        _listed_box(w, slot, min(index + 3, c.MOST_NEIGHBOURS - 1), are_paths),
    )


@inline
def _listed_in(w: State, slot: int, count: int, box: Box, are_paths: bool) -> int:
    """Past its count, a list holds slots that it once listed, which are safe to test."""
    bits, index = _four_in(w, slot, 0, box, are_paths), 4
    while index < count:
        bits |= _four_in(w, slot, index, box, are_paths) << index
        index += 4
    return bits & (1 << count) - 1


@inline
def neighbours_in(w: State, slot: int, count: int, box: Box) -> int:
    """A bit for each that meets a box."""
    return _listed_in(w, slot, count, box, False)


@inline
def paths_in(w: State, slot: int, count: int, box: Box) -> int:
    """A bit for each solid whose path meets a box. It holds in a tick that `wants_caches`."""
    return _listed_in(w, slot, count, box, True)


@inline
def reach_of(w: State, slot: int, dx: int, dy: int) -> int:
    """The margin round a modest move that shows a body all that it could meet."""
    reach = near_reach(w, w.work.reach, max(abs(dx), abs(dy)))
    if reach == w.work.reach or not _is_enough(w, slot, dx, dy, c.ADJACENT + reach):
        return c.ADJACENT + w.work.reach
    return c.ADJACENT + reach


@kernel
def _is_enough(w: State, slot: int, dx: int, dy: int, margin: int) -> bool:
    path = swept(box_of(w.nodes[slot]), dx, dy)
    count = _count_neighbours(w, slot) if cache_covers(w, slot, grown(path, margin)) else _CROWDED
    if count < 0 or not wants_caches(w):
        return False
    seen = neighbours_in(w, slot, count, grown(path, margin))
    if paths_in(w, slot, count, grown(path, c.ADJACENT)) & ~seen:
        return False
    for index in range(count if w.drivers.count > 0 else 0):
        other = neighbour(w, slot, index)
        if w.nodes[other].key & c.SHAPED and w.moves[other].marks & c.DRIVEN:
            return False  # its one-ways are judged by where they were
    return True


@inline
def find_near(
    w: State, slot: int, x0: int, y0: int, x1: int, y1: int, groups: int, mask: int, layer: int
) -> int:
    """`find` for a body, which is left out."""
    count = _CROWDED
    if can_list(w, slot, groups, mask, layer) and cache_holds(w, slot, x0, y0, x1, y1):
        count = _count_neighbours(w, slot)
    if count < 0:
        return find_but(w, slot, x0, y0, x1, y1, groups, mask, layer)
    found, kept = w.found, 0
    reserve(found, c.MOST_NEIGHBOURS)
    bits = neighbours_in(w, slot, count, box_from(x0, y0, x1, y1))
    while bits:
        other = found[kept] = neighbour(w, slot, lowest_bit(bits))
        kept += is_wanted(w, other, groups, mask, layer)
        bits &= bits - 1
    found.count = kept
    return kept


@kernel
def find_adjacent(w: State, slot: int, dx: int, dy: int, groups: int) -> int:
    """Find what a body could affect, or be affected by, between here and an offset."""
    node = w.nodes[slot]
    x0, x1 = node.x0 + min(dx, 0) - c.ADJACENT, node.x1 + max(dx, 0) + c.ADJACENT
    y0, y1 = node.y0 + min(dy, 0) - c.ADJACENT, node.y1 + max(dy, 0) + c.ADJACENT
    return find_near(w, slot, x0, y0, x1, y1, groups, node.mask, node.layer)
