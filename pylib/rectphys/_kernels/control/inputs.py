"""What every controller needs: time in ticks, and whether steering is heeded."""

from rectphys._kernels.base.maths import nearest
from rectphys._kernels.language import Controller, State, inline, kernel
from rectphys._state import constants as c


@kernel
def ticks_in(w: State, seconds: float) -> float:
    return float(nearest(seconds * w.world.tick_rate))


@inline
def is_held(controller: Controller, button: int) -> bool:
    return int(controller.input_buttons) & button != 0


@kernel
def is_stunned(w: State, slot: int) -> bool:
    """Count a knock-back down by a tick, and say whether it still lasted."""
    controller = w.controllers[slot]
    if controller.stun_left <= 0:
        return False
    controller.stun_left = max(controller.stun_left - 1, 0.0)
    w.moves[slot].marks |= c.RESTLESS
    return True
