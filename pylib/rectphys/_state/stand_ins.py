"""What a body has that stands for one of Godot's own nodes, and so follows Godot's rules.

After a change, run `python tools/generate.py`. Each setting has its name in Godot.
"""

import math
from functools import partial

from . import constants as c
from .fields import record
from .setting import DISPLACES, DISTURBS, Form, Setting

NOTHING, CHARACTER, AREA, STATIC, ANIMATABLE, RIGID = range(6)
ADD_VELOCITY, ADD_UPWARD_VELOCITY, DO_NOTHING = range(3)
#: Godot's default, in px.
MARGIN = 0.08
#: In place of a slide's seconds: only snap to the floor.
SNAP = -1.0

_any = partial(Setting, table="stand_ins")
_character = partial(_any, applies={"stands_for": ("character",)})
_rigid = partial(_any, applies={"stands_for": ("rigid",)})
_surface = partial(_any, applies={"stands_for": ("static", "animatable", "rigid")})

# fmt: off
SETTINGS = [
    _any("stands_for", 230, Form.CHOICE, "nothing", "Which of Godot's nodes it acts as.",
         effect=DISPLACES, options={
             "nothing": "It is a plain body.",
             "character": "A `CharacterBody2D`, if it has a `slide_mode`.",
             "area": "An `Area2D`, if it is a sensor.",
             "static": "A `StaticBody2D`.",
             "animatable": "An `AnimatableBody2D`.",
             "rigid": "A `RigidBody2D`."}),

    _character("floor_max_angle", 231, Form.NUMBER, math.pi / 4,
               "The steepest slope that is a floor.", 0, 2 * math.pi, "rad"),
    _character("floor_snap_length", 232, Form.NUMBER, 1,
               "How far down it follows a floor that it was on.", 0, c.MAX_EXTENT, "px"),
    _character("floor_stop_on_slope", 233, Form.SWITCH, True, "It stands still on a slope."),
    _character("floor_block_on_wall", 234, Form.SWITCH, True, "It cannot walk up a wall."),
    _character("max_slides", 235, Form.WHOLE, 4, "The most surfaces that one move meets.",
               1, c.MAX_FACTOR),
    _character("platform_floor_layers", 236, Form.LAYERS, 2**32 - 1,
               "The floors that carry it."),
    _character("platform_wall_layers", 237, Form.LAYERS, 0, "The walls that carry it."),
    _character("platform_on_leave", 238, Form.CHOICE, "add_velocity",
               "What it keeps of a platform's velocity when it leaves.", options={
                   "add_velocity": "All of it.",
                   "add_upward_velocity": "All but what points down.",
                   "do_nothing": "None."}),
    _character("safe_margin", 239, Form.NUMBER, MARGIN,
               "A surface that is this near counts as touched.", 0, 256, "px"),

    _rigid("mass", 240, Form.NUMBER, 1, "Its share in a collision with another.",
           1e-6, c.MAX_ACCELERATION, "kg"),
    _rigid("lock_rotation", 241, Form.SWITCH, False, "Off, a ball moves as if it rolled."),
    _rigid("can_sleep", 242, Form.SWITCH, True, "It stops after half a second below 2 px/s."),
    _rigid("sleeping", 243, Form.SWITCH, False, "It feels no gravity until it has a velocity."),
    _rigid("max_contacts_reported", 244, Form.WHOLE, 0,
           "Above 0, it also hits a solid that it passes through, if that has it in its mask.",
           0, 1e6, effect=DISTURBS),
    _surface("rough", 245, Form.SWITCH, False, "Its friction counts, and not the lower of two."),
    _surface("absorbent", 246, Form.SWITCH, False, "Its bounce is taken from the other's."),
]
# fmt: on

# Working records. Lengths are in steps, and need not be whole.
# A convex shape as it truly is: a hull or a box, grown by a radius. `hull` is -1 for a box.
CORE = record(f8="x y half_x half_y cosine sine radius", i8="hull is_upright")
# A corner of a core, with the unit normal of the edge that starts there.
CORNER = record(f8="x y normal_x normal_y")
# A piece in view that is near one of the viewer's cores. `points` is 2 where two faces meet.
NEAR = record(f8="gap normal_x normal_y", i8="piece own points")
# What a trial move heeds, where it began once it was clear, and how far it got.
TRIAL = record(
    f8="margin from_x from_y travel_x travel_y left_x left_y", i8="ghost heeds_one_ways is_stopped"
)
# What one met. Its velocity is in px/s, and `belt` is the part of that which is its surface's.
COLLISION = record(
    f8="x y normal_x normal_y depth travel_x travel_y left_x left_y velocity_x velocity_y"
    " belt_x belt_y",
    i8="body cell_x cell_y has_cell",
)
# A character in the middle of `move_and_slide`: see `_kernels/characters/slide.py`.
SLIDING = record(
    f8="x y motion_x motion_y last_x last_y up_x up_y platform_x platform_y",
    i8="body has_company",
)

SINGLES = {"its_core": CORE, "trial": TRIAL, "collision": COLLISION, "sliding": SLIDING}
GROWING = {"own_cores": CORE, "corners": CORNER, "nears": NEAR, "collisions": COLLISION}
