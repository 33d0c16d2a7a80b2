"""The properties of a body and of a world. After a change, run `python tools/generate.py`."""

import math
from functools import partial

from . import constants as c
from .setting import DISPLACES, DISTURBS, Form, Setting

NUMBER, PAIR, SWITCH, WHOLE, LAYERS, CHOICE, POINTS, RESOURCE, CHANNEL, _ = Form

_DYNAMIC = {"kind": ("dynamic",)}
_KINEMATIC = {"kind": ("kinematic",)}
_MOVING = {"kind": ("kinematic", "dynamic")}
_SOLID = {"sensor": (False,)}
_SENSOR = {"sensor": (True,)}
_PLACE = (-c.MAX_COORDINATE, c.MAX_COORDINATE, "px")
_SPEED = (-c.MAX_SPEED, c.MAX_SPEED, "px/s")
_PULL = (-c.MAX_ACCELERATION, c.MAX_ACCELERATION, "px/s²")

_collision = partial(Setting, group="Collision", table="bodies")
_motion = partial(Setting, group="Motion", table="bodies")
_surface = partial(Setting, group="Surface", table="bodies", effect=DISTURBS, applies=_SOLID)
_slider = partial(Setting, group="Motion", table="sliders", effect=DISTURBS)
_path = partial(Setting, group="Path", table="routes", applies=_KINEMATIC)
_zone = partial(Setting, group="Gravity Zone", table="zones", effect=DISTURBS)

# fmt: off
#: In Godot, these are the node's own.
TRANSFORM = [
    Setting("position", 1, PAIR, (0, 0),
            "Where the body is. Setting it teleports the body, but a kinematic body that has had "
            "a tick moves there as with `move_to`.", *_PLACE),
    Setting("rotation", 5, NUMBER, 0,
            "The body's angle. A dynamic body is pushed clear of solids as it turns. A kinematic "
            "solid turns on the next tick.",
            -c.MAX_ANGLE, c.MAX_ANGLE, "rad"),
]

