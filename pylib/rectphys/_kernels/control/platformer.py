"""Turns a platformer's input into velocity, one ability after another.

`stance` holds that velocity meanwhile, as a `speed` to the right and a `rise` against gravity.
"""

from rectphys._kernels.base.maths import NOISE, length, sign, toward
from rectphys._kernels.control.inputs import is_stunned, ticks_in
from rectphys._kernels.control.jump import jump, shape_jump
from rectphys._kernels.language import State, kernel
from rectphys._state import constants as c


@kernel
def _take_stance(w: State, slot: int) -> None:
    body, move, stance = w.bodies[slot], w.moves[slot], w.stance
    up_x, up_y = move.up_x, move.up_y
    flip = -1.0 if up_y > 0 and move.marks & c.RADIAL == 0 else 1.0  # right stays right
    stance.right_x, stance.right_y = (-up_y * flip, up_x * flip) if move.gravity > 0 else (1.0, 0.0)
    stance.speed = body.velocity_x * stance.right_x + body.velocity_y * stance.right_y
    stance.rise = body.velocity_x * up_x + body.velocity_y * up_y
    stance.on_floor = body.touching & c.ON_FLOOR != 0 and stance.rise <= NOISE
    stance.wall = 0.0
    if body.touching & c.ON_WALL and not stance.on_floor:
        stance.wall = flip if body.touching & c.WALL_AHEAD else -flip


@kernel
def _run(w: State, slot: int) -> None:
    controller, stance = w.controllers[slot], w.stance
    if is_stunned(w, slot):
        return
    change = controller.run_acceleration if controller.input_x != 0 else controller.run_deceleration
    if controller.input_x * stance.speed < 0:
        change = max(change, controller.run_deceleration)
    change *= w.bodies[slot].floor_grip if stance.on_floor else controller.air_control
    goal = controller.input_x * controller.run_speed
    stance.speed = toward(stance.speed, goal, change / w.world.tick_rate)


@kernel
def _fall(w: State, slot: int) -> None:
    """The jump's height and time set the body's gravity."""
    controller, stance, rate = w.controllers[slot], w.stance, float(w.world.tick_rate)
    gravity = w.moves[slot].gravity
    # With n ticks to the apex, these make the ticks' moves add up to exactly the height.
    ticks = max(ticks_in(w, controller.time_to_apex), 1.0)
    pull = 2 * controller.jump_height * (rate / ticks) * (rate / ticks)
    stance.take_off = pull / rate * (ticks - 0.5)
    usual = length(w.world.gravity_x, w.world.gravity_y)
    pull *= gravity / usual if usual > 0 else abs(w.bodies[slot].gravity_scale)
    stance.pull = gravity if controller.jump_height == 0 else pull
    stance.rise -= stance.pull / rate * (controller.fall_gravity_scale if stance.rise <= 0 else 1.0)


@kernel
def _slide_on_wall(w: State, slot: int) -> None:
    """Limit the fall, by less while it presses on a wall."""
    controller, stance = w.controllers[slot], w.stance
    presses = stance.wall != 0 and sign(controller.input_x) == stance.wall
    slides = controller.wall_slide_speed > 0 and presses
    limit = controller.wall_slide_speed if slides else controller.max_fall_speed
    stance.rise = max(stance.rise, -limit)


@kernel
def steer_platformer(w: State, slot: int) -> None:
    body, move, stance = w.bodies[slot], w.moves[slot], w.stance
    _take_stance(w, slot)
    _run(w, slot)
    _fall(w, slot)
    jump(w, slot)
    shape_jump(w, slot)
    _slide_on_wall(w, slot)
    body.velocity_x = stance.speed * stance.right_x + stance.rise * move.up_x + 0.0
    if move.gravity > 0:
        body.velocity_y = stance.speed * stance.right_y + stance.rise * move.up_y + 0.0
