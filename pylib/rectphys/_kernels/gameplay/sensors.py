"""Finds what entered and left each sensor, over the whole path of the tick."""

from rectphys._kernels.base.lists import include, push, sort, sort_by_digit
from rectphys._kernels.base.maths import length, nearest, within
from rectphys._kernels.broad_phase.activity import displacement, rouse
from rectphys._kernels.broad_phase.family import root_of
from rectphys._kernels.broad_phase.grid import bound, cache_holds, link, link_box, unlink
from rectphys._kernels.broad_phase.neighbour_cache import find_near
from rectphys._kernels.broad_phase.roles import is_area
from rectphys._kernels.collision.events import emit, id_of
from rectphys._kernels.collision.exceptions import is_excepted
from rectphys._kernels.collision.glances import NO_MORE, glance
from rectphys._kernels.collision.nearness import LEEWAY
from rectphys._kernels.collision.overlap import overlaps_piece
from rectphys._kernels.collision.sweep import sweep
from rectphys._kernels.collision.view import in_view, look, look_at, own_pieces, viewer
from rectphys._kernels.gameplay.areas import has_caught_up, is_in_area, seen_offset
from rectphys._kernels.gameplay.patches import is_patched, patch_of
from rectphys._kernels.geometry.boxes import grown
from rectphys._kernels.geometry.sat import MISS, sweep_pair
from rectphys._kernels.language import State, box_of, boxes_meet, extend, inline, kernel, reserve
from rectphys._state import constants as c
from rectphys._state import event_kinds

_FEW = 64  # pairs: more are sorted by counting


@inline
def _swept_box(w: State, slot: int) -> tuple[int, int, int, int]:
    body, shape = w.bodies[slot], w.shapes[slot]
    dx, dy = displacement(w, slot)
    x0, y0, x1, y1 = min(-dx, 0), min(-dy, 0), max(-dx, 0), max(-dy, 0)
    root = root_of(w, slot)
    index = w.moves[root].trail if w.moves[root].marks & c.ENLISTED else -1
    while index >= 0:
        point = w.trail[index]
        x, y = point.x - w.bodies[root].x, point.y - w.bodies[root].y
        x0, y0, x1, y1 = min(x0, x), min(y0, y), max(x1, x), max(y1, y)
        index = point.previous
    x, y = body.x, body.y
    return x + x0 + shape.x0, y + y0 + shape.y0, x + x1 + shape.x1, y + y1 + shape.y1


@kernel
def _crosses(w: State, x: int, y: int, dx: int, dy: int) -> bool:
    """Whether the viewer is inside the one body that it sees, anywhere on a straight move."""
    if w.bodies[viewer(w).only].outline == c.TILE_MAP and max(abs(dx), abs(dy)) > 512 * c.GRID:
        return sweep(w, x, y, dx, dy, 0) < 1  # looks at a stretch of the map at a time
    look(w, x, y, dx, dy, 0)
    reserve(w.contacts, 1)
    contact = w.contacts[0]
    for index in range(in_view(w).count):
        for own in range(own_pieces(w).count):
            time = sweep_pair(w, own_pieces(w)[own], x, y, dx, dy, in_view(w)[index], contact)
            if time != MISS and (time < 0 or (time < 1 and not contact.grazes)):
                return True
    return False


@inline
def _trail_points(w: State, slot: int) -> int:
    return w.moves[slot].trail_points if w.moves[slot].marks & c.ENLISTED else 0


