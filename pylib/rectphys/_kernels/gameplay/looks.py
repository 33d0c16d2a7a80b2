"""How a body is to be shown: what it is doing, the way it faces, and whether it is in play."""

from rectphys._kernels.language import State, kernel
from rectphys._state import constants as c


@kernel
def looks_of(w: State, slot: int) -> int:
    """As the bits of `take_changes`. Call it between ticks."""
    return c.REPORT_GONE if w.bodies[slot].flags & c.GONE else 0
