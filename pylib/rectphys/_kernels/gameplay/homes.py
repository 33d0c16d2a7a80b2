"""Where a hero comes back: on the floor of its start or its checkpoint, wherever that is now."""

from rectphys._kernels.base.maths import nearest, turned, within
from rectphys._kernels.base.part_rows import drop_state, find_state
from rectphys._kernels.broad_phase.activity import report
from rectphys._kernels.broad_phase.family import root_of
from rectphys._kernels.broad_phase.grid import is_attached, is_dynamic
from rectphys._kernels.broad_phase.owners import (
    box_of,
    controller_of,
    has_part,
    is_sensor_part,
    own_kinds,
    position_of,
)
from rectphys._kernels.collision.contacts import refresh_contacts
from rectphys._kernels.collision.gravity import weigh_now
from rectphys._kernels.collision.view import look_as, look_at, see_groups
from rectphys._kernels.gameplay.changes import announce, refresh, teleport
from rectphys._kernels.gameplay.footing import (
    DEEPEST,
    drop_from,
    footing_below,
    footing_beside,
    has_room,
    height_of,
    leg_of,
    part_in_box,
    size_of,
)
from rectphys._kernels.language import State, kernel
from rectphys._state import constants as c
from rectphys._state import event_kinds, parts


@kernel
def _has_up(w: State, slot: int) -> bool:
    return w.moves[slot].up_x != 0 or w.moves[slot].up_y != 0


@kernel
def _above(w: State, slot: int, x: int, y: int, rise: float) -> tuple[int, int]:
    return x + nearest(w.moves[slot].up_x * rise), y + nearest(w.moves[slot].up_y * rise)


@kernel
def _keep_floor(w: State, slot: int, x: int, y: int, floor: int) -> None:
    """Remember where on a floor the feet of a hero at this position are."""
    controller = w.controllers[slot]
    controller.home_floor, controller.foot_x, controller.foot_y = floor, 0, 0
    controller.floor_rotation = 0.0
    if floor == c.NOBODY:
        return
    owner = w.bodies[floor]
    x, y = _above(w, slot, x, y, -leg_of(w, slot))
    controller.foot_x = within(x - owner.x, c.INT_MAX)
    controller.foot_y = within(y - owner.y, c.INT_MAX)
    controller.floor_rotation = owner.rotation
    if owner.flags & c.WAS_HOME == 0:
        owner.flags |= c.WAS_HOME
        report(w, floor, 0)


@kernel
def _find_floor(w: State, slot: int, x: int, y: int, level: float) -> None:
    """With no gravity, a raft is the floor."""
    if _has_up(w, slot):
        _keep_floor(w, slot, *footing_below(w, slot, x, y, level, False))
    else:
        _keep_floor(w, slot, x, y, part_in_box(w, slot, parts.RAFT, x - 1, y - 1, x + 1, y + 1))


@kernel
def _is_ground(w: State, slot: int) -> bool:
    """Whether a body is a thing to come back on, and no creature."""
    is_driven = controller_of(w, root_of(w, slot)) != c.NO_CONTROLLER
    return not is_driven and own_kinds(w, slot) & parts.HAZARD == 0


@kernel
def note_starts(w: State) -> None:
    """Give each hero of `starters` the floor under its start, and then the one that it falls on."""
    for index in range(w.starters.count):
        slot = w.starters[index]
        body, controller, move = w.bodies[slot], w.controllers[slot], w.moves[slot]
        dx, dy = body.x - controller.home_x, body.y - controller.home_y
        has_left = abs(dx * move.up_y - dy * move.up_x) > size_of(w, slot) or not _has_up(w, slot)
        has_left |= controller.climbing != 0 or controller.swimming != 0
        has_landed = body.touching & c.ON_FLOOR != 0 and body.support != c.NOBODY
        is_other = has_landed and body.support != controller.home_floor
        if is_other and not has_left and _is_ground(w, body.support):
            _keep_floor(w, slot, body.x, body.y, body.support)
        elif controller.seeks_floor == c.JUST_STARTED:
            level = height_of(w, slot, body.x, body.y) - leg_of(w, slot)
            _find_floor(w, slot, body.x, body.y, level)
        controller.seeks_floor = c.SETTLED if has_landed or has_left else c.FALLING
    w.starters.count = 0


