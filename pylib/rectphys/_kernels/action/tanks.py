"""Turns tanks' hulls, as an edit of their rotation would."""

import math

from rectphys._kernels.editing.edits import apply_row
from rectphys._kernels.editing.lifecycle import land_lifted
from rectphys._kernels.gameplay.changes import note_moved
from rectphys._kernels.language import State, kernel
from rectphys._state.ops import Op

_WOUND_UP = 64 * math.tau  # rad: past this, Godot's 32-bit angles would begin to show steps


@kernel
def turn_hulls(w: State) -> None:
    for index in range(w.tanks.count):
        slot = w.tanks[index]
        controller = w.controllers[slot]
        angle = w.bodies[slot].rotation
        angle += controller.input_x * controller.turn_speed / w.world.tick_rate
        angle -= int(angle / _WOUND_UP) * _WOUND_UP
        apply_row(w, slot, Op.ROTATION, angle, 0.0, 0.0)
        land_lifted(w)
        note_moved(w, slot)
    w.tanks.count = 0
