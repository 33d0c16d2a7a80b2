"""Edits. Every fixed-size change to a body is a row `[id, op, a, b, c]` of float64.

An op is the number of a setting, or one of those here, which have code of their own. Recordings
store these numbers, so an op keeps its number for ever.
"""

from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import buttons, controls, parts, properties, stand_ins
from . import constants as c
from .derived import RULE
from .fields import offset_of
from .saved import BY_SLOT
from .setting import Form, Setting

_SETTINGS = [
    each
    for each in (*properties.TRANSFORM, *properties.BODY, *controls.STORED, *parts.STORED)
    if each.op >= 0
] + stand_ins.SETTINGS
_NUMBER = {each.name: each.op for each in (*properties.TRANSFORM, *properties.BODY)}


class Op(IntEnum):
    REMOVE = 0
    TELEPORT = 2
    MOVE_TO = 3
    LOCAL_POSITION = 4
    LOCAL_ROTATION = 6
    PARENT = 9
    ADD_VELOCITY = 17
    IMPULSE = 19
    IMPULSE_DECAY = 20
    RESET_X = 21
    RESET_Y = 22
    DROP_THROUGH = 23
    KNOCK_BACK = 24
    CONTROL = 25
    LAUNCH = 82
    KILL = 83
    PARTS = 90
    HEALTH = 125
    TURN_AT_ONCE = 64  # as a teleport is to a move; b is 1 for an angle relative to the parent
    ENTERED_AT = 247  # where a stand-in was as it came into the tree, before a script moved it
    POSITION = _NUMBER["position"]
    ROTATION = _NUMBER["rotation"]
    SIZE = _NUMBER["size"]
    KIND = _NUMBER["kind"]
    SENSOR = _NUMBER["sensor"]
    ONE_WAY_DIRECTION = _NUMBER["one_way_direction"]
    VELOCITY = _NUMBER["velocity"]
    PATH_CHANNEL = _NUMBER["path_channel"]
    TEAM = _NUMBER["team"]


ACCELERATION = _NUMBER["acceleration"]
SPAWNER_TEMPLATE = next(each.op for each in parts.STORED if each.field == "spawner_template")
#: Those that Godot's nodes queue as packed arrays: see `questions.py`.
FROM_NODES = (
    *(int(Op.POSITION), int(Op.ROTATION), int(Op.VELOCITY), ACCELERATION),
    int(Op.ENTERED_AT),
    *map(int, (Op.TELEPORT, Op.MOVE_TO, Op.ADD_VELOCITY, Op.IMPULSE, Op.IMPULSE_DECAY, Op.RESET_X)),
    *map(int, (Op.RESET_Y, Op.DROP_THROUGH, Op.CONTROL, Op.LAUNCH, Op.KILL, Op.TURN_AT_ONCE)),
    *map(int, (Op.HEALTH, Op.LOCAL_POSITION, Op.LOCAL_ROTATION)),
)

# Rule.category: which kernel carries the edit out. A number that is no op has UNKNOWN.
UNKNOWN, REMOVAL, PLACING, TURNING, SIZING, ROLE, ORDER, FLAG, WORD, REAL = range(10)

# Why a row was refused. A kernel returns (row + 1) * REASONS + the reason.
NO_SUCH_BODY, NO_SUCH_OP, OUT_OF_RANGE, TOO_FAST, NOT_FOR_MAPS, BAD_PARENT, NO_DIRECTION = range(7)
REASONS = 8
#: What it returns if all were applied, and `removed` or `released` has entries.
HAS_REMOVALS = 1

_PLACE = [(-c.MAX_COORDINATE, c.MAX_COORDINATE)] * 2
_SPEED = [(-c.MAX_SPEED, c.MAX_SPEED)] * 2
_ANY = (-1e300, 1e300)
#: The category of each, and the range of its a, b and c if it is no setting.
_OWN_CODE: dict[Op, tuple[int, list[Any]]] = {
    Op.REMOVE: (REMOVAL, []),
    Op.POSITION: (PLACING, []),
    Op.TELEPORT: (PLACING, _PLACE),
    Op.MOVE_TO: (PLACING, _PLACE),
    Op.LOCAL_POSITION: (PLACING, _PLACE),
    Op.ROTATION: (TURNING, []),
    Op.LOCAL_ROTATION: (TURNING, [(-c.MAX_ANGLE, c.MAX_ANGLE)]),
    Op.TURN_AT_ONCE: (TURNING, [(-c.MAX_ANGLE, c.MAX_ANGLE), (0, 1)]),
    Op.SIZE: (SIZING, []),
    Op.KIND: (ROLE, []),
    Op.SENSOR: (ROLE, []),
    Op.PARENT: (ROLE, [(0, 2.0**53)]),
    Op.VELOCITY: (ORDER, []),
    Op.ADD_VELOCITY: (ORDER, _SPEED),
    Op.IMPULSE: (ORDER, [(-c.MAX_ACCELERATION, c.MAX_ACCELERATION)] * 2),
    Op.IMPULSE_DECAY: (ORDER, [(0, c.MAX_ACCELERATION)] * 2),
    Op.RESET_X: (ORDER, _SPEED[:1]),
    Op.RESET_Y: (ORDER, _SPEED[:1]),
    Op.DROP_THROUGH: (ORDER, []),
    Op.KNOCK_BACK: (ORDER, [*_SPEED, (0, c.MAX_SECONDS)]),
    Op.CONTROL: (ORDER, [(-1, 1), (-1, 1), (0, buttons.ALL)]),
    Op.ENTERED_AT: (ORDER, _PLACE),
    Op.LAUNCH: (ORDER, _SPEED),
    Op.KILL: (ORDER, []),
    Op.PARTS: (ORDER, [(0, parts.ALL)]),
    Op.HEALTH: (ORDER, []),
}

#: For messages.
NAMES = {op.value: op.name.lower() for op in Op} | {each.op: each.name for each in _SETTINGS}


def _limit(rule: Any, ranges: list[Any]) -> None:
    for letter, (low, high) in zip("abc", [*ranges, _ANY, _ANY, _ANY], strict=False):
        rule[f"low_{letter}"], rule[f"high_{letter}"] = low, high
    rule["is_speed"] = ranges[:2] == _SPEED


def _declare_setting(rule: Any, setting: Setting) -> None:
    _limit(rule, [setting.bounds] * len(setting.fields))
    rule["whole"], rule["effect"] = setting.is_whole, setting.effect
    if not setting.table:
        return
    if rule["category"] != UNKNOWN:
        raise ValueError(f"{setting.name} has the op {setting.op}, which is taken")
    rule["table"] = list(BY_SLOT).index(setting.table)
    if setting.flag:
        rule["category"], rule["offset_a"], rule["offset_b"] = FLAG, setting.flag, setting.inverted
        return
    offsets = [offset_of(BY_SLOT[setting.table].dtype, name) for name in setting.fields]
    rule["category"] = WORD if setting.form is Form.LAYERS else REAL
    rule["offset_a"], rule["offset_b"] = [*offsets, -1][:2]


def _declare() -> NDArray[Any]:
    rules = np.zeros(max(NAMES) + 1, RULE)
    for op, (category, ranges) in _OWN_CODE.items():
        rules[op]["category"] = category
        rules[op]["whole"] = op in (Op.PARENT, Op.PARTS, Op.HEALTH)
        _limit(rules[op], ranges)
    for setting in _SETTINGS:
        _declare_setting(rules[setting.op], setting)
    return rules


RULES = _declare()
