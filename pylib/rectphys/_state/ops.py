"""Edits. Every fixed-size change to a body is a row `[id, op, a, b, c]` of float64.

Recordings store these numbers, so an op keeps its number for ever and new ones go at the end.
"""

from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import constants as c
from .derived import RULE
from .saved import BODY, EXTRA


class Op(IntEnum):
    REMOVE = 0
    POSITION = 1
    TELEPORT = 2
    MOVE_TO = 3
    LOCAL_POSITION = 4
    ROTATION = 5
    LOCAL_ROTATION = 6
    SIZE = 7
    KIND = 8
    PARENT = 9
    COLLISION_LAYER = 10
    COLLISION_MASK = 11
    SIMULATED = 12
    ONE_WAY = 13
    SENSOR = 14
    PUSHABLE = 15
    VELOCITY = 16
    ADD_VELOCITY = 17
    ACCELERATION = 18
    IMPULSE = 19
    IMPULSE_DECAY = 20
    RESET_X = 21
    RESET_Y = 22
    DROP_THROUGH = 23
    KNOCK_BACK = 24
    CONTROL = 25
    GRAVITY_SCALE = 26
    BOUNCE = 27
    FRICTION = 28
    DRAG = 29
    MAX_SPEED = 30
    STEP_HEIGHT = 31
    GRIP = 32
    SURFACE_VELOCITY = 33
    PATH_SPEED = 34
    PATH_WAIT = 35
    PATH_MODE = 36
    GRAVITY_ZONE = 37
    ZONE_GRAVITY = 38
    ZONE_STRENGTH = 39
    ZONE_CENTER = 40
    ZONE_PRIORITY = 41
    CONTROLLER = 42
    RUN_SPEED = 43
    RUN_ACCELERATION = 44
    RUN_DECELERATION = 45
    AIR_CONTROL = 46
    JUMP_HEIGHT = 47
    TIME_TO_APEX = 48
    MIN_JUMP_HEIGHT = 49
    FALL_GRAVITY_SCALE = 50
    MAX_FALL_SPEED = 51
    COYOTE_TIME = 52
    JUMP_BUFFER = 53
    CORNER_CORRECTION = 54
    AIR_JUMPS = 55
    WALL_SLIDE_SPEED = 56
    WALL_JUMP_SPEED = 57


# Rule.store: where the kernel puts the values. BY_HAND ops have code of their own.
BY_HAND, IN_BODY, IN_EXTRA, AS_FLAG = range(4)

# Why a row was refused.
NO_SUCH_BODY, NO_SUCH_OP, OUT_OF_RANGE, TOO_FAST, NOT_FOR_MAPS, BAD_PARENT = range(1, 7)

FLAGS = {
    Op.SIMULATED: c.SIMULATED,
    Op.ONE_WAY: c.ONE_WAY,
    Op.SENSOR: c.SENSOR,
    Op.PUSHABLE: c.PUSHABLE,
}

_PLACE = (-c.MAX_COORDINATE, c.MAX_COORDINATE)
_SPEED = (-c.MAX_SPEED, c.MAX_SPEED)
_ANGLE = (BODY.fields["rotation"].low, BODY.fields["rotation"].high)
_RANGES: dict[Op, list[tuple[float, float]]] = {
    Op.REMOVE: [],
    Op.POSITION: [_PLACE] * 2,
    Op.TELEPORT: [_PLACE] * 2,
    Op.MOVE_TO: [_PLACE] * 2,
    Op.LOCAL_POSITION: [_PLACE] * 2,
    Op.ROTATION: [_ANGLE],
    Op.LOCAL_ROTATION: [_ANGLE],
    Op.SIZE: [(c.MIN_EXTENT, c.MAX_EXTENT)] * 2,
    Op.KIND: [(0, 2)],
    Op.PARENT: [(0, 2.0**53)],
    Op.COLLISION_LAYER: [(0, 2**32 - 1)],
    Op.COLLISION_MASK: [(0, 2**32 - 1)],
    Op.VELOCITY: [_SPEED] * 2,
    Op.ADD_VELOCITY: [_SPEED] * 2,
    Op.IMPULSE: [(-c.MAX_ACCELERATION, c.MAX_ACCELERATION)] * 2,
    Op.IMPULSE_DECAY: [(0, c.MAX_ACCELERATION)] * 2,
    Op.RESET_X: [_SPEED],
    Op.RESET_Y: [_SPEED],
    Op.DROP_THROUGH: [],
    Op.KNOCK_BACK: [_SPEED, _SPEED, (0, 1e6)],
    Op.CONTROL: [(-1, 1), (-1, 1), (0, 1)],
}
_WHOLE = {
    *FLAGS,
    *(Op.KIND, Op.PARENT, Op.COLLISION_LAYER, Op.COLLISION_MASK, Op.PATH_MODE),
    *(Op.GRAVITY_ZONE, Op.ZONE_PRIORITY, Op.CONTROLLER, Op.AIR_JUMPS),
}
_SPEEDS = {Op.VELOCITY, Op.ADD_VELOCITY, Op.KNOCK_BACK, Op.SURFACE_VELOCITY}
# These change what a body is to its neighbours.
_DISTURBING = {
    *(Op.SIMULATED, Op.ONE_WAY, Op.SENSOR, Op.GRIP, Op.SURFACE_VELOCITY, Op.GRAVITY_SCALE),
    *(Op.GRAVITY_ZONE, Op.ZONE_GRAVITY, Op.ZONE_STRENGTH, Op.ZONE_CENTER, Op.ZONE_PRIORITY),
    Op.CONTROLLER,
}


def fields_of(op: Op) -> list[str]:
    """The saved fields that a plain op writes: the one of its name, or an x and a y."""
    name = op.name.lower()
    return [name] if name in BODY.fields or name in EXTRA.fields else [f"{name}_x", f"{name}_y"]


def _declare() -> NDArray[Any]:
    rules = np.zeros(len(Op), RULE)
    for op in Op:
        rule = rules[op]
        if op in _RANGES:
            ranges = _RANGES[op]
        elif op in FLAGS:
            ranges = [(0, 1)]
            rule["store"], rule["offset_a"] = AS_FLAG, FLAGS[op]
        else:
            names = fields_of(op)
            saved = BODY if names[0] in BODY.fields else EXTRA
            ranges = [(saved.fields[name].low, saved.fields[name].high) for name in names]
            rule["store"] = IN_BODY if saved is BODY else IN_EXTRA
            rule["offset_a"] = saved.offset(names[0])
            rule["offset_b"] = saved.offset(names[1]) if len(names) == 2 else -1
        for letter, (low, high) in zip("abc", ranges + [(-1e300, 1e300)] * 3, strict=False):
            rule[f"low_{letter}"], rule[f"high_{letter}"] = low, high
        rule["whole"], rule["is_speed"] = op in _WHOLE, op in _SPEEDS
        rule["disturbs"] = op in _DISTURBING
    return rules


RULES = _declare()
