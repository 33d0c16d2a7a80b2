"""Controllers' settings. After a change, run `python tools/generate.py`."""

from functools import partial

from . import constants as c
from .setting import DISTURBS, Form, Setting

NUMBER, WHOLE, SWITCH = Form.NUMBER, Form.WHOLE, Form.SWITCH

CUT_TO_HEIGHT, CUT_SPEED, CUT_BY_GRAVITY, NO_CUT = range(4)
EVEN_DIAGONALS, FAST_DIAGONALS, ACROSS_FIRST, UPRIGHT_FIRST = range(4)

#: What a body can be doing, by number.
STATES = ("idle", "run", "jump", "fall", "climb", "swim", "dash", "crouch", "wall_slide", "dead")
IDLE, RUN, JUMP, FALL, CLIMB, SWIM, DASH, CROUCH, WALL_SLIDE, DEAD = range(len(STATES))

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
_setting = partial(Setting, table="controllers")
_dash = partial(_setting, group="Dash")
_feel = partial(_setting, group="Fine Tuning")
_crouch = partial(_setting, group="Crouch")


def _unlock(name: str, op: int, ability: str, group: str) -> Setting:
    help = f"If set, {ability} only while this channel is on."
    return _setting(name, op, Form.CHANNEL, None, help, group=group)


# fmt: off
_DASH = [
    _dash("dash_distance", 70, NUMBER, 0, "How far a dash goes. 0 turns dashing off.",
          *_LENGTH, editor=(0, 200, 1)),
    _dash("dash_time", 71, NUMBER, 0.15, "How long a dash takes.", *_TIME, editor=(0.02, 1, 0.01)),
    _dash("dash_cooldown", 72, NUMBER, 0.3, "The wait from the end of one dash to the next.",
          *_TIME, editor=(0, 2, 0.01)),
    _unlock("dash_channel", 120, "it dashes", "Dash"),
]

_EASING = [
    _feel("easing", 210, NUMBER, 0,
          "Extra acceleration that fades near the top speed, like `lerp` in a script.",
          0, c.MAX_FACTOR, "/s", field="run_easing", editor=(0, 60, 0.1)),
    _feel("stop_easing", 211, NUMBER, 0,
          "Extra braking that fades as the body slows, like `lerp` in a script.",
          0, c.MAX_FACTOR, "/s", editor=(0, 60, 0.1)),
]

