"""Walks the trees of attached bodies."""

from rectphys._kernels.broad_phase.grid import is_attached
from rectphys._kernels.language import State, inline, kernel
from rectphys._state import constants as c


@inline
def root_of(w: State, slot: int) -> int:
    """The body that this one follows, through any chain of parents."""
    while is_attached(w.bodies[slot]):
        slot = w.bodies[slot].parent
    return slot


@kernel
def next_in_family(w: State, slot: int, top: int) -> int:
    """The next body, parents first, among those attached under `top`; else NOBODY."""
    if w.links[slot].child != c.NOBODY:
        return w.links[slot].child
    while slot != top and w.links[slot].sibling == c.NOBODY:
        slot = w.bodies[slot].parent
    return c.NOBODY if slot == top else w.links[slot].sibling


@kernel
def rotation_due(w: State, slot: int) -> float:
    """A body's rotation once the turns that were ordered for the next tick are made."""
    total, is_due, first = 0.0, False, slot
    while True:
        body = w.bodies[slot]
        has_turn = body.flags & c.HAS_FORM != 0 and w.forms[slot].has_turn != 0
        now = body.local_rotation if is_attached(body) else body.rotation
        total, is_due = total + (w.forms[slot].turn_to if has_turn else now), is_due or has_turn
        if not is_attached(body):
            return total if is_due else w.bodies[first].rotation
        slot = body.parent
