"""Moves a body out of the solids that an edit left it in, on the side where it was."""

from rectphys._kernels.base.maths import length, nearest
from rectphys._kernels.broad_phase.activity import disturb, report
from rectphys._kernels.collision.eject import (
    UNLIMITED,
    is_inside_static,
    place_in_crowd,
    way_on_side,
    way_out,
)
from rectphys._kernels.collision.overlap import first_overlap, overlaps_piece
from rectphys._kernels.collision.sides import (
    carried_by,
    distance_from_home,
    has_home,
    holds_core,
    look_from_origin,
    take_origin,
)
from rectphys._kernels.collision.view import in_view, look, see_groups
from rectphys._kernels.geometry.shapes import fit_body, form_of
from rectphys._kernels.language import State, inline, kernel
from rectphys._state import constants as c

# The way back to its own side may be this many times the shortest, and this much more.
_DETOUR, _DETOUR_SLACK = 4, 2 * c.GRID


@inline
def _is_inside(w: State, x: int, y: int) -> bool:
    look(w, x, y, 0, 0, 0)
    return first_overlap(w, x, y) >= 0


@inline
def _between(before: int, after: int, share: float) -> int:
    return before + nearest((after - before) * share)


@kernel
def _fit_in(w: State, slot: int, limit: float) -> bool:
    """Move a body that is out of the broad phase to where it fits on its side, if it can."""
    body = w.bodies[slot]
    fit_body(w, slot)
    look_from_origin(w, slot)
    if not _is_inside(w, body.x, body.y):
        return True
    dx, dy = way_on_side(w, body.x, body.y, limit, False)
    body.x, body.y = body.x + dx, body.y + dy
    return dx != 0 or dy != 0


@kernel
def _grow(w: State, slot: int) -> bool:
    """Push a rectangle that has grown clear, or else stop it short. Says whether it did."""
    body, form = w.bodies[slot], w.forms[slot]
    x, y, half_x, half_y = int(body.x), int(body.y), int(body.half_x), int(body.half_y)
    asked = form.corner_radius, form.shape_offset_x, form.shape_offset_y
    radius, offset_x, offset_y = form_of(w, slot)
    sharpened = min(form.home_radius, form.home_half_x, form.home_half_y) - radius
    growth = length(max(half_x - form.home_half_x, 0), max(half_y - form.home_half_y, 0))
    growth += max(sharpened, 0)
    distance = distance_from_home(w, slot)
    if growth == 0 or distance > 2 * w.origin.size:
        return False
    limit = 1.5 * (growth + distance) + c.ADJACENT
    if _fit_in(w, slot, limit):
        return True
    parts = max(half_x - form.home_half_x, half_y - form.home_half_y, sharpened)
    fits, too_much = -1, parts
    while True:
        is_last = too_much - fits == 1
        part = fits if is_last else (fits + too_much) // 2
        share = part / parts if part >= 0 else 1.0
        body.x, body.y = _between(form.home_x, x, share), _between(form.home_y, y, share)
        body.half_x = min(_between(form.home_half_x, half_x, share), half_x)
        body.half_y = min(_between(form.home_half_y, half_y, share), half_y)
        form.corner_radius, form.shape_offset_x, form.shape_offset_y = asked
        if sharpened > 0 and part >= 0:
            form.corner_radius = _between(radius + sharpened, radius, share) / c.GRID
        if (offset_x != form.home_offset_x or offset_y != form.home_offset_y) and part >= 0:
            form.shape_offset_x = _between(form.home_offset_x, offset_x, share) / c.GRID
            form.shape_offset_y = _between(form.home_offset_y, offset_y, share) / c.GRID
        if part < 0:  # it did not fit at home either
            fit_body(w, slot)
            look_from_origin(w, slot)
            return False
        if _fit_in(w, slot, limit):
            fits = part
        else:
            too_much = part
        if is_last:
            report(w, slot, c.REPORT_RESIZED)
            return True


