"""Which bodies take part in a tick.

Dynamic bodies that are adjacent form an island. When a tick leaves a whole island as it was, the
next one would too, so the island rests until an edit or a moving body comes near it.
"""

from rectphys._kernels.base.lists import include, push
from rectphys._kernels.base.maths import within
from rectphys._kernels.broad_phase.grid import follow, set_path
from rectphys._kernels.broad_phase.neighbour_cache import find_adjacent
from rectphys._kernels.broad_phase.owners import all_kinds
from rectphys._kernels.broad_phase.roles import is_character, is_shapeless
from rectphys._kernels.geometry.boxes import is_modest, shifted
from rectphys._kernels.language import Body, State, box_of, extend, inline, kernel, put_box
from rectphys._state import constants as c

_LISTED = 1  # in Link.report, beside REPORT_MOVED


@inline
def is_frozen(w: State, slot: int) -> bool:
    flags = w.bodies[slot].flags
    if flags & (c.SIMULATED | c.ABSENT | c.HAS_PARTS) != c.SIMULATED:  # one test for a plain body
        if flags & c.SIMULATED == 0:
            return True
        if flags & c.ABSENT and w.nodes[slot].key & c.IS_DYNAMIC and not is_shapeless(w, slot):
            return True
        if flags & c.HAS_PARTS and w.parts[slot].standing >= c.WAITING_RESIDENT:
            return True
    world, node = w.world, w.nodes[slot]
    if not world.has_region:
        return False
    beside = node.x1 < world.region_x0 or node.x0 > world.region_x1
    return beside or node.y1 < world.region_y0 or node.y0 > world.region_y1


@inline
def is_immovable(w: State, slot: int) -> bool:
    """Whether other bodies cannot carry or shove a dynamic one."""
    return is_frozen(w, slot) or is_character(w, slot)


@inline
def report(w: State, slot: int, bits: int) -> None:
    """List a body for the next call of `take_changes`."""
    link = w.links[slot]
    if link.report == 0:
        push(w.changed, slot)
    link.report |= _LISTED | bits


@inline
def enlist(w: State, slot: int) -> None:
    """Give a body a part in this tick. It has no move of its own unless the caller gives it one."""
    move, body = w.moves[slot], w.bodies[slot]
    if move.marks & c.ENLISTED:
        return
    move.marks |= c.ENLISTED
    move.turn = c.DONE
    move.start_x, move.start_y = body.x, body.y
    move.start_velocity_x, move.start_velocity_y = body.velocity_x, body.velocity_y
    move.x = move.y = 0.0
    move.owed_x = move.owed_y = 0
    move.stuck = move.shoves = move.tried_by = move.trail_points = 0
    move.last_hit = move.trail = c.NOBODY
    push(w.enlisted, slot)


@inline
def queue(w: State, slot: int) -> None:
    """Have an enlisted body's contacts read at the end of this tick."""
    move = w.moves[slot]
    if move.marks & c.QUEUED == 0:
        move.marks |= c.QUEUED
        move.lift_x, move.lift_y, move.island, move.against = 0, 0, slot, c.NOBODY
        push(w.unfelt, slot)


@inline
def unsettle(w: State, slot: int) -> None:
    """Have a dynamic body's contacts read again at the end of this tick, and keep it awake."""
    enlist(w, slot)
    w.moves[slot].marks |= c.RESTLESS
    queue(w, slot)


@inline
def displacement(w: State, slot: int) -> tuple[int, int]:
    """How far a body has come in this tick."""
    move, body = w.moves[slot], w.bodies[slot]
    if move.marks & c.ENLISTED == 0:
        return 0, 0
    return body.x - move.start_x, body.y - move.start_y


@kernel
def _limit_way(body: Body, x: int, y: int) -> None:
    body.went_x, body.went_y = within(x, c.INT_MAX), within(y, c.INT_MAX)


@inline
def note_way(w: State, slot: int, tick: int) -> None:
    """Add how far an enlisted body has come to its way in a tick, for its real velocity."""
    body, move = w.bodies[slot], w.moves[slot]
    if body.went_tick != tick & c.INT_MAX:
        body.went_x, body.went_y, body.went_tick = 0, 0, tick & c.INT_MAX
    x, y = body.went_x + body.x - move.start_x, body.went_y + body.y - move.start_y
    body.went_x, body.went_y = x, y
    if not is_modest(x, y):  # one test costs a crowd less than four limits
        _limit_way(body, x, y)


@inline
def _leave_place(w: State, slot: int) -> None:
    body, move = w.bodies[slot], w.moves[slot]
    if w.work.sensors > 0:
        point = extend(w.trail)
        point.x, point.y, point.previous, point.is_teleport = body.x, body.y, move.trail, False
        move.trail = w.trail.count - 1
        move.trail_points += 1
    move.marks |= c.RESTLESS
    move.stuck = 0


