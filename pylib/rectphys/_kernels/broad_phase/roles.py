"""Which of Godot's nodes a body stands for: see `_state/stand_ins.py`."""

from rectphys._kernels.broad_phase.grid import is_dynamic
from rectphys._kernels.language import State, inline
from rectphys._state import constants as c
from rectphys._state import stand_ins


@inline
def role_of(w: State, slot: int) -> int:
    has_record = w.bodies[slot].flags & c.HAS_STAND_IN != 0
    return int(w.stand_ins[slot].stands_for) if has_record else stand_ins.NOTHING


@inline
def slides(w: State, slot: int) -> bool:
    """Whether a body is moved by `move_and_slide`, and not by forces."""
    return w.bodies[slot].flags & c.HAS_SLIDER != 0 and w.sliders[slot].slide_mode != c.NO_SLIDING


@inline
def is_character(w: State, slot: int) -> bool:
    """Only its own slides move one. Nothing carries, shoves, frees or crushes it in a tick."""
    return (
        role_of(w, slot) == stand_ins.CHARACTER and slides(w, slot) and is_dynamic(w.bodies[slot])
    )


@inline
def is_rigid(w: State, slot: int) -> bool:
    return (
        role_of(w, slot) == stand_ins.RIGID and not slides(w, slot) and is_dynamic(w.bodies[slot])
    )


@inline
def is_area(w: State, slot: int) -> bool:
    return role_of(w, slot) == stand_ins.AREA and w.bodies[slot].flags & c.SENSOR != 0


@inline
def is_monitor(w: State, slot: int) -> bool:
    return is_rigid(w, slot) and w.stand_ins[slot].max_contacts_reported > 0


@inline
def is_shapeless(w: State, slot: int) -> bool:
    """A stand-in that is not enabled goes on moving, through everything."""
    is_off = w.bodies[slot].flags & (c.ABSENT | c.HAS_STAND_IN) == c.DISABLED | c.HAS_STAND_IN
    return is_off and role_of(w, slot) != stand_ins.NOTHING


@inline
def hover_of(w: State, slot: int) -> tuple[float, float]:
    """From a body's position to where Godot has it, which keeps a character clear of surfaces."""
    if w.bodies[slot].flags & c.HAS_STAND_IN == 0:
        return 0.0, 0.0
    return w.stand_ins[slot].hover_x, w.stand_ins[slot].hover_y
