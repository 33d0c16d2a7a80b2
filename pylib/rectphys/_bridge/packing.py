"""How edits travel from Godot as packed arrays. The addon's constants are generated from this."""

from rectphys._properties import PROPERTIES
from rectphys._state import constants as c
from rectphys._state.ops import Op

#: A target is `slot << SLOT_SHIFT | buttons << BUTTON_SHIFT | op`, and its value is a Vector2.
SLOT_SHIFT, BUTTON_SHIFT = 16, 8
ACCELERATION = PROPERTIES["acceleration"].op
OPS = [
    *(Op.POSITION, Op.ROTATION, Op.VELOCITY, ACCELERATION, Op.TELEPORT, Op.MOVE_TO),
    *(Op.ADD_VELOCITY, Op.IMPULSE, Op.IMPULSE_DECAY, Op.RESET_X, Op.RESET_Y),
    *(Op.DROP_THROUGH, Op.CONTROL, Op.LAUNCH, Op.KILL, Op.TURN_AT_ONCE),
]
#: The flags of an update that say how a body is shown.
LOOKS = c.REPORT_GONE | c.REPORT_ACTIVE | c.REPORT_FACES_LEFT | c.REPORT_CROUCHED
LOOKS |= 15 << c.REPORT_STATE_SHIFT
#: In those flags: the body is attached, and has stayed where it was on its parent.
CARRIED = 1 << 24
