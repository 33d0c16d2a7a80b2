"""Rooms: which one each hero is in, what waits in the others, and putting one back as it began.

A room has a row of `worker_states` once it has had a hero, which `is_on` until all have left it.
"""

from rectphys._kernels.base.lists import include, next_member, push
from rectphys._kernels.base.worker_rows import drop_worker, find_worker, first_resident, use_worker
from rectphys._kernels.broad_phase.activity import keep_found, report
from rectphys._kernels.broad_phase.family import root_of
from rectphys._kernels.broad_phase.grid import is_attached
from rectphys._kernels.broad_phase.owners import (
    box_of,
    centre_of,
    is_hero,
    own_kinds,
    position_of,
    slot_of,
    standing_of,
)
from rectphys._kernels.broad_phase.search import find
from rectphys._kernels.collision.events import id_of
from rectphys._kernels.control.launch import launch
from rectphys._kernels.editing.edits import apply_row
from rectphys._kernels.editing.parts import use_parts
from rectphys._kernels.editing.workers import drop_work, leave_room, set_standing
from rectphys._kernels.gameplay.changes import announce, is_occupied, teleport
from rectphys._kernels.gameplay.homes import make_whole
from rectphys._kernels.language import List, State, extend, inline, kernel
from rectphys._state import constants as c
from rectphys._state import event_kinds, parts
from rectphys._state.ops import Op

_EVERYTHING = c.SOLIDS | c.SENSORS | c.ANY_LAYER


@inline
def _is_room(w: State, slot: int) -> bool:
    body = w.bodies[slot]
    is_there = body.flags & c.ABSENT == 0 and body.outline != c.TILE_MAP
    return own_kinds(w, slot) & parts.ROOM != 0 and is_there


@kernel
def _holds(w: State, room: int, x: int, y: int) -> bool:
    """Whether a point is in a room, or on its edge."""
    body, node, shape = w.bodies[room], w.nodes[room], w.shapes[room]
    if not (node.x0 <= x <= node.x1 and node.y0 <= y <= node.y1):
        return False
    for index in range(shape.first_hull, shape.first_hull + (0 if shape.is_box else shape.hulls)):
        hull, is_inside = w.hulls[index], True
        for corner in range(hull.first, hull.first + hull.count):
            vertex = w.vertices[corner]
            is_inside &= (
                vertex.normal_x * (x - body.x) + vertex.normal_y * (y - body.y) <= vertex.reach
            )
        if is_inside:
            return True
    return shape.is_box != 0


@inline
def _boxes_meet(w: State, one: int, two: int, margin: int) -> bool:
    ours, its = w.nodes[one], w.nodes[two]
    is_level = ours.y0 < its.y1 + margin and its.y0 < ours.y1 + margin
    return is_level and ours.x0 < its.x1 + margin and its.x0 < ours.x1 + margin


@kernel
def _is_in(w: State, room: int, hero: int) -> bool:
    """Any part of a hero counts in an upright rectangle, and its centre in any other room."""
    x, y = centre_of(w, hero)
    return _boxes_meet(w, room, hero, 0) if w.shapes[room].is_box else _holds(w, room, x, y)


@kernel
def _room_at(w: State, x: int, y: int, last: int) -> int:
    """The smallest that holds a point, or NOBODY. Of equals, it is the `last` one."""
    found, least = c.NOBODY, 1e300
    for index in range(find(w, x, y, x, y, _EVERYTHING, 0, 0)):
        room = w.found[index]
        node = w.nodes[room]
        area = float(node.x1 - node.x0) * (node.y1 - node.y0)
        is_better = area < least or (area == least and room == last)
        if is_better and _is_room(w, room) and _holds(w, room, x, y):
            found, least = room, area
    return found


@kernel
def _room_of(w: State, hero: int, last: int) -> int:
    """The room of a hero's centre. Failing that, it is the last one, or any that it has reached."""
    x, y = centre_of(w, hero)
    room, node = _room_at(w, x, y, last), w.nodes[hero]
    if room != c.NOBODY:
        return room
    if last != c.NOBODY and _is_room(w, last) and _is_in(w, last, hero):
        return last
    for index in range(find(w, node.x0, node.y0, node.x1, node.y1, _EVERYTHING, 0, 0)):
        if _is_room(w, w.found[index]) and _is_in(w, w.found[index], hero):
            return w.found[index]
    return c.NOBODY


@kernel
def _has_hero(w: State, room: int, absent: int) -> bool:
    """Whether it holds one that has none of these flags."""
    hero, end = next_member(w.heroes, 0, w.bodies.count), w.bodies.count
    while hero < end:
        is_there = w.bodies[hero].flags & absent == 0 and standing_of(w, hero) < c.TEMPLATE
        if is_there and _is_in(w, room, hero):
            return True
        hero = next_member(w.heroes, hero + 1, end)
    return False


