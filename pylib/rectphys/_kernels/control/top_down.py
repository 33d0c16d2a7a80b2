"""Turns the input of a top-down body or a tank into velocity."""

from rectphys._kernels.base.lists import push
from rectphys._kernels.base.maths import cosine_sine, length
from rectphys._kernels.control.dash import begin_dash, end_dash, go_on_dashing, wants_dash
from rectphys._kernels.control.inputs import (
    EASED_OUT,
    count_safety,
    easing_of,
    is_stunned,
    note_start,
    remember,
)
from rectphys._kernels.control.swim import SWIMS
from rectphys._kernels.language import Body, State, inline, kernel
from rectphys._state import constants as c
from rectphys._state import controls

SLIDE_BRAKE = 1600.0  # px/s²: what stops a body that a spring has sent off


@inline
def _approach(body: Body, goal_x: float, goal_y: float, change: float) -> None:
    short_x, short_y = goal_x - body.velocity_x, goal_y - body.velocity_y
    short = length(short_x, short_y)
    if short <= change:
        body.velocity_x, body.velocity_y = goal_x, goal_y
    else:
        body.velocity_x += short_x * change / short
        body.velocity_y += short_y * change / short


@kernel
def _dash(w: State, slot: int, goal_x: float, goal_y: float) -> bool:
    body, controller = w.bodies[slot], w.controllers[slot]
    if end_dash(w, slot):
        body.velocity_x, body.velocity_y = goal_x + 0.0, goal_y + 0.0
    if wants_dash(w, slot) and controller.dash_distance > 0:
        has_heading = length(controller.heading_x, controller.heading_y) > 0
        begin_dash(w, slot, controller.heading_x if has_heading else 1.0, controller.heading_y)
    return go_on_dashing(w, slot)


@inline
def _top_speed(w: State, slot: int) -> float:
    controller, medium = w.controllers[slot], w.medium
    if (medium.wet >= SWIMS) != (controller.swimming != 0):
        controller.swimming ^= 1
        w.moves[slot].marks |= c.RESTLESS
    if controller.swimming:
        return min(controller.run_speed, medium.swim_speed)
    return controller.run_speed


@inline
def _drive(w: State, slot: int, goal_x: float, goal_y: float, is_pressed: bool) -> None:
    body, controller, medium = w.bodies[slot], w.controllers[slot], w.medium
    if is_stunned(w, slot):
        if controller.sliding:
            _approach(body, 0.0, 0.0, SLIDE_BRAKE / w.world.tick_rate)
            controller.sliding = controller.stun_left > 0
        return
    if medium.wind_x != 0 or medium.wind_y != 0:
        goal_x, goal_y = goal_x + medium.wind_x, goal_y + medium.wind_y
    change = controller.run_acceleration if is_pressed else controller.run_deceleration
    easing = easing_of(controller, is_pressed)
    if easing > 0:
        short = length(goal_x - body.velocity_x, goal_y - body.velocity_y)
        change += short * (easing if short >= EASED_OUT else 2.0 * w.world.tick_rate)
    _approach(body, goal_x, goal_y, change / w.world.tick_rate)


@kernel
def steer_top_down(w: State, slot: int) -> bool:
    """Returns whether the velocity is final, as in a dash."""
    controller = w.controllers[slot]
    remember(w, slot)
    x, y, diagonals = controller.input_x, controller.input_y, controller.diagonals
    x = 0.0 if diagonals == controls.UPRIGHT_FIRST and y != 0 else x
    y = 0.0 if diagonals == controls.ACROSS_FIRST and x != 0 else y
    tilt = length(x, y)
    if tilt > 0:
        controller.heading_x, controller.heading_y = x, y
    speed = _top_speed(w, slot) / (1.0 if diagonals == controls.FAST_DIAGONALS else max(tilt, 1.0))
    goal_x, goal_y = x * speed, y * speed
    may_dash = controller.dash_distance > 0 or controller.dash_left > 0
    if may_dash and _dash(w, slot, goal_x, goal_y):
        return True
    _drive(w, slot, goal_x, goal_y, tilt > 0)
    return False


@kernel
def steer_tank(w: State, slot: int) -> None:
    """Lists in `tanks` one whose hull is to turn once the tick is over."""
    controller = w.controllers[slot]
    note_start(w, slot)
    count_safety(w, slot)
    if controller.input_x * controller.turn_speed != 0 and controller.stun_left <= 0:
        push(w.tanks, slot)
        w.moves[slot].marks |= c.RESTLESS
    speed = -controller.input_y * _top_speed(w, slot)
    cosine, sine = cosine_sine(w.bodies[slot].rotation)
    _drive(w, slot, speed * cosine + 0.0, speed * sine + 0.0, controller.input_y != 0)