@inline
def displace(w: State, slot: int, dx: int, dy: int) -> None:
    """Move an enlisted body, with no check of what is in the way."""
    body = w.bodies[slot]
    _leave_place(w, slot)
    body.x, body.y = within(body.x + dx, c.FAR), within(body.y + dy, c.FAR)
    follow(w, slot)


@inline
def glide(w: State, slot: int, dx: int, dy: int) -> None:
    """The same for the whole of a body's own move, which its cache holds."""
    body, node = w.bodies[slot], w.nodes[slot]
    _leave_place(w, slot)
    body.x, body.y = body.x + dx, body.y + dy
    box = shifted(box_of(node), dx, dy)
    put_box(node, box)
    set_path(w, slot, box)


@inline
def wake(w: State, slot: int) -> None:
    """Put a linked body on the list of the next tick."""
    include(w.awake_dynamic if w.nodes[slot].key & c.IS_DYNAMIC else w.awake_unyielding, slot)


@inline
def wake_worker(w: State, slot: int) -> None:
    """Have the next `run_workers` look at a linked body, if it is a worker."""
    if w.work.workers > 0:
        w.busy[slot >> 6] |= w.workers[slot >> 6] & 1 << (slot & 63)


@inline
def expect_thaw(w: State, slot: int) -> None:
    """Before a body is taken along, perhaps into the active region, where it has its own motion."""
    if w.world.has_region and is_frozen(w, slot):
        wake(w, slot)


@kernel
def rouse(w: State, slot: int) -> None:
    """Wake a linked body and its island. Overwrites `found`."""
    wake(w, slot)
    if w.bodies[slot].flags & c.RESTING == 0:
        return
    slot_stack = w.slot_stack
    bottom = slot_stack.count
    w.bodies[slot].flags &= ~c.RESTING
    push(slot_stack, slot)
    while slot_stack.count > bottom:
        slot_stack.count -= 1
        member = slot_stack[slot_stack.count]
        wake(w, member)
        if w.bodies[member].flags & c.COMPANY:
            for index in range(find_adjacent(w, member, 0, 0, c.DYNAMIC_SOLIDS)):
                other = w.bodies[w.found[index]]
                if other.flags & c.RESTING:
                    other.flags &= ~c.RESTING
                    push(slot_stack, w.found[index])


@kernel
def keep_found(w: State) -> int:
    """Copy `found` onto `slot_stack`, and return where the copy starts."""
    bottom = w.slot_stack.count
    for index in range(w.found.count):
        push(w.slot_stack, w.found[index])
    return bottom


@kernel
def rouse_found(w: State) -> None:
    bottom = keep_found(w)
    for index in range(bottom, w.slot_stack.count):
        rouse(w, w.slot_stack[index])
    w.slot_stack.count = bottom


@kernel
def make_stale(w: State, slot: int) -> None:
    rouse(w, slot)
    if w.nodes[slot].key & c.IS_DYNAMIC:
        w.bodies[slot].flags |= c.STALE
        include(w.stale, slot)


@kernel
def make_found_stale(w: State, but: int) -> None:
    bottom = keep_found(w)
    for index in range(bottom, w.slot_stack.count):
        if w.slot_stack[index] != but:
            make_stale(w, w.slot_stack[index])
    w.slot_stack.count = bottom


@inline
def is_zone(w: State, slot: int) -> bool:
    needed = c.SENSOR | c.HAS_ZONE
    return w.bodies[slot].flags & needed == needed and w.zones[slot].gravity_zone != c.NO_ZONE


@kernel
def find_affected(w: State, slot: int, dx: int, dy: int) -> int:
    """Find the dynamic bodies that a body matters to, between here and an offset."""
    if w.work.parts > 0 and all_kinds(w, slot):
        return find_adjacent(w, slot, dx, dy, c.DYNAMICS | c.ANY_LAYER)
    if w.bodies[slot].flags & c.SENSOR and not is_zone(w, slot):
        w.found.count = 0
        return 0
    return find_adjacent(w, slot, dx, dy, c.DYNAMICS)


@kernel
def disturb(w: State, slot: int) -> None:
    """Tell a linked body's neighbours that it is about to change, or just has."""
    if find_affected(w, slot, 0, 0):
        make_found_stale(w, slot)


@inline
def island_of(w: State, slot: int) -> int:
    while w.moves[slot].island != slot:
        move = w.moves[slot]
        move.island = w.moves[move.island].island
        slot = move.island
    return slot


@inline
def join_island(w: State, slot: int, other: int) -> None:
    """Have a neighbour's contacts read too, and let the two rest only together."""
    enlist(w, other)
    queue(w, other)
    w.moves[island_of(w, other)].island = island_of(w, slot)
