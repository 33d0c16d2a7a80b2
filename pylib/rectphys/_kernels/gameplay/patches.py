"""Notes where a map's cells have changed, so that only what is near need look at it again."""

from rectphys._kernels.base.maths import within
from rectphys._kernels.broad_phase.activity import displacement, report, wake
from rectphys._kernels.editing.rebuild import disturb_box
from rectphys._kernels.language import State, kernel
from rectphys._state import constants as c

_MARGIN = 4 * c.GRID  # an area may see from a little beside where it is


@kernel
def patch_map(w: State, slot: int, x0: int, y0: int, x1: int, y1: int) -> None:
    """Call after cells in a box have been painted, have gone or have come back."""
    body, shape = w.bodies[slot], w.shapes[slot]
    disturb_box(w, x0, y0, x1, y1)
    if body.flags & c.UNSENSED:
        x0, y0 = min(x0, shape.patch_x0), min(y0, shape.patch_y0)
        x1, y1 = max(x1, shape.patch_x1), max(y1, shape.patch_y1)
    else:
        shape.has_patch = True
    shape.patch_x0, shape.patch_y0 = within(x0, c.INT_MAX), within(y0, c.INT_MAX)
    shape.patch_x1, shape.patch_y1 = within(x1, c.INT_MAX), within(y1, c.INT_MAX)
    body.flags |= c.UNSENSED
    wake(w, slot)
    report(w, slot, 0)


@kernel
def is_patched(w: State, slot: int) -> bool:
    """Whether an enlisted body is a map in which nothing has changed but the cells of its patch."""
    body, move = w.bodies[slot], w.moves[slot]
    if body.outline != c.TILE_MAP or body.flags & c.UNSENSED == 0 or not w.shapes[slot].has_patch:
        return False
    dx, dy = displacement(w, slot)
    is_still = dx == 0 and dy == 0 and move.trail_points == 0 and move.marks & c.MOVED == 0
    return is_still and body.went_tick != (int(w.world.tick) - 1) & c.INT_MAX


@kernel
def patch_of(w: State, slot: int) -> tuple[int, int, int, int]:
    shape = w.shapes[slot]
    x0, y0, x1, y1 = shape.patch_x0, shape.patch_y0, shape.patch_x1, shape.patch_y1
    return x0 - _MARGIN, y0 - _MARGIN, x1 + _MARGIN, y1 + _MARGIN
