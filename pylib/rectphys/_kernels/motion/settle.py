"""Before bodies move: frees those that an edit left inside a solid, and reads their contacts."""

from rectphys._kernels.base.lists import exclude, next_member, push, sort
from rectphys._kernels.broad_phase.activity import disturb, is_frozen, rouse_found
from rectphys._kernels.broad_phase.grid import follow, link, unlink
from rectphys._kernels.broad_phase.search import find_adjacent
from rectphys._kernels.collision.contacts import refresh_contacts
from rectphys._kernels.collision.eject import UNLIMITED, is_inside_static, place_in_crowd, way_out
from rectphys._kernels.collision.overlap import first_overlap
from rectphys._kernels.collision.view import look, look_as, see_groups
from rectphys._kernels.language import State, kernel
from rectphys._state import constants as c

_ROUNDS = 4  # a freed body can land in one that it stops but ignores, which must then move too
_RETRY_TICKS = 16  # a body that found no way out looks again this often


@kernel
def _free(w: State, slot: int) -> bool:
    """Move a body out of unyielding solids, then out of dynamic ones. Says whether it moved."""
    body = w.bodies[slot]
    x, y = int(body.x), int(body.y)
    look_as(w, slot)
    look(w, x, y, 0, 0, 0)
    if first_overlap(w, x, y) < 0:
        return False
    groups = see_groups(w, c.UNYIELDING_SOLIDS)
    look(w, x, y, 0, 0, 0)
    if first_overlap(w, x, y) >= 0:
        dx, dy = way_out(w, x, y, UNLIMITED, is_inside_static(w, x, y))
        if dx == 0 and dy == 0:
            return False
        x, y = x + dx, y + dy
    see_groups(w, groups)
    look(w, x, y, 0, 0, 0)
    if first_overlap(w, x, y) >= 0:
        dx, dy = place_in_crowd(w, x, y)
        x, y = x + dx, y + dy
    moved = x != body.x or y != body.y
    if moved and w.links[slot].size_class != 0:
        disturb(w, slot)
    body.x, body.y = x, y
    return moved


@kernel
def _settle_round(w: State, may_free: bool) -> None:
    slot_stack, end = w.slot_stack, w.bodies.count
    bottom = slot_stack.count
    slot = next_member(w.stale, 0, end)
    while slot < end:
        exclude(w.stale, slot)
        if not is_frozen(w, slot):
            # Those that were placed go first, the lowest first, so that a sunk stack rises whole.
            is_placed = w.bodies[slot].flags & c.PLACED != 0
            rank = c.FAR - w.bodies[slot].y if is_placed else 2 * c.FAR + 1
            push(slot_stack, rank << c.SLOT_BITS | slot)
            if is_placed:
                unlink(w, slot)
        slot = next_member(w.stale, slot + 1, end)
    sort(slot_stack, bottom)
    top = slot_stack.count
    for index in range(bottom, top):
        slot = slot_stack[index] & c.SLOT_MASK
        body = w.bodies[slot]
        is_placed = body.flags & c.PLACED != 0
        is_due = body.flags & c.CRUSHED == 0 or (
            body.crusher == c.NOBODY and int(w.world.tick) % _RETRY_TICKS == 0
        )
        moved = may_free and is_due and _free(w, slot)
        if is_placed:
            link(w, slot)
        if moved:
            follow(w, slot)
            disturb(w, slot)
            body.flags |= c.UNSENSED
            w.moves[slot].marks = w.moves[slot].marks & ~c.WEIGHED | c.MOVED
    for index in range(bottom, top):
        slot = slot_stack[index] & c.SLOT_MASK
        held = w.bodies[slot].held
        refresh_contacts(w, slot)
        w.bodies[slot].held = held  # a contact that this tick makes again has not ended
        w.moves[slot].marks |= c.RESTLESS
        w.bodies[slot].flags &= ~(c.STALE | c.PLACED)
        if w.feel.company:
            _rouse_neighbours(w, slot)
    slot_stack.count = bottom


@kernel
def _rouse_neighbours(w: State, slot: int) -> None:
    """A body that has thawed may be next to an island that fell asleep against it."""
    find_adjacent(w, slot, 0, 0, c.DYNAMIC_SOLIDS)
    rouse_found(w)


@kernel
def settle_stale(w: State) -> None:
    w.work.crowd_index = 0
    for attempt in range(_ROUNDS + 1):
        if next_member(w.stale, 0, w.bodies.count) == w.bodies.count:
            return
        _settle_round(w, attempt < _ROUNDS)
