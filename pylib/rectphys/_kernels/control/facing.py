"""The way that a body points, for its weapons and its looks."""

from rectphys._kernels.base.maths import direction_of, length
from rectphys._kernels.broad_phase.grid import is_attached, is_dynamic
from rectphys._kernels.broad_phase.owners import controller_of, settings_of
from rectphys._kernels.broad_phase.roles import slides
from rectphys._kernels.collision.gravity import weigh
from rectphys._kernels.control.inputs import right_of
from rectphys._kernels.control.media import as_turned
from rectphys._kernels.control.patrol import way_of_patrol
from rectphys._kernels.language import State, inline, kernel
from rectphys._state import constants as c
from rectphys._state import parts


@inline
def _is_driven(w: State, slot: int) -> bool:
    has_controller = controller_of(w, slot) != c.NO_CONTROLLER
    return has_controller and is_dynamic(w.bodies[slot]) and not slides(w, slot)


@kernel
def facing_of(w: State, slot: int) -> tuple[float, float]:
    """Where a body's controller last took it. It is (0, 0) if that has no say."""
    controller, move, kind = w.controllers[slot], w.moves[slot], controller_of(w, slot)
    if not _is_driven(w, slot) or kind == c.TANK:
        return 0.0, 0.0
    if kind == c.TOP_DOWN or kind == c.CHASE:
        return direction_of(controller.heading_x, controller.heading_y)
    marks, move.marks = move.marks, 0
    weigh(w, slot)
    x, y = way_of_patrol(w, slot) if kind == c.PATROL else right_of(w, slot)
    move.marks = marks
    flip = -1.0 if kind == c.PLATFORMER and controller.faces_left else 1.0
    return direction_of(flip * x, flip * y)


@kernel
def muzzle_of(w: State, owner: int, x: int, y: int, kind: int) -> tuple[float, float]:
    """A weapon's own direction, as its body is turned."""
    given = settings_of(w, owner, x, y, kind)
    own_x, own_y = given.sword_direction_x, given.sword_direction_y
    if kind == parts.GUN:
        own_x, own_y = given.gun_direction_x, given.gun_direction_y
    if length(own_x, own_y) == 0:
        own_x = 1.0
    own_x, own_y = as_turned(w, owner, own_x, own_y)
    return direction_of(own_x, own_y)


@inline
def goes_by_its_path(w: State, slot: int) -> bool:
    """Whether a body can move, and has no controller to say which way it points."""
    body = w.bodies[slot]
    is_free = body.kind != c.STATIC and body.outline != c.TILE_MAP and not is_attached(body)
    return is_free and not _is_driven(w, slot)
