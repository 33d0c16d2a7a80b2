"""The gravity that each body feels: the world's, or that of a zone."""

from rectphys._kernels.base.maths import length, turned
from rectphys._kernels.broad_phase.activity import is_zone
from rectphys._kernels.broad_phase.owners import is_flat
from rectphys._kernels.broad_phase.roles import slides
from rectphys._kernels.broad_phase.search import find
from rectphys._kernels.collision.overlap import overlaps_piece
from rectphys._kernels.collision.view import in_view, look, look_at
from rectphys._kernels.language import State, inline, kernel
from rectphys._state import constants as c


@kernel
def _zone_of(w: State, slot: int) -> int:
    """The overlapping zone of highest priority. Changes the view."""
    node, body = w.nodes[slot], w.bodies[slot]
    best = c.NOBODY
    found = w.found
    for index in range(find(w, node.x0, node.y0, node.x1, node.y1, c.SENSORS, 0, body.layer)):
        zone = found[index]
        if zone == slot or not is_zone(w, zone):
            continue
        if best != c.NOBODY and w.zones[zone].zone_priority < w.zones[best].zone_priority:
            continue
        look_at(w, slot, zone)
        look(w, body.x, body.y, 0, 0, 0)
        for piece in range(in_view(w).count):
            if overlaps_piece(w, body.x, body.y, in_view(w)[piece]):
                best = zone
    return best


@kernel
def _zone_gravity(w: State, slot: int) -> tuple[float, float]:
    zone = _zone_of(w, slot)
    if zone == c.NOBODY:
        return w.world.gravity_x, w.world.gravity_y
    settings, source, body = w.zones[zone], w.bodies[zone], w.bodies[slot]
    if settings.gravity_zone == c.DIRECTION_ZONE:
        return settings.zone_gravity_x, settings.zone_gravity_y
    center_x, center_y = int(settings.zone_center_x * c.GRID), int(settings.zone_center_y * c.GRID)
    center_x, center_y = turned(center_x, center_y, source.rotation)
    x, y = source.x + center_x - body.x, source.y + center_y - body.y
    w.moves[slot].marks |= c.RADIAL
    distance = max(length(x, y), 1.0)
    return settings.zone_strength * x / distance, settings.zone_strength * y / distance


@inline
def _has_no_up(w: State, slot: int) -> bool:
    controller = w.controllers[slot]
    kind = int(controller.controller)
    if kind == c.PATROL:
        return int(controller.patrol_direction) >= c.PATROLS_DOWN
    return int(controller.chase_flies) != 0 if kind == c.CHASE else is_flat(kind)


@inline
def weigh(w: State, slot: int) -> None:
    """Set a body's gravity and its idea of up, once a tick. May change the view."""
    weigh_as(w, slot, False)


@inline
def weigh_as(w: State, slot: int, is_plain: bool) -> None:
    """A plain body has no controller, does not slide, and is in a world with no zones."""
    move = w.moves[slot]
    if move.marks & c.WEIGHED:
        return
    move.marks = move.marks & ~c.RADIAL | c.WEIGHED
    has_zones = not is_plain and w.work.zones > 0
    x, y = _zone_gravity(w, slot) if has_zones else (w.world.gravity_x, w.world.gravity_y)
    scale = w.bodies[slot].gravity_scale
    if not is_plain and w.bodies[slot].flags & c.HAS_CONTROLLER and _has_no_up(w, slot):
        scale = 0.0
    x, y = x * scale, y * scale
    move.gravity_x, move.gravity_y = x, y
    move.gravity = size = length(x, y)
    if not is_plain and slides(w, slot):
        slider = w.sliders[slot]
        x, y = -slider.up_direction_x, -slider.up_direction_y
        size = 0.0 if slider.slide_mode == c.FLOATING else length(x, y)
    if size == 0:
        move.up_x = move.up_y = 0.0
    elif x == 0:
        move.up_x, move.up_y = 0.0, -1.0 if y > 0 else 1.0
    else:
        move.up_x, move.up_y = -x / size, -y / size


@kernel
def weigh_now(w: State, slot: int) -> None:
    """The same for where it is now, once it has made its move. This leaves no mark."""
    move = w.moves[slot]
    marks, move.marks = move.marks, 0
    weigh(w, slot)
    move.marks = marks


@inline
def is_floor(w: State, slot: int, unit_x: float, unit_y: float) -> bool:
    move = w.moves[slot]
    return unit_x * move.up_x + unit_y * move.up_y >= w.work.floor_cosine
