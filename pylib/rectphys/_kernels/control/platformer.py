"""Turns a platformer's input into velocity, one ability after another.

`stance` holds that velocity meanwhile, as a `speed` to the right and a `rise` against gravity.
"""

from rectphys._kernels.base.lists import push
from rectphys._kernels.base.maths import NOISE, clamp, sign, toward
from rectphys._kernels.control.climb import climb
from rectphys._kernels.control.dash import begin_dash, end_dash, go_on_dashing, wants_dash
from rectphys._kernels.control.inputs import (
    EASED_OUT,
    PRESSED,
    easing_of,
    is_held,
    is_stunned,
    remember,
    right_of,
)
from rectphys._kernels.control.jump import jump, measure_jump, put_off_jump, shape_jump
from rectphys._kernels.control.launch import heed_orders, heed_pushes
from rectphys._kernels.control.media import way_of
from rectphys._kernels.control.swim import note_swimming, swim
from rectphys._kernels.language import State, kernel
from rectphys._state import buttons, controls
from rectphys._state import constants as c


@kernel
def _take_stance(w: State, slot: int) -> None:
    body, move, stance = w.bodies[slot], w.moves[slot], w.stance
    up_x, up_y = move.up_x, move.up_y
    flip = -1.0 if up_y > 0 and move.marks & c.RADIAL == 0 else 1.0
    stance.right_x, stance.right_y = right_of(w, slot)
    stance.speed = body.velocity_x * stance.right_x + body.velocity_y * stance.right_y
    stance.rise = body.velocity_x * up_x + body.velocity_y * up_y
    stance.has_hold = stance.on_floor = body.touching & c.ON_FLOOR != 0 and stance.rise <= NOISE
    stance.is_under = stance.is_held_up = False
    stance.wall = 0.0
    w.controllers[slot].is_upside_down = up_y > abs(up_x)
    if body.touching & c.ON_WALL and not stance.on_floor:
        stance.wall = flip if body.touching & c.WALL_AHEAD else -flip


@kernel
def _run(w: State, slot: int) -> None:
    controller, stance, medium = w.controllers[slot], w.stance, w.medium
    if is_stunned(w, slot):
        return
    top_speed = controller.run_speed
    if controller.swimming:
        top_speed = min(top_speed, medium.swim_speed)
    elif controller.standing_half and stance.on_floor:
        top_speed = min(top_speed, controller.crouch_speed)
    goal = controller.input_x * top_speed
    drift = controller.inherited + medium.wind_x * stance.right_x + medium.wind_y * stance.right_y
    if drift != 0:
        goal += drift
    is_pressed, ahead = controller.input_x != 0, controller.input_x * (stance.speed - drift)
    if controller.start_speed > 0 and is_pressed and ahead >= 0:
        start = abs(controller.input_x) * min(controller.start_speed, top_speed)
        stance.speed += sign(controller.input_x) * max(start - abs(stance.speed - drift), 0.0)
    change = controller.run_acceleration if is_pressed else controller.run_deceleration
    if controller.input_x * stance.speed < 0:
        turn = controller.turn_acceleration
        change = turn if turn > 0 else max(change, controller.run_deceleration)
    change += abs(goal - stance.speed) * easing_of(controller, is_pressed)
    if stance.on_floor:
        change *= w.bodies[slot].floor_grip
    else:
        change *= controller.air_control * (1.0 if is_pressed else controller.air_braking)
    stance.speed = toward(stance.speed, goal, change / w.world.tick_rate)
    if controller.stop_easing > 0 and abs(stance.speed - goal) < EASED_OUT:
        stance.speed = goal


@kernel
def _fall(w: State, slot: int) -> None:
    controller, stance, rate = w.controllers[slot], w.stance, float(w.world.tick_rate)
    scale = controller.fall_gravity_scale if stance.rise <= 0 else 1.0
    if controller.jump_cut == controls.CUT_BY_GRAVITY and controller.rising:
        scale = scale if is_held(controller, buttons.JUMP) else controller.cut_gravity_scale
    stance.rise -= stance.pull / rate * scale


@kernel
def _slide_on_wall(w: State, slot: int) -> None:
    """Limit the fall, by less while it presses on a wall."""
    controller, stance = w.controllers[slot], w.stance
    presses = stance.wall != 0 and sign(controller.input_x) == stance.wall
    slides = controller.wall_slide_speed > 0 and presses and not controller.climbing
    limit = controller.wall_slide_speed if slides else controller.max_fall_speed
    stance.rise = max(stance.rise, -limit)


