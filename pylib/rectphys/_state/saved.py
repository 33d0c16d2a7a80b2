"""The records that decide the future. Snapshots and hashes are made of these.

Their layout is the snapshot format: a change here needs a new format version and a migration.
"""

import math

from . import constants as c
from .fields import Field, Saved

_SLOT = (c.NOBODY, c.MAX_BODIES - 1, c.NOBODY)
_BITS = (-c.INT_MAX - 1, c.INT_MAX)
_SPEED = (-c.MAX_SPEED, c.MAX_SPEED)
_ACCELERATION = (-c.MAX_ACCELERATION, c.MAX_ACCELERATION)
_ANGLE = (-1e6, 1e6)
_SECONDS = (0, 1e6)
_TICKS = (0, 1e10)
_MAX_FACTOR = 1e6

WORLD = Saved(
    [
        Field("tick_rate", 1, 10_000, 60),  # Hz
        Field("has_region", 0, 1),
        Field("region_x0 region_y0 region_x1 region_y1", -c.FAR, c.FAR),  # steps
    ],
    [
        Field("tick", 0, 2.0**53),
        Field("gravity_x", *_ACCELERATION),  # px/s²
        Field("gravity_y", *_ACCELERATION, 980),
        Field("max_floor_angle", 0, math.radians(89), math.pi / 4),
    ],
)

BODY = Saved(
    [
        Field("parent", *_SLOT),
        Field("local_x local_y", -c.INT_MAX, c.INT_MAX),  # steps, in the parent's unrotated frame
        Field("target_x target_y", -c.FAR, c.FAR),  # steps: where move_to leads
        Field("crusher", *_SLOT),
        Field("crush_x crush_y", -(2**29), 2**29),  # the way that the crusher pushes
        Field("half_x half_y", 1, c.MAX_EXTENT * c.GRID // 2, 8 * c.GRID),  # steps
        Field("outline", c.RECTANGLE, c.TILE_MAP),
        Field("kind", c.FREE, c.DYNAMIC, c.DYNAMIC),
        Field("flags", 0, c.ALL_FLAGS, c.SIMULATED | c.FRESH),
        Field("layer mask", *_BITS, 1),
        Field("x y", -c.FAR, c.FAR),  # steps
        Field("touching", 0, 511),
        Field("held", 0, c.SIDES),  # the touching sides whose hit has been reported
        Field("support", *_SLOT),  # what it stands on
    ],
    [
        Field("velocity_x velocity_y", -2 * c.MAX_SPEED, 2 * c.MAX_SPEED),  # px/s
        Field("spare_x spare_y", -1, 1),  # steps: the part of a move that was below the grid
        Field("acceleration_x acceleration_y", *_ACCELERATION),
        Field("gravity_scale", -_MAX_FACTOR, _MAX_FACTOR, 1),
        Field("bounce_x bounce_y", 0, 1),
        Field("friction drag", 0, _MAX_FACTOR),
        Field("max_speed", 0, c.MAX_SPEED, c.MAX_SPEED),
        Field("step_height", 0, c.MAX_EXTENT),  # px
        Field("floor_x floor_y", -1, 1),  # the support's unit normal
        Field("floor_grip", 0, _MAX_FACTOR, 1),
        Field("belt_x belt_y", *_SPEED),  # the support's surface velocity
        Field("added_x added_y", -2 * c.MAX_SPEED, 2 * c.MAX_SPEED),
        Field("impulse_x impulse_y", *_ACCELERATION),
        Field("decay_x decay_y", 0, c.MAX_ACCELERATION),  # px/s³
        Field("reset_x reset_y", *_SPEED),
        Field("rotation", *_ANGLE),
        Field("local_rotation", -2e6, 2e6),
        Field("grip", 0, _MAX_FACTOR, 1),
        Field("surface_velocity_x surface_velocity_y", *_SPEED),
        Field("serial", 0, c.MAX_SERIAL),  # identity, not physics
    ],
)

# What few bodies have: a route, a gravity zone, a controller. Same index as the body.
EXTRA = Saved(
    [
        Field("path_leg", 0, 2 * c.MAX_POINTS + 2),
        Field("jump_was_held rising", 0, 1),
        Field("air_jumps_used", 0, 1000),
    ],
    [
        Field("path_speed", 0, c.MAX_SPEED, 60),
        Field("path_wait", *_SECONDS),
        Field("path_mode", c.PING_PONG, c.ONCE),
        Field("path_progress", 0, 4.0 * c.FAR),  # steps along the leg
        Field("path_pause", *_TICKS),
        Field("gravity_zone", c.NO_ZONE, c.POINT_ZONE),
        Field("zone_gravity_x", *_ACCELERATION),
        Field("zone_gravity_y", *_ACCELERATION, -980),
        Field("zone_strength", *_ACCELERATION, 980),
        Field("zone_center_x zone_center_y", -c.MAX_COORDINATE, c.MAX_COORDINATE),  # px
        Field("zone_priority", -1e6, 1e6),
        Field("controller", c.NO_CONTROLLER, c.TOP_DOWN),
        Field("run_speed max_fall_speed wall_slide_speed wall_jump_speed", 0, c.MAX_SPEED),
        Field("run_acceleration run_deceleration", 0, c.MAX_ACCELERATION),
        Field("air_control", 0, 1),
        Field("jump_height min_jump_height corner_correction", 0, c.MAX_EXTENT),
        Field("time_to_apex coyote_time jump_buffer", *_SECONDS),
        Field("fall_gravity_scale", 0, _MAX_FACTOR),
        Field("air_jumps", 0, 1000),
        Field("input_x input_y", -1, 1),
        Field("input_jump", 0, 1),
        Field("coyote_left buffer_left stun_left", *_TICKS),
        Field("risen", 0, 1e18),  # px since the jump began
        Field("boost", 0, c.MAX_SPEED),  # px/s of that rise that came from a rising floor
    ],
)

# A body inside a sensor. Sorted by sensor, then other. The serials outlive a removal.
PAIR = Saved(
    [Field("sensor other", 0, c.MAX_BODIES - 1)],
    [Field("sensor_serial other_serial", 1, c.MAX_SERIAL, 1)],
)
