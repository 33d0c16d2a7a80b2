"""Before bodies move: frees those that an edit left inside a solid, and reads their contacts."""

from rectphys._kernels.base.lists import exclude, next_member, push, sort
from rectphys._kernels.broad_phase.activity import disturb, is_frozen, rouse_found
from rectphys._kernels.broad_phase.grid import follow, link, unlink
from rectphys._kernels.broad_phase.neighbour_cache import find_adjacent
from rectphys._kernels.broad_phase.roles import is_character, is_monitor
from rectphys._kernels.collision.contacts import refresh_contacts
from rectphys._kernels.collision.monitors import note_overlaps
from rectphys._kernels.collision.sides import forget_home
from rectphys._kernels.language import State, kernel
from rectphys._kernels.motion.freeing import free
from rectphys._state import constants as c

_ROUNDS = 4  # a freed body can land in one that it stops but ignores, which must then move too
_RETRY_TICKS = 16  # a body that found no way out looks again this often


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
        if is_placed and is_monitor(w, slot):
            note_overlaps(w, slot)
        moved = may_free and is_due and not is_character(w, slot) and free(w, slot)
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
        if w.bodies[slot].flags & c.HAS_FORM:
            forget_home(w, slot)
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