@kernel
def _inherit(w: State, slot: int) -> None:
    """A floor carries the body for as long as it stands there, and its own velocity after that."""
    body, controller, stance = w.bodies[slot], w.controllers[slot], w.stance
    before, speed = controller.floor_speed, 0.0
    if stance.on_floor and body.support != c.NOBODY and controller.inherit_floor_speed:
        x, y = way_of(w, body.support)
        speed = (x * stance.right_x + y * stance.right_y) * w.world.tick_rate / c.GRID
        speed += body.belt_x * stance.right_x + body.belt_y * stance.right_y
    controller.floor_speed = clamp(speed, c.MAX_SPEED) + 0.0
    if controller.floor_speed != before or controller.inherited != 0:
        w.moves[slot].marks |= c.RESTLESS
    if stance.has_hold or stance.wall * controller.inherited > 0 or controller.climbing:
        stance.speed -= controller.floor_speed if controller.inherited != 0 else 0.0
        controller.inherited = 0.0
    elif before != 0:
        stance.speed += before
        controller.inherited = before


@kernel
def _dash(w: State, slot: int) -> bool:
    controller, stance, move = w.controllers[slot], w.stance, w.moves[slot]
    if end_dash(w, slot):
        goes_on = controller.input_x * stance.speed > 0
        stance.speed = controller.input_x * controller.run_speed if goes_on else 0.0
        stance.rise = 0.0
    is_free = stance.has_hold or controller.climbing
    if is_free and controller.dash_left == 0:
        controller.dashes_used = 0
    may_dash = controller.dash_distance > 0 and (
        is_free or controller.dashes_used < controller.air_dashes
    )
    if wants_dash(w, slot) and may_dash:
        controller.dashes_used += not is_free
        aims = controller.dash_any_way != 0 and abs(controller.input_y) > PRESSED
        across, upward = controller.input_x, controller.input_y if aims else 0.0
        upward = upward if move.up_y > 0 and move.marks & c.RADIAL == 0 else -upward
        upward = max(upward, 0.0) if stance.on_floor else upward
        if across == 0 and upward == 0:
            across = -1.0 if controller.faces_left else 1.0
        up_x, up_y = (move.up_x, move.up_y) if move.gravity > 0 else (0.0, -1.0)
        x, y = across * stance.right_x + upward * up_x, across * stance.right_y + upward * up_y
        begin_dash(w, slot, x, y)
    return go_on_dashing(w, slot)


@kernel
def _crouch(w: State, slot: int) -> None:
    """List a body whose height is to change once the tick is over."""
    controller, stance = w.controllers[slot], w.stance
    is_down = controller.input_y > PRESSED and controller.crouch_height > 0
    stays_down = controller.standing_half != 0 and stance.on_floor  # if that took it under water
    is_busy = controller.climbing or (stance.is_under and not stays_down)
    wants = is_down and not is_busy and (stance.on_floor or controller.standing_half != 0)
    if wants != (controller.standing_half != 0):
        push(w.crouchers, slot)
        w.moves[slot].marks |= c.RESTLESS  # what is above it may go without touching it


@kernel
def steer_platformer(w: State, slot: int) -> bool:
    """Returns whether the velocity is final, as in a dash or on a ladder."""
    body, move, stance, controller = w.bodies[slot], w.moves[slot], w.stance, w.controllers[slot]
    remember(w, slot)
    _take_stance(w, slot)
    stance.pull, stance.take_off = measure_jump(w, slot)
    if controller.given:
        heed_pushes(w, slot)
    if w.medium.wet > 0 or controller.swimming:
        note_swimming(w, slot)
    if (controller.dash_distance > 0 or controller.dash_left > 0) and _dash(w, slot):
        put_off_jump(w, slot)
        return True
    if controller.inherit_floor_speed or controller.inherited != 0:
        _inherit(w, slot)
    if not ((w.medium.ladder != c.NOBODY or controller.climbing) and climb(w, slot)):
        _run(w, slot)
        if w.medium.wet > 0 and not controller.rising:
            swim(w, slot)
        elif not stance.is_held_up:
            _fall(w, slot)
    jump(w, slot)
    if controller.rising and body.flags & c.ORDERS:
        heed_orders(w, slot)
    shape_jump(w, slot)
    _slide_on_wall(w, slot)
    if controller.crouch_height > 0 or controller.standing_half:
        _crouch(w, slot)
    body.velocity_x = stance.speed * stance.right_x + stance.rise * move.up_x + 0.0
    if move.gravity > 0:
        body.velocity_y = stance.speed * stance.right_y + stance.rise * move.up_y + 0.0
    return controller.climbing != 0
