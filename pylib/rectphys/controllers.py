"""Controllers: settings, in a designer's terms, by which the engine turns inputs into motion."""

from dataclasses import dataclass
from typing import Any, ClassVar

from . import _checks
from ._state import RULES, Op
from ._state import constants as c


class _Controller:
    _CODE: ClassVar[int]
    _OPS: ClassVar[dict[str, Op]]

    def __post_init__(self) -> None:
        for name, op in self._OPS.items():
            check = _checks.whole if RULES[op]["whole"] else _checks.number
            vars(self)[name] = check(name, vars(self)[name], 0, RULES[op]["high_a"])


_RUNNING = {"acceleration": Op.RUN_ACCELERATION, "deceleration": Op.RUN_DECELERATION}


@dataclass(frozen=True, kw_only=True)
class Platformer(_Controller):
    """Runs and jumps. Lengths are in pixels and times in seconds.

    `jump_height` and `time_to_apex` set the body's gravity. Zones and `gravity_scale` scale it.
    """

    run_speed: float = 160
    acceleration: float = 1200
    deceleration: float = 1600
    #: The share of acceleration and deceleration that works in the air.
    air_control: float = 0.7
    jump_height: float = 64
    time_to_apex: float = 0.35
    #: How high the shortest tap of the button jumps.
    min_jump_height: float = 16
    fall_gravity_scale: float = 1.0
    max_fall_speed: float = 600
    #: How long after leaving a floor a jump still works.
    coyote_time: float = 0.1
    #: How long before landing a press still counts.
    jump_buffer: float = 0.1
    #: How far the body slips sideways to miss the corner of a ceiling.
    corner_correction: float = 4
    air_jumps: int = 0
    #: The fastest fall while pressing into a wall. 0 turns wall slides off.
    wall_slide_speed: float = 0
    #: How fast a wall jump pushes away from the wall. 0 turns wall jumps off.
    wall_jump_speed: float = 0

    _CODE: ClassVar[int] = c.PLATFORMER
    _OPS: ClassVar[dict[str, Op]] = {
        **_RUNNING,
        **{op.name.lower(): op for op in Op if Op.AIR_CONTROL <= op <= Op.WALL_JUMP_SPEED},
        "run_speed": Op.RUN_SPEED,
    }


@dataclass(frozen=True, kw_only=True)
class TopDown(_Controller):
    """Walks in any direction, no faster on a diagonal, and ignores gravity."""

    speed: float = 120
    acceleration: float = 1200
    deceleration: float = 1600
    #: How far the body slips sideways to get round a corner, such as a door's.
    corner_nudge: float = 4

    _CODE: ClassVar[int] = c.TOP_DOWN
    _OPS: ClassVar[dict[str, Op]] = {
        **_RUNNING,
        "speed": Op.RUN_SPEED,
        "corner_nudge": Op.CORNER_CORRECTION,
    }


def _to_edits(controller: object) -> list[tuple[int, float, float, float]]:
    if controller is not None and not isinstance(controller, _Controller):
        raise TypeError(f"controller must be a Platformer, a TopDown or None, not {controller!r}")
    values = dict.fromkeys(Platformer._OPS.values(), 0.0)
    if controller is not None:
        values.update({op: getattr(controller, name) for name, op in controller._OPS.items()})
    values[Op.CONTROLLER] = c.NO_CONTROLLER if controller is None else controller._CODE
    return [(op, value, 0, 0) for op, value in values.items()]


def _from_record(extra: Any) -> Platformer | TopDown | None:
    for kind in (Platformer, TopDown):
        if extra["controller"] == kind._CODE:
            settings = {name: extra[op.name.lower()].item() for name, op in kind._OPS.items()}
            return kind(**settings)
    return None