@kernel
def _place_at(w: State, slot: int, owner: int, x: int, y: int) -> tuple[int, int, float]:
    """A checkpoint's position and the height of its foot. A solid one is itself the floor."""
    at_x, at_y = position_of(w, owner, x, y)
    x0, y0, x1, y1 = box_of(w, owner, x, y, 0)
    up_x, up_y = w.moves[slot].up_x, w.moves[slot].up_y
    if is_sensor_part(w, owner, x, y, parts.CHECKPOINT) or w.nodes[owner].layer == 0:
        return at_x, at_y, height_of(w, slot, x0 if up_x > 0 else x1, y0 if up_y > 0 else y1)
    top = height_of(w, slot, x1 if up_x > 0 else x0, y1 if up_y > 0 else y0)
    at_x, at_y = _above(w, slot, at_x, at_y, top - height_of(w, slot, at_x, at_y) + leg_of(w, slot))
    return at_x, at_y, top


@kernel
def note_checkpoint(w: State, slot: int, owner: int, x: int, y: int) -> None:
    controller = w.controllers[slot]
    controller.checkpoint, controller.checkpoint_x, controller.checkpoint_y = owner, x, y
    home_x, home_y = position_of(w, owner, x, y)
    controller.home_x, controller.home_y = within(home_x, c.FAR), within(home_y, c.FAR)
    controller.has_home, controller.seeks_floor = True, c.SETTLED
    w.bodies[owner].flags |= c.WAS_HOME
    weigh_now(w, slot)
    _find_floor(w, slot, *_place_at(w, slot, owner, x, y))


@kernel
def make_whole(w: State, index: int) -> None:
    row = w.part_states[index]
    owner, x, y, was_gone = row.owner, row.cell_x, row.cell_y, row.is_gone != 0
    drop_state(w, index)
    report(w, owner, 0)
    if was_gone:
        refresh(w, owner, x, y)
        announce(w, event_kinds.REGROW, c.NOBODY, owner, x, y)


@kernel
def _mend_family(w: State, slot: int) -> None:
    """A floor is gone with whatever it is attached to."""
    while slot != c.NOBODY:
        index = find_state(w, slot, 0, 0, parts.CRUMBLING)
        if index >= 0 and w.bodies[slot].outline != c.TILE_MAP:
            make_whole(w, index)
        slot = w.bodies[slot].parent if is_attached(w.bodies[slot]) else c.NOBODY


@kernel
def _depth_to(w: State, slot: int, index: int, x: int, y: int) -> float:
    """How far below the feet of a hero here a crumbling floor is. It is far if it is not below."""
    row, shape, move = w.part_states[index], w.shapes[slot], w.moves[slot]
    owner, cell_x, cell_y = row.owner, row.cell_x, row.cell_y
    if row.kind != parts.CRUMBLING:
        return 1e300
    is_sensor = is_sensor_part(w, owner, cell_x, cell_y, parts.CRUMBLING)
    if is_sensor and not has_part(w, owner, cell_x, cell_y, parts.RAFT | parts.LADDER):
        return 1e300
    x0, y0, x1, y1 = box_of(w, owner, cell_x, cell_y, 0)
    gap_x = max(x0 - x - shape.x1, x + shape.x0 - x1)
    gap_y = max(y0 - y - shape.y1, y + shape.y0 - y1)
    if not _has_up(w, slot):
        return 0.0 if is_sensor and max(gap_x, gap_y) < 0 else 1e300
    across, along = (gap_y, gap_x) if abs(move.up_x) > abs(move.up_y) else (gap_x, gap_y)
    is_below = height_of(w, slot, x0 + x1 - 2 * x, y0 + y1 - 2 * y) < 0
    return float(max(along, 0)) if across < 0 and is_below else 1e300


@kernel
def _mend_below(w: State, slot: int, x: int, y: int) -> None:
    """Make whole the first crumbling floor under a position, unless a firm one comes before it."""
    look_as(w, slot)
    see_groups(w, c.UNYIELDING_SOLIDS)
    to_x, to_y, _ = drop_from(w, slot, x, y, float(DEEPEST))
    least = height_of(w, slot, x - to_x, y - to_y)
    for index in range(w.part_states.count):
        least = min(least, _depth_to(w, slot, index, x, y))
    for index in range(w.part_states.count - 1, -1, -1):
        if _depth_to(w, slot, index, x, y) <= least + c.ADJACENT:
            make_whole(w, index)


@kernel
def _on_floor(w: State, slot: int) -> tuple[int, int]:
    """Where the hero's feet were on its floor, as that now lies."""
    controller = w.controllers[slot]
    floor = w.bodies[controller.home_floor]
    x, y = turned(controller.foot_x, controller.foot_y, floor.rotation - controller.floor_rotation)
    return within(floor.x + x, c.EDGE), within(floor.y + y, c.EDGE)


