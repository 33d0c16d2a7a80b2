"""A dash: a set distance in a set time, during which no force acts."""

from rectphys._kernels.base.channels import is_powered
from rectphys._kernels.base.maths import length
from rectphys._kernels.collision.events import emit, id_of
from rectphys._kernels.control.inputs import is_held, ticks_in
from rectphys._kernels.control.launch import end_jump, interrupt
from rectphys._kernels.language import State, kernel
from rectphys._state import buttons, event_kinds
from rectphys._state import constants as c


@kernel
def end_dash(w: State, slot: int) -> bool:
    """Count the cooldown down, and say whether a dash made its last move in the tick before."""
    controller = w.controllers[slot]
    if controller.dash_wait > 0:
        controller.dash_wait = max(controller.dash_wait - 1, 0.0)
        w.moves[slot].marks |= c.RESTLESS
    if not 0 < controller.dash_left < 2:
        return False
    controller.dash_left = controller.dash_x = controller.dash_y = 0.0
    controller.dash_wait = ticks_in(w, controller.dash_cooldown)
    w.moves[slot].marks |= c.RESTLESS
    return True


@kernel
def wants_dash(w: State, slot: int) -> bool:
    """Whether the button is newly down, and the last dash far enough behind."""
    controller = w.controllers[slot]
    is_down = is_held(controller, buttons.DASH)
    if is_down == (controller.dash_was_held != 0) or (is_down and controller.stun_left > 0):
        return False  # a press waits for a wall jump or a knock-back to pass
    controller.dash_was_held = is_down
    w.moves[slot].marks |= c.RESTLESS
    is_ready = controller.dash_left == 0 and controller.dash_wait == 0
    return is_down and is_ready and is_powered(w, controller.dash_channel)


@kernel
def begin_dash(w: State, slot: int, x: float, y: float) -> None:
    body, controller, size = w.bodies[slot], w.controllers[slot], length(x, y)
    interrupt(controller)
    end_jump(controller)
    controller.dash_x = max(-1.0, min(x / size, 1.0)) + 0.0
    controller.dash_y = max(-1.0, min(y / size, 1.0)) + 0.0
    controller.dash_left = max(ticks_in(w, controller.dash_time), 1.0) + 1
    body.spare_x = body.spare_y = 0.0
    emit(w, event_kinds.DASH, id_of(w, slot), 0, 0, 0)


@kernel
def go_on_dashing(w: State, slot: int) -> bool:
    """Set the velocity of a dash under way, if there is one."""
    body, controller = w.bodies[slot], w.controllers[slot]
    if controller.dash_left < 2:
        return False
    ticks = max(ticks_in(w, controller.dash_time), 1.0)
    speed = min(controller.dash_distance * w.world.tick_rate / ticks, c.MAX_SPEED)
    body.velocity_x, body.velocity_y = (
        controller.dash_x * speed + 0.0,
        controller.dash_y * speed + 0.0,
    )
    controller.dash_left -= 1
    w.moves[slot].marks |= c.RESTLESS
    return True