@inline
def _is_on(w: State, room: int) -> bool:
    index = find_worker(w, room, 0, 0, parts.ROOM)
    return index >= 0 and w.worker_states[index].is_on != 0


@kernel
def waits_for_hero(w: State, owner: int, x: int, y: int) -> bool:
    """For a cell, and for what is attached to a fixed body. Any other is frozen while it waits."""
    if w.work.rooms == 0:
        return False
    root = root_of(w, owner)
    is_resident = standing_of(w, root) != c.AT_LARGE or root == owner
    if w.bodies[owner].outline != c.TILE_MAP and (is_resident or w.bodies[root].kind != c.STATIC):
        return False
    at_x, at_y = position_of(w, owner, x, y)
    room = _room_at(w, at_x, at_y, c.NOBODY)
    return room != c.NOBODY and not _is_on(w, room)


@kernel
def _is_with_hero(w: State, slot: int) -> bool:
    hero, end = next_member(w.heroes, 0, w.bodies.count), w.bodies.count
    while hero < end and (
        w.bodies[hero].flags & c.ABSENT or not _boxes_meet(w, slot, hero, c.ADJACENT)
    ):
        hero = next_member(w.heroes, hero + 1, end)
    return hero < end


@kernel
def _halt(w: State, room: int) -> None:
    """What has left the room goes on, as does a lift or a crate that is leaving with a hero."""
    for index in range(first_resident(w, room, 0), first_resident(w, room + 1, 0)):
        slot = w.residents[index].actor
        x, y = centre_of(w, slot)
        if standing_of(w, slot) == c.RESIDENT and _holds(w, room, x, y):
            set_standing(w, slot, c.RESIDENT if _is_with_hero(w, slot) else c.WAITING_RESIDENT)


@kernel
def _send_home(w: State, index: int) -> None:
    row = w.residents[index]
    slot = row.actor
    body, controller, route = w.bodies[slot], w.controllers[slot], w.routes[slot]
    for kind in (parts.SWORD, parts.GUN):
        if find_worker(w, slot, 0, 0, kind) >= 0:
            drop_work(w, find_worker(w, slot, 0, 0, kind))
            report(w, slot, 0)
    if body.kind == c.STATIC or is_attached(body) or is_hero(w, slot):
        return
    body.flags |= c.FRESH  # so that it turns as a new body does, whatever is round it
    apply_row(w, slot, Op.TURN_AT_ONCE, row.rotation, 0.0, 0.0)
    body.flags &= ~c.FRESH
    teleport(w, slot, row.x, row.y)
    launch(w, slot, row.velocity_x, row.velocity_y)
    if body.flags & c.HAS_ROUTE:
        route.path_leg, route.path_progress = row.path_leg, row.path_progress
        route.path_pause = row.path_pause
    if body.flags & c.HAS_CONTROLLER:
        controller.turned_back = controller.turned_aside = controller.faces_left = 0
        controller.has_quarry = controller.quarry_x = controller.quarry_y = 0
        controller.stun_left = controller.wander_left = 0.0
        controller.heading_x = controller.heading_y = 0.0


@kernel
def _mend_floors(w: State, room: int) -> None:
    """One that a body is in the way of grows back once that has left."""
    for index in range(w.part_states.count - 1, -1, -1):
        row = w.part_states[index]
        if row.kind != parts.CRUMBLING:
            continue
        x0, y0, x1, y1 = box_of(w, row.owner, row.cell_x, row.cell_y, 0)
        if not _holds(w, room, (x0 + x1) >> 1, (y0 + y1) >> 1):
            continue
        if row.is_gone and is_occupied(w, row.owner, row.cell_x, row.cell_y):
            row.is_on, row.ticks_left, w.work.states_due = True, 0.0, True
        else:
            make_whole(w, index)


@kernel
def _reset(w: State, room: int) -> None:
    for index in range(first_resident(w, room, 0), first_resident(w, room + 1, 0)):
        _send_home(w, index)
    _mend_floors(w, room)
    shots, kept = w.shots, 0
    for index in range(shots.count):
        shots[kept] = shots[index]
        kept += not _holds(w, room, shots[index].x, shots[index].y)
    shots.count = kept


@kernel
def _open(w: State, room: int) -> None:
    if find_worker(w, room, 0, 0, parts.ROOM) >= 0 and w.parts[room].room_reset:
        _reset(w, room)
    use_worker(w, room, 0, 0, parts.ROOM).is_on = True
    include(w.busy, room)
    for index in range(first_resident(w, room, 0), first_resident(w, room + 1, 0)):
        if standing_of(w, w.residents[index].actor) == c.WAITING_RESIDENT:
            set_standing(w, w.residents[index].actor, c.RESIDENT)


