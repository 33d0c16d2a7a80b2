"""Turns a top-down body's input into velocity."""

from rectphys._kernels.base.maths import length
from rectphys._kernels.control.inputs import is_stunned
from rectphys._kernels.language import State, kernel


@kernel
def steer_top_down(w: State, slot: int) -> None:
    body, controller = w.bodies[slot], w.controllers[slot]
    if is_stunned(w, slot):
        return
    tilt = length(controller.input_x, controller.input_y)
    speed = controller.run_speed / max(tilt, 1.0)  # a diagonal is no faster
    goal_x, goal_y = controller.input_x * speed, controller.input_y * speed
    change = controller.run_acceleration if tilt > 0 else controller.run_deceleration
    change /= w.world.tick_rate
    short_x, short_y = goal_x - body.velocity_x, goal_y - body.velocity_y
    short = length(short_x, short_y)
    if short <= change:
        body.velocity_x, body.velocity_y = goal_x, goal_y
    else:
        body.velocity_x += short_x * change / short
        body.velocity_y += short_y * change / short
