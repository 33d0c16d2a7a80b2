"""Notes how a body was before an edit, for `collision/sides.py`."""

from rectphys._kernels.base.maths import nearest, within
from rectphys._kernels.broad_phase.grid import is_dynamic
from rectphys._kernels.collision.sides import core_of, depth_of, has_home
from rectphys._kernels.geometry.shapes import fit_body, form_of
from rectphys._kernels.language import State, kernel
from rectphys._state import constants as c


@kernel
def keep_home(w: State, slot: int) -> None:
    """Call before a change to a body's place or shape. Only the first in a tick counts."""
    body = w.bodies[slot]
    if body.flags & c.ABSENT and has_home(w, slot):
        w.forms[slot].has_home = False  # it comes back as a new body would
    if body.flags & (c.FRESH | c.ABSENT | c.PLACED) or has_home(w, slot):
        return
    if body.flags & c.SENSOR and not is_dynamic(body):
        return
    if body.flags & c.HAS_FORM == 0:
        body.flags |= c.HAS_FORM
        w.forms[slot] = w.blank_forms
    form = w.forms[slot]
    form.has_home, form.home_is_rectangle = True, body.outline == c.RECTANGLE
    form.home_x, form.home_y, form.home_rotation = body.x, body.y, body.rotation
    form.home_half_x, form.home_half_y = body.half_x, body.half_y
    form.home_radius, form.home_offset_x, form.home_offset_y = form_of(w, slot)
    if is_dynamic(body):
        if w.links[slot].lifted:
            fit_body(w, slot)
        x, y = core_of(w, slot)
        form.home_core_x, form.home_core_y = within(body.x + x, c.FAR), within(body.y + y, c.FAR)
        form.home_depth = nearest(depth_of(w, body.floor_x, body.floor_y, slot))
