"""Brings bodies into the world, takes them out for an edit, and removes them.

An edit to shape, place or role lifts the body out of the broad phase. It lands again when the
batch ends, so a new body meets its neighbours once, with all of its properties set.
"""

from rectphys._kernels.base.lists import exclude, include, push
from rectphys._kernels.base.maths import turned, within
from rectphys._kernels.broad_phase.activity import (
    disturb,
    find_affected,
    is_zone,
    make_stale,
    report,
    rouse,
    wake,
    wake_worker,
)
from rectphys._kernels.broad_phase.family import next_in_family
from rectphys._kernels.broad_phase.grid import is_attached, is_dynamic, link, unlink
from rectphys._kernels.broad_phase.owners import controller_of
from rectphys._kernels.broad_phase.roles import is_area, is_monitor
from rectphys._kernels.collision.events import id_of
from rectphys._kernels.collision.exceptions import drop_exceptions
from rectphys._kernels.editing.home import keep_home
from rectphys._kernels.editing.parts import (
    forget_body,
    is_doomed,
    mark_if_gone,
    tally_controller,
    tally_parts,
)
from rectphys._kernels.geometry.shapes import fit_body, resize_outline, resize_route
from rectphys._kernels.language import Body, State, kernel, lowest_bit
from rectphys._state import constants as c


@kernel
def tally(w: State, slot: int, count: int) -> None:
    work, body = w.work, w.bodies[slot]
    work.sensors += count * (body.flags & c.SENSOR != 0)
    work.areas += count * is_area(w, slot)
    work.monitors += count * is_monitor(w, slot)
    work.zones += count * is_zone(w, slot)
    work.attached += count * is_attached(body)
    work.has_arrivals |= body.flags & c.FRESH != 0
    if controller_of(w, slot) != c.NO_CONTROLLER:
        tally_controller(w, slot, count)
    else:
        work.crates += count * (is_dynamic(body) and body.flags & c.SENSOR == 0)
    if body.flags & c.HAS_PARTS or body.outline == c.TILE_MAP:
        tally_parts(w, slot, count)


@kernel
def adopt(w: State, slot: int) -> None:
    """Enter an attached body among its parent's children, which are in slot order."""
    parent = w.links[w.bodies[slot].parent]
    if parent.child == c.NOBODY or parent.child > slot:
        w.links[slot].sibling, parent.child = parent.child, slot
        return
    before = w.links[parent.child]
    while before.sibling != c.NOBODY and before.sibling < slot:
        before = w.links[before.sibling]
    w.links[slot].sibling, before.sibling = before.sibling, slot


@kernel
def disown(w: State, slot: int) -> None:
    parent = w.links[w.bodies[slot].parent]
    if parent.child == slot:
        parent.child = w.links[slot].sibling
        return
    before = w.links[parent.child]
    while before.sibling != slot:
        before = w.links[before.sibling]
    before.sibling = w.links[slot].sibling


@kernel
def lift(w: State, slot: int) -> None:
    if w.links[slot].lifted:
        return
    if w.links[slot].size_class != 0:
        rouse(w, slot)
        disturb(w, slot)
        unlink(w, slot)
        tally(w, slot, -1)
    exclude(w.awake_unyielding, slot)
    exclude(w.awake_dynamic, slot)
    exclude(w.stale, slot)
    w.links[slot].lifted = True
    push(w.lifted, slot)


@kernel
def _forget_contacts(body: Body) -> None:
    body.touching = body.held = body.crush_x = body.crush_y = 0
    body.support = body.crusher = c.NOBODY
    body.floor_x = body.floor_y = body.belt_x = body.belt_y = 0.0
    body.floor_grip = 1.0
    body.met_0 = 0
    body.flags &= ~(c.CRUSHED | c.COMPANY | c.STALE | c.PLACED)


@kernel
def land_lifted(w: State) -> None:
    for index in range(w.lifted.count):
        slot = w.lifted[index]
        body = w.bodies[slot]
        w.links[slot].lifted = False
        if body.kind == c.FREE:
            continue
        if w.part_states.count > 0 or body.flags & c.GONE or body.parent != c.NOBODY:
            mark_if_gone(w, slot)
        w.work.states_due |= w.part_states.count > 0 and is_doomed(w, slot)
        if not is_dynamic(body):
            _forget_contacts(body)
        elif body.flags & c.ABSENT:
            _forget_contacts(body)
            body.flags |= c.PLACED
        body.flags |= c.UNSENSED
        fit_body(w, slot)
        link(w, slot)
        tally(w, slot, 1)
        if body.flags & c.FRESH == 0 or not is_dynamic(body) or w.world.tick > 0:
            disturb(w, slot)  # before the first tick, every dynamic body is stale anyway
        make_stale(w, slot)
        report(w, slot, 0)
    w.lifted.count = 0


