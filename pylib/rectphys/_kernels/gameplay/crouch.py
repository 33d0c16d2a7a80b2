"""Changes a platformer's height, with its feet kept in place."""

from rectphys._kernels.base.maths import clamp, nearest
from rectphys._kernels.collision.gravity import weigh_now
from rectphys._kernels.collision.overlap import first_overlap
from rectphys._kernels.collision.sweep import travel
from rectphys._kernels.collision.view import look, look_as
from rectphys._kernels.editing.lifecycle import land_lifted, lift, place_family
from rectphys._kernels.gameplay.changes import note_moved
from rectphys._kernels.geometry.shapes import fit_body, form_of
from rectphys._kernels.language import State, kernel
from rectphys._state import constants as c


@kernel
def _down(w: State, slot: int) -> int:
    """Which way along y its feet are, or 0 if it is no upright rectangle and keeps its shape."""
    body, move = w.bodies[slot], w.moves[slot]
    weigh_now(w, slot)
    if body.outline != c.RECTANGLE or body.rotation != 0 or abs(move.up_x) > abs(move.up_y):
        return 0
    return -1 if move.up_y > 0 else 1


@kernel
def _set_height(w: State, slot: int, half: int, offset: float, down: int) -> None:
    body = w.bodies[slot]
    feet = body.y + form_of(w, slot)[2] + down * body.half_y
    body.half_y = half
    if body.flags & c.HAS_FORM:
        w.forms[slot].shape_offset_y = offset
    body.y = feet - form_of(w, slot)[2] - down * half


@kernel
def _offset(w: State, slot: int) -> float:
    return w.forms[slot].shape_offset_y if w.bodies[slot].flags & c.HAS_FORM else 0.0


@kernel
def _has_room(w: State, slot: int, down: int) -> bool:
    body, controller = w.bodies[slot], w.controllers[slot]
    y, half, offset = int(body.y), int(body.half_y), _offset(w, slot)
    _set_height(w, slot, controller.standing_half, controller.standing_offset, down)
    fit_body(w, slot)
    look_as(w, slot)
    look(w, body.x, body.y, 0, 0, 0)
    is_free = first_overlap(w, body.x, body.y) < 0
    _set_height(w, slot, half, offset, down)
    body.y = y
    fit_body(w, slot)
    return is_free


@kernel
def stand(w: State, slot: int, down: int) -> None:
    """Give a lifted body its full height back."""
    controller = w.controllers[slot]
    if controller.standing_half and w.bodies[slot].outline == c.RECTANGLE:
        _set_height(w, slot, controller.standing_half, controller.standing_offset, down)
    controller.standing_half, controller.standing_offset = 0, 0.0


@kernel
def _crouch(w: State, slot: int, down: int) -> None:
    """The offset shrinks with the height, so an origin at the feet stays there."""
    body, controller = w.bodies[slot], w.controllers[slot]
    controller.standing_half, controller.standing_offset = body.half_y, _offset(w, slot)
    half = max(nearest(controller.crouch_height * c.GRID / 2), 1)
    if down != 0 and half < body.half_y:
        offset = clamp(controller.standing_offset * half / body.half_y, c.MAX_EXTENT)
        _set_height(w, slot, half, offset, down)


@kernel
def _stay_on_slope(w: State, slot: int, down: int, room: int) -> None:
    """Round corners change with the height, and so does where they rest on a slope."""
    body, radius = w.bodies[slot], min(form_of(w, slot)[0], w.bodies[slot].half_x)
    if radius == 0 or down == 0 or body.floor_x == 0 or body.touching & c.ON_FLOOR == 0:
        return
    fit_body(w, slot)
    look_as(w, slot)
    rise = min(radius, room)
    _, y, has_landed = travel(w, body.x, body.y - down * rise, 0, down * (rise + radius))
    if has_landed:
        body.y = y


@kernel
def change_heights(w: State) -> None:
    """Have each body of `crouchers` crouch, or stand if there is room."""
    for index in range(w.crouchers.count):
        slot = w.crouchers[index]
        body, controller, down = w.bodies[slot], w.controllers[slot], _down(w, slot)
        stands, y = controller.standing_half != 0, int(body.y)
        grows = stands and body.outline == c.RECTANGLE and controller.standing_half != body.half_y
        if grows and not _has_room(w, slot, down):
            continue
        half = int(body.half_y)
        lift(w, slot)
        if stands:
            stand(w, slot, down)
        else:
            _crouch(w, slot, down)
        _stay_on_slope(w, slot, down, max(2 * (half - body.half_y), 0))
        place_family(w, slot)
        land_lifted(w)
        if body.y != y:
            note_moved(w, slot)
    w.crouchers.count = 0
