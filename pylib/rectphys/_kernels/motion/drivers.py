"""Moves unyielding bodies. Nothing stops them: they carry, shove and crush."""

from rectphys._kernels.base.lists import exclude, next_member, push, sort
from rectphys._kernels.base.maths import nearest, turned, within
from rectphys._kernels.broad_phase.activity import (
    displace,
    enlist,
    expect_thaw,
    find_affected,
    is_frozen,
    is_immovable,
    keep_found,
    rouse_found,
    unsettle,
)
from rectphys._kernels.broad_phase.family import next_in_family, root_of
from rectphys._kernels.broad_phase.grid import is_attached
from rectphys._kernels.broad_phase.neighbour_cache import cache_serves, renew_cache, wants_caches
from rectphys._kernels.broad_phase.roles import is_rigid
from rectphys._kernels.collision.contacts import feel, unsettle_found
from rectphys._kernels.collision.gravity import weigh
from rectphys._kernels.collision.view import (
    look_at,
)
from rectphys._kernels.control.routes import follow_route
from rectphys._kernels.geometry.boxes import is_modest
from rectphys._kernels.language import State, kernel
from rectphys._kernels.motion.forces import apply_forces
from rectphys._kernels.motion.move import run_move_stack
from rectphys._kernels.motion.move_stack import clear_way
from rectphys._kernels.motion.pressing import clear_overlaps
from rectphys._kernels.motion.turning import plan_turn, rouse_for_turns
from rectphys._state import constants as c


@kernel
def _own_move(w: State, slot: int) -> tuple[int, int, bool]:
    """An unyielding body's move by its velocity, target or route, and whether it has more."""
    body, move = w.bodies[slot], w.moves[slot]
    has_target = body.flags & c.HAS_TARGET != 0
    if body.kind == c.STATIC and not has_target:
        return 0, 0, False
    if w.shapes[slot].stops > 0 and body.flags & c.HAS_ROUTE and not has_target:
        dx, dy = follow_route(w, slot)
        to_speed = w.world.tick_rate / c.GRID
        body.velocity_x = max(-c.MAX_SPEED, min(c.MAX_SPEED, dx * to_speed))
        body.velocity_y = max(-c.MAX_SPEED, min(c.MAX_SPEED, dy * to_speed))
        return dx, dy, True
    apply_forces(w, slot, False)
    dx, dy = nearest(move.x), nearest(move.y)
    body.spare_x, body.spare_y = move.x - dx, move.y - dy
    has_speed = body.velocity_x != 0 or body.velocity_y != 0 or w.shapes[slot].stops > 0
    is_pushed = body.acceleration_x != 0 or body.acceleration_y != 0
    return dx, dy, has_speed or is_pushed or body.flags & c.HAS_IMPULSE != 0


@kernel
def _add_driver(w: State, slot: int, dx: int, dy: int) -> None:
    enlist(w, slot)
    move = w.moves[slot]
    move.x, move.y = dx, dy
    if dx != 0 or dy != 0:
        move.marks |= c.DRIVEN
        push(w.drivers, slot)


@kernel
def _add_followers(w: State, root: int) -> None:
    """List the moves that bring all that is attached under a body to its place."""
    slot = next_in_family(w, root, root)
    while slot != c.NOBODY:
        body = w.bodies[slot]
        parent, leader = w.bodies[body.parent], w.moves[body.parent]
        x, y = turned(body.local_x, body.local_y, parent.rotation)
        if leader.marks & c.DRIVEN:
            x, y = x + int(leader.x), y + int(leader.y)
        x, y = within(parent.x + x, c.FAR), within(parent.y + y, c.FAR)
        _add_driver(w, slot, x - body.x, y - body.y)
        slot = next_in_family(w, slot, root)


