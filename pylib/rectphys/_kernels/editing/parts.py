"""Keeps what parts remember in line with edits and removals."""

from rectphys._kernels.base.channels import channel_bit, channel_value, put_channel
from rectphys._kernels.base.lists import exclude, include
from rectphys._kernels.base.maths import nearest
from rectphys._kernels.base.part_rows import (
    LEAST,
    drop_state,
    find_state,
    first_state,
    is_gone,
    retire_state,
    sweep_states,
    use_state,
)
from rectphys._kernels.broad_phase.grid import is_attached
from rectphys._kernels.broad_phase.owners import (
    all_kinds,
    controller_of,
    has_part,
    is_hero,
    own_kinds,
    standing_of,
)
from rectphys._kernels.editing.workers import forget_lost_work, forget_worker, leave_room
from rectphys._kernels.language import List, Parts, Points, State, inline, kernel
from rectphys._state import constants as c
from rectphys._state import parts


@inline
def _count_in(bits: List, slot: int, count: int) -> None:
    if count > 0:
        include(bits, slot)
    else:
        exclude(bits, slot)


@kernel
def tally_controller(w: State, slot: int, count: int) -> None:
    if is_hero(w, slot):
        _count_in(w.heroes, slot, count)
    elif controller_of(w, slot) == c.CHASE:
        w.work.chasers += count
        sight = nearest(w.controllers[slot].chase_sight * c.GRID)
        w.work.farthest_sight = max(w.work.farthest_sight, sight)


@inline
def _channels_in(given: Parts, wanted: int) -> int:
    kinds = given.kinds & wanted
    bits = channel_bit(given.door_channel) if kinds & parts.DOOR and not given.door_spend else 0
    bits |= channel_bit(given.goal_channel) if kinds & parts.GOAL else 0
    bits |= channel_bit(given.sword_channel) if kinds & parts.SWORD else 0
    return bits | (channel_bit(given.gun_channel) if kinds & parts.GUN else 0)


@kernel
def channels_heeded(w: State, slot: int, kinds: int) -> int:
    """The set of channels that a body's doors, goals or weapons wait for, or its tiles'."""
    bits = _channels_in(w.parts[slot], kinds) if own_kinds(w, slot) else 0
    shape = w.shapes[slot]
    if w.bodies[slot].outline == c.TILE_MAP and shape.tile_kinds & kinds:
        for index in range(shape.first_hull, shape.first_hull + shape.hulls):
            if w.hulls[index].kinds & kinds:
                bits |= _channels_in(w.tile_parts[shape.first_part + w.hulls[index].part], kinds)
    return bits


@kernel
def tally_parts(w: State, slot: int, count: int) -> None:
    work, kinds = w.work, all_kinds(w, slot)
    if w.bodies[slot].outline == c.TILE_MAP:
        w.shapes[slot].has_patch = False
    if w.bodies[slot].flags & c.HAS_PARTS:
        work.templates += count * (w.parts[slot].standing == c.TEMPLATE)
        work.copies += count * (w.parts[slot].maker != 0)
    if kinds & parts.MET:
        work.parts += count
        work.sensors += count  # so that moves leave trails
        work.parts_for_any += count * (kinds & parts.FOR_ANY_BODY != 0)
        work.dynamic_parts += count * (w.nodes[slot].key & c.IS_DYNAMIC != 0)
        work.ladders += count * (kinds & parts.LADDER != 0)
    if kinds & (parts.DOOR | parts.GOAL):
        work.doors += count
        heeded = channels_heeded(w, slot, parts.DOOR | parts.GOAL) if count > 0 else 0
        work.doors_due |= heeded
        work.door_channels |= heeded
        _count_in(w.listeners, slot, count)
    if kinds & parts.WORKERS:
        work.workers += count
        work.weapon_channels |= channels_heeded(w, slot, parts.WEAPONS) if count > 0 else 0
        work.spawners += count * (kinds & parts.SPAWNER != 0)
        work.rooms += count * (kinds & parts.ROOM != 0)
        _count_in(w.workers, slot, count)
        _count_in(w.busy, slot, count)


@kernel
def use_parts(w: State, slot: int) -> None:
    """Give a body its row of `parts`, unless it has one."""
    if w.bodies[slot].flags & c.HAS_PARTS == 0:
        w.bodies[slot].flags |= c.HAS_PARTS
        w.parts[slot] = w.blank_parts


@kernel
def _forget(w: State, index: int) -> None:
    """Retire a row. A switch that was on takes its count back."""
    row = w.part_states[index]
    if row.kind == parts.SWITCH_PART and row.is_on:
        put_channel(w, row.channel, channel_value(w, row.channel) - 1)
    retire_state(w, index)


@inline
def _states_of(w: State, slot: int) -> tuple[int, int]:
    return first_state(w, slot, LEAST, LEAST, 0), first_state(w, slot + 1, LEAST, LEAST, 0)


@kernel
def forget_lost_parts(w: State, slot: int) -> None:
    """Drop the rows of the parts that a lifted body no longer has. What was taken stays taken."""
    first, last = _states_of(w, slot)
    lowest = w.part_states.count
    for index in range(first, last):
        row = w.part_states[index]
        stays = row.kind == parts.DEATH or (row.kind & parts.TAKING != 0 and row.is_gone != 0)
        # It may have fewer points now, or another mode or channel.
        w.work.states_due |= row.wounds > 0 or row.kind == parts.SWITCH_PART
        if not stays and not has_part(w, slot, row.cell_x, row.cell_y, row.kind):
            _forget(w, index)
            lowest = min(lowest, index)
    sweep_states(w, lowest)
    forget_lost_work(w, slot)


