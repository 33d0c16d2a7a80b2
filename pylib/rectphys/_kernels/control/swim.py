"""A platformer in water."""

from rectphys._kernels.base.maths import sign, toward
from rectphys._kernels.control.inputs import PRESSED, is_held
from rectphys._kernels.control.launch import end_jump
from rectphys._kernels.control.media import buoyed
from rectphys._kernels.language import State, kernel
from rectphys._state import buttons
from rectphys._state import constants as c

SWIMS = 0.5  # the share of a body that is under water when it starts to swim
_UNDER = 0.9  # from this share on, it is too deep to jump out, and swims up instead
_TREADING = 1.25  # the least buoyancy of a body that swims up, so that it stays at the surface


@kernel
def note_swimming(w: State, slot: int) -> None:
    controller, medium, stance = w.controllers[slot], w.medium, w.stance
    if medium.wet >= 1:
        end_jump(controller)
    floats = medium.wet * medium.buoyancy >= 1
    floats |= medium.wet > 0 and controller.swimming != 0 and not stance.on_floor
    swims = not controller.rising and (medium.wet >= SWIMS or floats)
    if swims != (controller.swimming != 0):
        controller.swimming = swims
        w.moves[slot].marks |= c.RESTLESS
    stance.is_under = swims and medium.wet >= _UNDER
    stance.has_hold |= swims


@kernel
def swim(w: State, slot: int) -> None:
    """In place of a fall. Up, or the jump button, swims to the surface, and down dives."""
    controller, medium, stance, move = w.controllers[slot], w.medium, w.stance, w.moves[slot]
    rate = float(w.world.tick_rate)
    upward = controller.input_y * (sign(move.up_y) if move.up_y != 0 else -1)
    if is_held(controller, buttons.JUMP):
        upward = 1.0
    elif controller.standing_half and stance.on_floor and controller.input_y > PRESSED:
        upward = -1.0
    if controller.swimming and upward > PRESSED:
        medium.buoyancy = max(medium.buoyancy, _TREADING)
    is_steered = upward < -PRESSED or (upward > PRESSED and stance.is_under)
    is_thrown = stance.rise > medium.swim_speed or controller.stun_left > 0
    if controller.swimming and is_steered and not is_thrown:
        change = controller.run_acceleration / rate
        stance.rise = toward(stance.rise, upward * medium.swim_speed, change)
    else:
        stance.rise = buoyed(w, slot, stance.rise - stance.pull / rate, stance.pull)
