"""Keeps the neighbours of moving bodies from tick to tick, where many bodies move.

A body's cache covers a box round it, long enough for several of its moves. It lists, in order, each
body that matters to its owner by layer and whose own cache, or else box, meets that box. It may
list others too. So a search within it tests a few bodies, and finds just what the grid would.

Whatever takes a new place, or has a move to make, that no cache of its own covers is put on
`newcomers`. It is entered in the lists round its path before any is read.
"""

from rectphys._kernels.base.lists import push
from rectphys._kernels.broad_phase.grid import box_ahead, cache_holds, move_to_cell, set_path
from rectphys._kernels.broad_phase.search import find_but, find_by_cache, is_wanted
from rectphys._kernels.language import (
    State,
    inline,
    kernel,
    lowest_bit,
    node_meets,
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
_USUAL = 8  # neighbours: testing this many costs less than guessing wrongly how many there are
_NEAR_REACH = 2 * c.GRID


@inline
def neighbour(w: State, slot: int, index: int) -> int:
    return words_of(w.neighbour_caches[slot])[_FIRST + index]


@inline
def _enter(w: State, owner: int, slot: int) -> None:
    """Have a cache list a body."""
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


@kernel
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
    count = find_by_cache(w, slot, x0, y0, x1, y1)
    had_cache = node.key & c.HAS_CACHE != 0
    for index in range(count):
        other = w.found[index]
        if index < c.MOST_NEIGHBOURS:
            words_of(cache)[_FIRST + index] = other
        if w.nodes[other].key & c.HAS_CACHE:
            has_met = had_cache and node_meets(
                w.neighbour_caches[other], cache.x0, cache.y0, cache.x1, cache.y1
            )
            if not has_met:
                _enter(w, other, slot)
    cache.x0, cache.y0, cache.x1, cache.y1 = x0, y0, x1, y1
    cache.count = count if count <= c.MOST_NEIGHBOURS else _CROWDED
    size_class.width = max(size_class.width, x1 - x0)
    size_class.height = max(size_class.height, y1 - y0)
    w.work.caches += not had_cache
    node.key |= c.HAS_CACHE
    move_to_cell(w, slot, x0, y0)


@inline
def wants_caches(w: State) -> bool:
    return w.work.last_movers >= _LEAST_MOVERS or w.work.always_caches != 0


@inline
def keep_cache(w: State, slot: int, dx: int, dy: int, margin: int, on_x: int, on_y: int) -> None:
    """Have a linked body's cache hold a move, and later ones like (on_x, on_y). Changes `found`."""
    node = w.nodes[slot]
    x0, x1 = node.x0 + min(dx, 0) - margin, node.x1 + max(dx, 0) + margin
    y0, y1 = node.y0 + min(dy, 0) - margin, node.y1 + max(dy, 0) + margin
    cache = w.neighbour_caches[slot]
    is_due = not cache_holds(w, slot, x0, y0, x1, y1) or cache.count == _OVERFLOWED
    if not is_due and on_x == 0 and on_y == 0:  # it may have stopped in a cache made for speed
        is_due = 4 * (cache.x1 - cache.x0 + cache.y1 - cache.y0) > 5 * (x1 - x0 + y1 - y0)
    if is_due:
        _make_cache(w, slot, x0, y0, x1, y1, on_x, on_y)
        if not cache_holds(w, slot, x0, y0, x1, y1) and w.moves[slot].turn == c.WAITING:
            push(w.sprinters, slot)
            return
    if w.moves[slot].turn == c.WAITING:
        set_path(w, slot, x0 + margin, y0 + margin, x1 - margin, y1 - margin)


@inline
def near_reach(w: State, reach: int, dx: int, dy: int) -> int:
    """How far round a move a body need look, if nothing is coming at it from further off.

    A slant in view changes how a move is rounded, so a world that has had one takes no less.
    """
    return reach if w.work.has_slants else min(reach, max(_NEAR_REACH, 2 * max(abs(dx), abs(dy))))


@inline
def count_neighbours(w: State, slot: int, x0: int, y0: int, x1: int, y1: int) -> int:
    """How many a body's cache lists; below 0 unless it covers a box. May overwrite `found`."""
    if not cache_holds(w, slot, x0, y0, x1, y1):
        return _CROWDED
    if w.newcomers.count > 0:
        introduce_newcomers(w)
    return w.neighbour_caches[slot].count


@inline
def can_list(w: State, slot: int, groups: int, mask: int, layer: int) -> bool:
    """Whether a search asks for nothing that a body's cache would leave out."""
    node = w.nodes[slot]
    return mask & ~node.mask | layer & ~node.layer | groups & c.ANY_LAYER == 0


@inline
def neighbours_in(w: State, slot: int, count: int, x0: int, y0: int, x1: int, y1: int) -> int:
    """A bit for each that meets a box."""
    bits = 0
    while count > 0:
        count -= 1
        bits += bits + node_meets(w.nodes[neighbour(w, slot, count)], x0, y0, x1, y1)
    return bits


@inline
def paths_in(w: State, slot: int, count: int, x0: int, y0: int, x1: int, y1: int) -> int:
    """A bit for each solid whose path meets a box. It holds in a tick that `wants_caches`."""
    bits = 0
    for index in range(_USUAL):
        bits |= node_meets(w.paths[neighbour(w, slot, index)], x0, y0, x1, y1) << index
    for index in range(_USUAL, count):
        bits |= node_meets(w.paths[neighbour(w, slot, index)], x0, y0, x1, y1) << index
    return bits & (1 << count) - 1


@inline
def reach_of(w: State, slot: int, dx: int, dy: int) -> int:
    """The margin round a move that shows a body all that it could meet."""
    reach = near_reach(w, w.work.reach, dx, dy)
    if reach == w.work.reach or not _is_enough(w, slot, dx, dy, c.ADJACENT + reach):
        return c.ADJACENT + w.work.reach
    return c.ADJACENT + reach


@kernel
def _is_enough(w: State, slot: int, dx: int, dy: int, margin: int) -> bool:
    node = w.nodes[slot]
    x0, x1 = node.x0 + min(dx, 0) - c.ADJACENT, node.x1 + max(dx, 0) + c.ADJACENT
    y0, y1 = node.y0 + min(dy, 0) - c.ADJACENT, node.y1 + max(dy, 0) + c.ADJACENT
    more = margin - c.ADJACENT
    count = count_neighbours(w, slot, x0 - more, y0 - more, x1 + more, y1 + more)
    if count < 0 or not wants_caches(w):
        return False
    seen = neighbours_in(w, slot, count, x0 - more, y0 - more, x1 + more, y1 + more)
    if paths_in(w, slot, count, x0, y0, x1, y1) & ~seen:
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
    if can_list(w, slot, groups, mask, layer):
        count = count_neighbours(w, slot, x0, y0, x1, y1)
    if count < 0:
        return find_but(w, slot, x0, y0, x1, y1, groups, mask, layer)
    found, kept = w.found, 0
    reserve(found, c.MOST_NEIGHBOURS)
    bits = neighbours_in(w, slot, count, x0, y0, x1, y1)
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
