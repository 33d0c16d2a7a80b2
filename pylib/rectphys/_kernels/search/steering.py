"""Steers the hero to `aim`, as a player who watches it does."""

import math

from rectphys._kernels.base.maths import cosine_sine, sign
from rectphys._kernels.language import State, inline, kernel
from rectphys._kernels.search.heroes import (
    feet_of,
    holds,
    is_tank,
    middle_of,
    moves_freely,
    moving_support,
)
from rectphys._kernels.search.seen import mix, score_of
from rectphys._kernels.search.situations import ground_key
from rectphys._state import constants as c
from rectphys._state import search

STEP_IS_OVER = -1
_LEAST_FORESIGHT = 3  # ticks
_SIDEWAYS_SLACK = 0.3  # px by which a step may begin out of line
_STUCK_TICKS = 2


@kernel
def _way_to_stop(w: State, slot: int, distance: float, speed: float, slack: float) -> int:
    """The input on one axis that stops a top-down body after a distance, in px."""
    controller, rate, way = w.controllers[slot], float(w.world.tick_rate), sign(distance)
    gain, brake = controller.run_acceleration / rate, max(controller.run_deceleration / rate, 1e-3)
    faster = min(speed * way + gain, controller.run_speed)
    ticks = max(math.floor(faster / brake), 0)
    travel = (faster * (ticks + 1) - brake * ticks * (ticks + 1) / 2) / rate
    tap = min(gain, controller.run_speed) / rate
    is_there = abs(distance) <= max(slack, tap / 2)
    return way if not is_there and travel <= abs(distance) + tap / 2 else 0


@kernel
def steer_step(w: State, slot: int, direction: int) -> int:
    """The next action of a step: first into line, and then along it."""
    aim, body = w.aim, w.bodies[slot]
    x, y = middle_of(w, slot)
    aim.stuck = aim.stuck + 1 if x == aim.last_x and y == aim.last_y else 0
    aim.last_x, aim.last_y = x, y
    while aim.phase < 2:
        is_level = (direction // 3 == 1) == (aim.phase == 1)
        distance = (aim.x - x if is_level else aim.y - y) / c.GRID
        speed = body.velocity_x if is_level else body.velocity_y
        way = _way_to_stop(w, slot, distance, speed, 0.0 if aim.phase else _SIDEWAYS_SLACK)
        if (way != 0 or speed != 0) and aim.stuck <= _STUCK_TICKS:
            return search.IDLE + way * (1 if is_level else 3)
        aim.phase, aim.stuck = aim.phase + 1, 0
    return STEP_IS_OVER


@inline
def _way_to(distance: float, planned: int) -> int:
    return sign(distance) if abs(distance) > c.GRID else planned


@kernel
def _steer_tank(w: State, slot: int, dx: int, dy: int) -> int:
    """It reverses to an aim that is behind it."""
    cosine, sine = cosine_sine(w.bodies[slot].rotation)
    ahead, aside = dx * cosine + dy * sine, dy * cosine - dx * sine
    turn = sign(aside) * (-1 if ahead < 0 else 1) if abs(aside) > 2 * c.GRID else 0
    return search.IDLE + turn - 3 * (sign(ahead) if abs(ahead) > abs(aside) else 0)


@kernel
def steer_to_landing(w: State, slot: int) -> int:
    """The action that brings the hero to the aim at about the planned tick."""
    aim, body = w.aim, w.bodies[slot]
    x, y = feet_of(w, slot)
    if aim.support != c.NOBODY:
        x, y = x - w.bodies[aim.support].x, y - w.bodies[aim.support].y
    if is_tank(w, slot):
        return _steer_tank(w, slot, aim.x - x, aim.y - y)
    ticks = 0 if holds(w, slot) else aim.tick - w.roll.ticks
    foresight = max(ticks, _LEAST_FORESIGHT) * c.GRID / w.world.tick_rate
    across, down = aim.action % 3 - 1, aim.action // 3 % 3 - 1
    across = _way_to(aim.x - x - body.velocity_x * foresight, across)
    if moves_freely(w, slot):
        down = _way_to(aim.y - y - body.velocity_y * foresight, down)
    return search.IDLE + across + 3 * down


@kernel
def has_arrived(w: State, lead: State) -> bool:
    """Whether the hero has a foothold that the run has at the aim, or later."""
    aim, slot = w.aim, lead.problem.hero
    if w.roll.ticks < aim.after or not holds(w, slot):
        return False
    if aim.support != c.NOBODY and moving_support(w, slot) == aim.support:
        return True
    return score_of(lead, mix(ground_key(w, lead), search.FOOTHOLD)) >= aim.index
