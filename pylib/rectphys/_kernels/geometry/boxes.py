"""Closed boxes that are held in one vector. A side that passes 32 bits wraps round."""

from rectphys._kernels.base.maths import within
from rectphys._kernels.language import Box, box_from, box_round_both, box_sum, inline
from rectphys._state import constants as c


@inline
def clamped_box(x0: int, y0: int, x1: int, y1: int) -> Box:
    x0, y0 = within(x0, c.INT_MAX), within(y0, c.INT_MAX)
    return box_from(x0, y0, within(x1, c.INT_MAX), within(y1, c.INT_MAX))


@inline
def is_modest(dx: int, dy: int) -> bool:
    """Whether a box within `EDGE` can be moved this far, and then grown, without wrapping."""
    return (dx + (1 << 29) | dy + (1 << 29)) >> 30 == 0


@inline
def shifted(box: Box, dx: int, dy: int) -> Box:
    return box_sum(box, box_from(dx, dy, dx, dy))


@inline
def swept(box: Box, dx: int, dy: int) -> Box:
    return box_round_both(box, shifted(box, dx, dy))


@inline
def grown(box: Box, margin: int) -> Box:
    return box_sum(box, box_from(-margin, -margin, margin, margin))