@kernel
def _passed_through(w: State, sensor: int, other: int) -> bool:
    """Follow the pair's relative path backward, with the bends of whichever had more of them."""
    own_x, own_y = displacement(w, sensor)
    its_x, its_y = displacement(w, other)
    dx, dy = own_x - its_x, own_y - its_y
    end_x, end_y = int(w.bodies[sensor].x), int(w.bodies[sensor].y)
    leader, direction = root_of(w, sensor), 1
    if _trail_points(w, root_of(w, other)) > _trail_points(w, leader):
        leader, direction = root_of(w, other), -1
    if _trail_points(w, leader) < 2:
        return _crosses(w, end_x - dx, end_y - dy, dx, dy)
    body, total = w.bodies[leader], 0.0
    lead_x, lead_y = displacement(w, leader)
    for measuring in (True, False):
        last_x, last_y, at_x, at_y, behind = int(body.x), int(body.y), end_x, end_y, 0.0
        index = w.moves[leader].trail
        while index >= 0:
            point = w.trail[index]
            behind += 0.0 if point.is_teleport else length(point.x - last_x, point.y - last_y)
            last_x, last_y, index = point.x, point.y, point.previous
            if not measuring:
                share = behind / total
                x = end_x + nearest(direction * (last_x - body.x + lead_x * share) - dx * share)
                y = end_y + nearest(direction * (last_y - body.y + lead_y * share) - dy * share)
                if not point.is_teleport and _crosses(w, x, y, at_x - x, at_y - y):
                    return True
                at_x, at_y = x, y
        total = max(behind, 1.0)
    return False


@inline
def _boxes_overlap(w: State, sensor: int, other: int) -> bool:
    """The usual case, which needs no view."""
    ours, its = w.nodes[sensor], w.nodes[other]
    is_inside = boxes_meet(grown(box_of(ours), -1), box_of(its))
    return is_inside and (ours.key | its.key) & c.SHAPED == 0 and not is_excepted(w, sensor, other)


@kernel
def _shapes_overlap(w: State, sensor: int, other: int) -> bool:
    body, start = w.bodies[sensor], 0
    look_at(w, sensor, other)
    while start != NO_MORE:
        start = glance(w, body.x, body.y, 0, start)
        for index in range(in_view(w).count):
            if overlaps_piece(w, body.x, body.y, in_view(w)[index]):
                return True
    return False


@inline
def _judge(w: State, sensor: int, other: int, was_inside: bool) -> None:
    body = w.bodies[sensor]
    is_inside = crossed = False
    senses = body.flags & c.SENSOR and w.nodes[sensor].mask & w.nodes[other].layer
    if senses and is_area(w, sensor):
        is_inside = crossed = is_in_area(w, sensor, other, was_inside)
    elif senses and root_of(w, sensor) != root_of(w, other):
        is_inside = _boxes_overlap(w, sensor, other) or _shapes_overlap(w, sensor, other)
        crossed = is_inside or (not was_inside and _passed_through(w, sensor, other))
        for index in range(0 if crossed else w.brushed.count):
            crossed |= w.brushed[index] == sensor << c.SLOT_BITS | other
    if crossed and not was_inside:
        emit(w, event_kinds.ENTER, id_of(w, sensor), id_of(w, other), 0, 0)
    if is_inside:
        pair = extend(w.next_pairs)
        pair.sensor, pair.sensor_serial = sensor, body.serial
        pair.other, pair.other_serial = other, w.bodies[other].serial
    elif crossed or was_inside:
        emit(w, event_kinds.EXIT, id_of(w, sensor), id_of(w, other), 0, 0)


@inline
def _stretch(w: State, slot: int) -> None:
    """Have searches find a sensor anywhere on its path."""
    x0, y0, x1, y1 = _swept_box(w, slot)
    node, is_in_cache = w.nodes[slot], cache_holds(w, slot, x0, y0, x1, y1)
    if not is_in_cache:
        unlink(w, slot)
    node.x0, node.y0 = within(x0, c.INT_MAX), within(y0, c.INT_MAX)
    node.x1, node.y1 = within(x1, c.INT_MAX), within(y1, c.INT_MAX)
    if not is_in_cache:
        link_box(w, slot, x1 - x0, y1 - y0)


@inline
def _shrink(w: State, slot: int) -> None:
    if w.nodes[slot].key & c.HAS_CACHE:
        bound(w, slot)
    else:
        unlink(w, slot)
        link(w, slot)


@inline
def _is_stretched(w: State, slot: int) -> bool:
    return w.nodes[slot].key & c.IS_SENSOR != 0 and _trail_points(w, slot) > 0


@inline
def _is_patched_map(w: State, slot: int) -> bool:
    return w.nodes[slot].key & (c.SHAPED | c.IS_DYNAMIC) == c.SHAPED and is_patched(w, slot)


