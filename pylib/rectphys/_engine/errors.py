"""Puts into words why the kernel refused an edit, or which limit a tick met."""

import math
from typing import Any

from numpy.typing import NDArray

from .._checks import show
from .._state import constants as c
from .._state import ops

REMOVED = "this body was removed from its world; check `alive` before using it"


class EditError(ValueError):
    """A row of a batch was refused, and none was applied."""

    def __init__(self, message: str, row: int) -> None:
        super().__init__(message)
        self.row = row


_LIMITS = {
    c.TOO_MANY_PAIRS: (
        f"sensors can follow {c.MAX_PAIRS:,} pairs of a sensor and a body at once, and this world"
        " has more, so they report nothing until it has fewer; all else goes on. Remove some, or"
        " take the sensors' own layer out of their collision_mask"
    ),
    c.TOO_MANY_SHOTS: (
        f"a world has a limit of {c.MAX_SHOTS:,} shots in flight, so guns fire blanks until some"
        " have ended. Give them a longer cooldown, a higher speed or a shorter shot_range"
    ),
    c.TOO_MANY_COPIES: (
        f"spawners have a limit of {c.MAX_COPIES:,} copies alive in one world, so they make none"
        " until some are gone. Lower their limit"
    ),
    c.TOO_MANY_GENERATIONS: (
        f"spawners have a limit of {c.MAX_GENERATIONS} generations of copies that make copies, and"
        " the last makes none. Does a template spawn itself? Take the Spawner off it"
    ),
}


class LimitError(ValueError):
    """The ticks ran, but left out what was past a limit. `events` is what `step` would return."""

    def __init__(self, limits_met: int, events: Any) -> None:
        super().__init__(". Also, ".join(_LIMITS[bit] for bit in _LIMITS if bit & limits_met))
        self.events = events


def refusal(rows: NDArray[Any], code: int) -> EditError:
    row, reason = divmod(code - ops.REASONS, ops.REASONS)
    return EditError(_explain(reason, *rows[row, 1:].tolist()), row)


def _explain(reason: int, number: float, *values: float) -> str:
    if reason == ops.NO_SUCH_BODY:
        return REMOVED
    if reason == ops.NO_SUCH_OP:
        return f"there is no edit number {show(number)}"
    rule, name = ops.RULES[int(number)], ops.NAMES[int(number)]
    if reason == ops.TOO_FAST:
        given = f"({show(values[0])}, {show(values[1])})"
        return f"{name} {given} is faster than the limit of {c.MAX_SPEED:,} px/s; make it smaller"
    if reason == ops.NOT_FOR_MAPS:
        return f"a tile map cannot take this {name}: it is static or kinematic, and never turned"
    if reason == ops.NO_DIRECTION:
        return "one_way_direction must point somewhere, and (0, 0) does not"
    if reason == ops.BAD_PARENT:
        return (
            "parent must be a living body of the same world that is not this body or under it,"
            f" at most {c.MAX_NESTING} deep"
        )
    for letter, value in zip("abc", values, strict=True):
        low, high = rule[f"low_{letter}"], rule[f"high_{letter}"]
        if not math.isfinite(value):
            return f"{name} must be a finite number, not {value}"
        if not low <= value <= high:
            return f"{name} must be from {show(low)} to {show(high)}, not {show(value)}"
    return f"{name} must be a whole number, not {show(values[0])}"