@kernel
def _after_teleport(w: State, slot: int, x: int, y: int) -> tuple[int, int]:
    origin, distance = w.origin, distance_from_home(w, slot)
    is_far = distance > 2 * origin.size
    look(w, x, y, 0, 0, 0)
    short_x, short_y = way_out(w, x, y, UNLIMITED, is_far and is_inside_static(w, x, y))
    dx, dy = way_on_side(w, x, y, origin.size + (0.0 if is_far else distance), False)
    back, shortest = length(dx, dy), length(short_x, short_y)
    if back > 0 and (shortest == 0 or back <= _DETOUR * shortest + _DETOUR_SLACK):
        return dx, dy
    leads_through = dx * short_x + dy * short_y < -0.5 * back * shortest
    if is_far or (back > 0 and not leads_through):
        return short_x, short_y
    home_x, home_y = origin.core_x - origin.own_x, origin.core_y - origin.own_y
    if back == 0 and not _is_inside(w, home_x, home_y):
        return home_x - x, home_y - y
    return (dx, dy) if back > 0 else _after_change(w, x, y)


@kernel
def _after_change(w: State, x: int, y: int) -> tuple[int, int]:
    """For a body that has stayed where it was, while its shape or the solids round it changed."""
    origin, came = w.origin, 0.0
    look(w, x, y, 0, 0, 0)
    for index in range(in_view(w).count):
        if overlaps_piece(w, x, y, in_view(w)[index]):
            came = max(came, length(*carried_by(w, in_view(w)[index].body)))
    has_no_side = came > origin.size or (came == 0 and holds_core(w, x, y, c.NOBODY))
    limit = 2.0 * origin.size
    if came > origin.size:
        limit += _DETOUR * length(*way_out(w, x, y, UNLIMITED, True))
    dx, dy = way_on_side(w, x, y, limit, False)
    if dx == 0 and dy == 0 and has_no_side:
        origin.is_carried = False
        dx, dy = way_on_side(w, x, y, limit, False)
        if dx == 0 and dy == 0:
            dx, dy = way_on_side(w, x, y, UNLIMITED, True)
    return dx, dy


@kernel
def _leave(w: State, slot: int, has_past: bool) -> tuple[int, int]:
    """Where a body is clear of unyielding solids, and then of dynamic ones."""
    x, y = int(w.bodies[slot].x), int(w.bodies[slot].y)
    distance = distance_from_home(w, slot)
    groups = see_groups(w, c.UNYIELDING_SOLIDS)
    if _is_inside(w, x, y):
        if not has_past:
            dx, dy = way_out(w, x, y, UNLIMITED, is_inside_static(w, x, y))
        elif distance > 0:
            dx, dy = _after_teleport(w, slot, x, y)
        else:
            dx, dy = _after_change(w, x, y)
        if dx == 0 and dy == 0:
            return x, y
        x, y = x + dx, y + dy
    see_groups(w, groups)
    if not _is_inside(w, x, y):
        return x, y
    dx = dy = 0
    if has_home(w, slot) and distance <= 2 * w.origin.size:
        dx, dy = way_on_side(w, x, y, distance + w.origin.size / 2, False)
    if dx == 0 and dy == 0:
        dx, dy = place_in_crowd(w, x, y)
    return x + dx, y + dy


@kernel
def free(w: State, slot: int) -> bool:
    """Says whether the body moved, or changed its shape."""
    body = w.bodies[slot]
    take_origin(w, slot)
    look_from_origin(w, slot)
    if not _is_inside(w, body.x, body.y):
        return False
    is_placed = body.flags & c.PLACED != 0
    is_rectangle = body.outline == c.RECTANGLE and w.forms[slot].home_is_rectangle != 0
    if is_placed and has_home(w, slot) and is_rectangle and _grow(w, slot):
        return True
    has_past = has_home(w, slot) or not (is_placed or body.flags & c.FRESH)
    x, y = _leave(w, slot, has_past)
    moved = x != body.x or y != body.y
    if moved and w.links[slot].size_class != 0:
        disturb(w, slot)
    body.x, body.y = x, y
    return moved
