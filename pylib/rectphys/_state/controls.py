"""Controllers' settings and buttons. After a change, run `python tools/generate.py`."""

from functools import partial

from . import constants as c
from .setting import DISTURBS, Form, Setting

NUMBER, WHOLE = Form.NUMBER, Form.WHOLE

#: Each button's bit in a body's input. Recordings store these.
BUTTONS = {"jump": c.JUMP_BUTTON}

_LENGTH = (0, c.MAX_EXTENT, "px")
_SPEED = (0, c.MAX_SPEED, "px/s")
_PULL = (0, c.MAX_ACCELERATION, "px/s²")
_TIME = (0, c.MAX_SECONDS, "s")

# The hash has these as 0 on a body with no controller. A new setting must leave `blank` out.
_hashed_as_zero = partial(Setting, table="controllers", blank=0)
_run = partial(_hashed_as_zero, group="Run")
_jump = partial(_hashed_as_zero, group="Jump")
_forgiveness = partial(_hashed_as_zero, group="Forgiveness")
_walls = partial(_hashed_as_zero, group="Walls")

# fmt: off
PLATFORMER = [
    _run("run_speed", 43, NUMBER, 160, "The top running speed.", *_SPEED, editor=(0, 1000, 1)),
    _run("acceleration", 44, NUMBER, 1200,
         "How fast it gains speed on a floor, times that floor's grip.",
         *_PULL, field="run_acceleration", editor=(0, 5000, 1)),
    _run("deceleration", 45, NUMBER, 1600, "How fast it stops on a floor, times that floor's grip.",
         *_PULL, field="run_deceleration", editor=(0, 5000, 1)),
    _run("air_control", 46, NUMBER, 0.7, "The share of those two that it has in the air.",
         0, 1, editor=(0, 1, 0.01)),

    _jump("jump_height", 47, NUMBER, 64, "How high a held jump rises.",
          *_LENGTH, editor=(1, 400, 1)),
    _jump("time_to_apex", 48, NUMBER, 0.35,
          "How long it takes to get there. With the height, this decides the body's gravity.",
          *_TIME, editor=(0.05, 2, 0.01)),
    _jump("min_jump_height", 49, NUMBER, 16, "How high the shortest tap rises.",
          *_LENGTH, editor=(0, 400, 1)),
    _jump("fall_gravity_scale", 50, NUMBER, 1.0, "Multiplies gravity on the way down.",
          0, c.MAX_FACTOR, editor=(0.1, 4, 0.01)),
    _jump("max_fall_speed", 51, NUMBER, 600, "The top falling speed.",
          *_SPEED, editor=(1, 2000, 1)),
    _jump("air_jumps", 55, WHOLE, 0, "Further jumps before landing.", 0, 1000, editor=(0, 4, 1)),

    _forgiveness("coyote_time", 52, NUMBER, 0.1,
                 "How long after leaving a ledge a jump still works.",
                 *_TIME, editor=(0, 0.5, 0.01)),
    _forgiveness("jump_buffer", 53, NUMBER, 0.1, "How long before landing a press still counts.",
                 *_TIME, editor=(0, 0.5, 0.01)),
    _forgiveness("corner_correction", 54, NUMBER, 4,
                 "How far it slips sideways to miss a ceiling's corner.",
                 *_LENGTH, editor=(0, 16, 0.5)),

    _walls("wall_slide_speed", 56, NUMBER, 0,
           "The top falling speed while pressing on a wall. 0 turns sliding off.",
           *_SPEED, editor=(0, 600, 1)),
    _walls("wall_jump_speed", 57, NUMBER, 0,
           "The speed of a jump away from a wall. 0 turns wall jumps off.",
           *_SPEED, editor=(0, 1000, 1)),
]

TOP_DOWN = [
    _hashed_as_zero("speed", 43, NUMBER, 120, "The top speed, in any direction.",
                    *_SPEED, field="run_speed", editor=(0, 1000, 1)),
    _hashed_as_zero("acceleration", 44, NUMBER, 1200, "How fast it gains speed.",
                    *_PULL, field="run_acceleration", editor=(0, 5000, 1)),
    _hashed_as_zero("deceleration", 45, NUMBER, 1600, "How fast it stops.",
                    *_PULL, field="run_deceleration", editor=(0, 5000, 1)),
    _hashed_as_zero("corner_nudge", 54, NUMBER, 4,
                    "How far it slips sideways to get round a corner, such as a door's.",
                    *_LENGTH, field="corner_correction", editor=(0, 16, 0.5)),
]
# fmt: on

#: By class name, in the order of their numbers, which start at 1. Snapshots store those.
CONTROLLERS = {"Platformer": PLATFORMER, "TopDown": TOP_DOWN}
KIND = Setting(
    "controller", 42, WHOLE, 0, "", 0, len(CONTROLLERS), table="controllers", effect=DISTURBS
)
#: One setting for each edit. Controllers share the fields that mean the same.
STORED = [*{each.op: each for rows in CONTROLLERS.values() for each in rows}.values(), KIND]