@kernel
def create(w: State) -> int:
    """Take the lowest free slot, so that slots follow from the state alone. Returns the id."""
    word = w.work.first_free >> 6
    while w.used[word] == -1:
        word += 1
    slot = word * 64 + lowest_bit(~w.used[word])
    include(w.used, slot)
    w.work.first_free = slot + 1
    w.work.bodies += 1
    w.bodies.count = max(w.bodies.count, slot + 1)
    w.bodies[slot] = w.blank_bodies
    w.bodies[slot].serial = w.work.next_serial
    w.bodies[slot].flags |= c.PLACED
    w.work.next_serial += 1
    w.links[slot].child = c.NOBODY
    lift(w, slot)
    return id_of(w, slot)


@kernel
def anchor(w: State, slot: int) -> None:
    """Take an attached body's place relative to its parent from where it is now."""
    body = w.bodies[slot]
    parent = w.bodies[body.parent]
    x, y = turned(body.x - parent.x, body.y - parent.y, -parent.rotation)
    body.local_x, body.local_y = within(x, c.INT_MAX), within(y, c.INT_MAX)


@kernel
def place_by_parent(w: State, slot: int) -> None:
    body = w.bodies[slot]
    parent = w.bodies[body.parent]
    keep_home(w, slot)
    lift(w, slot)
    x, y = turned(body.local_x, body.local_y, parent.rotation)
    body.x, body.y = within(parent.x + x, c.FAR), within(parent.y + y, c.FAR)
    if body.outline != c.TILE_MAP:
        body.rotation = max(-1e6, min(1e6, parent.rotation + body.local_rotation))


@kernel
def place_family(w: State, top: int) -> None:
    slot = next_in_family(w, top, top)
    while slot != c.NOBODY:
        place_by_parent(w, slot)
        slot = next_in_family(w, slot, top)


@kernel
def lift_family(w: State, top: int) -> None:
    slot = top
    while slot != c.NOBODY:
        lift(w, slot)
        slot = next_in_family(w, slot, top)


@kernel
def leave_family(w: State, slot: int) -> None:
    """Call before a change to a body's parent, kind or sensor switch."""
    lift(w, slot)
    body = w.bodies[slot]
    if is_attached(body):
        disown(w, slot)
    body.local_x = body.local_y = 0
    body.local_rotation = 0.0


@kernel
def join_family(w: State, slot: int) -> None:
    """Call after it."""
    body = w.bodies[slot]
    if body.parent != c.NOBODY and not is_attached(body):
        w.bodies[body.parent].flags |= c.LEADS_DYNAMIC
    if is_attached(body):
        adopt(w, slot)
        anchor(w, slot)
        body.local_rotation = body.rotation - w.bodies[body.parent].rotation


@kernel
def release_outline(w: State, slot: int) -> None:
    if w.bodies[slot].outline != c.RECTANGLE:
        push(w.released, slot)
    resize_outline(w, w.shapes[slot], 0, 0)
    w.bodies[slot].outline = c.RECTANGLE


@kernel
def _orphan_children(w: State, parent: int) -> None:
    while w.links[parent].child != c.NOBODY:
        child = w.links[parent].child
        leave_family(w, child)
        w.bodies[child].parent = c.NOBODY
    if w.bodies[parent].flags & c.LEADS_DYNAMIC:
        for slot in range(w.bodies.count):
            if w.bodies[slot].parent == parent and w.bodies[slot].kind != c.FREE:
                w.bodies[slot].parent = c.NOBODY


@kernel
def remove(w: State, slot: int) -> None:
    body = w.bodies[slot]
    if w.links[slot].size_class != 0:
        for index in range(find_affected(w, slot, 0, 0)):
            if w.bodies[w.found[index]].crusher == slot:
                w.bodies[w.found[index]].crusher = c.NOBODY
    leave_family(w, slot)
    _orphan_children(w, slot)
    drop_exceptions(w, slot)
    forget_body(w, slot)
    if not w.work.keeps_outlines:  # a search brings the body back
        release_outline(w, slot)
        if w.shapes[slot].stops > 0:
            push(w.released, slot)
            resize_route(w, w.shapes[slot], 0)
    report(w, slot, 0)
    push(w.removed, id_of(w, slot))
    w.bodies[slot] = w.blank_bodies
    body.kind, body.flags = c.FREE, 0
    exclude(w.used, slot)
    w.work.first_free = min(w.work.first_free, slot)
    w.work.bodies -= 1
    w.work.has_removed = True
    while w.bodies.count > 0 and w.bodies[w.bodies.count - 1].kind == c.FREE:
        w.bodies.count -= 1


@kernel
def stir(w: State, slot: int) -> None:
    """Wake a body whose motion was edited."""
    if not w.links[slot].lifted:
        if w.bodies[slot].flags & c.RESTING:
            rouse(w, slot)
        wake(w, slot)
        wake_worker(w, slot)
        report(w, slot, 0)
