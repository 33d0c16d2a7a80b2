"""What the search asks about its hero."""

from rectphys._kernels.broad_phase.owners import is_flat
from rectphys._kernels.language import State, inline
from rectphys._state import constants as c


@inline
def feet_of(w: State, slot: int) -> tuple[int, int]:
    """The middle of the bottom of a body's box, which a crouch does not move."""
    node = w.nodes[slot]
    return (node.x0 + node.x1) >> 1, int(node.y1)


@inline
def middle_of(w: State, slot: int) -> tuple[int, int]:
    node = w.nodes[slot]
    return (node.x0 + node.x1) >> 1, (node.y0 + node.y1) >> 1


@inline
def is_top_down(w: State, slot: int) -> bool:
    return is_flat(w.controllers[slot].controller)


@inline
def is_tank(w: State, slot: int) -> bool:
    return w.controllers[slot].controller == c.TANK


@inline
def is_dead(w: State, slot: int) -> bool:
    return w.bodies[slot].flags & c.GONE != 0


@inline
def moves_freely(w: State, slot: int) -> bool:
    """Whether up and down move the hero as left and right do."""
    controller = w.controllers[slot]
    return controller.climbing != 0 or controller.swimming != 0 or is_top_down(w, slot)


@inline
def holds(w: State, slot: int) -> bool:
    """Whether the hero could stay where it is."""
    stands = w.bodies[slot].touching & c.ON_FLOOR != 0 and not w.controllers[slot].rising
    return stands or moves_freely(w, slot)


@inline
def moving_support(w: State, slot: int) -> int:
    support = w.bodies[slot].support
    return support if support != c.NOBODY and w.bodies[support].kind != c.STATIC else c.NOBODY
