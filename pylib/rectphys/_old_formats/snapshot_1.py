"""The records of snapshot version 1."""

from typing import Any

from numpy.typing import NDArray

from .._state import constants as c
from .._state import saved
from .._state.fields import record

VERSION = 1

WORLD = record(
    i4="tick_rate has_region region_x0 region_y0 region_x1 region_y1",
    f8="tick gravity_x gravity_y max_floor_angle",
)
BODY = record(
    i4="parent local_x local_y target_x target_y crusher crush_x crush_y half_x half_y outline kind"
    " flags layer mask x y touching held support",
    f8="velocity_x velocity_y spare_x spare_y acceleration_x acceleration_y gravity_scale bounce_x"
    " bounce_y friction drag max_speed step_height floor_x floor_y floor_grip belt_x belt_y"
    " added_x added_y impulse_x impulse_y decay_x decay_y reset_x reset_y rotation local_rotation"
    " grip surface_velocity_x surface_velocity_y serial",
)
#: A route, a zone and a controller in one, for each body with the flag HAS_CONTROLLER.
EXTRA = record(
    i4="path_leg jump_was_held rising air_jumps_used",
    f8="path_speed path_wait path_mode path_progress path_pause gravity_zone zone_gravity_x"
    " zone_gravity_y zone_strength zone_center_x zone_center_y zone_priority controller run_speed"
    " max_fall_speed wall_slide_speed wall_jump_speed run_acceleration run_deceleration"
    " air_control jump_height min_jump_height corner_correction time_to_apex coyote_time"
    " jump_buffer fall_gravity_scale air_jumps input_x input_y input_buttons coyote_left"
    " buffer_left stun_left risen boost",
)
PAIR = record(i4="sensor other", f8="sensor_serial other_serial")

EXTRA_TABLES = ("controllers", "routes", "zones")
SECTIONS = ("world", "bodies", "extras", "pairs", "assets", "names", "extension")
LAYOUTS = {"world": WORLD, "bodies": BODY, "extras": EXTRA, "pairs": PAIR}


def migrate(tables: dict[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    """Today's tables, from those of version 1."""
    result = {
        name: saved.SAVED[name].converted(tables[name]) for name in ("world", "bodies", "pairs")
    }
    result |= {name: saved.SAVED[name].converted(tables["extras"]) for name in EXTRA_TABLES}
    flags = result["bodies"]["flags"]
    flags[flags & c.HAS_CONTROLLER != 0] |= c.HAS_ROUTE | c.HAS_ZONE
    return {name: each.default[:0] for name, each in saved.SAVED.items()} | result
