"""The records that decide the future. Snapshots and hashes are made of these.

Snapshots store the names of tables and fields, so those never change. A new field needs no new
version, but its default must be what a world had before the field existed.
"""

from . import buttons, controls, parts, properties, stand_ins
from . import constants as c
from .fields import Field, Saved, integers_of, reals_of
from .setting import Form

_SLOT = (c.NOBODY, c.MAX_BODIES - 1, c.NOBODY)
_SPEED = (-c.MAX_SPEED, c.MAX_SPEED)
_TICKS = (0, 1e10)
_CELL = (-(2**30), 2**30)
_KEY = _ID = (0, 2.0**53)
_WAY = (-1, 1)

WORLD = Saved(
    [
        Field("tick_rate", 1, 10_000, 60),  # Hz
        Field("has_region", 0, 1),
        Field("region_x0 region_y0 region_x1 region_y1", -c.FAR, c.FAR),  # steps
        Field("finished", 0, 1),  # a hero has reached a goal
        Field("lost", 0, 1),
    ],
    [Field("tick", 0, 2.0**53), *reals_of(properties.WORLD, "world")],
)

_SETTINGS = reals_of(properties.BODY, "bodies")
_FORCES = ("acceleration", "gravity_scale", "friction", "drag", "max_speed")

# One cache line holds all that a flight changes, the next its forces, and the third its floor.
BODY = Saved(
    [
        Field("padding", 0, 0),
        Field("parent", *_SLOT),
        Field("local_x local_y", -c.INT_MAX, c.INT_MAX),  # steps, in the parent's unrotated axes
        Field("target_x target_y", -c.FAR, c.FAR),  # steps: where move_to leads
        Field("crusher", *_SLOT),
        Field("crush_x crush_y", -(2**29), 2**29),  # the way that the crusher pushes
        Field("half_x half_y", 1, c.MAX_EXTENT * c.GRID // 2, 8 * c.GRID),  # steps
        Field("outline", c.RECTANGLE, c.TILE_MAP),
        Field("kind", c.FREE, c.DYNAMIC, c.DYNAMIC),
        *integers_of(properties.BODY, "bodies"),
        Field("support", *_SLOT),  # what it stands on
        # What it presses on, where rounding or turning can open a gap: see `collision/memory.py`.
        *(Field(f"met_{n}", 0, c.INT_MAX) for n in range(c.CONTACTS_KEPT)),
        # A cache line begins here.
        Field("flags", 0, c.ALL_FLAGS, c.SIMULATED | c.FRESH),
        Field("x y", -c.FAR, c.FAR),  # steps
        Field("touching", 0, 511),
        Field("held", 0, c.SIDES),  # the touching sides whose hit has been reported
        Field("went_x went_y", -c.INT_MAX, c.INT_MAX),  # steps, in the last tick in which it moved
        Field("went_tick", 0, c.INT_MAX),  # the low 31 bits of that tick
    ],
    [
        Field("velocity_x velocity_y", -2 * c.MAX_SPEED, 2 * c.MAX_SPEED),  # px/s
        Field("spare_x spare_y", -1, 1),  # steps: the part of a move that was below the grid
        # And here.
        Field("belt_x belt_y", *_SPEED),  # the support's surface velocity
        *(each for each in _SETTINGS if each.names.startswith(_FORCES)),
        # And here.
        Field("floor_x floor_y", -1, 1),  # the support's unit normal
        Field("floor_grip", 0, c.MAX_FACTOR, 1),
        *(each for each in _SETTINGS if not each.names.startswith(_FORCES)),
        Field("added_x added_y", -2 * c.MAX_SPEED, 2 * c.MAX_SPEED),
        Field("impulse_x impulse_y", -c.MAX_ACCELERATION, c.MAX_ACCELERATION),
        Field("decay_x decay_y", 0, c.MAX_ACCELERATION),  # px/s³
        Field("reset_x reset_y", *_SPEED),
        Field("rotation", -c.MAX_ANGLE, c.MAX_ANGLE),
        Field("local_rotation", -2 * c.MAX_ANGLE, 2 * c.MAX_ANGLE),
        Field("serial", 0, c.MAX_SERIAL, hashed=False),  # identity, not physics
        Field("padding_2", 0, 0),  # to six whole lines
    ],
)

CONTROLLER = Saved(
    [
        Field("jump_was_held rising dash_was_held climbing swimming in_portal", 0, 1),
        Field("air_jumps_used dashes_used", 0, 1000),
        Field("turned_back", 0, 1),  # a patrol, from its first direction
        Field("sliding", 0, 1),  # a top-down body, from a spring
        Field("standing_half", 0, c.MAX_EXTENT * c.GRID // 2),  # its half_y, while it crouches
        Field("checkpoint", *_SLOT),
        Field("checkpoint_x checkpoint_y", *_CELL),
        Field("home_x home_y", -c.FAR, c.FAR),  # steps: where it respawns
        Field("has_home faces_left", 0, 1),
        Field("home_floor", *_SLOT),  # what it respawns on
        Field("foot_x foot_y", -c.INT_MAX, c.INT_MAX),  # steps from that floor's position
        Field("seeks_floor", c.SETTLED, c.JUST_STARTED),
        Field("is_upside_down", 0, 1),  # a platformer, when it was last steered
        Field("given", 0, c.SIDES),  # the ways in which edits have sent it during a jump
        Field("press_is_spent", 0, 1),  # up or down has been held since it worked a portal
        Field("turned_aside", 0, 1),  # a patrol that wanders, from its first axis
        Field("dice", 0, c.INT_MAX),  # what its next choice follows from
        Field("has_quarry", 0, 1),
        Field("quarry_x quarry_y", -c.FAR, c.FAR),  # steps: where a chaser last saw a hero
    ],
    [
        *reals_of([*controls.STORED, *properties.BODY], "controllers"),
        Field("input_x input_y", -1, 1),
        Field("input_buttons", 0, buttons.ALL),
        Field("coyote_left buffer_left stun_left", *_TICKS),
        Field("safe_left", *_TICKS),  # in which moving hazards spare it
        Field("hurt_left", *_TICKS),  # in which no blow hurts it
        Field("wander_left", *_TICKS),
        Field("room", *_ID),
        Field("floor_rotation", -c.MAX_ANGLE, c.MAX_ANGLE),  # of `home_floor`, for `foot_x`
        Field("risen", -1e18, 1e18),  # px since the jump began, less what a launch still owed it
        Field("boost", 0, c.MAX_SPEED),  # px/s of that rise that came from a rising floor
        Field("dash_left dash_wait", *_TICKS),
        Field("dash_x dash_y heading_x heading_y", -1, 1),  # directions: the dash's, the last input
        Field("floor_speed", -4 * c.MAX_SPEED, 4 * c.MAX_SPEED),  # of the floor that it last had
        Field("inherited", -4 * c.MAX_SPEED, 4 * c.MAX_SPEED),  # the same, once it has left
        Field("standing_offset", -c.MAX_COORDINATE, c.MAX_COORDINATE),  # px, while it crouches
    ],
    c.HAS_CONTROLLER,
)

ROUTE = Saved(
    [Field("path_leg", 0, 2 * c.MAX_POINTS + 2)],
    [
        *reals_of(properties.BODY, "routes"),
        Field("path_progress", 0, 4.0 * c.FAR),  # steps along the leg
        Field("path_pause", *_TICKS),
    ],
    c.HAS_ROUTE,
)

ZONE = Saved([], reals_of(properties.BODY, "zones"), c.HAS_ZONE)

SLIDER = Saved([], reals_of(properties.BODY, "sliders"), c.HAS_SLIDER)

STAND_IN = Saved(
    [
        *integers_of(stand_ins.SETTINGS, "stand_ins"),
        Field("surfaces", 0, c.ON_FLOOR | c.ON_WALL | c.ON_CEILING),  # that its last slide met
        Field("platform", *_SLOT),  # what carries it in the next
        Field("was_seen", 0, 1),
        Field("spin_tick", 0, c.INT_MAX),
    ],
    [
        *reals_of(stand_ins.SETTINGS, "stand_ins"),
        Field("hover_x hover_y", -c.GRID, c.GRID),  # steps: see `_kernels/characters`
        Field("seen_x seen_y", -2 * c.FAR, 2 * c.FAR),  # steps: where it hovered in the last tick
        Field("floor_x floor_y wall_x wall_y", -2, 2),  # unit normals
        Field("belt_x belt_y", *_SPEED),  # the surface velocity of `platform`
        Field("spin", -c.MAX_ANGLE, c.MAX_ANGLE),  # how far it turned in `spin_tick`
        Field("roll", *_SPEED),  # see `_kernels/motion/rigid.py`
        Field("slow_time", 0, 2),  # seconds
    ],
    c.HAS_STAND_IN,
)

# Two bodies that ignore each other. Each pair is there both ways round, and they are sorted.
EXCEPTION = Saved([Field("body other", 0, c.MAX_BODIES - 1)], [])

_EXTENT = (-c.MAX_EXTENT * c.GRID, c.MAX_EXTENT * c.GRID)
_ANGLE = (-c.MAX_ANGLE, c.MAX_ANGLE)

# The finer points of a shape. Its home, in steps, is how it was before this tick's edits.
FORM = Saved(
    [
        Field("has_turn", 0, 1),
        Field("has_home home_is_rectangle", 0, 1),
        Field("home_x home_y", -c.FAR, c.FAR),
        Field("home_half_x home_half_y home_radius home_offset_x home_offset_y", *_EXTENT),
        Field("home_core_x home_core_y home_depth", -c.FAR, c.FAR),
    ],
    [
        *reals_of(properties.BODY, "forms"),
        Field("turn_to", -2 * c.MAX_ANGLE, 2 * c.MAX_ANGLE),  # relative to a parent that it follows
        Field("home_rotation", *_ANGLE),
    ],
    c.HAS_FORM,
)

# The settings of a body's parts, and its place among other bodies, which outlasts those parts.
PARTS = Saved(
    [
        Field("kinds", 0, parts.ALL),
        Field("standing", c.AT_LARGE, c.IN_TEMPLATE),
        Field("generation", 0, c.MAX_GENERATIONS),  # 0 unless it is a copy
        Field("maker_x maker_y", *_CELL),
    ],
    [
        *reals_of(properties.BODY, "parts"),
        Field("original", *_ID),  # the template, or the body attached to that, which it copies
        Field("maker", *_ID),  # the spawner that counts it
        *reals_of(parts.STORED, "parts"),
    ],
    c.HAS_PARTS,
)

# A dynamic body that is in or against the parts of a body or a cell. Sorted by the first four.
TOUCH = Saved(
    [
        Field("actor owner", 0, c.MAX_BODIES - 1),
        Field("cell_x cell_y", *_CELL),
        Field("kinds", 0, parts.ALL),
        Field("sides", 0, 63),
    ],
    [],
)

# A part that is not as it began, or a dead hero. Sorted by the first four.
PART_STATE = Saved(
    [
        Field("owner", 0, c.MAX_BODIES - 1),
        Field("cell_x cell_y", *_CELL),
        Field("kind", 0, parts.DEATH),
        Field("is_gone is_on is_pressed was_pressed", 0, 1),
        Field("wounds", 0, c.MAX_HEALTH),
    ],
    [Field("ticks_left", *_TICKS), Field("channel", 0, 2.0**53)],  # what a switch has added to
)

# A weapon, a spawner, a timer or a room that is not as it began. Sorted by the first four.
WORKER_STATE = Saved(
    [
        Field("owner", 0, c.MAX_BODIES - 1),
        Field("cell_x cell_y", *_CELL),
        Field("kind", 0, parts.WORKERS),
        Field("is_on", 0, 1),  # a timer, or a room that has a hero
        Field("made alive", 0, c.MAX_COUNT),  # of a spawner's copies
    ],
    [
        Field("wait_left swing_left", *_TICKS),
        Field("aim_x aim_y", *_WAY),  # of a swing, or the way that a weapon's body last went
        Field("channel", *_KEY),  # what a timer has added to
    ],
)

# What a swing under way has hurt. The actor and its cell have the sword. Sorted by all six.
BLOW = Saved(
    [
        Field("actor", 0, c.MAX_BODIES - 1),
        Field("sword_x sword_y", *_CELL),
        Field("owner", 0, c.MAX_BODIES - 1),
        Field("cell_x cell_y", *_CELL),
    ],
    [],
)

# A shot in flight, the oldest first. Its shooter is NOBODY once that is removed.
SHOT = Saved(
    [
        Field("shooter", *_SLOT),
        Field("cell_x cell_y", *_CELL),
        Field("x y", -c.FAR, c.FAR),  # steps
        Field("half", 1, c.MAX_EXTENT * c.GRID // 2, 1),  # steps
        Field("damage", 1, c.MAX_HEALTH, 1),
        Field("bounces", 0, 1000),
        Field("walls", -c.INT_MAX - 1, c.INT_MAX),  # the layers that stop it
    ],
    [
        Field("velocity_x velocity_y", *_SPEED),
        Field("pull_x pull_y", -c.MAX_ACCELERATION, c.MAX_ACCELERATION),
        Field("range_left", 0, c.MAX_EXTENT * c.GRID),  # steps
        Field("knock_back", 0, c.MAX_SPEED),
        Field("team", *_KEY),
    ],
)

# A body that began in the room `owner`, and how it began. Sorted by the first two.
RESIDENT = Saved(
    [
        Field("owner actor", 0, c.MAX_BODIES - 1),
        Field("x y", -c.FAR, c.FAR),  # steps
        Field("path_leg", 0, 2 * c.MAX_POINTS + 2),
    ],
    [
        Field("rotation", *_ANGLE),
        Field("velocity_x velocity_y", -2 * c.MAX_SPEED, 2 * c.MAX_SPEED),
        Field("path_progress", 0, 4.0 * c.FAR),
        Field("path_pause", *_TICKS),
    ],
)

# A straight stretch of a `move_and_slide`, which the next tick's sensors and parts have yet to see.
SLIDE_LEG = Saved(
    [
        Field("order", 0, c.INT_MAX),
        Field("actor", *_SLOT),
        Field("from_x from_y to_x to_y", -c.FAR, c.FAR),  # steps
    ],
    [],
)

# Likewise a hit in one, between two bodies of which either has parts.
SLIDE_HIT = Saved(
    [
        Field("order", 0, c.INT_MAX),
        Field("actor owner", *_SLOT),
        Field("cell_x cell_y", *_CELL),
        Field("has_cell", 0, 1),
    ],
    [Field("normal_x normal_y", -1, 1)],
)

# A channel that is on. Sorted by key, which is a digest of its name.
CHANNEL = Saved([], [Field("key", 0, 2.0**53), Field("value", 0, c.MAX_COUNT)])

# A body inside a sensor. Sorted by sensor, then other. The serials outlive a removal.
PAIR = Saved(
    [Field("sensor other", 0, c.MAX_BODIES - 1)],
    [Field("sensor_serial other_serial", 1, c.MAX_SERIAL, 1, hashed=False)],
)

#: What few bodies have, at the same index as the body.
OPTIONAL = {
    "controllers": CONTROLLER,
    "routes": ROUTE,
    "zones": ZONE,
    "sliders": SLIDER,
    "stand_ins": STAND_IN,
}
OPTIONAL |= {"forms": FORM, "parts": PARTS}
BY_SLOT = {"bodies": BODY, **OPTIONAL}
#: What parts remember. Each row's absence is a default, so idle parts have none.
PLAY = {"touches": TOUCH, "part_states": PART_STATE, "channels": CHANNEL}
PLAY |= {"slide_legs": SLIDE_LEG, "slide_hits": SLIDE_HIT}
PLAY |= {"worker_states": WORKER_STATE, "blows": BLOW, "shots": SHOT, "residents": RESIDENT}
SAVED = {"world": WORLD, **BY_SLOT, "pairs": PAIR, "exceptions": EXCEPTION, **PLAY}

#: The table and the name of each field that holds a body's id.
ID_FIELDS = [("parts", each.field) for each in parts.STORED if each.form is Form.BODY]
ID_FIELDS += [("parts", "original"), ("parts", "maker"), ("controllers", "room")]


def slot_fields(record: Saved) -> list[str]:
    """The names of those that hold a body's slot."""
    return [
        name
        for name, field in record.fields.items()
        if field.high == c.MAX_BODIES - 1 and record.dtype[name].kind == "i"
    ]


def tick_fields(record: Saved) -> list[str]:
    """The names of those that count ticks down."""
    return [name for name, field in record.fields.items() if (field.low, field.high) == _TICKS]
