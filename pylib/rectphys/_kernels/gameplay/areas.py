"""What is in a sensor that stands for an Area2D.

Godot looks once a tick, by true shapes, and touching counts. It does so before it moves anything,
so it sees a rigid or an animated body where the last tick left it, and a character too.
"""

from rectphys._kernels.base.maths import nearest
from rectphys._kernels.broad_phase.activity import displacement
from rectphys._kernels.broad_phase.family import root_of
from rectphys._kernels.broad_phase.roles import is_character, role_of
from rectphys._kernels.collision.glances import NO_MORE, glance
from rectphys._kernels.collision.nearness import take_body_shape
from rectphys._kernels.collision.view import in_view, look_at
from rectphys._kernels.geometry.gaps import SLACK, fit_body_core, gap_between
from rectphys._kernels.language import State, inline, kernel
from rectphys._state import constants as c
from rectphys._state import stand_ins


@inline
def true_offset(w: State, slot: int) -> tuple[float, float]:
    """A character's hover. One that was put on a surface is taken to be just clear of it."""
    own, touching = w.stand_ins[slot], w.bodies[slot].touching
    x = SLACK * (int(touching & c.LEFT != 0) - int(touching & c.RIGHT != 0))
    y = SLACK * (int(touching & c.TOP != 0) - int(touching & c.BOTTOM != 0))
    return x if own.hover_x == 0 else own.hover_x, y if own.hover_y == 0 else own.hover_y


@kernel
def seen_offset(w: State, slot: int) -> tuple[float, float]:
    """From a body's position, at the end of a tick, to where areas see it in that tick."""
    root = root_of(w, slot)
    role, body, own = role_of(w, root), w.bodies[slot], w.stand_ins[root]
    if is_character(w, root):
        if slot == root and own.was_seen:
            return own.seen_x - body.x, own.seen_y - body.y
        return true_offset(w, root)
    lags = role == stand_ins.RIGID or role == stand_ins.ANIMATABLE
    if lags or (slot == root and role == stand_ins.CHARACTER):
        dx, dy = displacement(w, slot)
        return -float(dx), -float(dy)
    return 0.0, 0.0


@inline
def has_caught_up(w: State, slot: int) -> bool:
    """Whether areas may see a body elsewhere than in the last tick, though it has not moved."""
    body = w.bodies[slot]
    return body.went_tick == int(w.world.tick) - 1 & c.INT_MAX and w.work.areas > 0


@kernel
def is_in_area(w: State, area: int, other: int, was_inside: bool) -> bool:
    is_static = role_of(w, other) == stand_ins.STATIC
    if is_static and not was_inside and w.moves[area].marks & c.SHIFTED == 0:
        return False  # Godot's areas notice a static body only when they change themselves
    own_x, own_y = seen_offset(w, area)
    its_x, its_y = seen_offset(w, other)
    x, y = w.bodies[area].x + own_x - its_x, w.bodies[area].y + own_y - its_y
    look_at(w, area, other)
    take_body_shape(w, area)
    start = 0
    while start != NO_MORE:
        start = glance(w, nearest(x), nearest(y), 1, start)
        for index in range(in_view(w).count):
            fit_body_core(w, w.its_core, in_view(w)[index], other)
            for own in range(w.own_cores.count):
                if gap_between(w, w.own_cores[own], x, y, w.its_core)[0] <= 0:
                    return True
    return False
