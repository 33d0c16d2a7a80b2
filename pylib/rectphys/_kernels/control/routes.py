"""Moves kinematic bodies along their waypoints."""

from rectphys._kernels.base.channels import channel_value
from rectphys._kernels.base.maths import length, nearest
from rectphys._kernels.control.inputs import ticks_in
from rectphys._kernels.language import State, kernel
from rectphys._state import constants as c

_MAX_LEGS = 4096  # per tick, for a fast body on a tiny route
TIMED_LEG = 65536.0  # what counts as the length of each leg, if they all take the same time


@kernel
def _stop(w: State, slot: int, number: int) -> tuple[int, int]:
    """Where the route is after this many legs, relative to its start."""
    shape, mode = w.shapes[slot], w.routes[slot].path_mode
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
    route = w.routes[slot]
    from_x, from_y = _stop(w, slot, route.path_leg)
    to_x, to_y = _stop(w, slot, route.path_leg + 1)
    size = TIMED_LEG if route.path_leg_time > 0 else length(to_x - from_x, to_y - from_y)
    share = min(route.path_progress / size, 1.0) if size > 0 else 0.0
    return (
        from_x + nearest((to_x - from_x) * share),
        from_y + nearest((to_y - from_y) * share),
        size,
    )


@kernel
def follow_route(w: State, slot: int) -> tuple[int, int]:
    """Advance by one tick, and return the move."""
    route, stops = w.routes[slot], w.shapes[slot].stops
    if route.path_channel != 0 and channel_value(w, route.path_channel) == 0:
        return 0, 0
    if route.path_pause > 0:
        route.path_pause = max(route.path_pause - 1, 0.0)
        return 0, 0
    from_x, from_y, size = _leg(w, slot)
    x, y = from_x, from_y
    left = route.path_speed * c.GRID / w.world.tick_rate
    if route.path_leg_time > 0:
        left = TIMED_LEG / max(route.path_leg_time * w.world.tick_rate, 1 / _MAX_LEGS)
    for _ in range(_MAX_LEGS):
        if route.path_mode == c.ONCE and route.path_leg >= stops:
            break
        if route.path_progress + left < size - 1e-6:
            route.path_progress += left
            x, y, size = _leg(w, slot)
            break
        left = max(left - max(size - route.path_progress, 0.0), 0.0)
        legs = stops + 1 if route.path_mode != c.PING_PONG else 2 * stops
        route.path_leg, route.path_progress = (route.path_leg + 1) % legs, 0.0
        route.path_pause = ticks_in(w, route.path_wait) if size > 0 else 0.0
        x, y, size = _leg(w, slot)
        if route.path_pause > 0:
            break
    return x - from_x, y - from_y