@inline
def _finds_all_sensors(w: State, slot: int) -> bool:
    return w.moves[slot].marks & c.SHIFTED != 0 and not _is_patched_map(w, slot)


@inline
def _list_pairs_of(w: State, slot: int) -> None:
    """A body that has changed finds the sensors that see it, and what it sees that has not."""
    node, is_stretched = w.nodes[slot], _is_stretched(w, slot)
    x0, y0, x1, y1 = int(node.x0), int(node.y0), int(node.x1), int(node.y1)
    if not is_stretched:
        x0, y0, x1, y1 = _swept_box(w, slot)
    if w.work.areas > 0:
        x, y = seen_offset(w, slot)
        x0, x1 = min(x0, node.x0 + nearest(x)) - LEEWAY, max(x1, node.x1 + nearest(x)) + LEEWAY
        y0, y1 = min(y0, node.y0 + nearest(y)) - LEEWAY, max(y1, node.y1 + nearest(y)) + LEEWAY
    if _is_patched_map(w, slot):
        left, top, right, bottom = patch_of(w, slot)
        x0, y0, x1, y1 = max(x0, left), max(y0, top), min(x1, right), min(y1, bottom)
    mask = node.mask if node.key & c.IS_SENSOR else 0
    groups = c.SOLIDS | c.SENSORS if mask else c.SENSORS
    for place in range(find_near(w, slot, x0, y0, x1, y1, groups, mask, node.layer)):
        other = w.found[place]
        if w.nodes[other].key & c.IS_SENSOR and w.nodes[other].mask & node.layer:
            push(w.keys, other << c.SLOT_BITS | slot)
        if w.nodes[other].layer & mask and not (is_stretched and _finds_all_sensors(w, other)):
            push(w.keys, slot << c.SLOT_BITS | other)


@kernel
def _list_candidates(w: State) -> bool:
    """Fill `keys` with the pairs whose paths come close, and of which one has changed.

    A pair may be there twice. It says whether it listed them all, and was not stopped by the limit.
    """
    enlisted, keys = w.enlisted, w.keys
    for index in range(enlisted.count):
        if _is_stretched(w, enlisted[index]):
            _stretch(w, enlisted[index])
    for index in range(enlisted.count):
        if w.moves[enlisted[index]].marks & c.SHIFTED and keys.count <= 2 * c.MAX_PAIRS:
            _list_pairs_of(w, enlisted[index])
    for index in range(enlisted.count):
        if _is_stretched(w, enlisted[index]):
            _shrink(w, enlisted[index])
    if keys.count > 2 * c.MAX_PAIRS:
        return False
    for index in range(w.brushed.count):
        push(keys, w.brushed[index])
    if keys.count < _FEW + w.bodies.count // 16:
        sort(keys, 0)
    else:
        sort_by_digit(keys, w.spare_keys, w.tallies, 0, c.SLOT_MASK, w.bodies.count)
        sort_by_digit(w.spare_keys, keys, w.tallies, c.SLOT_BITS, c.SLOT_MASK, w.bodies.count)
    return True


@kernel
def _is_over_limit(w: State) -> bool:
    """Whether there are too many candidates, with the pairs inside that nothing has changed."""
    if w.keys.count + w.pairs.count <= c.MAX_PAIRS:
        return False
    count = 0
    for index in range(w.keys.count):
        count += index == 0 or w.keys[index] != w.keys[index - 1]
    for index in range(w.pairs.count):
        sensor, other = w.pairs[index].sensor, w.pairs[index].other
        is_there = w.bodies[sensor].kind != c.FREE and w.bodies[other].kind != c.FREE
        count += is_there and (w.moves[sensor].marks | w.moves[other].marks) & c.SHIFTED == 0
    return count > c.MAX_PAIRS


@kernel
def _put_off(w: State) -> None:
    """Sense nothing in this tick. `sense_later` hands the bodies that changed to the next."""
    w.work.limits_met |= c.TOO_MANY_PAIRS
    w.work.has_removed = True
    for index in range(w.enlisted.count):
        if w.moves[w.enlisted[index]].marks & c.SHIFTED:
            push(w.put_off, w.enlisted[index])


