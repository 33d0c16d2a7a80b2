"""Walks the trees of attached bodies."""

from rectphys._kernels.broad_phase.grid import is_attached
from rectphys._kernels.language import State, kernel
from rectphys._state import constants as c


@kernel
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