@kernel
def plan_drivers(w: State) -> None:
    """List the unyielding bodies that move before dynamic ones, and wake what is in their way."""
    end, w.turners.count, w.brushed.count = w.bodies.count, 0, 0
    slot = next_member(w.awake_unyielding, 0, end)
    while slot < end:
        body = w.bodies[slot]
        enlist(w, slot)
        is_still = is_frozen(w, slot)
        dx, dy, goes_on = (0, 0, False) if is_still else _own_move(w, slot)
        # A `rotation` reads back at once, so even a frozen body makes that turn.
        if body.flags & c.HAS_FORM and (not is_still or w.forms[slot].has_turn):
            goes_on |= plan_turn(w, slot)
        goes_on |= (dx != 0 or dy != 0) and body.flags & c.HAS_STAND_IN != 0  # see `has_caught_up`
        if not goes_on:
            exclude(w.awake_unyielding, slot)
        if is_attached(body):
            body.local_x = within(body.local_x + dx, c.INT_MAX)
            body.local_y = within(body.local_y + dy, c.INT_MAX)
            enlist(w, root_of(w, slot))
        else:
            _add_driver(w, slot, dx, dy)
        slot = next_member(w.awake_unyielding, slot + 1, end)
    _add_families(w, False)
    for index in range(w.drivers.count):
        slot = w.drivers[index]
        find_affected(w, slot, int(w.moves[slot].x), int(w.moves[slot].y))
        rouse_found(w)
    rouse_for_turns(w)


@kernel
def _add_families(w: State, of_dynamic: bool) -> None:
    if w.work.attached == 0:
        return
    for index in range(w.enlisted.count):
        slot = w.enlisted[index]
        traits = w.nodes[slot].key & (c.ATTACHED | c.IS_DYNAMIC)
        if traits == (c.IS_DYNAMIC if of_dynamic else 0):
            _add_followers(w, slot)


@kernel
def _offer_carry(w: State, driver: int) -> None:
    """Of two that carry a body, the one that rises more wins, and then the one it stands on."""
    dx, dy = int(w.moves[driver].x), int(w.moves[driver].y)
    find_affected(w, driver, 0, 0)
    bottom = keep_found(w)
    for index in range(bottom, w.slot_stack.count):
        slot = w.slot_stack[index]
        # Friction takes a rigid body along.
        if is_immovable(w, slot) or is_rigid(w, slot) or slot == root_of(w, driver):
            continue
        weigh(w, slot)
        look_at(w, slot, driver)
        feel(w, slot)
        if w.feel.floor < 0:
            continue
        unsettle(w, slot)
        move = w.moves[slot]
        if move.marks & c.OWED:
            gain = (dx - move.owed_x) * move.up_x + (dy - move.owed_y) * move.up_y
            if gain < 0 or (gain == 0 and w.bodies[slot].support != driver):
                continue
        else:
            push(w.riders, slot)
        move.marks |= c.OWED | c.CARRIED
        move.owed_x, move.owed_y = dx, dy
    w.slot_stack.count = bottom


@kernel
def drive(w: State, first: int, phase: int) -> None:
    """Move the listed drivers all at once, then carry their riders, then clear their way."""
    drivers = w.drivers
    sort(drivers, first)
    w.work.driving = phase
    for index in range(first, drivers.count):
        if w.bodies[drivers[index]].flags & c.SENSOR == 0:
            _offer_carry(w, drivers[index])
    for index in range(first, drivers.count):
        slot = drivers[index]
        dx, dy = int(w.moves[slot].x), int(w.moves[slot].y)
        if wants_caches(w) and not (
            is_modest(dx, dy) and cache_serves(w, slot, dx, dy, c.ADJACENT, dx | dy != 0)
        ):
            renew_cache(w, slot, dx, dy, c.ADJACENT, dx, dy)
        find_affected(w, slot, dx, dy)
        unsettle_found(w, slot)
        expect_thaw(w, slot)
        displace(w, slot, dx, dy)
        w.nodes[slot].key |= c.HIDDEN  # until it has cleared its way, it is on its way
    run_move_stack(w)
    for index in range(first, drivers.count):
        slot = drivers[index]
        if w.bodies[slot].flags & c.SENSOR == 0:
            w.work.follows = root_of(w, slot)
            clear_way(w, slot, int(w.moves[slot].x), int(w.moves[slot].y))
            has_shoved = w.move_stack.count > 0
            w.work.follows = c.NOBODY
            run_move_stack(w)
            if has_shoved:
                w.work.follows = root_of(w, slot)
                clear_overlaps(w, slot, 0.0)
                w.work.follows = c.NOBODY
        w.nodes[slot].key &= ~c.HIDDEN
    w.work.driving = c.NOT_DRIVING


@kernel
def drive_followers(w: State) -> None:
    """Bring along what is attached to dynamic bodies."""
    first = w.drivers.count
    _add_families(w, True)
    if w.drivers.count > first:
        drive(w, first, c.SECOND_DRIVE)