@kernel
def _arrive(w: State, slot: int, x: int, y: int) -> None:
    teleport(w, slot, x, y)
    weigh_now(w, slot)


@kernel
def _stand_on_top(w: State, slot: int, floor: int, x: int, y: int) -> tuple[int, int, int]:
    """For a floor that has turned so far that the hero's spot on it is no floor."""
    owner, rise = w.bodies[floor], 2.0 * (size_of(w, floor) + size_of(w, slot))
    look_at(w, slot, floor)
    for share in range(5):
        from_x, from_y = x + (owner.x - x) * share // 4, y + (owner.y - y) * share // 4
        from_x, from_y = _above(w, slot, from_x, from_y, rise)
        to_x, to_y, found = drop_from(w, slot, from_x, from_y, 2 * rise)
        if found != c.NOBODY:
            return to_x, to_y, found
    return x, y, c.NOBODY


@kernel
def _go_to_floor(w: State, slot: int) -> tuple[int, int, int]:
    """The position on the floor that a hero remembers. That is NOBODY if it is no use now."""
    controller = w.controllers[slot]
    floor = controller.home_floor
    _mend_family(w, floor)
    x, y = _on_floor(w, slot)
    _arrive(w, slot, x, y)
    level, is_loose = height_of(w, slot, x, y), is_dynamic(w.bodies[root_of(w, floor)])
    x, y = _above(w, slot, x, y, leg_of(w, slot))
    fall = height_of(w, slot, controller.home_x - x, controller.home_y - y)
    is_sunk = is_loose and fall > size_of(w, slot) and w.bodies[floor].flags & c.TOUCHES_PART == 0
    is_lost = is_sunk or (is_loose and fall > 4 * size_of(w, slot))
    if is_lost or w.bodies[floor].flags & c.ABSENT:
        return x, y, c.NOBODY
    _mend_below(w, slot, x, y)
    if not _has_up(w, slot):
        return x, y, floor
    to_x, to_y, found = footing_below(w, slot, x, y, level, is_loose)
    if found != floor and w.bodies[floor].rotation != controller.floor_rotation:
        return _stand_on_top(w, slot, floor, x, y)
    return to_x, to_y, found


@kernel
def _go_to_place(w: State, slot: int, place: int) -> tuple[int, int, int]:
    """The same for whatever floor its checkpoint, or else its start, has now."""
    controller = w.controllers[slot]
    x, y, is_loose = int(controller.home_x), int(controller.home_y), False
    if place != c.NOBODY:
        x, y = position_of(w, place, controller.checkpoint_x, controller.checkpoint_y)
        _mend_family(w, place)
    _arrive(w, slot, x, y)
    level = height_of(w, slot, x, y) - leg_of(w, slot)
    if place != c.NOBODY:
        x, y, level = _place_at(w, slot, place, controller.checkpoint_x, controller.checkpoint_y)
        is_loose = is_dynamic(w.bodies[root_of(w, place)])
    _mend_below(w, slot, x, y)
    if not _has_up(w, slot):
        return x, y, c.NOBODY
    return footing_below(w, slot, x, y, level, is_loose)


@kernel
def _living(w: State, slot: int) -> int:
    return slot if 0 <= slot < w.bodies.count and w.bodies[slot].kind != c.FREE else c.NOBODY


@kernel
def go_home(w: State, slot: int) -> None:
    """Put a hero on its floor, beside whatever has taken its spot there."""
    controller, move = w.controllers[slot], w.moves[slot]
    place, x, y, floor = _living(w, controller.checkpoint), 0, 0, c.NOBODY
    has_floor = _living(w, controller.home_floor) != c.NOBODY and controller.home_floor != slot
    if place != c.NOBODY:  # one that has moved has left that floor, or taken it along
        x, y = position_of(w, place, controller.checkpoint_x, controller.checkpoint_y)
        has_floor &= x == controller.home_x and y == controller.home_y
    if has_floor:
        x, y, floor = _go_to_floor(w, slot)
    if floor == c.NOBODY:
        x, y, floor = _go_to_place(w, slot, place)
    if _has_up(w, slot) and not has_room(w, slot, x, y):
        x, y, floor = footing_beside(w, slot, x, y)
    teleport(w, slot, x, y)
    controller.seeks_floor = c.SETTLED
    marks, move.marks = move.marks, 0
    refresh_contacts(w, slot)
    move.marks = marks
