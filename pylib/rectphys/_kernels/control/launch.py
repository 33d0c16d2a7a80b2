"""Speed that the game gives a body, which a platformer's jump button must leave alone."""

from rectphys._kernels.base.maths import nearest, side_of
from rectphys._kernels.language import Controller, State, inline, kernel
from rectphys._state import constants as c

_SAME = 0.01  # px/s: more than a 32-bit float loses when a script writes back what it read
_DAMPED = 0.9  # a jump that is left with this share of its speed, or more, is still a jump


@inline
def end_jump(controller: Controller) -> None:
    controller.rising = controller.given = 0
    controller.risen = controller.boost = 0.0


@kernel
def interrupt(controller: Controller) -> None:
    """Have a controller let go of whatever it was doing."""
    controller.rising = controller.climbing = controller.sliding = controller.given = 0
    controller.dash_left = controller.dash_x = controller.dash_y = 0.0
    controller.floor_speed = controller.inherited = 0.0


@kernel
def launch(w: State, slot: int, x: float, y: float) -> None:
    body, controller = w.bodies[slot], w.controllers[slot]
    body.velocity_x, body.velocity_y = x + 0.0, y + 0.0
    if body.flags & c.HAS_CONTROLLER:
        interrupt(controller)
        end_jump(controller)
        controller.coyote_left = controller.buffer_left = 0.0


@kernel
def note_push(w: State, slot: int, x: float, y: float) -> None:
    """Remember the ways in which a jumping body was sent, since an edit does not know up."""
    controller = w.controllers[slot]
    if w.bodies[slot].flags & c.HAS_CONTROLLER and controller.rising:
        controller.given |= (c.LEFT if x < 0 else 0) | (c.RIGHT if x > 0 else 0)
        controller.given |= (c.TOP if y < 0 else 0) | (c.BOTTOM if y > 0 else 0)


@inline
def _if_new(old: float, new: float) -> float:
    is_kept = old * new > 0 and _DAMPED * abs(old) <= abs(new) <= abs(old) + _SAME
    return 0.0 if is_kept else new


@kernel
def note_velocity(w: State, slot: int, x: float, y: float) -> None:
    """Call before a body's velocity is set."""
    body = w.bodies[slot]
    note_push(w, slot, _if_new(body.velocity_x, x), _if_new(body.velocity_y, y))


@kernel
def heed_pushes(w: State, slot: int) -> None:
    """A jump whose rise an edit has changed is a jump no longer."""
    controller, move = w.controllers[slot], w.moves[slot]
    if controller.given & side_of(nearest(-1024 * move.up_x), nearest(-1024 * move.up_y)):
        end_jump(controller)
    controller.given = 0


@kernel
def heed_orders(w: State, slot: int) -> None:
    """Nor is one that an impulse or a reset is about to lift."""
    body, move = w.bodies[slot], w.moves[slot]
    x = _if_new(body.velocity_x, body.reset_x) if body.flags & c.HAS_RESET_X else 0.0
    y = _if_new(body.velocity_y, body.reset_y) if body.flags & c.HAS_RESET_Y else 0.0
    is_pushed = body.impulse_x * move.up_x + body.impulse_y * move.up_y > 0
    if is_pushed or x * move.up_x + y * move.up_y > 0:
        end_jump(w.controllers[slot])


@kernel
def carry_of(w: State, slot: int, x: int, y: int) -> tuple[int, int]:
    """How much of its floor's move a weighed body makes. One that takes off is not pulled down."""
    body, move = w.bodies[slot], w.moves[slot]
    upward = x * move.up_x + y * move.up_y
    if upward >= 0 or body.velocity_x * move.up_x + body.velocity_y * move.up_y <= _SAME:
        return x, y
    return nearest(x - upward * move.up_x), nearest(y - upward * move.up_y)