@kernel
def run_room(w: State, room: int) -> bool:
    """Says whether it still has a hero, alive or dead."""
    if _is_on(w, room) and not _has_hero(w, room, c.DISABLED):
        use_worker(w, room, 0, 0, parts.ROOM).is_on = False
        _halt(w, room)
    return _is_on(w, room)


@kernel
def _follow(w: State, hero: int) -> None:
    controller = w.controllers[hero]
    last = slot_of(w, controller.room)
    if w.bodies[hero].flags & c.ABSENT:
        is_dead = w.bodies[hero].flags & c.DISABLED == 0 and not w.world.lost
        is_due = is_dead and last != c.NOBODY and _is_room(w, last) and _is_on(w, last)
        if is_due and w.parts[last].room_reset and not _has_hero(w, last, c.ABSENT):
            _reset(w, last)
            _halt(w, last)
            drop_worker(w, find_worker(w, last, 0, 0, parts.ROOM))
        return
    if standing_of(w, hero) != c.AT_LARGE:
        leave_room(w, hero, False)
    room = _room_of(w, hero, last)
    if room != last:
        controller.room = id_of(w, room)
        report(w, hero, 0)
    if room != last and room != c.NOBODY:
        announce(w, event_kinds.ROOM, hero, room, 0, 0)
    if room != c.NOBODY and not _is_on(w, room):
        _open(w, room)


@kernel
def follow_heroes(w: State) -> None:
    """Note each hero's room, and have that start or start over."""
    hero = next_member(w.heroes, 0, w.bodies.count)
    while hero < w.bodies.count:
        _follow(w, hero)
        hero = next_member(w.heroes, hero + 1, w.bodies.count)


@kernel
def _may_reside(w: State, slot: int) -> bool:
    body, kinds = w.bodies[slot], own_kinds(w, slot)
    acts = body.kind != c.STATIC or kinds & (parts.WEAPONS | parts.SPAWNER) != 0
    is_free = not is_attached(body) and body.outline != c.TILE_MAP and kinds & parts.ROOM == 0
    return acts and is_free and standing_of(w, slot) == c.AT_LARGE and not is_hero(w, slot)


@kernel
def _move_in(w: State, slot: int) -> None:
    body, route, rows = w.bodies[slot], w.routes[slot], w.residents
    x, y = centre_of(w, slot)
    room = _room_at(w, x, y, c.NOBODY) if _may_reside(w, slot) else c.NOBODY
    if room == c.NOBODY:
        return
    index = first_resident(w, room, slot)
    if index == rows.count or rows[index].owner != room or rows[index].actor != slot:
        extend(rows)
        for later in range(rows.count - 1, index, -1):
            rows[later] = rows[later - 1]
    row = rows[index]
    row.owner, row.actor, row.x, row.y, row.rotation = room, slot, body.x, body.y, body.rotation
    row.velocity_x, row.velocity_y = body.velocity_x, body.velocity_y
    row.path_leg, row.padding, row.path_progress, row.path_pause = 0, 0, 0.0, 0.0
    if body.flags & c.HAS_ROUTE:
        row.path_leg, row.path_progress = route.path_leg, route.path_progress
        row.path_pause = route.path_pause
    use_parts(w, slot)
    set_standing(w, slot, c.RESIDENT if _is_on(w, room) else c.WAITING_RESIDENT)


@kernel
def _list_fresh(w: State, awake: List) -> None:
    slot = next_member(awake, 0, w.bodies.count)
    while slot < w.bodies.count:
        if w.bodies[slot].flags & c.FRESH:
            push(w.slot_stack, slot)
        slot = next_member(awake, slot + 1, w.bodies.count)


@kernel
def welcome_arrivals(w: State) -> None:
    """A new body joins the room that it is in, before it moves. A new room takes those in it."""
    bottom = w.slot_stack.count
    _list_fresh(w, w.awake_unyielding)
    _list_fresh(w, w.awake_dynamic)
    top = w.slot_stack.count
    if top > bottom:
        follow_heroes(w)
    for index in range(bottom, top):
        slot = w.slot_stack[index]
        _move_in(w, slot)
        if _is_room(w, slot):
            node = w.nodes[slot]
            find(w, node.x0, node.y0, node.x1, node.y1, _EVERYTHING, 0, 0)
            for place in range(keep_found(w), top + w.found.count):
                _move_in(w, w.slot_stack[place])
            w.slot_stack.count = top
    w.slot_stack.count = bottom
    w.work.has_arrivals = False