@kernel
def sense_later(w: State) -> None:
    for index in range(w.put_off.count):
        w.bodies[w.put_off[index]].flags |= c.UNSENSED
        w.shapes[w.put_off[index]].has_patch = False
        rouse(w, w.put_off[index])
    w.put_off.count = 0


@kernel
def _gather_shifted(w: State) -> None:
    """Make `tallies` the set of the bodies that have changed, which is far quicker to read."""
    reserve(w.tallies, (w.bodies.count >> 6) + 1)
    for word in range((w.bodies.count >> 6) + 1):
        w.tallies[word] = 0
    for index in range(w.enlisted.count):
        if w.moves[w.enlisted[index]].marks & c.SHIFTED:
            include(w.tallies, w.enlisted[index])


@kernel
def _keep_idle_pairs(w: State, old: int, before: int) -> int:
    """Carry over pairs up to a key, or to one with a body in `tallies`. Returns the next index."""
    pairs, kept, shifted = w.pairs, w.next_pairs, w.tallies
    count, end = kept.count, pairs.count
    reserve(kept, count + end - old)
    while old < end:
        sensor, other = pairs[old].sensor, pairs[old].other
        bits = shifted[sensor >> 6] >> (sensor & 63) | shifted[other >> 6] >> (other & 63)
        if bits & 1 or sensor << c.SLOT_BITS | other >= before:
            break
        kept[count] = pairs[old]
        count, old = count + 1, old + 1
    kept.count = count
    return old


@kernel
def sense(w: State) -> None:
    """Merge this tick's candidates with the pairs that were inside, reporting the differences."""
    keys, pairs = w.keys, w.pairs
    keys.count = w.next_pairs.count = 0
    changed = False
    for index in range(w.enlisted.count):
        slot = w.enlisted[index]
        is_changed = w.moves[slot].trail_points > 0 or w.bodies[slot].flags & c.UNSENSED != 0
        if is_changed or has_caught_up(w, slot):
            w.moves[slot].marks |= c.SHIFTED
            changed = True
    if not changed and not w.work.has_removed:
        return
    had_removed, w.work.has_removed = w.work.has_removed != 0, False
    if not _list_candidates(w) or _is_over_limit(w):
        _put_off(w)
        return
    last = 1 << 62
    old = new = 0
    are_most_idle = not had_removed and pairs.count > _FEW + 2 * keys.count
    if are_most_idle:
        _gather_shifted(w)
    while True:
        if are_most_idle:
            old = _keep_idle_pairs(w, old, keys[new] if new < keys.count else last)
        if old == pairs.count and new == keys.count:
            break
        old_key = pairs[old].sensor << c.SLOT_BITS | pairs[old].other if old < pairs.count else last
        key = min(old_key, keys[new] if new < keys.count else last)
        sensor, other = key >> c.SLOT_BITS, key & c.SLOT_MASK
        is_candidate = was_inside = False
        while new < keys.count and keys[new] == key:
            is_candidate = True
            new += 1
        if old_key == key:
            pair = pairs[old]
            old += 1
            same_sensor = pair.sensor_serial == w.bodies[sensor].serial
            was_inside = same_sensor and pair.other_serial == w.bodies[other].serial
            if not was_inside:  # one of them was removed
                sensor_id = int(pair.sensor_serial) << c.SLOT_BITS | sensor
                emit(
                    w,
                    event_kinds.EXIT,
                    sensor_id,
                    int(pair.other_serial) << c.SLOT_BITS | other,
                    0,
                    0,
                )
            elif (w.moves[sensor].marks | w.moves[other].marks) & c.SHIFTED == 0:
                extend(w.next_pairs)
                w.next_pairs[w.next_pairs.count - 1] = pair
                continue
        if is_candidate or was_inside:
            _judge(w, sensor, other, was_inside)
    reserve(pairs, w.next_pairs.count)
    pairs.count = w.next_pairs.count
    for index in range(pairs.count):
        pairs[index] = w.next_pairs[index]