PLATFORMER = [
    _run("run_speed", 43, NUMBER, 160, "The top running speed.", *_SPEED, editor=(0, 1000, 1)),
    _run("acceleration", 44, NUMBER, 1200,
         "How quickly it speeds up on a floor. The floor's grip multiplies this.",
         *_PULL, field="run_acceleration", editor=(0, 5000, 1)),
    _run("deceleration", 45, NUMBER, 1600,
         "How quickly it stops on a floor. The floor's grip multiplies this.",
         *_PULL, field="run_deceleration", editor=(0, 5000, 1)),
    _run("air_control", 46, NUMBER, 0.7, "How well it steers in the air, compared with on a floor.",
         0, 1, editor=(0, 1, 0.01)),

    _jump("jump_height", 47, NUMBER, 64, "How high a held jump rises.",
          *_LENGTH, editor=(1, 400, 1)),
    _jump("time_to_apex", 48, NUMBER, 0.35,
          "How long a held jump takes to reach its top.",
          *_TIME, editor=(0.05, 2, 0.01)),
    _jump("min_jump_height", 49, NUMBER, 16, "How high the shortest tap rises.",
          *_LENGTH, editor=(0, 400, 1), applies={"jump_cut": ("height",)}),
    _jump("fall_gravity_scale", 50, NUMBER, 1.0, "Multiplies gravity on the way down.",
          0, c.MAX_FACTOR, editor=(0.1, 4, 0.01)),
    _jump("max_fall_speed", 51, NUMBER, 600, "The top falling speed.",
          *_SPEED, editor=(1, 2000, 1)),
    _jump("air_jumps", 55, WHOLE, 0,
          "Extra jumps in the air. 1 gives a double jump.", 0, 1000, editor=(0, 4, 1)),
    _unlock("air_jump_channel", 121, "it has its `air_jumps`", "Jump"),

    _forgiveness("coyote_time", 52, NUMBER, 0.1,
                 "How long after leaving a ledge a jump still works.",
                 *_TIME, editor=(0, 0.5, 0.01)),
    _forgiveness("jump_buffer", 53, NUMBER, 0.1,
                 "How long before landing a press of jump still counts.",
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
    _unlock("wall_jump_channel", 122, "it jumps off walls", "Walls"),

    *_DASH,
    _dash("air_dashes", 73, WHOLE, 1, "How often it can dash before it lands.",
          0, 1000, editor=(0, 4, 1)),
    _dash("dash_any_way", 74, SWITCH, True,
          "Lets up and down aim a dash. If off, a dash is always level."),

    _crouch("crouch_height", 75, NUMBER, 0,
            "The body's height while down is held on a floor. 0 turns crouching off.",
            *_LENGTH, editor=(0, 64, 0.5)),
    _crouch("crouch_speed", 76, NUMBER, 60, "The top speed while crouched.",
            *_SPEED, editor=(0, 400, 1)),

    _setting("inherit_floor_speed", 77, SWITCH, False,
             "In the air, it keeps the sideways speed of the lift or conveyor that it left.",
             group="Moving Floors"),

    _feel("start_speed", 209, NUMBER, 0, "The speed that a run starts with.",
          *_SPEED, editor=(0, 400, 1)),
    _feel("turn_acceleration", 208, NUMBER, 0,
          "How quickly it brakes when it turns round. 0 uses the greater of `acceleration` and "
          "`deceleration`.", *_PULL, editor=(0, 10000, 1)),
    _feel("air_braking", 207, NUMBER, 1,
          "Multiplies its braking in the air. At 0, it keeps its speed when nothing is pressed.",
          0, c.MAX_FACTOR, editor=(0, 2, 0.01)),
    *_EASING,
    _feel("exact_apex", 200, SWITCH, False,
          "Uses `time_to_apex` without rounding it to whole ticks."),
    _feel("jump_cut", 201, Form.CHOICE, "height",
          "What happens when the player lets go of jump early.",
          options={
              "height": "The rise ends, once it has reached `min_jump_height`.",
              "speed": "It keeps `cut_share` of its upward speed, plus `cut_speed`.",
              "gravity": "Gravity is multiplied by `cut_gravity_scale`.",
              "none": "Nothing."}),
    _feel("cut_share", 202, NUMBER, 0.5,
          "The share of upward speed that is left when jump is let go.",
          0, 1, editor=(0, 1, 0.01), applies={"jump_cut": ("speed",)}),
    _feel("cut_speed", 203, NUMBER, 0,
          "Upward speed that is added to `cut_share`. Letting go never speeds a jump up, "
          "and sends it down only if that share is 0.",
          -c.MAX_SPEED, c.MAX_SPEED, "px/s", editor=(-100, 400, 1),
          applies={"jump_cut": ("speed",)}),
    _feel("cut_gravity_scale", 204, NUMBER, 2,
          "Multiplies gravity on the way up, once jump is let go.",
          0, c.MAX_FACTOR, editor=(1, 8, 0.01), applies={"jump_cut": ("gravity",)}),
    _feel("air_jump_share", 205, NUMBER, 1,
          "The height of an air jump, as a share of `jump_height`.",
          0, 100, editor=(0, 2, 0.01)),
    _feel("air_jump_boost", 206, NUMBER, 1, "An air jump multiplies the sideways speed by this.",
          0, 100, editor=(0, 4, 0.01)),
    _feel("can_drop_through", 212, SWITCH, True,
          "Lets down plus jump drop through a one-way floor."),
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
    *_DASH,
    *_EASING,
    _feel("diagonals", 213, Form.CHOICE, "even",
          "What happens when two directions are held.", options={
        "even": "It moves diagonally, at its usual speed.",
        "fast": "It has its full speed on both axes.",
        "across": "Only left or right counts.",
        "upright": "Only up or down counts."}),
]

PATROL = [
    _setting("speed", 78, NUMBER, 40, "How fast it walks.",
             *_SPEED, field="patrol_speed", editor=(0, 400, 1)),
    _setting("direction", 79, Form.CHOICE, "right", "The direction that it starts in.",
             field="patrol_direction", options={
                 "right": "To the right.",
                 "left": "To the left.",
                 "down": "Down the screen, ignoring gravity.",
                 "up": "Up the screen, ignoring gravity."}),
    _setting("turn_at_ledges", 84, SWITCH, False, "It turns back where its floor ends."),
    _setting("wander", 119, SWITCH, False,
             "It picks a random direction at each wall, and about once a second. Without "
             "gravity, it can go up and down too."),
]

CHASE = [
    _setting("speed", 115, NUMBER, 60, "How fast it goes.",
             *_SPEED, field="chase_speed", editor=(0, 400, 1)),
    _setting("sight", 116, NUMBER, 160, "How far it sees, from its centre to a hero's.",
             *_LENGTH, field="chase_sight", effect=DISTURBS, editor=(0, 1000, 1)),
    _setting("flies", 117, SWITCH, False, "It ignores gravity, and goes straight for the hero.",
             field="chase_flies", effect=DISTURBS),
    _setting("stops_at_ledges", 123, SWITCH, False, "It does not walk off a ledge.",
             applies={"flies": (False,)}),
]

TANK = [
    _hashed_as_zero("speed", 43, NUMBER, 70, "The top speed, forward and in reverse.",
                    *_SPEED, field="run_speed", editor=(0, 1000, 1)),
    _setting("turn_speed", 118, NUMBER, 3, "How fast left and right turn the hull.",
             0, c.MAX_TURN_RATE, "rad/s",
             editor='@export_range(0, 720, 0.1, "or_greater", "radians_as_degrees")'),
    _hashed_as_zero("acceleration", 44, NUMBER, 1200, "How fast it gains speed.",
                    *_PULL, field="run_acceleration", editor=(0, 5000, 1)),
    _hashed_as_zero("deceleration", 45, NUMBER, 1600, "How fast it stops.",
                    *_PULL, field="run_deceleration", editor=(0, 5000, 1)),
]
# fmt: on

#: By class name, in the order of their numbers, which start at 1. Snapshots store those.
CONTROLLERS = {"Platformer": PLATFORMER, "TopDown": TOP_DOWN, "Patrol": PATROL}
CONTROLLERS |= {"Chase": CHASE, "Tank": TANK}
#: Those that take input. A body that moves freely with one is a hero, unless its `hero` is off.
STEERED = ("Platformer", "TopDown", "Tank")
KIND = Setting(
    "controller", 42, WHOLE, 0, "", 0, len(CONTROLLERS), table="controllers", effect=DISTURBS
)
#: One setting for each edit. Controllers share the fields that mean the same.
STORED = [*{each.op: each for rows in CONTROLLERS.values() for each in rows}.values(), KIND]
