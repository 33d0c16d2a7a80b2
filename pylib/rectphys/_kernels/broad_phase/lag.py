"""Godot's physics learns of a character's move at the next tick, and so do the stand-ins.

Until then their moves and casts meet it where it was, though the broad phase has it where it is.
So they look further, by `work.lag`, if their mask has one of `work.lag_layers`.
"""

from rectphys._kernels.broad_phase.roles import is_character
from rectphys._kernels.language import State, inline, kernel
from rectphys._state import constants as c

_MOST = 64 * c.GRID  # one that has jumped further is met where it is, or every look would be slow


@kernel
def lag_of(w: State, slot: int) -> tuple[float, float]:
    """From where a body hovers to where it is met."""
    body, own = w.bodies[slot], w.stand_ins[slot]
    if not (is_character(w, slot) and own.was_seen):
        return 0.0, 0.0
    x, y = own.seen_x - body.x - own.hover_x, own.seen_y - body.y - own.hover_y
    return (x, y) if 1 <= max(abs(x), abs(y)) <= _MOST else (0.0, 0.0)


@inline
def note_lag(w: State, slot: int) -> None:
    """Call after a change to a body between ticks."""
    if w.bodies[slot].flags & c.HAS_STAND_IN:
        x, y = lag_of(w, slot)
        if x != 0 or y != 0:
            w.work.lag = max(w.work.lag, int(max(abs(x), abs(y))) + 1)
            w.work.lag_layers |= w.bodies[slot].layer


@inline
def most_lag(w: State, mask: int) -> int:
    return w.work.lag if w.work.lag_layers & mask else 0
