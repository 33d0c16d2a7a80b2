"""What every controller needs: time in ticks, its axes, and whether steering is heeded."""

from rectphys._kernels.base.lists import push
from rectphys._kernels.base.maths import nearest
from rectphys._kernels.broad_phase.activity import report
from rectphys._kernels.language import Controller, State, inline, kernel
from rectphys._state import constants as c

PRESSED = 0.5  # how far the stick must be for up or down to count
EASED_OUT = 0.1  # px/s: easing alone would never arrive, so the body could never rest


@kernel
def ticks_in(w: State, seconds: float) -> float:
    return float(nearest(seconds * w.world.tick_rate))


@kernel
def whole_ticks_in(w: State, seconds: float) -> float:
    """The same, but any time at all is a tick."""
    return max(ticks_in(w, seconds), 1.0) if seconds > 0 else 0.0


@inline
def is_held(controller: Controller, button: int) -> bool:
    return int(controller.input_buttons) & button != 0


@inline
def easing_of(controller: Controller, is_pressed: bool) -> float:
    return controller.run_easing if is_pressed else controller.stop_easing


@kernel
def is_stunned(w: State, slot: int) -> bool:
    """Count a knock-back down by a tick, and say whether it still lasted."""
    controller = w.controllers[slot]
    if controller.stun_left <= 0:
        return False
    controller.stun_left = max(controller.stun_left - 1, 0.0)
    w.moves[slot].marks |= c.RESTLESS
    return True


@inline
def right_of(w: State, slot: int) -> tuple[float, float]:
    """The way that right leads a weighed body. Upside down, right stays right."""
    move = w.moves[slot]
    flip = -1.0 if move.up_y > 0 and move.marks & c.RADIAL == 0 else 1.0
    return (-move.up_y * flip, move.up_x * flip) if move.gravity > 0 else (1.0, 0.0)


@inline
def note_start(w: State, slot: int) -> bool:
    """Note where a steered body starts. Says whether it is listed in `starters`, for its floor."""
    body, controller = w.bodies[slot], w.controllers[slot]
    if not controller.has_home:
        controller.has_home, controller.home_x, controller.home_y = True, body.x, body.y
        controller.seeks_floor = c.JUST_STARTED
    if controller.seeks_floor != c.SETTLED:
        push(w.starters, slot)
    return controller.seeks_floor != c.SETTLED


@inline
def count_safety(w: State, slot: int) -> None:
    controller = w.controllers[slot]
    if controller.safe_left + controller.hurt_left > 0:
        controller.safe_left = max(controller.safe_left - 1, 0.0)
        controller.hurt_left = max(controller.hurt_left - 1, 0.0)
        w.moves[slot].marks |= c.RESTLESS


@inline
def remember(w: State, slot: int) -> None:
    """Note where a steered body starts, and the way that it faces."""
    controller = w.controllers[slot]
    note_start(w, slot)
    count_safety(w, slot)
    is_turning = controller.input_x > 0 if controller.faces_left else controller.input_x < 0
    if is_turning and controller.dash_left < 2:
        controller.faces_left ^= 1
        report(w, slot, 0)
