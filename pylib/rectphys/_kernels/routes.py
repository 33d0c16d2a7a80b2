"""Moves kinematic bodies along their waypoints."""

from .._state import constants as c
from .compiler import State, kernel
from .controllers import ticks_in
from .maths import length, nearest

_MAX_LEGS = 4096  # per tick, for a fast body on a tiny route


@kernel
def _stop(w: State, slot: int, number: int) -> tuple[int, int]:
    """Where the route is after this many legs, relative to its start."""
    shape, mode = w.shapes[slot], w.extras[slot].path_mode
    if mode == c.LOOP:
        index = number % (shape.stops + 1)
    elif mode == c.ONCE:
        index = min(number, shape.stops)
    else:
        index = shape.stops - abs(number % (2 * shape.stops) - shape.stops)
    if index == 0:
        return 0, 0
    vertex = w.vertices[shape.first_stop + index - 1]
    return vertex.source_x, vertex.source_y


@kernel
def _leg(w: State, slot: int) -> tuple[int, int, float]:
    """The body's place relative to the route's start, and the length of its present leg."""
    extra = w.extras[slot]
    from_x, from_y = _stop(w, slot, extra.path_leg)
    to_x, to_y = _stop(w, slot, extra.path_leg + 1)
    size = length(to_x - from_x, to_y - from_y)
    share = min(extra.path_progress / size, 1.0) if size > 0 else 0.0
    return (
        from_x + nearest((to_x - from_x) * share),
        from_y + nearest((to_y - from_y) * share),
        size,
    )


@kernel
def follow_route(w: State, slot: int) -> tuple[int, int]:
    """Advance by one tick, and return the move."""
    extra, stops = w.extras[slot], w.shapes[slot].stops
    if extra.path_pause > 0:
        extra.path_pause = max(extra.path_pause - 1, 0.0)
        return 0, 0
    from_x, from_y, size = _leg(w, slot)
    x, y = from_x, from_y
    left = extra.path_speed * c.GRID / w.world.tick_rate
    for _ in range(_MAX_LEGS):
        if extra.path_mode == c.ONCE and extra.path_leg >= stops:
            break
        if extra.path_progress + left < size - 1e-6:
            extra.path_progress += left
            x, y, size = _leg(w, slot)
            break
        left = max(left - max(size - extra.path_progress, 0.0), 0.0)
        legs = stops + 1 if extra.path_mode != c.PING_PONG else 2 * stops
        extra.path_leg, extra.path_progress = (extra.path_leg + 1) % legs, 0.0
        extra.path_pause = ticks_in(w, extra.path_wait) if size > 0 else 0.0
        x, y, size = _leg(w, slot)
        if extra.path_pause > 0:
            break
    return x - from_x, y - from_y