BODY = [
    Setting("kind", 8, CHOICE, "dynamic", "How the body moves.", options={
        "static": "Never moves by itself.",
        "kinematic": "Follows its velocity, waypoints or animation, and nothing stops it.",
        "dynamic": "Feels forces and is stopped by solids."}),
    Setting("size", 7, PAIR, (16, 16),
            "The rectangle's width and height. It is not used when there is a `polygon`.",
            c.MIN_EXTENT, c.MAX_EXTENT, "px"),
    Setting("polygon", -1, POINTS, None,
            "An outline to use instead of the rectangle, relative to the position. It may be "
            "concave."),
    Setting("corner_radius", 58, NUMBER, 0,
            "Rounds the rectangle's corners, as far as a circle or a capsule.",
            0, c.MAX_EXTENT, "px", table="forms", effect=DISPLACES, editor=(0, 64, 0.5)),
    Setting("shape_offset", 59, PAIR, (0, 0),
            "Shifts the shape from `position`, such as to put the origin at the feet.",
            -c.MAX_EXTENT, c.MAX_EXTENT, "px", table="forms", effect=DISPLACES),
    Setting("controller", -1, RESOURCE, None,
            "Makes the body run, jump, drive, patrol or chase.",
            applies=_DYNAMIC, editor="RectController"),
    Setting("hero", 80, SWITCH, True,
            "Turn it off for an enemy with a hero's `controller`. Hazards, pickups and goals "
            "then ignore the body.",
            table="controllers", effect=DISTURBS, applies=_DYNAMIC),
    Setting("team", 124, CHANNEL, None,
            "Bodies on one team cannot hurt each other. By default, heroes are on the team "
            '"heroes", and all other bodies share another.', table="parts", long_name="body_team"),

    _collision("enabled", 62, SWITCH, True,
               "If off, the body takes no part in collisions, sensors or queries. A dynamic body "
               "then waits where it is.", flag=c.DISABLED, inverted=True, effect=DISPLACES),
    _collision("collision_layer", 10, LAYERS, 1, "The layers that the body is on.",
               field="layer", effect=DISTURBS),
    _collision("collision_mask", 11, LAYERS, 1, "The layers that stop the body, or that it senses.",
               field="mask", effect=DISPLACES),
    _collision("sensor", 14, SWITCH, False,
               "Blocks nothing, and reports what enters and leaves instead.",
               flag=c.SENSOR, table=""),
    _collision("one_way", 13, SWITCH, False, "Stops only what comes at it from one side.",
               flag=c.ONE_WAY, effect=DISTURBS, applies=_SOLID),
    _collision("one_way_direction", 60, PAIR, (0, -1),
               "The side from which a one-way is solid, in the world's axes.",
               -c.MAX_FACTOR, c.MAX_FACTOR, table="forms", effect=DISTURBS,
               applies=_SOLID | {"one_way": (True,)}),
    _collision("pushable", 15, SWITCH, False, "Other dynamic bodies can shove this one.",
               flag=c.PUSHABLE, applies=_DYNAMIC | _SOLID),

    _motion("simulated", 12, SWITCH, True,
            "If off, the body is frozen. It is still solid.",
            flag=c.SIMULATED, effect=DISTURBS),
    _motion("velocity", 16, PAIR, (0, 0),
            "The current velocity. The next tick's forces start from it.",
            *_SPEED, table="", applies=_MOVING),
    _motion("acceleration", 18, PAIR, (0, 0), "Applied on every tick until it is changed.",
            *_PULL, applies=_MOVING),
    _motion("angular_velocity", 63, NUMBER, 0, "Turns the body, clockwise on the screen.",
            -c.MAX_TURN_RATE, c.MAX_TURN_RATE, "rad/s", table="forms", applies=_KINEMATIC,
            editor='@export_range(-360, 360, 0.1, "or_less", "or_greater", "radians_as_degrees")'),
    _motion("gravity_scale", 26, NUMBER, 1,
            "Multiplies gravity. 0 ignores it, and then nothing is a floor.",
            -c.MAX_FACTOR, c.MAX_FACTOR, effect=DISTURBS, applies=_DYNAMIC, editor=(-4, 4, 0.01)),
    _motion("bounce", 27, PAIR, (0, 0), "The share of speed that a hit gives back on each axis.",
            0, 1, applies=_DYNAMIC, editor='@export_custom(PROPERTY_HINT_LINK, "")'),
    _motion("friction", 28, NUMBER, 0,
            "Slows the body on a floor. It is multiplied by gravity and by the floor's `grip`.",
            0, c.MAX_FACTOR, applies=_DYNAMIC, editor=(0, 4, 0.01)),
    _motion("drag", 29, NUMBER, 0, "Slows the body everywhere, in proportion to its speed.",
            0, c.MAX_FACTOR, "/s", applies=_DYNAMIC, editor=(0, 20, 0.01)),
    _motion("max_speed", 30, NUMBER, c.MAX_SPEED, "The top speed.",
            0, c.MAX_SPEED, "px/s", applies=_MOVING, editor=(0, c.MAX_SPEED, 1, "exp")),
    _motion("step_height", 31, NUMBER, 0, "The highest ledge that the body walks up or down.",
            0, c.MAX_EXTENT, "px", applies=_DYNAMIC, editor=(0, 32, 0.5)),
    _motion("slide_on_ceiling", 61, SWITCH, True,
            "If off, a slanted ceiling stops a jump without pushing the body sideways.",
            flag=c.STOPS_AT_CEILING, inverted=True, applies=_DYNAMIC),

    _slider("slide_mode", 150, CHOICE, "off",
            "Lets a script move the body with `move_and_slide`. The body then feels no forces, "
            "but platforms still carry it.", applies=_DYNAMIC, options={
                "off": "The world moves it on each tick.",
                "grounded": "It has floors, and slows uphill.",
                "constant_speed": "It has floors, and keeps its speed along a slope.",
                "floating": "Every surface is a wall, as in a top-down game."}),
    _slider("up_direction", 151, PAIR, (0, -1), "Which way is up for `move_and_slide`.",
            -c.MAX_FACTOR, c.MAX_FACTOR, applies={"slide_mode": ("grounded", "constant_speed")}),
    _slider("wall_min_slide_angle", 152, NUMBER, math.pi / 12,
            "A floating body stops, instead of sliding, if it meets a wall within this angle of "
            "head-on.",
            0, math.pi, "rad", applies={"slide_mode": ("floating",)},
            editor='@export_range(0, 180, 0.1, "radians_as_degrees")'),

    _surface("grip", 32, NUMBER, 1,
             "How well bodies can speed up and stop on this surface. Ice is about 0.1.",
             0, c.MAX_FACTOR, editor=(0, 2, 0.01)),
    _surface("surface_velocity", 33, PAIR, (0, 0),
             "Carries what stands on it, as a conveyor does. It is in the world's axes.", *_SPEED),

    _path("waypoints", -1, POINTS, (), "The stops of its route, relative to where the body starts.",
          table=""),
    _path("path_speed", 34, NUMBER, 60, "The speed along `waypoints`.",
          0, c.MAX_SPEED, "px/s", editor=(0, 600, 1)),
    _path("path_leg_time", 214, NUMBER, 0,
          "The time from each stop to the next, however far apart they are. 0 uses `path_speed` "
          "instead.",
          0, c.MAX_SECONDS, "s", editor=(0, 10, 0.01)),
    _path("path_wait", 35, NUMBER, 0, "The pause at each stop.",
          0, c.MAX_SECONDS, "s", editor=(0, 10, 0.01)),
    _path("path_mode", 36, CHOICE, "ping_pong", "What happens at the last stop.", options={
        "ping_pong": "Goes back the way it came.",
        "loop": "Goes straight to where it began.",
        "once": "Stops."}),
    _path("path_channel", 81, CHANNEL, None,
          "If set, the body follows its route only while this channel is on."),

    _zone("gravity_zone", 37, CHOICE, "none",
          "What this sensor does to the gravity of the bodies in it.", applies=_SENSOR, options={
              "none": "Nothing.",
              "direction": "Replaces it with `zone_gravity`.",
              "point": "Points it at `zone_center`."}),
    _zone("zone_gravity", 38, PAIR, (0, -980), "The gravity in a direction zone.",
          *_PULL, applies=_SENSOR | {"gravity_zone": ("direction",)}),
    _zone("zone_strength", 39, NUMBER, 980, "The pull of a point zone.",
          *_PULL, applies=_SENSOR | {"gravity_zone": ("point",)}),
    _zone("zone_center", 40, PAIR, (0, 0),
          "Where a point zone pulls to, as an offset from its position.",
          *_PLACE, applies=_SENSOR | {"gravity_zone": ("point",)}),
    _zone("zone_priority", 41, WHOLE, 0, "Where zones overlap, the highest wins.",
          -1e6, 1e6, applies=_SENSOR | {"gravity_zone": ("direction", "point")}),
]

WORLD = [
    Setting("gravity", -1, PAIR, (0, 980),
            "The acceleration of every dynamic body. Use zero for a top-down game.",
            *_PULL, table="world"),
    Setting("max_floor_angle", -1, NUMBER, math.pi / 4, "The steepest slope that is a floor.",
            0, math.radians(89), "rad", table="world",
            editor='@export_range(0, 89, 0.1, "radians_as_degrees")'),
    Setting("respawn_time", -1, NUMBER, 0.5, "How long a hero stays dead.",
            0, c.MAX_SECONDS, "s", table="world", editor=(0, 5, 0.01)),
    Setting("lives", -1, WHOLE, 0,
            "How many deaths it takes to lose the level. 0 means no limit.",
            0, c.MAX_COUNT, table="world", editor=(0, 9, 1), long_name="starting_hero_lives"),
    Setting("seed", -1, WHOLE, 0, "The random seed for wandering patrols.",
            0, c.INT_MAX, table="world", long_name="wandering_seed"),
]
# fmt: on
