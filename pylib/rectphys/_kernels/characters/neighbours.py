"""What a character's slide does to the rest of the world."""

from rectphys._kernels.base.maths import nearest, outward, side_of, sign
from rectphys._kernels.broad_phase.activity import displace, displacement, is_frozen
from rectphys._kernels.broad_phase.grid import is_dynamic
from rectphys._kernels.broad_phase.roles import is_character, is_monitor, role_of
from rectphys._kernels.collision.events import emit, id_of
from rectphys._kernels.collision.view import in_view, look_as, seen_traits
from rectphys._kernels.language import State, inline, kernel
from rectphys._kernels.motion.move import run_move_stack
from rectphys._kernels.motion.move_stack import begin_shove, clear_way, leave_company
from rectphys._state import constants as c
from rectphys._state import event_kinds, stand_ins


@inline
def _side_met(w: State) -> int:
    return side_of(nearest(w.collision.normal_x * c.GRID), nearest(w.collision.normal_y * c.GRID))


@kernel
def note_hit(w: State) -> None:
    """Report `collision`, unless that side was held. In Godot, no rigid body feels a character."""
    met, slot, side = w.collision, w.sliding.body, _side_met(w)
    is_new = w.bodies[slot].held & side == 0
    w.bodies[slot].held |= side
    if is_new and not is_monitor(w, met.body):
        emit(w, event_kinds.HIT, id_of(w, slot), id_of(w, met.body), 0, 0)
        event = w.events[w.events.count - 1]
        event.normal_x, event.normal_y = met.normal_x, met.normal_y
        event.cell_x, event.cell_y, event.has_cell = met.cell_x, met.cell_y, met.has_cell


@inline
def leave_trail(w: State) -> None:
    """Bring the body to where its path bends, if plain sensors or parts are to follow that."""
    now, body = w.sliding, w.bodies[w.sliding.body]
    if w.work.sensors > w.work.areas:
        displace(w, now.body, nearest(now.x) - body.x, nearest(now.y) - body.y)


@inline
def is_crate(w: State, slot: int) -> bool:
    body = w.bodies[slot]
    is_plain = role_of(w, slot) == stand_ins.NOTHING
    return body.flags & c.PUSHABLE != 0 and is_dynamic(body) and is_plain


@kernel
def push_crate(w: State) -> bool:
    """If `collision` is with a plain pushable body, shove it by the rest of the move."""
    met, other = w.collision, w.collision.body
    if not is_crate(w, other) or is_frozen(w, other):
        return False
    is_level = _side_met(w) & (c.LEFT | c.RIGHT) != 0
    x, y = (-sign(met.normal_x), 0) if is_level else (0, -sign(met.normal_y))
    depth = outward(met.left_x * x + met.left_y * y)
    if depth <= 0:
        return False
    begin_shove(w, other, x, y, depth)
    run_move_stack(w)
    look_as(w, w.sliding.body)
    w.sliding.has_company = True
    return True


@kernel
def sees_company(w: State) -> bool:
    """Whether any dynamic body in view is one that the character can wake, carry or shove."""
    for index in range(in_view(w).count if seen_traits(w) & c.IS_DYNAMIC else 0):
        piece = in_view(w)[index]
        if piece.traits & c.IS_DYNAMIC and not is_character(w, piece.body):
            return True
    return False


@kernel
def move_company(w: State, slot: int) -> None:
    """After it has moved: carry its riders, and shove what it ignores but stops."""
    dx, dy = displacement(w, slot)
    leave_company(w, slot, dx, dy, True)
    clear_way(w, slot, dx, dy)
    run_move_stack(w)
