"""How edits travel from Godot as packed arrays. The addon's constants are generated from this."""

from rectphys._properties import PROPERTIES
from rectphys._state.ops import Op

#: A target is `slot << SLOT_SHIFT | buttons << BUTTON_SHIFT | op`, and its value is a Vector2.
SLOT_SHIFT, BUTTON_SHIFT = 16, 8
ACCELERATION = PROPERTIES["acceleration"].op
OPS = [
    *(Op.POSITION, Op.ROTATION, Op.VELOCITY, ACCELERATION, Op.TELEPORT, Op.MOVE_TO),
    *(Op.ADD_VELOCITY, Op.IMPULSE, Op.IMPULSE_DECAY, Op.RESET_X, Op.RESET_Y),
    *(Op.DROP_THROUGH, Op.CONTROL),
]