@kernel
def mark_if_gone(w: State, slot: int) -> None:
    """A lifted body is out of play with whatever it is attached to."""
    body, link, gone, is_in_template = w.bodies[slot], slot, False, False
    while link != c.NOBODY:
        gone |= w.bodies[link].outline != c.TILE_MAP and is_gone(w, link, 0, 0)
        is_in_template |= standing_of(w, link) >= c.TEMPLATE
        link = w.bodies[link].parent if is_attached(w.bodies[link]) else c.NOBODY
    if is_in_template and standing_of(w, slot) < c.TEMPLATE:
        use_parts(w, slot)
        w.parts[slot].standing = c.IN_TEMPLATE
    body.flags = body.flags & ~c.GONE | (c.GONE if gone or is_in_template else 0)


@kernel
def forget_cells(w: State, slot: int, cells: Points) -> None:
    """A cell that is painted starts afresh."""
    lowest = w.part_states.count
    for place in range(cells.count if lowest > 0 else 0):
        x, y = cells[place].x, cells[place].y
        for index in range(first_state(w, slot, x, y, 0), first_state(w, slot, x, y + 1, 0)):
            _forget(w, index)
            lowest = min(lowest, index)
    sweep_states(w, lowest)


@kernel
def set_kinds(w: State, slot: int, kinds: int) -> None:
    """Give a lifted body these parts, with default settings."""
    use_parts(w, slot)
    own = w.parts[slot]
    if own.kinds & ~kinds & parts.ROOM:
        leave_room(w, slot, True)
    team, standing, generation, original = own.team, own.standing, own.generation, own.original
    maker, maker_x, maker_y = own.maker, own.maker_x, own.maker_y
    w.parts[slot] = w.blank_parts
    own.kinds = kinds
    own.team, own.standing, own.generation, own.original = team, standing, generation, original
    own.maker, own.maker_x, own.maker_y = maker, maker_x, maker_y
    if kinds | standing | generation == 0 and team == 0:
        w.bodies[slot].flags &= ~c.HAS_PARTS
    forget_lost_parts(w, slot)


@kernel
def set_wounds(w: State, slot: int, x: int, y: int, wounds: int) -> None:
    """What has no health left ends once `part_states` is next gone through."""
    if wounds > 0:
        index = use_state(w, slot, x, y, parts.HEALTH)
        w.part_states[index].wounds = min(wounds, c.MAX_HEALTH)
    else:
        index = find_state(w, slot, x, y, parts.HEALTH)
        if index >= 0:
            drop_state(w, index)


@kernel
def is_doomed(w: State, slot: int) -> bool:
    """Whether a body has no health left, as one may that was out of play when it lost that."""
    index = find_state(w, slot, 0, 0, parts.HEALTH) if own_kinds(w, slot) & parts.HEALTH else -1
    return index >= 0 and w.part_states[index].wounds >= w.parts[slot].health_points


@kernel
def set_health(w: State, slot: int, health: float) -> None:
    if own_kinds(w, slot) & parts.HEALTH and w.bodies[slot].outline != c.TILE_MAP:
        points = w.parts[slot].health_points
        set_wounds(w, slot, 0, 0, int(points - max(0.0, min(health, points))))


@kernel
def forget_crouch(w: State, slot: int) -> None:
    """A size that is given to a body is the one that it stands at."""
    controller, flags = w.controllers[slot], w.bodies[slot].flags
    if flags & c.HAS_CONTROLLER and controller.standing_half:
        if flags & c.HAS_FORM:
            w.forms[slot].shape_offset_y = controller.standing_offset
        controller.standing_half, controller.standing_offset = 0, 0.0


@kernel
def order_death(w: State, slot: int) -> None:
    if is_hero(w, slot):
        use_state(w, slot, 0, 0, parts.DEATH)


@kernel
def _forget_slides(w: State, slot: int) -> None:
    legs, hits, kept = w.slide_legs, w.slide_hits, 0
    for index in range(legs.count):
        legs[kept] = legs[index]
        kept += legs[index].actor != slot
    legs.count, kept = kept, 0
    for index in range(hits.count):
        hits[kept] = hits[index]
        kept += hits[index].actor != slot and hits[index].owner != slot
    hits.count = kept


@kernel
def forget_body(w: State, slot: int) -> None:
    """Call before a body is removed."""
    first, last = _states_of(w, slot)
    for index in range(first, last):
        _forget(w, index)
    sweep_states(w, first if first < last else w.part_states.count)
    touches, kept = w.touches, 0
    for place in range(touches.count):
        if touches[place].actor != slot and touches[place].owner != slot:
            touches[kept] = touches[place]
            kept += 1
    touches.count = kept
    _forget_slides(w, slot)
    forget_worker(w, slot)
    if w.bodies[slot].flags & c.WAS_HOME:
        for other in range(w.bodies.count):
            controller = w.controllers[other]
            if w.bodies[other].flags & c.HAS_CONTROLLER == 0:
                continue
            if controller.home_floor == slot:
                controller.home_floor = c.NOBODY
            if controller.checkpoint == slot:
                controller.checkpoint = c.NOBODY
                controller.checkpoint_x = controller.checkpoint_y = 0
